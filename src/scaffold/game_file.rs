//! The commented TOML game that `import` makes of a card list.

use super::declaration::declaration;
use crate::diag::toml_text;
use crate::expr::{Value, value};
use crate::game::{Component, Entry, Game};

/// The text of a game file that has the same cards as `deck`, the one deck of a bare card list.
pub fn game_file(game: &Game, deck: &Component) -> String {
    let mut text = preamble(game, deck);
    for entry in &deck.entries {
        text += &entry_table(entry);
    }
    text
}

/// All that comes before the cards: the game, the deck, its fields, and a rule as an example.
fn preamble(game: &Game, deck: &Component) -> String {
    let name = toml_text::string(&game.info.name);
    let count = deck.count(None);
    let declare = |(field, _)| format!("{} = {}\n", toml_key(field), declaration(deck, field));
    let fields: String = value::members(&deck.sample).map(declare).collect();
    format!(
        r#"# Check this game with `deckpress check FILE`, and print it with `deckpress build FILE`.
format = 1

[game]
name = {name}
version = "0.1"
# players = {{ min = 2, max = 4 }}

[decks.cards]
size = "poker"
# template = "card.svg"       # your own SVG, in place of the built-in card
# back = "builtin/back.svg"

# A card with any other field is an error. Add `min`, `max` or `values` to catch more slips.
[decks.cards.fields]
{fields}
# A rule is a test of the cards. This one warns when the deck's size changes.
[[rules]]
name = "The size of the deck"
in = "cards"
count = {count}
severity = "warning"
"#
    )
}

/// An entry as a TOML table, after an empty line.
fn entry_table(entry: &Entry) -> String {
    let mut text = "\n[[decks.cards.cards]]\n".to_owned();
    for (name, field) in &entry.fields {
        if let Some(value) = toml_value(&field.value) {
            text += &format!("{} = {value}\n", toml_key(name));
        }
    }
    let copies = entry.copies.at(None);
    if copies != 1 {
        text += &format!("copies = {copies}\n");
    }
    if let Some(front) = &entry.front {
        text += &format!("template = {}\n", toml_text::string(&front.value));
    }
    if let Some(back) = &entry.back {
        text += &format!("back = {}\n", toml_text::string(&back.value));
    }
    text
}

/// A field's name as a key, quoted if it must be.
fn toml_key(name: &str) -> String {
    // In a game file these keys name a card's templates and its matrix, so the field gives way.
    if matches!(name, "template" | "back" | "matrix") {
        return format!("{name}_text");
    }
    toml_text::key(name)
}

/// `None` for what TOML cannot hold, such as a null. Lists and tables leave such members out.
fn toml_value(value: &Value) -> Option<toml::Value> {
    if let Some(items) = value.as_array() {
        return Some(toml::Value::Array(items.iter().filter_map(toml_value).collect()));
    }
    if !value.is_map() {
        return toml::Value::try_from(value).ok();
    }
    let mut table = toml::Table::new();
    for (key, member) in value::members(value) {
        if let Some(member) = toml_value(member) {
            table.insert(key.to_owned(), member);
        }
    }
    Some(toml::Value::Table(table))
}
