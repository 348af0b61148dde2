//! The text engine: fonts, shaping, line breaking and fitting. SVG has none of the last two.
//!
//! Lengths are in whatever unit the caller's font sizes are, with y pointing down.

mod book;
mod fit;
mod font;
mod line;
mod shape;

use std::sync::Arc;

use resvg::tiny_skia::{Path, PathBuilder, Rect, Transform};

pub use book::{DEFAULT_FAMILY, FontBook, FontQuery, FontStack};
pub use fit::{TextFrame, VerticalAlign, fit, stack};
pub use font::{Features, Font};
pub use line::{Align, TextLine, Wrap};
pub use shape::{Inline, ShapedText, TextStyle};

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// How many bytes of the run's text it stands for.
    pub text_length: usize,
}

/// Glyphs of one font, size and style, from left to right.
#[derive(Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    /// Its place among the styles that the text was shaped with.
    pub style: usize,
    pub glyphs: Vec<Glyph>,
    pub text: String,
}

impl GlyphRun {
    /// Each glyph's outline, and the transform that puts it in place.
    pub fn outlines(&self) -> impl Iterator<Item = (&Path, Transform)> {
        self.glyphs.iter().filter_map(|glyph| {
            Some((
                self.font.outline(glyph.id)?,
                Transform::from_row(self.size, 0.0, 0.0, self.size, glyph.x, glyph.y),
            ))
        })
    }

    pub fn add_to(&self, path: &mut PathBuilder) {
        self.outlines()
            .filter_map(|(outline, place)| outline.clone().transform(place))
            .for_each(|outline| path.push_path(&outline));
    }

    pub fn outline(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        self.add_to(&mut path);
        path.finish()
    }

    /// The bounds of each glyph's ink.
    pub fn inks(&self) -> impl Iterator<Item = Rect> {
        self.glyphs.iter().filter_map(|glyph| {
            self.font.ink(glyph.id).scaled(self.size).moved(glyph.x, glyph.y).rect()
        })
    }

    /// Each glyph, with the text that it stands for.
    pub fn letters(&self) -> impl Iterator<Item = (&Glyph, &str)> {
        self.glyphs.iter().scan(0, |start, glyph| {
            *start += glyph.text_length;
            Some((glyph, &self.text[*start - glyph.text_length..*start]))
        })
    }
}

/// Where one of the text's icons goes.
#[derive(Clone, Copy)]
pub struct PlacedIcon {
    pub icon: usize,
    pub bounds: Rect,
}

/// Text that is laid out and ready to draw.
#[derive(Clone, Default)]
pub struct TextBlock {
    pub runs: Vec<GlyphRun>,
    pub icons: Vec<PlacedIcon>,
}

/// Bounds that may be empty.
#[derive(Debug, Clone, Copy)]
struct Ink {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Ink {
    const NONE: Ink = Ink {
        left: f32::INFINITY,
        top: f32::INFINITY,
        right: f32::NEG_INFINITY,
        bottom: f32::NEG_INFINITY,
    };

    fn union(self, other: Ink) -> Ink {
        Ink {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn moved(self, x: f32, y: f32) -> Ink {
        Ink {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    fn scaled(self, by: f32) -> Ink {
        Ink {
            left: self.left * by,
            top: self.top * by,
            right: self.right * by,
            bottom: self.bottom * by,
        }
    }

    fn rect(self) -> Option<Rect> {
        Rect::from_ltrb(self.left, self.top, self.right, self.bottom)
    }
}
