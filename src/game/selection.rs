//! The part of a game that a command is asked about: `--only`, `--where` and `--copies`.

use super::{Card, FormerCard, Game, Scope};
use crate::card_id::CardId;
use crate::diag::{Diagnostics, Fallible};
use crate::expr::Expr;

/// Which cards are wanted, and how many of each. The default is the whole game.
#[derive(Clone, Default)]
pub struct Selection {
    /// The names of the wanted components. If there are none, all are wanted.
    pub only: Vec<String>,
    /// An expression that is true of the wanted cards.
    pub filter: Option<Expr>,
    /// Replaces the copies of every card that has any.
    pub copies: Option<usize>,
    /// Set once the cards have been narrowed to those that changed.
    pub is_reprint: bool,
}

/// A selected card, and how many copies of it are wanted.
#[derive(Clone, Copy)]
pub struct ChosenCard {
    pub id: CardId,
    pub copies: usize,
}

impl Selection {
    /// The name that `--only` knows the rulebook by.
    pub const RULEBOOK: &str = "rulebook";

    pub fn is_whole_game(&self) -> bool {
        self.only.is_empty() && self.filter.is_none() && self.copies.is_none() && !self.is_reprint
    }

    /// The rulebook is printed with the whole game, or when `--only` names it.
    pub fn wants_rulebook(&self) -> bool {
        self.is_whole_game() || self.only.iter().any(|name| name == Selection::RULEBOOK)
    }

    pub fn has_component(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted == name)
    }

    /// The names in `only` that stand for components, and not for the game's rulebook.
    fn component_names(&self, game: &Game) -> impl Iterator<Item = &String> {
        let has_rulebook = game.info.rulebook.is_some();
        self.only.iter().filter(move |name| !(has_rulebook && *name == Selection::RULEBOOK))
    }

    /// The indexes of the selected components, in file order. A table is among them only by name.
    pub fn components(&self, game: &Game) -> Vec<usize> {
        let is_named = |index: &usize| {
            self.component_names(game).any(|name| *name == game.components[*index].name)
        };
        if self.only.is_empty() {
            return (0..game.printed_components().len()).collect();
        }
        (0..game.components.len()).filter(is_named).collect()
    }

    /// Fails if the selection names a component or a field that the game lacks.
    pub fn check(&self, scope: &Scope) -> Fallible<()> {
        let game = &scope.game;
        for name in self.component_names(game) {
            game.component_named(name)?;
        }
        let components = self.components(game);
        // The fields of a list that could not be read are unknown.
        let is_incomplete = components.iter().any(|index| game.components[*index].is_incomplete);
        if !is_incomplete
            && let Some(filter) = &self.filter
            && let Some(mistake) = filter.check(&scope.names(&components)).into_iter().next()
        {
            return Err(mistake);
        }
        Ok(())
    }

    fn picks(&self, card: &Card, scope: &Scope) -> Fallible<bool> {
        let is_other_variant = card.entry.variant_players().is_some() && card.copies == 0;
        match &self.filter {
            _ if is_other_variant => Ok(false),
            Some(filter) => {
                filter.picks(&|name| scope.lookup(card, name)).map_err(|error| card.blame(error))
            }
            None => Ok(true),
        }
    }

    /// Whether a card that was removed would be selected if the game still had it.
    pub fn picks_former(&self, card: &FormerCard, scope: &Scope) -> bool {
        let lookup = |name: &str| scope.lookup_former(card, name);
        self.has_component(card.component)
            && self.filter.as_ref().is_none_or(|filter| filter.picks(&lookup) == Ok(true))
    }

    /// How many of a card `--copies` asks for. Of dice, it counts whole ones.
    pub fn copies_of(&self, card: &Card, scope: &Scope) -> Option<usize> {
        let is_die = scope.component_of(card.id).die.is_some();
        self.copies.map(|copies| if is_die { copies * card.copies } else { copies })
    }

    /// The selected cards, those with no copies too. `scope` has the plain fields.
    pub fn choose(&self, scope: &Scope, diagnostics: &Diagnostics) -> Vec<ChosenCard> {
        let mut chosen = Vec::new();
        for component in self.components(&scope.game) {
            for card in scope.cards(component) {
                if diagnostics.ok_or_record(self.picks(card, scope)) == Some(true) {
                    let copies = match scope.printed_copies(card) {
                        0 => 0,
                        copies => self.copies_of(card, scope).unwrap_or(copies),
                    };
                    chosen.push(ChosenCard { id: card.id, copies });
                }
            }
        }
        chosen
    }
}
