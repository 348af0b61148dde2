//! Spells names and values for the expressions that deckpress writes into a game file.

use super::{Value, value};
use crate::diag::toml_text::key;

/// The names that an expression would not read as a field.
#[rustfmt::skip]
const TAKEN_NAMES: [&str; 23] = [
    "card", "deck", "game", "vars", "players", "tables", "print", "index", "loop", "self",
    "and", "or", "not", "in", "is", "if", "else", "for", "true", "false", "none", "null", "super",
];

fn is_plain_word(name: &str) -> bool {
    key(name) == name && !name.starts_with(|c: char| c.is_ascii_digit())
}

/// A value: a number as it is, and a text in quotes.
pub fn literal(given: &Value) -> String {
    match given.as_str() {
        Some(text) => format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'")),
        None => value::text(given),
    }
}

fn subscript(name: &str) -> String {
    format!("[{}]", literal(&name.into()))
}

/// What looks a name up in a table: `.cost`, or `['2 players']`.
pub fn member(name: &str) -> String {
    if is_plain_word(name) { format!(".{name}") } else { subscript(name) }
}

/// A field of the card: `cost`, or `card['in']`.
pub fn field(name: &str) -> String {
    if is_plain_word(name) && !TAKEN_NAMES.contains(&name) {
        name.to_owned()
    } else {
        format!("card{}", subscript(name))
    }
}
