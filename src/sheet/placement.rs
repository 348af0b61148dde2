//! A face at its position on a page.

use std::sync::Arc;

use resvg::tiny_skia::Transform;

use super::rotation::Rotation;
use crate::face::{Face, Layer};
use crate::memo::Digest;
use crate::units::{Mm, Rect};

/// A face, where it lies on a page, and how much of it is printed there.
#[derive(Clone)]
pub struct Placement {
    pub face: Arc<Face>,
    /// Where the whole trimmed piece lies on the page, once it is turned.
    pub bounds: Rect,
    pub turn: Rotation,
    /// The part that is printed, measured on the piece: all of it with its bleed, or one tile.
    pub window: Rect,
}

impl Placement {
    /// How far inside a curved or slanted outline bleed takes its colour from, to be clear of the
    /// anti-aliased edge.
    pub const EDGE_DEPTH: Mm = Mm(0.25);

    /// All of a face, with `bleed` on every side.
    pub fn whole(face: &Arc<Face>, bounds: Rect, turn: Rotation, bleed: Mm) -> Placement {
        let window = face.size.at_origin().grown(bleed);
        Placement { face: Arc::clone(face), bounds, turn, window }
    }

    /// A face that is on no page: upright, at true size and at the origin.
    pub fn alone(face: &Arc<Face>, bleed: Mm) -> Placement {
        Placement::whole(face, face.size.at_origin(), Rotation::None, bleed)
    }

    /// The window and the face's size, in a form that can be hashed. A layer that two placements
    /// share has the same pixels in both if this is equal.
    pub fn framing(&self) -> [u64; 6] {
        let window = self.window;
        let size = self.face.size;
        [window.x, window.y, window.width, window.height, size.width, size.height]
            .map(|length| length.0.to_bits())
    }

    /// A digest that is equal for placements that show the same pixels, wherever they lie.
    pub fn digest(&self) -> Digest {
        Digest::of(&(self.face.digest, self.framing()))
    }

    /// How many layers from the bottom must be drawn as one, so that bleed extends their joint
    /// edge. With no bleed it is 0.
    pub fn layers_at_edge(&self) -> usize {
        let has_bleed = self.window.x < Mm::ZERO;
        if !has_bleed {
            return 0;
        }
        let topmost = self.face.layers.iter().rposition(|layer| self.reaches_edge(layer));
        topmost.map_or(0, |index| index + 1)
    }

    fn reaches_edge(&self, layer: &Layer) -> bool {
        let Some(bounds) = layer.bounds else { return false };
        let depths = bounds.corners().map(|corner| self.face.shape.depth(self.face.size, corner));
        depths.iter().any(|depth| *depth <= Placement::EDGE_DEPTH)
    }

    /// The size on the page over the true size. It is 1 except in the rulebook's pictures.
    pub fn scale(&self) -> f64 {
        self.bounds.width / self.turn.turn_size(self.face.size).width
    }

    /// Maps millimetres on the piece to millimetres on the page.
    pub fn transform(&self) -> Transform {
        let size = self.face.size;
        let centre = self.bounds.centre();
        let scale = self.scale() as f32;
        Transform::from_translate(centre.x.0 as f32, centre.y.0 as f32)
            .pre_concat(self.turn.transform())
            .pre_scale(scale, scale)
            .pre_translate(-size.width.0 as f32 / 2.0, -size.height.0 as f32 / 2.0)
    }
}
