//! An exact search for an order of play that meets a card's needs.
//!
//! Branches are cut only by a bound that no real play can beat, so a reachable card is never
//! called unreachable.

use std::collections::HashSet;

use crate::limits;
use crate::memo::Digest;
use crate::rules::bound::TOLERANCE;

/// Cards that need and give the same. Amounts are by track.
#[derive(Debug)]
pub struct Kind {
    pub needs: Vec<(usize, f64)>,
    pub gives: Vec<(usize, f64)>,
    pub copies: usize,
}

impl Kind {
    fn is_playable(&self, totals: &[f64]) -> bool {
        self.needs.iter().all(|(track, needed)| totals[*track] >= needed - TOLERANCE)
    }

    fn shortfall(&self, totals: &[f64]) -> f64 {
        self.needs.iter().map(|(track, needed)| (needed - totals[*track]).max(0.0)).sum()
    }

    fn added_to(&self, totals: &[f64]) -> Vec<f64> {
        let mut totals = totals.to_vec();
        self.gives.iter().for_each(|(track, given)| totals[*track] += given);
        totals
    }
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Reachable,
    /// `is_alone`: the track falls short even with no other need to meet.
    Short {
        track: usize,
        needed: f64,
        best: f64,
        is_alone: bool,
    },
    Undecided,
}

/// The totals after some cards, and the kinds still to try next, best last.
struct Branch {
    totals: Vec<f64>,
    untried: Vec<usize>,
}

pub struct Search<'k> {
    kinds: &'k [Kind],
    /// How many cards may be played first.
    depth: usize,
    /// For each track, the kinds that raise it, the most generous first.
    givers: Vec<Vec<(usize, f64)>>,
    /// Plays that met some card's needs, with their totals. They usually meet others' too.
    plays: Vec<(Vec<usize>, Vec<f64>)>,
    /// The copies of each kind that are still in hand.
    left: Vec<usize>,
    steps: usize,
}

