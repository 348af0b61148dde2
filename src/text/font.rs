//! One face of a font: its measures, outlines and shaper.

use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Tag};
use rustybuzz::{Direction, Face, Feature, GlyphBuffer, Script, ShapePlan, UnicodeBuffer};

use super::Ink;
use crate::memo::{Digest, Memo};

pub type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

self_cell::self_cell!(
    struct OwnedFace {
        owner: FontData,
        #[covariant]
        dependent: Face,
    }
);

/// Typographic switches that a style may turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub no_kerning: bool,
    pub no_ligatures: bool,
    pub small_caps: bool,
    pub lining_numbers: bool,
}

impl Features {
    fn list(self) -> Vec<Feature> {
        let switches = [
            (self.no_kerning, b"kern", 0),
            (self.no_ligatures, b"liga", 0),
            (self.no_ligatures, b"clig", 0),
            (self.small_caps, b"smcp", 1),
            (self.lining_numbers, b"lnum", 1),
        ];
        switches
            .iter()
            .filter(|(is_set, ..)| *is_set)
            .map(|(_, tag, value)| Feature::new(Tag::from_bytes(tag), *value, ..))
            .collect()
    }
}

/// Measures in ems.
pub struct Metrics {
    /// The part of the em that lies above the baseline.
    pub ascent: f32,
    pub cap_height: f32,
    pub x_height: f32,
}

type Traced = Box<(Path, Ink)>;

/// Which face of which file a font is.
pub struct FontFile {
    pub data: FontData,
    pub index: u32,
    /// The weight that a variable font is set to.
    pub weight: Option<u16>,
}

pub struct Font {
    pub file: FontFile,
    pub digest: Digest,
    pub metrics: Metrics,
    face: OwnedFace,
    /// A family that has no bold or no italic gets an imitation, so that emphasis is never lost.
    imitates_bold: bool,
    imitates_italic: bool,
    outlines: Vec<OnceLock<Option<Traced>>>,
    plans: Memo<(Direction, Script, Features), Arc<ShapePlan>>,
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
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

const BOLD_FROM: u16 = 600;

impl Font {
    pub fn new(data: FontData, index: u32, weight: u16, is_italic: bool) -> Option<Font> {
        let mut is_variable = false;
        let face = OwnedFace::try_new(data, |data| {
            let mut face = Face::from_slice(data.as_ref().as_ref(), index).ok_or(())?;
            let weight_axis = Tag::from_bytes(b"wght");
            is_variable = face.variation_axes().into_iter().any(|axis| axis.tag == weight_axis);
            face.set_variation(weight_axis, f32::from(weight));
            Ok::<_, ()>(face)
        })
        .ok()?;
        let parsed = face.borrow_dependent();
        let em = parsed.units_per_em() as f32;
        let top_of = |letter: char| {
            Some(f32::from(parsed.glyph_bounding_box(parsed.glyph_index(letter)?)?.y_max) / em)
        };
        let typographic = parsed
            .typographic_ascender()
            .zip(parsed.typographic_descender())
            .filter(|(above, _)| *above > 0);
        let (above, below) = typographic.unwrap_or((parsed.ascender(), parsed.descender()));
        let ascent = f32::from(above) / (f32::from(above) + f32::from(below).abs());
        let imitates_bold =
            weight >= BOLD_FROM && !is_variable && parsed.weight().to_number() < BOLD_FROM;
        let imitates_italic = is_italic && !parsed.is_italic() && !parsed.is_oblique();
        // The table directory holds each table's checksum, so the start of the file identifies it.
        let bytes = face.borrow_owner().as_ref().as_ref();
        let identity = (
            &bytes[..bytes.len().min(1024)],
            bytes.len(),
            index,
            is_variable.then_some(weight),
            imitates_bold,
            imitates_italic,
        );
        let data = Arc::clone(face.borrow_owner());
        Some(Font {
            file: FontFile { data, index, weight: is_variable.then_some(weight) },
            digest: Digest::of(&identity),
            metrics: Metrics {
                ascent: if ascent.is_finite() { ascent } else { 0.8 },
                cap_height: top_of('H').unwrap_or(0.7),
                x_height: top_of('x').unwrap_or(0.5),
            },
            outlines: (0..parsed.number_of_glyphs()).map(|_| OnceLock::new()).collect(),
            plans: Memo::default(),
            imitates_bold,
            imitates_italic,
            face,
        })
    }

