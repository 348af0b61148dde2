//! A table of copies, with the values of one field down the side and those of another across the top.

use indexmap::IndexSet;
use serde::Serialize;

use super::field;
use super::spread::FieldSpread;
use crate::expr::{Value, value};
use crate::game::Card;

/// How many copies have each pair of values of two fields.
#[derive(Serialize)]
pub struct TwoWayTable {
    row_field: String,
    column_field: String,
    rows: Vec<Value>,
    columns: Vec<Value>,
    /// By row, and then by column.
    copies: Vec<Vec<usize>>,
}

impl TwoWayTable {
    pub(super) fn new(cards: &[&Card], rows: &FieldSpread, columns: &FieldSpread) -> TwoWayTable {
        let row_texts = value_texts(rows);
        let column_texts = value_texts(columns);
        let mut copies = vec![vec![0; column_texts.len()]; row_texts.len()];
        for card in cards {
            for row in indexes_of(card, &rows.name, &row_texts) {
                for column in indexes_of(card, &columns.name, &column_texts) {
                    copies[row][column] += card.copies;
                }
            }
        }
        TwoWayTable {
            row_field: rows.name.clone(),
            column_field: columns.name.clone(),
            rows: rows.values.iter().map(|count| count.value.clone()).collect(),
            columns: columns.values.iter().map(|count| count.value.clone()).collect(),
            copies,
        }
    }

    /// Words such as "kind by cost".
    pub fn title(&self) -> String {
        format!("{} by {}", self.row_field, self.column_field)
    }

    /// The text of each cell, row by row, with the labels as the first row and the first column.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let mut header = vec![String::new()];
        header.extend(self.columns.iter().map(field::label));
        let mut cells = vec![header];
        for (row_value, copies) in self.rows.iter().zip(&self.copies) {
            let mut row = vec![field::label(row_value)];
            row.extend(copies.iter().map(usize::to_string));
            cells.push(row);
        }
        cells
    }
}

fn value_texts(spread: &FieldSpread) -> IndexSet<String> {
    spread.values.iter().map(|count| value::text(&count.value)).collect()
}

/// The index in `texts` of each value that a card has in a field.
fn indexes_of<'a>(
    card: &'a Card,
    name: &'a str,
    texts: &'a IndexSet<String>,
) -> impl Iterator<Item = usize> {
    field::values(card, name).into_keys().filter_map(|text| texts.get_index_of(&text))
}
