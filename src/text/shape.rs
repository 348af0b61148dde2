//! Styled text into clusters of glyphs. It is shaped once: shrinking only scales the result.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use rustybuzz::UnicodeBuffer;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font::Features;
use super::{Font, FontBook, FontStack, Glyph, Ink};

const ICON: char = '\u{fffc}';
/// A letter as long in UTF-8 as `ICON`, so that an icon breaks as a letter does.
const ICON_AS_LETTER: &str = "\u{1ea1}";
const SOFT_HYPHEN: &str = "\u{ad}";
const BULLET: &str = "•\u{a0}";
/// In ems.
const ICON_HEIGHT: f32 = 0.98;
const ICON_MARGIN: f32 = 0.05;
const BULLET_GAP: f32 = 0.2;

#[derive(Clone)]
pub struct TextStyle {
    pub fonts: Arc<FontStack>,
    pub size: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far above the baseline it stands.
    pub rise: f32,
    pub features: Features,
}

impl TextStyle {
    pub fn plain(fonts: Arc<FontStack>, size: f32) -> TextStyle {
        TextStyle {
            fonts,
            size,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            features: Features::default(),
        }
    }

    pub fn font(&self) -> &Arc<Font> {
        &self.fonts.fonts[0]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    Text(String),
    /// The caller's icon number, and its width over its height.
    Icon(usize, f32),
    Break,
    /// Starts a paragraph whose later lines hang.
    Bullet,
}

pub(super) enum Body {
    Glyphs(Arc<Font>, Range<usize>),
    Icon(usize),
}

/// The smallest piece of text that a line can end after.
pub(super) struct Cluster {
    pub text: Range<usize>,
    pub style: usize,
    pub level: Level,
    pub body: Body,
    pub advance: f32,
    pub ink: Ink,
    pub is_space: bool,
    /// Drawn only at the end of a line.
    pub is_soft_hyphen: bool,
    pub can_break_after: bool,
}

#[derive(Default)]
pub(super) struct Paragraph {
    pub text: String,
    pub clusters: Vec<Cluster>,
    /// Each placed from its cluster's origin.
    pub glyphs: Vec<Glyph>,
    pub is_right_to_left: bool,
    pub hanging_indent: f32,
    /// Where each style starts in the text.
    styles: Vec<(usize, usize)>,
    icons: Vec<(usize, f32)>,
    has_bullet: bool,
}
pub struct ShapedText {
    /// The first is that of the text as a whole.
    pub styles: Vec<TextStyle>,
    pub(super) paragraphs: Vec<Paragraph>,
    /// The characters that no font has.
    pub missing: IndexSet<char>,
}

/// A stretch of text that is shaped in one go.
struct Piece {
    text: Range<usize>,
    style: usize,
    level: Level,
    script: Script,
    /// `None` for an icon.
    font: Option<Arc<Font>>,
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

impl Paragraph {
    fn pieces(
        &self,
        levels: &[Level],
        styles: &[TextStyle],
        book: &FontBook,
        missing: &mut IndexSet<char>,
    ) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let ends = self.styles.iter().skip(1).map(|(start, _)| *start).chain([self.text.len()]);
        for (&(from, style), to) in self.styles.iter().zip(ends) {
            let stack = &styles[style].fonts;
            for (at, grapheme) in self.text[from..to].grapheme_indices(true) {
                let (text, level) = (
                    from + at..from + at + grapheme.len(),
                    levels.get(from + at).copied().unwrap_or(Level::ltr()),
                );
                let previous = pieces.last_mut().filter(|piece| {
                    piece.style == style && piece.level == level && piece.font.is_some()
                });
                let visible = || grapheme.chars().filter(|c| !is_invisible(*c));
                let font = match visible().next() {
                    Some(ICON) => None,
                    // A space stays in its neighbours' font, so that right-to-left words shape together.
                    None => previous
                        .as_ref()
                        .filter(|piece| piece.level.is_rtl())
                        .and_then(|piece| piece.font.clone())
                        .or_else(|| Some(Arc::clone(&stack.fonts[0]))),
                    Some(_) if visible().all(|c| stack.fonts[0].has(c)) => {
                        Some(Arc::clone(&stack.fonts[0]))
                    }
                    Some(base) => {
                        let whole = visible()
                            .filter_map(|c| book.font_with(c, stack))
                            .find(|font| visible().all(|c| font.has(c)));
                        let font = whole
                            .or_else(|| book.font_with(base, stack))
                            .unwrap_or_else(|| Arc::clone(&stack.fonts[0]));
                        missing.extend(visible().filter(|c| !font.has(*c)));
                        Some(font)
                    }
                };
                let script = visible()
                    .next()
                    .map(|c| if c.is_ascii_alphabetic() { Script::Latin } else { c.script() })
                    .filter(|script| *script != Script::Inherited)
                    .unwrap_or(Script::Common);
                let continues = |piece: &&mut Piece| {
                    let same_font = piece
                        .font
                        .as_ref()
                        .zip(font.as_ref())
                        .is_some_and(|(a, b)| Arc::ptr_eq(a, b));
                    same_font
                        && (piece.script == script
                            || piece.script == Script::Common
                            || script == Script::Common)
                };
                match previous.filter(continues) {
                    Some(piece) => {
                        piece.text.end = text.end;
                        piece.script =
                            if piece.script == Script::Common { script } else { piece.script };
                    }
                    None => pieces.push(Piece { text, style, level, script, font }),
                }
            }
        }
        pieces
    }

