//! Parts a grid of cells, from delimited text or a workbook, into its header and its cards.

use std::collections::BTreeSet;

use super::header::{self, CellText, HeaderGuess, SEARCHED_ROWS};
use super::listing::{ListCell, Listing, Record, ambiguous};
use super::settings::ListSettings;
use crate::diag::{
    Code, Diagnostic, Diagnostics, Fallible, Span, Spanned, column_letters, excerpt,
};

/// The most warnings of one kind to report for one card list.
const MOST_WARNINGS: usize = 5;
/// The most characters of a cell that a warning quotes.
const LONGEST_QUOTE: usize = 30;
/// What the first cell of a row of sums says.
const TOTAL_LABELS: [&str; 4] = ["total", "totals", "sum", "grand total"];

/// A grid of cells whose header has not been found yet.
pub struct Worksheet {
    /// Where to point a diagnostic about the worksheet as a whole.
    pub start: Span,
    /// Only the rows that hold something.
    pub rows: Vec<WorksheetRow>,
    /// Whether a comma between digits may be a decimal mark.
    pub allows_decimal_comma: bool,
}

/// A row that holds something: a title, the header or a card.
pub struct WorksheetRow {
    /// The row as a spreadsheet numbers it, from 1.
    pub number: usize,
    pub record: Record,
    /// How many cells were written, blank ones too. A workbook's rows have 0.
    pub width: usize,
}

/// The columns that have a name, from left to right. The two lists run in step.
#[derive(Default)]
struct NamedColumns {
    columns: Vec<usize>,
    headers: Vec<Spanned<String>>,
}

impl WorksheetRow {
    fn cell_texts(&self) -> Vec<CellText> {
        let cells = self.record.cells.iter();
        cells.map(|cell| CellText { column: cell.column, text: cell.text() }).collect()
    }

    /// The first cell that starts with a space, as the second half of "Eat, then go" does.
    fn cell_with_leading_space(&self) -> Option<&ListCell> {
        self.record.cells.iter().find(|cell| cell.text().starts_with(' '))
    }

    /// Warns if a separator in unquoted text seems to have shifted the later cells. Nothing else
    /// would reveal that when the cell that is pushed past the last header is blank.
    fn split_text_warning(&self, header: &WorksheetRow) -> Option<Diagnostic> {
        let has_only_blank_extras = self.width > header.width
            && self.record.cells.last().is_some_and(|cell| cell.column < header.width);
        if !has_only_blank_extras || header.cell_with_leading_space().is_some() {
            return None;
        }
        let cell = self.cell_with_leading_space()?;
        let message = format!(
            "this row has more cells than the header, and \"{}\" may belong to the one before",
            excerpt(&cell.text(), LONGEST_QUOTE)
        );
        let hint = "put text that holds the separator in quotes, or remove the spare separator";
        Some(ambiguous(cell.span(), message, hint))
    }
}

impl NamedColumns {
    /// The deck's `columns` win over the header row. A blank name there skips its column.
    fn new(header: Option<&WorksheetRow>, settings: &ListSettings) -> NamedColumns {
        let mut named = NamedColumns::default();
        if let Some(names) = &settings.columns {
            for (column, name) in names.iter().enumerate() {
                if !name.value.trim().is_empty() {
                    named.columns.push(column);
                    named.headers.push(name.clone());
                }
            }
        } else if let Some(header) = header {
            for cell in &header.record.cells {
                named.columns.push(cell.column);
                named.headers.push(Spanned { value: cell.text(), span: cell.span().clone() });
            }
        }
        named
    }

