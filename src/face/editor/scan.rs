//! Goes through a template as Tera will, and finds its Tera tags and the spans around them.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::saved_tag::SavedTag;
use super::span_tag::{SpanEdge, SpanTag, split_name};

/// How `{{ }}` and `{% %}` open and close once they are percent-encoded.
const ENCODED_DELIMITERS: [(&str, &str); 2] = [("%7B%7B", "%7D%7D"), ("%7B%25", "%25%7D")];
/// The elements that hold a whole text. No span reaches out of one.
const TEXT_NAMES: [&str; 2] = ["text", "flowRoot"];

/// Something in a template that bears on how it is mended.
pub enum Found {
    Tag(SavedTag),
    /// A percent-encoded tag. Inkscape saves `{{ art }}` in a link as `%7B%7B%20art%20%7D%7D`.
    EncodedTag {
        range: Range<usize>,
        decoded: String,
    },
    /// The start or the end of a span, outside any Tera tag.
    Span(SpanEdge),
    TextStart,
    TextEnd,
}

/// All that is found in a template, in order. Tera's comments and raw blocks are passed over.
pub fn scan(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some(distance) = text[position..].find(['{', '%', '<']) {
        let start = position + distance;
        let rest = &text[start..];
        position = start + 1;
        if rest.starts_with('<') {
            // The scan goes on inside the XML tag, whose attributes may hold Tera tags.
            found.extend(xml_tag(text, start));
        } else if rest.starts_with('%') {
            if let Some((range, decoded)) = encoded_tag(text, start) {
                position = range.end;
                found.push(Found::EncodedTag { range, decoded });
            }
        } else if rest.starts_with("{#") {
            position = rest.find("#}").map_or(text.len(), |offset| start + offset);
        } else if let Some(tag) = SavedTag::read(text, start) {
            position =
                if tag.starts_raw() { end_of_raw(text, tag.range.end) } else { tag.range.end };
            found.push(Found::Tag(tag));
        } else if rest.starts_with("{{") || rest.starts_with("{%") {
            // An unclosed tag is Tera's to report. Looking again from each later one would be slow.
            break;
        }
    }
    found
}

/// Where the next `{% endraw %}` starts, from the byte `from` on, or else the end of the text.
fn end_of_raw(text: &str, from: usize) -> usize {
    let mut braces = text[from..].match_indices('{').map(|(offset, _)| from + offset);
    braces.find(|brace| SavedTag::read_end_of_raw(text, *brace).is_some()).unwrap_or(text.len())
}

/// What the XML tag at `start` is, if it is one of a span or of a text.
fn xml_tag(text: &str, start: usize) -> Option<Found> {
    if let Some(span) = SpanTag::read(text, start) {
        return Some(Found::Span(span.edge));
    }
    let inside = &text[start + 1..];
    let (name, _) = split_name(inside.trim_start_matches('/'));
    if !TEXT_NAMES.contains(&name.trim_start_matches("svg:")) {
        return None;
    }
    Some(if inside.starts_with('/') { Found::TextEnd } else { Found::TextStart })
}

/// The bytes of the percent-encoded tag at `start`, if there is one, and the tag decoded.
fn encoded_tag(text: &str, start: usize) -> Option<(Range<usize>, String)> {
    /// A closer may be part of a string, and then a later one ends the tag.
    const MOST_CLOSERS: usize = 8;
    let rest = &text[start..];
    let starts_with = |opener: &str| {
        rest.get(..opener.len()).is_some_and(|first| first.eq_ignore_ascii_case(opener))
    };
    let (_, closer) = ENCODED_DELIMITERS.into_iter().find(|(opener, _)| starts_with(opener))?;
    let link = rest.split('"').next()?.to_ascii_uppercase();
    link.match_indices(closer).take(MOST_CLOSERS).find_map(|(offset, _)| {
        let range = start..start + offset + closer.len();
        let decoded = percent_decode_str(&text[range.clone()]).decode_utf8().ok()?;
        SavedTag::read(&decoded, 0)?;
        Some((range, decoded.into_owned()))
    })
}
