//! How one edition of a game differs from another, and what it takes to bring a printed copy up
//! to date.

mod compare;
mod look;
mod pair;
pub mod record;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use compare::{Change, Comparison, Edit};

use crate::diag::{Diagnostics, excerpt};
use crate::expr::{Value, value};
use crate::face::{Face, Piece};
use crate::game::{Card, Chosen, Entry, Kind, Scope};
use crate::kit::rulebook_text;
use crate::memo::Digest;
use crate::world::World;

/// An entry, as it is in one edition.
#[derive(Clone)]
pub struct Item {
    pub component: String,
    /// In the plain language, so that a new translation leaves it the same card.
    pub name: Option<String>,
    pub fields: Value,
    /// The fields before translation, in a translated edition.
    original: Option<Value>,
    pub copies: usize,
    /// Equal for pieces that print alike. `None` if it is not printed.
    look: Option<Digest>,
    /// What its look is still to be taken from.
    faces: Vec<Arc<Face>>,
    /// Its component's place and its own, if the command was asked about it.
    chosen_at: Option<(usize, usize)>,
}

impl Item {
    pub fn plain_fields(&self) -> &Value {
        self.original.as_ref().unwrap_or(&self.fields)
    }

    /// What to call it. A piece with no name is known by what is on it.
    pub fn title(&self) -> String {
        const LONGEST: usize = 80;
        let described = || Some(value::text(&self.fields)).filter(|text| !text.is_empty());
        excerpt(
            &Entry::name_in(&self.fields)
                .or_else(|| self.name.clone())
                .or_else(described)
                .unwrap_or_else(|| self.component.clone()),
            LONGEST,
        )
    }
}

/// A game at one time: now, at a git revision, or as it was last printed.
#[derive(Default)]
pub struct Edition {
    items: Vec<Item>,
    rulebook: Option<Digest>,
}

impl Edition {
    /// `pieces` are those of the chosen entries.
    pub fn of(world: &World, scope: &Scope, chosen: &[Chosen], pieces: &[Piece]) -> Edition {
        let place = |card: &Card| (card.component, card.index);
        let chosen: HashSet<_> = chosen.iter().map(|own| place(own.card)).collect();
        let pieces: HashMap<_, _> = pieces.iter().map(|piece| (place(piece.card), piece)).collect();
        let item = |card: &Card| {
            let component = &scope.game.components[card.component];
            let is_listed = matches!(component.kind, Kind::Deck | Kind::Tokens);
            let faces = pieces.get(&place(card)).into_iter().flat_map(|piece| piece.faces());
            Item {
                component: component.name.clone(),
                name: if is_listed {
                    Entry::name_in(&card.entry.values())
                } else {
                    Some(card.entry.label.clone())
                },
                fields: scope.fields(card),
                original: scope.language.map(|_| card.entry.values()),
                copies: card.copies,
                look: None,
                faces: faces.cloned().collect(),
                chosen_at: chosen.get(&place(card)).copied(),
            }
        };
        let cards = (0..scope.game.components.len()).flat_map(|component| scope.cards(component));
        let name = scope.game.about.rulebook.as_ref();
        let rulebook =
            name.and_then(|name| rulebook_text(world, scope, name, &Diagnostics::default()));
        Edition {
            items: cards.map(item).collect(),
            rulebook: rulebook.map(|(markdown, _)| Digest::of_bytes(markdown.as_bytes())),
        }
    }
}
