//! SARIF 2.1.0, with every member that GitHub code scanning requires.

use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::{Report, all_diagnostics, full_text};
use crate::diag::{Code, Diagnostic, Span, excerpt};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

fn location(span: &Span) -> Value {
    let uri = utf8_percent_encode(&span.source.name, ESCAPED_IN_PATHS).to_string();
    let start = span.start_position();
    let end = span.source.position(span.range.end);
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": uri },
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    }})
}

/// SARIF's "rule" is a kind of diagnostic. It has nothing to do with a game's rules.
fn sarif_rule(code: &Code) -> Value {
    const LONGEST_DESCRIPTION: usize = 1000;
    let explanation = code.explanation();
    let cause = explanation.split("\n\n").next().unwrap_or(explanation);
    json!({
        "id": code.name(),
        "shortDescription": { "text": code.name().replace('-', " ") },
        "fullDescription": { "text": excerpt(cause, LONGEST_DESCRIPTION) },
        "help": { "text": explanation, "markdown": explanation },
        "defaultConfiguration": { "level": code.usual_severity().name() },
    })
}

fn sarif_result(diagnostic: &Diagnostic) -> Value {
    // SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
    let text = full_text(diagnostic).replace("](", "\\](").replace('{', "{{").replace('}', "}}");
    json!({
        "ruleId": diagnostic.code.name(),
        "level": diagnostic.severity.name(),
        "message": { "text": text },
        "locations": diagnostic.span.iter().map(location).collect::<Vec<_>>(),
    })
}

/// One SARIF run that holds the diagnostics of every report.
pub fn sarif(reports: &[Report]) -> Value {
    let codes: IndexSet<Code> =
        all_diagnostics(reports).map(|diagnostic| diagnostic.code).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": env!("CARGO_PKG_NAME"),
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.iter().map(sarif_rule).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": all_diagnostics(reports).map(sarif_result).collect::<Vec<_>>(),
        }],
    })
}
