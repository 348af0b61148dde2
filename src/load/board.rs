//! Boards: grids, spaces, tracks, and a variant for each value of a matrix.

use indexmap::IndexMap;

use super::matrix::{self, Blank};
use super::node::{Members, Node, Table};
use super::{Loader, Named, deck, keys};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Spanned, counted};
use crate::expr::{Names, Value, value};
use crate::game::{Board, BoardCell, BoardGrid, Component, ComponentKind, Copies, Entry, Track};
use crate::limits;
use crate::units::{Mm, Point, Rect, Shape, Size};

const TRACK_SPACING: Mm = Mm(8.0);

/// Reads one variant.
struct Variant<'a> {
    diagnostics: &'a Diagnostics,
    /// Every name that its expressions can use.
    known: Value,
}

impl Variant<'_> {
    fn lookup(&self, name: &str) -> Value {
        value::member(&self.known, name).cloned().unwrap_or_else(Value::none)
    }

    fn names(&self) -> Names {
        Names::default().with_members(&self.known)
    }

    /// A whole number, or an expression that gives one.
    fn whole(&self, node: &Node, range: std::ops::RangeInclusive<i64>) -> Fallible<i64> {
        let expr = node.amount()?;
        match expr.check(&self.names()).into_iter().next() {
            Some(unknown) => Err(unknown),
            None => {
                Node::scalar(value::number(expr.number(&|name| self.lookup(name))?), &node.span)
                    .whole(range)
            }
        }
    }

    fn count(&self, node: &Node) -> Fallible<usize> {
        self.whole(node, 1..=i64::from(i32::MAX)).map(|count| count as usize)
    }

    /// The shape, cell, gap and origin of a grid or track, with no cells yet.
    fn lattice(table: &Table) -> Option<BoardGrid> {
        let shape = table.optional("shape", deck::shape).unwrap_or(Shape::Square);
        let (gap, origin) =
            (table.optional("gap", Node::distance), table.optional("origin", Node::point));
        let cell = table.required("cell", |node| deck::shaped_size(node, shape))?;
        Some(BoardGrid {
            shape,
            columns: 0,
            rows: 0,
            cell,
            gap: gap.unwrap_or_default(),
            origin: origin.unwrap_or_default(),
        })
    }

    fn cells(&self, grid: &BoardGrid, count: usize, node: &Node) -> Option<Vec<BoardCell>> {
        if count > limits::CELLS {
            self.diagnostics.push(
                Diagnostic::limit(format!("{count} cells are more than {}", limits::CELLS))
                    .at(&node.span),
            );
            return None;
        }
        let cell = |(column, row)| BoardCell {
            column,
            row,
            bounds: grid.bounds_of(column, row),
            shape: grid.shape,
            fields: Vec::new(),
        };
        Some((0..count).map(|at| (at % grid.columns, at / grid.columns)).map(cell).collect())
    }

    fn grid(&self, node: &Node) -> Option<(BoardGrid, Vec<BoardCell>)> {
        let table = Table::new(node, keys::GRID, self.diagnostics)?;
        let counts = table
            .required("columns", |node| self.count(node))
            .zip(table.required("rows", |node| self.count(node)));
        let (lattice, (columns, rows)) = Variant::lattice(&table).zip(counts)?;
        let grid = BoardGrid { columns, rows, ..lattice };
        let cells = self.cells(&grid, columns.saturating_mul(rows), node)?;
        Some((grid, cells))
    }

    /// Without an origin, it goes below what is `taken` already.
    fn track(&self, node: &Node, taken: Option<Rect>) -> Option<Track> {
        let table = Table::new(node, keys::TRACK, self.diagnostics)?;
        let end = |node: &Node| self.whole(node, i64::from(i32::MIN)..=i64::from(i32::MAX));
        let (name, from, to) = (
            table.required("name", Node::text),
            table.optional("from", end).unwrap_or(0),
            table.required("to", end),
        );
        let (step, wrap) = (
            table.optional("step", |node| self.count(node)).unwrap_or(1),
            table.optional("wrap", |node| self.count(node)),
        );
        let (mut lattice, (name, to)) = Variant::lattice(&table).zip(name.zip(to))?;
        if let Some(taken) = taken.filter(|_| table.node("origin").is_none()) {
            lattice.origin = Point::new(taken.x, taken.bottom() + TRACK_SPACING);
        }
        let count = from.abs_diff(to) as usize / step + 1;
        let mut cells =
            self.cells(&BoardGrid { columns: wrap.unwrap_or(count), ..lattice }, count, node)?;
        for (at, cell) in cells.iter_mut().enumerate() {
            cell.fields.push((
                "value".to_owned(),
                Value::from(from + (at * step) as i64 * (to - from).signum()),
            ));
        }
        Some(Track { name, from, to, cells })
    }

    fn place_space(
        &self,
        space: &Node,
        grid: Option<&BoardGrid>,
        cells: &mut [BoardCell],
    ) -> Fallible<()> {
        let members = space.members()?;
        let no_place = || {
            Diagnostic::new(Code::MissingKey, "this space needs `at`")
                .at(&space.span)
                .hint("add `at = [column, row]`, counted from 0")
        };
        let at = &members.get("at").ok_or_else(no_place)?.node;
        let Ok([column, row]) = at.list() else {
            return Err(at.expected("a column and a row", "[0, 0]"));
        };
        let (column, row) =
            (self.whole(column, i64::MIN..=i64::MAX)?, self.whole(row, i64::MIN..=i64::MAX)?);
        let (columns, rows) = grid.map_or((0, 0), |grid| (grid.columns as i64, grid.rows as i64));
        if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
            let message = format!(
                "the space at [{column}, {row}] is off the grid, which has {columns} columns and {rows} rows"
            );
            return Err(Diagnostic::new(Code::BadLayout, message)
                .at(&at.span)
                .hint("count columns and rows from 0, or enlarge the `grid`"));
        }
        let cell = &mut cells[(row * columns + column) as usize];
        for (name, member) in members.iter().filter(|(name, _)| *name != "at") {
            let taken = |message: String| {
                Diagnostic::new(Code::DuplicateName, message)
                    .at(&member.key)
                    .hint("rename or remove this field")
            };
            if BoardCell::OWN_KEYS.contains(&name.as_str()) {
                let own = BoardCell::OWN_KEYS.join(", ");
                return Err(taken(format!("`{name}` is one of a cell's own names"))
                    .note(format!("every cell has {own}")));
            }
            if cell.fields.iter().any(|(own, _)| own == name) {
                return Err(taken(format!("the cell at [{column}, {row}] has a `{name}` already")));
            }
            cell.fields.push((name.clone(), member.node.value()));
        }
        Ok(())
    }

    fn board(&self, table: &Table) -> Option<(Board, Size)> {
        let (grid, mut cells) = match table.node("grid") {
            Some(node) => self.grid(node).map(|(grid, cells)| (Some(grid), cells))?,
            None => (None, Vec::new()),
        };
        let spaces = table.optional("spaces", Node::list).unwrap_or_default().iter();
        let misplaced =
            spaces.filter_map(|space| self.place_space(space, grid.as_ref(), &mut cells).err());
        let has_every_space = self.diagnostics.accept(misplaced.collect());
        let mut tracks: Vec<Option<Track>> = Vec::new();
        let extent = |cells: &[BoardCell]| cells.iter().map(|cell| cell.bounds).reduce(Rect::union);
        let mut taken = extent(&cells);
        for node in table.optional("tracks", Node::list).unwrap_or_default() {
            let track = self.track(node, taken);
            let own = track.as_ref().and_then(|track| extent(&track.cells));
            taken = taken.into_iter().chain(own).reduce(Rect::union);
            tracks.push(track);
        }
        let board =
            Board { cells, tracks: tracks.into_iter().collect::<Option<_>>()?, players: None };
        let used = board.all_cells().map(|cell| cell.bounds).reduce(Rect::union);
        let size = match used {
            // The space left of and above the cells is repeated on their other sides.
            Some(used) if table.node("size").is_none() => {
                Size::new(used.right() + used.x, used.bottom() + used.y)
            }
            _ => table.required("size", Node::size)?,
        };
        if size.width.max(size.height) > limits::LENGTH {
            table.fail(
                Diagnostic::limit(format!("this board is {size}, longer than {}", limits::LENGTH))
                    .at(table.span),
            );
            return None;
        }
        if let Some(used) = used.filter(|used| {
            used.x.min(used.y) < Mm::ZERO || !Size::new(used.right(), used.bottom()).fits_in(size)
        }) {
            let (Point { x, y }, reach) = (used.corner(), Size::new(used.right(), used.bottom()));
            let message = format!("the cells run from {x}, {y} to {reach}, off a board of {size}");
            let span = table.node("size").map_or(table.span, |node| &node.span);
            table.fail(
                Diagnostic::new(Code::BadLayout, message)
                    .at(span)
                    .hint("enlarge `size`, or change the cells' `cell`, `origin` or `wrap`"),
            );
            return None;
        }
        has_every_space.then_some((board, size))
    }
}

