//! Checks the search against trying every order of play, on small random decks.

use std::ops::Range;

use proptest::prelude::*;

use super::class::{CardClass, CardEffect, TrackAmount};
use super::search::{PlaySearch, Reachability};
use crate::seeded;

const TRACKS: usize = 3;

fn is_reached_by_some_order(
    classes: &[CardClass],
    copies_left: &mut [usize],
    totals: &[f64],
    turns: usize,
    target: &CardEffect,
) -> bool {
    if target.is_playable(totals) {
        return true;
    }
    if turns == 0 {
        return false;
    }
    for (index, class) in classes.iter().enumerate() {
        if copies_left[index] == 0 || !class.effect.is_playable(totals) {
            continue;
        }
        let after = class.effect.totals_after(totals);
        copies_left[index] -= 1;
        let is_reached = is_reached_by_some_order(classes, copies_left, &after, turns - 1, target);
        copies_left[index] += 1;
        if is_reached {
            return true;
        }
    }
    false
}

/// An amount from `range` for each track, without the zeros.
fn any_amounts(range: Range<i32>) -> impl Strategy<Value = Vec<TrackAmount>> {
    prop::array::uniform::<_, TRACKS>(range).prop_map(|amounts| {
        let non_zero = amounts.into_iter().enumerate().filter(|(_, amount)| *amount != 0);
        non_zero.map(|(track, amount)| TrackAmount { track, amount: amount.into() }).collect()
    })
}

fn any_class() -> impl Strategy<Value = CardClass> {
    let needs = prop_oneof![Just(Vec::new()), any_amounts(0..3), any_amounts(-1..7)];
    (needs, any_amounts(-1..4), 1..3usize).prop_map(|(needs, gives, copies)| CardClass {
        effect: CardEffect { needs, gives },
        copies,
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn verdicts_agree_with_trying_every_order(
        classes in prop::collection::vec(any_class(), 1..7),
        turns in 0..5usize,
    ) {
        let mut search = PlaySearch::new(&classes, TRACKS, turns);
        for (index, target) in classes.iter().enumerate() {
            let mut copies_left: Vec<usize> = classes.iter().map(|class| class.copies).collect();
            copies_left[index] -= 1;
            let start = [0.0; TRACKS];
            let expected =
                is_reached_by_some_order(&classes, &mut copies_left, &start, turns, &target.effect);

            let reachability = search.reachability(index);
            prop_assert_ne!(&reachability, &Reachability::Undecided);
            prop_assert_eq!(reachability == Reachability::Reachable, expected);
        }
    }
}
