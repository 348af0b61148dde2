//! Tests a game's cards against its `[[rules]]`, and checks its piles and translations.
//!
//! A rule goes through four steps:
//!
//! 1. `names` checks that every name in its expressions exists.
//! 2. `grouping` picks cards with `where`, and sorts them into groups with `per`.
//! 3. `dispatch` hands the groups to the function for the rule's test, which records failures in a
//!    `RuleRun`. A rule that mentions `players` has one run for each player count.
//! 4. `findings` merges the failures of those runs into the diagnostics that are reported.

mod amounts;
mod bound;
mod cards;
mod chance;
mod conditions;
mod dispatch;
mod findings;
mod group;
mod grouping;
mod measure;
mod names;
mod reachable;
mod run;
mod tallies;
mod translations;

use std::cell::LazyCell;
use std::collections::HashSet;

pub use translations::{has_translations, missing_translations};

use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::expr::Expr;
use crate::game::{Rule, Scope};
use crate::memo::Digest;
use crate::odds::DrawPile;
use findings::RuleFindings;
use run::{BackLooks, RuleRun};

/// Checks every pile, and runs every rule. Returns the cards that break a rule whose severity is
/// `error`, or that a rule could not be evaluated for.
///
/// `plain` is the game with its untranslated fields, at the player count that is printed.
pub fn check(plain: &Scope, back_looks: BackLooks, diagnostics: &Diagnostics) -> HashSet<CardId> {
    check_piles(plain, diagnostics);

    let every_player_count = LazyCell::new(|| scopes_by_player_count(plain));
    let mut cards_at_fault = HashSet::new();
    for rule in &plain.game.rules {
        // Cards that could not be read have been reported, and would make the rule fail falsely.
        if names::reads_incomplete_component(rule, plain) {
            continue;
        }
        let unknown_names = names::unknown_names(rule, plain);
        if !unknown_names.is_empty() {
            report(rule, unknown_names, diagnostics);
            continue;
        }

        let reads_players = reads_players(rule, plain);
        let scopes =
            if reads_players { every_player_count.as_slice() } else { std::slice::from_ref(plain) };
        let shows_players = reads_players || plain.game.info.chosen_players.is_some();
        let mut findings = RuleFindings::new(rule, shows_players);
        for scope in scopes {
            let mut run = RuleRun::new(rule, scope, back_looks);
            let outcome = dispatch::run_test(&mut run);
            cards_at_fault.extend(run.cards_at_fault());
            findings.add(run, outcome);
        }
        report(rule, findings.into_diagnostics(), diagnostics);
    }
    cards_at_fault
}

/// Whether a rule is tested at every player count.
pub fn reads_players(rule: &Rule, plain: &Scope) -> bool {
    rule.expressions().any(Expr::reads_players) && plain.players.is_some()
}

/// The looks of backs, for a caller that makes no faces.
pub fn all_backs_alike(cards: &[CardId]) -> Vec<Digest> {
    vec![Digest::of(""); cards.len()]
}

/// Whether `check` would say nothing of a rule in this scope, other than that it cannot decide.
/// No face is made, so all backs count as alike.
pub fn holds(rule: &Rule, scope: &Scope) -> bool {
    let mut run = RuleRun::new(rule, scope, &all_backs_alike);
    let outcome = dispatch::run_test(&mut run);
    let is_unsaid =
        |failure: &Diagnostic| failure.code == Code::RuleUndecided || run.is_allowed(failure);
    outcome.is_ok() && run.has_tested && run.failures.iter().all(is_unsaid)
}

/// Reports each card that is not in exactly one pack of a pile.
fn check_piles(plain: &Scope, diagnostics: &Diagnostics) {
    let game = &plain.game;
    for pile in &game.piles {
        if !game.components[pile.component].is_incomplete
            && let Err(errors) = DrawPile::staged(plain, pile)
        {
            diagnostics.extend(errors);
        }
    }
}

pub fn scopes_by_player_count(plain: &Scope) -> Vec<Scope> {
    let player_counts = plain.game.info.player_counts();
    player_counts.into_iter().map(|players| Scope::for_players(&plain.game, players)).collect()
}

/// Records the findings, each marked with the name of its rule.
fn report(rule: &Rule, findings: Vec<Diagnostic>, diagnostics: &Diagnostics) {
    for mut finding in findings {
        finding.rule = Some(rule.name.clone());
        diagnostics.push(finding);
    }
}
