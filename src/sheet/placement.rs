//! A face at its position on a page.

use std::sync::Arc;

use resvg::tiny_skia::Transform;

use super::rotation::Rotation;
use crate::face::{Face, Layer};
use crate::memo::Digest;
use crate::units::{Contour, Mm, Point, Rect, Shape, edges};

/// A face, where it lies on a page, and how much of it is printed there.
#[derive(Clone)]
pub struct Placement {
    pub face: Arc<Face>,
    /// Where the whole trimmed piece lies on the page, once it is turned.
    pub bounds: Rect,
    pub turn: Rotation,
    /// The part that is printed, measured on the piece: all of it with its bleed, or one tile.
    pub window: Rect,
    /// If set, only this part of the window shows, or of a piece that is no rectangle only what is
    /// within its cut. Faces that differ only in it share their pixels.
    pub clip: Option<Rect>,
    pub finish: Finish,
}

/// What becomes of the parts of a window that the face does not paint.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Finish {
    /// Unpainted parts are white paper. Otherwise they are clear.
    pub is_on_paper: bool,
    /// With bleed, slivers and rounded corners inside the trim are filled like the bleed itself.
    pub fills_gaps: bool,
    /// A `corner_radius` is cut off. On paper the corners print whole, for the punch to take.
    pub rounds_corners: bool,
}

impl Finish {
    /// As a face is printed.
    pub const PRINT: Finish = Finish { is_on_paper: true, fills_gaps: true, rounds_corners: false };
}

/// The bits of a placement's window and of its face's size, and its finish.
pub type Framing = ([u64; 6], Finish);

impl Placement {
    /// A background that stops no further than this from the trim is taken to reach it.
    pub const WIDEST_SLIVER: Mm = Mm(0.31);

    /// All of a face, with `bleed` on every side.
    pub fn whole(face: &Arc<Face>, bounds: Rect, turn: Rotation, bleed: Mm) -> Placement {
        let window = face.size.at_origin().grown(bleed);
        Placement {
            face: Arc::clone(face),
            bounds,
            turn,
            window,
            clip: None,
            finish: Finish::PRINT,
        }
    }

    /// The placement with only this area of the page showing.
    pub(super) fn clipped_to(self, area: Rect) -> Placement {
        let centre = self.bounds.centre();
        let middle = self.face.size.at_origin().centre();
        let on_piece =
            |corner: Point| self.turn.reversed().turn_point(corner.minus(centre)).moved(middle);
        let [top_left, _, bottom_right, _] = area.corners();
        let clip = Rect::around_all([top_left, bottom_right].map(on_piece));
        Placement { clip: Some(clip), ..self }
    }

    /// The part of the piece that shows on the page.
    pub fn shown(&self) -> Rect {
        self.clip.unwrap_or(self.window)
    }

    /// Whether the placement shows a whole rectangle, and no outline within that.
    pub fn is_rectangle(&self) -> bool {
        match self.face.shape {
            Shape::Rounded(radius) => !self.finish.rounds_corners || radius == Mm::ZERO,
            ref shape => shape.is_rectangle(),
        }
    }

    /// The outline of what shows, with its bleed, measured on the piece.
    pub fn contours(&self) -> Vec<Contour> {
        let shape = &self.face.shape;
        if self.is_rectangle() {
            return vec![self.shown().corners().to_vec()];
        }
        if self.clip.is_some() {
            return shape.cuts(self.face.size);
        }
        match shape {
            Shape::Polygon(_) => shape.offset_cuts(self.face.size, -self.window.x),
            _ => vec![shape.outline(self.window)],
        }
    }

    /// Where a point of the piece lies on the page.
    pub fn on_page(&self, point: Point) -> Point {
        let from_middle = point.minus(self.face.size.at_origin().centre());
        let scaled = Point::default().towards(from_middle, self.scale());
        self.turn.turn_point(scaled).moved(self.bounds.centre())
    }

    /// The lines along which the piece is cut, measured on the page.
    pub fn cuts(&self) -> Vec<Contour> {
        let cuts = self.face.shape.cuts(self.face.size).into_iter();
        cuts.map(|cut| cut.into_iter().map(|point| self.on_page(point)).collect()).collect()
    }

    /// A face that is on no page: upright, at true size and at the origin.
    pub fn alone(face: &Arc<Face>, bleed: Mm) -> Placement {
        Placement::whole(face, face.size.at_origin(), Rotation::None, bleed)
    }

    /// A layer that two placements share has the same pixels in both if this is equal.
    pub fn framing(&self) -> Framing {
        let window = self.window;
        let size = self.face.size;
        let lengths = [window.x, window.y, window.width, window.height, size.width, size.height];
        (lengths.map(|length| length.0.to_bits()), self.finish)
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
        /// Slivers are measured in pixels, so one that is wider by this much may be filled too.
        const HALF_PIXEL: Mm = Mm(0.05);
        let Some(bounds) = layer.bounds else { return false };
        let Face { shape, size, .. } = &*self.face;
        let corners = bounds.corners();
        let mut points = edges(&corners).flat_map(|(from, to)| shape.probes(from, to));
        points.any(|point| shape.depth(*size, point) <= Placement::WIDEST_SLIVER + HALF_PIXEL)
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
