//! The cells and tracks of a board, and where each lies.

use crate::expr::{Value, value};
use crate::units::{Mm, Point, Rect, Shape, Size, rounded};
pub struct BoardGrid {
    pub shape: Shape,
    pub columns: usize,
    pub rows: usize,
    pub cell: Size,
    pub gap: Mm,
    pub origin: Point,
}

impl BoardGrid {
    /// Odd rows of point-up hexes shift right; odd columns of flat-topped ones shift down.
    pub fn bounds_of(&self, column: usize, row: usize) -> Rect {
        let nested = 3f64.sqrt() / 2.0;
        let half_if_odd = |number: usize| (number % 2) as f64 / 2.0;
        let (across, down) = (self.cell.width + self.gap, self.cell.height + self.gap);
        let (x, y) = match self.shape {
            Shape::Hex => {
                (across * (column as f64 + half_if_odd(row)), across * nested * row as f64)
            }
            Shape::HexFlat => {
                (down * nested * column as f64, down * (row as f64 + half_if_odd(column)))
            }
            Shape::Square | Shape::Circle => (across * column as f64, down * row as f64),
        };
        self.cell.at(Point::new(x, y).moved(self.origin))
    }
}
pub struct BoardCell {
    pub column: usize,
    pub row: usize,
    pub bounds: Rect,
    pub shape: Shape,
    /// Its space's fields, or a track's `value`.
    pub fields: Vec<(String, Value)>,
}

fn length(length: Mm) -> Value {
    value::number((length.0 * 1e4).round() / 1e4)
}

pub fn size_members(size: Size) -> [(&'static str, Value); 2] {
    [("width", length(size.width)), ("height", length(size.height))]
}

impl BoardCell {
    pub const OWN_KEYS: [&str; 9] =
        ["column", "row", "x", "y", "width", "height", "cx", "cy", "points"];

    fn value(&self) -> Value {
        let Rect { x, y, width, height } = self.bounds;
        let centre = self.bounds.centre();
        let outline = self.shape.outline(self.bounds);
        let points: Vec<String> = outline
            .iter()
            .map(|point| format!("{},{}", rounded(point.x.0, 4), rounded(point.y.0, 4)))
            .collect();
        let places = [self.column, self.row].map(|place| Value::from(place as u64));
        let own = places
            .into_iter()
            .chain([x, y, width, height, centre.x, centre.y].map(length))
            .chain([points.join(" ").into()]);
        value::table(
            BoardCell::OWN_KEYS
                .map(str::to_owned)
                .into_iter()
                .zip(own)
                .chain(self.fields.iter().cloned()),
        )
    }
}

fn cell_values(cells: &[BoardCell]) -> Value {
    let cells = value::list(cells.iter().map(BoardCell::value));
    value::padded(&cells, &value::merged([&cells]))
}

pub struct Track {
    pub name: String,
    pub from: i64,
    pub to: i64,
    pub cells: Vec<BoardCell>,
}

#[derive(Default)]
pub struct Board {
    /// The grid's cells, row by row.
    pub cells: Vec<BoardCell>,
    pub tracks: Vec<Track>,
    /// The value of `players` in its matrix.
    pub players: Option<u32>,
}

impl Board {
    pub fn all_cells(&self) -> impl Iterator<Item = &BoardCell> {
        self.cells.iter().chain(self.tracks.iter().flat_map(|track| &track.cells))
    }

    /// `cell`, `columns`, `rows`, `cells` and `tracks`, as templates and rules see them.
    pub fn members(&self) -> [(&'static str, Value); 5] {
        let track = |track: &Track| {
            let ends = [("from", Value::from(track.from)), ("to", Value::from(track.to))];
            value::table(
                [("name", track.name.as_str().into()), ("cells", cell_values(&track.cells))]
                    .into_iter()
                    .chain(ends),
            )
        };
        let of_last_cell =
            |read: fn(&BoardCell) -> Value| self.cells.last().map_or_else(Value::none, read);
        [
            ("cell", of_last_cell(|cell| value::table(size_members(cell.bounds.size())))),
            ("columns", of_last_cell(|cell| Value::from(cell.column as u64 + 1))),
            ("rows", of_last_cell(|cell| Value::from(cell.row as u64 + 1))),
            ("cells", cell_values(&self.cells)),
            ("tracks", value::list(self.tracks.iter().map(track))),
        ]
    }
}
