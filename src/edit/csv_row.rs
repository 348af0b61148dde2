//! The rows of a CSV or TSV list, as text to be changed.

use std::collections::HashSet;
use std::ops::Range;

use super::changes::Changes;
use super::refusal::{Planned, Refusal};
use crate::diag::csv_cell;
use crate::game::DelimitedList;
use crate::load::{NO_SEPARATOR, SEPARATORS, SplitCell, SplitRows, cleaned_cell};

/// How the cells of one list are written.
#[derive(Clone, Copy)]
pub struct CsvStyle {
    separator: u8,
    /// The header's cells are all in quotes.
    quotes_all: bool,
}

impl CsvStyle {
    pub fn of(list: &DelimitedList) -> CsvStyle {
        let is_quoted = |cell: &SplitCell| list.source.text[cell.range.clone()].starts_with('"');
        let quotes_all = header(list).is_some_and(|cells| cells.iter().all(is_quoted));
        // A file with no rows shows no separator, though its deck may name several columns.
        let is_unknown =
            list.separator == NO_SEPARATOR && list.places.iter().any(|place| *place > 0);
        let separator = if is_unknown { b',' } else { list.separator };
        CsvStyle { separator, quotes_all }
    }

    fn separators(self, count: usize) -> String {
        char::from(self.separator).to_string().repeat(count)
    }

    /// Whether a cell's text must be in quotes. In a list of one column, any separator could be
    /// taken for the file's.
    fn needs_quotes(self, text: &str) -> bool {
        let is_separator = |byte: u8| {
            byte == self.separator || (self.separator == NO_SEPARATOR && SEPARATORS.contains(&byte))
        };
        text.contains(['"', '\n']) || text.bytes().any(is_separator)
    }

    fn spelt(self, text: &str, is_quoted: bool) -> String {
        let text = csv_cell(text.trim());
        if is_quoted || self.needs_quotes(&text) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    }

    fn cells(self, row: &str) -> Vec<SplitCell> {
        SplitRows::new(row, 0, self.separator).next().unwrap_or_default()
    }

    /// The row with another text in one cell, which keeps its quotes unless only its text needed them.
    pub fn with_cell(self, row: &str, place: usize, text: &str) -> String {
        let cells = self.cells(row);
        let Some(cell) = cells.get(place) else {
            let padding = self.separators(place + 1 - cells.len().max(1));
            return format!("{row}{padding}{}", self.spelt(text, self.quotes_all));
        };
        let old = &row[cell.range.clone()];
        let is_quoted = self.quotes_all || (old.starts_with('"') && !self.needs_quotes(&cell.text));
        let start = cell.range.end - old.trim_start().len();
        format!("{}{}{}", &row[..start], self.spelt(text, is_quoted), &row[cell.range.end..])
    }

    /// A row of empty cells, as wide as the header.
    pub fn blank_row(self, list: &DelimitedList) -> String {
        let last_place = match header(list) {
            Some(cells) => cells.len() - 1,
            None => list.places.iter().copied().max().unwrap_or(0),
        };
        self.separators(last_place)
    }
}

fn header(list: &DelimitedList) -> Option<Vec<SplitCell>> {
    rows(list, list.header_start?).next()
}

/// The rows of a list, from the byte `start` on.
pub fn rows(list: &DelimitedList, start: usize) -> SplitRows<'_> {
    SplitRows::new(&list.source.text, start, list.separator)
}

/// A cell as the game reads it, and as the page shows it.
pub fn cell_text(cells: &[SplitCell], place: usize) -> String {
    cells.get(place).map(|cell| cleaned_cell(&cell.text)).unwrap_or_default()
}

/// The bytes of a row, with any blanks that end its line.
pub fn row_range(list: &DelimitedList, cells: &[SplitCell]) -> Range<usize> {
    let start = list.source.line_around(cells[0].range.start).start;
    let end = list.source.line_around(cells[cells.len() - 1].range.end).end;
    start..end
}

/// The columns that an operation adds to the right of a list.
pub struct NewColumns<'a> {
    list: &'a DelimitedList,
    /// The place of the first new column, beyond every cell that holds something.
    first_place: usize,
    fields: Vec<String>,
}

impl<'a> NewColumns<'a> {
    pub fn of(list: &'a DelimitedList) -> NewColumns<'a> {
        let filled_width = |cells: Vec<SplitCell>| {
            cells.iter().rposition(|cell| !cell.text.trim().is_empty()).map_or(0, |last| last + 1)
        };
        let widths = rows(list, list.header_start.unwrap_or(0)).map(filled_width);
        NewColumns { list, first_place: widths.max().unwrap_or(0), fields: Vec::new() }
    }

    /// The place of a field's column, which is added if the list has none.
    pub fn place_of(&mut self, field: &str) -> Planned<usize> {
        if let Some(place) = self.list.place_of(field) {
            return Ok(place);
        }
        if self.list.header_start.is_none() || self.list.separator == NO_SEPARATOR {
            let why = format!("The list has no column `{field}`, and none can be added here");
            return Err(Refusal::read_only(&why, &self.list.source.start()));
        }
        let index = match self.fields.iter().position(|known| known == field) {
            Some(index) => index,
            None => {
                self.fields.push(field.to_owned());
                self.fields.len() - 1
            }
        };
        Ok(self.first_place + index)
    }

    /// The row with as many cells as the header will have.
    pub fn padded(&self, row: &str) -> String {
        let style = CsvStyle { separator: self.list.separator, quotes_all: false };
        let width = if self.fields.is_empty() { 0 } else { self.first_place + self.fields.len() };
        let missing = width.saturating_sub(style.cells(row).len());
        format!("{row}{}", style.separators(missing))
    }

    /// Writes the new headers, and widens the rows to match. The rows that start at the bytes in
    /// `changed_rows` are left out, since they are being replaced anyway.
    pub fn write(&self, changed_rows: &HashSet<usize>, changes: &mut Changes) {
        if self.fields.is_empty() {
            return;
        }
        let Some(start) = self.list.header_start else { return };
        let style = CsvStyle::of(self.list);
        for (index, cells) in rows(self.list, start).enumerate() {
            let span = self.list.source.span(row_range(self.list, &cells));
            let mut row = span.text().to_owned();
            if index == 0 {
                for (field, place) in self.fields.iter().zip(self.first_place..) {
                    row = style.with_cell(&row, place, field);
                }
            }
            if cells.len() > 1 && !changed_rows.contains(&span.range.start) {
                changes.replace(&span, &self.padded(&row));
            }
        }
    }
}
