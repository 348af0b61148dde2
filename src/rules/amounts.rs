//! Tests of one number for a group: `count`, `share`, `sum`, `mean` and `distinct`.

use super::bound::{TOLERANCE, figure};
use super::group::Group;
use super::{MOST_NAMED, Trial};
use crate::diag::{Code, Diagnostic, Fallible, counted, listed};
use crate::expr::{Expr, value};
use crate::game::{Bound, Measure, RuleField, Trend};

fn described(measure: Measure, of: &RuleField, found: f64) -> String {
    match measure {
        Measure::Sum => format!("a total `{}` of {}", of.name, figure(found)),
        Measure::Mean => format!("a mean `{}` of {}", of.name, figure(found)),
        Measure::Distinct => {
            format!("{} of `{}`", counted(found as usize, "different value"), of.name)
        }
    }
}

impl Trial<'_> {
    pub(super) fn count(&mut self, group: &Group, bound: &Bound) -> Fallible<()> {
        let (found, expected) = (group.copies(), self.range(group, bound)?);
        if !expected.holds(found as f64) {
            let failure = self.failure(group, format!("found {found}, expected {expected}"));
            let mut failure = Trial::with_cards(failure, &group.cards);
            failure.card =
                if let [only] = group.cards[..] { Some(only.entry.label.clone()) } else { None };
            self.found.push(failure);
        }
        Ok(())
    }

    pub(super) fn share(&mut self, group: &Group, bound: &Bound) -> Fallible<()> {
        let total: usize = self
            .rule
            .components
            .iter()
            .flat_map(|component| self.scope.present(*component))
            .map(|card| card.copies)
            .sum();
        let (found, expected) =
            (group.copies() as f64 / total.max(1) as f64, self.fraction_range(group, bound)?);
        if !expected.holds(found) {
            let failure = self.failure(
                group,
                format!(
                    "found a share of {} ({} of {total}), expected {expected}",
                    figure(found),
                    group.copies()
                ),
            );
            self.found.push(Trial::with_cards(failure, &group.cards));
        }
        Ok(())
    }

    /// The sum and the number of the copies, or `None` if a card has no number to give.
    fn total(
        &mut self,
        group: &Group,
        of: &RuleField,
        top: Option<&Expr>,
    ) -> Fallible<Option<(f64, usize)>> {
        let mut numbers = Vec::new();
        for card in &group.cards {
            let Some(given) = self.given_value(card, &of.expr, false) else { continue };
            match value::as_number(&given).or(given.as_bool().map(f64::from)) {
                Some(number) => numbers.push((number, card.copies)),
                None => {
                    let error = Diagnostic::new(
                        Code::BadValue,
                        format!(
                            "`{}` is {}, which cannot be added up",
                            of.name,
                            value::quoted(&given)
                        ),
                    );
                    self.card_error(
                        error.at(&self.rule.span).hint("write a number, without quotes"),
                        card,
                        &of.expr,
                    );
                }
            }
        }
        numbers.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let most = top.map_or(Ok(usize::MAX), |top| self.positive(group, top))?;
        let add = |(sum, count): (f64, usize), (number, copies): &(f64, usize)| {
            let taken = (*copies).min(most - count);
            (sum + number * taken as f64, count + taken)
        };
        Ok((numbers.len() == group.cards.len()).then(|| numbers.iter().fold((0.0, 0), add)))
    }

    fn trend(
        &mut self,
        measured: &[(&Group, f64)],
        measure: Measure,
        of: &RuleField,
        trend: Trend,
    ) {
        for pair in measured.windows(2) {
            let [(earlier, before), (later, after)] = *pair else { continue };
            let (holds, wanted) = match trend {
                Trend::Rising => (after > before + TOLERANCE, "more than"),
                Trend::Falling => (after < before - TOLERANCE, "less than"),
                Trend::Equal => ((after - before).abs() <= TOLERANCE, "the same as"),
            };
            if !holds {
                let all = listed(
                    measured
                        .iter()
                        .map(|(group, found)| format!("{}: {}", group.label(), figure(*found))),
                    MOST_NAMED,
                );
                let failure = self.failure(
                    later,
                    format!(
                        "found {}, expected {wanted} the {} of {}",
                        described(measure, of, after),
                        figure(before),
                        earlier.label()
                    ),
                );
                self.found.push(failure.note(all));
            }
        }
    }

    pub(super) fn measure(
        &mut self,
        groups: &[Group],
        measure: Measure,
        of: &RuleField,
        bound: &Bound,
        top: Option<&Expr>,
        trend: Option<Trend>,
    ) -> Fallible<()> {
        let mut measured = Vec::new();
        for group in groups {
            let mut note = None;
            let found = if measure == Measure::Distinct {
                let values: indexmap::IndexSet<String> = group
                    .cards
                    .iter()
                    .flat_map(|card| self.values(card, of))
                    .map(|one| value::text(&one))
                    .collect();
                note = Some(format!("they are {}", listed(values.iter().cloned(), MOST_NAMED)))
                    .filter(|_| !values.is_empty());
                values.len() as f64
            } else {
                match self.total(group, of, top)? {
                    Some((sum, _)) if measure == Measure::Sum => sum,
                    Some((sum, copies)) if copies > 0 => sum / copies as f64,
                    Some(_) if self.has_tested => {
                        self.found.push(self.failure(
                            group,
                            format!("found no cards, so `{}` has no mean", of.name),
                        ));
                        continue;
                    }
                    _ => continue,
                }
            };
            let expected = self.range(group, bound)?;
            if !expected.holds(found) {
                let failure = self.failure(
                    group,
                    format!("found {}, expected {expected}", described(measure, of, found)),
                );
                self.found.push(note.map_or_else(
                    || Trial::with_cards(failure.clone(), &group.cards),
                    |note| failure.clone().note(note),
                ));
            }
            measured.push((group, found));
        }
        if let Some(trend) = trend {
            self.has_tested &= groups.len() > 1 || bound.expressions().next().is_some();
            self.trend(&measured, measure, of, trend);
        }
        Ok(())
    }
}
