//! Why a change was not made.

use serde::Serialize;

use crate::diag::{Diagnostic, Span};

/// The result of planning a change, or the reason why it cannot be made.
pub type Planned<T> = Result<T, Refusal>;

/// A reason, in a sentence or two that the page shows as they are.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub message: String,
    /// What the file has in a cell that was changed elsewhere meanwhile.
    pub theirs: Option<String>,
    /// A file has changed since the operation was planned, so planning it afresh may succeed.
    pub is_outdated: bool,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Refusal {
        Refusal { message: message.into(), theirs: None, is_outdated: false }
    }

    pub fn unreadable_game() -> Refusal {
        Refusal::new("The game file cannot be read. Mend its error first.")
    }

    /// For something that is no longer as the page saw it. `what` names it, such as "This card".
    pub fn changed_meanwhile(what: &str) -> Refusal {
        Refusal::new(format!(
            "{what} has been changed elsewhere meanwhile. Look at it, and try again."
        ))
    }

    /// For files that are no longer as an operation was planned on.
    pub fn outdated(what: &str) -> Refusal {
        Refusal { is_outdated: true, ..Refusal::changed_meanwhile(what) }
    }

    /// For what the page cannot write. `why` is a clause such as "It comes from a matrix".
    pub fn read_only(why: &str, place: &Span) -> Refusal {
        Refusal::new(format!("{why}: change it at {}.", place.place()))
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Refusal {
        Refusal::new(match &error.hint {
            Some(hint) => format!("{}; {hint}", error.message),
            None => error.message.clone(),
        })
    }
}
