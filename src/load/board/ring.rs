//! The geometry of a track that loops round a board's edge.

use crate::units::{Mm, Point, Rect, Size};

/// One cell of a ring, with its column and row among the others.
pub struct RingCell {
    pub column: usize,
    pub row: usize,
    pub bounds: Rect,
}

/// With fewer, a side would have no cell between its corners.
pub const FEWEST_CELLS: usize = 8;
pub const CORNERS: usize = 4;

/// How many cells lie between the corners along the top, the right, the bottom and the left.
fn cells_by_side(between_corners: Size, count: usize) -> [usize; 4] {
    let per_half = (count - CORNERS) / 2;
    let Size { width, height } = between_corners;
    let share_across = (width / (width + height)).clamp(0.0, 1.0);
    let across = ((per_half as f64 * share_across).round() as usize).clamp(1, per_half - 1);
    let down = per_half - across;
    [across, down, across + count % 2, down]
}

/// The size that `count` cells of this size take as a ring that is about square.
pub fn natural_size(cell: Size, gap: Mm, count: usize) -> Size {
    let [across, down, ..] = cells_by_side(Size::mm(1.0, 1.0), count);
    let side = |cells: usize| (cell.height + gap) * 2.0 + (cell.width + gap) * cells as f64 - gap;
    Size::new(side(across), side(down))
}

/// `count` cells just inside `edge`, clockwise from its top left. The corners are squares of
/// `depth`, and the cells between them share each side evenly.
pub fn cells(edge: Rect, depth: Mm, gap: Mm, count: usize) -> Vec<RingCell> {
    let corner = depth + gap;
    let between = edge.size().grown(-corner);
    let [top, right, bottom, left] = cells_by_side(between, count);
    // Where the cell with this index starts along a side, and its length. Index 0 is the corner.
    let along = |length: Mm, cells: usize, index: usize| {
        let pitch = (length + gap) / cells as f64;
        if index == 0 {
            (Mm::ZERO, depth)
        } else {
            (corner + pitch * (index - 1) as f64, pitch - gap)
        }
    };

    let mut cells = Vec::with_capacity(count);
    for index in 0..=top {
        let (start, length) = along(between.width, top, index);
        let bounds = Size::new(length, depth).at(Point::new(edge.x + start, edge.y));
        cells.push(RingCell { column: index, row: 0, bounds });
    }
    for index in 0..=right {
        let (start, length) = along(between.height, right, index);
        let bounds = Size::new(depth, length).at(Point::new(edge.right() - depth, edge.y + start));
        cells.push(RingCell { column: bottom + 1, row: index, bounds });
    }
    for index in 0..=bottom {
        let (start, length) = along(between.width, bottom, index);
        let x = edge.right() - start - length;
        let bounds = Size::new(length, depth).at(Point::new(x, edge.bottom() - depth));
        cells.push(RingCell { column: bottom + 1 - index, row: left + 1, bounds });
    }
    for index in 0..=left {
        let (start, length) = along(between.height, left, index);
        let y = edge.bottom() - start - length;
        let bounds = Size::new(depth, length).at(Point::new(edge.x, y));
        cells.push(RingCell { column: 0, row: left + 1 - index, bounds });
    }
    cells
}