fn variant(loader: &Loader, named: Named, defaults: &Members, varied: &Members) -> Option<Entry> {
    let diagnostics = loader.diagnostics;
    let players = varied
        .get("players")
        .and_then(|member| diagnostics.keep(member.node.whole(1..=limits::PLAYERS)));
    let globals = loader.about.globals(players.or(loader.about.players()), None);
    let given =
        defaults.iter().chain(varied).map(|(name, member)| (name.as_str(), member.node.value()));
    let variant = Variant {
        diagnostics,
        known: value::table(
            given.chain(value::members(&globals).map(|(name, global)| (name, global.clone()))),
        ),
    };
    let mut node = named.node.clone();
    if !varied.is_empty() {
        let blank = Blank::compile(&node, &variant.names())
            .map_err(|errors| diagnostics.extend(errors))
            .ok()?;
        node = diagnostics.keep(blank.fill(&|name| variant.lookup(name)))?;
    }
    let table = Table::new(&node, keys::BOARD, diagnostics)?;
    let (board, size) = variant.board(&table)?;
    let given = table.optional("defaults", Node::members).into_iter().flatten().chain(varied);
    let fields: IndexMap<_, _> = given
        .map(|(name, member)| {
            (name.clone(), Spanned { value: member.node.value(), span: member.node.span.clone() })
        })
        .collect();
    let variation: Vec<String> = varied
        .iter()
        .map(|(name, member)| match players.filter(|_| name == "players") {
            Some(count) => counted(count as usize, "player"),
            None => format!("{name} {}", value::text(&member.node.value())),
        })
        .collect();
    Some(Entry {
        span: node.span.clone(),
        label: if varied.is_empty() {
            named.name.to_owned()
        } else {
            format!("{} ({})", named.name, variation.join(", "))
        },
        fields,
        copies: Copies::Fixed(
            table
                .optional("copies", |node| variant.whole(node, 0..=limits::PIECES as i64))
                .unwrap_or(1) as u32,
        ),
        size,
        front: table.optional("template", Node::spanned_text),
        back: None,
        board: Some(Board { players, ..board }),
        is_faulty: false,
    })
}

pub fn read(loader: &Loader, named: Named) -> Component {
    let table = Table::new(named.node, keys::BOARD, loader.diagnostics);
    let mut component = loader.component(named, ComponentKind::Board, table.as_ref());
    let Some(table) = table else { return component };
    let defaults = table.optional("defaults", Node::members).cloned().unwrap_or_default();
    let combinations = table.optional(matrix::KEY, |node| match matrix::combinations(node)? {
        all if all.len() > limits::BOARD_VARIANTS => Err(Diagnostic::limit(format!(
            "a board has more than {} variants",
            limits::BOARD_VARIANTS
        ))
        .at(&node.span)),
        all => Ok(all),
    });
    let combinations =
        if table.node(matrix::KEY).is_some() { combinations } else { Some(vec![Members::new()]) };
    let Some(entries) = combinations.and_then(|all| {
        all.iter()
            .map(|varied| variant(loader, named, &defaults, varied))
            .collect::<Option<Vec<_>>>()
    }) else {
        return component;
    };
    component.sample = value::merged(&entries.iter().map(Entry::values).collect::<Vec<_>>());
    component.entries = entries.into_iter().map(Into::into).collect();
    component.is_incomplete = false;
    component
}
