//! Starts a deck: a table in the game file, and a list with one card.

use super::changes::Changes;
use super::file_names::{file_stem, free_file_name};
use super::refusal::{Planned, Refusal};
use crate::diag::{Diagnostics, Source, toml_text};
use crate::load::{self, ListFileFormat};
use crate::world::World;

const FIRST_LIST: &str = "name,cost,text,art,copies\nFirst card,,,,1\n";

/// Adds a deck's table to the end of the game file, which is made if there is none, and its list.
pub fn add(world: &World, typed_name: &str, changes: &mut Changes) -> Planned<()> {
    let game_path = world.game_path();
    if ListFileFormat::of(game_path) != Some(ListFileFormat::Toml) {
        return Err(Refusal::new(
            "A bare list is one deck. `deckpress new --from` makes a project round it.",
        ));
    }
    let stem = file_stem(&typed_name.to_lowercase());
    let list = free_file_name(&stem, "csv", world)?;
    let name = stem.replace('-', "_");
    let table =
        format!("[decks.{}]\nsource = {}\n", toml_text::key(&name), toml_text::string(&list));
    changes.create(&world.beside_game(&list), FIRST_LIST.as_bytes())?;
    if !world.has_game_file() {
        return changes.create(game_path, table.into_bytes());
    }

    let source = world.game_file()?.source()?;
    let addition = gap_after(&source.text) + &table;
    if !is_sound_game(format!("{}{addition}", source.text), &name) {
        let why = format!("Something is called `{name}` already, or this file cannot take another");
        return Err(Refusal::read_only(&why, &source.start()));
    }
    changes.insert(&source, source.text.len(), &addition);
    Ok(())
}

/// The line breaks that a text lacks for a blank line to follow it. An empty text needs none.
fn gap_after(text: &str) -> String {
    const BLANK_LINE: &str = "\n\n";
    if text.is_empty() {
        return String::new();
    }
    let line_breaks = text.len() - text.trim_end_matches('\n').len();
    "\n".repeat(BLANK_LINE.len().saturating_sub(line_breaks))
}

/// Whether a text parses, is no card list, and has nothing but the new deck under that deck's name.
fn is_sound_game(text: String, deck_name: &str) -> bool {
    let source = Source::new(String::new(), String::new(), text);
    let Some(root) = load::parse_toml(&source, &Diagnostics::default()) else { return false };
    let Ok(sections) = root.members() else { return true };
    if sections.contains_key("cards") {
        return false;
    }
    let tables = sections.values().filter_map(|section| section.node.members().ok());
    tables.filter(|names| names.contains_key(deck_name)).count() <= 1
}
