//! What a rule reads, checked before it runs: its names must exist, and its components must be whole.

use super::dispatch::{OtherExpression, other_expression};
use crate::diag::{Code, Diagnostic};
use crate::expr::{Expr, Names, Value, value};
use crate::game::{Rule, Scope};

/// An error for each name that the rule uses and that nothing has.
pub fn unknown_names(rule: &Rule, scope: &Scope) -> Vec<Diagnostic> {
    let mut errors = Vec::new();

    let card_names = scope.names(&rule.components);
    let per = rule.per.iter().map(|field| &field.expr);
    for expr in rule.filter.iter().chain(per).chain(rule.test.card_expressions()) {
        errors.extend(expr.check(&card_names));
    }

    let group_names = group_names(rule, scope);
    let sample_card = scope.sample(&rule.components);
    for expr in rule.test.group_expressions() {
        for error in expr.check(&group_names) {
            errors.push(explain_card_field(error, expr, &sample_card));
        }
    }

    match other_expression(&rule.test) {
        Some(OtherExpression::Pair(expr)) => {
            let pair_names = group_names.with("a", sample_card.clone()).with("b", sample_card);
            errors.extend(expr.check(&pair_names));
        }
        Some(OtherExpression::Target { component, expr }) => {
            errors.extend(expr.check(&scope.names(&[component])));
        }
        None => {}
    }
    errors
}

/// The names that an expression about a whole group can use, which `RuleRun::group_lookup` knows.
fn group_names(rule: &Rule, scope: &Scope) -> Names {
    let per = rule.per.iter().map(|field| (field.name.as_str(), Value::none()));
    let deck = rule.components.first().map(|component| ("deck", scope.deck(*component)));
    Names::default()
        .with_members(&value::table(per.chain(deck)))
        .with_members(scope.globals())
        .or(&scope.global_names())
}

/// Rewords "no card has this field" where the cards do have it, but the expression is about a
/// whole group. Any other error is returned as it is.
fn explain_card_field(mut error: Diagnostic, expr: &Expr, sample_card: &Value) -> Diagnostic {
    let name = error.span.as_ref().map_or("", |span| span.text()).to_owned();
    let is_unknown_name = error.code == Code::UnknownField && expr.names().any(|read| read == name);
    if !is_unknown_name || value::member(sample_card, &name).is_none() {
        return error;
    }
    error.message = format!("`{name}` differs from card to card, so it cannot be used here");
    error.hint("group by it with `per`, or test it with `each`")
}

/// Whether the rule depends on a component some of whose cards could not be read.
pub fn reads_incomplete_component(rule: &Rule, scope: &Scope) -> bool {
    let target = match other_expression(&rule.test) {
        Some(OtherExpression::Target { component, .. }) => Some(component),
        Some(OtherExpression::Pair(_)) | None => None,
    };
    // An expression can reach any component through its section, as in `decks.herd.count`.
    let reads_section = |section: &str| rule.expressions().any(|expr| expr.mentions(section));
    scope.game.components.iter().enumerate().any(|(index, component)| {
        component.is_incomplete
            && (rule.components.contains(&index)
                || target == Some(index)
                || reads_section(component.kind.section()))
    })
}
