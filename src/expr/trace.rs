//! Finds the template line that wrote a given byte of output.
//!
//! When a face has a fault, its template is run again in a form that also writes markers.

use super::template::TemplateText;
use crate::diag::Span;

// Values cannot forge these, since escaping drops control characters.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

pub fn marker(part: usize, offset: usize) -> String {
    format!("{OPEN}{part}:{offset}{CLOSE}")
}

struct Mark<'a> {
    output_offset: usize,
    part: &'a TemplateText,
    offset: usize,
}

pub struct Trace<'a> {
    main: &'a TemplateText,
    output: String,
    marks: Vec<Mark<'a>>,
}

impl<'a> Trace<'a> {
    pub(super) fn read(marked: &str, parts: &[&'a TemplateText]) -> Trace<'a> {
        let mut pieces = marked.split(OPEN);
        let mut trace = Trace {
            main: parts[0],
            output: pieces.next().unwrap_or_default().to_owned(),
            marks: Vec::new(),
        };
        for piece in pieces {
            let (marker, text) = piece.split_once(CLOSE).unwrap_or(("", piece));
            let mark = marker.split_once(':').and_then(|(part, offset)| {
                Some(Mark {
                    output_offset: trace.output.len(),
                    part: parts.get(part.parse::<usize>().ok()?)?,
                    offset: offset.parse().ok()?,
                })
            });
            trace.marks.extend(mark);
            trace.output += text;
        }
        trace
    }

    /// The word of the template that wrote the byte at `output_offset`.
    pub fn locate(&self, output_offset: usize) -> Span {
        let before = self.marks.partition_point(|mark| mark.output_offset <= output_offset);
        let Some(mark) = self.marks[..before].last() else { return (self.main.locate)(0..0) };
        let source = mark.part.text.get(mark.offset..).unwrap_or_default();
        let copied = self
            .output
            .get(mark.output_offset..output_offset)
            .filter(|copied| source.starts_with(copied))
            .map_or(0, str::len);
        let rest = &source[copied..];
        let length = match rest.find("}}") {
            Some(end) if rest.starts_with("{{") => end + 2,
            _ => rest.find(|c: char| c.is_whitespace() || c == '>').unwrap_or(rest.len()),
        };
        (mark.part.locate)(mark.offset + copied..mark.offset + copied + length)
    }
}
