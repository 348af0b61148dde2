//! Tests of how often each value occurs: `counts` and `covers`.

use indexmap::IndexMap;

use super::bound::Range;
use super::group::{Group, combinations, texts};
use super::{MOST_NAMED, Trial};
use crate::diag::{Fallible, listed};
use crate::expr::{Value, value};
use crate::game::{Bound, Card, RuleField};

/// The cards under each combination of values. A value that is left out is the empty text.
type Tally<'s> = IndexMap<Vec<String>, Vec<&'s Card>>;

impl<'s> Trial<'s> {
    fn tally(&mut self, group: &Group<'s>, keys: &[&RuleField]) -> Fallible<Tally<'s>> {
        let mut tally = Tally::new();
        for card in &group.cards {
            let axis = |key: &&RuleField| {
                Some(self.values(card, key))
                    .filter(|values| !values.is_empty())
                    .unwrap_or_else(|| vec![Value::none()])
            };
            for combination in combinations(&keys.iter().map(axis).collect::<Vec<_>>())? {
                tally.entry(texts(&combination)).or_default().push(card);
            }
        }
        Ok(tally)
    }

    fn compare<'r>(
        &mut self,
        group: &Group<'s>,
        keys: &[&RuleField],
        expected: impl Iterator<Item = (Vec<String>, &'r Range)>,
        allows_others: bool,
    ) -> Fallible<()> {
        const NONE: Range = Range { min: Some(0.0), max: Some(0.0) };
        let mut tally = self.tally(group, keys)?;
        // A column of yeses and noes is read as true and false, whatever the rule calls them.
        let is_truth = |axis: usize| {
            tally.keys().all(|own| matches!(own[axis].as_str(), "true" | "false" | ""))
        };
        let truths: Vec<bool> =
            (0..keys.len()).map(|axis| !tally.is_empty() && is_truth(axis)).collect();
        let as_read = |(text, is_truth): (String, &bool)| {
            value::truth(&text).filter(|_| *is_truth).map_or(text, |truth| truth.to_string())
        };
        let mut rows: Vec<_> = expected
            .map(|(values, range)| {
                (values.into_iter().zip(&truths).map(as_read).collect::<Vec<_>>(), range)
            })
            .collect::<IndexMap<_, _>>()
            .into_iter()
            .map(|(values, range)| (tally.swap_remove(&values).unwrap_or_default(), values, range))
            .collect();
        tally.sort_by(|_, a, _, b| a[0].id.cmp(&b[0].id));
        rows.extend(
            tally
                .into_iter()
                .filter(|_| !allows_others)
                .map(|(values, cards)| (cards, values, &NONE)),
        );

        let (mut missing, mut surplus, mut surplus_cards) = (Vec::new(), Vec::new(), Vec::new());
        for (cards, values, range) in rows {
            let found: usize = cards.iter().map(|card| card.copies).sum();
            let named = keys.iter().zip(&values).map(|(key, text)| {
                if text.is_empty() {
                    format!("no {}", key.name)
                } else {
                    format!("{} {text}", key.name)
                }
            });
            let row = || {
                format!("{} (found {found}, expected {range})", named.collect::<Vec<_>>().join(" "))
            };
            if range.is_below(found as f64) {
                missing.push(row());
            } else if !range.holds(found as f64) {
                surplus.push(row());
                surplus_cards.extend(cards);
            }
        }
        let parts = [("missing", missing), ("surplus", surplus)]
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty());
        let parts: Vec<String> =
            parts.map(|(word, rows)| format!("{word} {}", listed(rows, MOST_NAMED / 2))).collect();
        if !parts.is_empty() {
            self.found
                .push(Trial::with_cards(self.failure(group, parts.join("; ")), &surplus_cards));
        }
        Ok(())
    }

    pub(super) fn counts(
        &mut self,
        group: &Group<'s>,
        of: &RuleField,
        tally: &[(String, Bound)],
    ) -> Fallible<()> {
        let ranges: Vec<Range> =
            tally.iter().map(|(_, bound)| self.range(group, bound)).collect::<Fallible<_>>()?;
        self.compare(
            group,
            &[of],
            tally.iter().map(|(text, _)| vec![text.clone()]).zip(&ranges),
            false,
        )
    }

    pub(super) fn covers(
        &mut self,
        group: &Group<'s>,
        values: &[(RuleField, Vec<Value>)],
        times: &Bound,
        allows_others: bool,
    ) -> Fallible<()> {
        let (keys, axes): (Vec<&RuleField>, Vec<Vec<Value>>) =
            values.iter().map(|(key, axis)| (key, axis.clone())).unzip();
        let range = self.range(group, times)?;
        self.compare(
            group,
            &keys,
            combinations(&axes)?.iter().map(|combination| (texts(combination), &range)),
            allows_others,
        )
    }
}
