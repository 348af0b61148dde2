//! The diagnostics of one game, ready to be written in any format.

use crate::diag::{Diagnostic, Span, counted, printable};

/// What checking one game found.
#[derive(Clone)]
pub struct Report {
    /// What the game is called in the output.
    pub game: String,
    /// Every rule's name, failed or not.
    pub rules: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// A diagnostic that points into a workbook gains a note that names its worksheet and cell.
    pub fn new(game: &str, rules: Vec<String>, mut diagnostics: Vec<Diagnostic>) -> Report {
        for diagnostic in &mut diagnostics {
            if let Some(cell) = diagnostic.span.as_ref().and_then(Span::worksheet_and_cell) {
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

    /// Such as "passed" or "failed, with 2 errors".
    pub fn verdict(&self, is_strict: bool) -> String {
        let outcome = if self.passes(is_strict) { "passed" } else { "failed" };
        match self.findings().as_str() {
            "" => outcome.to_owned(),
            findings => format!("{outcome}, with {findings}"),
        }
    }

    /// Such as "2 errors and 1 warning". It is empty if there are none.
    pub fn findings(&self) -> String {
        let Totals { errors, warnings } = Totals::of(std::slice::from_ref(self));
        let mut counts = Vec::new();
        if errors > 0 {
            counts.push(counted(errors, "error"));
        }
        if warnings > 0 {
            counts.push(counted(warnings, "warning"));
        }
        counts.join(" and ")
    }
}

/// How many diagnostics there are of each severity.
pub struct Totals {
    pub errors: usize,
    pub warnings: usize,
}

impl Totals {
    pub fn of(reports: &[Report]) -> Totals {
        let errors = all_diagnostics(reports).filter(|diagnostic| diagnostic.is_error()).count();
        Totals { errors, warnings: all_diagnostics(reports).count() - errors }
    }
}

pub fn all_diagnostics(reports: &[Report]) -> impl Iterator<Item = &Diagnostic> {
    reports.iter().flat_map(|report| &report.diagnostics)
}

/// A diagnostic's message, related spans, notes and hint as plain text, a line each.
pub fn full_text(diagnostic: &Diagnostic) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    for (span, label) in &diagnostic.related {
        lines.push(format!("see {}: {label}", span.file_and_line()));
    }
    for note in &diagnostic.notes {
        lines.push(format!("note: {note}"));
    }
    if let Some(hint) = &diagnostic.hint {
        lines.push(format!("hint: {hint}"));
    }
    let printable_lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    printable_lines.join("\n")
}
