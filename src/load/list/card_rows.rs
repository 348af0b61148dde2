//! Makes a listing of a worksheet: names its columns, and keeps the rows that are cards.

use std::collections::BTreeMap;

use super::judgement::rows::{ListShape, skip_reasons};
use super::judgement::{doubts, side_table};
use super::listing::{ListCell, Listing, ambiguous, column_name, field_path_at};
use super::settings::ListContext;
use super::worksheet::{LONGEST_QUOTE, Worksheet, WorksheetRow};
use crate::diag::{Diagnostic, Diagnostics, Fallible, Spanned, column_letters, excerpt};
use crate::game::{DelimitedList, SkipReason, SkippedRow};
use crate::limits;

/// The most warnings of one kind to report for one card list.
const MOST_WARNINGS: usize = 5;

/// The columns of a worksheet that are read.
#[derive(Default)]
struct ReadColumns {
    headers: Vec<Spanned<String>>,
    /// The index in `headers`, by the column of the worksheet.
    indices: BTreeMap<usize, usize>,
}

impl ReadColumns {
    /// The deck's `columns` win over the header row. A blank name there skips its column.
    fn named(header: Option<&WorksheetRow>, context: &ListContext) -> ReadColumns {
        let mut read = ReadColumns::default();
        if let Some(names) = &context.settings.columns {
            for (column, name) in names.iter().enumerate() {
                if !name.value.trim().is_empty() {
                    read.add(column, name.clone());
                }
            }
        } else if let Some(header) = header {
            for cell in &header.record.cells {
                read.add(cell.column, Spanned { value: cell.text(), span: cell.span().clone() });
            }
        }
        read
    }

    fn add(&mut self, column: usize, header: Spanned<String>) {
        self.indices.insert(column, self.headers.len());
        self.headers.push(header);
    }

    fn has(&self, cell: &ListCell) -> bool {
        self.indices.contains_key(&cell.column)
    }

    /// The first cell of each column that is not read.
    fn unread_cells<'r>(&self, rows: &'r [WorksheetRow]) -> BTreeMap<usize, &'r ListCell> {
        let mut first_cells = BTreeMap::new();
        for cell in rows.iter().flat_map(|row| &row.record.cells).filter(|cell| !self.has(cell)) {
            first_cells.entry(cell.column).or_insert(cell);
        }
        first_cells
    }

    /// Reads a column that has no header under its letter, if cards may have such a field. Gives
    /// the warning about it.
    fn add_unheaded(&mut self, cell: &ListCell, context: &ListContext) -> Diagnostic {
        let field = column_name(cell.column);
        let letters = column_letters(cell.column);
        let mut headers = self.headers.iter().enumerate();
        let is_read = self.headers.len() < limits::LIST_COLUMNS
            && context.admits(&field)
            && !headers.any(|(index, header)| field_path_at(&header.value, index)[0] == field);
        let outcome = if is_read {
            let value = format!("Column {letters}");
            self.add(cell.column, Spanned { value, span: cell.span().clone() });
            format!("read as `{field}`")
        } else {
            "not read".to_owned()
        };
        let quoted = excerpt(&cell.text(), LONGEST_QUOTE);
        let message = format!("column {letters} has no header, so \"{quoted}\" is {outcome}");
        let hint = "give the column a header or list the wanted ones in `columns`; \
                    put text that holds the separator in quotes";
        ambiguous(cell.span(), message, hint)
    }

    /// The column of the worksheet that each of `headers` stands over.
    fn places(&self) -> Vec<usize> {
        let mut places: Vec<usize> = self.indices.keys().copied().collect();
        places.sort_by_key(|place| self.indices[place]);
        places
    }

    /// Keeps the cells that are read, and gives each the index of its header as its column.
    fn renumber(&self, row: &mut WorksheetRow) {
        row.record.cells.retain(|cell| self.has(cell));
        for cell in &mut row.record.cells {
            cell.column = self.indices[&cell.column];
        }
    }
}

/// Removes the rows that have a reason to be skipped. `reasons` has an item for each row.
fn skip(
    rows: &mut Vec<WorksheetRow>,
    reasons: Vec<Option<SkipReason>>,
    skipped_rows: &mut Vec<SkippedRow>,
) {
    let mut reasons = reasons.into_iter();
    rows.retain(|row| {
        let reason = reasons.next().flatten();
        skipped_rows.extend(reason.map(|reason| row.skipped(reason)));
        reason.is_none()
    });
}

/// Finds the header, and the cards below it.
pub fn listing(
    mut worksheet: Worksheet,
    context: &ListContext,
    diagnostics: &Diagnostics,
) -> Fallible<Listing> {
    let mut titles = worksheet.take_top_rows(&context.settings, diagnostics)?;
    let header = titles.pop();
    let mut skipped_rows: Vec<_> =
        titles.iter().map(|row| row.skipped(SkipReason::Title)).collect();
    let mut rows = worksheet.rows;
    if let Some(header) = &header {
        let warnings = rows.iter().filter_map(|row| row.split_text_warning(header));
        diagnostics.extend(warnings.take(MOST_WARNINGS));
    }

    let mut columns = ReadColumns::named(header.as_ref(), context);
    let is_beside_table =
        |row: &WorksheetRow| !row.record.cells.iter().any(|cell| columns.has(cell));
    let side_notes =
        rows.iter().map(|row| is_beside_table(row).then_some(SkipReason::BesideTable)).collect();
    if context.settings.columns.is_none() {
        diagnostics.extend(header.as_ref().and_then(|header| side_table::warning(header, &rows)));
        let unheaded = columns.unread_cells(&rows).into_values();
        let warnings: Vec<_> = unheaded.map(|cell| columns.add_unheaded(cell, context)).collect();
        diagnostics.extend(warnings.into_iter().take(MOST_WARNINGS));
    }
    skip(&mut rows, side_notes, &mut skipped_rows);
    for row in &mut rows {
        columns.renumber(row);
    }

    let shape = ListShape::of(&columns.headers, &rows);
    let reasons = skip_reasons(&shape, &rows);
    skip(&mut rows, reasons, &mut skipped_rows);
    diagnostics.extend(doubts::warnings(&columns.headers, &shape, &rows));
    skipped_rows.sort_by_key(|row| row.number);
    let header = header.filter(|_| context.settings.columns.is_none());
    let delimited = worksheet.separator.map(|separator| DelimitedList {
        source: worksheet.start.source,
        separator,
        header_start: header.map(|row| row.record.span.range.start),
        places: columns.places(),
        fields: Vec::new(),
    });
    Ok(Listing {
        delimited,
        headers: columns.headers,
        records: rows.into_iter().map(|row| row.record).collect(),
        allows_decimal_comma: worksheet.separator != Some(b','),
        skipped_rows,
        group: worksheet.name,
    })
}
