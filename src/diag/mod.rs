//! Diagnostics as data: every phase collects them, and they are printed once.

mod code;
pub mod report;
mod source;
mod words;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;

pub use code::{Code, Severity};
pub use source::{Source, Span, Spanned};
pub use words::{
    column_letters, counted, csv_text, excerpt, keyword, listed, nearest, printable, suggest,
    xml_escaped,
};

use crate::card_id::CardId;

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
    /// The label of the first card that it is about, for people and for JSON.
    pub card: Option<String>,
    /// Every card that it is about. A fault that is found while a list is read has only `card`.
    pub card_ids: Vec<CardId>,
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
            card_ids: Vec::new(),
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

    /// Names a card by its label, in the message and in JSON. `Card::blame` also records its id.
    pub fn labelled(mut self, card: &str) -> Diagnostic {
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

/// Something that was made from a game, with all that is wrong with it and with the game.
pub struct Checked<T> {
    pub output: T,
    pub diagnostics: Vec<Diagnostic>,
}

/// The diagnostics of one run, in the order found, without repeats.
#[derive(Default)]
pub struct Diagnostics {
    /// Each diagnostic is kept apart from its `card_ids`, so that two which read the same are
    /// reported once, about the cards of both.
    found: RefCell<IndexMap<Diagnostic, Vec<CardId>>>,
}

impl From<&[Diagnostic]> for Diagnostics {
    fn from(earlier: &[Diagnostic]) -> Diagnostics {
        let diagnostics = Diagnostics::default();
        diagnostics.extend(earlier.iter().cloned());
        diagnostics
    }
}

impl Diagnostics {
    pub fn push(&self, mut diagnostic: Diagnostic) {
        let card_ids = std::mem::take(&mut diagnostic.card_ids);
        self.found.borrow_mut().entry(diagnostic).or_default().extend(card_ids);
    }

    pub fn extend(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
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

    /// Whether a diagnostic that reads the same has been recorded.
    pub fn contains(&self, diagnostic: &Diagnostic) -> bool {
        let mut wording = diagnostic.clone();
        wording.card_ids.clear();
        self.found.borrow().contains_key(&wording)
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        for (mut diagnostic, card_ids) in self.found.into_inner() {
            diagnostic.card_ids = card_ids;
            all.push(diagnostic);
        }
        all
    }

    /// Ends the collection, and pairs it with the thing that it is about.
    pub fn about<T>(self, output: T) -> Checked<T> {
        Checked { output, diagnostics: self.into_vec() }
    }

    pub fn has_errors(&self) -> bool {
        self.found.borrow().keys().any(Diagnostic::is_error)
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
