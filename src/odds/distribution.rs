//! The odds in one plain shuffled deck: how many hits a draw has, and how deep a given hit lies.
//!
//! The textbook formulas divide huge factorials, which overflow. But the ratio of each outcome's
//! probability to its neighbour's is a small fraction. So the likeliest outcome gets a weight of 1,
//! the ratios give the weights on either side of it, and the weights are then scaled to add up to 1.
//! That way 100,000 cards lose no more precision than 50.

use std::ops::RangeInclusive;

/// Each outcome with its probability, in ascending order of outcome.
pub type Distribution = Vec<(usize, f64)>;

/// An outcome with no more weight than this is left out, as are those beyond it. It is near the
/// smallest number that an `f64` can hold.
const UNDERFLOW: f64 = 1e-300;

/// The number of hits among `drawn` cards of a shuffled deck: the hypergeometric distribution.
pub fn hits_in_draw(size: usize, hits: usize, drawn: usize) -> Distribution {
    let possible = (drawn + hits).saturating_sub(size)..=hits.min(drawn);
    let likeliest = ((drawn + 1) as u64 * (hits + 1) as u64 / (size + 2) as u64) as usize;
    let size = size as f64;
    let hits = hits as f64;
    let drawn = drawn as f64;
    from_ratios(possible, likeliest, |k| {
        (hits - k) * (drawn - k) / ((k + 1.0) * (size - hits - drawn + k + 1.0))
    })
}

/// The position, from 1, of the `nth` of `hits` hits in a shuffled deck: the negative
/// hypergeometric distribution.
pub fn position_of_hit(size: usize, hits: usize, nth: usize) -> Distribution {
    let possible = nth..=size - (hits - nth);
    let likeliest = ((nth - 1) as u64 * size as u64 / (hits - 1).max(1) as u64) as usize + 1;
    let size = size as f64;
    let hits = hits as f64;
    let nth = nth as f64;
    from_ratios(possible, likeliest, |k| {
        k * (size - k - hits + nth) / ((k - nth + 1.0) * (size - k))
    })
}

/// Builds a distribution outward from its likeliest outcome. `ratio(k)` is the probability of
/// `k + 1` divided by that of `k`.
fn from_ratios(
    possible: RangeInclusive<usize>,
    likeliest: usize,
    ratio: impl Fn(f64) -> f64,
) -> Distribution {
    let (first, last) = possible.into_inner();
    let likeliest = likeliest.clamp(first, last);
    let mut weights = Distribution::new();

    let mut weight = 1.0;
    for outcome in (first..likeliest).rev() {
        weight *= 1.0 / ratio(outcome as f64);
        if weight <= UNDERFLOW {
            break;
        }
        weights.push((outcome, weight));
    }
    weights.reverse();

    let mut weight = 1.0;
    weights.push((likeliest, weight));
    for outcome in likeliest + 1..=last {
        weight *= ratio((outcome - 1) as f64);
        if weight <= UNDERFLOW {
            break;
        }
        weights.push((outcome, weight));
    }

    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in &mut weights {
        *weight /= total;
    }
    weights
}
