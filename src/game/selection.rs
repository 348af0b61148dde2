//! The part of a game that a command is asked about.

use super::{Card, Scope};
use crate::diag::{Diagnostic, Diagnostics, Fallible};
use crate::expr::Expr;

#[derive(Clone, Default)]
pub struct Selection {
    /// Component names; none means all.
    pub only: Vec<String>,
    pub filter: Option<Expr>,
    /// Replaces the copies of every entry that has any.
    pub copies: Option<usize>,
    /// Only what has changed is wanted.
    pub is_reprint: bool,
}

/// A selected entry, and how many of it are wanted.
#[derive(Clone, Copy)]
pub struct Chosen<'s> {
    pub card: &'s Card<'s>,
    pub copies: usize,
}

impl Chosen<'_> {
    /// The same entry in another language's scope.
    pub fn within<'s>(&self, scope: &'s Scope<'s>) -> Chosen<'s> {
        Chosen { card: &scope.cards(self.card.component)[self.card.index], copies: self.copies }
    }
}

impl Selection {
    /// The name that `--only` knows the rulebook by.
    pub const RULEBOOK: &str = "rulebook";

    pub fn is_whole_game(&self) -> bool {
        self.only.is_empty() && self.filter.is_none() && self.copies.is_none() && !self.is_reprint
    }

    pub fn wants_rulebook(&self) -> bool {
        self.is_whole_game() || self.only.iter().any(|name| name == Selection::RULEBOOK)
    }

    pub fn has_component(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|own| own == name)
    }

    /// The selected components, in file order.
    pub fn components(&self, scope: &Scope) -> Fallible<Vec<usize>> {
        let game = scope.game;
        let named = self
            .only
            .iter()
            .filter(|name| *name != Selection::RULEBOOK || game.about.rulebook.is_none());
        let named: Vec<usize> =
            named.map(|name| game.component_named(name)).collect::<Fallible<_>>()?;
        Ok((0..game.components.len())
            .filter(|place| self.only.is_empty() || named.contains(place))
            .collect())
    }

    /// The mistakes in the selection itself, which are the user's and not the game's.
    pub fn mistakes(&self, scope: &Scope) -> Vec<Diagnostic> {
        match self.components(scope) {
            Ok(components)
                if components.iter().any(|place| scope.game.components[*place].is_incomplete) =>
            {
                Vec::new()
            }
            Ok(components) => self
                .filter
                .iter()
                .flat_map(|filter| filter.check(&scope.names(&components)))
                .collect(),
            Err(error) => vec![error],
        }
    }

    /// The selected entries, those with no copies too.
    pub fn choose<'s>(&self, scope: &'s Scope<'s>, diagnostics: &Diagnostics) -> Vec<Chosen<'s>> {
        let components = diagnostics.keep(self.components(scope)).unwrap_or_default();
        let is_picked = |card: &&Card| {
            let is_other_variant = card.entry.variant_players().is_some() && card.copies == 0;
            let picks = |filter: &Expr| {
                filter
                    .picks(&|name| scope.lookup(card, name))
                    .map_err(|error| error.on_card(&card.entry.label))
            };
            !is_other_variant
                && self
                    .filter
                    .as_ref()
                    .is_none_or(|filter| diagnostics.keep(picks(filter)) == Some(true))
        };
        let cards = components.into_iter().flat_map(|place| scope.cards(place)).filter(is_picked);
        cards
            .map(|card| Chosen {
                card,
                copies: self.copies.filter(|_| card.copies > 0).unwrap_or(card.copies),
            })
            .collect()
    }
}
