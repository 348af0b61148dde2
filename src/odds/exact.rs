//! Odds for a stack of layers.
//!
//! Packs are independent, so the hits in a few groups of layers are a convolution over packs.
//! Once a layer's hits are known, its cards are a plain shuffled deck.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::distribution::{Distribution, hits_in_draw, position_of_hit};
use crate::diag::{Diagnostic, Fallible};
use crate::limits;

#[derive(Debug)]
pub struct Pack {
    pub size: usize,
    pub hits: usize,
}

#[derive(Debug)]
pub struct Odds {
    pub packs: Vec<Pack>,
    /// Top first: how many cards each layer takes from each pack.
    pub layers: Vec<Vec<usize>>,
}

/// Where a given hit lies, counting from 1.
pub struct Until {
    pub mean: f64,
    pub min: usize,
    pub max: usize,
    pub distribution: Distribution,
}

/// The hits in each of three groups of layers, and the odds of that.
type Joint = BTreeMap<[usize; 3], f64>;

struct Steps(Cell<usize>);

impl Steps {
    fn spend(&self, steps: usize) -> Fallible<()> {
        let too_many = || {
            Diagnostic::limit("these odds take too many steps to work out exactly")
                .hint("ask about fewer cards, or use a pile of fewer layers")
        };
        self.0.set(self.0.get().checked_sub(steps).ok_or_else(too_many)?);
        Ok(())
    }
}

/// Of very many outcomes, drops those that are too unlikely to change any digit of a sum.
fn pruned<K, C: FromIterator<(K, f64)>>(outcomes: impl ExactSizeIterator<Item = (K, f64)>) -> C {
    const MANY: usize = 200;
    const NEGLIGIBLE: f64 = 1e-20;
    let least = if outcomes.len() > MANY { NEGLIGIBLE } else { 0.0 };
    outcomes.filter(|(_, odds)| *odds > least).collect()
}

impl Odds {
    pub fn hits(&self) -> usize {
        self.packs.iter().map(|pack| pack.hits).sum()
    }

    /// Each layer's positions in the stack.
    fn spans(&self) -> Vec<Range<usize>> {
        let span = |top: &mut usize, layer: &Vec<usize>| {
            Some(std::mem::replace(top, *top + layer.iter().sum::<usize>())..*top)
        };
        self.layers.iter().scan(0, span).collect()
    }

    /// Hits in the first group are counted only up to `enough`.
    fn joint(&self, groups: [&[usize]; 3], enough: usize, steps: &Steps) -> Fallible<Joint> {
        let mut joint = Joint::from([([0; 3], 1.0)]);
        for (place, pack) in self.packs.iter().enumerate() {
            let (mut own, mut undealt) = (Joint::from([([0; 3], 1.0)]), pack.size);
            for (group, layers) in groups.iter().enumerate() {
                let taken: usize = layers.iter().map(|layer| self.layers[*layer][place]).sum();
                let mut dealt = Joint::new();
                for (so_far, odds) in own {
                    let outcomes =
                        hits_in_draw(undealt, pack.hits - so_far.iter().sum::<usize>(), taken);
                    steps.spend(outcomes.len())?;
                    for (hits, share) in pruned::<_, Distribution>(outcomes.into_iter()) {
                        let mut outcome = so_far;
                        outcome[group] = hits;
                        dealt.insert(outcome, odds * share);
                    }
                }
                (own, undealt) = (pruned(dealt.into_iter()), undealt - taken);
            }
            let mut capped = Joint::new();
            own.into_iter().for_each(|([first, second, third], odds)| {
                *capped
                    .entry(if first >= enough { [enough, 0, 0] } else { [first, second, third] })
                    .or_default() += odds
            });
            steps.spend(joint.len().saturating_mul(capped.len()))?;
            let mut sums = Joint::new();
            for ((a, a_odds), (b, b_odds)) in
                joint.iter().flat_map(|a| capped.iter().map(move |b| (a, b)))
            {
                let sum = if a[0] + b[0] >= enough {
                    [enough, 0, 0]
                } else {
                    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
                };
                *sums.entry(sum).or_default() += a_odds * b_odds;
            }
            joint = pruned(sums.into_iter());
        }
        Ok(joint)
    }

