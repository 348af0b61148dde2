//! How one edition of a game differs from another, and what it takes to bring a printed copy up
//! to date.

mod baseline;
mod change;
mod compare;
mod edition;
mod matching;
pub mod record;
pub mod report;

pub use baseline::{Baseline, BaselineError, compare};
pub use compare::Comparison;
