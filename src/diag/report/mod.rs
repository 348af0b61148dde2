//! Diagnostics for people and for CI systems.

mod github;
mod human;
mod json;
mod junit;
mod sarif;

pub use github::github;
pub use human::human;
pub use json::json;
pub use junit::junit;
pub use sarif::sarif;

use super::{Diagnostic, Span, counted, printable};

/// What checking one game found.
pub struct Report {
    pub game: String,
    /// Every rule's name, failed or not.
    pub rules: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// A diagnostic that points into a workbook gains a note that names its sheet and cell.
    pub fn new(game: &str, rules: Vec<String>, mut diagnostics: Vec<Diagnostic>) -> Report {
        for diagnostic in &mut diagnostics {
            if let Some(cell) = diagnostic.span.as_ref().and_then(Span::cell) {
                diagnostic.notes.push(format!("in {cell}"));
            }
        }
        Report { game: game.to_owned(), rules, diagnostics }
    }

    /// The report on a game that one error kept from being read.
    pub fn of_error(game: &str, error: Diagnostic) -> Report {
        Report::new(game, Vec::new(), vec![error])
    }

    /// Whether there is no error, nor any warning if `is_strict`.
    pub fn passes(&self, is_strict: bool) -> bool {
        !self.diagnostics.iter().any(|diagnostic| is_strict || diagnostic.is_error())
    }

    /// Such as "2 errors and 1 warning". It is empty if there are none.
    pub fn findings(&self) -> String {
        let (errors, warnings) = totals(std::slice::from_ref(self));
        let mut parts = Vec::new();
        if errors > 0 {
            parts.push(counted(errors, "error"));
        }
        if warnings > 0 {
            parts.push(counted(warnings, "warning"));
        }
        parts.join(" and ")
    }
}

fn all(reports: &[Report]) -> impl Iterator<Item = &Diagnostic> {
    reports.iter().flat_map(|report| &report.diagnostics)
}

/// The numbers of errors and of warnings.
pub fn totals(reports: &[Report]) -> (usize, usize) {
    let errors = all(reports).filter(|diagnostic| diagnostic.is_error()).count();
    (errors, all(reports).count() - errors)
}

/// The message, related places, notes and hint, a line each.
fn full_text(diagnostic: &Diagnostic) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(
        diagnostic.related.iter().map(|(span, label)| format!("see {}: {label}", span.place())),
    );
    lines.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(diagnostic.hint.iter().map(|hint| format!("hint: {hint}")));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}
