//! One error or warning, and the methods that build it up.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use super::code::{Code, Severity};
use super::source::Span;
use crate::card_id::CardId;

/// A value, or the one error that kept it from being made.
pub type Fallible<T> = Result<T, Diagnostic>;

/// An error or a warning about a game. Its fields are boxed, so that a `Result` stays small.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<DiagnosticFields>);

/// The fields of a `Diagnostic`, which dereferences to them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DiagnosticFields {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    /// Where the designer must edit.
    pub span: Option<Span>,
    /// Other places that bear on the fault, each with a label.
    pub related: Vec<(Span, String)>,
    /// Further facts, a line each.
    pub notes: Vec<String>,
    /// What the designer can do about it.
    pub hint: Option<String>,
    /// The label of the first card that it is about, for people and for JSON.
    pub card: Option<String>,
    /// Every card that it is about. A fault that is found while a list is read has only `card`.
    pub card_ids: Vec<CardId>,
    /// The name of the rule that it comes from, if any.
    pub rule: Option<String>,
}

impl Diagnostic {
    /// A diagnostic with the usual severity of its code, and no location yet.
    pub fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(DiagnosticFields {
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

    /// The error for something that is past one of the bounds in `limits`. Its hint suits a
    /// template that runs away, and any other cause needs one of its own.
    pub fn limit(message: impl Display) -> Diagnostic {
        Diagnostic::new(Code::Limit, message.to_string()).hint(
            "this is far beyond a printable game; look for a mistyped number or a runaway loop",
        )
    }

    /// The error for a file that a later release saved. `what` is its kind, such as "game".
    pub fn newer_format<N: Display>(what: &str, format: N, newest: N) -> Diagnostic {
        let message = format!(
            "this {what} is in format {format}, and this deckpress reads up to format {newest}"
        );
        Diagnostic::new(Code::NewerFormat, message).hint("install a newer deckpress")
    }

    /// Points at where the designer must edit.
    pub fn at(mut self, span: &Span) -> Diagnostic {
        self.span = Some(span.clone());
        self
    }

    /// Points at `span`, unless the diagnostic points somewhere already.
    pub fn or_at(self, span: &Span) -> Diagnostic {
        if self.span.is_some() { self } else { self.at(span) }
    }

    /// Points at `span` instead, and keeps the old span as a related one, under `label`.
    pub fn moved_to(mut self, span: &Span, label: &str) -> Diagnostic {
        match self.span.replace(span.clone()) {
            Some(old) if old != *span => self.see(&old, label),
            _ => self,
        }
    }

    /// Adds a related span, such as where a name was first given.
    pub fn see(mut self, span: &Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span.clone(), label.into()));
        self
    }

    /// Adds a further fact, on a line of its own.
    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    /// Says what to do about it, in place of any earlier hint.
    pub fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hint = Some(hint.into());
        self
    }

    /// Overrides the usual severity of the code.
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
    type Target = DiagnosticFields;
    fn deref(&self) -> &DiagnosticFields {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut DiagnosticFields {
        &mut self.0
    }
}

/// The first `most` of a long list of diagnostics. The last one kept gains a note with the total.
pub fn cut_short(mut diagnostics: Vec<Diagnostic>, most: usize) -> Vec<Diagnostic> {
    let total = diagnostics.len();
    diagnostics.truncate(most);
    if total > most
        && let Some(last) = diagnostics.last_mut()
    {
        last.notes.push(format!("and {} more like this ({total} in all)", total - most));
    }
    diagnostics
}
