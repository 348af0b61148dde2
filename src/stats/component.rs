//! The figures for one component, and the choice of the fields that they cover.

use serde::Serialize;

use super::chart::Chart;
use super::field;
use super::spread::FieldSpread;
use super::two_way::TwoWayTable;
use crate::diag::counted;
use crate::game::{Card, Component, Game};

/// A two-way table with more cells than this is left out.
const MOST_TABLE_CELLS: usize = 10_000;

/// The figures for the selected cards of one component.
#[derive(Serialize)]
pub struct ComponentStats<'a> {
    pub name: &'a str,
    entries: usize,
    pub copies: usize,
    pub fields: Vec<FieldSpread>,
    /// There is at most one.
    pub tables: Vec<TwoWayTable>,
    /// Whether the fields were asked for by name.
    #[serde(skip)]
    has_requested_fields: bool,
}

impl<'a> ComponentStats<'a> {
    /// `cards` are one or more cards of one component. `requested` names the fields to cover, or
    /// is empty for all of them.
    pub(super) fn new(game: &'a Game, cards: &[&Card], requested: &[String]) -> ComponentStats<'a> {
        let component = &game.components[cards[0].id.component];
        let names = field_names(game, component, requested);
        let fields: Vec<FieldSpread> =
            names.iter().map(|name| FieldSpread::new(cards, component, name)).collect();

        let rows_and_columns = match &fields[..] {
            _ if requested.is_empty() => usual_table_fields(&fields, cards.len()),
            [rows, columns] => Some((rows, columns)),
            _ => None,
        };
        let mut tables = Vec::new();
        if let Some((rows, columns)) = rows_and_columns
            && rows.values.len() * columns.values.len() <= MOST_TABLE_CELLS
        {
            tables.push(TwoWayTable::new(cards, rows, columns));
        }

        ComponentStats {
            name: &component.name,
            entries: cards.len(),
            copies: cards.iter().map(|card| card.copies).sum(),
            fields,
            tables,
            has_requested_fields: !requested.is_empty(),
        }
    }

    /// Words such as "herd: 18 copies of 2 entries".
    pub fn title(&self) -> String {
        let copies = counted(self.copies, "copy");
        let entries = counted(self.entries, "entry");
        format!("{}: {copies} of {entries}", self.name)
    }

    /// A chart for each field.
    pub fn charts(&self) -> Vec<Chart> {
        let chart = |spread| Chart::new(spread, self.entries, self.has_requested_fields);
        self.fields.iter().map(chart).collect()
    }
}

/// The requested fields that the component has. If none are requested, all its fields but the
/// translations.
fn field_names(game: &Game, component: &Component, requested: &[String]) -> Vec<String> {
    let mut names = field::names(component);
    if !requested.is_empty() {
        return requested.iter().filter(|name| names.contains(name)).cloned().collect();
    }
    names.retain(|name| game.info.translated_field(name, &component.sample).is_none());
    names
}

/// The rows and columns that a designer most often wants: the first category of words against the
/// first category of numbers, such as kind against cost.
fn usual_table_fields(
    fields: &[FieldSpread],
    entries: usize,
) -> Option<(&FieldSpread, &FieldSpread)> {
    let categories = fields.iter().filter(|spread| {
        spread.values.len() > 1 && spread.is_category(entries) && spread.left_out < entries
    });
    let rows = categories.clone().find(|spread| spread.numbers.is_none())?;
    let columns = categories.clone().find(|spread| spread.numbers.is_some())?;
    Some((rows, columns))
}
