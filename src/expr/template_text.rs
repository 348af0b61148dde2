//! The text of one template file, and the way back from it to the designer's file.

use std::ops::Range;

use crate::diag::Span;

/// Turns bytes of a template's or an expression's text into a span of its file.
pub type Locate<'a> = &'a dyn Fn(Range<usize>) -> Span;

/// One file of a template, as Tera should read it.
pub struct TemplateText {
    /// Tells one file from another.
    pub path: String,
    pub text: String,
    /// Finds where bytes of `text` stand in the file as it was saved.
    pub locate: Box<dyn Fn(Range<usize>) -> Span + Send + Sync>,
}

impl TemplateText {
    /// A template that is a string in another file, written at `span`.
    pub fn inline(text: &str, span: &Span) -> TemplateText {
        let whole_text = text.to_owned();
        let span = span.clone();
        TemplateText {
            path: span.source.path.clone(),
            text: text.to_owned(),
            locate: Box::new(move |range| span.within(&whole_text, range)),
        }
    }

    /// The span for an error that has no better place than the file as a whole.
    pub(super) fn start(&self) -> Span {
        (self.locate)(0..0)
    }
}
