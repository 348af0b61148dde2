//! GitHub Actions annotations.

use super::findings::{Report, all_diagnostics, full_text};
use crate::diag::source::LineColumn;
use crate::diag::{Diagnostic, Span, printable};

fn escaped_message(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn escaped_property(text: &str) -> String {
    escaped_message(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

fn location_properties(span: &Span) -> String {
    let file = escaped_property(&span.source.name);
    let LineColumn { line, column } = span.start_position();
    format!("file={file},line={line},col={column},")
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let level = diagnostic.severity.name();
    let location = diagnostic.span.as_ref().map(location_properties).unwrap_or_default();
    let title = diagnostic.code.name();
    let message = escaped_message(&full_text(diagnostic));
    format!("::{level} {location}title={title}::{message}\n")
}

/// A workflow command for each diagnostic, a line each.
pub fn github(reports: &[Report]) -> String {
    all_diagnostics(reports).map(annotation).collect()
}