    /// Keeps the cells of the named columns, and gives each the index of its header as its column.
    fn records(
        &self,
        rows: Vec<WorksheetRow>,
        settings: &ListSettings,
        diagnostics: &Diagnostics,
    ) -> Vec<Record> {
        let mut warned_columns = BTreeSet::new();
        let mut records = Vec::new();
        for WorksheetRow { mut record, .. } in rows {
            record.cells.retain_mut(|cell| {
                if let Ok(index) = self.columns.binary_search(&cell.column) {
                    cell.column = index;
                    return true;
                }
                let may_warn = settings.columns.is_none() && warned_columns.len() < MOST_WARNINGS;
                if may_warn && warned_columns.insert(cell.column) {
                    diagnostics.push(no_header_warning(cell));
                }
                false
            });
            if !record.cells.is_empty() {
                records.push(record);
            }
        }
        records
    }
}

fn no_header_warning(cell: &ListCell) -> Diagnostic {
    let message = format!(
        "column {} has no header, so \"{}\" is not read",
        column_letters(cell.column),
        excerpt(&cell.text(), LONGEST_QUOTE)
    );
    let hint = "give the column a header or list the wanted ones in `columns`; \
                put text that holds the separator in quotes";
    ambiguous(cell.span(), message, hint)
}

fn looks_like_total(record: &Record) -> bool {
    let label = record.cells[0].text().to_lowercase();
    TOTAL_LABELS.contains(&label.trim_end_matches(':'))
}

impl Worksheet {
    /// The index in `rows` of the row that the deck's `header_row` names.
    fn declared_header(&self, number: usize) -> Fallible<usize> {
        self.rows.iter().position(|row| row.number == number).ok_or_else(|| {
            let message = format!("`header_row` is {number}, and that row is blank");
            Diagnostic::new(Code::BadValue, message).at(&self.start).hint("count rows from 1")
        })
    }

    /// The index in `rows` of the likeliest header, with a warning if there is any doubt.
    fn guessed_header(&self, diagnostics: &Diagnostics) -> usize {
        let first_rows: Vec<_> =
            self.rows.iter().take(SEARCHED_ROWS * 2).map(WorksheetRow::cell_texts).collect();
        let (index, message) = match header::find(&first_rows) {
            HeaderGuess::Certain(index) => return index,
            HeaderGuess::Doubtful(index) => {
                (index, "this row is taken as the header, and the rows above it are skipped")
            }
            HeaderGuess::NotFound => {
                (0, "this row is taken as the header, but it looks like a card")
            }
        };
        let row = &self.rows[index];
        let hint = format!(
            "in the deck, say `header_row = {}` if that is right, \
             or name the columns of a list that has no header: `columns = [\"name\", …]`",
            row.number
        );
        diagnostics.push(ambiguous(&row.record.span, message, hint));
        index
    }

    /// Removes the header, if there is one, with the titles above it.
    fn take_header(
        &mut self,
        settings: &ListSettings,
        diagnostics: &Diagnostics,
    ) -> Fallible<Option<WorksheetRow>> {
        let index = match settings.header_row {
            Some(number) => self.declared_header(number)?,
            None if settings.columns.is_some() || self.rows.is_empty() => return Ok(None),
            None => self.guessed_header(diagnostics),
        };
        Ok(self.rows.drain(..=index).next_back())
    }

    /// Finds the header, and takes each row below it as a card.
    pub fn into_listing(
        mut self,
        settings: &ListSettings,
        diagnostics: &Diagnostics,
    ) -> Fallible<Listing> {
        let header = self.take_header(settings, diagnostics)?;
        if let Some(header) = &header {
            let warnings = self.rows.iter().filter_map(|row| row.split_text_warning(header));
            diagnostics.extend(warnings.take(MOST_WARNINGS));
        }
        let named = NamedColumns::new(header.as_ref(), settings);
        let records = named.records(self.rows, settings, diagnostics);
        if let Some(last) = records.last()
            && looks_like_total(last)
        {
            let message = "this row looks like a total, and is read as a card";
            let hint = "delete it; if it is a card, say `allow = [\"ambiguous-list\"]` in the deck";
            diagnostics.push(ambiguous(&last.span, message, hint));
        }
        let allows_decimal_comma = self.allows_decimal_comma;
        Ok(Listing { headers: named.headers, records, allows_decimal_comma })
    }
}
