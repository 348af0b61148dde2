//! Shapes the segments of a paragraph into measured clusters.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use rustybuzz::{GlyphBuffer, GlyphInfo, GlyphPosition, UnicodeBuffer};
use unicode_script::Script;

use super::block::Glyph;
use super::features::Features;
use super::font::Font;
use super::ink::InkBounds;
use super::paragraph::{Cluster, ClusterBody, HYPHEN, Paragraph};
use super::segment::{StyleChange, TextSegment};
use super::style::{Orientation, TextStyle};

const SOFT_HYPHEN: &str = "\u{ad}";
const NO_BREAK_SPACE: &str = "\u{a0}";
const IDEOGRAPHIC_SPACE: &str = "\u{3000}";

/// The height of an icon, in ems.
const ICON_HEIGHT: f32 = 0.98;
/// The room on each side of an icon, in ems.
const ICON_MARGIN: f32 = 0.05;
/// The size of an imitated small capital, as a share of the font size.
const SMALL_CAPITAL_SCALE: f32 = 0.7;

/// The scripts whose letters are joined, which `letter-spacing` would tear apart.
const JOINED_SCRIPTS: [Script; 7] = [
    Script::Arabic,
    Script::Syriac,
    Script::Nko,
    Script::Mongolian,
    Script::Devanagari,
    Script::Bengali,
    Script::Gurmukhi,
];

/// An icon in a paragraph.
pub(super) struct InlineIcon {
    /// The caller's number for the icon.
    pub number: usize,
    /// Its width over its height.
    pub aspect: f32,
}

/// Adds clusters to a paragraph, in reading order.
pub(super) struct ClusterWriter<'a> {
    pub paragraph: &'a mut Paragraph,
    pub styles: &'a [TextStyle],
    pub style_changes: &'a [StyleChange],
    /// The bytes before which a word may be broken with a hyphen, in order.
    pub hyphens: &'a [usize],
}

/// A glyph as the shaper gives it, in the font's own units.
struct ShaperGlyph<'a> {
    info: &'a GlyphInfo,
    position: &'a GlyphPosition,
}

impl ShaperGlyph<'_> {
    fn all_in(buffer: &GlyphBuffer) -> Vec<ShaperGlyph<'_>> {
        let pairs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        pairs.map(|(info, position)| ShaperGlyph { info, position }).collect()
    }

    /// The byte of the paragraph's text at which the glyph's cluster starts.
    fn cluster_start(&self) -> usize {
        self.info.cluster as usize
    }
}

/// What a cluster draws, and the room that it takes before any spacing.
struct MeasuredBody {
    body: ClusterBody,
    width: f32,
    rise: f32,
    ink: InkBounds,
}

/// The shaper's input for a segment of `text`. It includes the text around the segment, which
/// decides how Arabic letters join.
fn shaper_input(text: &str, segment: &TextSegment) -> UnicodeBuffer {
    let range = segment.text.clone();
    let mut buffer = UnicodeBuffer::new();
    for (offset, character) in text[range.clone()].char_indices() {
        let cluster = (range.start + offset) as u32;
        if segment.imitates_small_capitals {
            for capital in character.to_uppercase() {
                buffer.add(capital, cluster);
            }
        } else {
            buffer.add(character, cluster);
        }
    }
    buffer.set_pre_context(&text[..range.start]);
    buffer.set_post_context(&text[range.end..]);
    buffer
}

