//! An exact search for an order of play that meets a card's needs.
//!
//! The card whose needs are to be met is the target. Every track starts at 0, and each turn plays
//! one other card whose own needs are met. The search tries the orders of play depth first, and
//! stops at the first that makes the target playable. Four things keep that quick:
//!
//! - Before it goes deeper, it works out a ceiling: totals that no real play can beat in the turns
//!   that are left. If even those fall short, it turns back.
//! - It tries first the card that brings the target nearest.
//! - The same cards give the same totals in any order, so it explores each set of cards once.
//! - A play that unlocked one target is tried on later targets before any search.
//!
//! None of these drops a play that could succeed, so a reachable card is never called unreachable.
//! The search can still take very long, so it counts its work in steps and gives up at a limit.
//! Steps, unlike seconds, give the same answer on every computer.

use std::collections::{HashMap, HashSet};

use super::class::{CardClass, CardEffect};
use crate::limits;
use crate::memo::Digest;

// What each piece of work costs, where to pass over one giver costs one step.
const STEPS_TO_RAISE_A_CEILING: usize = 8;
const STEPS_TO_RANK_A_CLASS: usize = 8;
const STEPS_TO_TRY_A_PLAY: usize = 16;
const STEPS_FOR_EACH_CARD_OF_A_PLAY: usize = 4;

/// Whether some order of play meets a card's needs.
#[derive(Debug, PartialEq)]
pub enum Reachability {
    Reachable,
    Unreachable(Shortfall),
    /// The search ran out of steps.
    Undecided,
}

/// The track on which an unreachable card falls furthest short.
#[derive(Debug, PartialEq)]
pub struct Shortfall {
    pub track: usize,
    pub needed: f64,
    /// The track's ceiling if `is_short_alone`, and else its total in the play that came nearest.
    pub best: f64,
    /// The track falls short even with no other need to meet.
    pub is_short_alone: bool,
}

/// A class of cards that raises a given track.
#[derive(Clone, Copy)]
struct Giver {
    class: usize,
    amount: f64,
}

/// Cards that can be played one after another, and the totals that they reach.
struct Play {
    /// The class of each card, in ascending order.
    classes: Vec<usize>,
    totals: Vec<f64>,
}

/// A point in the search, after some cards have been played.
struct SearchNode {
    totals: Vec<f64>,
    /// The classes that are still to be tried as the next card, with the most promising last.
    untried: Vec<usize>,
}

/// A class that could be played next, and how promising that is.
struct NextCard {
    class: usize,
    /// How much the target would still need afterwards. Less is better.
    gap: f64,
    /// The sum of all tracks afterwards. Between equal gaps, more is better.
    sum_of_totals: f64,
}

/// The search among one group's cards. It is kept from target to target, with its step count.
pub struct PlaySearch<'a> {
    /// A class is known by its index here.
    classes: &'a [CardClass],
    /// How many cards may be played before the target.
    turns: usize,
    /// For each track, the classes that raise it, the most generous first.
    givers_by_track: Vec<Vec<Giver>>,
    /// The plays that have met some target's needs. They usually meet those of others too.
    successful_plays: Vec<Play>,
    /// For each class, the copies that are neither played nor set aside as the target.
    copies_left: Vec<usize>,
    steps: usize,
}

