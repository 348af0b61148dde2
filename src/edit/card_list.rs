//! A component's cards as the page's form and table show them.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::card_text::{CardFinder, CardText};
use super::column::{COPIES, Column, value_at};
use super::toml_value::shown;
use crate::compile::Build;
use crate::game::Entry;
use crate::memo::Digest;

#[derive(Serialize)]
pub struct CardList {
    component: String,
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// Why no card can be added.
    lock: Option<String>,
}

#[derive(Serialize)]
struct Row {
    key: String,
    name: String,
    /// A digest of the card's text in its file.
    stamp: Digest,
    /// What the card itself gives for each column.
    cells: Vec<String>,
    /// The defaults and computed values that stand in its empty cells, by their fields.
    implied: IndexMap<String, String>,
    /// Why it cannot be changed here.
    lock: Option<String>,
}

/// A field's value once defaults and declarations have been applied.
fn final_text(entry: &Entry, column: &Column, players: Option<u32>) -> String {
    match entry.fields.get(&column.path[0]) {
        None if column.field == COPIES => entry.copies.at(players).to_string(),
        field => value_at(field.map(|it| &it.value), &column.path).map(shown).unwrap_or_default(),
    }
}

impl CardList {
    /// Every component and table of the game, with the cards that have no copies too.
    pub fn all_of(build: &Build) -> Vec<CardList> {
        (0..build.game().components.len()).map(|index| CardList::of(build, index)).collect()
    }

    fn of(build: &Build, index: usize) -> CardList {
        let component = &build.game().components[index];
        let columns = Column::all_of(build, index);
        let finder = CardFinder::new(component, build.world());
        let row = |(entry, key): (&Arc<Entry>, String)| {
            let card = finder.text_of(entry);
            let final_text = |column: &Column| final_text(entry, column, build.scope().players);
            let own_text = |column: &Column| match &card {
                Ok(card) => card.field_text(column),
                Err(_) => final_text(column),
            };
            let cells: Vec<String> = columns.iter().map(own_text).collect();
            let empty = columns.iter().zip(&cells).filter(|(_, cell)| cell.is_empty());
            let implied = empty.map(|(column, _)| (column.field.clone(), final_text(column)));
            Row {
                key,
                name: entry.label.clone(),
                stamp: card.as_ref().map_or(Digest::of(""), CardText::stamp),
                implied: implied.filter(|(_, text)| !text.is_empty()).collect(),
                cells,
                lock: card.err().map(|refusal| refusal.message),
            }
        };
        CardList {
            component: component.name.clone(),
            rows: component.entries.iter().zip(component.card_keys()).map(row).collect(),
            lock: finder.last_card().err().map(|refusal| refusal.message),
            columns,
        }
    }
}
