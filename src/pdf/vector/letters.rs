//! Shaped text as PDF text, in subsets of its own fonts.

use std::collections::HashMap;

use krilla::geom::{Path, PathBuilder, Point};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use resvg::tiny_skia::PathSegment;
use svgtypes::Color;

use super::{fill, matrix};
use crate::face::Lettering;
use crate::memo::Digest;
use crate::text::{Glyph, GlyphRun};
use crate::units::Rect;

const UNSEEN: Color = Color { red: 0, green: 0, blue: 0, alpha: 0 };

#[derive(Default)]
pub struct Letters {
    fonts: HashMap<Digest, Option<Font>>,
}

fn glyphs(run: &GlyphRun) -> Vec<KrillaGlyph> {
    let mut text = 0..0;
    let glyph = |(place, glyph): (usize, &Glyph)| {
        // A mark that stands for no text of its own belongs with the letter before it.
        if glyph.text_length > 0 {
            text = text.end..text.end + glyph.text_length;
        }
        let advance = run.glyphs.get(place + 1).map_or(glyph.advance, |next| next.x - glyph.x);
        let rise = (run.glyphs[0].y - glyph.y) / run.size;
        let id = GlyphId::new(glyph.id.into());
        KrillaGlyph::new(id, advance / run.size, 0.0, rise, 0.0, text.clone(), None)
    };
    run.glyphs.iter().enumerate().map(glyph).collect()
}

fn outline(run: &GlyphRun) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in run.outline()?.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

impl Letters {
    fn font(&mut self, run: &GlyphRun) -> Option<Font> {
        let read = || {
            let file = &run.font.file;
            let weight = file.weight.map(|weight| (Tag::new(b"wght"), f32::from(weight)));
            Font::new_variable(file.data.clone().into(), file.index, weight.as_slice())
        };
        self.fonts.entry(run.font.digest).or_insert_with(read).clone()
    }

    fn show(&mut self, run: &GlyphRun, colour: Color, surface: &mut Surface) {
        let Some((font, first)) = self.font(run).zip(run.glyphs.first()) else { return };
        let start = Point::from_xy(first.x, first.y);
        surface.set_fill(Some(fill(colour)));
        surface.draw_glyphs(start, &glyphs(run), font, &run.text, run.size, false);
    }

    pub fn draw(&mut self, lettering: &Lettering, surface: &mut Surface) {
        surface.push_transform(&matrix(lettering.transform));
        for (run, colour) in lettering.runs.iter().filter(|(run, _)| run.size > 0.0) {
            if run.font.is_as_filed() && self.font(run).is_some() {
                self.show(run, *colour, surface);
            } else {
                surface.set_fill(Some(fill(*colour)));
                outline(run).inspect(|path| surface.draw_path(path));
                self.show(run, UNSEEN, surface);
            }
        }
        surface.pop();
    }

    pub fn draw_unseen(&mut self, lettering: &Lettering, window: Rect, surface: &mut Surface) {
        surface.push_transform(&matrix(lettering.transform));
        for (run, _) in &lettering.runs {
            if run.size > 0.0 && lettering.starts_in(run, window) {
                self.show(run, UNSEEN, surface);
            }
        }
        surface.pop();
    }
}
