//! A problem that is found while a face is made.

use crate::diag::Diagnostic;

/// The most characters of a text, a value or an id that a message quotes.
pub const QUOTED_CHARS: usize = 40;

/// Something wrong with a face, not yet traced to a template's line or to a card.
#[derive(Clone)]
pub struct Fault {
    pub diagnostic: Diagnostic,
    /// The byte offset of the problem in the template's output.
    pub offset: usize,
    /// The text or file name at fault, by which the card's field that gave it is found. It is
    /// empty if no field can be the cause.
    pub subject: String,
}

impl Fault {
    /// A fault with no subject.
    pub fn new(diagnostic: Diagnostic, offset: usize) -> Fault {
        Fault { diagnostic, offset, subject: String::new() }
    }
}
