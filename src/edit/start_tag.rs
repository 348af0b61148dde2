//! The start tag of an element in a template's own text, where Tera's tags may lie anywhere.

use std::ops::Range;

use super::changes::Changes;
use crate::diag::{Span, xml_escaped};

const TERA_TAGS: [(&str, &str); 3] = [("{{", "}}"), ("{%", "%}"), ("{#", "#}")];

pub struct Attribute {
    pub name: String,
    /// What lies between its quotes.
    pub value: Span,
    /// The attribute stands inside `{% if %}` or the like.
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
    let after_ampersand = text.strip_prefix('&')?;
    let after_name =
        after_ampersand.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    let rest = after_name.strip_prefix(';')?;
    Some(text.len() - rest.len())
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
        let length = find_outside_tera(rest, &is_separator).unwrap_or(rest.len());
        let (part, after) = rest.split_at(length);
        let trimmed = part.trim();
        if !trimmed.is_empty() {
            let part_start = start + part.len() - part.trim_start().len();
            parts.push(span.source.span(part_start..part_start + trimmed.len()));
        }
        let separator_length = after.chars().next().map_or(0, char::len_utf8);
        start += length + separator_length;
    }
    parts
}

/// How many more blocks a stretch of a tag opens than it closes.
fn blocks_opened(text: &str) -> isize {
    let mut count = 0;
    for rest in text.split("{%").skip(1) {
        let statement = rest.split_once("%}").map_or(rest, |(statement, _)| statement);
        let mut words = statement.split(|c: char| !c.is_alphanumeric());
        match words.find(|word| !word.is_empty()).unwrap_or_default() {
            "if" | "for" | "block" | "filter" | "raw" | "component" => count += 1,
            "set" if !statement.contains('=') => count += 1,
            keyword if keyword.starts_with("end") => count -= 1,
            _ => {}
        }
    }
    count
}

/// The name of the attribute whose `name=` ends a text. A Tera tag may stand just before it.
fn last_attribute_name(text: &str) -> Option<&str> {
    let up_to_name = text.trim_end().trim_end_matches('=').trim_end();
    up_to_name.rsplit(|c: char| c.is_whitespace() || c == '}').next()
}

impl StartTag {
    /// Reads the tag that starts where `at` does, if one does.
    pub fn read(at: &Span) -> Option<StartTag> {
        let source = &at.source;
        let text = &source.text;
        let start = at.range.start;
        let after_bracket = text[start..].strip_prefix('<')?;
        let name = after_bracket.split(|c: char| !c.is_alphanumeric()).next()?;
        let mut offset = start + 1 + name.len();
        let mut attributes = Vec::new();
        let mut open_blocks = 0;
        loop {
            let rest = &text[offset..];
            let length = find_outside_tera(rest, |c| matches!(c, '"' | '\'' | '>'))?;
            // What stands before the next value, or before the end of the tag.
            let before = &rest[..length];
            open_blocks += blocks_opened(before);
            let delimiter = rest[length..].chars().next()?;
            let after_delimiter = offset + length + 1;
            if delimiter == '>' {
                return Some(StartTag {
                    span: source.span(start..after_delimiter),
                    name: name.to_owned(),
                    attributes,
                    end_of_attributes: offset + before.trim_end_matches('/').trim_end().len(),
                });
            }
            let value_length = find_outside_tera(&text[after_delimiter..], |c| c == delimiter)?;
            let value_end = after_delimiter + value_length;
            attributes.push(Attribute {
                name: last_attribute_name(before)?.to_owned(),
                value: source.span(after_delimiter..value_end),
                is_conditional: open_blocks > 0,
            });
            offset = value_end + 1;
        }
    }

    /// The attribute with this name. `href` also finds `xlink:href`.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|known| known.name.trim_start_matches("xlink:") == name)
    }

    /// What lies between an attribute's quotes. It is empty if the tag lacks the attribute.
    pub fn attribute_value(&self, name: &str) -> &str {
        self.attribute(name).map_or("", |attribute| attribute.value.text())
    }

    /// Writes an attribute after the tag's others. `value` is markup, and has no double quote.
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
    let mut tags = Vec::new();
    for (offset, _) in within.text().match_indices(&opening) {
        let start = within.range.start + offset;
        if let Some(tag) = StartTag::read(&within.source.span(start..start))
            && tag.name == name
        {
            tags.push(tag);
        }
    }
    tags
}
