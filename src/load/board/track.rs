//! Reads a board's tracks: rows of numbered cells, which may snake, or loop round the edge.

use super::cells::{cell_layout, check_count};
use super::ring;
use super::variant::VariantReader;
use crate::diag::{Code, Diagnostic};
use crate::game::{BoardCell, Track, TrackPath};
use crate::load::keys;
use crate::load::node::{Node, TableReader};
use crate::units::{Mm, Point, Rect, Shape, Size};

/// How deep the cells of a loop are, if it gives no `cell` and its board no `size`.
const USUAL_DEPTH: Mm = Mm(14.0);
/// Otherwise they are square, but no deeper than this share of the board's shorter side.
const MOST_DEPTH_SHARE: f64 = 0.125;
/// A cell of a loop that is shorter than this holds no marker.
const SHORTEST_CELL: Mm = Mm(4.0);

/// A track whose cells have no place yet.
pub struct PlannedTrack<'a> {
    table: TableReader<'a>,
    /// The track's name and ends, with no cells.
    track: Track,
    step: usize,
    count: usize,
    cells_per_row: Option<usize>,
    path: TrackPath,
}

/// How the cells of a loop are shaped.
#[derive(Clone)]
pub struct LoopStyle {
    shape: Shape,
    cell: Option<Size>,
    gap: Mm,
    /// The space that is left outside the loop.
    border: Point,
    /// How far a cell reaches inwards.
    depth: Mm,
}

impl LoopStyle {
    /// How far the loop reaches into the board, from its sides and from its top and bottom.
    pub fn reach(&self) -> Point {
        self.border.moved(Point::new(self.depth, self.depth))
    }
}

/// A rectangle without this much at each of its sides, and at its top and bottom.
pub fn inside(area: Rect, inset: Point) -> Rect {
    Rect::between(
        area.x + inset.x,
        area.y + inset.y,
        area.right() - inset.x,
        area.bottom() - inset.y,
    )
}

impl<'a> PlannedTrack<'a> {
    pub fn read(reader: &VariantReader<'a>, node: &'a Node) -> Option<PlannedTrack<'a>> {
        let table = TableReader::new(node, keys::TRACK, reader.diagnostics)?;
        let end_value = |node: &Node| reader.whole(node, i64::from(i32::MIN)..=i64::from(i32::MAX));
        let name = table.required("name", Node::text);
        let from = table.optional("from", end_value).unwrap_or(0);
        let to = table.required("to", end_value);
        let step = table.optional("step", |node| reader.count(node)).unwrap_or(1);
        let cells_per_row = table.optional("wrap", |node| reader.count(node));
        let path = table.optional("path", Node::keyword).unwrap_or(TrackPath::Rows);
        let name = name?;
        let to = to?;
        let count = from.abs_diff(to) as usize / step + 1;
        reader.diagnostics.ok_or_record(check_count(count, node))?;

        let complaint = match path {
            TrackPath::Snake if !table.has("wrap") => {
                Some(("a snake needs `wrap`", "add `wrap = 10`, for ten cells to a row"))
            }
            TrackPath::Loop if table.has("wrap") => {
                Some(("a loop has no rows to `wrap`", "remove `wrap`"))
            }
            TrackPath::Loop if count < ring::FEWEST_CELLS => {
                Some(("a loop needs at least 8 cells", "give it a further `to`, or remove `path`"))
            }
            _ => None,
        };
        if let Some((message, hint)) = complaint {
            table.fail(Diagnostic::new(Code::BadLayout, message).at(&node.span).hint(hint));
            return None;
        }
        let track = Track { name, from, to, cells: Vec::new() };
        Some(PlannedTrack { table, track, step, count, cells_per_row, path })
    }

    /// The track with these cells, each given its `value`.
    fn with_cells(&self, mut cells: Vec<BoardCell>) -> Track {
        let Track { from, to, .. } = self.track;
        for (index, cell) in cells.iter_mut().enumerate() {
            let value = from + (index * self.step) as i64 * (to - from).signum();
            cell.fields.push(("value".to_owned(), value.into()));
        }
        Track { cells, ..self.track.clone() }
    }

    /// The track in rows, which start at `usual_origin` unless it has its own.
    pub fn in_rows(&self, usual_origin: Point) -> Option<Track> {
        let layout = cell_layout(&self.table, usual_origin)?;
        let columns = self.cells_per_row.unwrap_or(self.count);
        let cell = |index: usize| {
            let column = index % columns;
            let row = index / columns;
            let runs_back = self.path == TrackPath::Snake && row % 2 == 1;
            layout.cell_at(if runs_back { columns - 1 - column } else { column }, row)
        };
        Some(self.with_cells((0..self.count).map(cell).collect()))
    }

    /// The track's style, if it is a loop. `board` is the board's size, if that is given.
    pub fn loop_style(&self, board: Option<Size>) -> Option<LoopStyle> {
        if self.path != TrackPath::Loop {
            return None;
        }
        let table = &self.table;
        let shape = table.optional("shape", Node::shape).unwrap_or(Shape::Square);
        let cell = table.optional("cell", |node| node.size_of_shape(&shape));
        let square_depth = |Size { width, height }: Size| {
            // Each corner counts for two sides.
            let square = (width + height) * 2.0 / (self.count + ring::CORNERS) as f64;
            square.min(width.min(height) * MOST_DEPTH_SHARE)
        };
        Some(LoopStyle {
            shape,
            cell,
            gap: table.optional("gap", Node::distance).unwrap_or_default(),
            border: table.optional("origin", Node::point).unwrap_or_default(),
            depth: cell.map(|cell| cell.height).or(board.map(square_depth)).unwrap_or(USUAL_DEPTH),
        })
    }

    /// The size of a board that holds this loop and nothing else.
    pub fn size_alone(&self, style: &LoopStyle) -> Size {
        let cell = style.cell.unwrap_or(Size::new(style.depth, style.depth));
        let Size { width, height } = ring::natural_size(cell, style.gap, self.count);
        Size::new(width + style.border.x * 2.0, height + style.border.y * 2.0)
    }

    /// The track as a loop just inside `edge`, or `None` with the error recorded.
    pub fn in_loop(&self, style: &LoopStyle, edge: Rect) -> Option<Track> {
        let cells = ring::cells(inside(edge, style.border), style.depth, style.gap, self.count);
        let sides = cells.iter().flat_map(|cell| [cell.bounds.width, cell.bounds.height]);
        let shortest = sides.fold(style.depth, Mm::min);
        if shortest < SHORTEST_CELL {
            let message = format!(
                "round a board of {}, this loop's cells would be under {SHORTEST_CELL}",
                edge.size()
            );
            let hint =
                "give the board a larger `size`, or the track fewer cells or a smaller `cell`";
            let error = Diagnostic::new(Code::BadLayout, message);
            self.table.fail(error.at(self.table.span).hint(hint));
            return None;
        }
        let board_cell = |ring::RingCell { column, row, bounds }| {
            // Only a rectangle can be stretched along its side.
            let regular = style.shape.bounds(Mm(1.0));
            let across = shortest / regular.width.max(regular.height).0;
            let bounds = match &style.shape {
                Shape::Square => bounds,
                shape => shape.bounds(across).around(bounds.centre()),
            };
            BoardCell { column, row, bounds, shape: style.shape.clone(), fields: Vec::new() }
        };
        Some(self.with_cells(cells.into_iter().map(board_cell).collect()))
    }
}
