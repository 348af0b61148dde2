//! One table of a TOML file, as text to be changed. Each change replaces only the bytes of its own
//! key, so comments, order and spacing stay.

use std::ops::Range;

use super::column::Column;
use super::toml_value::{shown, spelt};
use crate::diag::{Diagnostics, Source, toml_text};
use crate::load::{self, Member, Node, NodeContent};

/// An inline table is no TOML file by itself, so this is put before it to parse it.
const INLINE_PREFIX: &str = "card = ";

/// The text of a card: an inline table, or a `[[heading]]` and its lines.
pub struct TomlCard {
    node: Node,
}

/// A table that has a `[heading]` starts before its own key.
fn has_heading(member: &Member) -> bool {
    member.node.span.range.start < member.key.range.start
}

fn is_inline(table: &Node) -> bool {
    table.span.text().starts_with('{')
}

/// Where the last value ends that is written in a table itself, and under no further heading.
fn end_of_values(table: &Node) -> Option<usize> {
    let members = table.members().ok()?.values();
    members.filter(|member| !has_heading(member)).map(|member| member.node.span.range.end).max()
}

/// Where to put a new `key = value` in a table, and its text there.
pub fn insertion(table: &Node, pair: &str) -> (usize, String) {
    let source = &table.span.source;
    match (is_inline(table), end_of_values(table)) {
        (true, Some(end)) => (end, format!(", {pair}")),
        (true, None) => (table.span.range.start + 1, format!(" {pair} ")),
        (false, end) => {
            let first_key = table.members().ok().and_then(|it| it.first()).map(|(_, it)| &it.key);
            let line = source.line_around(first_key.unwrap_or(&table.span).range.start);
            let indent = source.text[line].split(|c: char| !c.is_whitespace()).next().unwrap_or("");
            let end = source.line_around(end.unwrap_or(table.span.range.start)).end;
            (end, format!("\n{indent}{pair}"))
        }
    }
}

/// The bytes to take out with a member: its key, its value, and its comma or its line.
fn removal(member: &Member, is_in_braces: bool) -> Range<usize> {
    let text = &member.key.source.text;
    let end = member.node.span.range.end;
    // The key may be dotted, so it starts at the punctuation before it.
    let before = text[..member.key.range.start].rfind(['\n', '{', ',']).unwrap_or(0);
    let key_start = text.len() - text[before + 1..].trim_start_matches([' ', '\t']).len();
    let after = text[end..].trim_start_matches([' ', '\t']);
    match after.strip_prefix(',') {
        Some(next) => key_start..text.len() - next.trim_start_matches([' ', '\t']).len(),
        None if is_in_braces && text[before..].starts_with(',') => before..end,
        None if is_in_braces || after.starts_with('#') => key_start..text.len() - after.len(),
        None => before..text.len() - after.len(),
    }
}

impl TomlCard {
    /// It is `None` unless the text holds one card and nothing else.
    pub fn parse(text: &str) -> Option<TomlCard> {
        let prefix = if text.starts_with('{') { INLINE_PREFIX } else { "" };
        let source = Source::new(String::new(), String::new(), format!("{prefix}{text}"));
        let mut node = load::parse_toml(&source, &Diagnostics::default())?;
        loop {
            node = match node.content {
                NodeContent::Table(members) if members.len() == 1 => {
                    members.into_values().next()?.node
                }
                NodeContent::List(mut cards) if cards.len() == 1 => {
                    return cards.pop().map(|node| TomlCard { node });
                }
                _ => return None,
            };
            if is_inline(&node) {
                return Some(TomlCard { node });
            }
        }
    }

    fn member(&self, path: &[String]) -> Option<&Member> {
        let first = self.node.members().ok()?.get(&path[0])?;
        path[1..].iter().try_fold(first, |table, key| table.node.members().ok()?.get(key))
    }

    pub fn has(&self, key: &str) -> bool {
        self.member(&[key.to_owned()]).is_some()
    }

    pub fn field_text(&self, column: &Column) -> String {
        self.member(&column.path).map(|member| shown(&member.node.value())).unwrap_or_default()
    }

    /// The card's text with another value of one field. An empty text takes the key out.
    pub fn with_field(&self, column: &Column, text: &str) -> Option<String> {
        let path = &column.path[..];
        // A table that is made by dotted keys has no place of its own to write in.
        let parent = self
            .member(&path[..1])
            .filter(|it| path.len() > 1 && (has_heading(it) || is_inline(&it.node)));
        let (table, keys) = parent.map_or((&self.node, path), |parent| (&parent.node, &path[1..]));
        let (range, new) = match self.member(path) {
            Some(member) if text.is_empty() => (removal(member, is_inline(table)), String::new()),
            Some(Member { node, .. }) => {
                (node.span.range.clone(), spelt(text, column, Some(node))?)
            }
            None if text.is_empty() => (0..0, String::new()),
            None => {
                let key = Vec::from_iter(keys.iter().map(|key| toml_text::key(key))).join(".");
                let (offset, new) =
                    insertion(table, &format!("{key} = {}", spelt(text, column, None)?));
                (offset..offset, new)
            }
        };
        let mut whole = self.node.span.source.text.clone();
        whole.replace_range(range, &new);
        Some(if is_inline(&self.node) { whole.split_off(INLINE_PREFIX.len()) } else { whole })
    }
}
