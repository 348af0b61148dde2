//! Chooses the built-in look that suits a deck.

use crate::expr::value;
use crate::face::Assignment;
use crate::game::{Component, Slot};

/// Art may fill a card whose longest text has no more characters than this.
const LONGEST_CAPTION: usize = 60;
/// A party card has its words, and at most this many other fields.
const MOST_PARTY_EXTRAS: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Classic,
    FullArt,
    Party,
    PlayingCard,
}

impl Look {
    pub fn of(deck: &Component, slots: &Assignment) -> Look {
        let values = |slot| {
            let fields = slots.fields(slot).iter();
            fields.flat_map(|field| deck.entries.iter().filter_map(move |it| it.fields.get(field)))
        };
        let has = |slot| values(slot).next().is_some();
        let longest_text = values(Slot::Text).map(|text| value::text(&text.value).chars().count());
        let fields = value::members(&deck.sample).map(|(field, _)| field);
        let extras =
            fields.filter(|it| slots.is_among_others(it) && slots.slot_of(it).is_none()).count();
        let has_numbers = has(Slot::Cost) || has(Slot::Figures);

        if has(Slot::Suit) && (has(Slot::Rank) || has_numbers) && !has(Slot::Text) {
            Look::PlayingCard
        } else if has(Slot::Art) {
            let is_brief = longest_text.max().unwrap_or(0) <= LONGEST_CAPTION && extras == 0;
            if is_brief { Look::FullArt } else { Look::Classic }
        } else if !has_numbers
            && extras <= MOST_PARTY_EXTRAS
            && !(has(Slot::Name) && has(Slot::Text))
        {
            Look::Party
        } else {
            Look::Classic
        }
    }

    pub fn front(self) -> &'static str {
        match self {
            Look::Plain => "builtin/card.svg",
            Look::Classic => "builtin/classic.svg",
            Look::FullArt => "builtin/full-art.svg",
            Look::Party => "builtin/party.svg",
            Look::PlayingCard => "builtin/playing-card.svg",
        }
    }

    pub fn back(self) -> &'static str {
        if self == Look::Plain { "builtin/back.svg" } else { self.front() }
    }
}
