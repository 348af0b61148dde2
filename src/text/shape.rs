//! Turns styled text into clusters of glyphs. Text is shaped once: shrinking only scales the result.

use std::sync::Arc;

use indexmap::IndexSet;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::book::FontBook;
use super::choice::FontChooser;
use super::clusters::{ClusterWriter, InlineIcon};
use super::colour::ColourGlyph;
use super::hyphenation;
use super::paragraph::{ClusterBody, ICON, Mark, Paragraph};
use super::segment::{Segmenter, StyleChange};
use super::style::{Inline, TextStyle};

/// A letter that is as long in UTF-8 as [`ICON`], so that lines break around an icon as they do
/// around a letter.
const ICON_AS_LETTER: &str = "\u{1ea1}";
/// A bullet, and the no-break space after it.
const BULLET: &str = "•\u{a0}";

/// What is added to the space after a bullet, in ems.
const BULLET_GAP: f32 = 0.2;

/// Text whose glyphs are chosen and measured, and that can be broken into lines of any width.
pub struct ShapedText {
    /// The first is the style of the text as a whole.
    pub styles: Arc<[TextStyle]>,
    pub(super) paragraphs: Vec<Paragraph>,
    /// The characters that no font has.
    pub missing: IndexSet<char>,
    /// The styles in which an icon font was given letters that spell none of its icons.
    pub misspelt_icon_styles: IndexSet<usize>,
    /// A word is hyphenated only if its line would otherwise fall short by more than this.
    pub hyphenation_zone: f32,
}

impl ShapedText {
    /// Each inline comes with the index of its style. A paragraph runs in the direction of its first
    /// letter, unless `is_right_to_left` is set.
    pub fn new(
        inlines: &[(usize, Inline)],
        styles: Arc<[TextStyle]>,
        is_right_to_left: bool,
        book: &FontBook,
    ) -> ShapedText {
        let direction = is_right_to_left.then(Level::rtl);
        let mut segmenter = Segmenter { styles: &styles, chooser: FontChooser::new(book) };
        let paragraphs = inlines
            .split(|(_, inline)| matches!(inline, Inline::Break))
            .map(|inlines| UnshapedParagraph::new(inlines).shape(direction, &mut segmenter))
            .collect();
        let FontChooser { missing, misspelt_icon_styles, .. } = segmenter.chooser;
        ShapedText { styles, paragraphs, missing, misspelt_icon_styles, hyphenation_zone: 0.0 }
    }

    /// Shapes text that has a single style.
    pub fn plain(text: &str, style: TextStyle, book: &FontBook) -> ShapedText {
        ShapedText::new(&[(0, Inline::Text(text.to_owned()))], Arc::new([style]), false, book)
    }

    /// The picture of each glyph that has colours of its own.
    pub fn colour_glyphs(&self) -> Vec<&Arc<ColourGlyph>> {
        let mut pictures = Vec::new();
        for paragraph in &self.paragraphs {
            for cluster in &paragraph.clusters {
                if let ClusterBody::Glyphs { font, glyphs, .. } = &cluster.body {
                    let glyphs = paragraph.glyphs[glyphs.clone()].iter();
                    pictures.extend(glyphs.filter_map(|glyph| font.colour_glyph(glyph.id)));
                }
            }
        }
        pictures
    }

    /// The words without the icons, with a line for each paragraph.
    pub fn text(&self) -> String {
        let lines: Vec<String> =
            self.paragraphs.iter().map(|paragraph| paragraph.text.replace(ICON, "")).collect();
        lines.join("\n")
    }
}

/// The content of one paragraph, joined into one string.
#[derive(Default)]
struct UnshapedParagraph {
    text: String,
    style_changes: Vec<StyleChange>,
    /// One for each [`ICON`] in the text.
    icons: Vec<InlineIcon>,
    marks: Vec<Mark>,
    starts_with_bullet: bool,
}

impl UnshapedParagraph {
    fn new(inlines: &[(usize, Inline)]) -> UnshapedParagraph {
        let mut paragraph = UnshapedParagraph::default();
        for (style, inline) in inlines {
            paragraph.push(*style, inline);
        }
        paragraph
    }

    fn push(&mut self, style: usize, inline: &Inline) {
        if self.style_changes.last().is_none_or(|last| last.style != style) {
            self.style_changes.push(StyleChange { start: self.text.len(), style });
        }
        match inline {
            Inline::Text(text) => {
                self.text.extend(text.chars().filter(|c| *c != ICON && !c.is_control()));
            }
            Inline::Icon(number, aspect) => {
                self.text.push(ICON);
                self.icons.push(InlineIcon { number: *number, aspect: *aspect });
            }
            Inline::Bullet => {
                self.starts_with_bullet |= self.text.is_empty();
                self.text += BULLET;
            }
            Inline::Mark(number) => {
                self.marks.push(Mark { offset: self.text.len(), number: *number });
            }
            // Breaks stand between paragraphs, never in one.
            Inline::Break => {}
        }
    }

    /// With no `direction`, the paragraph takes that of its first letter.
    fn shape(self, direction: Option<Level>, segmenter: &mut Segmenter) -> Paragraph {
        let styles = segmenter.styles;
        let mut paragraph =
            Paragraph { text: self.text, marks: self.marks, ..Paragraph::default() };
        let mut levels = Vec::new();
        if direction.is_some() || !paragraph.text.is_ascii() {
            let bidi = ParagraphBidiInfo::new(&paragraph.text, direction);
            paragraph.is_right_to_left = bidi.paragraph_level.is_rtl();
            levels = bidi.levels;
        }
        let style_changes = &self.style_changes;
        let segments = segmenter.split(&paragraph.text, style_changes, &levels);
        let hyphens = &hyphenation_points(&paragraph.text, style_changes, styles);
        let mut writer =
            ClusterWriter { paragraph: &mut paragraph, styles, style_changes, hyphens };
        let mut icons = self.icons.iter();
        for segment in segments {
            if let Some(font) = &segment.font {
                writer.add_text(&segment, font);
            } else if let Some(icon) = icons.next() {
                writer.add_icon(&segment, icon);
            }
        }
        paragraph.find_line_breaks();
        if self.starts_with_bullet {
            paragraph.hang_from_bullet(styles);
        }
        paragraph
    }
}

/// The bytes of a paragraph before which a word may be broken, by the rules of the word's style.
fn hyphenation_points(text: &str, changes: &[StyleChange], styles: &[TextStyle]) -> Vec<usize> {
    if styles.iter().all(|style| style.hyphenation.is_none()) {
        return Vec::new();
    }
    let rules_at = |start: usize| {
        let begun = changes.partition_point(|change| change.start <= start);
        let change = changes[..begun].last()?;
        styles[change.style].hyphenation
    };
    hyphenation::break_points(text, rules_at)
}

impl Paragraph {
    /// Marks the clusters after which Unicode allows a line to end.
    fn find_line_breaks(&mut self) {
        let text = self.text.replace(ICON, ICON_AS_LETTER);
        for (end, _) in unicode_linebreak::linebreaks(&text) {
            if let Ok(index) = self.clusters.binary_search_by_key(&end, |cluster| cluster.text.end)
            {
                self.clusters[index].can_break_after = true;
            }
        }
    }

    /// Widens the gap after the opening bullet, and indents the later lines to clear both.
    fn hang_from_bullet(&mut self, styles: &[TextStyle]) {
        if let [bullet, gap, ..] = self.clusters.as_mut_slice() {
            gap.advance += BULLET_GAP * styles[gap.style].size;
            self.hanging_indent = bullet.advance + gap.advance;
        }
    }
}
