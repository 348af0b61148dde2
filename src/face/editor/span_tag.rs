//! Reads the XML tags of the spans that text is split into.

use std::ops::Range;

/// The elements that editors split a text into.
const SPAN_NAMES: [&str; 2] = ["tspan", "flowSpan"];
/// The attributes with which editors place and style the spans that they make.
const EDITOR_ATTRIBUTES: [&str; 9] =
    ["class", "dx", "dy", "id", "letter-spacing", "rotate", "style", "x", "y"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpanEdge {
    Start,
    End,
    /// A span with no content, such as `<tspan/>`.
    Both,
}

/// A well-formed start tag or end tag of a span.
#[derive(Debug, Clone)]
pub struct SpanTag {
    /// Its bytes in the file.
    pub range: Range<usize>,
    pub edge: SpanEdge,
    /// The quotes that enclose the values of its attributes.
    pub quotes: Vec<char>,
    pub has_editor_attribute: bool,
}

impl SpanTag {
    /// Reads the tag at the byte `start` of `text`, if there is one.
    pub fn read(text: &str, start: usize) -> Option<SpanTag> {
        let inside = text[start..].strip_prefix('<')?;
        let mut tag = SpanTag {
            range: start..start,
            edge: if inside.starts_with('/') { SpanEdge::End } else { SpanEdge::Start },
            quotes: Vec::new(),
            has_editor_attribute: false,
        };
        let (name, mut rest) = split_name(inside.strip_prefix('/').unwrap_or(inside));
        if !SPAN_NAMES.contains(&name.trim_start_matches("svg:")) {
            return None;
        }
        loop {
            rest = rest.trim_ascii_start();
            if let Some(after_slash) = rest.strip_prefix('/') {
                tag.edge = SpanEdge::Both;
                rest = after_slash;
            }
            if let Some(after_tag) = rest.strip_prefix('>') {
                tag.range.end = text.len() - after_tag.len();
                return Some(tag);
            }
            rest = tag.read_attribute(rest)?;
        }
    }

    /// Notes the attribute that starts `text`, and gives what follows it.
    fn read_attribute<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (name, after_name) = split_name(text);
        let quoted = after_name.trim_ascii_start().strip_prefix('=')?.trim_ascii_start();
        let quote = quoted.chars().next().filter(|first| matches!(first, '"' | '\''))?;
        let value = &quoted[quote.len_utf8()..];
        let after_value = value[value.find([quote, '<'])?..].strip_prefix(quote)?;
        self.quotes.push(quote);
        self.has_editor_attribute |= EDITOR_ATTRIBUTES.contains(&name);
        Some(after_value)
    }
}

/// Splits text after the XML name that starts it.
pub fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, ':' | '-' | '_' | '.');
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}