    /// The odds of at least `wanted` hits among the cards at these positions, counted from 0.
    pub fn at_least(&self, wanted: usize, drawn: Range<usize>) -> Fallible<f64> {
        let (spans, steps) = (self.spans(), Steps(limits::ODDS_STEPS.into()));
        let overlap = |layer: &usize| {
            spans[*layer].end.min(drawn.end).saturating_sub(spans[*layer].start.max(drawn.start))
        };
        let (whole, partly): (Vec<usize>, Vec<usize>) = (0..spans.len())
            .filter(|layer| overlap(layer) > 0)
            .partition(|layer| overlap(layer) == spans[*layer].len());
        let (first, last) = partly.split_at(partly.len().min(1));
        let mut draws = BTreeMap::new();
        let mut total = 0.0;
        for ([in_whole, in_first, in_last], odds) in
            self.joint([&whole, first, last], wanted, &steps)?
        {
            let keys = [(first.first(), in_first), (last.first(), in_last)];
            for (layer, hits) in keys {
                draws.entry((layer, hits)).or_insert_with(|| {
                    layer.map_or(vec![(0, 1.0)], |layer| {
                        hits_in_draw(spans[*layer].len(), hits, overlap(layer))
                    })
                });
            }
            let [from_first, from_last] = keys.map(|key| &draws[&key]);
            steps.spend(from_first.len() * from_last.len() / 16)?;
            let with_first = |(a, a_odds): &(usize, f64)| {
                a_odds
                    * from_last
                        .iter()
                        .filter(|(b, _)| in_whole + a + b >= wanted)
                        .map(|(_, b_odds)| b_odds)
                        .sum::<f64>()
            };
            total += odds * from_first.iter().map(with_first).sum::<f64>();
        }
        Ok(total.clamp(0.0, 1.0) + 0.0)
    }

