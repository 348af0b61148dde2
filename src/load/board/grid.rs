//! Reads the cells of a board's `grid`, from its counts or its `map`, and the fields of `spaces`.

use std::collections::BTreeSet;

use super::cells::{cell_layout, check_count};
use super::variant::VariantReader;
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::expr::value;
use crate::game::{BoardCell, BoardGrid};
use crate::load::node::{Member, Members, Node, TableReader};
use crate::load::{keys, list};
use crate::units::Point;

/// The field that holds a cell's text in the map.
const KEY: &str = "key";

/// The cells of a board's grid, row by row, or `None` with the errors recorded. Without an
/// `origin`, the first lies at `usual_origin`.
pub fn read(
    reader: &VariantReader,
    board: &TableReader,
    usual_origin: Point,
) -> Option<Vec<BoardCell>> {
    let map = board.node("map");
    let Some(grid) = board.node("grid") else {
        let Some(map) = map else { return Some(Vec::new()) };
        let error = Diagnostic::new(Code::MissingKey, "a `map` needs a `grid`, to size its cells");
        board.fail(error.at(&map.span).hint("add `grid = { cell = \"30mm\" }`"));
        return None;
    };
    let table = TableReader::new(grid, keys::GRID, reader.diagnostics)?;
    let Some(map) = map else { return counted_cells(reader, &table, grid, usual_origin) };
    let cells = mapped_cells(reader, &table, map, usual_origin)?;
    if let Some(title) = likely_title(&cells)
        && !has_space_with_key(board, &title)
    {
        reader.diagnostics.push(title_warning(&title, map));
    }
    Some(cells)
}

fn counted_cells(
    reader: &VariantReader,
    table: &TableReader,
    grid: &Node,
    usual_origin: Point,
) -> Option<Vec<BoardCell>> {
    let columns = table.required("columns", |node| reader.count(node));
    let rows = table.required("rows", |node| reader.count(node));
    let layout = cell_layout(table, usual_origin)?;
    let columns = columns?;
    let count = columns.saturating_mul(rows?);
    reader.diagnostics.ok_or_record(check_count(count, grid))?;
    Some((0..count).map(|index| layout.cell_at(index % columns, index / columns)).collect())
}

fn mapped_cells(
    reader: &VariantReader,
    table: &TableReader,
    map: &Node,
    usual_origin: Point,
) -> Option<Vec<BoardCell>> {
    let diagnostics = reader.diagnostics;
    if let Some(count) = table.node("columns").or(table.node("rows")) {
        let error = count.bad_value("the `map` decides the columns and the rows");
        table.fail(error.hint("remove `columns` and `rows`"));
    }
    let layout: BoardGrid = cell_layout(table, usual_origin)?;
    let name = diagnostics.ok_or_record(map.spanned_text())?;
    let filled = diagnostics.ok_or_record(list::filled_cells(reader.world, &name, diagnostics))?;
    diagnostics.ok_or_record(check_count(filled.len(), map))?;
    if filled.is_empty() {
        let error = map.bad_value("this map has no cell that holds anything");
        table.fail(error.hint("type a letter or a word into each cell that is a space"));
        return None;
    }
    let cell = |filled: list::FilledCell| BoardCell {
        fields: vec![(KEY.to_owned(), filled.text.as_str().into())],
        ..layout.cell_at(filled.column, filled.row)
    };
    Some(filled.into_iter().map(cell).collect())
}

fn key_of(cell: &BoardCell) -> Option<String> {
    cell.fields.iter().find(|(name, _)| name == KEY).map(|(_, key)| value::text(key))
}

/// The text of a map's first cell, if it stands alone in its row and is far longer than any in the
/// last row.
fn likely_title(cells: &[BoardCell]) -> Option<String> {
    const TIMES_LONGER: usize = 3;
    let [first, second, .., last] = cells else { return None };
    let last_row = cells.iter().filter(|cell| cell.row == last.row);
    let longest = last_row.filter_map(key_of).map(|key| key.chars().count()).max()?;
    let text = key_of(first)?;
    let is_phrase = text.contains(' ') && text.chars().count() > TIMES_LONGER * longest;
    (is_phrase && second.row > first.row).then_some(text)
}

fn has_space_with_key(board: &TableReader, wanted: &str) -> bool {
    let spaces = board.node("spaces").and_then(|spaces| spaces.list().ok()).unwrap_or_default();
    let mut keys = spaces.iter().filter_map(|space| space.members().ok()?.get(KEY));
    keys.any(|key| key.node.label().is_ok_and(|key| key == wanted))
}

fn title_warning(title: &str, map: &Node) -> Diagnostic {
    let message = format!("`{title}` looks like the map's title, and prints as a space");
    Diagnostic::new(Code::AmbiguousList, message)
        .at(&map.span)
        .hint("remove the rows above the map, or give `spaces` an entry with this `key`")
}

/// Gives the fields of one of `spaces` to the cell that it is `at`, or to each cell with its `key`.
pub fn add_space(reader: &VariantReader, space: &Node, cells: &mut [BoardCell]) -> Fallible<()> {
    let members: &Members = space.members()?;
    let (selector, indexes) = match (members.get("at"), members.get(KEY)) {
        (Some(at), _) => ("at", vec![index_at(reader, &at.node, cells)?]),
        (None, Some(key)) => (KEY, indexes_with_key(&key.node, cells)?),
        (None, None) => {
            let hint =
                "add `at = [column, row]`, counted from 0, or the `key` that it has in the map";
            let error = Diagnostic::new(Code::MissingKey, "this space needs `at`");
            return Err(error.at(&space.span).hint(hint));
        }
    };
    for index in indexes {
        for (name, member) in members.iter().filter(|(name, _)| *name != selector) {
            add_field(&mut cells[index], name, member)?;
        }
    }
    Ok(())
}

/// The index of the cell at `[column, row]`.
fn index_at(reader: &VariantReader, at: &Node, cells: &[BoardCell]) -> Fallible<usize> {
    let Ok([column, row]) = at.list() else {
        return Err(at.expected("a column and a row", "[0, 0]"));
    };
    let column = reader.whole(column, i64::MIN..=i64::MAX)?;
    let row = reader.whole(row, i64::MIN..=i64::MAX)?;
    let found =
        cells.binary_search_by_key(&(row, column), |cell| (cell.row as i64, cell.column as i64));
    found.map_err(|_| {
        let (columns, rows) = BoardCell::columns_and_rows(cells).unwrap_or_default();
        let is_within = (0..columns as i64).contains(&column) && (0..rows as i64).contains(&row);
        let place = if is_within {
            "blank in the map".to_owned()
        } else {
            format!("off the grid, which has {columns} columns and {rows} rows")
        };
        Diagnostic::new(Code::BadLayout, format!("the space at [{column}, {row}] is {place}"))
            .at(&at.span)
            .hint("count columns and rows from 0, or enlarge the `grid`")
    })
}

fn indexes_with_key(key: &Node, cells: &[BoardCell]) -> Fallible<Vec<usize>> {
    let wanted = key.label()?;
    let has_key = |index: &usize| key_of(&cells[*index]).is_some_and(|key| key == wanted);
    let indexes: Vec<usize> = (0..cells.len()).filter(has_key).collect();
    if indexes.is_empty() {
        let known: BTreeSet<String> = cells.iter().filter_map(key_of).collect();
        let error = key.bad_value(format!("no cell of the map holds `{wanted}`"));
        return Err(error.hint(suggest(&wanted, known.iter().map(String::as_str))));
    }
    Ok(indexes)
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
