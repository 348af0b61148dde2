//! Markdown, for the summary of a CI job.

use super::findings::{Report, full_text};
use crate::diag::{Diagnostic, counted, markdown_escaped, printable};

/// The most diagnostics of one game. GitHub refuses a summary of more than 1 MiB.
const MOST_LISTED: usize = 200;

fn text(words: &str) -> String {
    markdown_escaped(&printable(words))
}

fn item(diagnostic: &Diagnostic) -> String {
    let severity = diagnostic.severity.name();
    let code = diagnostic.code.name();
    let place = diagnostic.span.as_ref().map(|span| format!(" at {}", text(&span.file_and_line())));
    let lines: Vec<String> = full_text(diagnostic).lines().map(text).collect();
    format!("- **{severity}** `{code}`{}: {}\n", place.unwrap_or_default(), lines.join("\n  - "))
}

/// A section for each game, with its verdict and its diagnostics, errors first.
pub fn markdown(reports: &[Report], is_strict: bool) -> String {
    let mut sections = Vec::new();
    for report in reports {
        let mut section = format!("### {}: {}\n", text(&report.game), report.verdict(is_strict));
        let mut diagnostics: Vec<&Diagnostic> = report.diagnostics.iter().collect();
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
        if !diagnostics.is_empty() {
            section += "\n";
        }
        section.extend(diagnostics.iter().take(MOST_LISTED).map(|diagnostic| item(diagnostic)));
        if diagnostics.len() > MOST_LISTED {
            section += &format!("- and {}\n", counted(diagnostics.len() - MOST_LISTED, "other"));
        }
        sections.push(section);
    }
    sections.join("\n")
}
