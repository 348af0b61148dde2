//! Glyphs' outlines as paths, and paths and transforms as SVG writes them.

use std::fmt::Write;

use resvg::tiny_skia::{Path, PathBuilder, PathSegment, Transform};
use rustybuzz::Face;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

/// A glyph's outline in the font's own units, with y pointing up. A glyph that encloses nothing
/// has none.
pub(super) fn glyph_outline(face: &Face, glyph: GlyphId) -> Option<Path> {
    let mut pen = OutlinePen(PathBuilder::new());
    face.outline_glyph(glyph, &mut pen)?;
    pen.0.finish().filter(|path| path.bounds().width() > 0.0 && path.bounds().height() > 0.0)
}

/// A path as the `d` attribute of a `<path>`.
pub fn path_data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        let _ = match segment {
            PathSegment::MoveTo(to) => write!(data, "M{} {}", to.x, to.y),
            PathSegment::LineTo(to) => write!(data, "L{} {}", to.x, to.y),
            PathSegment::QuadTo(via, to) => write!(data, "Q{} {} {} {}", via.x, via.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                write!(data, "C{} {} {} {} {} {}", first.x, first.y, second.x, second.y, to.x, to.y)
            }
            PathSegment::Close => write!(data, "Z"),
        };
    }
    data
}

/// A transform as the value of a `transform` attribute.
pub fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> String {
    format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})")
}

/// Collects a glyph's outline from the font parser into a path.
struct OutlinePen(PathBuilder);

impl OutlineBuilder for OutlinePen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
