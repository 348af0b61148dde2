//! What can be said of a deck that has no rules yet, or too few.
//!
//! `suggest` finds the rules that a deck already keeps, `coverage` the slips that its rules would
//! miss, and `audit` what is likely a mistake. All three see a deck as `columns`.

mod audit;
mod columns;
mod coverage;
mod spelling;
mod suggest;

pub use audit::{LegibilityCache, audit, is_misread};
pub use coverage::{Coverage, SlipGroup};
pub use suggest::{Firmness, suggestions};
