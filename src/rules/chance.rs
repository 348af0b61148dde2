//! The `chance` test: the odds of drawing the picked cards.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::bound::{AllowedRange, figure, positive_count, whole_count};
use super::group::Group;
use super::run::RuleRun;
use crate::card_id::CardId;
use crate::diag::{Fallible, counted};
use crate::expr::Expr;
use crate::game::{Bound, Want};
use crate::odds::{DrawPile, WantedCount, with_mulligans};

/// The settings of a `chance` test.
pub struct ChanceTest<'a> {
    /// The number of cards in a hand.
    pub draw: &'a Expr,
    /// How many picked cards a hand must have, at least. The default is 1.
    pub hits: Option<&'a Expr>,
    /// How many hands are dealt, one after another. The default is 1.
    pub hands: Option<&'a Expr>,
    /// What a hand must have all at once, in the place of `hits`.
    pub wants: &'a [Want],
    /// How often a hand may be drawn again. The default is 0.
    pub mulligans: Option<&'a Expr>,
    pub bound: &'a Bound,
}

/// A hand whose chance is outside the bound.
struct FailingHand {
    /// It counts from 0, in the order of dealing.
    index: usize,
    chance: f64,
    /// How far the chance is from the nearer end of the bound.
    miss: f64,
}

/// For each hand taken alone, the chance that it has enough of a group's cards is within the bound.
pub fn chance(run: &mut RuleRun, groups: &[Group], test: &ChanceTest) -> Fallible<()> {
    // A broken pile is reported once, on its own.
    let Ok(pile) = DrawPile::of(run.scope, &run.rule.components, run.rule.pile) else {
        return Ok(());
    };
    for group in groups {
        test_group(run, group, &pile, test)?;
    }
    Ok(())
}

/// Records at most one failure, for the hand that is furthest from the bound.
fn test_group(
    run: &mut RuleRun,
    group: &Group,
    pile: &DrawPile,
    test: &ChanceTest,
) -> Fallible<()> {
    let draw = positive_count(run, group, test.draw)?;
    let hits = test.hits.map_or(Ok(1), |hits| positive_count(run, group, hits))?;
    let hands = test.hands.map_or(Ok(1), |hands| positive_count(run, group, hands))?;
    let expected = AllowedRange::of_fraction(run, group, test.bound)?;
    if draw.saturating_mul(hands) > pile.size() {
        let cards = counted(pile.size(), "card");
        let reason = format!("found {cards}, too few to deal {} of {draw}", counted(hands, "hand"));
        run.failures.push(run.failure(group, reason));
        return Ok(());
    }

    let mulligans = test.mulligans.map_or(Ok(0), |count| whole_count(run, group, count, 0))?;
    let wants: Vec<_> =
        test.wants.iter().map(|want| wanted(run, group, want)).collect::<Fallible<_>>()?;
    let want_odds = (!wants.is_empty()).then(|| pile.want_odds(&wants));
    let odds = pile.odds(&group.cards);
    // In a plain deck every hand has the same odds, so the first stands for all.
    let hands_to_test = if run.rule.pile.is_some() { hands } else { 1 };
    let mut worst: Option<FailingHand> = None;
    for index in 0..hands_to_test {
        let positions = index * draw..(index + 1) * draw;
        let first_hand = match &want_odds {
            Some(want_odds) => want_odds.probability(positions)?,
            None => odds.at_least(hits, positions)?,
        };
        let chance = with_mulligans(first_hand, mulligans);
        if expected.contains(chance) {
            continue;
        }
        let miss = distance_outside(&expected, chance);
        if worst.as_ref().is_none_or(|worst| miss.total_cmp(&worst.miss) == Ordering::Greater) {
            worst = Some(FailingHand { index, chance, miss });
        }
    }
    let Some(worst) = worst else { return Ok(()) };

    let which_hand =
        if hands_to_test > 1 { format!(" in hand {}", worst.index + 1) } else { String::new() };
    let reason =
        format!("found a chance of {}{which_hand}, expected {expected}", figure(worst.chance));
    let goal = match want_odds {
        Some(odds) => {
            let matches: Vec<String> =
                odds.matches().iter().map(|count| counted(*count, "card")).collect();
            format!("all wants (met by {})", matches.join(" and "))
        }
        None => format!("at least {hits} of {}", counted(odds.hits(), "picked card")),
    };
    let mut note = format!("that is for {goal} in a draw of {draw} from {}", pile.size());
    if mulligans > 0 {
        note += &format!(", with {}", counted(mulligans, "mulligan"));
    }
    run.failures.push(run.failure(group, reason).note(note));
    Ok(())
}

/// How many cards a want asks for, and those of the group that count for it.
fn wanted(
    run: &mut RuleRun,
    group: &Group,
    want: &Want,
) -> Fallible<(WantedCount, HashSet<CardId>)> {
    // This refuses a `min` that is above the `max`.
    AllowedRange::of(run, group, &want.count)?;
    let end =
        |end: &Option<Expr>| end.as_ref().map(|expr| whole_count(run, group, expr, 0)).transpose();
    let max = end(&want.count.max)?;
    let min = end(&want.count.min)?.unwrap_or(usize::from(max.is_none()));
    let mut cards = HashSet::new();
    for card in &group.cards {
        match want.filter.picks(&|name| run.scope.lookup(card, name)) {
            Ok(true) => {
                cards.insert(card.id);
            }
            Ok(false) => {}
            Err(error) => run.record_card_error(error, card, &want.filter),
        }
    }
    Ok((WantedCount { min, max }, cards))
}

fn distance_outside(expected: &AllowedRange, chance: f64) -> f64 {
    if expected.is_too_low(chance) {
        expected.min.unwrap_or(0.0) - chance
    } else {
        chance - expected.max.unwrap_or(1.0)
    }
}
