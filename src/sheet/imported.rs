//! A page of a PDF file that was made elsewhere.

use std::sync::Arc;

use lopdf::{Dictionary, Document};
use resvg::tiny_skia::Transform;

use crate::memo::Digest;
use crate::units::Size;

/// What one page of another PDF file draws.
pub struct ImportedPage {
    /// Its file, which has the fonts and pictures that it refers to.
    pub document: Arc<Document>,
    pub digest: Digest,
    /// Its drawing operations, uncompressed.
    pub content: Vec<u8>,
    /// Its `Resources`, `Group` and `BBox`, as a form of PDF takes them.
    pub attributes: Dictionary,
    /// Its size as a viewer shows it.
    pub size: Size,
    /// From its own coordinates to millimetres from the top left of what a viewer shows.
    pub upright: Transform,
}

/// An imported page where it lies on one of ours.
#[derive(Clone)]
pub struct PlacedImport {
    pub page: Arc<ImportedPage>,
    /// From millimetres on the imported page to millimetres on ours.
    pub transform: Transform,
}
