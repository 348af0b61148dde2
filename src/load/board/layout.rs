//! Lays out one variant of a board: its grid, spaces and tracks, and the size that they need.

use std::ops::RangeInclusive;

use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::expr::{Names, Value, value};
use crate::game::{Board, BoardCell, BoardGrid, Track};
use crate::limits;
use crate::load::keys;
use crate::load::node::{Member, Node, TableReader};
use crate::units::{Mm, Point, Rect, Shape, Size};

/// How far a track with no `origin` lies below the grid and the tracks before it.
const TRACK_SPACING: Mm = Mm(8.0);

/// The cells of a board's `grid`, row by row. A board with no grid has no columns and no rows.
#[derive(Default)]
struct GridCells {
    columns: usize,
    rows: usize,
    cells: Vec<BoardCell>,
}

/// Reads the layout of one variant of a board, whose counts may be expressions.
pub struct LayoutReader<'a> {
    /// A table of every name that the expressions can use.
    variables: Value,
    diagnostics: &'a Diagnostics,
}

impl<'a> LayoutReader<'a> {
    pub fn new(variables: Value, diagnostics: &'a Diagnostics) -> LayoutReader<'a> {
        LayoutReader { variables, diagnostics }
    }

    /// The value of a name in this variant.
    pub fn lookup(&self, name: &str) -> Value {
        value::member(&self.variables, name).cloned().unwrap_or_else(Value::none)
    }

    /// The names that `lookup` knows.
    pub fn names(&self) -> Names {
        Names::default().with_members(&self.variables)
    }

    /// A whole number in a range, or an expression that gives one.
    pub fn whole(&self, node: &Node, range: RangeInclusive<i64>) -> Fallible<i64> {
        let expr = node.amount()?;
        if let Some(mistake) = expr.check(&self.names()).into_iter().next() {
            return Err(mistake);
        }
        let number = expr.number(&|name| self.lookup(name))?;
        let result = Node::scalar(value::number(number), &node.span);
        if value::number(number).is_f64() {
            let error = result.bad_value(format!("expected a whole number, found {number}"));
            return Err(error.hint("write a whole number, or use `//` to divide and round down"));
        }
        result.whole(range)
    }

    /// A whole number from 1, or an expression that gives one.
    fn count(&self, node: &Node) -> Fallible<usize> {
        let count = self.whole(node, 1..=i64::from(i32::MAX))?;
        Ok(count as usize)
    }

    /// The board that a table describes, with its size, or `None` with the errors recorded.
    pub fn board(&self, table: &TableReader) -> Option<(Board, Size)> {
        let mut grid = match table.node("grid") {
            Some(node) => self.grid(node)?,
            None => GridCells::default(),
        };
        let mut has_every_space = true;
        for space in table.optional("spaces", Node::list).unwrap_or_default() {
            if let Err(error) = self.add_space(space, &mut grid) {
                self.diagnostics.push(error);
                has_every_space = false;
            }
        }
        let tracks = self.tracks(table, extent(&grid.cells))?;
        let board = Board { cells: grid.cells, tracks, players: None };
        let size = board_size(table, extent(board.all_cells()))?;
        has_every_space.then_some((board, size))
    }

    fn grid(&self, node: &Node) -> Option<GridCells> {
        let table = TableReader::new(node, keys::GRID, self.diagnostics)?;
        let columns = table.required("columns", |node| self.count(node));
        let rows = table.required("rows", |node| self.count(node));
        let layout = cell_layout(&table)?;
        let (columns, rows) = columns.zip(rows)?;
        let cells = lay_out_cells(&layout, columns.saturating_mul(rows), columns, node);
        Some(GridCells { columns, rows, cells: self.diagnostics.ok_or_record(cells)? })
    }

    /// Gives the fields of one of `spaces` to the cell that it is `at`.
    fn add_space(&self, space: &Node, grid: &mut GridCells) -> Fallible<()> {
        let members = space.members()?;
        let Some(at) = members.get("at") else {
            return Err(Diagnostic::new(Code::MissingKey, "this space needs `at`")
                .at(&space.span)
                .hint("add `at = [column, row]`, counted from 0"));
        };
        let index = self.cell_index(&at.node, grid)?;
        for (name, member) in members.iter().filter(|(name, _)| *name != "at") {
            add_field(&mut grid.cells[index], name, member)?;
        }
        Ok(())
    }

    /// The index of the cell at `[column, row]`.
    fn cell_index(&self, at: &Node, grid: &GridCells) -> Fallible<usize> {
        let Ok([column, row]) = at.list() else {
            return Err(at.expected("a column and a row", "[0, 0]"));
        };
        let column = self.whole(column, i64::MIN..=i64::MAX)?;
        let row = self.whole(row, i64::MIN..=i64::MAX)?;
        let columns = grid.columns as i64;
        let rows = grid.rows as i64;
        if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
            let message = format!(
                "the space at [{column}, {row}] is off the grid, which has {columns} columns and {rows} rows"
            );
            return Err(Diagnostic::new(Code::BadLayout, message)
                .at(&at.span)
                .hint("count columns and rows from 0, or enlarge the `grid`"));
        }
        Ok((row * columns + column) as usize)
    }

    /// Reads every track, so as to report the errors of all, and gives `None` if any has one.
    fn tracks(&self, table: &TableReader, grid_extent: Option<Rect>) -> Option<Vec<Track>> {
        let nodes = table.optional("tracks", Node::list).unwrap_or_default();
        let mut taken = grid_extent;
        let mut tracks = Vec::new();
        for node in nodes {
            let Some(track) = self.track(node, taken) else { continue };
            if let Some(area) = extent(&track.cells) {
                taken = Some(taken.map_or(area, |taken| taken.union(area)));
            }
            tracks.push(track);
        }
        (tracks.len() == nodes.len()).then_some(tracks)
    }

