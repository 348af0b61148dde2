//! A card: one entry of a component, for one player count and one language.

use std::sync::Arc;

use super::Entry;
use crate::card_id::CardId;
use crate::diag::Diagnostic;
use crate::expr::Value;

/// An entry as templates and rules see it. A token, a board and a box are each a `Card` too.
#[derive(Clone)]
pub struct Card {
    pub id: CardId,
    pub entry: Arc<Entry>,
    /// How many the game has at this player count. It may be zero.
    pub copies: usize,
    /// Every field of the component, in the scope's language, and `copies`.
    pub value: Value,
}

impl Card {
    /// The name that is printed on the card, if it has one.
    pub fn name(&self) -> Option<String> {
        Entry::name_in(&self.value)
    }

    /// The printed name, or else the label that messages use.
    pub fn name_or_label(&self) -> String {
        self.name().unwrap_or_else(|| self.entry.label.clone())
    }

    /// Names this card in the diagnostic's message, and records that it is about this card.
    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.labelled(&self.entry.label);
        diagnostic.card_ids = vec![self.id];
        diagnostic
    }
}

/// A card that an earlier edition had and the game no longer has.
pub struct FormerCard<'a> {
    /// The name of its component, which may be gone too.
    pub component: &'a str,
    /// Its index among the entries that the component had.
    pub index: usize,
    /// Its fields, before any translation.
    pub fields: &'a Value,
    pub copies: usize,
}
