//! The rows of a card list that hold something and are no cards.

use crate::diag::Span;

/// A row that was left out of its deck.
#[derive(Clone)]
pub struct SkippedRow {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    pub span: Span,
    pub reason: SkipReason,
}

/// Why a row is no card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkipReason {
    Title,
    RepeatedHeader,
    Total,
    Filler,
    BesideTable,
}

impl SkipReason {
    pub fn description(self) -> &'static str {
        match self {
            SkipReason::Title => "a title above the header",
            SkipReason::RepeatedHeader => "the header again",
            SkipReason::Total => "a total of the rows above",
            SkipReason::Filler => "nothing but an id, zeros, dashes or empty check boxes",
            SkipReason::BesideTable => "nothing in any column that has a header",
        }
    }
}
