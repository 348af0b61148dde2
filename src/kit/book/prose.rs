//! Shapes the text of a paragraph, a heading or a table's cell, and breaks it into lines.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{self, Transform};
use svgtypes::Color;

use super::markdown::Phrase;
use super::strip::Strip;
use super::style::ProseStyle;
use super::typesetter::Typesetter;
use crate::expr::RichStyle;
use crate::face::{self, Face, Lettering};
use crate::memo::Digest;
use crate::sheet::{PageItem, Rotation, Stroke};
use crate::text::{
    self, Align, FontBook, FontQuery, GlyphRun, Inline, ShapedText, TextStyle, Wrap,
};
use crate::units::{Mm, Point, Rect};

/// The distance between baselines, as a multiple of the font size.
const LINE_HEIGHT: f32 = 1.3;

fn text_style(fonts: &FontBook, prose: ProseStyle, style: &RichStyle) -> TextStyle {
    let mut query = FontQuery::standard(style.is_bold || prose.is_bold, style.is_italic);
    query.style.takes_colour = true;
    if let Some(family) = style.font.as_deref().or(prose.family) {
        query.families = family.to_owned();
    }
    let size = prose.font_size * style.size.unwrap_or(1.0);
    let mut text_style = TextStyle::plain(fonts.stack(&query), size.0 as f32);
    if style.has_small_capitals {
        text_style.features.set(*b"smcp", 1);
    }
    text_style
}

fn colour_of(style: &RichStyle) -> Color {
    style.fill.as_ref().and_then(|fill| fill.parse().ok()).unwrap_or(Color::black())
}

fn underline(run: &GlyphRun, colour: Color) -> PageItem {
    let metrics = &run.font.metrics;
    let y = Mm((run.line.baseline - metrics.underline * run.size).into());
    let [from, to] = [run.line.left, run.line.right].map(|x| Point::new(Mm(x.into()), y));
    let width = Mm((metrics.rule_thickness * run.size).into());
    PageItem::line(from, to, Stroke { width, colour, dashes: None })
}

/// Shaped text and the icons in it, not yet broken into lines.
pub struct Prose {
    pub shaped: ShapedText,
    /// One for each of the styles that it was shaped with.
    styles: Vec<RichStyle>,
    icons: Vec<Arc<Face>>,
    /// The pictures of its emoji, by their digests.
    colour_glyphs: HashMap<Digest, Arc<Face>>,
}

impl Prose {
    /// A strip for each line, in a column of `width` that starts at `left`.
    pub fn strips(&self, left: Mm, width: Mm, align: Align) -> Vec<Strip> {
        let lines = self.shaped.lines(width.0 as f32, Wrap::Anywhere);
        let mut strips = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let mut strip = self.line_strip(line, left, width, align);
            // No page starts or ends with a single line of a paragraph.
            let lines_after = lines.len() - 1 - index;
            strip.keeps_with_next = lines_after == 1 || (index == 0 && lines_after > 0);
            strips.push(strip);
        }
        strips
    }

    fn line_strip(&self, line: &text::TextLine, left: Mm, width: Mm, align: Align) -> Strip {
        let (baselines, height) =
            text::stack_lines(&self.shaped, std::slice::from_ref(line), LINE_HEIGHT);
        let mut block = text::TextBlock::default();
        let column = (left.0 as f32, width.0 as f32);
        line.place(column, baselines[0], align, 1.0, &mut block);

        let mut items = Vec::new();
        for placed in &block.icons {
            items.push(picture(&self.icons[placed.icon], placed.bounds));
        }
        for (glyph, bounds) in block.runs.iter().flat_map(|run| run.colour_glyphs()) {
            items.push(picture(&self.colour_glyphs[&glyph.digest], bounds));
        }
        let mut runs = Vec::new();
        for run in block.runs {
            let style = &self.styles[run.style];
            if style.is_underlined {
                items.push(underline(&run, colour_of(style)));
            }
            runs.push((run, colour_of(style)));
        }
        items.push(PageItem::Text(Lettering { transform: Transform::identity(), runs }));
        Strip { height: Mm(height.into()), items, ..Strip::default() }
    }
}

fn picture(face: &Arc<Face>, bounds: tiny_skia::Rect) -> PageItem {
    let [left, top, right, bottom] =
        [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(|edge| Mm(edge.into()));
    PageItem::trimmed_face(face, Rect::between(left, top, right, bottom), Rotation::None)
}

impl Typesetter<'_> {
    /// Shapes the phrases, and reports any icon or character that is missing.
    pub fn prose(&mut self, phrases: &[Phrase], style: ProseStyle) -> Prose {
        let fonts = &self.build.face_renderer().fonts;
        let mut styles = vec![RichStyle::default()];
        let mut index_of = |wanted: &RichStyle| {
            styles.iter().position(|known| known == wanted).unwrap_or_else(|| {
                styles.push(wanted.clone());
                styles.len() - 1
            })
        };
        let mut inlines = Vec::new();
        let mut icons = Vec::new();
        for phrase in phrases {
            match phrase {
                Phrase::Text(text, style) => {
                    inlines.push((index_of(style), Inline::Text(text.clone())))
                }
                Phrase::LineBreak => inlines.push((0, Inline::Break)),
                Phrase::Icon(icon, style) => {
                    let Some(face) = self.icon(icon, colour_of(style)) else { continue };
                    let aspect = (face.size.width / face.size.height) as f32;
                    inlines.push((index_of(style), Inline::Icon(icons.len(), aspect)));
                    icons.push(face);
                }
            }
        }
        let text_styles = styles.iter().map(|own| text_style(fonts, style, own)).collect();
        let shaped = ShapedText::new(&inlines, text_styles, false, fonts);
        for family in shaped.styles.iter().filter_map(|style| style.fonts.missing.as_ref()) {
            self.report(face::missing_font(family, fonts), family);
        }
        if let Some(first) = shaped.missing.first() {
            self.report(face::missing_glyphs(&shaped.missing), &first.to_string());
        }
        let mut colour_glyphs = HashMap::new();
        for glyph in shaped.colour_glyphs() {
            let draw = || self.build.face_renderer().face_of_glyph(glyph, style.font_size);
            colour_glyphs.entry(glyph.digest).or_insert_with(draw);
        }
        Prose { shaped, styles, icons, colour_glyphs }
    }
}
