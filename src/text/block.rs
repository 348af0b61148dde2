//! Text that is laid out: the glyphs and icons to draw, each in its place.

use std::sync::Arc;

use resvg::tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::colour::ColourGlyph;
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

/// The stretch of a line that a run takes.
#[derive(Clone, Copy)]
pub struct RunLine {
    pub left: f32,
    pub right: f32,
    /// The baseline of the line itself, whatever the rise of the run's style.
    pub baseline: f32,
    /// The factor by which the text was shrunk.
    pub scale: f32,
}

/// Glyphs of one font, size and style, from left to right.
#[derive(Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    /// An index into the styles that the text was shaped with.
    pub style: usize,
    /// Each glyph is to be turned a quarter to the left about its origin, so that it stands upright
    /// in a column. The methods here do not turn it.
    pub is_upright: bool,
    pub line: RunLine,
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

    /// Each glyph that has colours of its own, and the area that its picture fills.
    pub fn colour_glyphs(&self) -> impl Iterator<Item = (&Arc<ColourGlyph>, Rect)> {
        let glyphs = if self.font.is_in_colour { &self.glyphs[..] } else { &[] };
        glyphs.iter().filter_map(|glyph| {
            let picture = self.font.colour_glyph(glyph.id)?;
            let placement = Transform::from_row(self.size, 0.0, 0.0, self.size, glyph.x, glyph.y);
            Some((picture, picture.bounds.transform(placement)?))
        })
    }

    /// The whole run as one path, unless it draws nothing.
    pub fn outline(&self) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (outline, placement) in self.outlines() {
            if let Some(placed) = outline.clone().transform(placement) {
                path.push_path(&placed);
            }
        }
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
    /// An index into the styles that the text was shaped with.
    pub style: usize,
    /// The icon is to be turned a quarter to the left within its bounds, as in a column.
    pub is_upright: bool,
}

/// Text that is laid out and ready to draw.
#[derive(Clone, Default)]
pub struct TextBlock {
    pub runs: Vec<GlyphRun>,
    pub icons: Vec<PlacedIcon>,
}
