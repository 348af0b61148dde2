//! Lays objects out in rows on the virtual table, so that none lies on another.

use crate::units::{Mm, Point, Size};

const ROW_WIDTH: Mm = Mm(900.0);
const SPACING: Mm = Mm(30.0);

/// The row that is being filled. Objects go left to right, and each row lies below the last.
#[derive(Default)]
pub struct TableRows {
    /// Where the next object starts, from the row's left end.
    left: Mm,
    /// The row's top edge, from that of the first row.
    top: Mm,
    /// The height of the row's tallest object.
    height: Mm,
}

impl TableRows {
    /// Makes room for an object. Returns its centre, from the middle of the first row's top edge.
    pub fn place(&mut self, size: Size) -> Point {
        if self.left > Mm::ZERO && self.left + size.width > ROW_WIDTH {
            self.start_next_row();
        }
        let x = self.left + (size.width - ROW_WIDTH) / 2.0;
        let y = self.top + size.height / 2.0;
        self.left += size.width + SPACING;
        self.height = self.height.max(size.height);
        Point::new(x, y)
    }

    fn start_next_row(&mut self) {
        self.left = Mm::ZERO;
        self.top = self.top + self.height + SPACING;
        self.height = Mm::ZERO;
    }
}
