//! The validator: runs a game's rules against its cards.

mod amounts;
mod bound;
mod cards;
mod chance;
mod group;
mod reachable;
mod tallies;
mod translations;

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, cut_short, listed};
use crate::expr::{EvalFailure, Expr, Lookup, Names, Value, value};
use crate::game::{Card, Rule, RuleField, RuleTest, Scope};
use crate::memo::Digest;
use crate::odds::DrawPile;
use group::Group;
pub use translations::{has_translations, missing_translations};

const MOST_FAILURES: usize = 10;
/// How many cards or values one failure names.
const MOST_NAMED: usize = 10;

/// Gives a digest for each of these cards, equal for those that look alike face down.
pub type Backs<'a> = &'a dyn Fn(&[CardId]) -> Vec<Digest>;

/// One rule, for one player count.
struct Trial<'s> {
    rule: &'s Rule,
    scope: &'s Scope,
    backs: Backs<'s>,
    found: Vec<Diagnostic>,
    /// Whether the rule has had anything to test.
    has_tested: bool,
}

impl<'s> Trial<'s> {
    /// A failure at the rule's own line.
    fn failure(&self, group: &Group, what: impl std::fmt::Display) -> Diagnostic {
        let message = format!("rule \"{}\" failed{}: {what}", self.rule.name, group.description());
        Diagnostic::new(Code::RuleFailed, message)
            .severity(self.rule.severity)
            .at(&self.rule.span)
            .hint("change the cards, or the rule if the game has changed")
    }

    /// Moves a diagnostic to the card's line, at the first field that `expr` reads.
    fn on_card(diagnostic: Diagnostic, card: &Card, expr: &Expr) -> Diagnostic {
        card.blame(diagnostic.moved_to(card.entry.place_of(expr.names()), "the rule"))
    }

    /// Points at the cards that make up a failed count.
    fn with_cards(diagnostic: Diagnostic, cards: &[&Card]) -> Diagnostic {
        const MOST_SHOWN: usize = 4;
        let label = |card: &Card| format!("\"{}\" × {}", card.entry.label, card.copies);
        match cards.len() {
            0..=MOST_SHOWN => cards
                .iter()
                .fold(diagnostic, |diagnostic, card| diagnostic.see(&card.entry.span, label(card))),
            _ => diagnostic.note(format!(
                "counted {}",
                listed(
                    cards.iter().map(|card| format!(
                        "{} (line {})",
                        label(card),
                        card.entry.span.line()
                    )),
                    MOST_NAMED
                )
            )),
        }
    }

    fn card_error(&mut self, error: Diagnostic, card: &Card, expr: &Expr) {
        // A field that failed its declaration has been reported already.
        if !card.entry.is_faulty {
            self.found.push(Trial::on_card(error, card, expr));
        }
    }

    /// An expression's value for a card. It is `none` if left out, and `None` after an error.
    fn value(&mut self, card: &Card, expr: &Expr) -> Option<Value> {
        expr.value(&|name| self.scope.lookup(card, name))
            .map_err(|error| self.card_error(error, card, expr))
            .ok()
    }

