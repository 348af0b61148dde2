//! What the text engine is given: the content of a text, and the styles to set it in.

use std::sync::Arc;

use super::book::FontStack;
use super::features::Features;
use super::font::Font;
use super::hyphenation::Hyphenation;

/// Which way up letters stand. A column is laid out as a line, and then turned a quarter to the
/// right by the caller.
#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    /// All letters stand on the line.
    Horizontal,
    /// In a column, Chinese and Japanese stand upright, and Latin letters lie on their sides.
    Mixed,
    /// In a column, all letters stand upright.
    Upright,
}

/// The font, size and spacing of a stretch of text.
#[derive(Clone)]
pub struct TextStyle {
    pub fonts: Arc<FontStack>,
    pub size: f32,
    /// Extra room after each letter.
    pub letter_spacing: f32,
    /// Extra room after each space.
    pub word_spacing: f32,
    /// How far above the baseline the text stands.
    pub rise: f32,
    pub features: Features,
    pub orientation: Orientation,
    /// The rules for breaking words. With none, a word breaks only at its soft hyphens.
    pub hyphenation: Option<Hyphenation>,
}

impl TextStyle {
    /// A style with the font's own spacing and features.
    pub fn plain(fonts: Arc<FontStack>, size: f32) -> TextStyle {
        TextStyle {
            fonts,
            size,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            features: Features::default(),
            orientation: Orientation::Horizontal,
            hyphenation: None,
        }
    }

    /// Whether two styles give the same glyphs in the same places, so that letters can be kerned
    /// and joined across a change from one to the other.
    pub(super) fn shapes_like(&self, other: &TextStyle) -> bool {
        let measures =
            |style: &TextStyle| [style.size, style.letter_spacing, style.word_spacing, style.rise];
        Arc::ptr_eq(&self.fonts, &other.fonts)
            && measures(self) == measures(other)
            && self.features == other.features
            && self.orientation == other.orientation
    }

    /// The style's first choice of font.
    pub fn font(&self) -> &Arc<Font> {
        &self.fonts.fonts[0]
    }
}

/// One element of a text's content.
#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    Text(String),
    /// The caller's number for an icon, and the icon's width over its height.
    Icon(usize, f32),
    /// Ends a paragraph.
    Break,
    /// A bullet. At the start of a paragraph, it indents the later lines to clear it.
    Bullet,
    /// The caller's number for a place in the text. It draws nothing.
    Mark(usize),
}
