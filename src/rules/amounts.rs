//! The tests of how many copies a group has: `count` and `share`.

use super::bound::{AllowedRange, figure};
use super::group::Group;
use super::run::{RuleRun, with_counted_cards};
use crate::diag::Fallible;
use crate::game::Bound;

/// `count`: each group's copies are within the bound.
pub fn count(run: &mut RuleRun, groups: &[Group], bound: &Bound) -> Fallible<()> {
    for group in groups {
        let copies = group.copies();
        let expected = AllowedRange::of(run, group, bound)?;
        if expected.contains(copies as f64) {
            continue;
        }
        let failure = run.failure(group, format!("found {copies}, expected {expected}"));
        let mut failure = with_counted_cards(failure, &group.cards);
        if let [only_card] = group.cards[..] {
            failure.card = Some(only_card.entry.label.clone());
        }
        run.failures.push(failure);
    }
    Ok(())
}

/// `share`: each group's fraction of all the copies in the rule's components is within the bound.
pub fn share(run: &mut RuleRun, groups: &[Group], bound: &Bound) -> Fallible<()> {
    let total: usize = run.cards().map(|card| card.copies).sum();
    for group in groups {
        let copies = group.copies();
        let share = copies as f64 / total.max(1) as f64;
        let expected = AllowedRange::of_fraction(run, group, bound)?;
        if expected.contains(share) {
            continue;
        }
        let share = figure(share);
        let reason = format!("found a share of {share} ({copies} of {total}), expected {expected}");
        let failure = run.failure(group, reason);
        run.failures.push(with_counted_cards(failure, &group.cards));
    }
    Ok(())
}
