//! Changes stretches of a file's text, and keeps all its other bytes: its encoding, its byte order
//! mark and each of its line endings.

use std::ops::Range;

use encoding_rs::Encoding;

use super::decode::TextEncoding;
use super::file::{File, with_plain_line_ends};
use crate::diag::{Code, Diagnostic, Fallible, Source};

/// New text for some bytes of a `Source`. Its lines end in `\n`, as those of the source do.
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// Each line ending of a text, as it is spelt.
fn line_endings(text: &str) -> impl Iterator<Item = &'static str> {
    text.match_indices(['\r', '\n']).filter_map(|(offset, ending)| match ending {
        "\r" if text[offset..].starts_with("\r\n") => Some("\r\n"),
        "\r" => Some("\r"),
        _ => (!text[..offset].ends_with('\r')).then_some("\n"),
    })
}

/// Takes off the start of a saved text what becomes `length` bytes once its lines end in `\n`.
fn take<'a>(saved: &mut &'a str, length: usize) -> &'a str {
    let mut end = length;
    for (offset, _) in saved.match_indices("\r\n") {
        if offset >= end {
            break;
        }
        end += 1;
    }
    let (taken, rest) = saved.split_at(end);
    *saved = rest;
    taken
}

/// The text `saved`, whose line endings may be any, with splices that are in order and do not
/// overlap. New lines end as the lines that they replace did, or else as the first line does.
fn spliced(mut saved: &str, splices: &[Splice]) -> String {
    let usual_ending = line_endings(saved).next().unwrap_or("\n");
    let mut result = String::with_capacity(saved.len());
    let mut position = 0;
    for Splice { range, text } in splices {
        result += take(&mut saved, range.start - position);
        let mut old_endings = line_endings(take(&mut saved, range.len()));
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                result += old_endings.next().unwrap_or(usual_ending);
            }
            result += line;
        }
        position = range.end;
    }
    result + saved
}

impl File {
    /// The file's bytes with these splices made. `source` is its text as it was read.
    pub fn rewritten(&self, source: &Source, splices: &[Splice]) -> Fallible<Vec<u8>> {
        let (encoding, mark_length) = match Encoding::for_bom(&self.bytes) {
            Some((encoding, length)) => (TextEncoding::Web(encoding), length),
            None => (self.list_encoding.get().copied().unwrap_or(TextEncoding::UNICODE), 0),
        };
        let refusal = |why: &str| {
            Diagnostic::new(Code::WriteFailed, format!("the encoding of `{}` {why}", self.name))
                .hint("save it as UTF-8, and take out any `encoding` in its deck")
        };
        let (mark, content) = self.bytes.split_at(mark_length);
        let saved = encoding.decode(&self.bytes).text;
        if with_plain_line_ends(&saved) != source.text
            || encoding.encode(&saved).as_deref() != Some(content)
        {
            return Err(refusal("would not give its other bytes back"));
        }
        let text = spliced(&saved, splices);
        let lacks_character = || refusal("lacks one of these characters");
        let new_content = encoding.encode(&text).ok_or_else(lacks_character)?;
        let bytes = [mark, &new_content].concat();
        if encoding.decode(&bytes).text != text {
            return Err(lacks_character());
        }
        Ok(bytes)
    }
}
