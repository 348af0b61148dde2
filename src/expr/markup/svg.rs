//! Splits SVG markup into parts, and finds the tags in text that may become markup.

use super::held;
use super::parts::{MarkupPart, OBJECT, PartRole};
use crate::expr::escape::{Dialect, LINE_BREAK, leading_reference, svg_escaped};
use crate::expr::trace::{MARKER_END, MARKER_START};

/// The characters at which a run of plain letters ends.
const SPECIAL: [char; 5] = ['<', '&', LINE_BREAK, OBJECT, MARKER_START];
/// The openers and closers of markup in which a `>` is not the end.
const SECTIONS: [(&str, &str); 2] = [("<!--", "-->"), ("<![CDATA[", "]]>")];

pub fn parts(markup: &str) -> Vec<MarkupPart<'_>> {
    let mut parts = Vec::new();
    let mut rest = markup;
    while let Some(first) = rest.chars().next() {
        let (role, length) = special_part(rest, first).unwrap_or_else(|| {
            let after_first = first.len_utf8();
            let next_special = rest[after_first..].find(SPECIAL);
            (PartRole::Letters, next_special.map_or(rest.len(), |offset| after_first + offset))
        });
        parts.push(MarkupPart { role, source: &rest[..length] });
        rest = &rest[length..];
    }
    parts
}

/// The role and the length of the part that starts `markup`, unless it is plain letters.
fn special_part(markup: &str, first: char) -> Option<(PartRole, usize)> {
    match first {
        '<' => tag_at(markup).map(|tag| (role_of(tag), tag.len())),
        '&' => held_span_at(markup).or_else(|| {
            let (character, length) = leading_reference(markup)?;
            Some((PartRole::Escaped(character), length))
        }),
        LINE_BREAK => Some((PartRole::Escaped('\n'), first.len_utf8())),
        OBJECT => Some((PartRole::Icon, first.len_utf8())),
        MARKER_START => Some((PartRole::Mark, markup.find(MARKER_END)? + MARKER_END.len_utf8())),
        _ => None,
    }
}

/// The tag, the comment or the CDATA section that starts `markup`, if one does.
fn tag_at(markup: &str) -> Option<&str> {
    for (opener, closer) in SECTIONS {
        if markup.starts_with(opener) {
            let end = markup.find(closer).map_or(markup.len(), |offset| offset + closer.len());
            return Some(&markup[..end]);
        }
    }
    let inside = markup.strip_prefix('<')?;
    if !inside.starts_with(|c: char| c.is_alphabetic() || c == '/') {
        return None;
    }
    let mut open_quote = None;
    for (offset, character) in markup.char_indices().skip(1) {
        match character {
            '<' => return None,
            '>' if open_quote.is_none() => return Some(&markup[..=offset]),
            '"' | '\'' if open_quote.is_none() => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
    }
    None
}

fn role_of(tag: &str) -> PartRole {
    let name = tag.trim_start_matches(['<', '/']);
    let after_name = name.strip_prefix("tspan").unwrap_or_default();
    if !after_name.starts_with(|c: char| c.is_whitespace() || c == '/' || c == '>') {
        PartRole::Structure
    } else if tag.starts_with("</") {
        PartRole::SpanEnd
    } else if !tag.ends_with("/>") {
        PartRole::SpanStart
    } else if tag.contains("data-icon") {
        PartRole::Icon
    } else {
        PartRole::Mark
    }
}

/// The role and the length of the held `<tspan>` tag that starts `markup`, if one does. It counts
/// as a tag already, so that the filters which come before `safe` leave it whole.
fn held_span_at(markup: &str) -> Option<(PartRole, usize)> {
    let inside = markup.strip_prefix(held::LESS_THAN)?;
    let before_next_tag = inside.split(held::LESS_THAN).next()?;
    let inside_length = before_next_tag.find(held::GREATER_THAN)?;
    let length = held::LESS_THAN.len() + inside_length + held::GREATER_THAN.len();
    let role = role_of(&held::release(&markup[..length]));
    (role != PartRole::Structure).then_some((role, length))
}

/// Whether text has a whole `<tspan>` tag, or the end tag of one.
pub fn has_span_tag(text: &str) -> bool {
    tags_in(text).any(|tag| role_of(tag) != PartRole::Structure)
}

fn tags_in(text: &str) -> impl Iterator<Item = &str> {
    parts(text).into_iter().map(|part| part.source).filter(|source| tag_at(source).is_some())
}

/// Escapes text, and holds what may be meant as markup. A `<` or an `&` that can only be a card's
/// words, as in "a < b" or "play <any> card", is escaped for good.
pub fn hold_tags(text: &str) -> String {
    let closes_element = |tag: &str| tag.starts_with("</") || tag.ends_with("/>");
    let has_elements =
        tags_in(text).any(|tag| role_of(tag) == PartRole::Structure && closes_element(tag));
    let mut markup = String::new();
    for part in parts(text) {
        match part.role {
            PartRole::Structure if !has_elements => markup += &svg_escaped(part.source),
            PartRole::Letters => markup += &hold_quotes(part.source),
            _ => markup += &held::hold(part.source, Dialect::Svg),
        }
    }
    markup
}

/// Escapes letters, and holds their quotes, which may be meant to enclose an attribute's value.
fn hold_quotes(letters: &str) -> String {
    svg_escaped(letters)
        .replace("&quot;", &held::hold("\"", Dialect::Svg))
        .replace("&apos;", &held::hold("'", Dialect::Svg))
}
