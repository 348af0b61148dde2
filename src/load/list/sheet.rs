//! A grid of cells, from delimited text or a workbook, into a header and records.

use super::header::{self, Header, SEARCHED_ROWS};
use super::{Cell, Listing, Record, Settings, ambiguous};
use crate::diag::{
    Code, Diagnostic, Diagnostics, Fallible, Span, Spanned, column_letters, excerpt,
};
use crate::expr::value;
use crate::limits;

/// Of one kind, about one list.
const MOST_DOUBTS: usize = 5;

pub struct Line {
    /// The row as a spreadsheet numbers it, from 1.
    pub number: usize,
    pub record: Record,
    /// How many cells were written, blank ones too. A workbook's rows have 0.
    pub width: usize,
}

pub struct Sheet {
    pub start: Span,
    /// Only the rows that hold something.
    pub lines: Vec<Line>,
    pub allows_decimal_comma: bool,
}

impl Cell {
    pub(super) fn span(&self) -> &Span {
        match self {
            Cell::Typed(text) => &text.span,
            Cell::Known(node) => &node.span,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Cell::Typed(text) => text.value.clone(),
            Cell::Known(node) => value::text(&node.value()),
        }
    }
}

/// Stops a reader before a huge list has filled the memory.
pub fn check_size(rows: usize, cells: usize, at: impl FnOnce() -> Span) -> Fallible<()> {
    if rows > limits::PIECES + SEARCHED_ROWS || cells > limits::LIST_CELLS {
        return Err(Diagnostic::limit(format!(
            "this list has more than {} rows or {} cells",
            limits::PIECES,
            limits::LIST_CELLS
        ))
        .at(&at()));
    }
    Ok(())
}

impl Line {
    /// A cell that starts with a space, as the second half of "Eat, then go" does.
    fn spaced_cell(&self) -> Option<&Cell> {
        self.record.cells.iter().map(|(_, cell)| cell).find(|cell| cell.text().starts_with(' '))
    }

    /// A separator in unquoted text shifts the later cells, unseen if the last of them is blank.
    fn split_text(&self, head: &Line) -> Option<Diagnostic> {
        let is_within = self.record.cells.last().is_some_and(|(column, _)| *column < head.width);
        let is_suspect = self.width > head.width && is_within && head.spaced_cell().is_none();
        let cell = self.spaced_cell().filter(|_| is_suspect)?;
        let message = format!(
            "this row has more cells than the header, and \"{}\" may belong to the one before",
            excerpt(&cell.text(), 30)
        );
        Some(ambiguous(
            cell.span(),
            message,
            "put text that holds the separator in quotes, or remove the spare separator",
        ))
    }
}

impl Sheet {
    /// The place in `lines` of the header, if there is one.
    fn header(&self, settings: &Settings, diagnostics: &Diagnostics) -> Fallible<Option<usize>> {
        if let Some(number) = settings.header_row {
            let blank = || {
                Diagnostic::new(
                    Code::BadValue,
                    format!("`header_row` is {number}, and that row is blank"),
                )
                .at(&self.start)
                .hint("count rows from 1")
            };
            return self
                .lines
                .iter()
                .position(|line| line.number == number)
                .map(Some)
                .ok_or_else(blank);
        }
        if settings.columns.is_some() || self.lines.is_empty() {
            return Ok(None);
        }
        let texts = |line: &Line| {
            line.record
                .cells
                .iter()
                .map(|(column, cell)| (*column, cell.text()))
                .collect::<Vec<_>>()
        };
        let texts: Vec<_> = self.lines.iter().take(SEARCHED_ROWS * 2).map(texts).collect();
        let rows: Vec<Vec<_>> = texts
            .iter()
            .map(|row| row.iter().map(|(column, text)| (*column, text.as_str())).collect())
            .collect();
        let (place, doubt) = match header::find(&rows) {
            Header::At(place, true) => return Ok(Some(place)),
            Header::At(place, false) => {
                (place, "this row is taken as the header, and the rows above it are skipped")
            }
            Header::Unseen => (0, "this row is taken as the header, but it looks like a card"),
        };
        let line = &self.lines[place];
        let hint = format!(
            "in the deck, say `header_row = {}` if that is right, or name the columns of a list that has no header: `columns = [\"name\", …]`",
            line.number
        );
        diagnostics.push(ambiguous(&line.record.span, doubt, hint));
        Ok(Some(place))
    }

    pub fn listing(mut self, settings: &Settings, diagnostics: &Diagnostics) -> Fallible<Listing> {
        let head = self
            .header(settings, diagnostics)?
            .and_then(|place| self.lines.drain(..=place).next_back());
        let split = self.lines.iter().filter_map(|line| line.split_text(head.as_ref()?));
        diagnostics.extend(split.take(MOST_DOUBTS));
        let named: Vec<(usize, Spanned<String>)> = match (&settings.columns, head) {
            (Some(names), _) => names
                .iter()
                .cloned()
                .enumerate()
                .filter(|(_, name)| !name.value.trim().is_empty())
                .collect(),
            (None, head) => head
                .iter()
                .flat_map(|line| &line.record.cells)
                .map(|(column, cell)| {
                    (*column, Spanned { value: cell.text(), span: cell.span().clone() })
                })
                .collect(),
        };
        let (columns, headers): (Vec<usize>, Vec<_>) = named.into_iter().unzip();
        let mut unnamed = std::collections::BTreeSet::new();
        let mut records = Vec::new();
        for Line { record: Record { span, cells }, .. } in self.lines {
            let mut placed = |(column, cell): (usize, Cell)| match columns.binary_search(&column) {
                Ok(place) => Some((place, cell)),
                Err(_) => {
                    if settings.columns.is_none()
                        && unnamed.len() < MOST_DOUBTS
                        && unnamed.insert(column)
                    {
                        let message = format!(
                            "column {} has no header, so \"{}\" is not read",
                            column_letters(column),
                            excerpt(&cell.text(), 30)
                        );
                        diagnostics.push(ambiguous(cell.span(), message, "give the column a header or list the wanted ones in `columns`; put text that holds the separator in quotes"));
                    }
                    None
                }
            };
            let cells: Vec<_> = cells.into_iter().filter_map(&mut placed).collect();
            records.extend((!cells.is_empty()).then_some(Record { span, cells }));
        }
        let is_total = |record: &&Record| {
            ["total", "totals", "sum", "grand total"]
                .contains(&record.cells[0].1.text().to_lowercase().trim_end_matches(':'))
        };
        if let Some(last) = records.last().filter(is_total) {
            diagnostics.push(ambiguous(
                &last.span,
                "this row looks like a total, and is read as a card",
                "delete it, or leave its quantity at 0",
            ));
        }
        Ok(Listing { headers, records, allows_decimal_comma: self.allows_decimal_comma })
    }
}
