//! Rows of a shared list that every deck turns away, as one with a misspelt kind is.

use std::cell::RefCell;
use std::collections::HashSet;

use indexmap::IndexMap;

use crate::diag::{Code, Diagnostic, Span, cut_short};
use crate::game::Component;

const MOST_ROWS: usize = 10;

struct Row {
    name: Option<String>,
    /// Those whose `where` did not pick it.
    components: Vec<String>,
}

#[derive(Default)]
pub struct TurnedAway(RefCell<IndexMap<Span, Row>>);

impl TurnedAway {
    pub fn add(&self, row: Span, name: Option<String>, component: &str) {
        let mut rows = self.0.borrow_mut();
        let Row { components, .. } =
            rows.entry(row).or_insert(Row { name, components: Vec::new() });
        if components.last().is_none_or(|last| last != component) {
            components.push(component.to_owned());
        }
    }

    /// One deck alone may well take only part of a list, so that is no fault.
    pub fn warnings(self, components: &[Component]) -> Vec<Diagnostic> {
        let entries = components.iter().flat_map(|component| &component.entries);
        let taken: HashSet<&Span> = entries.map(|entry| &entry.span).collect();
        let rows = self.0.into_inner().into_iter();
        let unused = rows.filter(|(at, row)| row.components.len() > 1 && !taken.contains(at));
        let warning = |(at, Row { name, .. }): (Span, Row)| {
            let found = Diagnostic::new(
                Code::UnusedRow,
                "none of the decks that share this list takes this row",
            )
            .at(&at)
            .hint("correct the row or a deck's `where`, or give the row 0 copies");
            name.iter().fold(found, |found, name| found.labelled(name))
        };
        let is_whole = components.iter().all(|component| !component.is_incomplete);
        cut_short(unused.filter(|_| is_whole).map(warning).collect(), MOST_ROWS)
    }
}
