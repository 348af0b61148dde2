//! Stops the reading of a huge list before it has filled the memory.

use super::judgement::header::SEARCHED_ROWS;
use crate::diag::{Diagnostic, Fallible, Span};
use crate::limits;

/// The error for a list that is too large in any way.
pub fn too_large(span: &Span) -> Diagnostic {
    let message =
        format!("this list has more than {} rows or {} cells", limits::PIECES, limits::LIST_CELLS);
    Diagnostic::limit(message).at(span).hint(
        "delete the rows and columns that hold no cards, such as formulas that were filled down",
    )
}

/// Fails if there are more rows than the most cards, with a header and titles above them.
pub fn check_rows(rows: usize, span: &Span) -> Fallible<()> {
    if rows > limits::PIECES + SEARCHED_ROWS { Err(too_large(span)) } else { Ok(()) }
}

/// Fails if there are more cells than one list may have.
pub fn check_cells(cells: usize, span: &Span) -> Fallible<()> {
    if cells > limits::LIST_CELLS { Err(too_large(span)) } else { Ok(()) }
}
