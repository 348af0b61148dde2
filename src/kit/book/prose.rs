//! Shapes the text of a paragraph, a heading or a table's cell, and breaks it into lines.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{self, Transform};
use svgtypes::Color;

use super::markdown::{Emphasis, Phrase};
use super::strip::Strip;
use super::style::ProseStyle;
use super::typesetter::Typesetter;
use crate::face::{self, Face, Lettering};
use crate::memo::Digest;
use crate::sheet::{PageItem, Rotation};
use crate::text::{self, Align, FontBook, FontQuery, Inline, ShapedText, TextStyle, Wrap};
use crate::units::{Mm, Rect};

/// The distance between baselines, as a multiple of the font size.
const LINE_HEIGHT: f32 = 1.3;

/// Every emphasis, in the order that `style_index` gives.
const EMPHASES: [Emphasis; 4] = [
    Emphasis { is_bold: false, is_italic: false },
    Emphasis { is_bold: true, is_italic: false },
    Emphasis { is_bold: false, is_italic: true },
    Emphasis { is_bold: true, is_italic: true },
];

fn style_index(emphasis: Emphasis) -> usize {
    usize::from(emphasis.is_bold) + 2 * usize::from(emphasis.is_italic)
}

fn text_style(fonts: &FontBook, style: ProseStyle, emphasis: Emphasis) -> TextStyle {
    let mut query = FontQuery::standard(emphasis.is_bold || style.is_bold, emphasis.is_italic);
    query.style.takes_colour = true;
    if let Some(family) = style.family {
        query.families = family.to_owned();
    }
    TextStyle::plain(fonts.stack(&query), style.font_size.0 as f32)
}

/// Shaped text and the icons in it, not yet broken into lines.
pub struct Prose {
    pub shaped: ShapedText,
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
        items.push(PageItem::Text(Lettering {
            transform: Transform::identity(),
            runs: block.runs.into_iter().map(|run| (run, Color::black())).collect(),
        }));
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
        let text_styles = EMPHASES.map(|emphasis| text_style(fonts, style, emphasis)).into();
        let plain = style_index(Emphasis::default());
        let mut inlines = Vec::new();
        let mut icons = Vec::new();
        for phrase in phrases {
            match phrase {
                Phrase::Text(text, emphasis) => {
                    inlines.push((style_index(*emphasis), Inline::Text(text.clone())));
                }
                Phrase::LineBreak => inlines.push((plain, Inline::Break)),
                Phrase::Icon(name) => {
                    let Some(face) = self.icon(name) else { continue };
                    let aspect = (face.size.width / face.size.height) as f32;
                    inlines.push((plain, Inline::Icon(icons.len(), aspect)));
                    icons.push(face);
                }
            }
        }
        let shaped = ShapedText::new(&inlines, text_styles, false, fonts);
        if let Some(first) = shaped.missing.first() {
            self.report(face::missing_glyphs(&shaped.missing), &first.to_string());
        }
        let mut colour_glyphs = HashMap::new();
        for glyph in shaped.colour_glyphs() {
            let draw = || self.build.face_renderer().face_of_glyph(glyph, style.font_size);
            colour_glyphs.entry(glyph.digest).or_insert_with(draw);
        }
        Prose { shaped, icons, colour_glyphs }
    }
}
