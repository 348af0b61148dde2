//! Checks that text keeps clear of the cut.

use resvg::tiny_skia::{self, Path, PathSegment, Transform};

use super::content::TextContent;
use crate::diag::{Code, Diagnostic};
use crate::face::compose::{Composer, Trim};
use crate::face::css::Element;
use crate::face::lettering::TextInk;
use crate::units::{Mm, Point};

/// Ink may pass a limit by this much, which allows for rounding.
const TOLERANCE: Mm = Mm(0.02);

/// How far inside the cut some points lie, at least and at most. Outside it, that is negative.
struct Depths<'a> {
    trim: Trim<'a>,
    least: Mm,
    most: Mm,
}

impl<'a> Depths<'a> {
    fn new(trim: Trim<'a>) -> Depths<'a> {
        Depths { trim, least: Mm(f64::INFINITY), most: Mm(f64::NEG_INFINITY) }
    }

    /// Adds a straight line, but for its start.
    fn add_line(&mut self, from: tiny_skia::Point, to: tiny_skia::Point, to_piece: Transform) {
        let on_piece = |mut point: tiny_skia::Point| {
            to_piece.map_point(&mut point);
            Point::mm(point.x.into(), point.y.into())
        };
        let Trim { size, shape, .. } = self.trim;
        for point in shape.probes(on_piece(from), on_piece(to)) {
            let depth = shape.depth(size, point);
            self.least = self.least.min(depth);
            self.most = self.most.max(depth);
        }
    }

    fn add_corners(&mut self, bounds: tiny_skia::Rect, to_piece: Transform) {
        let mut pen = tiny_skia::Point::from_xy(bounds.left(), bounds.bottom());
        for (x, y) in [
            (bounds.left(), bounds.top()),
            (bounds.right(), bounds.top()),
            (bounds.right(), bounds.bottom()),
            (bounds.left(), bounds.bottom()),
        ] {
            let corner = tiny_skia::Point::from_xy(x, y);
            self.add_line(pen, corner, to_piece);
            pen = corner;
        }
    }

    /// Adds the end of each segment of an outline, and the middle of each curve.
    fn add_outline(&mut self, outline: &Path, to_piece: Transform) {
        let halfway = |a: tiny_skia::Point, b: tiny_skia::Point| {
            tiny_skia::Point::from_xy(f32::midpoint(a.x, b.x), f32::midpoint(a.y, b.y))
        };
        let mut pen = tiny_skia::Point::zero();
        for segment in outline.segments() {
            let (middle, end) = match segment {
                PathSegment::MoveTo(end) | PathSegment::LineTo(end) => (end, end),
                PathSegment::QuadTo(via, end) => {
                    (halfway(halfway(pen, via), halfway(via, end)), end)
                }
                PathSegment::CubicTo(first, second, end) => {
                    let between = halfway(first, second);
                    let early = halfway(halfway(pen, first), between);
                    let late = halfway(between, halfway(second, end));
                    (halfway(early, late), end)
                }
                PathSegment::Close => continue,
            };
            if matches!(segment, PathSegment::MoveTo(_)) {
                pen = end;
            }
            self.add_line(pen, middle, to_piece);
            self.add_line(middle, end, to_piece);
            pen = end;
        }
    }

    /// The depths of the box round each letter, which is quick to find.
    fn of_boxes(ink: &TextInk, trim: Trim<'a>) -> Depths<'a> {
        let mut depths = Depths::new(trim);
        for (bounds, to_piece) in ink.boxes() {
            depths.add_corners(bounds, to_piece);
        }
        depths
    }

    /// The depths of the letters themselves. A box's corner may pass a round or a slanting edge
    /// that its letter keeps clear of.
    fn of_outlines(ink: &TextInk, trim: Trim<'a>) -> Depths<'a> {
        let mut depths = Depths::new(trim);
        for lettering in &ink.letterings {
            for (run, _) in &lettering.runs {
                for (outline, placement) in run.outlines() {
                    depths.add_outline(outline, lettering.transform.pre_concat(placement));
                }
                for (_, bounds) in run.colour_glyphs() {
                    depths.add_corners(bounds, lettering.transform);
                }
            }
        }
        for (bounds, to_piece) in &ink.icons {
            depths.add_corners(*bounds, *to_piece);
        }
        depths
    }
}

impl Composer<'_> {
    /// Warns of text near the cut. Text that crosses it is an error.
    pub(super) fn check_against_cut(
        &mut self,
        element: &Element,
        content: &TextContent,
        ink: &TextInk,
    ) {
        let state = content.state();
        let Some(trim) = self.request.trim else { return };
        if !state.is_on_piece || state.may_bleed {
            return;
        }
        let safe_distance = trim.safe_distance;
        let is_safe = |depths: &Depths| depths.least >= safe_distance - TOLERANCE;
        if is_safe(&Depths::of_boxes(ink, trim)) {
            return;
        }
        let depths = Depths::of_outlines(ink, trim);
        if is_safe(&depths) {
            return;
        }
        let quoted = content.excerpt();
        let diagnostic = if depths.most < Mm::ZERO {
            outside_piece(&quoted)
        } else if depths.least < -TOLERANCE {
            crosses_cut(&quoted, -depths.least, content)
        } else {
            near_cut(&quoted, depths.least.max(Mm::ZERO), safe_distance)
        };
        self.report_about(&content.words, diagnostic, element.offset());
    }
}

fn outside_piece(quoted: &str) -> Diagnostic {
    let message = format!("\"{quoted}\" lies outside the piece, and does not print");
    Diagnostic::new(Code::IgnoredSvg, message).hint("move it onto the piece, or delete it")
}

fn crosses_cut(quoted: &str, overshoot: Mm, content: &TextContent) -> Diagnostic {
    let cure = if content.is_boxed {
        "move its box onto the piece, or make the box smaller"
    } else if content.paths.is_empty() {
        "shorten it, or give it a `data-box` so that it wraps and shrinks"
    } else {
        "move its path inward"
    };
    Diagnostic::new(Code::TextOverflow, format!("\"{quoted}\" runs off the piece"))
        .note(format!("it reaches {overshoot} past the cut"))
        .hint(format!("{cure}; if it is meant to run off, add data-bleed=\"true\""))
}

fn near_cut(quoted: &str, distance: Mm, safe_distance: Mm) -> Diagnostic {
    Diagnostic::new(Code::NearCut, format!("text lies within {safe_distance} of the cut"))
        .note(format!("\"{quoted}\" is {distance} from it"))
        .hint(
            "move it inward, since cuts stray; \
             if it is meant to be there, add data-allow=\"near-cut\"",
        )
}
