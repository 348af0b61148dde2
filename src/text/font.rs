//! One font at one weight and slant: its glyphs and its shaper.

use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustybuzz::ttf_parser::{self, GlyphId, PlatformId, Tag, cmap};
use rustybuzz::{Direction, Face, GlyphBuffer, Script, ShapePlan, UnicodeBuffer};

use super::colour::{ColourGlyph, has_colour_tables};
use super::database::FontData;
use super::features::{Features, FontTag};
use super::ink::InkBounds;
use super::metrics::FontMetrics;
use super::outline::glyph_outline;
use super::query::{AxisValue, FontInstance, ITALIC_AXIS, LIGHTEST_BOLD, SLANT_AXIS, WEIGHT_AXIS};
use crate::memo::{Digest, Memo};

/// The glyph that a font draws for any character that it lacks.
const MISSING_GLYPH: u16 = 0;

self_cell::self_cell!(
    /// A parsed font, together with the bytes that it borrows.
    struct ParsedFont {
        owner: FontData,
        #[covariant]
        dependent: Face,
    }
);

/// Where a font comes from, for whatever must embed it.
pub struct FontFile {
    pub data: FontData,
    /// The font's index in the file, which may be a collection.
    pub index: u32,
    /// Where it stands on its axes, if it is a variable font.
    pub axes: Vec<(FontTag, AxisValue)>,
}

/// The styles that are faked for a family that lacks them, so that emphasis is never lost.
#[derive(Hash)]
struct Imitation {
    bold: bool,
    italic: bool,
}

/// What a glyph draws, in ems, with y pointing down.
struct GlyphDrawing {
    body: GlyphBody,
    ink: InkBounds,
}

enum GlyphBody {
    Outline(Path),
    Colour(Arc<ColourGlyph>),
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
    /// The font has colour glyphs, and is to draw them.
    pub is_in_colour: bool,
    parsed: ParsedFont,
    imitation: Imitation,
    /// The drawing of each glyph, by its id. Each is made when it is first needed.
    drawings: Vec<OnceLock<Option<Box<GlyphDrawing>>>>,
    plans: Memo<ShapePlanKey, Arc<ShapePlan>>,
    spells_icons: OnceLock<bool>,
}

fn font_digest(file: &FontFile, imitation: &Imitation, is_in_colour: bool) -> Digest {
    /// The table directory holds each table's checksum, so the start of a file identifies it.
    const IDENTIFYING_BYTES: usize = 1024;
    let bytes = file.data.as_ref().as_ref();
    let start = &bytes[..bytes.len().min(IDENTIFYING_BYTES)];
    Digest::of(&(start, bytes.len(), file.index, &file.axes, imitation, is_in_colour))
}

impl Font {
    /// Parses the font at `index` in a file.
    pub(super) fn new(data: FontData, index: u32, instance: &FontInstance) -> Option<Font> {
        let parsed = ParsedFont::try_new(Arc::clone(&data), |data| {
            let mut face = Face::from_slice(data.as_ref().as_ref(), index).ok_or(())?;
            for (axis, value) in &instance.axes {
                face.set_variation(Tag::from_bytes(axis), value.get());
            }
            Ok::<_, ()>(face)
        })
        .ok()?;
        let face = parsed.borrow_dependent();
        let moves = |axis: FontTag| instance.axes.iter().any(|(moved, _)| *moved == axis);
        let is_bold = moves(WEIGHT_AXIS) || face.weight().to_number() >= LIGHTEST_BOLD;
        let is_italic =
            moves(ITALIC_AXIS) || moves(SLANT_AXIS) || face.is_italic() || face.is_oblique();
        let imitation = Imitation {
            bold: instance.wants_bold && !is_bold,
            italic: instance.wants_italic && !is_italic,
        };
        let file = FontFile { data, index, axes: instance.axes.clone() };
        let is_in_colour = instance.takes_colour && has_colour_tables(face);
        Some(Font {
            digest: font_digest(&file, &imitation, is_in_colour),
            metrics: FontMetrics::of(face),
            drawings: (0..face.number_of_glyphs()).map(|_| OnceLock::new()).collect(),
            plans: Memo::default(),
            spells_icons: OnceLock::new(),
            is_in_colour,
            file,
            imitation,
            parsed,
        })
    }

