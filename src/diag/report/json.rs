//! The JSON of `check`.

use serde_json::{Value, json};

use super::findings::{Report, Totals, all_diagnostics};
use crate::diag::{Diagnostic, Span};

/// Adds `file`, `line` and `column` to an object. Each is null if there is no span.
fn with_location(mut object: Value, span: Option<&Span>) -> Value {
    let position = span.map(Span::start_position);
    object["file"] = json!(span.map(|span| &span.source.name));
    object["line"] = json!(position.map(|position| position.line));
    object["column"] = json!(position.map(|position| position.column));
    object
}

fn diagnostic_object(diagnostic: &Diagnostic) -> Value {
    let head = json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
    });
    let mut object = with_location(head, diagnostic.span.as_ref());
    object["rule"] = json!(diagnostic.rule);
    object["card"] = json!(diagnostic.card);
    object["hint"] = json!(diagnostic.hint);
    object["notes"] = json!(diagnostic.notes);
    object["related"] = diagnostic
        .related
        .iter()
        .map(|(span, label)| with_location(json!({ "message": label }), Some(span)))
        .collect();
    object
}

/// One object with the totals and the diagnostics of every report.
pub fn json(reports: &[Report]) -> Value {
    let Totals { errors, warnings } = Totals::of(reports);
    let diagnostics: Vec<Value> = all_diagnostics(reports).map(diagnostic_object).collect();
    json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics })
}
