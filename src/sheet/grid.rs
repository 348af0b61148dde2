//! The slots of a sheet, and where each one's back goes.

use super::Rotation;
use crate::game::{Orientation, PrintSettings};
use crate::units::{Mm, Point, Rect, Size};

/// Paper between a fold and the pieces on each side of it.
const GUTTER: Mm = Mm(3.0);

/// The line through the middle of a page that fronts and backs mirror each other in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    /// Only places mirror, never pictures. Turning a card over sideways shows its back upright.
    pub fn mirror(self, page: Size, front: Rect, turn: Rotation) -> (Rect, Rotation) {
        match self {
            Axis::Vertical => {
                (Rect { x: page.width - front.right(), ..front }, Rotation::None.minus(turn))
            }
            Axis::Horizontal => {
                (Rect { y: page.height - front.bottom(), ..front }, Rotation::Half.minus(turn))
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub page: Size,
    pub turn: Rotation,
    pub fold: Option<Axis>,
    pub columns: usize,
    pub rows: usize,
    /// The first slot, trimmed.
    first: Rect,
    pitch: Size,
    bleed: Mm,
}

/// The page in each orientation that the settings allow, portrait first.
pub fn pages(print: &PrintSettings) -> Vec<Size> {
    match print.orientation {
        Orientation::Auto => vec![print.paper.portrait(), print.paper.landscape()],
        Orientation::Portrait => vec![print.paper.portrait()],
        Orientation::Landscape => vec![print.paper.landscape()],
    }
}

impl Grid {
    fn new(
        page: Size,
        piece: Size,
        turn: Rotation,
        fold: Option<Axis>,
        print: &PrintSettings,
    ) -> Grid {
        let (piece, bleed, gap) = (turn.apply(piece), print.bleed, print.gap);
        let cell = piece.grown(bleed);
        // Paper cut to the piece's own size is printed to its edge.
        let margin = if cell.fits_in(page) && page.fits_in(cell) { Mm::ZERO } else { print.margin };
        let along = |length: Mm, cell: Mm, is_folded: bool| {
            let end = if is_folded { length / 2.0 - GUTTER } else { length - margin };
            let count = ((end - margin + gap + Mm::SLACK) / (cell + gap)).floor().max(0.0);
            let taken = (cell + gap) * count - gap;
            (count as usize, bleed + if is_folded { end - taken } else { (length - taken) / 2.0 })
        };
        let (columns, x) = along(page.width, cell.width, fold == Some(Axis::Vertical));
        let (rows, y) = along(page.height, cell.height, fold == Some(Axis::Horizontal));
        Grid {
            page,
            turn,
            fold,
            columns,
            rows,
            first: piece.at(Point::new(x, y)),
            pitch: Size::new(cell.width + gap, cell.height + gap),
            bleed,
        }
    }

    /// The layout that holds most pieces, or `None` if not even one fits.
    pub fn best(piece: Size, is_folded: bool, print: &PrintSettings) -> Option<Grid> {
        let folds: &[_] =
            if is_folded { &[Some(Axis::Vertical), Some(Axis::Horizontal)] } else { &[None] };
        let on_pages = |turn| {
            pages(print).into_iter().flat_map(move |page| {
                folds.iter().map(move |fold| Grid::new(page, piece, turn, *fold, print))
            })
        };
        let all: Vec<Grid> =
            [Rotation::None, Rotation::Right].into_iter().flat_map(on_pages).collect();
        all.into_iter().rev().max_by_key(Grid::capacity).filter(|grid| grid.capacity() > 0)
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// Slots fill row by row, and lie in the same places however many are filled.
    pub fn slot(&self, number: usize) -> Rect {
        self.first.moved(Point::new(
            self.pitch.width * (number % self.columns) as f64,
            self.pitch.height * (number / self.columns) as f64,
        ))
    }

    /// All that a full sheet covers.
    pub fn used(&self) -> Rect {
        let fronts = self.first.union(self.slot(self.capacity() - 1)).grown(self.bleed);
        self.fold.map_or(fronts, |axis| fronts.union(axis.mirror(self.page, fronts, self.turn).0))
    }
}
