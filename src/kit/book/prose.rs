//! Shapes the text of a paragraph, a heading or a table's cell, and breaks it into lines.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{self, Transform};
use svgtypes::Color;

use super::document::{Phrase, PhraseStyle, Script};
use super::strip::{Keep, Measure, Strip};
use super::theme::{ProseStyle, Theme};
use super::typesetter::Typesetter;
use crate::face::{self, Face, Lettering};
use crate::memo::Digest;
use crate::sheet::{PageItem, Rotation, Stroke};
use crate::text::{
    self, Align, FontBook, FontQuery, GlyphRun, Inline, ShapedText, TextStyle, Wrap,
};
use crate::units::{Mm, Point, Rect};

/// A line may fall short by this many ems before a word is hyphenated to fill it.
const HYPHENATION_ZONE: f64 = 2.5;
/// The size of raised or lowered text, as a share of that around it.
const SCRIPT_SCALE: f64 = 0.68;
/// How far above the baseline raised text stands, in ems.
const RAISED_RISE: f64 = 0.33;
/// The same for lowered text.
const LOWERED_RISE: f64 = -0.14;
/// How far above the baseline text is struck through, in ems.
const STRIKE_HEIGHT: f32 = 0.27;

fn text_style(
    fonts: &FontBook,
    theme: &Theme,
    prose: ProseStyle,
    style: &PhraseStyle,
) -> TextStyle {
    let rich = &style.rich;
    let mut query =
        FontQuery::standard(rich.is_bold || prose.is_bold, rich.is_italic != prose.is_italic);
    query.style.takes_colour = true;
    let usual_font =
        if prose.has_heading_font { Some(&theme.heading_font) } else { theme.font.as_ref() };
    if let Some(family) = rich.font.as_ref().or(usual_font) {
        query.families.clone_from(family);
    }
    let size = prose.font_size * rich.size.unwrap_or(1.0);
    let (scale, rise) = match style.script {
        Script::Normal => (1.0, 0.0),
        Script::Raised => (SCRIPT_SCALE, RAISED_RISE),
        Script::Lowered => (SCRIPT_SCALE, LOWERED_RISE),
    };
    let mut text_style = TextStyle::plain(fonts.stack(&query), (size * scale).0 as f32);
    text_style.rise = (size * rise).0 as f32;
    text_style.hyphenation = theme.hyphenation.filter(|_| prose.is_hyphenated);
    if rich.has_small_capitals {
        text_style.features.set(*b"smcp", 1);
    }
    text_style
}

fn colour_of(style: &PhraseStyle, prose: ProseStyle) -> Color {
    style.rich.fill.as_ref().and_then(|fill| fill.parse().ok()).unwrap_or(prose.colour)
}

/// A line along a run, this many ems above its baseline.
fn line_along(run: &GlyphRun, height: f32, colour: Color) -> PageItem {
    let y = Mm((run.line.baseline - height * run.size).into());
    let [from, to] = [run.line.left, run.line.right].map(|x| Point::new(Mm(x.into()), y));
    let width = Mm((run.font.metrics.rule_thickness * run.size).into());
    PageItem::line(from, to, Stroke { width, colour, dashes: None })
}

/// Shaped text and the icons in it, not yet broken into lines.
pub struct Prose {
    pub shaped: ShapedText,
    /// One for each of the styles that the text was shaped with.
    styles: Vec<PhraseStyle>,
    base: ProseStyle,
    icons: Vec<Arc<Face>>,
    /// The pictures of its emoji, by their digests.
    colour_glyphs: HashMap<Digest, Arc<Face>>,
}

