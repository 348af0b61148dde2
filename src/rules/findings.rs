//! Merges what the runs of one rule found, so that a failure at several player counts is reported once.

use indexmap::IndexMap;

use super::run::{MOST_FAILURES, MOST_NAMED, RuleRun};
use crate::diag::{Code, Diagnostic, Fallible, cut_short, listed};
use crate::expr::Expr;
use crate::game::Rule;

/// The failures of one rule, at all the player counts that it has been run for.
pub struct RuleFindings<'a> {
    rule: &'a Rule,
    /// Whether each message says which player counts it holds for.
    shows_players: bool,
    player_counts_by_failure: IndexMap<Diagnostic, Vec<u32>>,
    /// Whether any run had something to test.
    has_tested: bool,
}

impl<'a> RuleFindings<'a> {
    pub fn new(rule: &'a Rule, shows_players: bool) -> RuleFindings<'a> {
        let player_counts_by_failure = IndexMap::new();
        RuleFindings { rule, shows_players, player_counts_by_failure, has_tested: false }
    }

    /// Takes in a finished run. `outcome` is an error if the run could not go on to its end.
    pub fn add(&mut self, run: RuleRun, outcome: Fallible<()>) {
        self.has_tested |= run.has_tested || outcome.is_err() || !run.failures.is_empty();

        // Failures that are allowed must not use up the few that are shown.
        let reported = run.failures.iter().filter(|failure| !run.is_allowed(failure));
        let mut failures = cut_short(reported.cloned().collect(), MOST_FAILURES);
        if let Err(error) = outcome {
            failures.push(error.or_at(&self.rule.span));
        }
        for failure in failures {
            let player_counts = self.player_counts_by_failure.entry(failure).or_default();
            if self.shows_players
                && let Some(players) = run.scope.players
            {
                player_counts.push(players);
            }
        }
    }

    /// The failures, each with its player counts and the rule's `because`. A rule that had nothing
    /// to test gets a warning, so that it cannot pass by accident.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (mut failure, player_counts) in self.player_counts_by_failure {
            if !player_counts.is_empty() {
                let noun = if player_counts == [1] { "player" } else { "players" };
                let counts = listed(player_counts.iter().map(u32::to_string), MOST_NAMED);
                failure.message += &format!(" (with {counts} {noun})");
            }
            if failure.code == Code::RuleFailed
                && let Some(because) = &self.rule.because
            {
                failure = failure.note(format!("because: {because}"));
            }
            diagnostics.push(failure);
        }
        if !self.has_tested {
            diagnostics.push(nothing_to_test(self.rule));
        }
        diagnostics
    }
}

fn nothing_to_test(rule: &Rule) -> Diagnostic {
    Diagnostic::new(Code::EmptyRule, format!("rule \"{}\" finds nothing to test", rule.name))
        .at(rule.filter.as_ref().map_or(&rule.span, Expr::span))
        .hint("check its `where`, its `per` and the fields that it reads, or remove the rule")
}
