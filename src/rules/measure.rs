//! The tests that measure a field across a group: `sum`, `mean` and `distinct`.

use indexmap::IndexSet;

use super::bound::{AllowedRange, TOLERANCE, figure, positive_count};
use super::group::{Group, texts};
use super::run::{MOST_NAMED, RuleRun, with_counted_cards};
use crate::diag::{Code, Diagnostic, Fallible, counted, listed};
use crate::expr::{Expr, value};
use crate::game::{Bound, Card, Measure, RuleField, Trend};

/// The settings of a `sum`, `mean` or `distinct` test.
pub struct MeasureTest<'a> {
    pub measure: Measure,
    pub of: &'a RuleField,
    pub bound: &'a Bound,
    /// If set, only this many copies are measured: those with the largest numbers.
    pub top: Option<&'a Expr>,
    /// How the measure must change from each group to the next.
    pub trend: Option<Trend>,
}

/// The result of measuring one group.
struct Measurement<'a> {
    group: &'a Group<'a>,
    amount: f64,
    /// For `distinct`, the values that were counted. Otherwise it is empty.
    distinct_values: IndexSet<String>,
}

/// One card's number, and how many times it counts.
struct WeightedNumber {
    number: f64,
    copies: usize,
}

/// The sum of a field over some copies.
struct FieldTotal {
    sum: f64,
    copies: usize,
}

impl MeasureTest<'_> {
    /// An amount in words, such as "a total `wool` of 28".
    fn describe(&self, amount: f64) -> String {
        let field = &self.of.name;
        match self.measure {
            Measure::Sum => format!("a total `{field}` of {}", figure(amount)),
            Measure::Mean => format!("a mean `{field}` of {}", figure(amount)),
            Measure::Distinct => {
                format!("{} of `{field}`", counted(amount as usize, "different value"))
            }
        }
    }
}

/// Each group's measure is within the bound, and follows the trend if there is one.
pub fn measure(run: &mut RuleRun, groups: &[Group], test: &MeasureTest) -> Fallible<()> {
    let mut measurements = Vec::new();
    for group in groups {
        if let Some(measurement) = measure_group(run, group, test)? {
            check_bound(run, &measurement, test)?;
            measurements.push(measurement);
        }
    }
    if let Some(trend) = test.trend {
        // A trend needs two groups, so with one group only a bound can test anything.
        let has_bound = test.bound.expressions().next().is_some();
        run.has_tested &= groups.len() > 1 || has_bound;
        check_trend(run, &measurements, test, trend);
    }
    Ok(())
}

/// Returns `None` if the group cannot be measured.
fn measure_group<'g>(
    run: &mut RuleRun,
    group: &'g Group,
    test: &MeasureTest,
) -> Fallible<Option<Measurement<'g>>> {
    let mut distinct_values = IndexSet::new();
    let amount = match test.measure {
        Measure::Sum => total(run, group, test)?.map(|total| total.sum),
        Measure::Mean => mean(run, group, test)?,
        Measure::Distinct => {
            for card in &group.cards {
                distinct_values.extend(texts(&run.values_under(card, test.of)));
            }
            Some(distinct_values.len() as f64)
        }
    };
    Ok(amount.map(|amount| Measurement { group, amount, distinct_values }))
}

fn mean(run: &mut RuleRun, group: &Group, test: &MeasureTest) -> Fallible<Option<f64>> {
    let Some(total) = total(run, group, test)? else { return Ok(None) };
    if total.copies > 0 {
        return Ok(Some(total.sum / total.copies as f64));
    }
    // If every group is empty, the rule gets the warning that it has nothing to test instead.
    if run.has_tested {
        let reason = format!("found no cards, so `{}` has no mean", test.of.name);
        run.failures.push(run.failure(group, reason));
    }
    Ok(None)
}

/// Adds up the field over a group's copies, or over its `top` ones. Returns `None` if any card has
/// no number to give.
fn total(run: &mut RuleRun, group: &Group, test: &MeasureTest) -> Fallible<Option<FieldTotal>> {
    let mut numbers = Vec::new();
    for card in &group.cards {
        if let Some(number) = card_number(run, card, test.of) {
            numbers.push(WeightedNumber { number, copies: card.copies });
        }
    }
    let most_copies = match test.top {
        Some(top) => positive_count(run, group, top)?,
        None => usize::MAX,
    };
    if numbers.len() < group.cards.len() {
        return Ok(None);
    }

    numbers.sort_by(|a, b| b.number.total_cmp(&a.number));
    let mut total = FieldTotal { sum: 0.0, copies: 0 };
    for WeightedNumber { number, copies } in numbers {
        let taken = copies.min(most_copies - total.copies);
        total.sum += number * taken as f64;
        total.copies += taken;
    }
    Ok(Some(total))
}

/// A card's field as a number, where true is 1 and false is 0. For anything else, or a field that
/// is left out, this records an error and returns `None`.
fn card_number(run: &mut RuleRun, card: &Card, field: &RuleField) -> Option<f64> {
    let given = run.strict_card_value(card, &field.expr)?;
    if let Some(number) = value::as_number(&given).or(given.as_bool().map(f64::from)) {
        return Some(number);
    }
    let error = if given.is_none() {
        run.left_out_error(&field.expr, &|name| run.scope.lookup(card, name))
    } else {
        let message =
            format!("`{}` is {}, which cannot be added up", field.name, value::quoted(&given));
        Diagnostic::new(Code::BadValue, message)
            .at(&run.rule.span)
            .hint("write a number, without quotes")
    };
    run.record_card_error(error, card, &field.expr);
    None
}

fn check_bound(run: &mut RuleRun, measurement: &Measurement, test: &MeasureTest) -> Fallible<()> {
    let Measurement { group, amount, distinct_values } = measurement;
    let expected = AllowedRange::of(run, group, test.bound)?;
    if expected.contains(*amount) {
        return Ok(());
    }
    let reason = format!("found {}, expected {expected}", test.describe(*amount));
    let failure = run.failure(group, reason);
    let failure = if distinct_values.is_empty() {
        with_counted_cards(failure, &group.cards)
    } else {
        failure.note(format!("they are {}", listed(distinct_values.iter().cloned(), MOST_NAMED)))
    };
    run.failures.push(failure);
    Ok(())
}

/// Records a failure for each group that breaks the trend from the group before it.
fn check_trend(run: &mut RuleRun, measurements: &[Measurement], test: &MeasureTest, trend: Trend) {
    for (earlier, later) in measurements.iter().zip(measurements.iter().skip(1)) {
        let (holds, relation) = match trend {
            Trend::Rising => (later.amount > earlier.amount + TOLERANCE, "more than"),
            Trend::Falling => (later.amount < earlier.amount - TOLERANCE, "less than"),
            Trend::Equal => ((later.amount - earlier.amount).abs() <= TOLERANCE, "the same as"),
        };
        if holds {
            continue;
        }
        let reason = format!(
            "found {}, expected {relation} the {} of {}",
            test.describe(later.amount),
            figure(earlier.amount),
            earlier.group.label()
        );
        let every_amount = measurements.iter().map(|measurement| {
            format!("{}: {}", measurement.group.label(), figure(measurement.amount))
        });
        let failure = run.failure(later.group, reason).note(listed(every_amount, MOST_NAMED));
        run.failures.push(failure);
    }
}
