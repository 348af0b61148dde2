//! A finished face, and the layers that it is made of.

use std::sync::Arc;

use super::effort::PIXELS_PER_MM;
use super::fragment::SvgFragment;
use super::guide_line::GuideLine;
use super::lettering::{FaceText, Lettering};
use crate::memo::Digest;
use crate::units::{Mm, Rect, Shape, Size};

/// One side of a piece, as an ordered list of layers. Most layers recur across a deck.
pub struct Face {
    /// Faces with equal digests are drawn alike.
    pub digest: Digest,
    pub size: Size,
    pub shape: Shape,
    /// How far text should keep from the outline.
    pub safe_distance: Mm,
    /// The bottom layer comes first.
    pub layers: Vec<Layer>,
    /// All the text of the face, however it is drawn, so that the PDF can be searched.
    pub words: Vec<Arc<Lettering>>,
    /// The texts of a template that are meant to be read.
    pub texts: Vec<FaceText>,
    pub guide_lines: Vec<GuideLine>,
}

impl Face {
    /// The area of the largest pattern tile or filter region that is drawn at once, in square
    /// millimetres.
    pub fn largest_effect(&self) -> f64 {
        let pixels = |layer: &Layer| match &layer.content {
            LayerContent::Svg(fragment) => fragment.effort.largest.amount,
            LayerContent::Glyphs(_) => 0.0,
        };
        let most_pixels = self.layers.iter().map(pixels).fold(0.0, f32::max);
        f64::from(most_pixels / PIXELS_PER_MM.powi(2))
    }

    /// A face with nothing on it.
    pub fn blank(size: Size, shape: Shape) -> Arc<Face> {
        Arc::new(Face::new(size, shape, Vec::new(), Vec::new()))
    }

    pub fn new(size: Size, shape: Shape, layers: Vec<Layer>, words: Vec<Arc<Lettering>>) -> Face {
        let layer_digests: Vec<Digest> = layers.iter().map(|layer| layer.digest).collect();
        let digest =
            Digest::of(&(layer_digests, size.width.0.to_bits(), size.height.0.to_bits(), &shape));
        Face {
            digest,
            size,
            shape,
            safe_distance: Mm::ZERO,
            layers,
            words,
            texts: Vec::new(),
            guide_lines: Vec::new(),
        }
    }
}

/// A part of a face that can be painted by itself and then laid over the parts below it.
#[derive(Clone)]
pub struct Layer {
    /// A digest of everything that decides the layer's pixels.
    pub digest: Digest,
    /// The area that the layer can paint on, in millimetres on the piece.
    pub bounds: Option<Rect>,
    /// The layer shows one photograph and nothing else.
    pub is_photo: bool,
    pub content: LayerContent,
}

/// What a layer draws.
#[derive(Clone)]
pub enum LayerContent {
    Svg(Arc<SvgFragment>),
    Glyphs(Arc<Lettering>),
}
