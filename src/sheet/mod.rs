//! Where everything goes on paper, in millimetres. Nothing here knows of pixels or PDF.
//!
//! `impose` takes batches of pieces and gives sheets of paper. Each side of a sheet is a `Page`,
//! which lists the faces, lines and text to draw.

mod batch;
mod calibration;
mod cut_out;
mod die;
mod flap;
#[cfg(test)]
mod folding_tests;
mod footer;
mod grid;
mod grid_sheet;
mod imported;
mod impose;
mod label;
mod machine;
mod machine_plan;
mod machine_sheet;
mod marks;
mod net;
mod packing;
mod page;
mod paper_sheet;
mod placement;
mod plan;
mod rotation;
mod seams;
mod standee;
mod stretch;
#[cfg(test)]
mod tests;
mod tile;
mod tool_path;
mod tray;
mod tuck_box;

pub use batch::{Batch, Construction, PieceCopy, PrintedFaces};
pub use calibration::calibration_sheet;
pub use cut_out::CutOut;
pub use footer::add_footer;
pub use imported::{ImportedPage, PlacedImport};
pub use impose::{BatchSheets, Imposition, impose};
pub use label::LabelSetter;
pub use machine::Machine;
pub use machine_sheet::{MachineJob, MachineSetup, cut_file_name};
pub use net::Net;
pub use page::{Page, PageItem, Purpose, Stroke};
pub use paper_sheet::{Flip, PaperSheet};
pub use placement::{Finish, Framing, Placement};
pub use rotation::Rotation;
pub use tool_path::{Course, ToolPath, Vertex};
