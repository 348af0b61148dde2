//! What grids and tracks share: the keys that shape their cells, and rows of such cells.

use crate::diag::{Diagnostic, Fallible};
use crate::game::{BoardCell, BoardGrid};
use crate::limits;
use crate::load::node::{Node, TableReader};
use crate::units::{Point, Rect, Shape};

/// Reads the `shape`, `gap`, `origin` and `cell` of a grid or a track.
pub fn cell_layout(table: &TableReader, usual_origin: Point) -> Option<BoardGrid> {
    let shape = table.optional("shape", Node::shape).unwrap_or(Shape::Square);
    let gap = table.optional("gap", Node::distance).unwrap_or_default();
    let origin = table.optional("origin", Node::point).unwrap_or(usual_origin);
    let cell = table.required("cell", |node| node.size_of_shape(&shape))?;
    Some(BoardGrid { shape, cell, gap, origin })
}

/// Refuses too many cells, with an error that points at `node`.
pub fn check_count(count: usize, node: &Node) -> Fallible<()> {
    if count <= limits::BOARD_CELLS {
        return Ok(());
    }
    let message = format!("{count} cells are more than {}", limits::BOARD_CELLS);
    let hint = "give the grid fewer `columns` or `rows`, or the track a nearer `to`";
    Err(Diagnostic::limit(message).at(&node.span).hint(hint))
}

/// The box around all these cells, if there are any.
pub fn extent<'a>(cells: impl IntoIterator<Item = &'a BoardCell>) -> Option<Rect> {
    cells.into_iter().map(|cell| cell.bounds).reduce(Rect::union)
}
