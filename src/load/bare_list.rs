//! A card list that is given in place of a game file, and the game that it stands for.

use std::path::Path;

use super::node::{Member, Members, Node, NodeContent};
use super::toml;
use crate::diag::Diagnostics;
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
    let source = match worksheet {
        Some(worksheet) => format!("{file_name}#{worksheet}"),
        None => file_name.to_owned(),
    };
    let deck = table_of("source", Node::scalar(Value::from(source), &span));
    let decks = table_of("cards", deck);
    table_of(ComponentKind::Deck.section(), decks)
}
