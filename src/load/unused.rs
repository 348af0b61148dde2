//! Warns of the rows of a shared card list that no deck picks, such as one with a misspelt kind.

use std::cell::RefCell;
use std::collections::HashSet;

use indexmap::IndexMap;

use crate::diag::{Code, Diagnostic, Span, cut_short};
use crate::game::Component;

/// The most unused rows to report for one game.
const MOST_WARNINGS: usize = 10;

struct UnpickedRow {
    card_name: Option<String>,
    /// The names of the components whose `where` did not pick the row.
    components: Vec<String>,
}

/// The rows that the `where` of some component did not pick, by their spans.
#[derive(Default)]
pub struct UnpickedRows(RefCell<IndexMap<Span, UnpickedRow>>);

impl UnpickedRows {
    /// Records that a component did not pick a row.
    pub fn add(&self, span: Span, card_name: Option<String>, component: &str) {
        let mut rows = self.0.borrow_mut();
        let row = rows.entry(span).or_insert(UnpickedRow { card_name, components: Vec::new() });
        // A row with a matrix comes here once for each of its combinations.
        if row.components.last().is_none_or(|last| last != component) {
            row.components.push(component.to_owned());
        }
    }

    /// A warning for each row that several components passed over and none picked. One deck alone
    /// may well take only part of a list, so that is no fault.
    pub fn warnings(self, components: &[Component]) -> Vec<Diagnostic> {
        // A component that could not be read might have picked any row.
        if components.iter().any(|component| component.is_incomplete) {
            return Vec::new();
        }
        let entries = components.iter().flat_map(|component| &component.entries);
        let picked: HashSet<&Span> = entries.map(|entry| &entry.span).collect();

        let mut warnings = Vec::new();
        for (span, row) in self.0.into_inner() {
            if row.components.len() > 1 && !picked.contains(&span) {
                let warning = unused_row(&span, &row);
                let mut sharers =
                    components.iter().filter(|component| row.components.contains(&component.name));
                if !sharers.all(|component| component.allowed.covers(&warning)) {
                    warnings.push(warning);
                }
            }
        }
        cut_short(warnings, MOST_WARNINGS)
    }
}

fn unused_row(span: &Span, row: &UnpickedRow) -> Diagnostic {
    let warning =
        Diagnostic::new(Code::UnusedRow, "none of the decks that share this list takes this row")
            .at(span)
            .hint("correct the row or a deck's `where`, or give the row 0 copies");
    match &row.card_name {
        Some(name) => warning.labelled(name),
        None => warning,
    }
}
