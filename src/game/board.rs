//! The cells and tracks of a board, and where each lies.

use clap::ValueEnum;

use super::measures::{length_value, padded_list, size_members};
use super::network::Network;
use crate::expr::{Value, value};
use crate::units::{Mm, Point, Rect, Shape, Size, rounded};

/// How the cells of a grid or a track are laid out.
#[derive(Clone)]
pub struct BoardGrid {
    /// The outline of each cell.
    pub shape: Shape,
    /// The size of each cell.
    pub cell: Size,
    /// The space between cells.
    pub gap: Mm,
    /// The top left corner of the first cell.
    pub origin: Point,
}

impl BoardGrid {
    /// The box around one cell. Odd rows of point-up hexes shift right by half a cell, and odd
    /// columns of flat-topped ones shift down.
    fn bounds_of(&self, column: usize, row: usize) -> Rect {
        // Rows of hexes interlock, so they are closer together than the hexes of one row.
        let interlock = 3f64.sqrt() / 2.0;
        let half_if_odd = |index: usize| (index % 2) as f64 / 2.0;
        let across = self.cell.width + self.gap;
        let down = self.cell.height + self.gap;
        let corner = match self.shape {
            Shape::Hex => Point::new(
                across * (column as f64 + half_if_odd(row)),
                across * interlock * row as f64,
            ),
            Shape::HexFlat => Point::new(
                down * interlock * column as f64,
                down * (row as f64 + half_if_odd(column)),
            ),
            _ => Point::new(across * column as f64, down * row as f64),
        };
        self.cell.at(corner.moved(self.origin))
    }

    /// One cell, with no fields.
    pub fn cell_at(&self, column: usize, row: usize) -> BoardCell {
        let bounds = self.bounds_of(column, row);
        BoardCell { column, row, bounds, shape: self.shape.clone(), fields: Vec::new() }
    }
}

/// One cell of a grid or a track. Columns and rows are counted from 0.
#[derive(Clone)]
pub struct BoardCell {
    pub column: usize,
    pub row: usize,
    /// The box around the cell, from the board's top left corner.
    pub bounds: Rect,
    pub shape: Shape,
    /// The fields that `spaces` gives the cell, or on a track its `value`.
    pub fields: Vec<(String, Value)>,
}

impl BoardCell {
    /// The names that every cell has in templates, which its fields therefore cannot have.
    pub const BUILT_IN_NAMES: [&str; 9] =
        ["column", "row", "x", "y", "width", "height", "cx", "cy", "points"];

    /// How many columns and rows these cells reach over, if there are any.
    pub fn columns_and_rows(cells: &[BoardCell]) -> Option<(usize, usize)> {
        let columns = cells.iter().map(|cell| cell.column + 1).max()?;
        let rows = cells.iter().map(|cell| cell.row + 1).max()?;
        Some((columns, rows))
    }

    fn value(&self) -> Value {
        let centre = self.bounds.centre();
        // These are in the order of `BUILT_IN_NAMES`.
        let built_in: [Value; BoardCell::BUILT_IN_NAMES.len()] = [
            Value::from(self.column as u64),
            Value::from(self.row as u64),
            length_value(self.bounds.x),
            length_value(self.bounds.y),
            length_value(self.bounds.width),
            length_value(self.bounds.height),
            length_value(centre.x),
            length_value(centre.y),
            Value::from(self.polygon_points()),
        ];
        let built_in = std::iter::zip(BoardCell::BUILT_IN_NAMES, built_in);
        let fields = self.fields.iter().map(|(name, field)| (name.as_str(), field.clone()));
        value::table(built_in.chain(fields))
    }

    /// The outline, as the `points` of an SVG `<polygon>`.
    fn polygon_points(&self) -> String {
        const DECIMALS: usize = 4;
        let mut points = Vec::new();
        for Point { x, y } in self.shape.outline(self.bounds) {
            points.push(format!("{},{}", rounded(x.0, DECIMALS), rounded(y.0, DECIMALS)));
        }
        points.join(" ")
    }
}

fn cells_value(cells: &[BoardCell]) -> Value {
    padded_list(cells.iter().map(BoardCell::value))
}

/// The way that a track's cells run.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TrackPath {
    /// Each row from left to right.
    Rows,
    /// Every other row from right to left.
    Snake,
    /// Clockwise round the board's edge.
    Loop,
}

/// A run of numbered cells, such as a score track.
#[derive(Clone)]
pub struct Track {
    pub name: String,
    /// The value of the first cell.
    pub from: i64,
    /// The value that the cells count towards. A step above 1 may stop short of it.
    pub to: i64,
    pub cells: Vec<BoardCell>,
}

impl Track {
    fn value(&self) -> Value {
        value::table([
            ("name", Value::from(self.name.as_str())),
            ("cells", cells_value(&self.cells)),
            ("from", Value::from(self.from)),
            ("to", Value::from(self.to)),
        ])
    }
}

/// The layout of a board, or of one variant of it.
#[derive(Clone, Default)]
pub struct Board {
    /// The grid's cells, row by row.
    pub cells: Vec<BoardCell>,
    pub tracks: Vec<Track>,
    pub network: Network,
    /// The player count that the variant is made for, if the board's matrix has `players`.
    pub players: Option<u32>,
}

impl Board {
    /// The cells of the grid, and then those of each track.
    pub fn all_cells(&self) -> impl Iterator<Item = &BoardCell> {
        self.cells.iter().chain(self.tracks.iter().flat_map(|track| &track.cells))
    }

    /// `cell`, `columns`, `rows`, `cells`, `tracks`, `places` and `routes`, as templates and rules
    /// see them.
    pub fn members(&self) -> [(&'static str, Value); 7] {
        let last_cell = self.cells.last();
        let cell_size = last_cell.map(|cell| value::table(size_members(cell.bounds.size())));
        let (columns, rows) = BoardCell::columns_and_rows(&self.cells).unzip();
        let count_value =
            |count: Option<usize>| count.map_or_else(Value::none, |count| (count as u64).into());
        [
            ("cell", cell_size.unwrap_or_else(Value::none)),
            ("columns", count_value(columns)),
            ("rows", count_value(rows)),
            ("cells", cells_value(&self.cells)),
            ("tracks", value::list(self.tracks.iter().map(Track::value))),
            ("places", self.network.places_value()),
            ("routes", self.network.routes_value()),
        ]
    }
}
