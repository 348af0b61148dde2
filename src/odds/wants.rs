//! The exact odds that one hand meets several wants at once.
//!
//! A hand takes some number of cards from each pack, and those are a plain draw from that pack. So
//! the packs are dealt in turn, and within a pack each class of cards in turn, where the cards of a
//! class count for the same wants. All that is carried along is the tally of each want.

use std::collections::BTreeMap;
use std::ops::Range;

use super::distribution::hits_in_draw;
use super::joint::OddsBudget;
use crate::diag::Fallible;

/// How many cards of one kind a hand is to have. Both ends are included.
#[derive(Debug, Clone, Copy)]
pub struct WantedCount {
    pub min: usize,
    pub max: Option<usize>,
}

/// The copies of a pack that count for the same wants.
#[derive(Debug)]
pub(super) struct CardClass {
    /// For each want, whether they count for it.
    pub counts_for: Vec<bool>,
    pub copies: usize,
}

/// A pile reduced to what decides the odds of some wants.
#[derive(Debug)]
pub struct WantOdds {
    pub(super) wants: Vec<WantedCount>,
    pub(super) packs: Vec<Vec<CardClass>>,
    /// For each layer from the top, how many copies it takes from each pack.
    pub(super) layers: Vec<Vec<usize>>,
}

/// A hand that has been dealt in part.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct PartHand {
    /// The cards so far of each want. One that has no `max` is counted no further than its `min`.
    tallies: Vec<usize>,
    /// How many cards are still to come from each layer.
    due_from_layers: Vec<usize>,
    /// How many are still to come from the pack that is being dealt.
    due_from_pack: usize,
}

/// The probability of each hand. The map is sorted, so that sums always give the same last digit.
type PartHands = BTreeMap<PartHand, f64>;

/// The odds that any of several fresh tries succeeds: the first hand, and each mulligan.
pub fn with_mulligans(probability: f64, mulligans: usize) -> f64 {
    if mulligans == 0 {
        return probability;
    }
    // This is 1 - (1 - p)^tries, in a form that keeps small odds exact.
    // Adding zero turns a -0 into 0.
    -((mulligans as f64 + 1.0) * (-probability).ln_1p()).exp_m1() + 0.0
}

/// Some cards that are drawn from, of which `copies` are of interest.
#[derive(Clone, Copy)]
struct Heap {
    size: usize,
    copies: usize,
}

/// The hands after each has drawn from a heap. `due` tells how many cards a hand draws, and `after`
/// what becomes of it once it has some of the copies of interest, unless it has failed.
fn drawn(
    hands: PartHands,
    heap: Heap,
    due: impl Fn(&PartHand) -> usize,
    after: impl Fn(PartHand, usize) -> Option<PartHand>,
    budget: &mut OddsBudget,
) -> Fallible<PartHands> {
    /// A step here copies a hand, and so costs as much as this many plain ones.
    const STEP_COST: usize = 6;
    let mut later = PartHands::new();
    for (hand, probability) in hands {
        let outcomes = hits_in_draw(heap.size, heap.copies, due(&hand));
        budget.spend(outcomes.len() * STEP_COST)?;
        for (count, share) in outcomes {
            if let Some(next) = after(hand.clone(), count) {
                *later.entry(next).or_default() += probability * share;
            }
        }
    }
    Ok(later)
}

/// How many of the cards at these positions lie in each layer, given the layers' sizes from the top.
fn drawn_from_layers(sizes: &[usize], positions: Range<usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    let mut top = 0;
    for size in sizes {
        let start = positions.start.max(top);
        let end = positions.end.min(top + size);
        counts.push(end.saturating_sub(start));
        top += size;
    }
    counts
}

impl WantOdds {
    /// For each want, the copies in the pile that count for it.
    pub fn matches(&self) -> Vec<usize> {
        let copies_for = |want: usize| {
            let classes = self.packs.iter().flatten().filter(|class| class.counts_for[want]);
            classes.map(|class| class.copies).sum()
        };
        (0..self.wants.len()).map(copies_for).collect()
    }

    /// The probability that the cards at these positions, from 0, meet every want.
    pub fn probability(&self, positions: Range<usize>) -> Fallible<f64> {
        let mut undealt: Vec<usize> = self.layers.iter().map(|layer| layer.iter().sum()).collect();
        let due_from_layers = drawn_from_layers(&undealt, positions);
        let empty =
            PartHand { tallies: vec![0; self.wants.len()], due_from_layers, due_from_pack: 0 };
        let mut hands = PartHands::from([(empty, 1.0)]);
        let mut budget = OddsBudget::full();
        for (pack, classes) in self.packs.iter().enumerate() {
            for (layer, size) in undealt.iter_mut().enumerate() {
                let take = |mut hand: PartHand, count: usize| {
                    hand.due_from_layers[layer] -= count;
                    hand.due_from_pack += count;
                    Some(hand)
                };
                let heap = Heap { size: *size, copies: self.layers[layer][pack] };
                hands = drawn(hands, heap, |hand| hand.due_from_layers[layer], take, &mut budget)?;
                *size -= heap.copies;
            }
            hands = self.deal_pack(hands, classes, &mut budget)?;
        }
        let is_met = |hand: &PartHand| {
            hand.tallies.iter().zip(&self.wants).all(|(tally, want)| *tally >= want.min)
        };
        let total: f64 =
            hands.iter().filter(|(hand, _)| is_met(hand)).map(|(_, share)| share).sum();
        // Rounding can take the total just past 1. Adding zero turns a -0 into 0.
        Ok(total.clamp(0.0, 1.0) + 0.0)
    }

    fn deal_pack(
        &self,
        mut hands: PartHands,
        classes: &[CardClass],
        budget: &mut OddsBudget,
    ) -> Fallible<PartHands> {
        let mut undealt: usize = classes.iter().map(|class| class.copies).sum();
        for class in classes {
            let take = |hand, count| self.with_cards(hand, class, count);
            let heap = Heap { size: undealt, copies: class.copies };
            hands = drawn(hands, heap, |hand| hand.due_from_pack, take, budget)?;
            undealt -= class.copies;
        }
        Ok(hands)
    }

    /// The hand with some more cards of a class, unless that is too many for a want.
    fn with_cards(&self, mut hand: PartHand, class: &CardClass, count: usize) -> Option<PartHand> {
        hand.due_from_pack -= count;
        for (index, want) in self.wants.iter().enumerate() {
            if !class.counts_for[index] {
                continue;
            }
            let tally = hand.tallies[index] + count;
            hand.tallies[index] = match want.max {
                Some(max) if tally > max => return None,
                Some(_) => tally,
                None => tally.min(want.min),
            };
        }
        Some(hand)
    }
}
