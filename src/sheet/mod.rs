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
pub use impose::{Batch, BatchSheets, Construction, Flip, PaperSheet, Slot, impose};
pub use label::LabelSetter;
pub use page::{Page, PageItem, Placement, Rotation, Stroke};
