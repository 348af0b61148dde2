//! What comes of running a template for one face.

use std::sync::Arc;

use indexmap::IndexSet;

use super::art_request::ArtDependency;
use super::fault::Fault;
use super::layers::Face;
use crate::memo::Digest;

/// A font size for the text boxes that share one `data-same-size` name.
#[derive(Clone, PartialEq)]
pub struct GroupFontSize {
    pub group: String,
    pub font_size: f32,
}

/// A face, with all that was learnt in making it.
pub struct RenderedFace {
    pub face: Arc<Face>,
    pub faults: Vec<Fault>,
    /// The font size that each `data-same-size` box came to.
    pub fitted_sizes: Vec<GroupFontSize>,
    pub dependencies: IndexSet<ArtDependency>,
    /// This face's share of `Piece::inputs`.
    pub inputs: Option<Digest>,
}

impl RenderedFace {
    /// Whether any of the faults is worse than a warning.
    pub fn has_error(&self) -> bool {
        self.faults.iter().any(|fault| fault.diagnostic.is_error())
    }
}
