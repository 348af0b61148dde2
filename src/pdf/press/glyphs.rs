//! The glyphs of a file for a press. Each is stored once, as a form that takes its text's colour.

use std::io;
use std::sync::Arc;

use indexmap::IndexMap;
use pdf_writer::{Content, Rect, Ref};
use resvg::tiny_skia::{Path, PathSegment, Point};

use super::file::FileWriter;
use crate::memo::Digest;
use crate::text::Font;

/// Glyphs are stored at this size, since some presses round the numbers of a path.
pub const UNITS_PER_EM: f32 = 1000.0;

/// The glyphs that the pages draw.
#[derive(Default)]
pub struct GlyphForms {
    /// The font and the id of each form, by the font's digest and the glyph's number in it.
    forms: IndexMap<(Digest, u16), (Arc<Font>, Ref)>,
}

fn in_units(point: Point) -> Point {
    Point::from_xy(point.x * UNITS_PER_EM, point.y * UNITS_PER_EM)
}

/// The control point beside `end` of the cubic curve that equals a quadratic one. PDF has only cubics.
fn cubic_control(end: Point, quadratic_control: Point) -> Point {
    let x = (end.x + 2.0 * quadratic_control.x) / 3.0;
    let y = (end.y + 2.0 * quadratic_control.y) / 3.0;
    Point::from_xy(x, y)
}

/// The operations that fill a glyph's outline.
fn operations(outline: &Path) -> Vec<u8> {
    let mut content = Content::new();
    let mut pen = Point::zero();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                pen = in_units(to);
                content.move_to(pen.x, pen.y);
            }
            PathSegment::LineTo(to) => {
                pen = in_units(to);
                content.line_to(pen.x, pen.y);
            }
            PathSegment::QuadTo(control, to) => {
                let first = cubic_control(pen, in_units(control));
                pen = in_units(to);
                let second = cubic_control(pen, in_units(control));
                content.cubic_to(first.x, first.y, second.x, second.y, pen.x, pen.y);
            }
            PathSegment::CubicTo(first, second, to) => {
                let first = in_units(first);
                let second = in_units(second);
                pen = in_units(to);
                content.cubic_to(first.x, first.y, second.x, second.y, pen.x, pen.y);
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
    content.fill_nonzero();
    content.finish().to_vec()
}

/// The box that a glyph's form is clipped to.
fn bounding_box(outline: &Path) -> Rect {
    const MARGIN: f32 = 1.0;
    let bounds = outline.bounds();
    Rect::new(
        bounds.left() * UNITS_PER_EM - MARGIN,
        bounds.top() * UNITS_PER_EM - MARGIN,
        bounds.right() * UNITS_PER_EM + MARGIN,
        bounds.bottom() * UNITS_PER_EM + MARGIN,
    )
}

impl GlyphForms {
    /// The id of a glyph's form, which is reserved in the file when the glyph is first met.
    pub fn id_of(&mut self, font: &Arc<Font>, glyph: u16, file: &mut FileWriter) -> Ref {
        let entry = self.forms.entry((font.digest, glyph));
        let (_, id) = entry.or_insert_with(|| (Arc::clone(font), file.new_id()));
        *id
    }

    /// Writes every form that has been given an id.
    pub fn write(self, file: &mut FileWriter) -> io::Result<()> {
        for ((_, glyph), (font, id)) in self.forms {
            let Some(outline) = font.outline(glyph) else { continue };
            file.put_with(id, |object| {
                let operations = operations(outline);
                let mut form = object.form_xobject(id, &operations);
                form.bbox(bounding_box(outline));
                form.resources();
            })?;
        }
        Ok(())
    }
}
