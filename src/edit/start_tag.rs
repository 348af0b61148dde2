//! The start tag of an element in a template's own text, where Tera's tags may lie anywhere.

use std::ops::Range;

use super::changes::Changes;
use crate::diag::{Span, xml_escaped};

const TERA_TAGS: [(&str, &str); 3] = [("{{", "}}"), ("{%", "%}"), ("{#", "#}")];

pub struct Attribute {
    pub name: String,
    /// What lies between its quotes.
    pub value: Span,
    /// It stands inside `{% if %}` or the like.
    pub is_conditional: bool,
}

pub struct StartTag {
    /// From `<` to `>`.
    pub span: Span,
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// Where a further attribute goes.
    end_of_attributes: usize,
}

/// Whether a stretch of a template has a Tera tag, also one that an editor has percent-encoded.
pub fn has_tera(text: &str) -> bool {
    TERA_TAGS.iter().any(|(opening, _)| text.contains(opening)) || text.contains("%7B%7B")
}

/// Text for an attribute, which neither XML nor Tera takes as markup.
pub fn attribute_text(text: &str) -> String {
    xml_escaped(text).replace('{', "&#123;")
}

/// The length of the Tera tag that starts a text.
fn tera_length(text: &str) -> Option<usize> {
    let (opening, closing) = TERA_TAGS.iter().find(|(opening, _)| text.starts_with(opening))?;
    Some(opening.len() + text[opening.len()..].find(closing)? + closing.len())
}

/// The length of the entity that starts a text, such as `&quot;`.
fn entity_length(text: &str) -> Option<usize> {
    let name =
        text.strip_prefix('&')?.split(|c: char| !c.is_ascii_alphanumeric() && c != '#').next()?;
    text[1 + name.len()..].starts_with(';').then_some(name.len() + "&;".len())
}

/// The offset of the first character that `is_wanted` accepts, outside Tera's tags and entities.
fn find_outside_tera(text: &str, is_wanted: impl Fn(char) -> bool) -> Option<usize> {
    let mut offset = 0;
    while let Some(next) = text[offset..].chars().next() {
        match tera_length(&text[offset..]).or_else(|| entity_length(&text[offset..])) {
            Some(length) => offset += length,
            None if is_wanted(next) => return Some(offset),
            None => offset += next.len_utf8(),
        }
    }
    None
}

/// The stretches of a span between separators, trimmed. None is empty, and no Tera tag is split.
pub fn split(span: &Span, is_separator: impl Fn(char) -> bool) -> Vec<Span> {
    let mut parts = Vec::new();
    let Range { mut start, end } = span.range;
    while start < end {
        let rest = &span.source.text[start..end];
        let part = &rest[..find_outside_tera(rest, &is_separator).unwrap_or(rest.len())];
        if !part.trim().is_empty() {
            let part_start = start + part.len() - part.trim_start().len();
            parts.push(span.source.span(part_start..start + part.trim_end().len()));
        }
        start += part.len() + rest[part.len()..].chars().next().map_or(0, char::len_utf8);
    }
    parts
}

/// How many more blocks a stretch of a tag opens than it closes.
fn blocks_opened(text: &str) -> isize {
    let words = text.split("{%").skip(1).map(|tag| tag.trim_start_matches(['-', ' ']));
    let step = |word: &str| match word {
        _ if word.starts_with("end") => -1,
        _ if word.starts_with("if") || word.starts_with("for") => 1,
        _ => 0,
    };
    words.map(step).sum()
}

impl StartTag {
    /// Reads the tag that starts where `at` does, if one does.
    pub fn read(at: &Span) -> Option<StartTag> {
        let source = &at.source;
        let text = &source.text;
        let start = at.range.start;
        let name = text[start..].strip_prefix('<')?.split(|c: char| !c.is_alphanumeric()).next()?;
        let mut offset = start + 1 + name.len();
        let mut attributes = Vec::new();
        let mut open_blocks = 0;
        loop {
            let rest = &text[offset..];
            let length = find_outside_tera(rest, |c| matches!(c, '"' | '\'' | '>'))?;
            // What stands before the next value, or before the end of the tag.
            let before = &rest[..length];
            open_blocks += blocks_opened(before);
            let mark = text[offset + before.len()..].chars().next()?;
            let after_mark = offset + before.len() + 1;
            if mark == '>' {
                let end_of_attributes = offset + before.trim_end_matches('/').trim_end().len();
                let span = source.span(start..after_mark);
                return Some(StartTag {
                    span,
                    name: name.to_owned(),
                    attributes,
                    end_of_attributes,
                });
            }
            let end = after_mark + find_outside_tera(&text[after_mark..], |c| c == mark)?;
            let written_name = before.trim_end().trim_end_matches('=').trim_end();
            let name = written_name.rsplit(|c: char| c.is_whitespace() || c == '}').next()?;
            let value = source.span(after_mark..end);
            attributes.push(Attribute {
                name: name.to_owned(),
                value,
                is_conditional: open_blocks > 0,
            });
            offset = end + 1;
        }
    }

    /// `href` also finds `xlink:href`.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| it.name.trim_start_matches("xlink:") == name)
    }

    /// `value` is markup, and has no double quote.
    pub fn add_attribute(&self, name: &str, value: &str, changes: &mut Changes) {
        changes.insert(&self.span.source, self.end_of_attributes, &format!(" {name}=\"{value}\""));
    }

    /// The whole element, if its end can be told and no block of Tera's runs across it.
    pub fn element(&self) -> Option<Span> {
        if self.span.text().ends_with("/>") {
            return Some(self.span.clone());
        }
        let end_tag = format!("</{}>", self.name);
        let (content, _) = self.span.source.text[self.span.range.end..].split_once(&end_tag)?;
        let is_simple =
            blocks_opened(content) == 0 && !content.contains(&format!("<{}", self.name));
        let end = self.span.range.end + content.len() + end_tag.len();
        is_simple.then(|| self.span.source.span(self.span.range.start..end))
    }
}

/// The start tags of this name in a stretch of a template.
pub fn tags_named(name: &str, within: &Span) -> Vec<StartTag> {
    let opening = format!("<{name}");
    let starts =
        within.text().match_indices(&opening).map(|(offset, _)| within.range.start + offset);
    let tags = starts.filter_map(|start| StartTag::read(&within.source.span(start..start)));
    tags.filter(|tag| tag.name == name).collect()
}
