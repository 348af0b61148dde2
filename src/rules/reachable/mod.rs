//! The `reachable` test: can each card's needs be met by playing other cards first?
//!
//! This file reads the cards and words the failures. `search` does the work.

mod class;
mod search;
#[cfg(test)]
mod tests;

use indexmap::{IndexMap, IndexSet};

use super::bound::{figure, positive_count};
use super::group::Group;
use super::run::{RuleRun, at_card};
use crate::diag::{Code, Diagnostic, Fallible, counted};
use crate::expr::{Expr, Value, value};
use crate::game::{Card, RuleField};
use class::{CardClass, CardEffect, TrackAmount};
use search::{PlaySearch, Reachability, Shortfall};

/// The name of the one track that there is when a field is a plain number, and not a table.
const UNNAMED_TRACK: &str = "";

/// The settings of a `reachable` test.
pub struct ReachableTest<'a> {
    /// The totals that the tracks must have before a card can be played.
    pub needs: &'a RuleField,
    /// What playing a card adds to the tracks.
    pub gives: &'a RuleField,
    /// How many cards can be played in all, counting the one that is tested.
    pub slots: &'a Expr,
}

/// Every card of a group can be played, after few enough other cards of that group.
pub fn reachable(run: &mut RuleRun, groups: &[Group], test: &ReachableTest) -> Fallible<()> {
    for group in groups {
        test_group(run, group, test)?;
    }
    Ok(())
}

fn test_group(run: &mut RuleRun, group: &Group, test: &ReachableTest) -> Fallible<()> {
    let turns = positive_count(run, group, test.slots)? - 1;

    let mut tracks = IndexSet::new();
    let mut cards_by_effect = IndexMap::<CardEffect, Vec<&Card>>::new();
    for card in &group.cards {
        let needs = read_amounts(run, card, test.needs, &mut tracks);
        let gives = read_amounts(run, card, test.gives, &mut tracks);
        cards_by_effect.entry(CardEffect { needs, gives }).or_default().push(card);
    }
    let mut classes = Vec::new();
    for (effect, cards) in &cards_by_effect {
        let copies = cards.iter().map(|card| card.copies).sum();
        classes.push(CardClass { effect: effect.clone(), copies });
    }

    let mut search = PlaySearch::new(&classes, tracks.len(), turns);
    for (class, cards) in cards_by_effect.values().enumerate() {
        let diagnostic = match search.reachability(class) {
            Reachability::Reachable => continue,
            Reachability::Unreachable(shortfall) => {
                let track = match tracks[shortfall.track].as_str() {
                    UNNAMED_TRACK => &test.gives.name,
                    name => name,
                };
                run.failure(group, describe(&shortfall, track, turns))
                    .hint("lower what it needs, or add cards that give more")
            }
            Reachability::Undecided => undecided(run, turns),
        };
        for card in cards {
            run.failures.push(at_card(diagnostic.clone(), card, &test.needs.expr));
        }
    }
    Ok(())
}

/// The non-zero amounts in a card's field, in the order of `tracks`. A track that is met for the
/// first time is added to `tracks`. A field that is left out has no amounts.
fn read_amounts(
    run: &mut RuleRun,
    card: &Card,
    field: &RuleField,
    tracks: &mut IndexSet<String>,
) -> Vec<TrackAmount> {
    let given = run.card_value(card, &field.expr).unwrap_or_else(Value::none);
    let members: Vec<(&str, &Value)> = if given.is_map() {
        value::members(&given).collect()
    } else {
        vec![(UNNAMED_TRACK, &given)]
    };
    let mut amounts = Vec::new();
    for (track_name, member) in members {
        if member.is_none() {
            continue;
        }
        let Some(amount) = value::as_number(member) else {
            run.record_card_error(not_amounts(run, field, &given), card, &field.expr);
            continue;
        };
        if amount != 0.0 {
            let (track, _) = tracks.insert_full(track_name.to_owned());
            amounts.push(TrackAmount { track, amount });
        }
    }
    amounts.sort_unstable_by_key(|amount| amount.track);
    amounts
}

fn not_amounts(run: &RuleRun, field: &RuleField, given: &Value) -> Diagnostic {
    let given = value::quoted(given);
    let message = format!("`{}` is {given}, not a number or a table of numbers", field.name);
    Diagnostic::new(Code::BadValue, message)
        .at(&run.rule.span)
        .hint("write it like { food = 2 }, or in a spreadsheet as columns like `adds.food`")
}

fn describe(shortfall: &Shortfall, track: &str, turns: usize) -> String {
    let needed = figure(shortfall.needed);
    let best = figure(shortfall.best);
    let other_cards = counted(turns, "other card");
    if shortfall.is_short_alone {
        format!("it needs {needed} of `{track}`, and {other_cards} can give at most {best}")
    } else {
        format!(
            "{other_cards} cannot meet all its needs at once; \
             the nearest play found gives {best} of the {needed} of `{track}`"
        )
    }
}

fn undecided(run: &RuleRun, turns: usize) -> Diagnostic {
    let name = &run.rule.name;
    let other_cards = counted(turns, "other card");
    let message = format!("rule \"{name}\" cannot decide whether {other_cards} can meet its needs");
    Diagnostic::new(Code::RuleUndecided, message)
        .at(&run.rule.span)
        .hint("check this card by hand, or give the rule fewer cards or `slots`")
}