    fn left_out(&self, expr: &Expr, lookup: Lookup) -> Diagnostic {
        let names = expr
            .inputs(lookup)
            .into_iter()
            .filter(|(_, input)| input.is_none())
            .map(|(name, _)| format!("`{}`", name.trim_start_matches("card.")));
        let names = Some(listed(names, MOST_NAMED))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| "a value".to_owned());
        Diagnostic::new(
            Code::MissingField,
            format!("rule \"{}\" needs {names}, which is left out", self.rule.name),
        )
        .at(&self.rule.span)
        .hint("give the field, narrow the rule with `where`, or use `| default(value=0)`")
    }

    /// Like `value`, where to rest on something left out is an error.
    fn given_value(&mut self, card: &Card, expr: &Expr, may_be_none: bool) -> Option<Value> {
        let scope = self.scope;
        let lookup = |name: &str| scope.lookup(card, name);
        let error = match expr.evaluate(&lookup) {
            Ok(found) if may_be_none || !found.is_none() => return Some(found),
            Ok(_) | Err(EvalFailure::LeftOut) => self.left_out(expr, &lookup),
            Err(EvalFailure::Error(error)) => error,
        };
        self.card_error(error, card, expr);
        None
    }

    /// The values that a card counts under: a list's items, a table's non-zero keys, or the one value.
    fn values(&mut self, card: &Card, key: &RuleField) -> Vec<Value> {
        let found = self.value(card, &key.expr).unwrap_or_else(Value::none);
        let all: Vec<Value> = match found.is_map() {
            true => value::members(&found)
                .filter(|(_, member)| member.is_truthy())
                .map(|(key, _)| key.into())
                .collect(),
            false => value::items(&found).to_vec(),
        };
        all.into_iter()
            .map(|item| (value::text(&item), item))
            .filter(|(text, _)| !text.is_empty())
            .collect::<IndexMap<_, _>>()
            .into_values()
            .collect()
    }

    fn test(&mut self) -> Fallible<()> {
        let rule = self.rule;
        let picked = self.pick();
        let mut groups = self.groups(&picked)?;
        let counts_zero =
            matches!(rule.test, RuleTest::Count(_) | RuleTest::Share(_) | RuleTest::Assert(_));
        // With no card there is no group, and zero is still the answer unless the bound needs a group.
        let reads_group = |expr: &&Expr| rule.per.iter().any(|key| expr.mentions(&key.name));
        if counts_zero
            && groups.is_empty()
            && !rule.test.group_expressions().iter().any(reads_group)
        {
            groups.push(Group { key: Vec::new(), cards: Vec::new() });
        }
        let decides_itself = matches!(
            rule.test,
            RuleTest::EachPair(_) | RuleTest::Unique(_) | RuleTest::Refers { .. }
        );
        self.has_tested =
            !decides_itself && groups.iter().any(|group| counts_zero || !group.cards.is_empty());
        if let RuleTest::Measure { measure, of, bound, top, trend } = &rule.test {
            return self.measure(&groups, *measure, of, bound, top.as_ref(), *trend);
        }
        if let RuleTest::Chance { draw, hits, hands, bound } = &rule.test {
            // A broken pile is reported once, on its own.
            let Ok(stack) = DrawPile::of(self.scope, &rule.components, rule.pile) else {
                return Ok(());
            };
            return groups.iter().try_for_each(|group| {
                self.chance(group, &stack, [Some(draw), hits.as_ref(), hands.as_ref()], bound)
            });
        }
        groups.iter().try_for_each(|group| match &rule.test {
            RuleTest::Count(bound) => self.count(group, bound),
            RuleTest::Share(bound) => self.share(group, bound),
            RuleTest::Counts { of, tally } => self.counts(group, of, tally),
            RuleTest::Covers { values, times, others } => {
                self.covers(group, values, times, *others)
            }
            RuleTest::Each(expr) => self.each(group, expr),
            RuleTest::EachPair(expr) => self.each_pair(group, expr),
            RuleTest::Unique(keys) => self.unique(group, keys),
            RuleTest::Refers { field, component, target } => {
                self.refers(group, field, *component, target)
            }
            RuleTest::SameBack => self.same_back(group),
            RuleTest::Reachable { needs, gives, slots } => {
                self.reachable(group, needs, gives, slots)
            }
            RuleTest::Assert(expr) => self.assert(group, expr),
            RuleTest::Measure { .. } | RuleTest::Chance { .. } => Ok(()),
        })
    }
}

/// Every name that the rule uses and nothing has.
fn unknown_names(rule: &Rule, scope: &Scope) -> Vec<Diagnostic> {
    let (of_card, sample) = (scope.names(&rule.components), scope.sample(&rule.components));
    let deck = rule.components.first().map(|component| ("deck", scope.deck(*component)));
    let group = rule.per.iter().map(|key| (key.name.as_str(), Value::none()));
    let of_group = Names::default()
        .with_members(&value::table(group.chain(deck)))
        .with_members(scope.globals())
        .or(&scope.global_names());
    let for_cards = rule
        .filter
        .iter()
        .chain(rule.per.iter().map(|key| &key.expr))
        .chain(rule.test.card_expressions());
    let mut errors: Vec<Diagnostic> = for_cards.flat_map(|expr| expr.check(&of_card)).collect();
    errors.extend(
        rule.test.group_expressions().into_iter().flat_map(|expr| expr.check(&of_group)).map(
            |mut error| {
                let name = error.span.as_ref().map_or("", |span| span.text()).to_owned();
                if error.message.starts_with("no card") && value::member(&sample, &name).is_some() {
                    error.message =
                        format!("`{name}` differs from card to card, so it cannot be used here");
                    return error.hint("group by it with `per`, or test it with `each`");
                }
                error
            },
        ),
    );
    match &rule.test {
        RuleTest::EachPair(expr) => {
            errors.extend(expr.check(&of_group.with("a", sample.clone()).with("b", sample)))
        }
        RuleTest::Refers { component, target, .. } => {
            errors.extend(target.expr.check(&scope.names(&[*component])))
        }
        _ => {}
    }
    errors
}

