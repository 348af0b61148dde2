//! Turns styled text into clusters of glyphs. Text is shaped once: shrinking only scales the result.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use rustybuzz::{GlyphBuffer, GlyphInfo, GlyphPosition, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::block::Glyph;
use super::book::FontBook;
use super::font::{Features, Font};
use super::ink::InkBounds;
use super::paragraph::{Cluster, ClusterBody, ICON, Paragraph};
use super::segment::{Segmenter, StyleChange, TextSegment};
use super::style::{Inline, TextStyle};

/// A letter that is as long in UTF-8 as [`ICON`], so that lines break around an icon as they do
/// around a letter.
const ICON_AS_LETTER: &str = "\u{1ea1}";
const SOFT_HYPHEN: &str = "\u{ad}";
const NO_BREAK_SPACE: &str = "\u{a0}";
const IDEOGRAPHIC_SPACE: &str = "\u{3000}";
/// A bullet, and the no-break space after it.
const BULLET: &str = "•\u{a0}";

/// The height of an icon, in ems.
const ICON_HEIGHT: f32 = 0.98;
/// The room on each side of an icon, in ems.
const ICON_MARGIN: f32 = 0.05;
/// What is added to the space after a bullet, in ems.
const BULLET_GAP: f32 = 0.2;

/// Text whose glyphs are chosen and measured, and that can be broken into lines of any width.
pub struct ShapedText {
    /// The first is the style of the text as a whole.
    pub styles: Vec<TextStyle>,
    pub(super) paragraphs: Vec<Paragraph>,
    /// The characters that no font has.
    pub missing: IndexSet<char>,
}

impl ShapedText {
    /// Each inline comes with the index of its style. A paragraph runs in the direction of its first
    /// letter, unless `is_right_to_left` is set.
    pub fn new(
        inlines: &[(usize, Inline)],
        styles: Vec<TextStyle>,
        is_right_to_left: bool,
        book: &FontBook,
    ) -> ShapedText {
        let direction = is_right_to_left.then(Level::rtl);
        let mut segmenter = Segmenter { styles: &styles, book, missing: IndexSet::new() };
        let paragraphs = inlines
            .split(|(_, inline)| matches!(inline, Inline::Break))
            .map(|inlines| UnshapedParagraph::new(inlines).shape(direction, &mut segmenter))
            .collect();
        let missing = segmenter.missing;
        ShapedText { styles, paragraphs, missing }
    }

    /// Shapes text that has a single style.
    pub fn plain(text: &str, style: TextStyle, book: &FontBook) -> ShapedText {
        ShapedText::new(&[(0, Inline::Text(text.to_owned()))], vec![style], false, book)
    }

    /// The words without the icons, with a line for each paragraph.
    pub fn text(&self) -> String {
        let lines: Vec<String> =
            self.paragraphs.iter().map(|paragraph| paragraph.text.replace(ICON, "")).collect();
        lines.join("\n")
    }
}

struct InlineIcon {
    /// The caller's number for the icon.
    number: usize,
    /// Its width over its height.
    aspect: f32,
}

/// The content of one paragraph, joined into one string.
#[derive(Default)]
struct UnshapedParagraph {
    text: String,
    style_changes: Vec<StyleChange>,
    /// One for each [`ICON`] in the text.
    icons: Vec<InlineIcon>,
    starts_with_bullet: bool,
}

impl UnshapedParagraph {
    fn new(inlines: &[(usize, Inline)]) -> UnshapedParagraph {
        let mut paragraph = UnshapedParagraph::default();
        for (style, inline) in inlines {
            paragraph.push(*style, inline);
        }
        paragraph
    }

    fn push(&mut self, style: usize, inline: &Inline) {
        if self.style_changes.last().is_none_or(|last| last.style != style) {
            self.style_changes.push(StyleChange { start: self.text.len(), style });
        }
        match inline {
            Inline::Text(text) => {
                self.text.extend(text.chars().filter(|c| *c != ICON && !c.is_control()));
            }
            Inline::Icon(number, aspect) => {
                self.text.push(ICON);
                self.icons.push(InlineIcon { number: *number, aspect: *aspect });
            }
            Inline::Bullet => {
                self.starts_with_bullet |= self.text.is_empty();
                self.text += BULLET;
            }
            // Breaks stand between paragraphs, never in one.
            Inline::Break => {}
        }
    }