    fn face(&self) -> &Face<'_> {
        self.parsed.borrow_dependent()
    }

    /// Whether the font's file alone would draw it as it is drawn here: in one colour, with no
    /// imitation.
    pub fn can_be_embedded(&self) -> bool {
        !(has_colour_tables(self.face()) || self.imitation.bold || self.imitation.italic)
    }

    /// How many of the font's own units make an em.
    pub fn units_per_em(&self) -> f32 {
        self.face().units_per_em() as f32
    }

    /// Whether the font draws something for the character.
    pub fn has(&self, character: char) -> bool {
        let glyph = self.glyph_of(character);
        glyph.is_some_and(|glyph| character.is_whitespace() || self.draws(glyph))
    }

    fn glyph_of(&self, character: char) -> Option<u16> {
        let glyph = match self.face().glyph_index(character) {
            Some(GlyphId(glyph)) => glyph,
            // Only the shaper reads the character maps of dingbat fonts and of old Mac fonts.
            None if has_legacy_character_map(self.face()) => {
                self.glyphs_of(&character.to_string(), &Features::default()).next()?
            }
            None => return None,
        };
        (glyph != MISSING_GLYPH).then_some(glyph)
    }

    /// The glyphs that some text comes to, by itself.
    pub(super) fn glyphs_of(
        &self,
        text: &str,
        features: &Features,
    ) -> impl Iterator<Item = u16> + use<> {
        let shaped = self.shape_alone(text, features);
        let glyphs: Vec<u16> =
            shaped.glyph_infos().iter().map(|glyph| glyph.glyph_id as u16).collect();
        glyphs.into_iter()
    }

    /// How many colour glyphs the font draws for an emoji, if it has all of the emoji's characters. A
    /// font that lacks the joined form of a family draws each of its members.
    pub(super) fn emoji_length(&self, emoji: &str) -> Option<usize> {
        if !self.is_in_colour {
            return None;
        }
        let glyphs: Vec<u16> = self.glyphs_of(emoji, &Features::default()).collect();
        let count = glyphs.iter().filter(|glyph| self.colour_glyph(**glyph).is_some()).count();
        (count > 0 && !glyphs.contains(&MISSING_GLYPH)).then_some(count)
    }

    /// Whether this is an icon font whose letters are blank, and serve only to spell icons' names.
    pub(super) fn spells_icons(&self) -> bool {
        *self.spells_icons.get_or_init(|| {
            let letters = ('a'..='z').chain('A'..='Z');
            let mut glyphs = letters.filter_map(|letter| self.glyph_of(letter)).peekable();
            self.face().tables().gsub.is_some()
                && glyphs.peek().is_some()
                && glyphs.all(|glyph| !self.draws(glyph))
        })
    }

    /// The length in bytes of the icon's name that `text` starts with, if it starts with one.
    pub(super) fn icon_name_length(&self, text: &str) -> Option<usize> {
        let shaped = self.shape_alone(text, &Features::default());
        let first = shaped.glyph_infos().first()?.glyph_id as u16;
        let mut starts = shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize);
        let length = starts.find(|start| *start > 0).unwrap_or(text.len());
        (first != MISSING_GLYPH && self.draws(first)).then_some(length)
    }

    pub(super) fn has_feature(&self, feature: FontTag) -> bool {
        let mut features = self.face().tables().gsub.into_iter().flat_map(|table| table.features);
        features.any(|known| known.tag.to_bytes() == feature)
    }

    /// How far a glyph that stands upright in a column moves the pen down, in ems.
    pub(super) fn column_advance(&self, glyph: u16) -> f32 {
        let advance = self.face().glyph_ver_advance(GlyphId(glyph));
        advance.map_or(1.0, |advance| f32::from(advance) / self.units_per_em())
    }

    fn draws(&self, glyph: u16) -> bool {
        self.drawing(glyph).is_some()
    }

    /// A glyph's outline in ems, with y pointing down. A blank glyph and a colour glyph have none.
    pub fn outline(&self, glyph: u16) -> Option<&Path> {
        match &self.drawing(glyph)?.body {
            GlyphBody::Outline(path) => Some(path),
            GlyphBody::Colour(_) => None,
        }
    }

    /// A glyph's picture, if it has colours of its own.
    pub fn colour_glyph(&self, glyph: u16) -> Option<&Arc<ColourGlyph>> {
        match &self.drawing(glyph)?.body {
            GlyphBody::Outline(_) => None,
            GlyphBody::Colour(picture) => Some(picture),
        }
    }

    /// The bounds of what a glyph draws, in ems.
    pub(super) fn ink(&self, glyph: u16) -> InkBounds {
        self.drawing(glyph).map_or(InkBounds::NONE, |drawing| drawing.ink)
    }

    fn drawing(&self, glyph: u16) -> Option<&GlyphDrawing> {
        let cell = self.drawings.get(usize::from(glyph))?;
        cell.get_or_init(|| self.make_drawing(GlyphId(glyph)).map(Box::new)).as_deref()
    }

    fn make_drawing(&self, glyph: GlyphId) -> Option<GlyphDrawing> {
        /// How far an imitated italic leans, for each unit of height.
        const SLANT: f32 = 0.21;
        if self.is_in_colour
            && let Some(picture) = ColourGlyph::of(self.face(), glyph)
        {
            let ink = InkBounds::of(picture.bounds);
            return Some(GlyphDrawing { body: GlyphBody::Colour(Arc::new(picture)), ink });
        }
        let scale = 1.0 / self.units_per_em();
        let slant = if self.imitation.italic { SLANT * scale } else { 0.0 };
        let to_ems = Transform::from_row(scale, 0.0, slant, -scale, 0.0, 0.0);
        let mut path = glyph_outline(self.face(), glyph)?.transform(to_ems)?;
        if self.imitation.bold {
            path = thickened(&path)?;
        }
        let ink = InkBounds::of(path.compute_tight_bounds()?);
        Some(GlyphDrawing { body: GlyphBody::Outline(path), ink })
    }

    /// Shapes some left-to-right text that has no neighbours.
    pub(super) fn shape_alone(&self, text: &str, features: &Features) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        self.shape(buffer, false, features)
    }

    /// Turns characters of one script and direction into glyphs, in the font's own units.
    pub(super) fn shape(
        &self,
        mut buffer: UnicodeBuffer,
        is_right_to_left: bool,
        features: &Features,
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
        let key = ShapePlanKey { direction, script, features: features.clone() };
        let plan = self.plans.get(key, || {
            Arc::new(ShapePlan::new(face, direction, Some(script), None, &features.for_shaper()))
        });
        rustybuzz::shape_with_plan(face, &plan, buffer)
    }
}

/// Whether a font maps characters to glyphs by some code other than Unicode: as Windows symbols,
/// or only as Mac Roman.
pub(super) fn has_legacy_character_map(face: &ttf_parser::Face) -> bool {
    const WINDOWS_SYMBOL_ENCODING: u16 = 0;
    let maps = || face.tables().cmap.into_iter().flat_map(|table| table.subtables);
    let is_symbols = |map: cmap::Subtable| {
        map.platform_id == PlatformId::Windows && map.encoding_id == WINDOWS_SYMBOL_ENCODING
    };
    maps().any(is_symbols) || !maps().any(|map| map.is_unicode())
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
