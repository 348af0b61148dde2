//! A component's cards as the page's form and table show them.

use indexmap::IndexMap;
use serde::Serialize;

use super::card_text::{CardFinder, CardText};
use super::column::{COPIES, Column, value_at};
use super::toml_value::shown;
use crate::compile::Build;
use crate::game::Entry;
use crate::memo::Digest;

/// The columns and the cards of one component.
#[derive(Serialize)]
pub struct CardListView {
    component: String,
    columns: Vec<Column>,
    rows: Vec<RowView>,
    /// Why no card can be added.
    lock: Option<String>,
}

#[derive(Serialize)]
struct RowView {
    key: String,
    name: String,
    /// A digest of the card's text in its file.
    stamp: Digest,
    /// What the card itself gives for each column.
    cells: Vec<String>,
    /// The defaults and computed values that stand in its empty cells, by their fields.
    implied: IndexMap<String, String>,
    /// Why the card cannot be changed here.
    lock: Option<String>,
}

/// A field's value once defaults and declarations have been applied.
fn final_text(entry: &Entry, column: &Column, players: Option<u32>) -> String {
    match entry.fields.get(&column.path[0]) {
        None if column.field == COPIES => entry.copies.at(players).to_string(),
        field => {
            value_at(field.map(|field| &field.value), &column.path).map(shown).unwrap_or_default()
        }
    }
}

impl RowView {
    fn of(
        entry: &Entry,
        key: String,
        columns: &[Column],
        finder: &CardFinder,
        players: Option<u32>,
    ) -> RowView {
        let card = finder.text_of(entry);
        let mut cells = Vec::with_capacity(columns.len());
        let mut implied = IndexMap::new();
        for column in columns {
            let cell = match &card {
                Ok(card) => card.field_text(column),
                Err(_) => final_text(entry, column, players),
            };
            if cell.is_empty() {
                let text = final_text(entry, column, players);
                if !text.is_empty() {
                    implied.insert(column.field.clone(), text);
                }
            }
            cells.push(cell);
        }
        RowView {
            key,
            name: entry.label.clone(),
            stamp: card.as_ref().map_or(Digest::of(""), CardText::stamp),
            cells,
            implied,
            lock: card.err().map(|refusal| refusal.message),
        }
    }
}

impl CardListView {
    /// Every component and table of the game, with the cards that have no copies too.
    pub fn all_of(build: &Build) -> Vec<CardListView> {
        (0..build.game().components.len()).map(|index| CardListView::of(build, index)).collect()
    }

    fn of(build: &Build, index: usize) -> CardListView {
        let component = &build.game().components[index];
        let columns = Column::all_of(build, index);
        let finder = CardFinder::new(component, build.world());
        let mut rows = Vec::new();
        for (entry, key) in component.entries.iter().zip(component.card_keys()) {
            rows.push(RowView::of(entry, key, &columns, &finder, build.scope().players));
        }
        CardListView {
            component: component.name.clone(),
            rows,
            lock: finder.last_card().err().map(|refusal| refusal.message),
            columns,
        }
    }
}
