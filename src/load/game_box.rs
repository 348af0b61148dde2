//! Reads a box, and sizes it from what it holds.

use super::box_contents::{BoxContents, size_that_covers};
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
    let held = table
        .required("holds", |holds| holds.read_each(|name| held_component(name, holdable)))
        .unwrap_or_default();
    let Some(largest_piece) = size_that_covers(&held) else { return };

    let usual_thickness = if is_sleeved { SLEEVED_THICKNESS } else { CARD_THICKNESS };
    let spare_room = if is_sleeved { CLEARANCE + SLEEVE } else { CLEARANCE };
    let contents = BoxContents {
        components: &held,
        largest_piece,
        thickness: given_thickness.unwrap_or(usual_thickness),
        players: loader.info.players(),
    };
    let style = table.optional("style", Node::keyword).unwrap_or(BoxStyle::Tuck);
    let (columns, least_depth, lid_allowance) = match (style, measured_depth) {
        (BoxStyle::Tuck, _) => (1, LEAST_DEPTH, Mm::ZERO),
        (BoxStyle::TwoPiece, Some(_)) => (1, LEAST_TRAY_DEPTH, LID_ALLOWANCE),
        (BoxStyle::TwoPiece, None) => (contents.tray_columns(), LEAST_TRAY_DEPTH, LID_ALLOWANCE),
    };
    let stack_depth = measured_depth.unwrap_or_else(|| match style {
        BoxStyle::Tuck => contents.depth_of_stack(),
        BoxStyle::TwoPiece => contents.depth_in_tray(columns),
    });
    let column = largest_piece.grown(spare_room / 2.0);
    let back_size = Size::new(column.width * columns as f64, column.height);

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
        holds: contents.components.iter().map(|held| held.name.clone()).collect(),
        count: contents.count(),
        side: table.optional("side", Node::spanned_text),
    });
    component.sample = entry.values();
    component.entries.push(entry.into());
    component.is_incomplete = false;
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
