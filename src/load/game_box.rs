//! Reads a box, and sizes it from what it holds.

use super::loader::Loader;
use super::node::{Node, TableReader, fields_of};
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::game::{BoxStyle, Component, Copies, Entry, GameBox};
use crate::limits;
use crate::units::{Mm, Size};

const CARD_THICKNESS: Mm = Mm(0.32);
const SLEEVED_THICKNESS: Mm = Mm(0.6);
/// What a sleeve adds to a card's width and to its height.
const SLEEVE: Mm = Mm(3.5);
/// Room for the box's own paper and for cards to slide, in each direction.
const CLEARANCE: Mm = Mm(1.5);
/// The depth of the thinnest box. Narrower panels cannot be folded.
const LEAST_DEPTH: Mm = Mm(6.0);
/// The depth of the shallowest tray whose lid stays on.
const LEAST_TRAY_DEPTH: Mm = Mm(10.0);
/// How much longer and wider a lid is than its tray: two walls with their tabs, and 1 mm of play.
const LID_ALLOWANCE: Mm = Mm(2.4);

/// Fills in a box, which may hold any of the `holdable` components. It stays incomplete if it holds
/// no piece to take its size from.
pub fn read(
    loader: &Loader,
    table: &TableReader,
    holdable: &[Component],
    component: &mut Component,
) {
    let is_sleeved = table.is_true("sleeved");
    let given_thickness = table.optional("thickness", Node::distance);
    let measured_depth = table.optional("depth", Node::distance);
    if given_thickness.is_some()
        && let Some(depth) = table.node("depth")
    {
        let error = depth.bad_value("a box takes `thickness` or `depth`, not both");
        table.fail(error.hint("keep `depth` if you measured the stack"));
    }
    let contents = table
        .required("holds", |holds| holds.read_each(|name| held_component(name, holdable)))
        .unwrap_or_default();
    let Some(largest_piece) = size_that_covers(&contents) else { return };

    let count: usize = contents.iter().map(|held| held.count(loader.info.players())).sum();
    let usual_thickness = if is_sleeved { SLEEVED_THICKNESS } else { CARD_THICKNESS };
    let thickness = given_thickness.unwrap_or(usual_thickness);
    let style = table.optional("style", Node::keyword).unwrap_or(BoxStyle::Tuck);
    let (layers, least_depth, lid_allowance) = match style {
        BoxStyle::Tuck => (count, LEAST_DEPTH, Mm::ZERO),
        BoxStyle::TwoPiece => {
            let layers_of =
                |held: &&Component| layers_in_tray(held, largest_piece, loader.info.players());
            (contents.iter().map(layers_of).sum(), LEAST_TRAY_DEPTH, LID_ALLOWANCE)
        }
    };
    let stack_depth = measured_depth.unwrap_or(thickness * layers as f64);
    let spare_room = if is_sleeved { CLEARANCE + SLEEVE } else { CLEARANCE };

    let back_size = largest_piece.grown(spare_room / 2.0);

    let fields = table.optional("defaults", Node::members).map(fields_of).unwrap_or_default();
    let copies = table.optional("copies", |node| node.whole(0..=limits::PIECES as u32));
    let entry = Entry {
        span: table.span.clone(),
        label: component.name.clone(),
        fields,
        copies: Copies::Fixed(copies.unwrap_or(1)),
        size: back_size.grown(lid_allowance / 2.0),
        front: table.optional("template", Node::spanned_text),
        back: table.optional("back", Node::spanned_text),
        back_entry: None,
        board: None,
        is_faulty: false,
    };
    component.game_box = Some(GameBox {
        style,
        back_size,
        depth: (stack_depth + CLEARANCE).max(least_depth),
        holds: contents.iter().map(|held| held.name.clone()).collect(),
        count,
        side: table.optional("side", Node::spanned_text),
    });
    component.sample = entry.values();
    component.entries.push(entry.into());
    component.is_incomplete = false;
}

/// How many layers of card a component takes in a tray, where small pieces lie side by side.
fn layers_in_tray(held: &Component, floor: Size, players: Option<u32>) -> usize {
    /// A standee lies flat with its two faces and its feet on top of each other.
    const STANDEE_LAYERS: usize = 4;
    /// Pieces that are tipped in loose take this many times the room of tidy stacks.
    const LOOSENESS: usize = 2;
    let Some(piece) = size_that_covers(&[held]) else { return 0 };
    let fitting = |room: Mm, length: Mm| ((room + Mm::SLACK) / length) as usize;
    let stacks = fitting(floor.width, piece.width) * fitting(floor.height, piece.height);
    let layers = held.count(players) * if held.is_standee { STANDEE_LAYERS } else { 1 };
    (layers * LOOSENESS).div_ceil(stacks.max(LOOSENESS))
}

/// The component that one item of `holds` names.
fn held_component<'a>(node: &Node, components: &'a [Component]) -> Fallible<&'a Component> {
    let name = node.text()?;
    components.iter().find(|component| component.name == name).ok_or_else(|| {
        let known = components.iter().map(|component| component.name.as_str());
        Diagnostic::new(Code::UnknownComponent, format!("there is no component `{name}` to hold"))
            .at(&node.span)
            .hint(suggest(&name, known))
    })
}

/// The smallest size that covers every piece of these components, each standing upright.
fn size_that_covers(components: &[&Component]) -> Option<Size> {
    components
        .iter()
        .flat_map(|component| &component.entries)
        .map(|entry| entry.size.portrait())
        .reduce(Size::covering)
}
