//! Finds the deck or pile that a command names, and says why it cannot be drawn from.

use super::pile::DrawPile;
use crate::diag::{Code, Diagnostic, suggest};
use crate::game::{Component, Game, Scope};

/// Why odds could not be worked out, or cards could not be dealt.
pub enum DrawError {
    /// The game has no answer to what was asked, as when more cards are drawn than there are.
    BadRequest(Diagnostic),
    /// The pile has errors, or its odds would take too long.
    Failed(Vec<Diagnostic>),
}

impl DrawError {
    pub(super) fn bad_request(message: impl Into<String>, hint: impl Into<String>) -> DrawError {
        DrawError::BadRequest(Diagnostic::new(Code::BadValue, message).hint(hint))
    }
}

/// A deck or a pile that was asked for by name, ready to draw from.
pub struct NamedPile<'a> {
    pub name: &'a str,
    /// The component that its cards come from.
    pub component: &'a Component,
    pub cards: DrawPile<'a>,
}

impl<'a> NamedPile<'a> {
    /// The pile with this name, or else the component.
    pub(super) fn find(scope: &'a Scope, name: &'a str) -> Result<NamedPile<'a>, DrawError> {
        let (component, pile) = scope.game.deck_named(name).map_err(DrawError::BadRequest)?;
        let cards = DrawPile::of(scope, &[component], pile).map_err(DrawError::Failed)?;
        Ok(NamedPile { name, component: &scope.game.components[component], cards })
    }

    /// The one deck or pile in `names`. A game with one component and no piles needs no name.
    pub fn single(scope: &'a Scope, names: &'a [String]) -> Result<NamedPile<'a>, DrawError> {
        let game = &scope.game;
        match (names, game.printed_components()) {
            ([name], _) => NamedPile::find(scope, name),
            ([], [component]) if game.piles.is_empty() => NamedPile::find(scope, &component.name),
            _ => Err(needs_one_name(game)),
        }
    }
}

fn needs_one_name(game: &Game) -> DrawError {
    let components = game.printed_components().iter().map(|component| component.name.as_str());
    let piles = game.piles.iter().map(|pile| pile.name.as_str());
    let choices = suggest("", components.chain(piles));
    DrawError::bad_request("give one deck or pile to draw from, with --only", choices)
}
