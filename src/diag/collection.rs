//! Collects the diagnostics of a run, so that one run can report many faults.

use std::cell::RefCell;

use indexmap::IndexMap;

use super::diagnostic::{Diagnostic, Fallible};
use crate::card_id::CardId;

/// Something that was made from a game, with all that is wrong with it and with the game.
pub struct Checked<T> {
    pub output: T,
    pub diagnostics: Vec<Diagnostic>,
}

/// The diagnostics of one run, in the order found, without repeats.
#[derive(Default)]
pub struct Diagnostics {
    /// Each diagnostic is kept apart from its `card_ids`, so that two which read the same are
    /// reported once, about the cards of both.
    recorded: RefCell<IndexMap<Diagnostic, Vec<CardId>>>,
}

impl From<&[Diagnostic]> for Diagnostics {
    fn from(earlier: &[Diagnostic]) -> Diagnostics {
        let diagnostics = Diagnostics::default();
        diagnostics.extend(earlier.iter().cloned());
        diagnostics
    }
}

impl Diagnostics {
    /// Records a diagnostic. If one that reads the same is there, it only adds its cards to that.
    pub fn push(&self, mut diagnostic: Diagnostic) {
        let card_ids = std::mem::take(&mut diagnostic.card_ids);
        self.recorded.borrow_mut().entry(diagnostic).or_default().extend(card_ids);
    }

    pub fn extend(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }

    /// The value of a result, or else `None` with its error recorded.
    pub fn ok_or_record<T>(&self, result: Fallible<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.push(error);
                None
            }
        }
    }

    /// Records the errors, and tells whether there were none.
    pub fn none_or_record(&self, errors: Vec<Diagnostic>) -> bool {
        let is_clean = errors.is_empty();
        self.extend(errors);
        is_clean
    }

    /// Whether a diagnostic that reads the same has been recorded.
    pub fn contains(&self, diagnostic: &Diagnostic) -> bool {
        let mut wording = diagnostic.clone();
        wording.card_ids.clear();
        self.recorded.borrow().contains_key(&wording)
    }

    /// The diagnostics in the order in which they were first recorded.
    pub fn into_vec(self) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        for (mut diagnostic, card_ids) in self.recorded.into_inner() {
            diagnostic.card_ids = card_ids;
            all.push(diagnostic);
        }
        all
    }

    /// Ends the collection, and pairs it with the thing that it is about.
    pub fn into_checked<T>(self, output: T) -> Checked<T> {
        Checked { output, diagnostics: self.into_vec() }
    }

    /// Whether anything worse than a warning has been recorded.
    pub fn has_errors(&self) -> bool {
        self.recorded.borrow().keys().any(Diagnostic::is_error)
    }
}
