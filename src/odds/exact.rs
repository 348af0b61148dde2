//! Exact odds for a pile that is stacked in layers.
//!
//! Each layer is shuffled, so once it is known how many hits a layer has, it is a plain shuffled
//! deck, for which `distribution` has formulas. Every question is therefore answered in two stages:
//!
//! 1. `joint` gives the probability of each way to share the hits among the layers that matter.
//! 2. The question is answered for each of those ways, and the answers are added up, each weighted
//!    by its probability.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::distribution::{Distribution, hits_in_draw, position_of_hit};
use super::joint::{OddsBudget, PackCounts, hits_by_zone};
use crate::diag::Fallible;

/// A pile reduced to what decides the odds: its sizes, and how many hits each pack has.
#[derive(Debug)]
pub struct PileOdds {
    pub(super) packs: Vec<PackCounts>,
    /// For each layer from the top, how many copies it takes from each pack.
    pub(super) layers: Vec<Vec<usize>>,
}

/// How deep in the pile a given hit lies. The top card is at position 1.
pub struct HitDepth {
    pub mean: f64,
    pub min: usize,
    pub max: usize,
    /// The probability of each position. Positions that are all but impossible are left out.
    pub distribution: Distribution,
}

impl HitDepth {
    /// The probability that the hit is at one of these positions.
    pub fn probability_within(&self, positions: RangeInclusive<usize>) -> f64 {
        let mut total = 0.0;
        for (position, probability) in &self.distribution {
            if positions.contains(position) {
                total += probability;
            }
        }
        total
    }
}

/// A layer of which a draw takes only some cards. The default stands for no such layer.
#[derive(Default)]
struct CutLayer {
    /// The layer's index, as a zone of one layer. It is empty if there is no such layer.
    zone: Vec<usize>,
    size: usize,
    drawn: usize,
    /// The results of `drawn_hits` so far.
    draws_by_hits: BTreeMap<usize, Distribution>,
}

impl CutLayer {
    /// How many hits are drawn from this layer, given how many it holds.
    fn drawn_hits(&mut self, hits: usize) -> &Distribution {
        self.draws_by_hits.entry(hits).or_insert_with(|| hits_in_draw(self.size, hits, self.drawn))
    }
}

impl PileOdds {
    /// The number of hits in the whole pile.
    pub fn hits(&self) -> usize {
        self.packs.iter().map(|pack| pack.hits).sum()
    }

    /// The positions, from 0, that each layer fills.
    fn layer_positions(&self) -> Vec<Range<usize>> {
        let mut positions = Vec::new();
        let mut top = 0;
        for layer in &self.layers {
            let bottom = top + layer.iter().sum::<usize>();
            positions.push(top..bottom);
            top = bottom;
        }
        positions
    }

    /// The probability of at least `wanted` hits among the cards at these positions, from 0.
    ///
    /// A run of cards takes some layers whole, and cuts into at most two, one at each end. Those
    /// are the three zones. Every hit in a whole layer is drawn, and a cut layer gives a plain draw.
    pub fn at_least(&self, wanted: usize, drawn: Range<usize>) -> Fallible<f64> {
        let mut whole_layers = Vec::new();
        let mut cut_layers = Vec::new();
        for (layer, positions) in self.layer_positions().into_iter().enumerate() {
            let size = positions.len();
            let drawn = overlap(&positions, &drawn);
            if drawn == 0 {
                continue;
            }
            if drawn == size {
                whole_layers.push(layer);
            } else {
                cut_layers.push(CutLayer { zone: vec![layer], size, drawn, ..CutLayer::default() });
            }
        }
        let mut cut_layers = cut_layers.into_iter();
        let mut upper = cut_layers.next().unwrap_or_default();
        let mut lower = cut_layers.next().unwrap_or_default();

        let mut budget = OddsBudget::full();
        let zones = [whole_layers.as_slice(), &upper.zone, &lower.zone];
        let joint = hits_by_zone(&self.packs, &self.layers, zones, wanted, &mut budget)?;
        let mut total = 0.0;
        for ([in_whole, in_upper, in_lower], probability) in joint {
            let from_upper = upper.drawn_hits(in_upper);
            let from_lower = lower.drawn_hits(in_lower);
            budget.spend_on_products(from_upper.len() * from_lower.len())?;
            let still_wanted = wanted.saturating_sub(in_whole);
            total += probability * sum_is_at_least(from_upper, from_lower, still_wanted);
        }
        // Rounding can take the total just past 1. Adding zero turns a -0 into 0.
        Ok(total.clamp(0.0, 1.0) + 0.0)
    }