    /// The position of the `nth` hit when all the hits lie as near the top as they can, in `layers`.
    fn earliest<'l>(&self, nth: usize, layers: impl Iterator<Item = &'l Vec<usize>>) -> usize {
        let mut left: Vec<usize> = self.packs.iter().map(|pack| pack.hits).collect();
        let (mut above, mut wanted) = (0, nth);
        for layer in layers {
            let here: usize = left
                .iter_mut()
                .zip(layer)
                .map(|(left, taken)| {
                    std::mem::replace(left, left.saturating_sub(*taken)).min(*taken)
                })
                .sum();
            if here >= wanted {
                break;
            }
            (above, wanted) = (above + layer.iter().sum::<usize>(), wanted - here);
        }
        above + wanted
    }

    /// `nth` is from 1 to the number of hits.
    pub fn until(&self, nth: usize) -> Fallible<Until> {
        let (spans, steps) = (self.spans(), Steps(limits::ODDS_STEPS.into()));
        let size = spans.last().map_or(0, |span| span.end);
        let mut by_position = vec![0.0; size + 1];
        for (layer, span) in spans.iter().enumerate() {
            let above: Vec<usize> = (0..layer).collect();
            for ([before, here, _], odds) in self.joint([&above, &[layer], &[]], nth, &steps)? {
                if before < nth && before + here >= nth {
                    let positions = position_of_hit(span.len(), here, nth - before);
                    steps.spend(positions.len() / 16)?;
                    positions.into_iter().for_each(|(position, share)| {
                        by_position[span.start + position] += odds * share
                    });
                }
            }
        }
        let distribution: Distribution =
            by_position.into_iter().enumerate().filter(|(_, odds)| *odds > 0.0).collect();
        Ok(Until {
            mean: distribution.iter().map(|(position, odds)| *position as f64 * odds).sum(),
            min: self.earliest(nth, self.layers.iter()),
            max: size + 1 - self.earliest(self.hits() + 1 - nth, self.layers.iter().rev()),
            distribution,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn orders<T: Clone>(cards: &[T]) -> Vec<Vec<T>> {
        if cards.is_empty() {
            return vec![Vec::new()];
        }
        let starting_with = |first: usize| {
            orders(&[&cards[..first], &cards[first + 1..]].concat())
                .into_iter()
                .map(move |rest| [&cards[first..=first], &rest].concat())
        };
        (0..cards.len()).flat_map(starting_with).collect()
    }

    fn every_choice(lists: Vec<Vec<Vec<bool>>>) -> Vec<Vec<Vec<bool>>> {
        lists.iter().fold(vec![Vec::new()], |so_far, list| {
            so_far
                .iter()
                .flat_map(|start| {
                    list.iter().map(|next| [start, std::slice::from_ref(next)].concat())
                })
                .collect()
        })
    }

    /// Every way to shuffle the packs, deal the parts and shuffle the layers. All are equally likely.
    fn every_stack(odds: &Odds) -> Vec<Vec<bool>> {
        let packs = odds
            .packs
            .iter()
            .map(|pack| orders(&(0..pack.size).map(|card| card < pack.hits).collect::<Vec<_>>()))
            .collect();
        let stacks = |mut packs: Vec<Vec<bool>>| {
            let layers = odds
                .layers
                .iter()
                .map(|layer| {
                    orders(
                        &packs
                            .iter_mut()
                            .zip(layer)
                            .flat_map(|(pack, taken)| pack.drain(..*taken))
                            .collect::<Vec<_>>(),
                    )
                })
                .collect();
            every_choice(layers).into_iter().map(|layers| layers.concat())
        };
        every_choice(packs).into_iter().flat_map(stacks).collect()
    }

    /// Up to six cards, each with a pack, a layer, and whether it is a hit.
    fn small_pile() -> impl Strategy<Value = Odds> {
        prop::collection::vec((0..3usize, 0..3usize, any::<bool>()), 1..=6).prop_map(|cards| {
            let count = |keep: &dyn Fn(&(usize, usize, bool)) -> bool| {
                cards.iter().filter(|card| keep(card)).count()
            };
            Odds {
                packs: (0..3)
                    .map(|pack| Pack {
                        size: count(&|card| card.0 == pack),
                        hits: count(&|card| card.0 == pack && card.2),
                    })
                    .collect(),
                layers: (0..3)
                    .map(|layer| {
                        (0..3)
                            .map(|pack| count(&|card| (card.0, card.1) == (pack, layer)))
                            .collect()
                    })
                    .collect(),
            }
        })
    }

    proptest! {
        #![proptest_config(seeded(120))]

        #[test]
        fn piles_agree_with_enumeration(odds in small_pile(), from in 0..6usize, length in 0..=6usize, wanted in 0..4usize) {
            let stacks = every_stack(&odds);
            let share = |holds: &dyn Fn(&Vec<bool>) -> bool| stacks.iter().filter(|stack| holds(stack)).count() as f64 / stacks.len() as f64;
            let size = stacks[0].len();
            let drawn = from.min(size)..(from + length).min(size);
            let expected = share(&|stack| stack[drawn.clone()].iter().filter(|is_hit| **is_hit).count() >= wanted);
            prop_assert!((odds.at_least(wanted, drawn).unwrap() - expected).abs() < 1e-12);

            for nth in 1..=odds.hits() {
                let position = |stack: &Vec<bool>| (1..=size).filter(|at| stack[at - 1]).nth(nth - 1).unwrap();
                let until = odds.until(nth).unwrap();
                prop_assert_eq!(Some(until.min), stacks.iter().map(position).min());
                prop_assert_eq!(Some(until.max), stacks.iter().map(position).max());
                prop_assert!((until.distribution.iter().map(|(_, odds)| odds).sum::<f64>() - 1.0).abs() < 1e-12);
                for (at, found) in until.distribution {
                    prop_assert!((found - share(&|stack| position(stack) == at)).abs() < 1e-12);
                }
            }
        }
    }
}
