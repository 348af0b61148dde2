//! Warns of a second table beside the cards, such as a summary, whose cells become their fields.

use crate::diag::{Diagnostic, column_letters};
use crate::load::list::listing::ambiguous;
use crate::load::list::worksheet::WorksheetRow;

/// A table has at least this many columns, and as many rows.
const SMALLEST_TABLE: usize = 2;

/// The warning, if a blank column is followed by columns that are all filled in down to one row, and
/// the cards go on for half as far again.
pub fn warning(header: &WorksheetRow, rows: &[WorksheetRow]) -> Option<Diagnostic> {
    let headers = &header.record.cells;
    let gap = headers.windows(2).rposition(|pair| pair[1].column > pair[0].column + 1)?;
    let side = &headers[gap + 1..];
    let width_in = |row: &WorksheetRow| {
        side.iter().filter(|cell| row.record.cell(cell.column).is_some()).count()
    };
    let height = rows.iter().take_while(|row| width_in(row) == side.len()).count();
    let is_table = side.len().min(height) >= SMALLEST_TABLE
        && height * 3 <= rows.len() * 2
        && rows[height..].iter().all(|row| width_in(row) == 0);
    if !is_table {
        return None;
    }
    let message = format!(
        "the columns from {} on look like a table of their own, and are read as fields of the first {height} cards",
        column_letters(side[0].column)
    );
    let hint = "move that table to another sheet, or name only the cards' columns in the deck, \
                with `columns` and `header_row`";
    Some(ambiguous(side[0].span(), message, hint))
}
