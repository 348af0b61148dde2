//! The rows and columns of slots in which pieces of one size lie on a page.

use super::paper_sheet::Axis;
use super::rotation::Rotation;
use crate::game::{Orientation, Packing, PrintSettings};
use crate::units::{Mm, Point, Rect, Shape, Size};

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
    /// If set, every other row is moved right by half a slot, and has this many slots.
    shifted_columns: Option<usize>,
}

/// Where a piece has its own top left, once a grid has turned it and put it in `slot`. A grid only
/// ever turns pieces to the right, which takes their top left to the top right.
pub fn origin_in(slot: Rect, turn: Rotation) -> Point {
    let [top_left, top_right, ..] = slot.corners();
    if turn == Rotation::None { top_left } else { top_right }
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
    bleed: Mm,
}

/// The slots of one row, or of one column.
struct SlotLine {
    count: usize,
    /// The distance from the page's edge to the first cut.
    start: Mm,
}

impl Spacing {
    /// Fits pieces along one side of a page, of which the first takes `first` and each further one
    /// `pitch` more. They are centred, unless a fold crosses that side: then they lie against it.
    fn fit(&self, page_length: Mm, first: Mm, pitch: Mm, is_folded: bool) -> SlotLine {
        let Spacing { margin, bleed } = *self;
        let end = if is_folded { page_length / 2.0 - GUTTER } else { page_length - margin };
        let count = ((end - margin + (pitch - first) + Mm::SLACK) / pitch).floor().max(0.0);
        let taken = pitch * count - (pitch - first);
        let space_before = if is_folded { end - taken } else { (page_length - taken) / 2.0 };
        SlotLine { count: count as usize, start: bleed + space_before }
    }
}

/// How the rows of a grid lie against each other.
#[derive(Clone, Copy)]
enum Rows {
    Square,
    /// Each lies in the hollows of the one above, and this share of a piece's height below it.
    Nested {
        share: f64,
        /// A shifted row is as long as the others, and sticks out. Otherwise it has a slot fewer.
        sticks_out: bool,
    },
}

impl Rows {
    /// The ways in which rows of this shape can lie, once it is turned.
    fn all_for(shape: &Shape, turn: Rotation, print: &PrintSettings) -> Vec<Rows> {
        if print.packing == Packing::Grid {
            return vec![Rows::Square];
        }
        let share = match (shape, turn) {
            (Shape::Circle, _) => 3f64.sqrt() / 2.0,
            (Shape::Hex, Rotation::None) | (Shape::HexFlat, Rotation::Right) => 0.75,
            _ => return vec![Rows::Square],
        };
        vec![
            Rows::Square,
            Rows::Nested { share, sticks_out: true },
            Rows::Nested { share, sticks_out: false },
        ]
    }
}

impl Grid {
    fn new(
        page: Size,
        piece: Size,
        turn: Rotation,
        fold: Option<Axis>,
        rows: Rows,
        print: &PrintSettings,
    ) -> Grid {
        let trimmed = turn.turn_size(piece);
        let with_bleed = trimmed.grown(print.bleed);
        // Paper that is cut to the piece's own size is printed to its edge.
        let fills_page = with_bleed.fits_in(page) && page.fits_in(with_bleed);
        let margin = if fills_page { Mm::ZERO } else { print.margin };
        let spacing = Spacing { margin, bleed: print.bleed };
        let (share, sticks_out) = match rows {
            Rows::Square => (1.0, false),
            Rows::Nested { share, sticks_out } => (share, sticks_out),
        };
        let pitch = Size::new(with_bleed.width + print.gap, with_bleed.height * share + print.gap);
        let overhang = if sticks_out { pitch.width / 2.0 } else { Mm::ZERO };
        let first_width = with_bleed.width + overhang;
        let folds_across = fold == Some(Axis::Vertical);
        let folds_down = fold == Some(Axis::Horizontal);
        let across = spacing.fit(page.width, first_width, pitch.width, folds_across);
        let down = spacing.fit(page.height, with_bleed.height, pitch.height, folds_down);
        let shifted_columns = across.count.saturating_sub(usize::from(!sticks_out));
        Grid {
            page,
            turn,
            fold,
            columns: across.count,
            rows: down.count,
            first_slot: trimmed.at(Point::new(across.start, down.start)),
            pitch,
            shifted_columns: matches!(rows, Rows::Nested { .. }).then_some(shifted_columns),
            bleed: print.bleed,
        }
    }

    /// The grid that holds most pieces, or `None` if not even one fits. A tie goes to upright
    /// pieces, then to a portrait page, then to a vertical fold.
    pub fn best(
        piece: Size,
        shape: &Shape,
        is_folded: bool,
        print: &PrintSettings,
    ) -> Option<Grid> {
        let folds: &[_] =
            if is_folded { &[Some(Axis::Vertical), Some(Axis::Horizontal)] } else { &[None] };
        let mut best: Option<Grid> = None;
        for turn in [Rotation::None, Rotation::Right] {
            for page in page_sizes(print) {
                for &fold in folds {
                    for rows in Rows::all_for(shape, turn, print) {
                        let grid = Grid::new(page, piece, turn, fold, rows, print);
                        if grid.capacity() > best.as_ref().map_or(0, Grid::capacity) {
                            best = Some(grid);
                        }
                    }
                }
            }
        }
        best
    }

