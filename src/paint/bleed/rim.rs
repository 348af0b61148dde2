//! Finds the colour at the edge of a round or six-sided piece.

use resvg::tiny_skia::PremultipliedColorU8;

use super::step::{NARROWEST_BACKGROUND, is_step};
use crate::face::Face;
use crate::paint::canvas::Canvas;
use crate::sheet::Placement;
use crate::units::{Mm, Point, Shape};

/// How far inside the outline the colour is taken from, to be clear of the smoothed edge.
const USUAL_DEPTH: Mm = Mm(0.25);
/// How far inside a hexagon's point a background with rounded corners may end.
const DEEPEST_ROUNDING: Mm = Mm(1.2);
/// A background stops short if it does so round at least this share of the outline.
const LEAST_SHORT_SHARE: f64 = 0.125;
/// How many points stand for each side of a hexagon.
const POINTS_PER_SIDE: u32 = 20;

/// The band inside a piece's outline from which its bleed takes colour.
pub struct Rim<'a> {
    drawn: &'a Canvas,
    face: &'a Face,
    /// How far inside the outline the band ends.
    deepest: Mm,
}

impl<'a> Rim<'a> {
    /// With `fills_gaps`, the band is widened to reach a background that stops a hair short of the
    /// outline, or that has rounded corners.
    pub fn of(drawn: &'a Canvas, face: &'a Face, fills_gaps: bool) -> Rim<'a> {
        let mut rim = Rim { drawn, face, deepest: USUAL_DEPTH };
        if fills_gaps && rim.stops_short() {
            rim.deepest = rim.past_sliver();
        }
        if fills_gaps && rim.has_rounded_points() {
            rim.deepest = rim.deepest.max(DEEPEST_ROUNDING);
        }
        rim
    }

    fn pixel_size(&self) -> Mm {
        Mm(self.drawn.grid.across.recip())
    }

    /// A depth at which a pixel is wholly inside the widest sliver, however the grid falls.
    fn past_sliver(&self) -> Mm {
        const SPARE_PIXELS: f64 = 2.5;
        Placement::WIDEST_SLIVER + self.pixel_size() * SPARE_PIXELS
    }

    /// The pixel at this depth inside the outline, on the line from the centre through `point`.
    fn pixel(&self, point: Point, depth: Mm) -> PremultipliedColorU8 {
        let shape = &self.face.shape;
        let size = self.face.size;
        let centre = size.at_origin().centre();
        let centre_depth = shape.depth(size, centre);
        // Depth falls evenly along any line from the centre.
        let share = (centre_depth - depth) / (centre_depth - shape.depth(size, point));
        let Point { x, y } = centre.towards(point, share.clamp(0.0, 1.0));
        let grid = self.drawn.grid;
        self.drawn.pixel((x.0 * grid.across).floor() as i32, (y.0 * grid.down).floor() as i32)
    }

    fn alpha(&self, point: Point, depth: Mm) -> u8 {
        self.pixel(point, depth).alpha()
    }

    fn corners(&self) -> Vec<Point> {
        self.face.shape.outline(self.face.size.at_origin())
    }

    /// The point that is `share` of the way along each side of the outline.
    fn on_each_side(&self, share: f64) -> Vec<Point> {
        let corners = self.corners();
        let next_corners = corners.iter().cycle().skip(1);
        corners.iter().zip(next_corners).map(|(from, to)| from.towards(*to, share)).collect()
    }

    /// Whether a background begins between the usual depth and `depth`, on the line to `point`.
    fn begins_before(&self, point: Point, depth: Mm) -> bool {
        let further = self.alpha(point, depth + NARROWEST_BACKGROUND);
        is_step(self.alpha(point, USUAL_DEPTH), self.alpha(point, depth), further)
    }

    /// Whether the background leaves a sliver inside much of the outline.
    fn stops_short(&self) -> bool {
        let past_sliver = self.past_sliver();
        let widest = Placement::WIDEST_SLIVER + self.pixel_size() / 2.0;
        let is_short = |point: &&Point| {
            self.begins_before(**point, past_sliver)
                && self.alpha(**point, widest) >= self.alpha(**point, past_sliver) / 2
        };
        let points: Vec<Point> = (0..POINTS_PER_SIDE)
            .flat_map(|step| self.on_each_side(f64::from(step) / f64::from(POINTS_PER_SIDE)))
            .collect();
        let short_count = points.iter().filter(is_short).count();
        short_count as f64 >= points.len() as f64 * LEAST_SHORT_SHARE
    }

    /// Whether a hexagon's background reaches all its sides, but stops before its points.
    fn has_rounded_points(&self) -> bool {
        let is_reached =
            |point: &Point| self.band(*point, self.deepest).any(|pixel| pixel.is_opaque());
        let is_cut_off = |corner: &Point| {
            let at_point = self.alpha(*corner, USUAL_DEPTH);
            self.band(*corner, DEEPEST_ROUNDING).any(|pixel| pixel.alpha() > at_point)
        };
        self.face.shape != Shape::Circle
            && [0.25, 0.75].iter().all(|share| self.on_each_side(*share).iter().all(is_reached))
            && self.corners().iter().any(is_cut_off)
    }

    /// The pixels from the usual depth to `deepest`, on the line from the centre through `point`.
    fn band(&self, point: Point, deepest: Mm) -> impl Iterator<Item = PremultipliedColorU8> {
        let deeper =
            move |depth: &Mm| (*depth < deepest).then(|| (*depth + self.pixel_size()).min(deepest));
        std::iter::successors(Some(USUAL_DEPTH), deeper).map(move |depth| self.pixel(point, depth))
    }

    /// The colour to carry on to the pixel at `x` and `y`: the outermost of the most opaque ones
    /// that the band has between it and the centre.
    pub fn colour_for(&self, x: i32, y: i32) -> PremultipliedColorU8 {
        let grid = self.drawn.grid;
        let point = Point::new(
            Mm((f64::from(x) + 0.5) / grid.across),
            Mm((f64::from(y) + 0.5) / grid.down),
        );
        let mut colour = PremultipliedColorU8::TRANSPARENT;
        if self.face.shape.depth(self.face.size, point) >= self.deepest {
            return colour;
        }
        for pixel in self.band(point, self.deepest) {
            if pixel.alpha() > colour.alpha() {
                colour = pixel;
            }
            if colour.is_opaque() {
                break;
            }
        }
        colour
    }
}
