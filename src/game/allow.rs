//! Decides which warnings the `allow` keys of a game and of its components silence.

use super::Game;
use crate::card_id::CardId;
use crate::diag::Diagnostic;

impl Game {
    /// Whether a diagnostic is a warning that the game allows, or that every component which it is
    /// about allows.
    pub fn allows(&self, diagnostic: &Diagnostic) -> bool {
        self.allows_in(&self.components_concerned(diagnostic), diagnostic)
    }

    /// Like `allows`, for a diagnostic that is about these components.
    pub fn allows_in(&self, components: &[usize], diagnostic: &Diagnostic) -> bool {
        let is_allowed_by = |index: &usize| self.components[*index].allowed.covers(diagnostic);
        self.info.allowed.covers(diagnostic)
            || (!components.is_empty() && components.iter().all(is_allowed_by))
    }

    /// The diagnostics that are to be reported. One that several components share is no longer
    /// about the cards of those that allow it.
    pub fn without_allowed(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics.retain(|diagnostic| !self.allows(diagnostic));
        for diagnostic in &mut diagnostics {
            let is_reported = |card: &&CardId| !self.allows_in(&[card.component], diagnostic);
            diagnostic.card_ids = diagnostic.card_ids.iter().filter(is_reported).copied().collect();
        }
        diagnostics
    }

    /// The components that a diagnostic is about: those of its cards, or else those that its rule
    /// tests, or else the one whose name it points at.
    fn components_concerned(&self, diagnostic: &Diagnostic) -> Vec<usize> {
        if !diagnostic.card_ids.is_empty() {
            return diagnostic.card_ids.iter().map(|card| card.component).collect();
        }
        let rule = self.rules.iter().find(|rule| diagnostic.rule.as_ref() == Some(&rule.name));
        if let Some(rule) = rule {
            return rule.components.clone();
        }
        let mut spans = self.components.iter().map(|component| &component.span);
        Vec::from_iter(spans.position(|span| diagnostic.span.as_ref() == Some(span)))
    }
}
