//! One table of a TOML file, as text to be changed. Each change replaces only the bytes of its own
//! key, so comments, order and spacing stay.

use std::ops::Range;

use super::column::Column;
use super::toml_value::{shown, spelt};
use crate::diag::{Diagnostics, Source, toml_text};
use crate::load::{self, Member, Node, NodeContent};

/// An inline table is no TOML file by itself, so this is put before it to parse it.
const INLINE_PREFIX: &str = "card = ";
const BLANKS: [char; 2] = [' ', '\t'];

/// The text of a card: an inline table, or a `[[heading]]` and its lines.
pub struct TomlCard {
    node: Node,
}

/// Whether a member is a table with a `[heading]`. Only such a one starts before its own key.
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

/// The blanks before a table's first key, or before its heading if it has no key.
fn indent_of(table: &Node) -> &str {
    let first_member = table.members().ok().and_then(|members| members.values().next());
    let first = first_member.map_or(&table.span, |member| &member.key);
    let source = &table.span.source;
    let line = &source.text[source.line_around(first.range.start)];
    &line[..line.len() - line.trim_start().len()]
}

/// Where to put a new `key = value` in a table, and its text there.
pub fn insertion(table: &Node, pair: &str) -> (usize, String) {
    let start = table.span.range.start;
    if is_inline(table) {
        return match end_of_values(table) {
            Some(end) => (end, format!(", {pair}")),
            None => (start + 1, format!(" {pair} ")),
        };
    }
    let last_line = table.span.source.line_around(end_of_values(table).unwrap_or(start));
    (last_line.end, format!("\n{}{pair}", indent_of(table)))
}

/// The bytes to take out with a member: its key, its value, and its comma or its line.
fn removal(member: &Member, is_in_braces: bool) -> Range<usize> {
    let text = &member.key.source.text;
    let end = member.node.span.range.end;
    // The key may be dotted, so it starts at the punctuation before it.
    let before = text[..member.key.range.start].rfind(['\n', '{', ',']).unwrap_or(0);
    let key_start = text.len() - text[before + 1..].trim_start_matches(BLANKS).len();
    let after = text[end..].trim_start_matches(BLANKS);
    match after.strip_prefix(',') {
        Some(next) => key_start..text.len() - next.trim_start_matches(BLANKS).len(),
        None if is_in_braces && text[before..].starts_with(',') => before..end,
        None if is_in_braces || after.starts_with('#') => key_start..text.len() - after.len(),
        None => before..text.len() - after.len(),
    }
}

impl TomlCard {
    /// Reads a text that holds one card and nothing else. Any other text gives `None`.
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

    /// The table that the field at `path` is written in, and the keys that lead to the field there.
    fn table_for<'p>(&self, path: &'p [String]) -> (&Node, &'p [String]) {
        // A table that is made by dotted keys has no place of its own to write in.
        if path.len() > 1
            && let Some(parent) = self.member(&path[..1])
            && (has_heading(parent) || is_inline(&parent.node))
        {
            return (&parent.node, &path[1..]);
        }
        (&self.node, path)
    }

    /// The card's text with another value of one field. An empty text takes the key out.
    pub fn with_field(&self, column: &Column, text: &str) -> Option<String> {
        let (table, keys) = self.table_for(&column.path);
        let mut card = self.node.span.source.text.clone();
        match self.member(&column.path) {
            Some(member) if text.is_empty() => {
                card.replace_range(removal(member, is_inline(table)), "");
            }
            Some(Member { node, .. }) => {
                card.replace_range(node.span.range.clone(), &spelt(text, column, Some(node))?);
            }
            None if text.is_empty() => {}
            None => {
                let keys: Vec<_> = keys.iter().map(|key| toml_text::key(key)).collect();
                let pair = format!("{} = {}", keys.join("."), spelt(text, column, None)?);
                let (offset, addition) = insertion(table, &pair);
                card.insert_str(offset, &addition);
            }
        }
        Some(if is_inline(&self.node) { card.split_off(INLINE_PREFIX.len()) } else { card })
    }
}
