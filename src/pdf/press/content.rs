//! One page's drawing operations for a press. They work in millimetres, with y pointing down.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use indexmap::IndexMap;
use pdf_writer::writers::{ColorSpace, ExtGraphicsState, Resources};
use pdf_writer::{Content, Name, Ref};
use resvg::tiny_skia::Transform;
use svgtypes::Color;

use super::file::FileWriter;
use super::glyphs::{GlyphForms, UNITS_PER_EM};
use super::images::StoredImage;
use super::job::PressPage;
use crate::face::LineStyle;
use crate::memo::Digest;
use crate::paint::rgb_of;
use crate::press::{Inks, Press, PressText, SplitFace};
use crate::sheet::{PageItem, Placement, ToolPath};
use crate::units::{Mm, Point};

const OVERPRINT: Name = Name(b"Overprint");
const DIE_LINE_WIDTH: Mm = Mm(0.1);

/// The spot colour of a kind of line, and the inks that stand for it on a screen.
fn spot_colour(operation: LineStyle) -> (Name<'static>, [f32; 4]) {
    match operation {
        LineStyle::Cut => (Name(b"CutContour"), [0.0, 1.0, 0.0, 0.0]),
        LineStyle::Fold => (Name(b"Crease"), [1.0, 0.0, 0.0, 0.0]),
    }
}

/// A page's operations in the file, and what they refer to.
pub struct StoredContent {
    pub operations: Ref,
    pub resources: Ref,
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

/// Writes one page's operations, and the resources that they use.
pub struct PageWriter<'a, 'f> {
    pub faces: &'a IndexMap<Digest, SplitFace>,
    pub images: &'a HashMap<Digest, StoredImage>,
    pub press: &'a Press,
    pub glyphs: &'a mut GlyphForms,
    pub file: &'a mut FileWriter<'f>,
    pub content: Content,
    /// The images and glyphs that the page shows, by their names.
    pub shown: BTreeMap<String, Ref>,
}

impl PageWriter<'_, '_> {
    pub fn write(
        mut self,
        PressPage { page, die_lines, .. }: &PressPage,
    ) -> io::Result<StoredContent> {
        let points_per_mm = Mm(1.0).points() as f32;
        let top = page.size.height.points() as f32;
        self.content.transform([points_per_mm, 0.0, 0.0, -points_per_mm, 0.0, top]);
        for item in &page.items {
            self.draw(item);
        }
        for line in die_lines {
            self.draw_die_line(line);
        }
        let PageWriter { file, content, shown, .. } = self;
        let operations = file.add_stream(&content.finish())?;
        let resources = file.new_id();
        file.put_with(resources, |object| {
            write_resources(object.indirect(resources).start(), &shown, die_lines);
        })?;
        Ok(StoredContent { operations, resources })
    }

    fn inks(&self, colour: Color) -> [f32; 4] {
        let separated = self.press.separate(&[rgb_of(colour)]);
        shares(separated[0])
    }

    fn trace(&mut self, points: &[Point]) {
        for (index, Point { x, y }) in points.iter().enumerate() {
            if index == 0 {
                self.content.move_to(x.0 as f32, y.0 as f32);
            } else {
                self.content.line_to(x.0 as f32, y.0 as f32);
            }
        }
    }

    fn draw(&mut self, item: &PageItem) {
        match item {
            PageItem::Picture(placement) => self.draw_face(placement),
            PageItem::Text(lettering) => {
                self.draw_text(&PressText::new(Arc::new(lettering.clone()), self.press))
            }
            PageItem::Line(points, stroke) => {
                let [cyan, magenta, yellow, black] = self.inks(stroke.colour);
                self.content
                    .set_stroke_cmyk(cyan, magenta, yellow, black)
                    .set_line_width(stroke.width.0 as f32);
                self.trace(points);
                self.content.stroke();
            }
            // Only kits have these.
            PageItem::Fill(..) | PageItem::Import(_) => {}
        }
    }

    /// Draws an image or a glyph that is stored in the file.
    fn show(&mut self, id: Ref, transform: Transform) {
        let name = format!("X{}", id.get());
        self.content
            .save_state()
            .transform(matrix(transform))
            .x_object(Name(name.as_bytes()))
            .restore_state();
        self.shown.insert(name, id);
    }

    fn draw_face(&mut self, placement: &Placement) {
        let face = &self.faces[&placement.digest()];
        let StoredImage { id, bounds, .. } = self.images[&face.base.digest()];
        self.content.save_state().transform(matrix(placement.transform()));
        for contour in placement.contours() {
            self.trace(&contour);
            self.content.close_path();
        }
        self.content.clip_nonzero().end_path();
        // PDF draws every image into a square of side 1, with y pointing up.
        let [width, height, left, bottom] =
            [bounds.width, bounds.height, bounds.x, bounds.bottom()].map(|length| length.0 as f32);
        self.show(id, Transform::from_row(width, 0.0, 0.0, -height, left, bottom));
        for text in &face.texts {
            self.draw_text(text);
        }
        self.content.restore_state();
    }

    fn draw_text(&mut self, text: &PressText) {
        for ((run, _), inks) in text.lettering.runs.iter().zip(&text.inks) {
            let [cyan, magenta, yellow, black] = shares(*inks);
            self.content.set_fill_cmyk(cyan, magenta, yellow, black);
            let scale = run.size / UNITS_PER_EM;
            for glyph in &run.glyphs {
                let is_visible = scale > 0.0 && run.font.outline(glyph.id).is_some();
                if !is_visible {
                    continue;
                }
                let id = self.glyphs.id_of(&run.font, glyph.id, self.file);
                let at_glyph = Transform::from_row(scale, 0.0, 0.0, scale, glyph.x, glyph.y);
                self.show(id, text.lettering.transform.pre_concat(at_glyph));
            }
        }
    }

    /// A spot colour that overprints leaves the art whole beneath it, once its plate is taken away.
    fn draw_die_line(&mut self, line: &ToolPath) {
        let (spot, _) = spot_colour(line.operation);
        self.content.save_state().set_parameters(OVERPRINT);
        self.content.set_stroke_color_space(spot).set_stroke_color([1.0]);
        self.content.set_line_width(DIE_LINE_WIDTH.0 as f32);
        self.trace(&line.course.points());
        if line.course.is_closed() {
            self.content.close_path();
        }
        self.content.stroke().restore_state();
    }
}

/// Each ink from 0 to 1. It is rounded down, so that the sum stays within the limit.
fn shares(inks: Inks) -> [f32; 4] {
    const STEPS: u32 = 10_000;
    inks.map(|ink| (u32::from(ink) * STEPS / u32::from(u8::MAX)) as f32 / STEPS as f32)
}

fn write_resources(
    mut resources: Resources,
    shown: &BTreeMap<String, Ref>,
    die_lines: &[ToolPath],
) {
    resources.x_objects().pairs(shown.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    if die_lines.is_empty() {
        return;
    }
    resources
        .ext_g_states()
        .insert(OVERPRINT)
        .start::<ExtGraphicsState>()
        .overprint(true)
        .overprint_fill(true);
    let mut spaces = resources.color_spaces();
    for operation in [LineStyle::Cut, LineStyle::Fold] {
        if die_lines.iter().any(|line| line.operation == operation) {
            let (name, stand_in) = spot_colour(operation);
            let mut spot = spaces.insert(name).start::<ColorSpace>().separation(name);
            spot.alternate_color_space().device_cmyk();
            spot.tint_exponential().domain([0.0, 1.0]).c0([0.0; 4]).c1(stand_in).n(1.0);
        }
    }
}
