//! One font at one weight and slant: its measures, its outlines and its shaper.

use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Tag};
use rustybuzz::{Direction, Face, Feature, GlyphBuffer, Script, ShapePlan, UnicodeBuffer};

use super::ink::InkBounds;
use crate::memo::{Digest, Memo};

/// The lightest CSS weight that counts as bold.
const LIGHTEST_BOLD: u16 = 600;
/// The axis along which a variable font changes its weight.
const WEIGHT_AXIS: Tag = Tag::from_bytes(b"wght");

/// The bytes of a font file.
pub type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

self_cell::self_cell!(
    /// A parsed font, together with the bytes that it borrows.
    struct ParsedFont {
        owner: FontData,
        #[covariant]
        dependent: Face,
    }
);

/// The OpenType features that a style may switch on or off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub no_kerning: bool,
    pub no_ligatures: bool,
    pub small_caps: bool,
    /// Digits all stand on the baseline, as tall as capitals.
    pub lining_numbers: bool,
}

impl Features {
    /// The features that differ from the shaper's defaults.
    fn for_shaper(self) -> Vec<Feature> {
        let on = |tag| Feature::new(Tag::from_bytes(tag), 1, ..);
        let off = |tag| Feature::new(Tag::from_bytes(tag), 0, ..);
        let mut features = Vec::new();
        if self.no_kerning {
            features.push(off(b"kern"));
        }
        if self.no_ligatures {
            features.push(off(b"liga"));
            features.push(off(b"clig"));
        }
        if self.small_caps {
            features.push(on(b"smcp"));
        }
        if self.lining_numbers {
            features.push(on(b"lnum"));
        }
        features
    }
}

/// A font's vertical measures, in ems.
pub struct FontMetrics {
    /// The part of the em that lies above the baseline.
    pub ascent: f32,
    pub cap_height: f32,
    pub x_height: f32,
}

impl FontMetrics {
    /// What is assumed of a font that does not give a measure.
    const TYPICAL: FontMetrics = FontMetrics { ascent: 0.8, cap_height: 0.7, x_height: 0.5 };

    fn of(face: &Face) -> FontMetrics {
        let (ascender, descender) =
            match (face.typographic_ascender(), face.typographic_descender()) {
                (Some(ascender), Some(descender)) if ascender > 0 => (ascender, descender),
                _ => (face.ascender(), face.descender()),
            };
        let ascent = f32::from(ascender) / (f32::from(ascender) + f32::from(descender).abs());
        FontMetrics {
            ascent: if ascent.is_finite() { ascent } else { FontMetrics::TYPICAL.ascent },
            cap_height: letter_height(face, 'H').unwrap_or(FontMetrics::TYPICAL.cap_height),
            x_height: letter_height(face, 'x').unwrap_or(FontMetrics::TYPICAL.x_height),
        }
    }
}

/// How far a letter reaches above the baseline, in ems.
fn letter_height(face: &Face, letter: char) -> Option<f32> {
    let bounds = face.glyph_bounding_box(face.glyph_index(letter)?)?;
    Some(f32::from(bounds.y_max) / face.units_per_em() as f32)
}

/// Where a font comes from, for whatever must embed it.
pub struct FontFile {
    pub data: FontData,
    /// The font's index in the file, which may be a collection.
    pub index: u32,
    /// The weight that it is set to, if it is a variable font.
    pub weight: Option<u16>,
}

/// The styles that are faked for a family that lacks them, so that emphasis is never lost.
#[derive(Hash)]
struct Imitation {
    bold: bool,
    italic: bool,
}

/// What a glyph draws, in ems, with y pointing down.
struct GlyphOutline {
    path: Path,
    ink: InkBounds,
}

/// Everything that a shaping plan depends on, besides the font.
#[derive(PartialEq, Eq, Hash)]
struct ShapePlanKey {
    direction: Direction,
    script: Script,
    features: Features,
}

/// One font at one weight and slant.
pub struct Font {
    pub file: FontFile,
    /// Fonts with equal digests draw the same glyphs.
    pub digest: Digest,
    pub metrics: FontMetrics,
    parsed: ParsedFont,
    imitation: Imitation,
    /// The outline of each glyph, by its id. Each is made when it is first needed.
    outlines: Vec<OnceLock<Option<Box<GlyphOutline>>>>,
    plans: Memo<ShapePlanKey, Arc<ShapePlan>>,
}

fn font_digest(file: &FontFile, imitation: &Imitation) -> Digest {
    /// The table directory holds each table's checksum, so the start of a file identifies it.
    const IDENTIFYING_BYTES: usize = 1024;
    let bytes = file.data.as_ref().as_ref();
    let start = &bytes[..bytes.len().min(IDENTIFYING_BYTES)];
    Digest::of(&(start, bytes.len(), file.index, file.weight, imitation))
}