    /// The grid that holds most pieces in one part of a page, from its top left.
    pub fn best_within(
        room: Rect,
        page: Size,
        piece: Size,
        shape: &Shape,
        print: &PrintSettings,
    ) -> Option<Grid> {
        let paper = room.size();
        let orientation =
            if paper.is_landscape() { Orientation::Landscape } else { Orientation::Portrait };
        let print = PrintSettings { paper, orientation, margin: Mm::ZERO, ..print.clone() };
        let grid = Grid { page, ..Grid::best(piece, shape, false, &print)? };
        Some(grid.moved(room.corner().minus(grid.content_area().corner())))
    }

    pub fn moved(self, offset: Point) -> Grid {
        Grid { first_slot: self.first_slot.moved(offset), ..self }
    }

    /// The top left part of the grid that holds `count` pieces with the fewest slots to spare.
    pub fn cropped(self, count: usize) -> Grid {
        let with_rows = |grid: Grid| {
            let mut crops = (1..=self.rows).map(|rows| Grid { rows, ..grid });
            crops.find(|crop| crop.capacity() >= count)
        };
        let with_fewer_columns = |fewer: usize| Grid {
            columns: self.columns - fewer,
            shifted_columns: self.shifted_columns.map(|columns| columns.saturating_sub(fewer)),
            ..self
        };
        let crops = (0..self.columns).map(with_fewer_columns).filter_map(with_rows);
        crops.min_by_key(Grid::capacity).unwrap_or(self)
    }

    /// How many pieces one sheet holds.
    pub fn capacity(&self) -> usize {
        self.columns * self.rows.div_ceil(2) + self.odd_row_columns() * (self.rows / 2)
    }

    /// Whether every other row is shifted, to lie in the hollows of the one above.
    pub fn is_nested(&self) -> bool {
        self.shifted_columns.is_some()
    }

    fn odd_row_columns(&self) -> usize {
        self.shifted_columns.unwrap_or(self.columns)
    }

    /// The bounds of one slot, without its bleed. Slots are counted row by row, and lie in the
    /// same positions however many are filled.
    pub fn slot(&self, index: usize) -> Rect {
        let two_rows = self.columns + self.odd_row_columns();
        let even_row = index / two_rows * 2;
        let shift = if self.is_nested() { 0.5 } else { 0.0 };
        let (column, row) = match (index % two_rows).checked_sub(self.columns) {
            None => ((index % two_rows) as f64, even_row),
            Some(column) => (column as f64 + shift, even_row + 1),
        };
        let offset = Point::new(self.pitch.width * column, self.pitch.height * row as f64);
        self.first_slot.moved(offset)
    }

    /// How much of `wanted` bleed the paper has room for round the outer pieces. A folded sheet
    /// needs none, since its two sides cannot drift apart.
    pub fn edge_bleed(&self, wanted: Mm) -> Mm {
        let room = self.first_slot.x.min(self.first_slot.y);
        if self.fold.is_some() { self.bleed } else { wanted.min(room).max(self.bleed) }
    }

    /// What the rectangle in one of `filled` slots may cover: `edge_bleed` more where it has no
    /// neighbour, and at most half of the space to one that it has.
    pub fn area_with_edge_bleed(&self, index: usize, filled: usize, edge_bleed: Mm) -> Rect {
        let slot = self.slot(index);
        let half_space = (self.pitch.width - slot.width) / 2.0;
        let reach = |has_neighbour: bool| {
            if has_neighbour { half_space.min(edge_bleed) } else { edge_bleed }
        };
        let column = index % self.columns;
        Rect::between(
            slot.x - reach(column > 0),
            slot.y - reach(index >= self.columns),
            slot.right() + reach(column + 1 < self.columns && index + 1 < filled),
            slot.bottom() + reach(index + self.columns < filled),
        )
    }

    /// The area that the pieces of a full sheet cover, with their bleed and any folded backs.
    pub fn content_area(&self) -> Rect {
        let last = self.capacity() - 1;
        let first_row_end = self.columns - 1;
        let second_row_end = (first_row_end + self.odd_row_columns()).min(last);
        let row_ends = [first_row_end, second_row_end, last];
        let slots = row_ends.into_iter().map(|index| self.slot(index));
        let fronts = slots.fold(self.first_slot, Rect::union).grown(self.bleed);
        match self.fold {
            Some(fold) => fronts.union(fold.bounds_behind(self.page, fronts)),
            None => fronts,
        }
    }
}
