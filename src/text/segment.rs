//! Splits a paragraph into segments that can each be shaped in one go.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::Level;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;
use unicode_vo::Orientation as CharOrientation;

use super::choice::{FontChooser, visible_characters};
use super::features::Features;
use super::font::Font;
use super::paragraph::ICON;
use super::style::{Orientation, TextStyle};

/// The byte of a paragraph's text from which a style applies.
pub(super) struct StyleChange {
    pub start: usize,
    /// An index into the text's styles.
    pub style: usize,
}

/// A stretch of a paragraph that has one direction, script and font, and whose styles differ at
/// most in their paint. An icon stands alone.
pub(super) struct TextSegment {
    /// The bytes of the paragraph's text.
    pub text: Range<usize>,
    /// The style that it starts in.
    pub style: usize,
    pub level: Level,
    /// An icon has no font.
    pub font: Option<Arc<Font>>,
    /// The script is `Common` while the segment has only digits, spaces and punctuation.
    pub script: Script,
    /// The segment is drawn in shrunken capitals, since its font has no small ones.
    pub imitates_small_capitals: bool,
    /// Its letters stand upright in a column.
    pub is_upright: bool,
}

impl TextSegment {
    /// Whether `next`, which has a like style and the same level, can be shaped together with this.
    fn can_join(&self, next: &TextSegment) -> bool {
        let (Some(font), Some(next_font)) = (&self.font, &next.font) else { return false };
        let scripts_agree = self.script == next.script
            || self.script == Script::Common
            || next.script == Script::Common;
        Arc::ptr_eq(font, next_font)
            && scripts_agree
            && self.imitates_small_capitals == next.imitates_small_capitals
            && self.is_upright == next.is_upright
    }

    fn join(&mut self, next: &TextSegment) {
        self.text.end = next.text.end;
        if self.script == Script::Common {
            self.script = next.script;
        }
    }
}

/// Splits the paragraphs of one text.
pub(super) struct Segmenter<'a> {
    pub styles: &'a [TextStyle],
    pub chooser: FontChooser<'a>,
}

impl Segmenter<'_> {
    /// Splits one paragraph. `levels` has the bidirectional level of each byte, or is empty if all
    /// run left to right.
    pub fn split(
        &mut self,
        text: &str,
        changes: &[StyleChange],
        levels: &[Level],
    ) -> Vec<TextSegment> {
        let styles = self.styles;
        let mut segments: Vec<TextSegment> = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let style = change.style;
            let style_end = changes.get(index + 1).map_or(text.len(), |next| next.start);
            let has_icon_font = styles[style].fonts.fonts.iter().any(|font| font.spells_icons());
            let mut covered = change.start;
            for (offset, grapheme) in text[change.start..style_end].grapheme_indices(true) {
                let start = change.start + offset;
                if start < covered {
                    continue;
                }
                let level = levels.get(start).copied().unwrap_or(Level::ltr());
                let previous = segments.last_mut().filter(|last| {
                    last.level == level
                        && (last.style == style || styles[last.style].shapes_like(&styles[style]))
                });
                let mut next = TextSegment {
                    text: start..start + grapheme.len(),
                    style,
                    level,
                    font: None,
                    script: script_of(grapheme),
                    imitates_small_capitals: false,
                    is_upright: styles[style].orientation != Orientation::Horizontal,
                };
                if has_icon_font
                    && let Some((font, length)) =
                        self.chooser.icon_at(&text[start..style_end], &styles[style].fonts)
                {
                    next.font = Some(font);
                    next.text.end = start + length;
                } else if let Some(font) = self.font_for(grapheme, style, previous.as_deref()) {
                    next.imitates_small_capitals =
                        lacks_small_capital(grapheme, &font, &styles[style]);
                    next.is_upright = is_upright(grapheme, &font, styles[style].orientation);
                    next.font = Some(font);
                }
                covered = next.text.end;
                match previous {
                    Some(previous) if previous.can_join(&next) => previous.join(&next),
                    _ => segments.push(next),
                }
            }
        }
        segments
    }

    /// The font to draw a grapheme in, or `None` for an icon. `previous` is the segment before it,
    /// if that has a like style and the same level.
    fn font_for(
        &mut self,
        grapheme: &str,
        style: usize,
        previous: Option<&TextSegment>,
    ) -> Option<Arc<Font>> {
        let stack = &self.styles[style].fonts;
        let Some(base) = visible_characters(grapheme).next() else {
            // A space stays in its neighbours' font, so that right-to-left words shape together.
            let right_to_left = previous.filter(|previous| previous.level.is_rtl());
            let neighbours_font = right_to_left.and_then(|previous| previous.font.as_ref());
            let font = neighbours_font.unwrap_or(&stack.fonts[0]);
            return Some(self.chooser.font_for_blank(grapheme, font, stack));
        };
        (base != ICON).then(|| self.chooser.font_for(grapheme, base, stack, style))
    }
}

/// Whether a grapheme is to be a small capital, and its font has only the large one.
fn lacks_small_capital(grapheme: &str, font: &Font, style: &TextStyle) -> bool {
    let is_lacking = |feature, applies: fn(char) -> bool| {
        style.features.is_on(feature) && grapheme.starts_with(applies) && !font.has_feature(feature)
    };
    (is_lacking(*b"smcp", char::is_lowercase) || is_lacking(*b"c2sc", char::is_uppercase))
        && grapheme.to_uppercase().chars().all(|capital| font.has(capital))
}

/// Whether a grapheme stands upright in its line, as Chinese and Japanese do in a column.
fn is_upright(grapheme: &str, font: &Font, orientation: Orientation) -> bool {
    let base = match (orientation, grapheme.chars().next()) {
        (Orientation::Mixed, Some(base)) => base,
        _ => return orientation == Orientation::Upright,
    };
    match unicode_vo::char_orientation(base) {
        CharOrientation::Upright | CharOrientation::TransformedOrUpright => true,
        CharOrientation::Rotated => false,
        // A bracket or a long vowel mark lies on its side, unless the font has a form for columns.
        CharOrientation::TransformedOrRotated => {
            let mut for_columns = Features::default();
            for_columns.set(*b"vert", 1);
            font.glyphs_of(grapheme, &for_columns)
                .ne(font.glyphs_of(grapheme, &Features::default()))
        }
    }
}

fn script_of(grapheme: &str) -> Script {
    match visible_characters(grapheme).next() {
        // Most text is ASCII, which needs no search of Unicode's tables.
        Some(base) if base.is_ascii_alphabetic() => Script::Latin,
        Some(base) => match base.script() {
            Script::Inherited => Script::Common,
            script => script,
        },
        None => Script::Common,
    }
}
