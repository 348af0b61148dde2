//! Where everything goes on paper, in millimetres. Nothing here knows of pixels or PDF.

mod calibration;
mod footer;
mod grid;
mod impose;
mod label;
mod marks;
mod page;
#[cfg(test)]
mod tests;
mod tile;
mod tuck_box;

pub use calibration::calibration;
pub use footer::add_footer;
pub use impose::{Batch, Flip, Section, Sheet, Slot, Stock, impose};
pub use label::Labels;
pub use page::{Item, Page, Placement, Stroke, Turn};