    /// Reads one track. Without an `origin`, it goes below the area that is `taken` already.
    fn track(&self, node: &Node, taken: Option<Rect>) -> Option<Track> {
        let table = TableReader::new(node, keys::TRACK, self.diagnostics)?;
        let end_value = |node: &Node| self.whole(node, i64::from(i32::MIN)..=i64::from(i32::MAX));
        let name = table.required("name", Node::text);
        let from = table.optional("from", end_value).unwrap_or(0);
        let to = table.required("to", end_value);
        let step = table.optional("step", |node| self.count(node)).unwrap_or(1);
        let cells_per_row = table.optional("wrap", |node| self.count(node));
        let mut layout = cell_layout(&table)?;
        let (name, to) = name.zip(to)?;
        if !table.has("origin")
            && let Some(taken) = taken
        {
            layout.origin = Point::new(taken.x, taken.bottom() + TRACK_SPACING);
        }

        let count = from.abs_diff(to) as usize / step + 1;
        let cells = lay_out_cells(&layout, count, cells_per_row.unwrap_or(count), node);
        let mut cells = self.diagnostics.ok_or_record(cells)?;
        let direction = (to - from).signum();
        for (index, cell) in cells.iter_mut().enumerate() {
            let value = from + (index * step) as i64 * direction;
            cell.fields.push(("value".to_owned(), Value::from(value)));
        }
        Some(Track { name, from, to, cells })
    }
}

/// Reads the `shape`, `gap`, `origin` and `cell` of a grid or a track.
fn cell_layout(table: &TableReader) -> Option<BoardGrid> {
    let shape = table.optional("shape", Node::shape).unwrap_or(Shape::Square);
    let gap = table.optional("gap", Node::distance).unwrap_or_default();
    let origin = table.optional("origin", Node::point).unwrap_or_default();
    let cell = table.required("cell", |node| node.size_of_shape(shape))?;
    Some(BoardGrid { shape, cell, gap, origin })
}

/// `count` cells in rows of `columns`. If that is too many, the error points at `node`.
fn lay_out_cells(
    layout: &BoardGrid,
    count: usize,
    columns: usize,
    node: &Node,
) -> Fallible<Vec<BoardCell>> {
    if count > limits::BOARD_CELLS {
        let message = format!("{count} cells are more than {}", limits::BOARD_CELLS);
        let hint = "give the grid fewer `columns` or `rows`, or the track a nearer `to`";
        return Err(Diagnostic::limit(message).at(&node.span).hint(hint));
    }
    let mut cells = Vec::with_capacity(count);
    for index in 0..count {
        let column = index % columns;
        let row = index / columns;
        let bounds = layout.bounds_of(column, row);
        cells.push(BoardCell { column, row, bounds, shape: layout.shape, fields: Vec::new() });
    }
    Ok(cells)
}

/// Gives a cell a field, unless its name is taken.
fn add_field(cell: &mut BoardCell, name: &str, member: &Member) -> Fallible<()> {
    let name_taken = |message: String| {
        Diagnostic::new(Code::DuplicateName, message)
            .at(&member.key)
            .hint("rename or remove this field")
    };
    if BoardCell::BUILT_IN_NAMES.contains(&name) {
        let error = name_taken(format!("`{name}` is one of a cell's own names"));
        return Err(error.note(format!("every cell has {}", BoardCell::BUILT_IN_NAMES.join(", "))));
    }
    if cell.fields.iter().any(|(earlier, _)| earlier == name) {
        let BoardCell { column, row, .. } = cell;
        return Err(name_taken(format!("the cell at [{column}, {row}] has a `{name}` already")));
    }
    cell.fields.push((name.to_owned(), member.node.value()));
    Ok(())
}

/// The box around all these cells, if there are any.
fn extent<'a>(cells: impl IntoIterator<Item = &'a BoardCell>) -> Option<Rect> {
    cells.into_iter().map(|cell| cell.bounds).reduce(Rect::union)
}

/// The board's `size`, or else the size that its cells need. Gives `None`, with the error recorded,
/// if it is too large or the cells run off it.
fn board_size(table: &TableReader, cells_extent: Option<Rect>) -> Option<Size> {
    let size = match cells_extent {
        // The space left of and above the cells is repeated on their other sides.
        Some(cells) if !table.has("size") => {
            Size::new(cells.right() + cells.x, cells.bottom() + cells.y)
        }
        _ => table.required("size", Node::size)?,
    };
    if size.width.max(size.height) > limits::LENGTH {
        let message = format!("this board is {size}, longer than {}", limits::LENGTH);
        let hint = "use fewer or smaller cells, or fold a long track with `wrap`";
        table.fail(Diagnostic::limit(message).at(table.span).hint(hint));
        return None;
    }

    let Some(cells) = cells_extent else { return Some(size) };
    let Point { x, y } = cells.corner();
    let reach = Size::new(cells.right(), cells.bottom());
    if x.min(y) < Mm::ZERO || !reach.fits_in(size) {
        let message = format!("the cells run from {x}, {y} to {reach}, off a board of {size}");
        let error = Diagnostic::new(Code::BadLayout, message)
            .at(table.node("size").map_or(table.span, |node| &node.span))
            .hint("enlarge `size`, or change the cells' `cell`, `origin` or `wrap`");
        table.fail(error);
        return None;
    }
    Some(size)
}
