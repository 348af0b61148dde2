//! One run of one rule: how its tests read cards, and how they word and record failures.

use std::fmt::Display;

use indexmap::IndexMap;

use super::group::Group;
use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, listed};
use crate::expr::{EvalFailure, Expr, Lookup, Value, value};
use crate::game::{Card, Rule, RuleField, Scope};
use crate::memo::Digest;

/// The most failures that are reported for one run.
pub const MOST_FAILURES: usize = 10;
/// The most cards or values that one failure lists.
pub const MOST_NAMED: usize = 10;

/// Gives a digest for each of these cards, equal for those that print alike face down.
pub type BackLooks<'a> = &'a dyn Fn(&[CardId]) -> Vec<Digest>;

/// One rule being tested at one player count, with what it has found so far.
pub struct RuleRun<'a> {
    pub rule: &'a Rule,
    pub scope: &'a Scope,
    pub back_looks: BackLooks<'a>,
    /// Where the rule does not hold, and where it could not be evaluated for a card.
    pub failures: Vec<Diagnostic>,
    /// Whether the rule has had anything to test.
    pub has_tested: bool,
}

impl<'a> RuleRun<'a> {
    pub fn new(rule: &'a Rule, scope: &'a Scope, back_looks: BackLooks<'a>) -> RuleRun<'a> {
        RuleRun { rule, scope, back_looks, failures: Vec::new(), has_tested: false }
    }

    /// The cards of the rule's components that have copies, before `where` picks among them.
    pub fn cards(&self) -> impl Iterator<Item = &'a Card> + use<'a> {
        let scope = self.scope;
        self.rule.components.iter().flat_map(move |component| scope.present(*component))
    }

    /// The cards that the errors among the failures are about.
    pub fn cards_at_fault(&self) -> impl Iterator<Item = CardId> {
        let errors = self.failures.iter().filter(|failure| failure.is_error());
        errors.flat_map(|error| error.card_ids.iter().copied())
    }

    /// The value of a name in an expression about a whole group, such as a bound.
    pub fn group_lookup(&self, group: &Group, name: &str) -> Value {
        if let Some(known) = value::member(self.scope.globals(), name).or(group.value_of(name)) {
            return known.clone();
        }
        match self.rule.components.first() {
            Some(component) if name == "deck" => self.scope.deck(*component),
            _ => self.scope.global(name),
        }
    }

    /// An expression's value for a card, which is `Value::none()` if it rests on a left-out field.
    /// If it cannot be evaluated, this records the error and returns `None`.
    pub fn card_value(&mut self, card: &Card, expr: &Expr) -> Option<Value> {
        match expr.value(&|name| self.scope.lookup(card, name)) {
            Ok(card_value) => Some(card_value),
            Err(error) => {
                self.record_card_error(error, card, expr);
                None
            }
        }
    }

    /// Like `card_value`, but to order, search or look into a left-out field is an error too.
    pub fn strict_card_value(&mut self, card: &Card, expr: &Expr) -> Option<Value> {
        let lookup = |name: &str| self.scope.lookup(card, name);
        let error = match expr.evaluate(&lookup) {
            Ok(card_value) => return Some(card_value),
            Err(failure) => self.evaluation_error(failure, expr, &lookup),
        };
        self.record_card_error(error, card, expr);
        None
    }

    /// The values that a card counts under: a list's items, a table's non-zero keys, or the one
    /// value. Each is there once, and there are none if the field is left out or empty.
    pub fn values_under(&mut self, card: &Card, field: &RuleField) -> Vec<Value> {
        let field_value = self.card_value(card, &field.expr).unwrap_or_else(Value::none);
        let values: Vec<Value> = if field_value.is_map() {
            let non_zero = value::members(&field_value).filter(|(_, member)| member.is_truthy());
            non_zero.map(|(key, _)| key.into()).collect()
        } else {
            value::items(&field_value).to_vec()
        };
        let mut by_text = IndexMap::with_capacity(values.len());
        for item in values {
            let text = value::text(&item);
            if !text.is_empty() {
                by_text.insert(text, item);
            }
        }
        by_text.into_values().collect()
    }

    /// Says that the rule does not hold for a group. It points at the rule's own line, and is not
    /// yet recorded.
    pub fn failure(&self, group: &Group, reason: impl Display) -> Diagnostic {
        let name = &self.rule.name;
        let message = if group.shared.is_empty() {
            format!("rule \"{name}\" failed: {reason}")
        } else {
            format!("rule \"{name}\" failed for {}: {reason}", group.label())
        };
        Diagnostic::new(Code::RuleFailed, message)
            .severity(self.rule.severity)
            .at(&self.rule.span)
            .hint("change the cards, or the rule if the game has changed")
    }

    /// Says why an expression has no value.
    pub fn evaluation_error(
        &self,
        failure: EvalFailure,
        expr: &Expr,
        lookup: Lookup,
    ) -> Diagnostic {
        match failure {
            EvalFailure::LeftOut => self.left_out_error(expr, lookup),
            EvalFailure::Error(error) => error,
        }
    }

    /// Says that the rule needs a field which is left out, and names the field if it can.
    pub fn left_out_error(&self, expr: &Expr, lookup: Lookup) -> Diagnostic {
        let mut left_out = Vec::new();
        for (name, input) in expr.inputs(lookup) {
            if input.is_none() {
                left_out.push(format!("`{}`", name.trim_start_matches("card.")));
            }
        }
        let needed =
            if left_out.is_empty() { "a value".to_owned() } else { listed(left_out, MOST_NAMED) };
        let message = format!("rule \"{}\" needs {needed}, which is left out", self.rule.name);
        Diagnostic::new(Code::MissingField, message)
            .at(&self.rule.span)
            .hint("give the field, narrow the rule with `where`, or use `| default(value=0)`")
    }

    /// Records that `expr` has no usable value for a card.
    pub fn record_card_error(&mut self, error: Diagnostic, card: &Card, expr: &Expr) {
        // A field that failed its declaration has been reported already.
        if !card.entry.is_faulty {
            self.failures.push(at_card(error, card, expr));
        }
    }

    /// The explanation for the next failure. It is empty, and is not worked out, if there are
    /// already so many failures that the next will not be shown.
    pub fn explain_if_shown(&self, explain: impl FnOnce() -> String) -> String {
        let latest = self.failures.iter().rev().take(MOST_FAILURES);
        let reported = latest.filter(|failure| !self.is_allowed(failure)).count();
        if reported < MOST_FAILURES { explain() } else { String::new() }
    }

    /// Whether a failure is a warning that the game, or the component of its cards, allows.
    pub fn is_allowed(&self, failure: &Diagnostic) -> bool {
        self.scope.game.allows(failure)
    }
}

/// Moves a diagnostic from the rule to a card's line, at the first field that `expr` reads.
pub fn at_card(diagnostic: Diagnostic, card: &Card, expr: &Expr) -> Diagnostic {
    let field_span = card.entry.span_of(expr.names());
    card.blame(diagnostic.moved_to(field_span, "the rule"))
}

/// Adds the cards that make up a failed count. A few are each pointed at; more are listed in a note.
pub fn with_counted_cards(mut diagnostic: Diagnostic, cards: &[&Card]) -> Diagnostic {
    const MOST_POINTED_AT: usize = 4;
    let label = |card: &Card| format!("\"{}\" × {}", card.entry.label, card.copies);
    if cards.len() > MOST_POINTED_AT {
        let with_lines =
            cards.iter().map(|card| format!("{} (line {})", label(card), card.entry.span.line()));
        return diagnostic.note(format!("counted {}", listed(with_lines, MOST_NAMED)));
    }
    for card in cards {
        diagnostic = diagnostic.see(&card.entry.span, label(card));
    }
    diagnostic
}
