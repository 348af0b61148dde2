//! A build's diagnostics, as the web page lists them.

use serde_json::json;

use super::view::PieceView;
use crate::diag::{Diagnostic, Span, excerpt};

/// The most diagnostics that the web page gets for one game. The terminal has them all.
const MOST_DIAGNOSTICS: usize = 500;
/// The most characters that are shown of the line at fault.
const LONGEST_LINE: usize = 200;

/// The diagnostics, errors first. `pieces` must be from the same build as they are.
pub fn to_json(diagnostics: &[Diagnostic], pieces: &[PieceView]) -> Vec<serde_json::Value> {
    let mut diagnostics: Vec<&Diagnostic> = diagnostics.iter().collect();
    diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    diagnostics.truncate(MOST_DIAGNOSTICS);
    diagnostics.into_iter().map(|diagnostic| diagnostic_json(diagnostic, pieces)).collect()
}

fn diagnostic_json(diagnostic: &Diagnostic, pieces: &[PieceView]) -> serde_json::Value {
    let notes: Vec<&String> = diagnostic.notes.iter().chain(&diagnostic.hint).collect();
    let pieces_at_fault = pieces.iter().filter(|piece| is_about(diagnostic, piece));
    let piece_keys: Vec<&str> = pieces_at_fault.map(|piece| piece.key.as_str()).collect();
    json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "place": diagnostic.span.as_ref().map(Span::file_and_line),
        "line": diagnostic.span.as_ref().map(source_line),
        "notes": notes,
        "pieces": piece_keys,
    })
}

/// The text of the line on which a span starts.
fn source_line(span: &Span) -> String {
    let line = span.source.line_around(span.range.start);
    excerpt(&span.source.text[line], LONGEST_LINE)
}

/// Whether a diagnostic is about a piece. One that names no cards, such as a fault found while a
/// list is read, is about each piece whose entry it points into.
fn is_about(diagnostic: &Diagnostic, piece: &PieceView) -> bool {
    if !diagnostic.card_ids.is_empty() {
        return diagnostic.card_ids.contains(&piece.id);
    }
    let related_spans = diagnostic.related.iter().map(|(span, _)| span);
    diagnostic.span.iter().chain(related_spans).any(|span| piece.span.contains(span))
}
