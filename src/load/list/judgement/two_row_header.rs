//! Judges whether a header takes two rows: groups such as "Cost", each over columns such as "Wood".

use std::collections::{BTreeMap, HashSet};

use super::header::{field_path, is_usual_name};
use crate::diag::Spanned;
use crate::load::list::listing::{CellContent, ListCell, Record};

/// Whether `lower` names the columns that the `groups` above it stand over.
pub fn is_second_row(groups: &Record, lower: &Record, first_cards: &[&Record]) -> bool {
    let names = &lower.cells;
    let is_under_gap = |name: &&ListCell| {
        name.column > groups.cells[0].column && groups.cell(name.column).is_none()
    };
    let mut under_gaps = names.iter().filter(is_under_gap).peekable();
    let is_all_words = names.iter().all(|name| name.number().is_none());
    if names.len() < 2 || !is_all_words || under_gaps.peek().is_none() {
        return false;
    }

    let is_merged_down =
        |name: &ListCell| groups.cell(name.column).is_some_and(|group| group.text() == name.text());
    let heads_numbers = |name: &ListCell| {
        let mut below = first_cards.iter().filter_map(|card| card.cell(name.column)).peekable();
        below.peek().is_some() && below.all(|cell| cell.number().is_some())
    };
    names.iter().filter(|name| is_usual_name(&name.text())).count() > 1
        || names.iter().any(is_merged_down)
        || under_gaps.all(heads_numbers)
}

/// The fields that more than one cell of a row stands for. With any, it is no header by itself.
pub fn repeated_fields(row: &Record) -> HashSet<Vec<String>> {
    let mut seen = HashSet::new();
    let fields = row.cells.iter().map(|name| field_path(&name.text()));
    fields.filter(|field| !seen.insert(field.clone())).collect()
}

/// The one header that two rows make. A column goes by its lower name, with its group's in front if
/// it shares that name with another.
pub fn joined(upper: Record, lower: Record) -> Record {
    let repeated = repeated_fields(&lower);
    let mut cells = BTreeMap::new();
    for name in &lower.cells {
        let group = upper.cells.iter().rfind(|group| group.column <= name.column);
        let value = match group.filter(|_| repeated.contains(&field_path(&name.text()))) {
            Some(group) => format!("{} {}", group.text().trim(), name.text().trim()),
            None => name.text(),
        };
        let text = Spanned { value, span: name.span().clone() };
        cells.insert(name.column, ListCell::new(name.column, CellContent::Text(text)));
    }
    for group in upper.cells {
        cells.entry(group.column).or_insert(group);
    }
    Record { span: lower.span, cells: cells.into_values().collect() }
}
