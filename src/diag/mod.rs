//! Diagnostics as data: every phase collects them, and they are printed once.

mod code;
pub mod report;
mod source;
mod words;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use indexmap::IndexSet;

pub use code::{Code, Severity};
pub use source::{Source, Span, Spanned};
pub use words::{
    column_letters, counted, csv_text, excerpt, keyword, listed, nearest, printable, suggest,
    xml_escaped,
};

pub type Fallible<T> = Result<T, Diagnostic>;

/// Boxed, so that a `Result` stays small.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Details {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    /// Where the designer must edit.
    pub span: Option<Span>,
    /// Other places that bear on the fault, each with a label.
    pub related: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub hint: Option<String>,
    pub card: Option<String>,
    /// The cards after the first that share the fault.
    pub other_cards: Vec<String>,
    pub rule: Option<String>,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details {
            code,
            severity: code.usual_severity(),
            message: message.into(),
            span: None,
            related: Vec::new(),
            notes: Vec::new(),
            hint: None,
            card: None,
            other_cards: Vec::new(),
            rule: None,
        }))
    }

    /// A `limit` error: `what` is more than deckpress handles.
    pub fn limit(what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(Code::Limit, what.to_string()).hint(
            "this is far beyond a printable game; look for a mistyped number or a runaway loop",
        )
    }

    /// `what` was saved by a later release.
    pub fn newer_format<N: std::fmt::Display>(what: &str, format: N, newest: N) -> Diagnostic {
        let message = format!(
            "this {what} is in format {format}, and this deckpress reads up to format {newest}"
        );
        Diagnostic::new(Code::NewerFormat, message).hint("install a newer deckpress")
    }

    pub fn at(mut self, span: &Span) -> Diagnostic {
        self.span = Some(span.clone());
        self
    }

    /// Places the diagnostic, unless it has a place already.
    pub fn or_at(self, span: &Span) -> Diagnostic {
        if self.span.is_some() { self } else { self.at(span) }
    }

    /// Points at `span` instead, and keeps the old place under `label`.
    pub fn moved_to(mut self, span: &Span, label: &str) -> Diagnostic {
        match self.span.replace(span.clone()) {
            Some(old) if old != *span => self.see(&old, label),
            _ => self,
        }
    }

    pub fn see(mut self, span: &Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span.clone(), label.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hint = Some(hint.into());
        self
    }

    pub fn severity(mut self, severity: Severity) -> Diagnostic {
        self.severity = severity;
        self
    }

    /// Names the card, in the message and for programs.
    pub fn on_card(mut self, card: &str) -> Diagnostic {
        self.message = format!("\"{card}\": {}", self.message);
        self.card = Some(card.to_owned());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// The diagnostics of one run, in the order found, without repeats.
#[derive(Default)]
pub struct Diagnostics(RefCell<IndexSet<Diagnostic>>);

impl Diagnostics {
    pub fn push(&self, diagnostic: Diagnostic) {
        self.0.borrow_mut().insert(diagnostic);
    }

    pub fn extend(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// The value, or `None` with the error recorded.
    pub fn keep<T>(&self, result: Fallible<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Records the errors, and tells whether there were none.
    pub fn accept(&self, errors: Vec<Diagnostic>) -> bool {
        let is_clean = errors.is_empty();
        self.extend(errors);
        is_clean
    }

    pub fn contains(&self, diagnostic: &Diagnostic) -> bool {
        self.0.borrow().contains(diagnostic)
    }

    /// As they were recorded, to be passed on to another collection.
    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.0.into_inner().into_iter().collect()
    }

    pub fn has_code(&self, code: Code) -> bool {
        self.0.borrow().iter().any(|diagnostic| diagnostic.code == code)
    }

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(Diagnostic::is_error)
    }

    pub fn take(&self) -> Vec<Diagnostic> {
        let with_cell = |diagnostic: Diagnostic| match diagnostic.span.as_ref().and_then(Span::cell)
        {
            Some(cell) => diagnostic.note(format!("in {cell}")),
            None => diagnostic,
        };
        self.0.take().into_iter().map(with_cell).collect()
    }
}

/// The first few of a long list. The last one shown gives the total.
pub fn cut_short(mut diagnostics: Vec<Diagnostic>, most: usize) -> Vec<Diagnostic> {
    let total = diagnostics.len();
    diagnostics.truncate(most);
    if let Some(last) = diagnostics.last_mut().filter(|_| total > most) {
        last.notes.push(format!("and {} more like this ({total} in all)", total - most));
    }
    diagnostics
}