    fn push_cluster(
        &mut self,
        piece: &Piece,
        text: Range<usize>,
        body: Body,
        advance: f32,
        ink: Ink,
    ) {
        let typed = &self.text[text.clone()];
        let (is_space, is_soft_hyphen) =
            (typed == " " || typed == "\u{3000}", typed == SOFT_HYPHEN);
        self.clusters.push(Cluster {
            text,
            style: piece.style,
            level: piece.level,
            body,
            advance,
            ink,
            is_space,
            is_soft_hyphen,
            can_break_after: false,
        });
    }

    fn shape_piece(&mut self, piece: &Piece, font: &Arc<Font>, style: &TextStyle) {
        let mut buffer = UnicodeBuffer::new();
        for (at, character) in self.text[piece.text.clone()].char_indices() {
            buffer.add(character, (piece.text.start + at) as u32);
        }
        buffer.set_pre_context(&self.text[..piece.text.start]);
        buffer.set_post_context(&self.text[piece.text.end..]);
        let features = Features {
            no_ligatures: style.features.no_ligatures || style.letter_spacing != 0.0,
            ..style.features
        };
        let shaped = font.shape(buffer, piece.level.is_rtl(), features);
        let scale = style.size / font.units_per_em();
        let glyphs: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();
        let mut clusters: Vec<_> =
            glyphs.chunk_by(|(a, _), (b, _)| a.cluster == b.cluster).collect();
        if piece.level.is_rtl() {
            clusters.reverse();
        }
        let ends =
            clusters.iter().skip(1).map(|next| next[0].0.cluster as usize).chain([piece.text.end]);
        for (cluster, end) in clusters.iter().zip(ends) {
            let start = cluster[0].0.cluster as usize;
            let text = start..end.max(start);
            let hyphen = (&self.text[text.clone()] == SOFT_HYPHEN).then(|| {
                let mut buffer = UnicodeBuffer::new();
                buffer.push_str("-");
                font.shape(buffer, false, features)
            });
            let hyphen: Option<Vec<_>> = hyphen
                .as_ref()
                .map(|shaped| shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect());
            let (first, mut advance, mut ink) = (self.glyphs.len(), 0.0, Ink::NONE);
            for (info, position) in hyphen.as_deref().unwrap_or(cluster) {
                let (id, x, y) = (
                    info.glyph_id as u16,
                    advance + position.x_offset as f32 * scale,
                    -(position.y_offset as f32) * scale - style.rise,
                );
                let text_length = if self.glyphs.len() == first { text.len() } else { 0 };
                self.glyphs.push(Glyph {
                    id,
                    x,
                    y,
                    advance: position.x_advance as f32 * scale,
                    text_length,
                });
                ink = ink.union(font.ink(id).scaled(style.size).moved(x, y));
                advance += position.x_advance as f32 * scale;
            }
            advance += style.letter_spacing
                + if matches!(&self.text[text.clone()], " " | "\u{a0}") {
                    style.word_spacing
                } else {
                    0.0
                };
            self.push_cluster(
                piece,
                text,
                Body::Glyphs(Arc::clone(font), first..self.glyphs.len()),
                advance,
                ink,
            );
        }
    }