impl<'k> Search<'k> {
    pub fn new(kinds: &'k [Kind], tracks: usize, depth: usize) -> Search<'k> {
        let mut givers = vec![Vec::new(); tracks];
        for (place, kind) in kinds.iter().enumerate() {
            kind.gives
                .iter()
                .filter(|(_, given)| *given > 0.0)
                .for_each(|(track, given)| givers[*track].push((place, *given)));
        }
        givers.iter_mut().for_each(|kinds| kinds.sort_by(|(_, a), (_, b)| b.total_cmp(a)));
        Search {
            kinds,
            depth,
            givers,
            plays: Vec::new(),
            left: kinds.iter().map(|kind| kind.copies).collect(),
            steps: 0,
        }
    }

    /// Totals that `turns` more cards cannot beat: at each turn, every track gets its own best card.
    fn ceiling(&mut self, totals: &[f64], turns: usize, target: &Kind) -> Vec<f64> {
        let mut ceiling = totals.to_vec();
        let mut used = vec![std::collections::HashMap::<usize, usize>::new(); totals.len()];
        for _ in 0..turns {
            let before = ceiling.clone();
            for (track, givers) in self.givers.iter().enumerate() {
                let is_open = |(kind, _): &(usize, f64)| {
                    self.kinds[*kind].is_playable(&before)
                        && used[track].get(kind).copied().unwrap_or(0) < self.left[*kind]
                };
                let best = givers.iter().position(is_open);
                self.steps += best.unwrap_or(givers.len()) + 8;
                if let Some((kind, given)) = best.map(|best| givers[best]) {
                    *used[track].entry(kind).or_default() += 1;
                    ceiling[track] += given;
                }
            }
            if ceiling == before || target.is_playable(&ceiling) {
                break;
            }
        }
        ceiling
    }

    fn branch(&mut self, totals: Vec<f64>, turns: usize, target: &Kind) -> Branch {
        if turns == 0 || !target.is_playable(&self.ceiling(&totals, turns, target)) {
            return Branch { totals, untried: Vec::new() };
        }
        self.steps += self.kinds.len() * 8;
        // Needs are only ever lower bounds, so a card that raises nothing cannot help.
        let helps = |kind: &Kind| kind.gives.iter().any(|(_, given)| *given > 0.0);
        let open = self.kinds.iter().enumerate().filter(|(place, kind)| {
            self.left[*place] > 0 && helps(kind) && kind.is_playable(&totals)
        });
        let mut ranked: Vec<_> = open
            .map(|(place, kind)| (place, kind.added_to(&totals)))
            .map(|(place, after)| (place, target.shortfall(&after), after.iter().sum::<f64>()))
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.2.total_cmp(&b.2)));
        Branch { totals, untried: ranked.into_iter().map(|(place, ..)| place).collect() }
    }

    fn short(target: &Kind, totals: &[f64], is_alone: bool) -> Verdict {
        let worst = target.needs.iter().max_by(|(a, a_needed), (b, b_needed)| {
            (a_needed - totals[*a]).total_cmp(&(b_needed - totals[*b]))
        });
        worst.map_or(Verdict::Reachable, |&(track, needed)| Verdict::Short {
            track,
            needed,
            best: totals[track],
            is_alone,
        })
    }

    /// Depth first, leaving in `played` the cards that are out of hand.
    fn explore(&mut self, target: &Kind, played: &mut Vec<usize>) -> Verdict {
        let start = vec![0.0; self.givers.len()];
        let ceiling = self.ceiling(&start, self.depth, target);
        if !target.is_playable(&ceiling) {
            return Search::short(target, &ceiling, true);
        }
        let last_step = (self.steps + limits::REACHABLE_STEPS.0).min(limits::REACHABLE_STEPS.1);
        let mut seen = HashSet::new();
        let mut nearest = start.clone();
        let mut branches = vec![self.branch(start, self.depth, target)];
        while let Some(branch) = branches.last_mut() {
            let Some(kind) = branch.untried.pop() else {
                branches.pop();
                played.pop().into_iter().for_each(|kind| self.left[kind] += 1);
                continue;
            };
            let totals = self.kinds[kind].added_to(&branch.totals);
            // The same cards give the same totals in any order.
            let mut hand = [played.as_slice(), &[kind]].concat();
            hand.sort_unstable();
            self.steps += 16 + hand.len() * 4;
            if self.steps > last_step {
                return Verdict::Undecided;
            }
            if !seen.insert(Digest::of(&hand)) {
                continue;
            }
            if target.is_playable(&totals) {
                self.plays.push((hand, totals));
                return Verdict::Reachable;
            }
            if target.shortfall(&totals) < target.shortfall(&nearest) {
                nearest.clone_from(&totals);
            }
            played.push(kind);
            self.left[kind] -= 1;
            branches.push(self.branch(totals, self.depth - played.len(), target));
        }
        Search::short(target, &nearest, false)
    }

    pub fn verdict(&mut self, kind: usize) -> Verdict {
        let target = &self.kinds[kind];
        let spares_one =
            |played: &[usize]| played.iter().filter(|own| **own == kind).count() < target.copies;
        if target.needs.iter().all(|(_, needed)| *needed <= 0.0)
            || self
                .plays
                .iter()
                .any(|(played, totals)| target.is_playable(totals) && spares_one(played))
        {
            return Verdict::Reachable;
        }
        if self.steps > limits::REACHABLE_STEPS.1 {
            return Verdict::Undecided;
        }
        // A copy cannot unlock itself.
        let mut played = Vec::new();
        self.left[kind] -= 1;
        let verdict = self.explore(target, &mut played);
        played.into_iter().chain([kind]).for_each(|kind| self.left[kind] += 1);
        verdict
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn by_trying_every_order(
        kinds: &[Kind],
        left: &mut [usize],
        totals: &[f64],
        turns: usize,
        target: &Kind,
    ) -> bool {
        target.is_playable(totals)
            || (0..kinds.len()).any(|kind| {
                if turns == 0 || left[kind] == 0 || !kinds[kind].is_playable(totals) {
                    return false;
                }
                left[kind] -= 1;
                let reaches = by_trying_every_order(
                    kinds,
                    left,
                    &kinds[kind].added_to(totals),
                    turns - 1,
                    target,
                );
                left[kind] += 1;
                reaches
            })
    }

    fn kind() -> impl Strategy<Value = Kind> {
        let amounts = |range: std::ops::Range<i32>| {
            prop::array::uniform3(range).prop_map(|amounts| {
                amounts
                    .into_iter()
                    .map(f64::from)
                    .enumerate()
                    .filter(|(_, amount)| *amount != 0.0)
                    .collect::<Vec<_>>()
            })
        };
        (prop_oneof![Just(Vec::new()), amounts(0..3), amounts(-1..7)], amounts(-1..4), 1..3usize)
            .prop_map(|(needs, gives, copies)| Kind { needs, gives, copies })
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn verdicts_agree_with_trying_every_order(kinds in prop::collection::vec(kind(), 1..7), depth in 0..5usize) {
            let mut search = Search::new(&kinds, 3, depth);
            for (place, target) in kinds.iter().enumerate() {
                let mut left: Vec<usize> = kinds.iter().map(|kind| kind.copies).collect();
                left[place] -= 1;
                let verdict = search.verdict(place);
                prop_assert_ne!(&verdict, &Verdict::Undecided);
                prop_assert_eq!(verdict == Verdict::Reachable, by_trying_every_order(&kinds, &mut left, &[0.0; 3], depth, target));
            }
        }
    }
}
