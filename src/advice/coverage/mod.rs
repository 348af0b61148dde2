//! Mutation testing for a deck: which slips its rules and declared fields would notice.
//!
//! `slip` lists the slips, and `trial` makes each in memory and tests the rules on the result.

mod slip;
mod trial;

use std::collections::HashSet;

use indexmap::IndexMap;
use rayon::prelude::*;

pub(super) use slip::{Slip, all_in as slips_in};
pub(super) use trial::Bench;

use super::columns::DeckTable;
use crate::card_id::CardId;
use crate::game::Scope;
use crate::world::World;

/// The most slips that are tried. Each takes longer the more entries there are, so their product is
/// bounded too.
const MOST_SLIPS: usize = 5_000;
const MOST_SLIPS_TIMES_ENTRIES: usize = 1_000_000;
const SMALLEST_SAMPLE: usize = 100;

/// What came of trying slips in a game.
pub struct Coverage {
    /// How many slips there are. If fewer were tried, those are a sample.
    pub possible: usize,
    /// In the order of the components and of their fields.
    pub groups: Vec<SlipGroup>,
}

/// The slips in one field of one component.
pub struct SlipGroup {
    pub component: String,
    /// The field, or `copies` for the slips that change the number of cards.
    pub field: String,
    pub tried: usize,
    /// The label of the card, and the change in words.
    pub missed: Vec<(String, String)>,
}

/// At most `most` of the items, in their order. The same seed picks the same on every computer.
pub(super) fn pick_at_random<T>(items: Vec<T>, most: usize, seed: u64) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut left = items.len() as u64;
    let mut wanted = most as u64;
    let mut picked = Vec::new();
    for item in items {
        if random.u64(..left) < wanted {
            picked.push(item);
            wanted -= 1;
        }
        left -= 1;
    }
    picked
}

impl Coverage {
    /// Tries the slips in these cards. `plain` is the game with its untranslated fields.
    pub fn of(plain: &Scope, world: &World, cards: &HashSet<CardId>, seed: u64) -> Coverage {
        let components = &plain.game.components;
        let is_tried = |index: &usize| {
            components[*index].kind.is_listed() && cards.iter().any(|card| card.component == *index)
        };
        let decks: Vec<DeckTable> = (0..components.len())
            .filter(is_tried)
            .map(|index| DeckTable::of(plain, index, world))
            .collect();
        let benches: Vec<Bench> = decks.iter().map(Bench::new).collect();
        let rules: Vec<_> = benches.iter().map(Bench::kept_rules).collect();
        let mut slips = Vec::new();
        for (index, deck) in decks.iter().enumerate() {
            for slip in slips_in(deck) {
                if cards.contains(&deck.cards[slip.card].id) {
                    slips.push((index, slip));
                }
            }
        }

        let possible = slips.len();
        let entries = decks.iter().map(|deck| deck.cards.len()).max().unwrap_or(0).max(1);
        let most = (MOST_SLIPS_TIMES_ENTRIES / entries).clamp(SMALLEST_SAMPLE, MOST_SLIPS);
        let slips = pick_at_random(slips, most, seed);
        let is_caught =
            |(deck, slip): &(usize, Slip)| benches[*deck].trial(slip).is_caught_by(&rules[*deck]);
        let caught: Vec<bool> = slips.par_iter().map(is_caught).collect();

        let mut groups = IndexMap::new();
        for ((index, slip), is_caught) in slips.iter().zip(caught) {
            let deck = &decks[*index];
            let group = groups.entry((*index, slip.subject(deck))).or_insert_with(|| SlipGroup {
                component: deck.component.name.clone(),
                field: slip.subject(deck),
                tried: 0,
                missed: Vec::new(),
            });
            group.tried += 1;
            if !is_caught {
                group.missed.push((deck.cards[slip.card].entry.label.clone(), slip.in_words(deck)));
            }
        }
        Coverage { possible, groups: groups.into_values().collect() }
    }

    pub fn tried(&self) -> usize {
        self.groups.iter().map(|group| group.tried).sum()
    }

    pub fn caught(&self) -> usize {
        self.groups.iter().map(|group| group.tried - group.missed.len()).sum()
    }

    /// The share that was caught. With nothing to try, nothing is missed.
    pub fn share(&self) -> f64 {
        if self.tried() == 0 { 1.0 } else { self.caught() as f64 / self.tried() as f64 }
    }
}
