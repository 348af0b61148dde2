//! Diagnostics as a compiler shows them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diag::{Diagnostic, Span, printable};

/// The line that a span starts on, made printable, and the span's part of it.
fn shown_line(span: &Span) -> (String, Range<usize>) {
    const CONTEXT: usize = 400;
    let text = &span.source.text;
    let line = span.source.line_around(span.range.start);
    let start = span.range.start.min(line.end);
    let end = text.floor_char_boundary(span.range.end.min(line.end).min(start + CONTEXT));
    let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line.start));
    let to = text.floor_char_boundary((end + CONTEXT).min(line.end));
    let (before, marked) = (printable(&text[from..start]).len(), printable(&text[from..end]).len());
    let shown = printable(&text[from..to]).into_owned();
    let range = shown.floor_char_boundary(before)..shown.floor_char_boundary(marked);
    (shown, range)
}

fn snippet<'a>(
    span: &Span,
    kind: AnnotationKind,
    label: Option<&str>,
) -> Snippet<'a, Annotation<'a>> {
    let (line, range) = shown_line(span);
    Snippet::source(line)
        .path(printable(&span.source.name).into_owned())
        .line_start(span.line())
        .annotation(kind.span(range).label(label.map(|label| printable(label).into_owned())))
}

/// One diagnostic, with colour codes that the output stream strips where they are unwanted.
pub fn human(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(
        level.primary_title(printable(&diagnostic.message)).id(diagnostic.code.name()),
    );
    group = match &diagnostic.span {
        Some(span) if span.source.text.is_empty() => {
            group.element(Origin::path(printable(&span.source.name)))
        }
        Some(span) => group.element(snippet(span, AnnotationKind::Primary, None)),
        None => group,
    };
    let related = diagnostic
        .related
        .iter()
        .map(|(span, label)| snippet(span, AnnotationKind::Context, Some(label)));
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(printable(note)));
    let hint =
        diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(printable(hint)));
    Renderer::styled().render(&[group.elements(related).elements(notes).elements(hint)])
}
