//! Chooses the built-in look that suits a deck.

use crate::expr::value;
use crate::face::Assignment;
use crate::game::{Component, Slot};

/// Art may fill a card whose longest text has no more characters than this.
const LONGEST_CAPTION: usize = 60;
/// A party card has its words, and at most this many other fields.
const MOST_PARTY_EXTRAS: usize = 1;

/// One of the built-in templates for cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuiltInLook {
    Plain,
    Classic,
    FullArt,
    Party,
    PlayingCard,
}

impl BuiltInLook {
    pub fn of(deck: &Component, slots: &Assignment) -> BuiltInLook {
        let values = |slot| {
            let fields = slots.fields(slot).iter();
            fields.flat_map(|field| {
                deck.entries.iter().filter_map(move |entry| entry.fields.get(field))
            })
        };
        let has = |slot| values(slot).next().is_some();
        let longest_text = values(Slot::Text).map(|text| value::text(&text.value).chars().count());
        let fields = value::members(&deck.sample).map(|(field, _)| field);
        let is_extra =
            |field: &&str| slots.is_among_others(field) && slots.slot_of(field).is_none();
        let extras = fields.filter(is_extra).count();
        let has_numbers = has(Slot::Cost) || has(Slot::Figures);

        if has(Slot::Suit) && (has(Slot::Rank) || has_numbers) && !has(Slot::Text) {
            BuiltInLook::PlayingCard
        } else if has(Slot::Art) {
            let is_brief = longest_text.max().unwrap_or(0) <= LONGEST_CAPTION && extras == 0;
            if is_brief { BuiltInLook::FullArt } else { BuiltInLook::Classic }
        } else if !has_numbers
            && extras <= MOST_PARTY_EXTRAS
            && !(has(Slot::Name) && has(Slot::Text))
        {
            BuiltInLook::Party
        } else {
            BuiltInLook::Classic
        }
    }

    pub fn front(self) -> &'static str {
        match self {
            BuiltInLook::Plain => "builtin/card.svg",
            BuiltInLook::Classic => "builtin/classic.svg",
            BuiltInLook::FullArt => "builtin/full-art.svg",
            BuiltInLook::Party => "builtin/party.svg",
            BuiltInLook::PlayingCard => "builtin/playing-card.svg",
        }
    }

    pub fn back(self) -> &'static str {
        if self == BuiltInLook::Plain { "builtin/back.svg" } else { self.front() }
    }
}
