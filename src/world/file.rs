//! A file that has been read: its bytes, and its text or the reason why it is not text.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::decode::{self, TextEncoding};
use super::store::Store;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Span, Spanned};
use crate::memo::Digest;

/// Starts the path of a file that is compiled into the program.
pub const BUILT_IN: &str = "<built-in>";

/// A PDF, which an Illustrator file is too, and a ZIP archive, which a DOCX file is.
const DOCUMENT_SIGNATURES: [&[u8]; 2] = [b"%PDF-", b"PK\x03\x04"];
pub(super) const LFS_SIGNATURE: &[u8] = b"version https://git-lfs";
const SAVE_AS_UTF_8: &str = "save it again with the encoding set to UTF-8";
const NAME_UTF_16: &str =
    "say `encoding = \"utf-16le\"` (or \"utf-16be\") in the deck, or save it as UTF-8";

/// The content of one file, with its names. Its text and its digest are worked out at most once.
pub struct File {
    /// The path as the user would type it.
    pub name: String,
    /// The path from the root, with `/`.
    pub path: String,
    /// The content. Of a large bitmap this is only the signature, and `whole` gives it all.
    pub bytes: Cow<'static, [u8]>,
    /// Where a large bitmap is read from again, each time that it is needed.
    store: Option<Arc<dyn Store>>,
    source: OnceLock<Fallible<Arc<Source>>>,
    digest: OnceLock<Digest>,
    /// The encoding that a list was read in, if that was named or guessed.
    pub(super) list_encoding: OnceLock<TextEncoding>,
}

impl File {
    pub fn new(name: String, path: String, bytes: Cow<'static, [u8]>) -> Arc<File> {
        Arc::new(File {
            name,
            path,
            bytes,
            store: None,
            source: OnceLock::new(),
            digest: OnceLock::new(),
            list_encoding: OnceLock::new(),
        })
    }

    /// A file that has been read from a store. A large bitmap's bytes are not kept, so that memory
    /// does not grow with the size of a game's art.
    pub(super) fn stored(store: &Arc<dyn Store>, path: &str, bytes: Vec<u8>) -> Arc<File> {
        const LARGEST_KEPT: usize = 32 << 10;
        const SIGNATURE_LENGTH: usize = 16;
        let name = store.shown(path);
        let path = path.to_owned();
        if !is_bitmap(&bytes) || bytes.len() <= LARGEST_KEPT {
            return File::new(name, path, bytes.into());
        }
        Arc::new(File {
            name,
            path,
            bytes: bytes[..SIGNATURE_LENGTH].to_vec().into(),
            store: Some(Arc::clone(store)),
            source: OnceLock::new(),
            digest: Digest::of_bytes(&bytes).into(),
            list_encoding: OnceLock::new(),
        })
    }

