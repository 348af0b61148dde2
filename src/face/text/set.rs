//! Text that has been laid out, in its element's own coordinates.

use resvg::tiny_skia::{Path, PathBuilder, Transform};

use crate::text::{Glyph, GlyphRun, TextBlock};

/// Letters that are turned or stretched together.
#[derive(Clone, Default)]
pub struct TextPart {
    pub block: TextBlock,
    /// Maps the block into the element's coordinates.
    pub transform: Transform,
}

/// The letters of a text element, each in its place.
#[derive(Default)]
pub struct SetText {
    /// Most text is one part. Each letter on a curve is a part of its own.
    pub parts: Vec<TextPart>,
    /// The same words in straight lines, for a PDF's search to find. It is empty if the parts are
    /// such lines themselves.
    pub straightened: Vec<TextPart>,
}

impl SetText {
    pub fn of(block: TextBlock, transform: Transform) -> SetText {
        SetText { parts: vec![TextPart { block, transform }], straightened: Vec::new() }
    }

    /// Each run of glyphs, with the transform of its part.
    pub fn runs(&self) -> impl Iterator<Item = (&GlyphRun, Transform)> {
        self.parts.iter().flat_map(|part| part.block.runs.iter().map(|run| (run, part.transform)))
    }

    /// Keeps the letters and icons whose styles `is_kept` picks.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        for part in self.parts.iter_mut().chain(&mut self.straightened) {
            part.block.runs.retain(|run| is_kept(run.style));
            part.block.icons.retain(|icon| is_kept(icon.style));
        }
    }

    /// The same text, with each glyph that stands upright in a column as a part of its own.
    pub fn with_upright_glyphs_turned(mut self) -> SetText {
        if !self.runs().any(|(run, _)| run.is_upright) {
            return self;
        }
        if self.straightened.is_empty() {
            self.straightened = self.parts.clone();
        }
        let mut turned = Vec::new();
        for part in &mut self.parts {
            for run in part.block.runs.extract_if(.., |run| run.is_upright) {
                for (glyph, text) in run.letters() {
                    turned.push(upright_glyph(&run, glyph, text, part.transform));
                }
            }
        }
        self.parts.extend(turned);
        self
    }
}

fn upright_glyph(run: &GlyphRun, glyph: &Glyph, text: &str, transform: Transform) -> TextPart {
    let alone = GlyphRun {
        font: run.font.clone(),
        is_upright: false,
        glyphs: vec![Glyph { x: 0.0, y: 0.0, ..*glyph }],
        text: text.to_owned(),
        ..*run
    };
    TextPart {
        block: TextBlock { runs: vec![alone], icons: Vec::new() },
        transform: transform.pre_translate(glyph.x, glyph.y).pre_rotate(-90.0),
    }
}

/// Adds a path to another, once a transform has moved it.
pub fn add_moved(builder: &mut PathBuilder, path: Option<Path>, transform: Transform) {
    if let Some(moved) = path.and_then(|path| path.transform(transform)) {
        builder.push_path(&moved);
    }
}
