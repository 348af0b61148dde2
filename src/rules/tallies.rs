//! The tests of how often each value occurs: `counts` and `covers`.
//!
//! Both tally a group's cards under combinations of values, and set that against the combinations
//! that the rule expects. `counts` has one field, and a bound for each value. `covers` has any
//! number of fields, and one bound for all their combinations.

use indexmap::IndexMap;

use super::bound::AllowedRange;
use super::group::{Group, combinations, texts};
use super::run::{MOST_NAMED, RuleRun, with_counted_cards};
use crate::diag::{Fallible, listed};
use crate::expr::{Value, value};
use crate::game::{Bound, Card, RuleField};

/// One value for each tallied field, as it prints. A value that is left out is the empty text.
type Combination = Vec<String>;

/// The cards that count under each combination.
type Tally<'a> = IndexMap<Combination, Vec<&'a Card>>;

/// What a rule expects of a group's tally.
struct ExpectedTally<'a> {
    fields: &'a [&'a RuleField],
    /// The combinations that the rule names, and the copies that each may have.
    copies: Vec<(Combination, &'a AllowedRange)>,
    /// Whether combinations that the rule does not name may occur.
    allows_others: bool,
}

/// One combination, with the cards that have it and the copies that it may have.
struct TallyRow<'a> {
    combination: Combination,
    cards: Vec<&'a Card>,
    expected: &'a AllowedRange,
}

/// `counts`: each of the named values has the copies that its bound allows, and no other occurs.
pub fn counts(
    run: &mut RuleRun,
    groups: &[Group],
    field: &RuleField,
    bounds: &[(String, Bound)],
) -> Fallible<()> {
    for group in groups {
        let mut ranges = Vec::new();
        for (_, bound) in bounds {
            ranges.push(AllowedRange::of(run, group, bound)?);
        }
        let named = bounds.iter().map(|(text, _)| vec![text.clone()]);
        let copies = named.zip(&ranges).collect();
        check_tally(run, group, ExpectedTally { fields: &[field], copies, allows_others: false })?;
    }
    Ok(())
}

/// `covers`: every combination of the listed values has the copies that `times` allows.
pub fn covers(
    run: &mut RuleRun,
    groups: &[Group],
    values_by_field: &[(RuleField, Vec<Value>)],
    times: &Bound,
    allows_others: bool,
) -> Fallible<()> {
    let fields: Vec<&RuleField> = values_by_field.iter().map(|(field, _)| field).collect();
    let lists: Vec<Vec<Value>> = values_by_field.iter().map(|(_, list)| list.clone()).collect();
    for group in groups {
        let range = AllowedRange::of(run, group, times)?;
        let copies = combinations(&lists)?.iter().map(|values| (texts(values), &range)).collect();
        check_tally(run, group, ExpectedTally { fields: &fields, copies, allows_others })?;
    }
    Ok(())
}

/// Records one failure that lists the combinations with too few copies, and those with too many.
fn check_tally(run: &mut RuleRun, group: &Group, expected: ExpectedTally) -> Fallible<()> {
    let fields = expected.fields;
    let tally = tally(run, group, fields)?;

    let mut missing = Vec::new();
    let mut surplus = Vec::new();
    let mut surplus_cards = Vec::new();
    for row in rows(tally, expected) {
        let copies = row.copies() as f64;
        if row.expected.is_too_low(copies) {
            missing.push(row.describe(fields));
        } else if !row.expected.contains(copies) {
            surplus.push(row.describe(fields));
            surplus_cards.extend(row.cards);
        }
    }

    const MOST_IN_EACH_LIST: usize = MOST_NAMED / 2;
    let mut reasons = Vec::new();
    if !missing.is_empty() {
        reasons.push(format!("missing {}", listed(missing, MOST_IN_EACH_LIST)));
    }
    if !surplus.is_empty() {
        reasons.push(format!("surplus {}", listed(surplus, MOST_IN_EACH_LIST)));
    }
    if !reasons.is_empty() {
        let failure = run.failure(group, reasons.join("; "));
        run.failures.push(with_counted_cards(failure, &surplus_cards));
    }
    Ok(())
}

fn tally<'a>(run: &mut RuleRun, group: &Group<'a>, fields: &[&RuleField]) -> Fallible<Tally<'a>> {
    let mut tally = Tally::new();
    for card in &group.cards {
        let mut card_values = Vec::with_capacity(fields.len());
        for field in fields {
            let mut values = run.values_under(card, field);
            if values.is_empty() {
                values.push(Value::none());
            }
            card_values.push(values);
        }
        for values in combinations(&card_values)? {
            tally.entry(texts(&values)).or_default().push(card);
        }
    }
    Ok(tally)
}

/// A row for each combination that the rule names, in its order. Then, unless others are allowed,
/// a row for each other combination that occurs, in the order of their first cards.
fn rows<'a>(mut tally: Tally<'a>, expected: ExpectedTally<'a>) -> Vec<TallyRow<'a>> {
    // A column of yeses and noes is read as true and false, whatever the rule calls them.
    let boolean_fields: Vec<usize> =
        (0..expected.fields.len()).filter(|field| is_boolean(&tally, *field)).collect();
    let mut named = IndexMap::with_capacity(expected.copies.len());
    for (mut combination, range) in expected.copies {
        for field in &boolean_fields {
            if let Some(truth) = value::truth(&combination[*field]) {
                combination[*field] = truth.to_string();
            }
        }
        named.insert(combination, range);
    }

    let mut rows = Vec::with_capacity(named.len());
    for (combination, range) in named {
        let cards = tally.swap_remove(&combination).unwrap_or_default();
        rows.push(TallyRow { combination, cards, expected: range });
    }
    if !expected.allows_others {
        tally.sort_by(|_, a, _, b| a[0].id.cmp(&b[0].id));
        for (combination, cards) in tally {
            rows.push(TallyRow { combination, cards, expected: &AllowedRange::ONLY_ZERO });
        }
    }
    rows
}

/// Whether there are cards, and each has true, false or nothing for the field with this index.
fn is_boolean(tally: &Tally, field: usize) -> bool {
    let mut texts = tally.keys().map(|combination| combination[field].as_str());
    !tally.is_empty() && texts.all(|text| matches!(text, "true" | "false" | ""))
}

impl TallyRow<'_> {
    fn copies(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// Words such as "suit S rank 2 (found 0, expected 1)".
    fn describe(&self, fields: &[&RuleField]) -> String {
        let mut values = Vec::new();
        for (field, text) in std::iter::zip(fields, &self.combination) {
            if text.is_empty() {
                values.push(format!("no {}", field.name));
            } else {
                values.push(format!("{} {text}", field.name));
            }
        }
        format!("{} (found {}, expected {})", values.join(" "), self.copies(), self.expected)
    }
}
