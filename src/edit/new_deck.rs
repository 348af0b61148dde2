//! Starts a deck: a table in the game file, and a list with one card.

use super::changes::Changes;
use super::eject::{file_stem, free_stem};
use super::refusal::{Planned, Refusal};
use crate::diag::{Diagnostics, Source, toml_text};
use crate::load::{self, ListFileFormat, Node};
use crate::world::World;

const FIRST_LIST: &str = "name,cost,text,art,copies\nFirst card,,,,1\n";

/// It also makes the game file, if there is none.
pub fn add(world: &World, typed_name: &str, changes: &mut Changes) -> Planned<()> {
    let game_path = world.game_path();
    if ListFileFormat::of(game_path) != Some(ListFileFormat::Toml) {
        return Err(Refusal::new(
            "A bare list is one deck. `deckpress new --from` makes a project round it.",
        ));
    }
    let stem = file_stem(&typed_name.to_lowercase());
    let is_free = |stem: &str| matches!(world.find_any(&[&format!("{stem}.csv")], &[]), Ok(None));
    let list = free_stem(&stem, is_free)? + ".csv";
    let name = stem.replace('-', "_");
    let table =
        format!("[decks.{}]\nsource = {}\n", toml_text::key(&name), toml_text::string(&list));
    changes.create(&world.beside_game(&list), FIRST_LIST.as_bytes())?;
    if !world.has_game_file() {
        return changes.create(game_path, table.into_bytes());
    }

    let source = world.game_file()?.source()?;
    let line_breaks = source.text.len() - source.text.trim_end_matches('\n').len();
    let gap = if source.text.is_empty() { 0 } else { 2_usize.saturating_sub(line_breaks) };
    let addition = "\n".repeat(gap) + &table;
    let whole = Source::new(String::new(), String::new(), format!("{}{addition}", source.text));
    let root = load::parse_toml(&whole, &Diagnostics::default());
    let is_card_list =
        |root: &Node| root.members().is_ok_and(|members| members.contains_key("cards"));
    let is_taken = |root: &Node| {
        let sections = root.members().into_iter().flat_map(|members| members.values());
        sections.filter(|it| it.node.members().is_ok_and(|names| names.contains_key(&name))).count()
            > 1
    };
    if root.is_none_or(|root| is_card_list(&root) || is_taken(&root)) {
        let why = format!("Something is called `{name}` already, or this file cannot take another");
        return Err(Refusal::read_only(&why, &source.start()));
    }
    changes.insert(&source, source.text.len(), &addition);
    Ok(())
}
