//! Text that is laid out: the glyphs and icons to draw, each in its place.

use std::sync::Arc;

use resvg::tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::font::Font;

/// One glyph of a font, with its origin at `x` and `y`.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    pub y: f32,
    /// How far the glyph moves the pen, without any letter spacing.
    pub advance: f32,
    /// How many bytes of the run's text it stands for. The first glyph of a cluster has them all.
    pub text_length: usize,
}

/// Glyphs of one font, size and style, from left to right.
#[derive(Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    /// An index into the styles that the text was shaped with.
    pub style: usize,
    pub glyphs: Vec<Glyph>,
    /// The characters that the glyphs stand for, in the order of the glyphs.
    pub text: String,
}

impl GlyphRun {
    /// Each glyph's outline, and the transform that puts it in place.
    pub fn outlines(&self) -> impl Iterator<Item = (&Path, Transform)> {
        self.glyphs.iter().filter_map(|glyph| {
            let outline = self.font.outline(glyph.id)?;
            let placement = Transform::from_row(self.size, 0.0, 0.0, self.size, glyph.x, glyph.y);
            Some((outline, placement))
        })
    }

    /// Adds the outline of each glyph to `path`.
    pub fn add_to(&self, path: &mut PathBuilder) {
        for (outline, placement) in self.outlines() {
            if let Some(placed) = outline.clone().transform(placement) {
                path.push_path(&placed);
            }
        }
    }

    /// The whole run as one path, unless it draws nothing.
    pub fn outline(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        self.add_to(&mut path);
        path.finish()
    }

    /// The bounds of each glyph that draws something.
    pub fn ink_bounds(&self) -> impl Iterator<Item = Rect> {
        self.glyphs.iter().filter_map(|glyph| {
            self.font.ink(glyph.id).scaled(self.size).moved(glyph.x, glyph.y).rect()
        })
    }

    /// Each glyph, with the text that it stands for.
    pub fn letters(&self) -> impl Iterator<Item = (&Glyph, &str)> {
        let mut rest = self.text.as_str();
        self.glyphs.iter().map(move |glyph| {
            let (text, after) = rest.split_at(glyph.text_length);
            rest = after;
            (glyph, text)
        })
    }
}

/// Where one of the text's icons goes.
#[derive(Clone, Copy)]
pub struct PlacedIcon {
    /// The number that the caller gave the icon.
    pub icon: usize,
    pub bounds: Rect,
}

/// Text that is laid out and ready to draw.
#[derive(Clone, Default)]
pub struct TextBlock {
    pub runs: Vec<GlyphRun>,
    pub icons: Vec<PlacedIcon>,
}
