//! Shaped text as PDF text, in subsets of its own fonts.

use std::collections::HashMap;

use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use svgtypes::Color;

use super::convert;
use crate::face::Lettering;
use crate::memo::Digest;
use crate::text::GlyphRun;
use crate::units::Rect;

const INVISIBLE: Color = Color { red: 0, green: 0, blue: 0, alpha: 0 };

/// Draws text, and keeps the fonts that it has used.
#[derive(Default)]
pub struct TextWriter {
    /// By the digest of our own font. `None` if krilla cannot read it.
    fonts: HashMap<Digest, Option<Font>>,
}

/// A run's glyphs, each placed from the one before it, in ems.
fn krilla_glyphs(run: &GlyphRun) -> Vec<KrillaGlyph> {
    let mut glyphs = Vec::with_capacity(run.glyphs.len());
    let mut text = 0..0;
    for (index, glyph) in run.glyphs.iter().enumerate() {
        // A mark that stands for no text of its own belongs with the letter before it.
        if glyph.text_length > 0 {
            text = text.end..text.end + glyph.text_length;
        }
        let advance = run.glyphs.get(index + 1).map_or(glyph.advance, |next| next.x - glyph.x);
        let rise = (run.glyphs[0].y - glyph.y) / run.size;
        // A colour glyph is drawn as a picture. krilla would draw it again, even in invisible text.
        let is_picture = run.font.colour_glyph(glyph.id).is_some();
        let id = GlyphId::new(if is_picture { 0 } else { glyph.id.into() });
        glyphs.push(KrillaGlyph::new(id, advance / run.size, 0.0, rise, 0.0, text.clone(), None));
    }
    glyphs
}

impl TextWriter {
    fn font(&mut self, run: &GlyphRun) -> Option<Font> {
        let read = || {
            let file = &run.font.file;
            let axes: Vec<(Tag, f32)> =
                file.axes.iter().map(|(axis, value)| (Tag::new(axis), value.get())).collect();
            Font::new_variable(file.data.clone().into(), file.index, &axes)
        };
        self.fonts.entry(run.font.digest).or_insert_with(read).clone()
    }

    fn show_run(&mut self, run: &GlyphRun, colour: Color, surface: &mut Surface) {
        let Some(font) = self.font(run) else { return };
        let Some(first) = run.glyphs.first() else { return };
        let start = Point::from_xy(first.x, first.y);
        surface.set_fill(Some(convert::fill(colour)));
        surface.draw_glyphs(start, &krilla_glyphs(run), font, &run.text, run.size, false);
    }

    pub fn draw(&mut self, lettering: &Lettering, surface: &mut Surface) {
        surface.push_transform(&convert::transform(lettering.transform));
        for (run, colour) in lettering.runs.iter().filter(|(run, _)| run.size > 0.0) {
            if run.font.can_be_embedded() && self.font(run).is_some() {
                self.show_run(run, *colour, surface);
            } else {
                // The font's file does not have these shapes, so they are drawn under invisible text.
                surface.set_fill(Some(convert::fill(*colour)));
                if let Some(outline) = run.outline().as_ref().and_then(convert::path) {
                    surface.draw_path(&outline);
                }
                self.show_run(run, INVISIBLE, surface);
            }
        }
        surface.pop();
    }

    /// Makes the runs that start within the window searchable, without showing them.
    pub fn draw_invisible(&mut self, lettering: &Lettering, window: Rect, surface: &mut Surface) {
        surface.push_transform(&convert::transform(lettering.transform));
        for (run, _) in &lettering.runs {
            if run.size > 0.0 && lettering.starts_in(run, window) {
                self.show_run(run, INVISIBLE, surface);
            }
        }
        surface.pop();
    }
}
