//! A grid of cells, from delimited text or a workbook, and where its header is.

use super::judgement::header::{self, CellText, HeaderGuess, SEARCHED_ROWS};
use super::judgement::two_row_header;
use super::listing::{ListCell, Record, ambiguous};
use super::settings::ListSettings;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, excerpt};
use crate::game::{SkipReason, SkippedRow};

/// The most characters of a cell that a warning quotes.
pub const LONGEST_QUOTE: usize = 30;

/// A grid of cells whose header has not been found yet.
pub struct Worksheet {
    /// Its name in its workbook.
    pub name: Option<String>,
    /// Where to point a diagnostic about the worksheet as a whole.
    pub start: Span,
    /// Only the rows that hold something.
    pub rows: Vec<WorksheetRow>,
    /// The character between cells, if the worksheet is a CSV or TSV file.
    pub separator: Option<u8>,
}

/// A row that holds something: a title, the header or a card.
pub struct WorksheetRow {
    /// The row as a spreadsheet numbers it, from 1.
    pub number: usize,
    pub record: Record,
    /// How many cells were written, blank ones too. A workbook's rows have 0.
    pub width: usize,
    /// A blank row lies between this row and the one above.
    pub follows_gap: bool,
    /// The row is hidden in its workbook, by hand or by a filter.
    pub is_hidden: bool,
}

impl WorksheetRow {
    /// A visible row. `above` is the nearest row before it that holds something.
    pub fn new(number: usize, record: Record, above: Option<&WorksheetRow>) -> WorksheetRow {
        let follows_gap = above.is_some_and(|above| above.number + 1 < number);
        WorksheetRow { number, record, width: 0, follows_gap, is_hidden: false }
    }

    pub fn skipped(&self, reason: SkipReason) -> SkippedRow {
        SkippedRow { number: self.number, span: self.record.span.clone(), reason }
    }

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
    pub fn split_text_warning(&self, header: &WorksheetRow) -> Option<Diagnostic> {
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

    /// Makes one row of the header at `index` and the row that shares its work, if there is one.
    /// Gives the index of the whole header.
    fn join_two_row_header(&mut self, index: usize) -> usize {
        let starts_two_rows = |upper: &usize| match &self.rows[*upper..] {
            [upper, lower, cards @ ..] if !lower.follows_gap => {
                let cards: Vec<_> =
                    cards.iter().take(SEARCHED_ROWS).map(|row| &row.record).collect();
                two_row_header::is_second_row(&upper.record, &lower.record, &cards)
            }
            _ => false,
        };
        let needs_groups = !two_row_header::repeated_fields(&self.rows[index].record).is_empty();
        let above = index.checked_sub(1).filter(|_| needs_groups);
        let Some(upper) = above.into_iter().chain([index]).find(starts_two_rows) else {
            return index;
        };
        let groups = self.rows.remove(upper);
        let mut header = self.rows.remove(upper);
        header.record = two_row_header::joined(groups.record, header.record);
        self.rows.insert(upper, header);
        upper
    }

    /// Removes the header, if there is one, with the titles above it. The header comes last.
    pub fn take_top_rows(
        &mut self,
        settings: &ListSettings,
        diagnostics: &Diagnostics,
    ) -> Fallible<Vec<WorksheetRow>> {
        let index = match settings.header_row {
            Some(number) => self.declared_header(number)?,
            None if settings.columns.is_some() || self.rows.is_empty() => return Ok(Vec::new()),
            None => {
                let index = self.guessed_header(diagnostics);
                self.join_two_row_header(index)
            }
        };
        Ok(self.rows.drain(..=index).collect())
    }
}
