//! The JSON of `check`.

use serde_json::{Value, json};

use super::{Report, all, totals};
use crate::diag::{Diagnostic, Span};

fn with_place(mut object: Value, span: Option<&Span>) -> Value {
    let position = span.map(|span| span.source.position(span.range.start));
    object["file"] = json!(span.map(|span| &span.source.name));
    object["line"] = json!(position.map(|(line, _)| line));
    object["column"] = json!(position.map(|(_, column)| column));
    object
}

fn entry(diagnostic: &Diagnostic) -> Value {
    let head = json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
    });
    let mut entry = with_place(head, diagnostic.span.as_ref());
    entry["rule"] = json!(diagnostic.rule);
    entry["card"] = json!(diagnostic.card);
    entry["hint"] = json!(diagnostic.hint);
    entry["notes"] = json!(diagnostic.notes);
    entry["related"] = diagnostic
        .related
        .iter()
        .map(|(span, label)| with_place(json!({ "message": label }), Some(span)))
        .collect();
    entry
}

pub fn json(reports: &[Report]) -> Value {
    let (errors, warnings) = totals(reports);
    let diagnostics: Vec<Value> = all(reports).map(entry).collect();
    json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics })
}