fn reads_incomplete_component(rule: &Rule, scope: &Scope) -> bool {
    let components = &scope.game.components;
    let target =
        if let RuleTest::Refers { component, .. } = &rule.test { Some(component) } else { None };
    let reads_section = |section: &str| rule.expressions().any(|expr| expr.mentions(section));
    rule.components.iter().chain(target).any(|place| components[*place].is_incomplete)
        || components
            .iter()
            .any(|component| component.is_incomplete && reads_section(component.kind.section()))
}

fn run(
    rule: &Rule,
    scopes: &[&Scope],
    names_players: bool,
    backs: Backs,
    blamed: &mut HashSet<CardId>,
) -> Vec<Diagnostic> {
    let mut counts_by_failure = IndexMap::<Diagnostic, Vec<u32>>::new();
    let mut has_tested = false;
    for scope in scopes {
        let mut trial = Trial { rule, scope, backs, found: Vec::new(), has_tested: false };
        let stopped = trial.test().err();
        has_tested |= trial.has_tested || stopped.is_some() || !trial.found.is_empty();
        blamed.extend(
            trial
                .found
                .iter()
                .filter(|failure| failure.is_error())
                .flat_map(|failure| &failure.card_ids),
        );
        for failure in cut_short(trial.found, MOST_FAILURES)
            .into_iter()
            .chain(stopped.map(|error| error.or_at(&rule.span)))
        {
            counts_by_failure.entry(failure).or_default().extend(
                scope
                    .players
                    .filter(|_| names_players || scope.game.about.chosen_players.is_some()),
            );
        }
    }
    let explained = counts_by_failure.into_iter().map(|(mut failure, counts)| {
        if !counts.is_empty() {
            let noun = if counts == [1] { "player" } else { "players" };
            failure.message += &format!(
                " (with {} {noun})",
                listed(counts.iter().map(u32::to_string), MOST_NAMED)
            );
        }
        match rule.because.as_ref().filter(|_| failure.code == Code::RuleFailed) {
            Some(because) => failure.note(format!("because: {because}")),
            None => failure,
        }
    });
    let idle =
        Diagnostic::new(Code::EmptyRule, format!("rule \"{}\" finds nothing to test", rule.name))
            .at(rule.filter.as_ref().map_or(&rule.span, Expr::span))
            .hint("check its `where`, its `per` and the fields that it reads, or remove the rule");
    explained.chain((!has_tested).then_some(idle)).collect()
}

/// Checks every pile, and runs every rule. Returns the cards that errors name.
pub fn check(printed: &Scope, backs: Backs, diagnostics: &Diagnostics) -> HashSet<CardId> {
    let mut blamed = HashSet::new();
    let game = &printed.game;
    let piles = game.piles.iter().filter(|pile| !game.components[pile.from].is_incomplete);
    diagnostics.extend(piles.filter_map(|pile| DrawPile::staged(printed, pile).err()).flatten());
    let by_players = std::cell::LazyCell::new(|| {
        game.about
            .player_counts()
            .into_iter()
            .map(|count| Scope::for_players(game, count))
            .collect::<Vec<_>>()
    });
    for rule in game.rules.iter().filter(|rule| !reads_incomplete_component(rule, printed)) {
        let mut found = unknown_names(rule, printed);
        if found.is_empty() {
            let names_players =
                rule.expressions().any(Expr::reads_players) && printed.players.is_some();
            found = run(
                rule,
                &if names_players { by_players.iter().collect() } else { vec![printed] },
                names_players,
                backs,
                &mut blamed,
            );
        }
        for mut diagnostic in found {
            diagnostic.rule = Some(rule.name.clone());
            diagnostics.push(diagnostic);
        }
    }
    blamed
}
