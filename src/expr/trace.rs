//! Finds the place in a template that wrote a given byte of output.
//!
//! When a face has a fault, its template is run again in a form that also writes markers.

use super::template_text::TemplateText;
use crate::diag::Span;

// Values cannot forge a marker, since escaping drops control characters.
pub const MARKER_START: char = '\u{1}';
pub const MARKER_END: char = '\u{2}';

/// The marker that says that the next output comes from this byte of this file of the template.
pub fn marker(file_index: usize, offset: usize) -> String {
    format!("{MARKER_START}{file_index}:{offset}{MARKER_END}")
}

/// A byte of output, and the byte of the template that wrote it.
struct TracePoint<'a> {
    output_offset: usize,
    file: &'a TemplateText,
    source_offset: usize,
}

impl<'a> TracePoint<'a> {
    /// Reads the inside of a marker that stood before the byte `output_offset`.
    fn parse(marker: &str, output_offset: usize, files: &[&'a TemplateText]) -> Option<Self> {
        let (file_index, source_offset) = marker.split_once(':')?;
        Some(TracePoint {
            output_offset,
            file: files.get(file_index.parse::<usize>().ok()?)?,
            source_offset: source_offset.parse().ok()?,
        })
    }
}

/// The output of one render, with the places in the template that it came from.
pub struct Trace<'a> {
    main_file: &'a TemplateText,
    /// The output without its markers.
    output: String,
    /// In the order of the output.
    points: Vec<TracePoint<'a>>,
}

impl<'a> Trace<'a> {
    /// Takes the markers out of `marked_output`. The main file is the first of `files`.
    pub(super) fn read(marked_output: &str, files: &[&'a TemplateText]) -> Trace<'a> {
        let mut segments = marked_output.split(MARKER_START);
        let mut output = segments.next().unwrap_or_default().to_owned();
        let mut points = Vec::new();
        for segment in segments {
            let (marker, text) = segment.split_once(MARKER_END).unwrap_or(("", segment));
            if let Some(point) = TracePoint::parse(marker, output.len(), files) {
                points.push(point);
            }
            output += text;
        }
        Trace { main_file: files[0], output, points }
    }

    /// The word or the tag of the template that wrote the byte at `output_offset`.
    pub fn locate(&self, output_offset: usize) -> Span {
        let passed = self.points.partition_point(|point| point.output_offset <= output_offset);
        let Some(point) = self.points[..passed].last() else { return self.main_file.start() };
        let source = point.file.text.get(point.source_offset..).unwrap_or_default();
        // If the output since the point is a plain copy of the source, the exact byte is known.
        let copied_length = match self.output.get(point.output_offset..output_offset) {
            Some(written) if source.starts_with(written) => written.len(),
            _ => 0,
        };
        let start = point.source_offset + copied_length;
        let end = start + word_length(&source[copied_length..]);
        (point.file.locate)(start..end)
    }
}

/// The length of the `{{ }}` tag or the word that starts `source`.
fn word_length(source: &str) -> usize {
    if source.starts_with("{{")
        && let Some(closer) = source.find("}}")
    {
        return closer + "}}".len();
    }
    source.find(|c: char| c.is_whitespace() || c == '>').unwrap_or(source.len())
}
