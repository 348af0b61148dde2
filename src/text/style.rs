//! What the text engine is given: the content of a text, and the styles to set it in.

use std::sync::Arc;

use super::book::FontStack;
use super::font::{Features, Font};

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
        }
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
}
