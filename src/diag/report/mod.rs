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

use super::{Diagnostic, printable};

/// What checking one game found.
pub struct Report {
    pub game: String,
    /// Every rule's name, failed or not.
    pub rules: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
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
