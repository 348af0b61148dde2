//! Tuck boxes, sized from what they hold.

use indexmap::IndexMap;

use super::node::{Node, Table};
use super::{Loader, Named, keys};
use crate::diag::{Code, Diagnostic, Fallible, Spanned, suggest};
use crate::game::{Component, ComponentKind, Copies, Entry, TuckBox};
use crate::limits;
use crate::units::{Mm, Size};

const CARD_THICKNESS: Mm = Mm(0.32);
const SLEEVED_THICKNESS: Mm = Mm(0.6);
/// What a sleeve adds to a card's width and to its height.
const SLEEVE: Mm = Mm(3.5);
/// Room for the box's own paper and for cards to slide, in each direction.
const CLEARANCE: Mm = Mm(1.5);
/// Narrower panels cannot be folded.
const LEAST_DEPTH: Mm = Mm(6.0);

fn held<'a>(node: &Node, components: &'a [Component]) -> Fallible<Vec<&'a Component>> {
    let find = |node: &Node| {
        let name = node.text()?;
        components.iter().find(|component| component.name == name).ok_or_else(|| {
            let hint = suggest(&name, components.iter().map(|component| component.name.as_str()));
            Diagnostic::new(
                Code::UnknownComponent,
                format!("there is no component `{name}` to hold"),
            )
            .at(&node.span)
            .hint(hint)
        })
    };
    node.one_or_more()?.iter().map(find).collect()
}

pub fn read(loader: &Loader, named: Named, components: &[Component]) -> Component {
    let table = Table::new(named.node, keys::BOX, loader.diagnostics);

    let mut component = loader.component(named, ComponentKind::Box, table.as_ref());
    let Some(table) = table else { return component };

    let is_sleeved = table.optional("sleeved", Node::boolean) == Some(true);
    let (thickness, depth) =
        (table.optional("thickness", Node::distance), table.optional("depth", Node::distance));
    if let Some(node) = table.node("depth").filter(|_| thickness.is_some()) {
        table.fail(
            node.bad("a box takes `thickness` or `depth`, not both")
                .hint("keep `depth` if you measured the stack"),
        );
    }
    let held = table.required("holds", |node| held(node, components)).unwrap_or_default();
    let sizes =
        held.iter().flat_map(|component| &component.entries).map(|entry| entry.size.portrait());
    let Some(largest) =
        sizes.reduce(|a, b| Size::new(a.width.max(b.width), a.height.max(b.height)))
    else {
        return component;
    };
    let count: usize = held.iter().map(|component| component.count(loader.about.players())).sum();
    let stack = depth.unwrap_or(
        thickness.unwrap_or(if is_sleeved { SLEEVED_THICKNESS } else { CARD_THICKNESS })
            * count as f64,
    );

    let defaults = table.optional("defaults", Node::members).into_iter().flatten();
    let fields: IndexMap<_, _> = defaults
        .map(|(name, member)| {
            (name.clone(), Spanned { value: member.node.value(), span: member.node.span.clone() })
        })
        .collect();
    let entry = Entry {
        span: named.node.span.clone(),
        label: named.name.to_owned(),
        fields,
        copies: Copies::Fixed(
            table.optional("copies", |node| node.whole(0..=limits::PIECES as u32)).unwrap_or(1),
        ),
        size: largest.grown((CLEARANCE + if is_sleeved { SLEEVE } else { Mm::ZERO }) / 2.0),
        front: table.optional("template", Node::spanned_text),
        back: table.optional("back", Node::spanned_text),
        board: None,
        is_faulty: false,
    };
    component.tuck_box = Some(TuckBox {
        depth: (stack + CLEARANCE).max(LEAST_DEPTH),
        holds: held.iter().map(|component| component.name.clone()).collect(),
        count,
        side: table.optional("side", Node::spanned_text),
    });
    component.sample = entry.values();
    component.entries.push(entry.into());
    component.is_incomplete = false;
    component
}
