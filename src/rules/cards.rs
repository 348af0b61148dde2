//! The tests that set each card against other cards: `unique`, `refers` and `same_back`.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::group::{Group, texts};
use super::run::{MOST_NAMED, RuleRun, at_card};
use crate::card_id::CardId;
use crate::diag::{Diagnostic, Fallible, listed, suggest};
use crate::expr::{Value, value};
use crate::game::{Card, RuleField};
use crate::memo::Digest;

/// `unique`: no two cards of a group agree on all the fields.
///
/// Two cards that both leave a field out agree on it. A card that leaves out every one of the
/// fields is passed over.
pub fn unique(run: &mut RuleRun, groups: &[Group], fields: &[RuleField]) -> Fallible<()> {
    for group in groups {
        let mut first_by_values = HashMap::<Vec<String>, CardId>::new();
        for card in &group.cards {
            let values: Option<Vec<Value>> =
                fields.iter().map(|field| run.card_value(card, &field.expr)).collect();
            let Some(values) = values else { continue };
            if values.iter().all(Value::is_none) {
                continue;
            }
            run.has_tested = true;

            let first = *first_by_values.entry(texts(&values)).or_insert(card.id);
            if first != card.id {
                let expr = &fields[0].expr;
                let earlier_span = run.scope.card(first).entry.span_of(expr.names());
                let failure = at_card(repeated_values(run, group, fields, &values), card, expr);
                run.failures.push(failure.see(earlier_span, "the earlier entry"));
            }
        }
    }
    Ok(())
}

fn repeated_values(
    run: &RuleRun,
    group: &Group,
    fields: &[RuleField],
    values: &[Value],
) -> Diagnostic {
    let repeated = std::iter::zip(fields, values)
        .map(|(field, repeated)| format!("{} {}", field.name, value::quoted(repeated)));
    run.failure(group, format!("an earlier entry has {} too", listed(repeated, MOST_NAMED)))
        .hint("change one of them, or make them one entry with more `copies`")
}

/// `refers`: every value of `field` is the `target` of some card in `target_component`.
pub fn refers(
    run: &mut RuleRun,
    groups: &[Group],
    field: &RuleField,
    target_component: usize,
    target: &RuleField,
) -> Fallible<()> {
    let scope = run.scope;
    let component_name = &scope.game.components[target_component].name;
    for group in groups {
        let mut targets = IndexSet::new();
        for card in scope.shown(target_component) {
            targets.extend(texts(&run.values_under(card, target)));
        }
        for card in &group.cards {
            for reference in texts(&run.values_under(card, field)) {
                run.has_tested = true;
                if targets.contains(&reference) {
                    continue;
                }
                let reason = format!(
                    "`{}` is \"{reference}\", which is not the {} of anything in `{component_name}`",
                    field.name, target.name
                );
                let known = targets.iter().map(String::as_str);
                let hint = run.explain_if_shown(|| suggest(&reference, known));
                let failure = run.failure(group, reason).hint(hint);
                run.failures.push(at_card(failure, card, &field.expr));
            }
        }
    }
    Ok(())
}

/// `same_back`: the cards of a group print alike face down. The back that most cards have is taken
/// to be the right one, and each card with another back fails.
pub fn same_back(run: &mut RuleRun, groups: &[Group]) -> Fallible<()> {
    for group in groups {
        let ids: Vec<CardId> = group.cards.iter().map(|card| card.id).collect();
        let mut cards_by_look = IndexMap::<Digest, Vec<&Card>>::new();
        for (card, look) in std::iter::zip(&group.cards, (run.back_looks)(&ids)) {
            cards_by_look.entry(look).or_default().push(card);
        }
        let mut alike: Vec<Vec<&Card>> = cards_by_look.into_values().collect();
        alike.sort_by_key(|cards| Reverse(cards.len()));

        let Some((usual, others)) = alike.split_first() else { continue };
        for card in others.iter().flatten() {
            run.failures.push(different_back(run, group, card, usual[0]));
        }
    }
    Ok(())
}

/// Says that `card` can be told from `usual`. It points at the card's `back` if the entry itself
/// gives one, and else at the entry.
fn different_back(run: &RuleRun, group: &Group, card: &Card, usual: &Card) -> Diagnostic {
    let entry = &card.entry;
    let span = match &entry.back {
        Some(back) if entry.span.contains(&back.span) => &back.span,
        _ => &entry.span,
    };
    let reason = format!("face down, it can be told from \"{}\"", usual.entry.label);
    let hint = "give the cards one size and one `back`, \
        which shows neither their fields nor their deck's name";
    card.blame(run.failure(group, reason).hint(hint).moved_to(span, "the rule"))
}
