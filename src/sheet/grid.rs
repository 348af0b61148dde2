//! The rows and columns of slots in which pieces of one size lie on a page.

use super::paper_sheet::Axis;
use super::rotation::Rotation;
use crate::game::{Orientation, PrintSettings};
use crate::units::{Mm, Point, Rect, Size};

/// The paper between a fold and the pieces on each side of it.
const GUTTER: Mm = Mm(3.0);

/// The slots for the fronts on one page. Pieces with equal grids can share a sheet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub page: Size,
    /// How every piece is turned.
    pub turn: Rotation,
    /// The fold through the middle of the page, if any. The slots lie above it or to its left.
    pub fold: Option<Axis>,
    pub columns: usize,
    pub rows: usize,
    /// The top left slot, without its bleed.
    first_slot: Rect,
    /// The distance from one slot to the next, each way.
    pitch: Size,
    pub bleed: Mm,
}

/// The size of the page in each orientation that the settings allow, portrait first.
pub fn page_sizes(print: &PrintSettings) -> Vec<Size> {
    match print.orientation {
        Orientation::Auto => vec![print.paper.portrait(), print.paper.landscape()],
        Orientation::Portrait => vec![print.paper.portrait()],
        Orientation::Landscape => vec![print.paper.landscape()],
    }
}

/// The paper that is left clear around pieces, and the bleed that they have.
struct Spacing {
    margin: Mm,
    gap: Mm,
    bleed: Mm,
}

/// The slots of one row, or of one column.
struct SlotLine {
    count: usize,
    /// The distance from the page's edge to the first cut.
    start: Mm,
}

impl Spacing {
    /// Fits pieces that measure `with_bleed` along one side of a page. They are centred, unless
    /// a fold crosses that side: then they lie against the fold.
    fn fit(&self, page_length: Mm, with_bleed: Mm, is_folded: bool) -> SlotLine {
        let Spacing { margin, gap, bleed } = *self;
        let end = if is_folded { page_length / 2.0 - GUTTER } else { page_length - margin };
        let pitch = with_bleed + gap;
        let count = ((end - margin + gap + Mm::SLACK) / pitch).floor().max(0.0);
        let taken = pitch * count - gap;
        let space_before = if is_folded { end - taken } else { (page_length - taken) / 2.0 };
        SlotLine { count: count as usize, start: bleed + space_before }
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
        let trimmed = turn.turn_size(piece);
        let with_bleed = trimmed.grown(print.bleed);
        // Paper that is cut to the piece's own size is printed to its edge.
        let fills_page = with_bleed.fits_in(page) && page.fits_in(with_bleed);
        let margin = if fills_page { Mm::ZERO } else { print.margin };
        let spacing = Spacing { margin, gap: print.gap, bleed: print.bleed };
        let across = spacing.fit(page.width, with_bleed.width, fold == Some(Axis::Vertical));
        let down = spacing.fit(page.height, with_bleed.height, fold == Some(Axis::Horizontal));
        Grid {
            page,
            turn,
            fold,
            columns: across.count,
            rows: down.count,
            first_slot: trimmed.at(Point::new(across.start, down.start)),
            pitch: Size::new(with_bleed.width + print.gap, with_bleed.height + print.gap),
            bleed: print.bleed,
        }
    }

    /// The grid that holds most pieces, or `None` if not even one fits. A tie goes to upright
    /// pieces, then to a portrait page, then to a vertical fold.
    pub fn best(piece: Size, is_folded: bool, print: &PrintSettings) -> Option<Grid> {
        let folds: &[_] =
            if is_folded { &[Some(Axis::Vertical), Some(Axis::Horizontal)] } else { &[None] };
        let mut best: Option<Grid> = None;
        for turn in [Rotation::None, Rotation::Right] {
            for page in page_sizes(print) {
                for &fold in folds {
                    let grid = Grid::new(page, piece, turn, fold, print);
                    if grid.capacity() > best.as_ref().map_or(0, Grid::capacity) {
                        best = Some(grid);
                    }
                }
            }
        }
        best
    }

    /// How many pieces one sheet holds.
    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// The bounds of one slot, without its bleed. Slots are counted row by row, and lie in the
    /// same positions however many are filled.
    pub fn slot(&self, index: usize) -> Rect {
        let column = index % self.columns;
        let row = index / self.columns;
        let offset = Point::new(self.pitch.width * column as f64, self.pitch.height * row as f64);
        self.first_slot.moved(offset)
    }

    /// The area that the pieces of a full sheet cover, with their bleed and any folded backs.
    pub fn content_area(&self) -> Rect {
        let last_slot = self.slot(self.capacity() - 1);
        let fronts = self.first_slot.union(last_slot).grown(self.bleed);
        match self.fold {
            Some(fold) => fronts.union(fold.bounds_behind(self.page, fronts)),
            None => fronts,
        }
    }
}
