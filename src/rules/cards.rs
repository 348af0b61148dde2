//! Tests that name the cards at fault: `each`, `each_pair`, `unique`, `refers` and `same_back`.
//! Also `assert`, which is `each` with no card.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::group::{Group, texts};
use super::{MOST_FAILURES, MOST_NAMED, Trial};
use crate::diag::{Diagnostic, Fallible, excerpt, listed, suggest};
use crate::expr::{EvalFailure, Expr, Lookup, Value, value};
use crate::game::{Card, RuleField};
use crate::limits;

/// Says that an expression is false, with found against expected where it is a comparison.
fn falsehood(expr: &Expr, lookup: Lookup) -> String {
    const LONGEST: usize = 100;
    let compared = expr.sides().and_then(|(left, operator, right)| {
        let words = [
            ("==", ""),
            ("!=", "other than "),
            ("<", "below "),
            ("<=", "at most "),
            (">", "above "),
            (">=", "at least "),
        ];
        let (_, wanted) = words.iter().find(|(symbol, _)| *symbol == operator)?;
        Some(format!(
            "found {}, expected {wanted}{}",
            value::quoted(&left.value(lookup).ok()?),
            value::quoted(&right.value(lookup).ok()?)
        ))
    });
    let inputs = || {
        let short = expr.inputs(lookup).into_iter().filter(|(_, input)| {
            !value::items(input).iter().any(|item| item.is_map() && input.is_array())
        });
        listed(
            short.map(|(name, input)| format!("{name} is {}", value::quoted(&input))),
            MOST_NAMED,
        )
    };
    let reason = compared.unwrap_or_else(inputs);
    format!(
        "`{}` is false{}{reason}",
        excerpt(expr.text(), LONGEST),
        if reason.is_empty() { "" } else { ": " }
    )
}

impl<'s> Trial<'s> {
    /// Only the first failures are shown, so only they are worth explaining.
    fn explained(&self, explain: impl FnOnce() -> String) -> String {
        if self.found.len() < MOST_FAILURES { explain() } else { String::new() }
    }

    pub(super) fn assert(&mut self, group: &Group, expr: &Expr) -> Fallible<()> {
        let lookup = |name: &str| self.lookup(group, name);
        let failure = match expr.evaluate(&lookup) {
            Ok(truth) if truth.is_truthy() => return Ok(()),
            Ok(_) => self.failure(group, falsehood(expr, &lookup)),
            Err(EvalFailure::LeftOut) => self.left_out(expr, &lookup),
            Err(EvalFailure::Error(error)) => error,
        };
        self.found.push(failure);
        Ok(())
    }

    pub(super) fn each(&mut self, group: &Group, expr: &Expr) -> Fallible<()> {
        for card in &group.cards {
            if self.given_value(card, expr, true).is_some_and(|truth| !truth.is_truthy()) {
                let why = self.explained(|| falsehood(expr, &|name| self.scope.lookup(card, name)));
                self.found.push(Trial::on_card(self.failure(group, why), card, expr));
            }
        }
        Ok(())
    }