    /// Whether its file alone would draw it as it is drawn here: in one colour, with no imitation.
    pub fn is_as_filed(&self) -> bool {
        let tables = self.face.borrow_dependent().tables();
        let has_colour = tables.colr.is_some()
            || tables.svg.is_some()
            || tables.sbix.is_some()
            || tables.cbdt.is_some();
        !(has_colour || self.imitates_bold || self.imitates_italic)
    }

    pub fn units_per_em(&self) -> f32 {
        self.face.borrow_dependent().units_per_em() as f32
    }

    /// Whether it can draw the character. A colour emoji without an outline would print blank.
    pub fn has(&self, character: char) -> bool {
        let glyph =
            self.face.borrow_dependent().glyph_index(character).filter(|glyph| glyph.0 != 0);
        glyph.is_some_and(|glyph| character.is_whitespace() || self.outline(glyph.0).is_some())
    }

    fn trace(&self, glyph: u16) -> Option<Traced> {
        const SLANT: f32 = 0.21;
        const THICKENING: f32 = 0.016;
        let mut pen = Pen(PathBuilder::new());
        self.face.borrow_dependent().outline_glyph(GlyphId(glyph), &mut pen)?;
        let scale = 1.0 / self.units_per_em();
        let slant = if self.imitates_italic { SLANT * scale } else { 0.0 };
        let mut path =
            pen.0.finish()?.transform(Transform::from_row(scale, 0.0, slant, -scale, 0.0, 0.0))?;
        if self.imitates_bold {
            let mut thick = PathBuilder::new();
            for (x, y) in [(-1.0, -0.5), (1.0, -0.5), (-1.0, 0.5), (1.0, 0.5)] {
                thick.push_path(
                    &path
                        .clone()
                        .transform(Transform::from_translate(x * THICKENING, y * THICKENING))?,
                );
            }
            path = thick.finish()?;
        }
        let bounds = path.compute_tight_bounds()?;
        Some(Box::new((
            path,
            Ink {
                left: bounds.left(),
                top: bounds.top(),
                right: bounds.right(),
                bottom: bounds.bottom(),
            },
        )))
    }

    fn traced(&self, glyph: u16) -> Option<&(Path, Ink)> {
        self.outlines.get(usize::from(glyph))?.get_or_init(|| self.trace(glyph)).as_deref()
    }

    /// In ems, with y down.
    pub fn outline(&self, glyph: u16) -> Option<&Path> {
        self.traced(glyph).map(|(path, _)| path)
    }

    pub(super) fn ink(&self, glyph: u16) -> Ink {
        self.traced(glyph).map_or(Ink::NONE, |(_, ink)| *ink)
    }

    pub(super) fn shape(
        &self,
        mut buffer: UnicodeBuffer,
        is_right_to_left: bool,
        features: Features,
    ) -> GlyphBuffer {
        let face = self.face.borrow_dependent();
        buffer.set_direction(if is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        // Figures and punctuation alone have no script, and most fonts keep their kerning under Latin.
        if buffer.script() == rustybuzz::script::UNKNOWN {
            buffer.set_script(rustybuzz::script::LATIN);
        }
        let (direction, script) = (buffer.direction(), buffer.script());
        let plan = self.plans.get((direction, script, features), || {
            Arc::new(ShapePlan::new(face, direction, Some(script), None, &features.list()))
        });
        rustybuzz::shape_with_plan(face, &plan, buffer)
    }
}
