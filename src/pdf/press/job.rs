//! What a file for a press is made from.

use time::OffsetDateTime;

use crate::press::Press;
use crate::sheet::{Page, ToolPath};

/// One side of one piece. Its page has a trim.
pub struct PressPage {
    pub page: Page,
    pub die_lines: Vec<ToolPath>,
    /// What messages call the piece.
    pub name: String,
}

/// All that goes into one file.
pub struct PressJob<'a> {
    pub title: String,
    pub pages: &'a [PressPage],
    /// The index into `pages` of each page of the file, since copies repeat them.
    pub order: &'a [usize],
    pub press: &'a Press,
    pub dpi: u32,
    /// When the file says that it was made.
    pub time: OffsetDateTime,
}
