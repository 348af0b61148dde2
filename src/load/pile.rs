//! Piles: packs, their parts, and how they are stacked.

use super::node::{Node, Table};
use super::{Named, keys};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, listed};
use crate::game::{Game, Pack, PackPart, Pile};

fn pack(node: &Node, diagnostics: &Diagnostics) -> Option<Pack> {
    let table = Table::new(node, keys::PACK, diagnostics)?;
    let split = table.optional("split", |node| node.whole(1..=Pack::MOST_PARTS)).unwrap_or(1);
    let (name, filter) =
        table.required("name", Node::label).zip(table.required("where", Node::expression))?;
    (!table.has_failed()).then_some(Pack { name, filter, split })
}

fn stack(node: &Node, packs: &[Pack]) -> Fallible<Vec<Vec<PackPart>>> {
    let bad = |node: &Node, message: String| Diagnostic::new(Code::BadPile, message).at(&node.span);
    let mut unused = indexmap::IndexMap::new();
    for (place, pack) in packs.iter().enumerate() {
        for part in 0..pack.split {
            if unused.insert(pack.part_name(part), PackPart { pack: place, part }).is_some() {
                return Err(bad(node, format!("two parts are named `{}`", pack.part_name(part)))
                    .hint("give each pack a name of its own"));
            }
        }
    }
    let all: Vec<String> = unused.keys().cloned().collect();
    let mut take = |node: &Node| {
        let name = node.label()?;
        unused.shift_remove(&name).ok_or_else(|| match all.contains(&name) {
            true => bad(node, format!("the part `{name}` is stacked twice"))
                .hint("put each part in one layer"),
            false => bad(node, format!("there is no part `{name}`"))
                .hint(format!("the parts are {}", listed(all.iter().cloned(), 30))),
        })
    };
    let layers = node
        .one_or_more()?
        .iter()
        .map(|layer| layer.one_or_more()?.iter().map(&mut take).collect())
        .collect::<Fallible<_>>()?;
    if !unused.is_empty() {
        let message = format!(
            "`stack` leaves out {}",
            listed(unused.keys().map(|name| format!("`{name}`")), 30)
        );
        return Err(bad(node, message).hint("put every part in a layer"));
    }
    Ok(layers)
}

pub fn read(game: &Game, named: Named, diagnostics: &Diagnostics) -> Option<Pile> {
    let table = Table::new(named.node, keys::PILE, diagnostics)?;
    let from = table.required("from", |node| {
        game.component_named(&node.text()?).map_err(|error| error.at(&node.span))
    });
    let packs: Vec<_> = table
        .required("packs", Node::one_or_more)?
        .iter()
        .map(|node| pack(node, diagnostics))
        .collect();
    let packs: Vec<Pack> = packs.into_iter().collect::<Option<_>>()?;
    let stack = table.required("stack", |node| stack(node, &packs))?;
    Some(Pile { name: named.name.to_owned(), span: named.key.clone(), from: from?, packs, stack })
}