impl Prose {
    /// A strip for each line.
    pub fn strips(&self, measure: Measure, align: Align) -> Vec<Strip> {
        let lines = self.shaped.lines(measure.width.0 as f32, Wrap::Anywhere);
        let mut strips = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let mut strip = self.line_strip(line, measure, align);
            // No column starts or ends with a single line of a paragraph.
            let lines_after = lines.len() - 1 - index;
            if lines_after == 1 || (index == 0 && lines_after > 0) {
                strip.keep = Keep::IfItFits;
            }
            strips.push(strip);
        }
        strips
    }

    pub fn last_line_width(&self, measure: Measure) -> Mm {
        let lines = self.shaped.lines(measure.width.0 as f32, Wrap::Anywhere);
        Mm(lines.last().map_or(0.0, |line| line.extent().into()))
    }

    fn line_strip(&self, line: &text::TextLine, measure: Measure, align: Align) -> Strip {
        let (baselines, height) =
            text::stack_lines(&self.shaped, std::slice::from_ref(line), self.base.line_height);
        let mut block = text::TextBlock::default();
        let column = (measure.left.0 as f32, measure.width.0 as f32);
        line.place(column, baselines[0], align, 1.0, &mut block);

        let mut items = Vec::new();
        for placed in &block.icons {
            items.push(picture(&self.icons[placed.icon], placed.bounds));
        }
        for (glyph, bounds) in block.runs.iter().flat_map(|run| run.colour_glyphs()) {
            items.push(picture(&self.colour_glyphs[&glyph.digest], bounds));
        }
        let mut runs = Vec::new();
        let mut notes = Vec::new();
        for run in block.runs {
            let style = &self.styles[run.style];
            let colour = colour_of(style, self.base);
            if style.rich.is_underlined {
                items.push(line_along(&run, run.font.metrics.underline, colour));
            }
            if style.is_struck {
                items.push(line_along(&run, STRIKE_HEIGHT, colour));
            }
            notes.extend(style.note);
            runs.push((run, colour));
        }
        items.push(PageItem::Text(Lettering { transform: Transform::identity(), runs }));
        Strip { height: Mm(height.into()), items, notes, ..Strip::default() }
    }
}

fn picture(face: &Arc<Face>, bounds: tiny_skia::Rect) -> PageItem {
    let [left, top, right, bottom] =
        [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(|edge| Mm(edge.into()));
    PageItem::trimmed_face(face, Rect::between(left, top, right, bottom), Rotation::None)
}

impl Typesetter<'_> {
    /// Sets phrases in lines that start at the left.
    pub fn lines(&mut self, phrases: &[Phrase], style: ProseStyle, measure: Measure) -> Vec<Strip> {
        self.prose(phrases, style).strips(measure, Align::Start)
    }

    /// Shapes the phrases, and reports any icon or character that is missing.
    pub fn prose(&mut self, phrases: &[Phrase], style: ProseStyle) -> Prose {
        let fonts = &self.build.face_renderer().fonts;
        let mut styles = vec![PhraseStyle::default()];
        let mut index_of = |wanted: &PhraseStyle| {
            styles.iter().position(|known| known == wanted).unwrap_or_else(|| {
                styles.push(wanted.clone());
                styles.len() - 1
            })
        };
        let mut inlines = Vec::new();
        let mut icons = Vec::new();
        for phrase in phrases {
            match phrase {
                Phrase::Text(text, phrase_style) => {
                    inlines.push((index_of(phrase_style), Inline::Text(text.clone())));
                }
                Phrase::LineBreak => inlines.push((0, Inline::Break)),
                Phrase::Icon(icon, phrase_style) => {
                    let Some(face) = self.icon(icon, colour_of(phrase_style, style)) else {
                        continue;
                    };
                    let aspect = (face.size.width / face.size.height) as f32;
                    inlines.push((index_of(phrase_style), Inline::Icon(icons.len(), aspect)));
                    icons.push(face);
                }
            }
        }
        let text_styles = styles
            .iter()
            .map(|phrase_style| text_style(fonts, &self.theme, style, phrase_style))
            .collect();
        let mut shaped = ShapedText::new(&inlines, text_styles, false, fonts);
        shaped.hyphenation_zone = (style.font_size * HYPHENATION_ZONE).0 as f32;
        self.report_missing(&shaped);
        let mut colour_glyphs = HashMap::new();
        for glyph in shaped.colour_glyphs() {
            let draw = || self.build.face_renderer().face_of_glyph(glyph, style.font_size);
            colour_glyphs.entry(glyph.digest).or_insert_with(draw);
        }
        Prose { shaped, styles, base: style, icons, colour_glyphs }
    }

    /// Reports the fonts and the characters that a text asks for, and that are not there.
    fn report_missing(&self, shaped: &ShapedText) {
        let fonts = &self.build.face_renderer().fonts;
        let settings = &self.build.game().info.rulebook_settings;
        for family in shaped.styles.iter().filter_map(|style| style.fonts.missing.as_ref()) {
            let mut stated = settings.font.iter().chain(&settings.heading_font);
            let mut fault = face::missing_font(family, fonts);
            if let Some(font) = stated.find(|font| font.value.contains(family.as_str())) {
                fault = fault.at(&font.span);
            }
            self.report(fault, family);
        }
        if let Some(first) = shaped.missing.first() {
            self.report(face::missing_glyphs(&shaped.missing), &first.to_string());
        }
    }
}