    pub(super) fn each_pair(&mut self, group: &Group, expr: &Expr) -> Fallible<()> {
        let cards = &group.cards;
        if cards.len() > limits::PAIR_ENTRIES {
            let message = format!(
                "`each_pair` compares up to {} entries, and has {}",
                limits::PAIR_ENTRIES,
                cards.len()
            );
            return Err(
                Diagnostic::limit(message).hint("narrow it with `where`, or split it with `per`")
            );
        }
        self.has_tested |= cards.len() > 1;
        let shared: HashMap<&str, Value> =
            expr.names().map(|name| (name, self.lookup(group, name))).collect();
        let lookup = |a: usize, b: usize| {
            let shared = &shared;
            move |name: &str| match name {
                "a" => cards[a].value.clone(),
                "b" => cards[b].value.clone(),
                _ => shared.get(name).cloned().unwrap_or_else(Value::none),
            }
        };
        let holds = |a: usize, b: usize| matches!(expr.evaluate(&lookup(a, b)), Ok(truth) if truth.is_truthy());
        // A pair that fails in both orders is one failure.
        let failing_order =
            |a: usize, b: usize| [(a, b), (b, a)].into_iter().find(|(a, b)| !holds(*a, *b));
        let failing: Vec<(usize, usize)> = (0..cards.len())
            .into_par_iter()
            .flat_map_iter(|a| (a + 1..cards.len()).filter_map(move |b| failing_order(a, b)))
            .collect();
        for &(a, b) in failing.iter().take(MOST_FAILURES) {
            let (lookup, other) = (lookup(a, b), &cards[b].entry);
            let failure = match expr.evaluate(&lookup) {
                Ok(_) => self.failure(
                    group,
                    format!("with \"{}\" as `b`, {}", other.label, falsehood(expr, &lookup)),
                ),
                Err(EvalFailure::LeftOut) => self.left_out(expr, &lookup),
                Err(EvalFailure::Error(error)) => error,
            };
            self.found.push(
                Trial::on_card(failure, cards[a], expr)
                    .see(&other.span, format!("`b` is \"{}\"", other.label)),
            );
        }
        if let Some(last) = self.found.last_mut().filter(|_| failing.len() > MOST_FAILURES) {
            last.notes.push(format!(
                "and {} more pairs ({} in all)",
                failing.len() - MOST_FAILURES,
                failing.len()
            ));
        }
        Ok(())
    }

    pub(super) fn unique(&mut self, group: &Group, keys: &[RuleField]) -> Fallible<()> {
        let mut seen = HashMap::new();
        for card in &group.cards {
            let values: Option<Vec<Value>> =
                keys.iter().map(|key| self.value(card, &key.expr)).collect();
            let Some(values) = values.filter(|values| !values.iter().all(Value::is_none)) else {
                continue;
            };
            self.has_tested = true;
            let first: &&Card = seen.entry(texts(&values)).or_insert(card);
            if !std::ptr::eq(*first, *card) {
                let shared = listed(
                    keys.iter()
                        .zip(&values)
                        .map(|(key, shared)| format!("{} {}", key.name, value::quoted(shared))),
                    MOST_NAMED,
                );
                let failure = self
                    .failure(group, format!("an earlier entry has {shared} too"))
                    .hint("change one of them, or make them one entry with more `copies`");
                self.found.push(
                    Trial::on_card(failure, card, &keys[0].expr)
                        .see(first.entry.place_of(keys[0].expr.names()), "the earlier entry"),
                );
            }
        }
        Ok(())
    }

    pub(super) fn refers(
        &mut self,
        group: &Group,
        field: &RuleField,
        component: usize,
        target: &RuleField,
    ) -> Fallible<()> {
        let scope = self.scope;
        let known: IndexSet<String> =
            scope.present(component).flat_map(|card| texts(&self.values(card, target))).collect();
        for card in &group.cards {
            for wanted in texts(&self.values(card, field)) {
                self.has_tested = true;
                if !known.contains(&wanted) {
                    let what = format!(
                        "`{}` is \"{wanted}\", which is not the {} of anything in `{}`",
                        field.name, target.name, scope.game.components[component].name
                    );
                    let hint =
                        self.explained(|| suggest(&wanted, known.iter().map(String::as_str)));
                    self.found.push(Trial::on_card(
                        self.failure(group, what).hint(hint),
                        card,
                        &field.expr,
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn same_back(&mut self, group: &Group) -> Fallible<()> {
        let mut by_back = IndexMap::<_, Vec<&Card>>::new();
        let ids: Vec<_> = group.cards.iter().map(|card| card.id).collect();
        for (card, look) in std::iter::zip(&group.cards, (self.backs)(&ids)) {
            by_back.entry(look).or_default().push(card);
        }
        by_back.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
        let mut looks = by_back.values();
        let Some(usual) = looks.next().map(|cards| &cards[0].entry) else { return Ok(()) };
        for card in looks.flatten() {
            let entry = &card.entry;
            let failure =
                self.failure(group, format!("face down, it can be told from \"{}\"", usual.label));
            let own_back =
                entry.back.as_ref().map(|back| &back.span).filter(|span| entry.span.contains(span));
            let failure = failure
                .hint("give the cards one size and one `back`, which shows neither their fields nor their deck's name");
            self.found
                .push(card.blame(failure.moved_to(own_back.unwrap_or(&entry.span), "the rule")));
        }
        Ok(())
    }
}
