//! Diagnostics as a compiler shows them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diag::{Diagnostic, Span, printable};

/// Of a very long line, at most this many bytes are shown before a span, of it, and after it.
const MOST_SHOWN_BYTES: usize = 400;

/// The line that a span starts on, made printable.
struct ShownLine {
    text: String,
    /// The bytes of `text` to underline.
    marked: Range<usize>,
}

impl ShownLine {
    fn of(span: &Span) -> ShownLine {
        let source = &span.source.text;
        let line = span.source.line_around(span.range.start);
        let within_line =
            |offset: usize| source.floor_char_boundary(offset.clamp(line.start, line.end));
        let mark_start = within_line(span.range.start);
        let mark_end = within_line(span.range.end.min(mark_start + MOST_SHOWN_BYTES));
        let shown_start = within_line(mark_start.saturating_sub(MOST_SHOWN_BYTES));
        let shown_end = within_line(mark_end + MOST_SHOWN_BYTES);

        // Making text printable can change its length, so the mark is measured again.
        let text = printable(&source[shown_start..shown_end]).into_owned();
        let offset_in_text =
            |offset: usize| text.floor_char_boundary(printable(&source[shown_start..offset]).len());
        let marked = offset_in_text(mark_start)..offset_in_text(mark_end);
        ShownLine { text, marked }
    }
}

fn snippet<'a>(
    span: &Span,
    kind: AnnotationKind,
    label: Option<&str>,
) -> Snippet<'a, Annotation<'a>> {
    let line = ShownLine::of(span);
    let label = label.map(|label| printable(label).into_owned());
    Snippet::source(line.text)
        .path(printable(&span.source.name).into_owned())
        .line_start(span.line())
        .annotation(kind.span(line.marked).label(label))
}

/// One diagnostic, with colour codes that the output stream strips where they are unwanted.
pub fn human(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.code.name());
    let mut group = Group::with_title(title);
    if let Some(span) = &diagnostic.span {
        group = if span.source.text.is_empty() {
            group.element(Origin::path(printable(&span.source.name)))
        } else {
            group.element(snippet(span, AnnotationKind::Primary, None))
        };
    }
    for (span, label) in &diagnostic.related {
        group = group.element(snippet(span, AnnotationKind::Context, Some(label)));
    }
    for note in &diagnostic.notes {
        group = group.element(Level::NOTE.message(printable(note)));
    }
    if let Some(hint) = &diagnostic.hint {
        group = group.element(Level::HELP.with_name("hint").message(printable(hint)));
    }
    Renderer::styled().render(&[group])
}
