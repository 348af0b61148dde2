//! Reads a pile: its packs, their parts, and how they are stacked.

use indexmap::IndexMap;

use super::keys;
use super::loader::NamedTable;
use super::node::{Node, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, listed};
use crate::game::{Game, Pack, PackPart, Pile};

/// The most names of parts that one message lists.
const MOST_LISTED_PARTS: usize = 30;

/// The pile, or `None` with its errors recorded.
pub fn read(game: &Game, named: NamedTable, diagnostics: &Diagnostics) -> Option<Pile> {
    let table = TableReader::new(named.node, keys::PILE, diagnostics)?;
    let component = table.required("from", |node| {
        game.printed_component_named(&node.text()?).map_err(|error| error.at(&node.span))
    });

    // Every pack is read before any is given up on, so that the errors of all are reported.
    let pack_nodes = table.required("packs", Node::one_or_more)?;
    let packs: Vec<Pack> =
        pack_nodes.iter().filter_map(|node| read_pack(node, diagnostics)).collect();
    if packs.len() < pack_nodes.len() {
        return None;
    }

    let stack = table.required("stack", |node| read_stack(node, &packs))?;
    Some(Pile {
        name: named.name.to_owned(),
        span: named.name_span.clone(),
        component: component?,
        packs,
        stack,
    })
}

fn read_pack(node: &Node, diagnostics: &Diagnostics) -> Option<Pack> {
    let table = TableReader::new(node, keys::PACK, diagnostics)?;
    let split = table.optional("split", |node| node.whole(1..=Pack::MOST_PARTS)).unwrap_or(1);
    let name = table.required("name", Node::label);
    let filter = table.required("where", Node::expression);
    if table.has_failed() {
        return None;
    }
    Some(Pack { name: name?, filter: filter?, split })
}

/// Reads the layers, which between them must name every part once.
fn read_stack(stack: &Node, packs: &[Pack]) -> Fallible<Vec<Vec<PackPart>>> {
    let parts = parts_by_name(stack, packs)?;
    let mut unstacked = parts.clone();
    let layers = stack.read_each(|layer| {
        layer.read_each(|node| {
            let name = node.label()?;
            unstacked.shift_remove(&name).ok_or_else(|| unavailable_part(node, &name, &parts))
        })
    })?;
    if !unstacked.is_empty() {
        let names = listed(unstacked.keys().map(|name| format!("`{name}`")), MOST_LISTED_PARTS);
        let error = bad_pile(stack, format!("`stack` leaves out {names}"));
        return Err(error.hint("put every part in a layer"));
    }
    Ok(layers)
}

/// Every part of every pack. If two have one name, the error points at `stack`.
fn parts_by_name(stack: &Node, packs: &[Pack]) -> Fallible<IndexMap<String, PackPart>> {
    let mut parts = IndexMap::new();
    for (pack_index, pack) in packs.iter().enumerate() {
        for part in 0..pack.split {
            let name = pack.part_name(part);
            if parts.contains_key(&name) {
                let error = bad_pile(stack, format!("two parts are named `{name}`"));
                return Err(error.hint("give each pack a name of its own"));
            }
            parts.insert(name, PackPart { pack: pack_index, part });
        }
    }
    Ok(parts)
}

/// The error for a name in `stack` that has been used already, or that no part has.
fn unavailable_part(node: &Node, name: &str, parts: &IndexMap<String, PackPart>) -> Diagnostic {
    if parts.contains_key(name) {
        bad_pile(node, format!("the part `{name}` is stacked twice"))
            .hint("put each part in one layer")
    } else {
        let names = listed(parts.keys().cloned(), MOST_LISTED_PARTS);
        bad_pile(node, format!("there is no part `{name}`")).hint(format!("the parts are {names}"))
    }
}

fn bad_pile(node: &Node, message: String) -> Diagnostic {
    Diagnostic::new(Code::BadPile, message).at(&node.span)
}