    /// With no `direction`, the paragraph takes that of its first letter.
    fn shape(self, direction: Option<Level>, segmenter: &mut Segmenter) -> Paragraph {
        let styles = segmenter.styles;
        let mut paragraph = Paragraph { text: self.text, ..Paragraph::default() };
        let mut levels = Vec::new();
        if direction.is_some() || !paragraph.text.is_ascii() {
            let bidi = ParagraphBidiInfo::new(&paragraph.text, direction);
            paragraph.is_right_to_left = bidi.paragraph_level.is_rtl();
            levels = bidi.levels;
        }
        let mut icons = self.icons.iter();
        for segment in segmenter.split(&paragraph.text, &self.style_changes, &levels) {
            if let Some(font) = &segment.font {
                paragraph.add_text(&segment, font, &styles[segment.style]);
            } else if let Some(icon) = icons.next() {
                paragraph.add_icon(&segment, icon, styles);
            }
        }
        paragraph.find_line_breaks();
        if self.starts_with_bullet {
            paragraph.hang_from_bullet(styles);
        }
        paragraph
    }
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

/// What a cluster draws, and the room that it takes.
struct MeasuredBody {
    body: ClusterBody,
    advance: f32,
    ink: InkBounds,
}

/// The shaper's input for a range of `text`. It includes the text around the range, which decides
/// how Arabic letters join.
fn shaper_input(text: &str, range: Range<usize>) -> UnicodeBuffer {
    let mut buffer = UnicodeBuffer::new();
    for (offset, character) in text[range.clone()].char_indices() {
        buffer.add(character, (range.start + offset) as u32);
    }
    buffer.set_pre_context(&text[..range.start]);
    buffer.set_post_context(&text[range.end..]);
    buffer
}

/// The hyphen that a soft hyphen shows at the end of a line.
fn shape_hyphen(font: &Font, features: Features) -> GlyphBuffer {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str("-");
    font.shape(buffer, false, features)
}

impl Paragraph {
    /// Shapes a segment of text, and adds its clusters in reading order.
    fn add_text(&mut self, segment: &TextSegment, font: &Arc<Font>, style: &TextStyle) {
        // The letters of a ligature could not be spaced apart.
        let no_ligatures = style.features.no_ligatures || style.letter_spacing != 0.0;
        let features = Features { no_ligatures, ..style.features };
        let input = shaper_input(&self.text, segment.text.clone());
        let output = font.shape(input, segment.level.is_rtl(), features);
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
            let mut measured = if &self.text[text.clone()] == SOFT_HYPHEN {
                let hyphen = shape_hyphen(font, features);
                self.add_glyphs(&ShaperGlyph::all_in(&hyphen), text.len(), font, style)
            } else {
                self.add_glyphs(cluster, text.len(), font, style)
            };
            let is_word_gap = matches!(&self.text[text.clone()], " " | NO_BREAK_SPACE);
            let word_spacing = if is_word_gap { style.word_spacing } else { 0.0 };
            measured.advance += style.letter_spacing + word_spacing;
            self.add_cluster(segment, text, measured);
        }
    }

    /// Adds the glyphs of one cluster, which stands for `text_length` bytes, and measures them.
    fn add_glyphs(
        &mut self,
        glyphs: &[ShaperGlyph],
        text_length: usize,
        font: &Arc<Font>,
        style: &TextStyle,
    ) -> MeasuredBody {
        let scale = style.size / font.units_per_em();
        let first = self.glyphs.len();
        let mut advance = 0.0;
        let mut ink = InkBounds::NONE;
        for (index, ShaperGlyph { info, position }) in glyphs.iter().enumerate() {
            let glyph = Glyph {
                id: info.glyph_id as u16,
                x: advance + position.x_offset as f32 * scale,
                y: -(position.y_offset as f32) * scale - style.rise,
                advance: position.x_advance as f32 * scale,
                text_length: if index == 0 { text_length } else { 0 },
            };
            ink = ink.union(font.ink(glyph.id).scaled(style.size).moved(glyph.x, glyph.y));
            advance += glyph.advance;
            self.glyphs.push(glyph);
        }
        let body = ClusterBody::Glyphs { font: Arc::clone(font), glyphs: first..self.glyphs.len() };
        MeasuredBody { body, advance, ink }
    }

    /// Adds an icon. It is centred on the capitals of the font of the text as a whole, so that bold
    /// or italic never moves it.
    fn add_icon(&mut self, segment: &TextSegment, icon: &InlineIcon, styles: &[TextStyle]) {
        let style = &styles[segment.style];
        let height = ICON_HEIGHT * style.size;
        let margin = ICON_MARGIN * style.size;
        let cap_height = styles[0].font().metrics.cap_height * style.size;
        let top = -(cap_height + height) / 2.0 - style.rise;
        let right = margin + height * icon.aspect;
        let measured = MeasuredBody {
            body: ClusterBody::Icon(icon.number),
            advance: right + margin + style.letter_spacing,
            ink: InkBounds { left: margin, top, right, bottom: top + height },
        };
        self.add_cluster(segment, segment.text.clone(), measured);
    }

    fn add_cluster(&mut self, segment: &TextSegment, text: Range<usize>, measured: MeasuredBody) {
        let characters = &self.text[text.clone()];
        self.clusters.push(Cluster {
            text,
            style: segment.style,
            level: segment.level,
            body: measured.body,
            advance: measured.advance,
            ink: measured.ink,
            is_space: matches!(characters, " " | IDEOGRAPHIC_SPACE),
            is_soft_hyphen: characters == SOFT_HYPHEN,
            can_break_after: false,
        });
    }

    /// Marks the clusters after which Unicode allows a line to end.
    fn find_line_breaks(&mut self) {
        let text = self.text.replace(ICON, ICON_AS_LETTER);
        for (end, _) in unicode_linebreak::linebreaks(&text) {
            if let Ok(index) = self.clusters.binary_search_by_key(&end, |cluster| cluster.text.end)
            {
                self.clusters[index].can_break_after = true;
            }
        }
    }

    /// Widens the gap after the opening bullet, and indents the later lines to clear both.
    fn hang_from_bullet(&mut self, styles: &[TextStyle]) {
        if let [bullet, gap, ..] = self.clusters.as_mut_slice() {
            gap.advance += BULLET_GAP * styles[gap.style].size;
            self.hanging_indent = bullet.advance + gap.advance;
        }
    }
}
