//! The one place where a file's bytes become text, and text becomes bytes again. The libraries do
//! all the work: `encoding_rs` reads byte order marks and decodes, `oem_cp` has the DOS code pages,
//! and `chardetng` guesses.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};
use oem_cp::code_table_type::TableType;

/// What may stand before the number in the name of a DOS code page, as in `cp850` or `IBM-850`.
const CODE_PAGE_PREFIXES: [&str; 11] =
    ["", "codepage", "cp", "csibm", "dos", "ibm", "ms", "msdos", "oem", "pc", "windows"];

/// A way of storing text as bytes.
#[derive(Clone, Copy)]
pub enum TextEncoding {
    /// One of those that web browsers know, such as UTF-8, windows-1252 or Shift_JIS.
    Web(&'static Encoding),
    /// A DOS code page: the table that decodes it, and its number.
    DosCodePage(&'static TableType, u16),
}

/// The text that some bytes stand for.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The name of the encoding that was used, if some bytes are not valid in it. The text has
    /// U+FFFD in their place.
    pub invalid_in: Option<&'static str>,
}

impl TextEncoding {
    /// UTF-8, or the UTF-16 that a byte order mark declares.
    pub const UNICODE: TextEncoding = TextEncoding::Web(UTF_8);

    /// The encoding that a designer means by `name`, in any letter case.
    pub fn named(name: &str) -> Option<TextEncoding> {
        let name = name.trim().to_lowercase();
        match Encoding::for_label_no_replacement(name.as_bytes()) {
            Some(encoding) => Some(TextEncoding::Web(encoding)),
            None => dos_code_page(&name),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        match self {
            TextEncoding::Web(encoding) => {
                let (text, used, has_errors) = encoding.decode(bytes);
                Decoded { text, invalid_in: has_errors.then(|| used.name()) }
            }
            TextEncoding::DosCodePage(table, _) => {
                Decoded { text: table.decode_string_lossy(bytes).into(), invalid_in: None }
            }
        }
    }

    /// The bytes of a text, with no byte order mark. It is `None` if the encoding lacks a character.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            // encoding_rs only reads UTF-16.
            TextEncoding::Web(encoding) if encoding == UTF_16LE => {
                Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
            }
            TextEncoding::Web(encoding) if encoding == UTF_16BE => {
                Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
            }
            TextEncoding::Web(encoding) => {
                let (bytes, _, lacks_character) = encoding.encode(text);
                (!lacks_character).then(|| bytes.into_owned())
            }
            TextEncoding::DosCodePage(_, number) => {
                oem_cp::encode_string_checked(text, ENCODING_TABLE_CP_MAP.get(&number)?)
            }
        }
    }
}

fn dos_code_page(name: &str) -> Option<TextEncoding> {
    let (prefix, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let prefix = prefix.replace(['-', '_', ' '], "");
    if !CODE_PAGE_PREFIXES.contains(&prefix.as_str()) {
        return None;
    }
    let number = number.parse().ok()?;
    Some(TextEncoding::DosCodePage(DECODING_TABLE_CP_MAP.get(&number)?, number))
}

pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some()
}

/// The likeliest encoding of bytes that are known not to be UTF-8.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}