    /// How deep the `nth` hit lies, where `nth` is from 1 to the number of hits.
    ///
    /// Each layer is taken in turn, with the layers above it as one zone and itself as another. The
    /// hit is in this layer if fewer than `nth` lie above, and the layer has the rest.
    pub fn depth_of_hit(&self, nth: usize) -> Fallible<HitDepth> {
        let layer_positions = self.layer_positions();
        let size = layer_positions.last().map_or(0, |positions| positions.end);
        let mut budget = OddsBudget::full();
        let mut by_position = vec![0.0; size + 1];
        for (layer, positions) in layer_positions.iter().enumerate() {
            let layers_above: Vec<usize> = (0..layer).collect();
            let zones = [layers_above.as_slice(), &[layer], &[]];
            let joint = hits_by_zone(&self.packs, &self.layers, zones, nth, &mut budget)?;
            for ([above, within, _], probability) in joint {
                if above >= nth || above + within < nth {
                    continue;
                }
                let in_layer = position_of_hit(positions.len(), within, nth - above);
                budget.spend_on_products(in_layer.len())?;
                for (position, share) in in_layer {
                    by_position[positions.start + position] += probability * share;
                }
            }
        }

        let distribution: Distribution =
            by_position.into_iter().enumerate().filter(|(_, share)| *share > 0.0).collect();
        // The distribution leaves out its least likely ends, so `min` and `max` are counted instead.
        let nth_from_bottom = self.hits() + 1 - nth;
        Ok(HitDepth {
            mean: distribution.iter().map(|(position, share)| *position as f64 * share).sum(),
            min: self.earliest_position(nth, self.layers.iter()),
            max: size + 1 - self.earliest_position(nth_from_bottom, self.layers.iter().rev()),
            distribution,
        })
    }

    /// The position, from 1, of the `nth` hit when every hit comes as early in `layers` as it can.
    fn earliest_position<'a>(
        &self,
        nth: usize,
        layers: impl Iterator<Item = &'a Vec<usize>>,
    ) -> usize {
        let mut hits_left_by_pack: Vec<usize> = self.packs.iter().map(|pack| pack.hits).collect();
        let mut cards_passed = 0;
        let mut still_wanted = nth;
        for layer in layers {
            let mut hits_in_layer = 0;
            for (hits_left, taken) in hits_left_by_pack.iter_mut().zip(layer) {
                let hits_taken = (*hits_left).min(*taken);
                *hits_left -= hits_taken;
                hits_in_layer += hits_taken;
            }
            if hits_in_layer >= still_wanted {
                break;
            }
            cards_passed += layer.iter().sum::<usize>();
            still_wanted -= hits_in_layer;
        }
        cards_passed + still_wanted
    }
}

/// The number of positions that are in both ranges.
fn overlap(a: &Range<usize>, b: &Range<usize>) -> usize {
    a.end.min(b.end).saturating_sub(a.start.max(b.start))
}

/// The probability that two independent draws have at least `wanted` hits between them.
fn sum_is_at_least(a: &Distribution, b: &Distribution, wanted: usize) -> f64 {
    let b_makes_up = |a_hits: usize| -> f64 {
        let enough = b.iter().filter(|(b_hits, _)| a_hits + b_hits >= wanted);
        enough.map(|(_, probability)| probability).sum()
    };
    a.iter().map(|(a_hits, probability)| probability * b_makes_up(*a_hits)).sum()
}
