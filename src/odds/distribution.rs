//! The two distributions of drawing without replacement.
//!
//! Each is built outward from its mode by the ratio of neighbouring terms, so that no factorial
//! is ever formed and 100,000 cards lose no more precision than 50.

use std::ops::RangeInclusive;

/// Outcomes and their probabilities, in order.
pub type Distribution = Vec<(usize, f64)>;

/// `ratio(k)` is the probability of `k + 1` over that of `k`.
fn from_ratios(
    support: RangeInclusive<usize>,
    mode: usize,
    ratio: impl Fn(f64) -> f64,
) -> Distribution {
    const UNDERFLOW: f64 = 1e-300;
    let mode = mode.clamp(*support.start(), *support.end());
    let walk = |weight: &mut f64, (outcome, factor): (usize, f64)| {
        *weight *= factor;
        (*weight > UNDERFLOW).then_some((outcome, *weight))
    };
    let mut weights: Distribution = (*support.start()..mode)
        .rev()
        .map(|k| (k, 1.0 / ratio(k as f64)))
        .scan(1.0, walk)
        .collect();
    weights.reverse();
    weights.push((mode, 1.0));
    weights.extend((mode..*support.end()).map(|k| (k + 1, ratio(k as f64))).scan(1.0, walk));
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(outcome, weight)| (outcome, weight / total)).collect()
}

/// The number of hits among `drawn` cards of a shuffled deck.
pub fn hits_in_draw(size: usize, hits: usize, drawn: usize) -> Distribution {
    let support = (drawn + hits).saturating_sub(size)..=hits.min(drawn);
    let mode = ((drawn + 1) as u64 * (hits + 1) as u64 / (size + 2) as u64) as usize;
    let [size, hits, drawn] = [size, hits, drawn].map(|count| count as f64);
    from_ratios(support, mode, |k| {
        (hits - k) * (drawn - k) / ((k + 1.0) * (size - hits - drawn + k + 1.0))
    })
}

/// The position, from 1, of the `nth` of `hits` hits in a shuffled deck.
pub fn position_of_hit(size: usize, hits: usize, nth: usize) -> Distribution {
    let support = nth..=size - (hits - nth);
    let mode = ((nth - 1) as u64 * size as u64 / (hits - 1).max(1) as u64) as usize + 1;
    let [size, hits, nth] = [size, hits, nth].map(|count| count as f64);
    from_ratios(support, mode, |at| {
        at * (size - at - hits + nth) / ((at - nth + 1.0) * (size - at))
    })
}
