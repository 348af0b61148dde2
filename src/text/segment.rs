//! Splits a paragraph into segments that can each be shaped in one go, and chooses their fonts.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use unicode_bidi::Level;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::book::{FontBook, FontStack};
use super::font::Font;
use super::paragraph::ICON;
use super::style::TextStyle;

/// The byte of a paragraph's text from which a style applies.
pub(super) struct StyleChange {
    pub start: usize,
    /// An index into the text's styles.
    pub style: usize,
}

/// A stretch of a paragraph that has one style, direction, script and font. An icon stands alone.
pub(super) struct TextSegment {
    /// The bytes of the paragraph's text.
    pub text: Range<usize>,
    pub style: usize,
    pub level: Level,
    /// An icon has no font.
    pub font: Option<Arc<Font>>,
    /// It is `Common` while the segment has only digits, spaces and punctuation.
    script: Script,
}

impl TextSegment {
    /// Whether `next`, which has the same style and level, can be shaped together with this.
    fn can_join(&self, next: &TextSegment) -> bool {
        let (Some(font), Some(next_font)) = (&self.font, &next.font) else { return false };
        let scripts_agree = self.script == next.script
            || self.script == Script::Common
            || next.script == Script::Common;
        Arc::ptr_eq(font, next_font) && scripts_agree
    }

    fn join(&mut self, next: &TextSegment) {
        self.text.end = next.text.end;
        if self.script == Script::Common {
            self.script = next.script;
        }
    }
}

/// Splits the paragraphs of one text, and notes the characters that no font has.
pub(super) struct Segmenter<'a> {
    pub styles: &'a [TextStyle],
    pub book: &'a FontBook,
    pub missing: IndexSet<char>,
}

impl Segmenter<'_> {
    /// `levels` has the bidirectional level of each byte, or is empty if all run left to right.
    pub fn split(
        &mut self,
        text: &str,
        changes: &[StyleChange],
        levels: &[Level],
    ) -> Vec<TextSegment> {
        let mut segments: Vec<TextSegment> = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let style = change.style;
            let style_end = changes.get(index + 1).map_or(text.len(), |next| next.start);
            for (offset, grapheme) in text[change.start..style_end].grapheme_indices(true) {
                let start = change.start + offset;
                let level = levels.get(start).copied().unwrap_or(Level::ltr());
                let previous =
                    segments.last_mut().filter(|last| last.style == style && last.level == level);
                let next = TextSegment {
                    text: start..start + grapheme.len(),
                    style,
                    level,
                    font: self.font_for(grapheme, style, previous.as_deref()),
                    script: script_of(grapheme),
                };
                match previous {
                    Some(previous) if previous.can_join(&next) => previous.join(&next),
                    _ => segments.push(next),
                }
            }
        }
        segments
    }

    /// The font to draw a grapheme in, or `None` for an icon. `previous` is the segment before it,
    /// if that has the same style and level.
    fn font_for(
        &mut self,
        grapheme: &str,
        style: usize,
        previous: Option<&TextSegment>,
    ) -> Option<Arc<Font>> {
        let style = &self.styles[style];
        let Some(base) = visible_characters(grapheme).next() else {
            // A space stays in its neighbours' font, so that right-to-left words shape together.
            let right_to_left = previous.filter(|previous| previous.level.is_rtl());
            let neighbours_font = right_to_left.and_then(|previous| previous.font.as_ref());
            return Some(Arc::clone(neighbours_font.unwrap_or(style.font())));
        };
        if base == ICON {
            return None;
        }
        if can_draw(style.font(), grapheme) {
            return Some(Arc::clone(style.font()));
        }
        let font = self.fallback(grapheme, base, &style.fonts);
        let font = font.unwrap_or_else(|| Arc::clone(style.font()));
        self.missing.extend(visible_characters(grapheme).filter(|c| !font.has(*c)));
        Some(font)
    }

    /// A font that has the whole grapheme, or else one that has its `base` letter without accents.
    fn fallback(&self, grapheme: &str, base: char, stack: &FontStack) -> Option<Arc<Font>> {
        visible_characters(grapheme)
            .filter_map(|character| self.book.font_with(character, stack))
            .find(|font| can_draw(font, grapheme))
            .or_else(|| self.book.font_with(base, stack))
    }
}

fn can_draw(font: &Font, grapheme: &str) -> bool {
    visible_characters(grapheme).all(|character| font.has(character))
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

fn visible_characters(grapheme: &str) -> impl Iterator<Item = char> {
    grapheme.chars().filter(|character| !is_invisible(*character))
}

/// Whether a character draws nothing, so that a font need not have it.
fn is_invisible(character: char) -> bool {
    match character {
        // The soft hyphen, the grapheme joiner and the byte order mark.
        '\u{ad}' | '\u{34f}' | '\u{feff}' => true,
        // Zero-width spaces, joiners, and the marks that set a direction.
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => true,
        '\u{2060}'..='\u{206f}' => true,
        // Variation selectors.
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => true,
        _ => character.is_whitespace(),
    }
}
