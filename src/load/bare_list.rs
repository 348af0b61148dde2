//! A card list that is given in place of a game file, and the game that it stands for.

use std::path::Path;

use super::node::{Member, Members, Node, NodeContent};
use super::{keys, toml};
use crate::diag::{Diagnostic, Diagnostics};
use crate::expr::Value;
use crate::game::ComponentKind;
use crate::world::{File, World};

/// Whether a TOML file holds nothing but `[[cards]]`, and so belongs to some game and is not one.
pub fn is_card_list(path: &Path) -> bool {
    let Ok(source) = World::new(path, None).and_then(|world| world.game_file()?.source()) else {
        return false;
    };
    let root = toml::parse(&source, &Diagnostics::default());
    root.as_ref().is_some_and(is_only_cards)
}

/// Whether `cards` is the only key at the top of a file.
pub fn is_only_cards(root: &Node) -> bool {
    root.members().is_ok_and(|members| members.keys().eq(["cards"]))
}

/// The game file that a bare card list stands for: `decks.cards.source = "the list"`, which is one
/// deck on the built-in template.
pub fn game_around(list: &File, worksheet: Option<&str>) -> Node {
    let span = list.start();
    let table_of = |key: &str, node: Node| {
        let members = Members::from([(key.to_owned(), Member::new(span.clone(), node))]);
        Node { span: span.clone(), content: NodeContent::Table(members) }
    };

    let (_, file_name) = list.address();
    let source = source_name(file_name, worksheet);
    let deck = table_of("source", Node::scalar(Value::from(source), &span));
    let decks = table_of("cards", deck);
    table_of(ComponentKind::Deck.section(), decks)
}

/// What a deck's `source` must say to read this list.
pub fn source_name(file_name: &str, worksheet: Option<&str>) -> String {
    match worksheet {
        Some(worksheet) => format!("{file_name}#{worksheet}"),
        None => file_name.to_owned(),
    }
}

/// Where a hint about a bare list names a key of the game file, adds how to get such a file.
pub fn with_game_file_hint(diagnostic: Diagnostic, source: &str) -> Diagnostic {
    let Some(hint) = &diagnostic.hint else { return diagnostic };
    let mut keys = keys::SOURCE.iter().map(|key| key.name).chain(["allow", "fields", "players"]);
    let is_named = |key| hint.contains(&format!("`{key}`")) || hint.contains(&format!("`{key} ="));
    if !keys.any(is_named) {
        return diagnostic;
    }
    let hint = format!(
        "{hint}. This list has no game file for such keys: beside it, write a game.toml with the \
         lines `[decks.cards]` and `source = {source:?}`, and name that in its place"
    );
    diagnostic.hint(hint)
}
