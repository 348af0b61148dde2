//! The template variable `usual`: a card's fields sorted into slots, so that a built-in template can
//! print any list.
//!
//! `assignment` decides once for a component which fields fill which slots, by what `columns` finds
//! in them. `summary` adds what else depends on all of its cards, and `variable` gives the value for
//! one card.

mod assignment;
mod columns;
mod icons;
mod labels;
mod palette;
mod summary;
mod variable;

pub use assignment::Assignment;
pub use summary::ComponentSummary;
pub use variable::variable;