    /// All of the content, as it was when the file was first read.
    pub fn whole(&self) -> Fallible<Cow<'_, [u8]>> {
        let Some(store) = &self.store else { return Ok(Cow::Borrowed(&self.bytes)) };
        let bytes = store.read(&self.path)?;
        if Digest::of_bytes(&bytes) != self.digest() {
            let message = format!("`{}` changed while it was being read", self.name);
            return Err(
                Diagnostic::new(Code::UnreadableFile, message).hint("run the command again")
            );
        }
        Ok(bytes.into())
    }

    /// Whether this is the stand-in that Git LFS leaves for a file that was not downloaded.
    pub fn is_lfs_pointer(&self) -> bool {
        self.bytes.starts_with(LFS_SIGNATURE)
    }

    /// A digest of the bytes, which is the same on every machine.
    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| Digest::of_bytes(&self.bytes))
    }

    /// The `beside` and the `name` with which `World::find` finds this file again.
    pub fn address(&self) -> (Vec<String>, &str) {
        match self.path.strip_prefix(BUILT_IN) {
            Some(name) => (Vec::new(), name.trim_start_matches('/')),
            None => (vec![self.path.clone()], self.path.rsplit('/').next().unwrap_or_default()),
        }
    }

    /// The file as a whole, for a diagnostic that has no line to point at.
    pub fn start(&self) -> Span {
        self.source_of("").start()
    }

    /// The file's text, which must be UTF-8, or UTF-16 with a byte order mark.
    pub fn source(&self) -> Fallible<Arc<Source>> {
        self.source.get_or_init(|| self.read_unicode()).clone()
    }

    /// The text of a CSV or TSV file, which may be in any encoding. A byte order mark decides
    /// which, or else the deck's `encoding`. With neither, a file that is not UTF-8 has its
    /// encoding guessed, with a warning.
    pub fn source_in_any_encoding(
        &self,
        encoding_name: Option<&Spanned<String>>,
        diagnostics: &Diagnostics,
    ) -> Fallible<Arc<Source>> {
        let encoding = encoding_name.map(named_encoding).transpose()?;
        if decode::has_byte_order_mark(&self.bytes) {
            return self.source();
        }
        if let Some(encoding) = encoding {
            self.list_encoding.get_or_init(|| encoding);
        }
        let decoded = encoding.unwrap_or(TextEncoding::UNICODE).decode(&self.bytes);
        let source = self.source_of(&decoded.text);
        self.refuse_zero_bytes(&source, NAME_UTF_16)?;
        match (decoded.invalid_in, encoding_name) {
            (None, _) => Ok(source),
            (Some(encoding), Some(name)) => {
                Err(Diagnostic::new(Code::UnreadableFile, format!("the list is not in {encoding}"))
                    .at(&name.span)
                    .hint("remove `encoding` to have it guessed"))
            }
            (Some(_), None) => Ok(self.read_guessed(diagnostics)),
        }
    }

    /// Gives decoded text this file's names. Every line ending becomes `\n`.
    fn source_of(&self, text: &str) -> Arc<Source> {
        Source::new(self.name.clone(), self.path.clone(), with_plain_line_ends(text))
    }

    fn read_unicode(&self) -> Fallible<Arc<Source>> {
        self.refuse_picture()?;
        self.refuse_document()?;
        let decoded = TextEncoding::UNICODE.decode(&self.bytes);
        let source = self.source_of(&decoded.text);
        if let Some(encoding) = decoded.invalid_in
            && let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER)
        {
            let message = format!("`{}` is not {encoding} text", self.name);
            let span = source.span(offset..offset + char::REPLACEMENT_CHARACTER.len_utf8());
            let error = Diagnostic::new(Code::UnreadableFile, message);
            return Err(error.at(&span).hint(SAVE_AS_UTF_8));
        }
        self.refuse_zero_bytes(&source, SAVE_AS_UTF_8)?;
        Ok(source)
    }

    /// The warning points at the first character outside ASCII, so the designer can judge the guess.
    fn read_guessed(&self, diagnostics: &Diagnostics) -> Arc<Source> {
        const MARKED_BYTES: usize = 3;
        let guess = decode::guess(&self.bytes);
        self.list_encoding.get_or_init(|| TextEncoding::Web(guess));
        let source = self.source_of(&TextEncoding::Web(guess).decode(&self.bytes).text);
        let name = guess.name().to_lowercase();
        let message = format!("this list is not UTF-8, and its encoding is guessed to be {name}");
        let hint = format!(
            "if this line reads right, say `encoding = \"{name}\"` in the deck; \
             if not, try cp850 or macintosh; or save it as UTF-8"
        );
        let offset = source.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
        let span = source.span(offset..offset + MARKED_BYTES);
        diagnostics.push(Diagnostic::new(Code::AmbiguousList, message).at(&span).hint(hint));
        source
    }

    /// No encoding makes text of a PDF, or of a word processor's or a spreadsheet's file.
    fn refuse_document(&self) -> Fallible<()> {
        if !DOCUMENT_SIGNATURES.iter().any(|signature| self.bytes.starts_with(signature)) {
            return Ok(());
        }
        let message = format!("`{}` is not a text file, and text is needed here", self.name);
        Err(Diagnostic::new(Code::UnreadableFile, message)
            .hint("export a template or a back as SVG, and write a rulebook in Markdown"))
    }

    fn refuse_picture(&self) -> Fallible<()> {
        if !is_bitmap(&self.bytes) {
            return Ok(());
        }
        let (_, file_name) = self.address();
        let message = format!("`{}` is a picture, and text is needed here", self.name);
        let hint = format!(
            "a template or a back is an SVG file; show the picture in one with \
             `<image href=\"{file_name}\" width=\"100%\" height=\"100%\"/>`"
        );
        Err(Diagnostic::new(Code::UnreadableFile, message).hint(hint))
    }

    /// A zero byte is valid in nearly every encoding, so UTF-16 without a byte order mark would
    /// decode into nonsense with no error. Zeros that only pad the end of a file do no harm.
    fn refuse_zero_bytes(&self, source: &Arc<Source>, cure: &str) -> Fallible<()> {
        let Some(offset) = source.text.trim_end_matches('\0').find('\0') else { return Ok(()) };
        let message = format!(
            "`{}` holds a zero byte, so it may be UTF-16 without a byte order mark",
            self.name
        );
        let span = source.span(offset..offset + 1);
        let hint = format!("if it is, {cure}; if not, delete the zero byte");
        Err(Diagnostic::new(Code::UnreadableFile, message).at(&span).hint(hint))
    }
}

/// The text with each of its line endings written as `\n`.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a path is that of a file which is compiled into the program.
pub fn is_built_in(path: &str) -> bool {
    path.starts_with(BUILT_IN)
}

fn is_bitmap(bytes: &[u8]) -> bool {
    use image::ImageFormat::{Gif, Jpeg, Png, WebP};
    matches!(image::guess_format(bytes), Ok(Png | Jpeg | WebP | Gif))
}

fn named_encoding(name: &Spanned<String>) -> Fallible<TextEncoding> {
    TextEncoding::named(&name.value).ok_or_else(|| {
        Diagnostic::new(Code::BadValue, format!("there is no encoding `{}`", name.value))
            .at(&name.span)
            .hint("use one like utf-8, windows-1252, cp850, macintosh or shift_jis")
    })
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