impl Font {
    /// Parses the font at `index` in a file, to be drawn at this weight and slant.
    pub fn new(data: FontData, index: u32, weight: u16, is_italic: bool) -> Option<Font> {
        let parsed = ParsedFont::try_new(Arc::clone(&data), |data| {
            let mut face = Face::from_slice(data.as_ref().as_ref(), index).ok_or(())?;
            face.set_variation(WEIGHT_AXIS, f32::from(weight));
            Ok::<_, ()>(face)
        })
        .ok()?;
        let face = parsed.borrow_dependent();
        let is_variable = face.variation_axes().into_iter().any(|axis| axis.tag == WEIGHT_AXIS);
        let can_be_bold = is_variable || face.weight().to_number() >= LIGHTEST_BOLD;
        let imitation = Imitation {
            bold: weight >= LIGHTEST_BOLD && !can_be_bold,
            italic: is_italic && !face.is_italic() && !face.is_oblique(),
        };
        let file = FontFile { data, index, weight: is_variable.then_some(weight) };
        Some(Font {
            digest: font_digest(&file, &imitation),
            metrics: FontMetrics::of(face),
            outlines: (0..face.number_of_glyphs()).map(|_| OnceLock::new()).collect(),
            plans: Memo::default(),
            file,
            imitation,
            parsed,
        })
    }

    fn face(&self) -> &Face<'_> {
        self.parsed.borrow_dependent()
    }

    /// Whether its file alone would draw it as it is drawn here: in one colour, with no imitation.
    pub fn can_be_embedded(&self) -> bool {
        let tables = self.face().tables();
        let has_colour = tables.colr.is_some()
            || tables.svg.is_some()
            || tables.sbix.is_some()
            || tables.cbdt.is_some();
        !(has_colour || self.imitation.bold || self.imitation.italic)
    }

    /// How many of the font's own units make an em.
    pub fn units_per_em(&self) -> f32 {
        self.face().units_per_em() as f32
    }

    /// Whether it can draw the character. A colour emoji without an outline would print blank.
    pub fn has(&self, character: char) -> bool {
        match self.face().glyph_index(character) {
            // Glyph 0 is the box that a font draws for any character that it lacks.
            None | Some(GlyphId(0)) => false,
            Some(GlyphId(glyph)) => character.is_whitespace() || self.outline(glyph).is_some(),
        }
    }

    /// A glyph's outline in ems, with y pointing down. A blank glyph has none.
    pub fn outline(&self, glyph: u16) -> Option<&Path> {
        self.cached_outline(glyph).map(|outline| &outline.path)
    }

    /// The bounds of a glyph's outline, in ems.
    pub(super) fn ink(&self, glyph: u16) -> InkBounds {
        self.cached_outline(glyph).map_or(InkBounds::NONE, |outline| outline.ink)
    }

    fn cached_outline(&self, glyph: u16) -> Option<&GlyphOutline> {
        let cell = self.outlines.get(usize::from(glyph))?;
        cell.get_or_init(|| self.make_outline(glyph).map(Box::new)).as_deref()
    }

    fn make_outline(&self, glyph: u16) -> Option<GlyphOutline> {
        /// How far an imitated italic leans, for each unit of height.
        const SLANT: f32 = 0.21;
        let mut pen = OutlinePen(PathBuilder::new());
        self.face().outline_glyph(GlyphId(glyph), &mut pen)?;
        let scale = 1.0 / self.units_per_em();
        let slant = if self.imitation.italic { SLANT * scale } else { 0.0 };
        let to_ems = Transform::from_row(scale, 0.0, slant, -scale, 0.0, 0.0);
        let mut path = pen.0.finish()?.transform(to_ems)?;
        if self.imitation.bold {
            path = thickened(&path)?;
        }
        let ink = InkBounds::of(path.compute_tight_bounds()?);
        Some(GlyphOutline { path, ink })
    }

    /// Turns characters of one script and direction into glyphs, in the font's own units.
    pub(super) fn shape(
        &self,
        mut buffer: UnicodeBuffer,
        is_right_to_left: bool,
        features: Features,
    ) -> GlyphBuffer {
        let direction =
            if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        // Figures and punctuation alone have no script, and most fonts keep their kerning under Latin.
        if buffer.script() == rustybuzz::script::UNKNOWN {
            buffer.set_script(rustybuzz::script::LATIN);
        }
        let script = buffer.script();
        let face = self.face();
        let plan = self.plans.get(ShapePlanKey { direction, script, features }, || {
            Arc::new(ShapePlan::new(face, direction, Some(script), None, &features.for_shaper()))
        });
        rustybuzz::shape_with_plan(face, &plan, buffer)
    }
}

/// Imitates bold with four copies of an outline, each moved a little towards one corner.
fn thickened(outline: &Path) -> Option<Path> {
    /// How far each copy moves sideways, in ems. It moves half as far up or down.
    const SHIFT: f32 = 0.016;
    let mut thick = PathBuilder::new();
    for (x, y) in [(-1.0, -0.5), (1.0, -0.5), (-1.0, 0.5), (1.0, 0.5)] {
        let shift = Transform::from_translate(x * SHIFT, y * SHIFT);
        thick.push_path(&outline.clone().transform(shift)?);
    }
    thick.finish()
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
