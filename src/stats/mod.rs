//! Figures about a game's cards, for the `stats` command and the preview.
//!
//! Every figure weighs copies: a card with three copies counts three times.

mod chart;
mod component;
mod field;
mod spread;
mod two_way;

use indexmap::IndexSet;

pub use chart::Chart;
pub use component::ComponentStats;
pub use two_way::TwoWayTable;

use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::game::{Card, Game};

/// The figures for every field, in each component that has any of the cards. The cards of one
/// component must be next to each other.
pub fn of_cards<'a>(game: &'a Game, cards: &[&Card]) -> Vec<ComponentStats<'a>> {
    by_component(cards).map(|cards| ComponentStats::new(game, cards, &[])).collect()
}

/// Like `of_cards`, but for only these fields if any are given, and without the cards that have no
/// copies. It fails if a field is in none of the cards' components.
pub fn of_fields<'a>(
    game: &'a Game,
    cards: &[&Card],
    fields: &[String],
) -> Fallible<Vec<ComponentStats<'a>>> {
    let cards: Vec<&Card> = cards.iter().copied().filter(|card| card.copies > 0).collect();
    check_fields(game, &cards, fields)?;
    Ok(by_component(&cards).map(|cards| ComponentStats::new(game, cards, fields)).collect())
}

fn by_component<'a>(cards: &'a [&'a Card]) -> impl Iterator<Item = &'a [&'a Card]> {
    cards.chunk_by(|a, b| a.id.component == b.id.component)
}

fn check_fields(game: &Game, cards: &[&Card], fields: &[String]) -> Fallible<()> {
    let mut known = IndexSet::new();
    for cards in by_component(cards) {
        known.extend(field::names(&game.components[cards[0].id.component]));
    }
    let Some(unknown) = fields.iter().find(|field| !known.contains(*field)) else { return Ok(()) };
    let message = format!("no selected card has a field `{unknown}`");
    let hint = suggest(unknown, known.iter().map(String::as_str));
    Err(Diagnostic::new(Code::BadValue, message).hint(hint))
}
