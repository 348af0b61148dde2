//! The odds of how a pile's hits are shared out among its layers.
//!
//! To follow every layer would give far too many outcomes. Each question needs at most three zones,
//! where a zone is a set of layers whose hits are counted together.
//!
//! One pack is dealt to the zones in turn, and each of those deals is a plain draw from what is left
//! of the pack. Packs are shuffled apart, so they are independent: the odds for all of them come
//! from pairing every outcome so far with every outcome of the next pack, adding the hits and
//! multiplying the probabilities. That is a convolution.

use std::collections::BTreeMap;

use super::distribution::hits_in_draw;
use crate::diag::{Diagnostic, Fallible};
use crate::limits;

const ZONES: usize = 3;

/// The number of hits in each zone.
pub type ZoneHits = [usize; ZONES];

/// The probability of each way in which the hits can fall. It is sorted, so that probabilities are
/// always added in the same order and give the same last digit.
pub type JointOdds = BTreeMap<ZoneHits, f64>;

/// One pack of a pile, as the odds see it.
#[derive(Debug)]
pub struct PackCounts {
    /// All its copies.
    pub size: usize,
    /// The copies that are hits.
    pub hits: usize,
}

/// The work that one question may still take. A step is about one update of a `JointOdds`.
pub struct OddsBudget {
    steps_left: usize,
}

impl OddsBudget {
    pub fn full() -> OddsBudget {
        OddsBudget { steps_left: limits::ODDS_STEPS }
    }

    /// Fails with a `limit` error if there are not this many steps left.
    pub fn spend(&mut self, steps: usize) -> Fallible<()> {
        if steps > self.steps_left {
            return Err(Diagnostic::limit("these odds take too many steps to work out exactly")
                .hint("ask about fewer cards, or use a pile of fewer layers"));
        }
        self.steps_left -= steps;
        Ok(())
    }

    /// Like `spend`, for plain multiplications, which are much quicker than a step.
    pub fn spend_on_products(&mut self, products: usize) -> Fallible<()> {
        const PRODUCTS_PER_STEP: usize = 16;
        self.spend(products / PRODUCTS_PER_STEP)
    }
}

/// The odds of the hits in three zones, each given as indexes into `layers`. A layer says how many
/// copies it takes from each pack.
///
/// Once the first zone has `enough` hits, the caller's question is settled. So all such outcomes
/// are merged into `[enough, 0, 0]`, which keeps their number small.
pub fn hits_by_zone(
    packs: &[PackCounts],
    layers: &[Vec<usize>],
    zones: [&[usize]; ZONES],
    enough: usize,
    budget: &mut OddsBudget,
) -> Fallible<JointOdds> {
    let mut joint = no_hits();
    for (index, pack) in packs.iter().enumerate() {
        let taken = zones.map(|zone| zone.iter().map(|layer| layers[*layer][index]).sum());
        let mut pack_odds = JointOdds::new();
        for (hits, probability) in deal_pack(pack, taken, budget)? {
            *pack_odds.entry(capped(hits, enough)).or_default() += probability;
        }
        budget.spend(joint.len().saturating_mul(pack_odds.len()))?;
        joint = convolve(&joint, &pack_odds, enough);
    }
    Ok(joint)
}

/// The odds before any card is dealt: it is certain that no zone has a hit.
fn no_hits() -> JointOdds {
    JointOdds::from([([0; ZONES], 1.0)])
}

fn capped(hits: ZoneHits, enough: usize) -> ZoneHits {
    if hits[0] >= enough { [enough, 0, 0] } else { hits }
}

/// The odds for one pack, from which each zone takes the given number of copies.
fn deal_pack(
    pack: &PackCounts,
    taken_by_zone: [usize; ZONES],
    budget: &mut OddsBudget,
) -> Fallible<JointOdds> {
    let mut joint = no_hits();
    let mut undealt = pack.size;
    for (zone, taken) in taken_by_zone.into_iter().enumerate() {
        let mut with_zone = JointOdds::new();
        for (hits_so_far, probability_so_far) in joint {
            let undealt_hits = pack.hits - hits_so_far.iter().sum::<usize>();
            let draws = hits_in_draw(undealt, undealt_hits, taken);
            budget.spend(draws.len())?;
            let negligible = negligible_among(draws.len());
            for (drawn_hits, probability) in draws {
                if probability > negligible {
                    let mut hits = hits_so_far;
                    hits[zone] = drawn_hits;
                    with_zone.insert(hits, probability_so_far * probability);
                }
            }
        }
        joint = pruned(with_zone);
        undealt -= taken;
    }
    Ok(joint)
}

/// The odds of the hits from two independent sources, added together.
fn convolve(a: &JointOdds, b: &JointOdds, enough: usize) -> JointOdds {
    let mut sums = JointOdds::new();
    for (a_hits, a_probability) in a {
        for (b_hits, b_probability) in b {
            let hits = std::array::from_fn(|zone| a_hits[zone] + b_hits[zone]);
            *sums.entry(capped(hits, enough)).or_default() += a_probability * b_probability;
        }
    }
    pruned(sums)
}

fn pruned(joint: JointOdds) -> JointOdds {
    let negligible = negligible_among(joint.len());
    joint.into_iter().filter(|(_, probability)| *probability > negligible).collect()
}

/// The probability at or below which an outcome is dropped. Among a few outcomes, only impossible
/// ones are. Among very many, so are those too unlikely to change any digit of a sum.
fn negligible_among(outcomes: usize) -> f64 {
    const MANY_OUTCOMES: usize = 200;
    const NEGLIGIBLE: f64 = 1e-20;
    if outcomes > MANY_OUTCOMES { NEGLIGIBLE } else { 0.0 }
}
