//! `where` and `per`: which cards a rule tests, and in what groups.

use std::cmp::Ordering;

use indexmap::IndexMap;

use super::group::{Group, combinations, texts};
use super::run::RuleRun;
use crate::diag::Fallible;
use crate::expr::{Value, value};
use crate::game::{Card, RuleField};

/// The groups so far, each under the texts of its shared values.
type GroupsByText<'a> = IndexMap<Vec<String>, Group<'a>>;

/// The cards that `where` picks, in the groups of `per`. A card whose field is a list is in the
/// group of each item.
pub fn picked_groups<'a>(run: &mut RuleRun<'a>) -> Fallible<Vec<Group<'a>>> {
    let per = &run.rule.per;
    let mut groups = GroupsByText::new();
    for card in picked_cards(run) {
        let card_values: Vec<_> = per.iter().map(|field| run.values_under(card, field)).collect();
        for values in combinations(&card_values)? {
            group_for(&mut groups, per, values).cards.push(card);
        }
    }
    add_empty_groups(run, &mut groups)?;

    let mut groups: Vec<Group> = groups.into_values().collect();
    groups.sort_by(|a, b| group_order(run, a, b));
    Ok(groups)
}

fn picked_cards<'a>(run: &mut RuleRun<'a>) -> Vec<&'a Card> {
    let Some(filter) = &run.rule.filter else { return run.cards().collect() };
    let mut picked = Vec::new();
    for card in run.cards() {
        match filter.picks(&|name| run.scope.lookup(card, name)) {
            Ok(true) => picked.push(card),
            Ok(false) => {}
            Err(error) => run.record_card_error(error, card, filter),
        }
    }
    picked
}

/// The group that has these values for the fields of `per`. It is added if it is new.
fn group_for<'g, 'a>(
    groups: &'g mut GroupsByText<'a>,
    per: &'a [RuleField],
    values: Vec<Value>,
) -> &'g mut Group<'a> {
    groups.entry(texts(&values)).or_insert_with(|| {
        let names = per.iter().map(|field| field.name.as_str());
        Group { shared: names.zip(values).collect(), cards: Vec::new() }
    })
}

/// The values of a field that must each have a group, even if no card has them. These are its
/// declared values, unless `where` mentions the field and so may leave some out on purpose.
fn required_values(run: &RuleRun, field: &RuleField) -> Option<Vec<Value>> {
    if run.rule.filter.as_ref().is_some_and(|filter| filter.mentions(&field.name)) {
        return None;
    }
    run.scope.choices(&run.rule.components, &field.name)
}

/// Adds a group of zero for each required value that no picked card has.
///
/// Take `per = ["age", "suit"]`, where only `suit` is declared. Every age that some card has then
/// gets a group for every suit.
fn add_empty_groups<'a>(run: &RuleRun<'a>, groups: &mut GroupsByText<'a>) -> Fallible<()> {
    let per = &run.rule.per;
    let required: Vec<_> = per.iter().map(|field| required_values(run, field)).collect();

    // For each combination of the undeclared fields' values, the values to combine for every field.
    let mut wanted = IndexMap::<Vec<String>, Vec<Vec<Value>>>::new();
    for group in groups.values() {
        let fields = || std::iter::zip(&required, group.shared.iter().map(|(_, shared)| shared));
        let undeclared = fields().filter(|(required, _)| required.is_none());
        let undeclared_texts = undeclared.map(|(_, shared)| value::text(shared)).collect();
        wanted.entry(undeclared_texts).or_insert_with(|| {
            fields()
                .map(|(required, shared)| required.clone().unwrap_or_else(|| vec![shared.clone()]))
                .collect()
        });
    }
    // If every field is declared, or there is no `per`, the groups exist without any card.
    if let Some(lists) = required.into_iter().collect::<Option<Vec<_>>>() {
        wanted.entry(Vec::new()).or_insert(lists);
    }

    for lists in wanted.values() {
        for values in combinations(lists)? {
            group_for(groups, per, values);
        }
    }
    Ok(())
}

/// Orders groups field by field: declared values first, as they are declared, then the rest ascending.
fn group_order(run: &RuleRun, a: &Group, b: &Group) -> Ordering {
    for ((field, a_value), (_, b_value)) in std::iter::zip(&a.shared, &b.shared) {
        let by_declaration =
            declared_rank(run, field, a_value).cmp(&declared_rank(run, field, b_value));
        let order = by_declaration.then_with(|| value::order(a_value, b_value));
        if order.is_ne() {
            return order;
        }
    }
    Ordering::Equal
}

/// A value's index among those that the rule's components declare, or `usize::MAX` if none does.
fn declared_rank(run: &RuleRun, field: &str, field_value: &Value) -> usize {
    let components = run.rule.components.iter().map(|index| &run.scope.game.components[*index]);
    let mut declared = components.filter_map(|component| component.choices.get(field)).flatten();
    declared.position(|choice| choice == field_value).unwrap_or(usize::MAX)
}
