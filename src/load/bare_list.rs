//! A card list that is given in place of a game file, and the game that it stands for.

use std::path::Path;

use super::node::{Member, Members, Node, NodeContent};
use super::{keys, toml};
use crate::diag::{Diagnostic, Diagnostics, nearest};
use crate::expr::Value;
use crate::game::ComponentKind;
use crate::world::{File, GAME_FILE, World};

/// Whether a TOML file holds cards and no game.
pub fn is_card_list(path: &Path) -> bool {
    holds_only_cards(path) == Some(true)
}

/// Whether a TOML file is a game. One that cannot be parsed is neither a game nor a list.
pub fn is_game(path: &Path) -> bool {
    holds_only_cards(path) == Some(false)
}

fn holds_only_cards(path: &Path) -> Option<bool> {
    let file = World::new(path, None).and_then(|world| world.game_file()).ok()?;
    let root = toml::parse(&file.source().ok()?, &Diagnostics::default())?;
    Some(is_list(&file, &root))
}

/// Whether a parsed TOML file is a list. One called `game.toml` is so only if it says `cards`.
pub fn is_list(file: &File, root: &Node) -> bool {
    let (_, file_name) = file.address();
    let is_only_cards = root.members().is_ok_and(|members| members.keys().eq(["cards"]));
    is_only_cards || (file_name != GAME_FILE && is_foreign_list(root))
}

/// Whether a TOML file holds tables under names of its own, such as `[[card]]` or `[Ferry]`, and
/// nothing that is or could be meant as a key of a game.
pub fn is_foreign_list(root: &Node) -> bool {
    let Ok(members) = root.members() else { return false };
    let game_keys = keys::ROOT.names();
    let is_near_game_key = |key: &String| {
        let is_lowercase = key.starts_with(char::is_lowercase);
        is_lowercase && nearest(key, game_keys.iter().copied()).is_some()
    };
    let is_table = |member: &Member| member.node.is_table();
    let is_array = |member: &Member| member.node.is_list_of_tables();
    if members.is_empty() || members.get("cards").is_some_and(is_array) {
        return false;
    }
    // `name = "Harbour"` above the cards is no slip for `game`.
    let may_be_slip = |(key, member): (&String, &Member)| {
        game_keys.contains(&key.as_str())
            || (is_near_game_key(key) && member.node.as_str().is_none())
    };
    !members.iter().any(may_be_slip)
        && (members.values().any(is_array) || members.values().all(is_table))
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
    /// The keys that hints about a list name, besides those of `keys::SOURCE`.
    const OTHER_KEYS: [&str; 4] = ["copies_from", "allow", "fields", "players"];
    let Some(hint) = &diagnostic.hint else { return diagnostic };
    let mut keys = keys::SOURCE.iter().map(|key| key.name).chain(OTHER_KEYS);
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
