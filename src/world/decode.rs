//! Bytes into text.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::File;
use crate::diag::{Code, Diagnostic, Fallible, Source};

/// Reads UTF-8, or whatever a byte order mark declares.
pub fn unicode(file: &File) -> Fallible<Arc<Source>> {
    if file.bytes.starts_with(b"\x89PNG") || file.bytes.starts_with(b"\xff\xd8\xff") {
        let message = format!("`{}` is a picture, and text is needed here", file.name);
        return Err(Diagnostic::new(Code::UnreadableFile, message).hint(format!(
            "a template or a back is an SVG file; show the picture in one with `<image href=\"{}\" width=\"100%\" height=\"100%\"/>`",
            file.address().1
        )));
    }
    let (encoding, mark_length) = Encoding::for_bom(&file.bytes).unwrap_or((UTF_8, 0));
    let (text, is_damaged) = encoding.decode_without_bom_handling(&file.bytes[mark_length..]);
    let source = file.source_of(&text);
    match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
        Some(at) => Err(Diagnostic::new(
            Code::UnreadableFile,
            format!("`{}` is not {} text", file.name, encoding.name()),
        )
        .at(&source.span(at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
        .hint("save it again with the encoding set to UTF-8")),
        None => Ok(source),
    }
}
