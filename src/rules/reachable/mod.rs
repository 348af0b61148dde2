//! The `reachable` test: can each card's needs be met by playing other cards first?

mod search;

use indexmap::{IndexMap, IndexSet};

use super::Trial;
use super::bound::figure;
use super::group::Group;
use crate::diag::{Code, Diagnostic, Fallible, counted};
use crate::expr::{Expr, Value, value};
use crate::game::{Card, RuleField};
use search::{Kind, Search, Verdict};

/// A field that is a plain number is the one track.
const ONLY_TRACK: &str = "";

impl<'s> Trial<'s> {
    /// The non-zero amounts of a field, by their places in `tracks`.
    fn amounts(
        &mut self,
        card: &Card,
        key: &RuleField,
        tracks: &mut IndexSet<String>,
    ) -> Vec<(usize, u64)> {
        let given = self.value(card, &key.expr).unwrap_or_else(Value::none);
        let members: Vec<_> = if given.is_map() {
            value::members(&given).collect()
        } else {
            vec![(ONLY_TRACK, &given)]
        };
        let mut amounts = Vec::new();
        for (track, amount) in members.into_iter().filter(|(_, amount)| !amount.is_none()) {
            match value::as_number(amount) {
                Some(0.0) => {}
                Some(amount) => {
                    amounts.push((tracks.insert_full(track.to_owned()).0, amount.to_bits()))
                }
                None => {
                    let error = Diagnostic::new(
                        Code::BadValue,
                        format!(
                            "`{}` is {}, not a number or a table of numbers",
                            key.name,
                            value::quoted(&given)
                        ),
                    );
                    self.card_error(
                        error.at(&self.rule.span).hint("write it like { food = 2 }"),
                        card,
                        &key.expr,
                    );
                }
            }
        }
        amounts.sort_unstable();
        amounts
    }

    pub(super) fn reachable(
        &mut self,
        group: &Group<'s>,
        needs: &RuleField,
        gives: &RuleField,
        slots: &Expr,
    ) -> Fallible<()> {
        let others = self.positive(group, slots)? - 1;
        let mut tracks = IndexSet::new();
        let mut alike = IndexMap::<_, Vec<&Card>>::new();
        for card in &group.cards {
            alike
                .entry([needs, gives].map(|key| self.amounts(card, key, &mut tracks)))
                .or_default()
                .push(card);
        }
        let kind = |([needs, gives], cards): (&[Vec<_>; 2], &Vec<&Card>)| {
            let [needs, gives] = [needs, gives].map(|amounts| {
                amounts.iter().map(|(track, bits)| (*track, f64::from_bits(*bits))).collect()
            });
            Kind { needs, gives, copies: cards.iter().map(|card| card.copies).sum() }
        };
        let kinds: Vec<Kind> = alike.iter().map(kind).collect();
        let mut search = Search::new(&kinds, tracks.len(), others);
        for (kind, cards) in alike.values().enumerate() {
            let track_name = |track: usize| {
                if tracks[track] == ONLY_TRACK {
                    format!("`{}`", gives.name)
                } else {
                    format!("`{}`", tracks[track])
                }
            };
            let within = counted(others, "other card");
            let diagnostic = match search.verdict(kind) {
                Verdict::Reachable => continue,
                Verdict::Short { track, needed, best, is_alone } => {
                    let (needed, track, best) = (figure(needed), track_name(track), figure(best));
                    let what = match is_alone {
                        true => format!(
                            "it needs {needed} of {track}, and {within} can give at most {best}"
                        ),
                        false => format!(
                            "{within} cannot meet all its needs at once; the nearest play found gives {best} of the {needed} of {track}"
                        ),
                    };
                    self.failure(group, what)
                        .hint("lower what it needs, or add cards that give more")
                }
                Verdict::Undecided => Diagnostic::new(
                    Code::RuleUndecided,
                    format!(
                        "rule \"{}\" cannot decide whether {within} can meet its needs",
                        self.rule.name
                    ),
                )
                .at(&self.rule.span)
                .hint("check this card by hand, or give the rule fewer cards or `slots`"),
            };
            self.found.extend(
                cards.iter().map(|card| Trial::on_card(diagnostic.clone(), card, &needs.expr)),
            );
        }
        Ok(())
    }
}
