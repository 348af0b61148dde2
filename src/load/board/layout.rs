//! Lays out one variant of a board from its grid, tracks and places, and finds the size they need.

use super::cells::extent;
use super::track::{LoopStyle, PlannedTrack, inside};
use super::variant::VariantReader;
use super::{grid, network};
use crate::diag::{Code, Diagnostic};
use crate::game::{Board, Track};
use crate::limits;
use crate::load::node::{Node, TableReader};
use crate::units::{Mm, Point, Rect, Size};

/// How far a track with no `origin` lies below the grid and the tracks before it.
const TRACK_SPACING: Mm = Mm(8.0);
/// The space between a loop and what lies within it.
const LOOP_SPACING: Mm = Mm(4.0);
/// The least space beyond a place, for its name, on a board that has no `size`.
const PLACE_ROOM: Mm = Mm(15.0);

/// A track, with its style if it is a loop.
type StyledTrack<'a> = (PlannedTrack<'a>, Option<LoopStyle>);

/// The board that a table describes, with its size, or `None` with the errors recorded.
pub fn board<'a>(reader: &VariantReader<'a>, table: &TableReader<'a>) -> Option<(Board, Size)> {
    let given_size = table.optional("size", Node::size);
    let nodes = table.optional("tracks", Node::list).unwrap_or_default();
    let planned = nodes.iter().filter_map(|node| PlannedTrack::read(reader, node));
    let styled = |track: PlannedTrack<'a>| {
        let style = track.loop_style(given_size);
        (track, style)
    };
    let tracks: Vec<StyledTrack> = planned.map(styled).collect();
    let border = border_for_loops(&tracks);

    let mut cells = grid::read(reader, table, border)?;
    let mut is_whole = tracks.len() == nodes.len() && table.has("size") == given_size.is_some();
    for space in table.optional("spaces", Node::list).unwrap_or_default() {
        let added = grid::add_space(reader, space, &mut cells);
        is_whole &= reader.diagnostics.ok_or_record(added).is_some();
    }
    let in_rows = tracks_in_rows(&tracks, extent(&cells), border);
    let network = network::read(reader, table);
    let mut board = Board { cells, tracks: in_rows?, network: network?, players: None };
    if !is_whole {
        return None;
    }

    let size = match given_size.or_else(|| needed_size(&board, &tracks, border)) {
        Some(size) => size,
        None => table.required("size", Node::size)?,
    };
    check_size(table, size, extent(board.all_cells()))?;
    reader.diagnostics.ok_or_record(network::check_within(&board.network, size))?;
    add_loops(table, &tracks, size, &mut board)?;
    Some((board, size))
}

/// The room that the loops take at the board's sides, and at its top and bottom.
fn border_for_loops(tracks: &[StyledTrack]) -> Point {
    let reaches = tracks.iter().filter_map(|(_, style)| Some(style.as_ref()?.reach()));
    let spacing = Point::new(LOOP_SPACING, LOOP_SPACING);
    reaches.reduce(Point::moved).map_or(Point::default(), |reach| reach.moved(spacing))
}

/// Lays out each track that is no loop, below the area that is `taken` already. An error in one
/// does not keep those of the others from being reported.
fn tracks_in_rows(
    tracks: &[StyledTrack],
    mut taken: Option<Rect>,
    border: Point,
) -> Option<Vec<Track>> {
    let mut laid_out = Vec::new();
    for (planned, _) in tracks.iter().filter(|(_, style)| style.is_none()) {
        let below = taken.map(|taken| Point::new(taken.x, taken.bottom() + TRACK_SPACING));
        let track = planned.in_rows(below.unwrap_or(border));
        let area = track.as_ref().and_then(|track| extent(&track.cells));
        taken = taken.into_iter().chain(area).reduce(Rect::union);
        laid_out.push(track);
    }
    laid_out.into_iter().collect()
}

/// The size that holds all that is on a board, unless nothing is.
fn needed_size(board: &Board, tracks: &[StyledTrack], border: Point) -> Option<Size> {
    // The space left of and above the cells is repeated on their other sides.
    let for_cells = extent(board.all_cells())
        .map(|area| Size::new(area.right() + area.x, area.bottom() + area.y));
    let places = board.network.places.iter().map(|place| Size::default().at(place.position));
    let for_places = places.reduce(Rect::union).map(|area| {
        let least = border.moved(Point::new(PLACE_ROOM, PLACE_ROOM));
        let repeated = if for_cells.is_none() { area.corner() } else { Point::default() };
        Size::new(area.right() + least.x.max(repeated.x), area.bottom() + least.y.max(repeated.y))
    });
    let for_loop =
        || tracks.iter().find_map(|(track, style)| Some(track.size_alone(style.as_ref()?)));
    for_cells.into_iter().chain(for_places).reduce(Size::covering).or_else(for_loop)
}

/// Gives `None`, with the error recorded, if the board is too large or the cells run off it.
fn check_size(table: &TableReader, size: Size, cells_extent: Option<Rect>) -> Option<()> {
    if size.width.max(size.height) > limits::LENGTH {
        let message = format!("this board is {size}, longer than {}", limits::LENGTH);
        let hint = "use fewer or smaller cells, or fold a long track with `wrap`";
        table.fail(Diagnostic::limit(message).at(table.span).hint(hint));
        return None;
    }

    let Some(cells) = cells_extent else { return Some(()) };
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
    Some(())
}

/// Adds each loop inside the one before, at its own index among the tracks.
fn add_loops(
    table: &TableReader,
    tracks: &[StyledTrack],
    size: Size,
    board: &mut Board,
) -> Option<()> {
    let other_cells = extent(board.all_cells());
    let mut edge = size.at_origin();
    for (index, (planned, style)) in tracks.iter().enumerate() {
        let Some(style) = style else { continue };
        let track = planned.in_loop(style, edge)?;
        edge = inside(edge, style.reach());
        if other_cells.is_some_and(|cells| !edge.union(cells).size().fits_in(edge.size())) {
            let message = format!("the loop `{}` runs over the board's other cells", track.name);
            let error = Diagnostic::new(Code::BadLayout, message)
                .at(table.node("tracks").map_or(table.span, |node| &node.span))
                .note(format!("it leaves {} free, from {}, {}", edge.size(), edge.x, edge.y))
                .hint("enlarge `size`, or change the other cells' `origin`");
            table.fail(error);
            return None;
        }
        board.tracks.insert(index, track);
    }
    Some(())
}