impl<'a> PlaySearch<'a> {
    pub fn new(classes: &'a [CardClass], track_count: usize, turns: usize) -> PlaySearch<'a> {
        let mut givers_by_track = vec![Vec::new(); track_count];
        for (index, class) in classes.iter().enumerate() {
            for gift in class.effect.gives.iter().filter(|gift| gift.amount > 0.0) {
                givers_by_track[gift.track].push(Giver { class: index, amount: gift.amount });
            }
        }
        for givers in &mut givers_by_track {
            givers.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        }
        PlaySearch {
            classes,
            turns,
            givers_by_track,
            successful_plays: Vec::new(),
            copies_left: classes.iter().map(|class| class.copies).collect(),
            steps: 0,
        }
    }

    /// Decides whether a card of this class can ever be played.
    pub fn reachability(&mut self, class: usize) -> Reachability {
        let target = &self.classes[class].effect;
        let needs_nothing = target.needs.iter().all(|need| need.amount <= 0.0);
        if needs_nothing || self.is_unlocked_by_known_play(class) {
            return Reachability::Reachable;
        }
        if self.steps > limits::REACHABLE_STEPS_PER_RULE {
            return Reachability::Undecided;
        }

        // A copy cannot unlock itself, so one is set aside.
        self.copies_left[class] -= 1;
        let mut played = Vec::new();
        let reachability = self.explore(target, &mut played);
        for played_class in played {
            self.copies_left[played_class] += 1;
        }
        self.copies_left[class] += 1;
        reachability
    }

    /// Whether an earlier play meets this class's needs, and leaves a copy of it to be played.
    fn is_unlocked_by_known_play(&self, class: usize) -> bool {
        let target = &self.classes[class];
        let copies_used = |play: &Play| play.classes.iter().filter(|used| **used == class).count();
        self.successful_plays.iter().any(|play| {
            target.effect.is_playable(&play.totals) && copies_used(play) < target.copies
        })
    }

    /// Searches depth first. It leaves in `played` the classes of the cards that it has taken from
    /// `copies_left`, for the caller to put back.
    fn explore(&mut self, target: &CardEffect, played: &mut Vec<usize>) -> Reachability {
        let start = vec![0.0; self.givers_by_track.len()];
        let ceiling = self.ceiling(&start, self.turns, target);
        if !target.is_playable(&ceiling) {
            return worst_shortfall(target, &ceiling, true);
        }

        let last_step =
            (self.steps + limits::REACHABLE_STEPS_PER_CARD).min(limits::REACHABLE_STEPS_PER_RULE);
        let mut explored = HashSet::new();
        let mut nearest_totals = start.clone();
        // The start, and then one node for each card in `played`.
        let mut path = vec![self.node(start, self.turns, target)];
        while let Some(node) = path.last_mut() {
            let Some(class) = node.untried.pop() else {
                // This is a dead end, so the card that led to it is taken back.
                path.pop();
                if let Some(last_played) = played.pop() {
                    self.copies_left[last_played] += 1;
                }
                continue;
            };

            let totals = self.classes[class].effect.totals_after(&node.totals);
            let mut classes = [played.as_slice(), &[class]].concat();
            classes.sort_unstable();
            self.steps += STEPS_TO_TRY_A_PLAY + classes.len() * STEPS_FOR_EACH_CARD_OF_A_PLAY;
            if self.steps > last_step {
                return Reachability::Undecided;
            }
            let is_new = explored.insert(Digest::of(&classes));
            if !is_new {
                continue;
            }
            if target.is_playable(&totals) {
                self.successful_plays.push(Play { classes, totals });
                return Reachability::Reachable;
            }
            if target.total_gap(&totals) < target.total_gap(&nearest_totals) {
                nearest_totals.clone_from(&totals);
            }

            played.push(class);
            self.copies_left[class] -= 1;
            path.push(self.node(totals, self.turns - played.len(), target));
        }
        worst_shortfall(target, &nearest_totals, false)
    }

    /// The node for these totals. It has nothing to try if the target is out of reach from there.
    fn node(&mut self, totals: Vec<f64>, turns_left: usize, target: &CardEffect) -> SearchNode {
        if turns_left == 0 || !target.is_playable(&self.ceiling(&totals, turns_left, target)) {
            return SearchNode { totals, untried: Vec::new() };
        }
        self.steps += self.classes.len() * STEPS_TO_RANK_A_CLASS;

        let mut candidates = Vec::new();
        for (class, CardClass { effect, .. }) in self.classes.iter().enumerate() {
            // Needs are only ever lower bounds, so a card that raises nothing cannot help.
            if self.copies_left[class] > 0 && effect.raises_a_track() && effect.is_playable(&totals)
            {
                let after = effect.totals_after(&totals);
                let gap = target.total_gap(&after);
                candidates.push(NextCard { class, gap, sum_of_totals: after.iter().sum() });
            }
        }
        candidates.sort_by(|a, b| {
            b.gap.total_cmp(&a.gap).then(a.sum_of_totals.total_cmp(&b.sum_of_totals))
        });
        let untried = candidates.into_iter().map(|candidate| candidate.class).collect();
        SearchNode { totals, untried }
    }

    /// Totals that no real play can beat in `turns_left` more turns.
    ///
    /// They come from an easier game. At each turn every track plays its own best card, from its
    /// own copy of the cards that are left, and no card lowers a track. That game ends early once
    /// it meets the target's needs, since the caller asks only whether it can.
    fn ceiling(&mut self, totals: &[f64], turns_left: usize, target: &CardEffect) -> Vec<f64> {
        let mut ceiling = totals.to_vec();
        // For each track, the copies of each class that it has played.
        let mut used_by_track = vec![HashMap::<usize, usize>::new(); totals.len()];
        for _ in 0..turns_left {
            let before = ceiling.clone();
            for (track, givers) in self.givers_by_track.iter().enumerate() {
                let used = &mut used_by_track[track];
                let best = givers.iter().position(|giver| {
                    self.classes[giver.class].effect.is_playable(&before)
                        && used.get(&giver.class).copied().unwrap_or(0)
                            < self.copies_left[giver.class]
                });
                let passed_over = best.unwrap_or(givers.len());
                self.steps += passed_over + STEPS_TO_RAISE_A_CEILING;
                if let Some(best) = best {
                    let giver = givers[best];
                    *used.entry(giver.class).or_default() += 1;
                    ceiling[track] += giver.amount;
                }
            }
            if ceiling == before || target.is_playable(&ceiling) {
                break;
            }
        }
        ceiling
    }
}

/// Calls the target unreachable, and names the need that these totals miss by the most.
fn worst_shortfall(target: &CardEffect, totals: &[f64], is_short_alone: bool) -> Reachability {
    let worst = target.needs.iter().max_by(|a, b| a.gap(totals).total_cmp(&b.gap(totals)));
    let Some(need) = worst else { return Reachability::Reachable };
    Reachability::Unreachable(Shortfall {
        track: need.track,
        needed: need.amount,
        best: totals[need.track],
        is_short_alone,
    })
}