impl ClusterWriter<'_> {
    /// Shapes a segment of text, and adds its clusters.
    pub fn add_text(&mut self, segment: &TextSegment, font: &Arc<Font>) {
        let style = &self.styles[segment.style];
        let letter_spacing =
            if JOINED_SCRIPTS.contains(&segment.script) { 0.0 } else { style.letter_spacing };
        let mut features = self.features_for(segment, font);
        // The letters of a ligature could not be spaced apart, or placed one by one.
        let is_spaced = letter_spacing != 0.0 || segment.is_upright;
        if !font.spells_icons() && (is_spaced || self.marks_a_ligature(segment, font, &features)) {
            features.default_to_off(*b"liga");
            features.default_to_off(*b"clig");
        }
        let output = self.shape(segment, font, &features);
        let glyphs = ShaperGlyph::all_in(&output);
        let mut clusters: Vec<&[ShaperGlyph]> =
            glyphs.chunk_by(|left, right| left.cluster_start() == right.cluster_start()).collect();
        if segment.level.is_rtl() {
            clusters.reverse();
        }

        for (index, cluster) in clusters.iter().enumerate() {
            let start = cluster[0].cluster_start();
            let next = clusters.get(index + 1);
            let end = next.map_or(segment.text.end, |next| next[0].cluster_start());
            let text = start..end.max(start);
            let measured = if &self.paragraph.text[text.clone()] == SOFT_HYPHEN {
                let hyphen = font.shape_alone(HYPHEN, &features);
                self.add_glyphs(&ShaperGlyph::all_in(&hyphen), HYPHEN.len(), font, segment)
            } else {
                self.add_glyphs(cluster, text.len(), font, segment)
            };
            let is_word_gap = matches!(&self.paragraph.text[text.clone()], " " | NO_BREAK_SPACE);
            let spacing = if is_word_gap {
                style.letter_spacing + style.word_spacing
            } else {
                letter_spacing
            };
            self.add_cluster(segment, text, measured, spacing);
            if self.hyphens.binary_search(&end).is_ok() && !segment.is_upright {
                self.add_hyphen(segment, font, &features);
            }
        }
    }

    fn shape(&self, segment: &TextSegment, font: &Font, features: &Features) -> GlyphBuffer {
        let input = shaper_input(&self.paragraph.text, segment);
        font.shape(input, segment.level.is_rtl(), features)
    }

    /// Adds a soft hyphen that the text does not have, in the style of the letter before it.
    fn add_hyphen(&mut self, segment: &TextSegment, font: &Arc<Font>, features: &Features) {
        let hyphen = font.shape_alone(HYPHEN, features);
        let MeasuredBody { body, width, ink, .. } =
            self.add_glyphs(&ShaperGlyph::all_in(&hyphen), HYPHEN.len(), font, segment);
        let Some(letter) = self.paragraph.clusters.last() else { return };
        self.paragraph.clusters.push(Cluster {
            text: letter.text.end..letter.text.end,
            body,
            advance: width,
            width,
            ink,
            is_soft_hyphen: true,
            can_break_after: true,
            ..*letter
        });
    }

    /// Whether a mark stands inside one of the clusters that a segment has with these features.
    fn marks_a_ligature(&self, segment: &TextSegment, font: &Font, features: &Features) -> bool {
        let marks = &self.paragraph.marks;
        let first = marks.partition_point(|mark| mark.offset <= segment.text.start);
        let end = marks.partition_point(|mark| mark.offset < segment.text.end).max(first);
        if first == end {
            return false;
        }
        let shaped = self.shape(segment, font, features);
        let starts: HashSet<usize> =
            shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect();
        marks[first..end].iter().any(|mark| !starts.contains(&mark.offset))
    }

    fn features_for(&self, segment: &TextSegment, font: &Font) -> Features {
        if font.spells_icons() {
            return Features::default();
        }
        let mut features = self.styles[segment.style].features.clone();
        if segment.is_upright {
            features.set(*b"kern", 0);
            features.set(*b"vert", 1);
        }
        features
    }

    /// Adds the glyphs of one cluster, which stands for `text_length` bytes, and measures them.
    fn add_glyphs(
        &mut self,
        glyphs: &[ShaperGlyph],
        text_length: usize,
        font: &Arc<Font>,
        segment: &TextSegment,
    ) -> MeasuredBody {
        let style = &self.styles[segment.style];
        let share = if segment.imitates_small_capitals { SMALL_CAPITAL_SCALE } else { 1.0 };
        let size = style.size * share;
        let scale = size / font.units_per_em();
        let first = self.paragraph.glyphs.len();
        let mut width = 0.0;
        for (index, ShaperGlyph { info, position }) in glyphs.iter().enumerate() {
            let glyph = Glyph {
                id: info.glyph_id as u16,
                x: width + position.x_offset as f32 * scale,
                y: -(position.y_offset as f32) * scale,
                advance: position.x_advance as f32 * scale,
                text_length: if index == 0 { text_length } else { 0 },
            };
            width += glyph.advance;
            self.paragraph.glyphs.push(glyph);
        }

        let added = &mut self.paragraph.glyphs[first..];
        if segment.is_upright {
            width = stand_upright(added, width, font, size, style);
        }
        // In a column, the letters of every font are centred on the same line.
        let is_sideways = style.orientation != Orientation::Horizontal && !segment.is_upright;
        let off_centre = (font.metrics.central() - style.font().metrics.central()) * style.size;
        let rise = if is_sideways { style.rise - off_centre } else { style.rise };
        let mut ink = InkBounds::NONE;
        for glyph in added {
            glyph.y -= rise;
            let glyph_ink = font.ink(glyph.id).scaled(size);
            let glyph_ink = if segment.is_upright { glyph_ink.turned_left() } else { glyph_ink };
            ink = ink.union(glyph_ink.moved(glyph.x, glyph.y));
        }
        let glyphs = first..self.paragraph.glyphs.len();
        MeasuredBody {
            body: ClusterBody::Glyphs { font: Arc::clone(font), size, glyphs },
            width,
            rise,
            ink,
        }
    }

    /// Adds an icon. It is centred on the capitals of the font of the text as a whole, so that bold
    /// or italic never moves it.
    pub fn add_icon(&mut self, segment: &TextSegment, icon: &InlineIcon) {
        let style = &self.styles[segment.style];
        let aspect = if segment.is_upright { 1.0 / icon.aspect } else { icon.aspect };
        let height = ICON_HEIGHT * style.size;
        let margin = ICON_MARGIN * style.size;
        let cap_height = self.styles[0].font().metrics.cap_height * style.size;
        let top = -(cap_height + height) / 2.0 - style.rise;
        let right = margin + height * aspect;
        let measured = MeasuredBody {
            body: ClusterBody::Icon(icon.number),
            width: right + margin,
            rise: style.rise,
            ink: InkBounds { left: margin, top, right, bottom: top + height },
        };
        self.add_cluster(segment, segment.text.clone(), measured, style.letter_spacing);
    }

    fn add_cluster(
        &mut self,
        segment: &TextSegment,
        text: Range<usize>,
        measured: MeasuredBody,
        spacing: f32,
    ) {
        let begun = self.style_changes.partition_point(|change| change.start <= text.start);
        let style = self.style_changes[..begun].last().map_or(segment.style, |change| change.style);
        let characters = &self.paragraph.text[text.clone()];
        self.paragraph.clusters.push(Cluster {
            text,
            style,
            level: segment.level,
            body: measured.body,
            advance: measured.width + spacing,
            width: measured.width,
            ink: measured.ink,
            pivot_height: if segment.is_upright { 0.0 } else { measured.rise },
            is_upright: segment.is_upright,
            is_space: matches!(characters, " " | IDEOGRAPHIC_SPACE),
            is_soft_hyphen: characters == SOFT_HYPHEN,
            can_break_after: false,
        });
    }
}

/// Moves the glyphs of a cluster to where they belong once each is turned a quarter to the left
/// about its origin, which centres them on the line. Returns the room that they then take.
fn stand_upright(
    glyphs: &mut [Glyph],
    width: f32,
    font: &Font,
    size: f32,
    style: &TextStyle,
) -> f32 {
    let advance = glyphs.first().map_or(0.0, |glyph| font.column_advance(glyph.id)) * size;
    let font_middle = font.metrics.central() * size;
    let line_middle = style.font().metrics.central() * style.size;
    for glyph in glyphs {
        let across = glyph.x;
        glyph.x = advance / 2.0 + font_middle + glyph.y;
        glyph.y = width / 2.0 - line_middle - across;
    }
    advance
}