    fn shape(
        &mut self,
        styles: &[TextStyle],
        direction: Option<Level>,
        book: &FontBook,
        missing: &mut IndexSet<char>,
    ) {
        let levels = if self.text.is_ascii() && direction.is_none() {
            Vec::new()
        } else {
            let bidi = ParagraphBidiInfo::new(&self.text, direction);
            self.is_right_to_left = bidi.paragraph_level.is_rtl();
            bidi.levels
        };
        let mut icons = std::mem::take(&mut self.icons).into_iter();
        for piece in self.pieces(&levels, styles, book, missing) {
            let style = &styles[piece.style];
            if let Some(font) = &piece.font {
                self.shape_piece(&piece, font, style);
            } else if let Some((icon, aspect)) = icons.next() {
                // Centred on the capitals of the text as a whole, so that bold or italic never moves it.
                let (height, margin) = (ICON_HEIGHT * style.size, ICON_MARGIN * style.size);
                let top =
                    -(styles[0].font().metrics.cap_height * style.size + height) / 2.0 - style.rise;
                let ink = Ink {
                    left: margin,
                    top,
                    right: margin + height * aspect,
                    bottom: top + height,
                };
                self.push_cluster(
                    &piece,
                    piece.text.clone(),
                    Body::Icon(icon),
                    ink.right + margin + style.letter_spacing,
                    ink,
                );
            }
        }
        let breakable = self.text.replace(ICON, ICON_AS_LETTER);
        for (end, _) in unicode_linebreak::linebreaks(&breakable) {
            if let Ok(cluster) =
                self.clusters.binary_search_by_key(&end, |cluster| cluster.text.end)
            {
                self.clusters[cluster].can_break_after = true;
            }
        }
        if let Some([bullet, gap]) = self.clusters.first_chunk_mut().filter(|_| self.has_bullet) {
            gap.advance += BULLET_GAP * styles[gap.style].size;
            self.hanging_indent = bullet.advance + gap.advance;
        }
    }
}

impl ShapedText {
    /// Each inline comes with its place in `styles`. A paragraph runs as its first letter does,
    /// unless `is_right_to_left` is set.
    pub fn new(
        inlines: &[(usize, Inline)],
        styles: Vec<TextStyle>,
        is_right_to_left: bool,
        book: &FontBook,
    ) -> ShapedText {
        let mut paragraphs = Vec::new();
        let mut paragraph = Paragraph::default();
        for (style, inline) in inlines {
            if paragraph.styles.last().is_none_or(|(_, last)| last != style) {
                paragraph.styles.push((paragraph.text.len(), *style));
            }
            match inline {
                Inline::Text(text) => {
                    paragraph.text.extend(text.chars().filter(|c| *c != ICON && !c.is_control()))
                }
                Inline::Icon(icon, aspect) => {
                    paragraph.text.push(ICON);
                    paragraph.icons.push((*icon, *aspect));
                }
                Inline::Bullet => {
                    paragraph.has_bullet |= paragraph.text.is_empty();
                    paragraph.text += BULLET;
                }
                Inline::Break => paragraphs.push(std::mem::take(&mut paragraph)),
            }
        }
        paragraphs.push(paragraph);
        let mut missing = IndexSet::new();
        for paragraph in &mut paragraphs {
            paragraph.shape(&styles, is_right_to_left.then(Level::rtl), book, &mut missing);
        }
        ShapedText { styles, paragraphs, missing }
    }

    /// Text in a single style.
    pub fn plain(text: &str, style: TextStyle, book: &FontBook) -> ShapedText {
        ShapedText::new(&[(0, Inline::Text(text.to_owned()))], vec![style], false, book)
    }

    /// The words, a line to each paragraph.
    pub fn text(&self) -> String {
        self.paragraphs
            .iter()
            .map(|paragraph| paragraph.text.replace(ICON, ""))
            .collect::<Vec<_>>()
            .join("\n")
    }
}
