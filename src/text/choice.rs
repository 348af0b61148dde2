//! Chooses the font for each grapheme of a text, and notes what no font can draw.

use std::sync::Arc;

use indexmap::IndexSet;
use unicode_width::UnicodeWidthStr;

use super::book::{FontBook, FontStack};
use super::font::Font;

/// The most characters in the name of an icon.
const LONGEST_ICON_NAME: usize = 64;
/// Asks for the character before it to be drawn as an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Chooses the fonts of one text.
pub(super) struct FontChooser<'a> {
    book: &'a FontBook,
    /// The characters that no font has.
    pub missing: IndexSet<char>,
    /// The styles in which an icon font was given letters that spell none of its icons.
    pub misspelt_icon_styles: IndexSet<usize>,
}

impl<'a> FontChooser<'a> {
    pub fn new(book: &'a FontBook) -> FontChooser<'a> {
        FontChooser { book, missing: IndexSet::new(), misspelt_icon_styles: IndexSet::new() }
    }

    /// The font of the stack that has an icon whose name starts `text`, and the name's length in
    /// bytes. An earlier font that has the first letter wins over it.
    pub fn icon_at(&self, text: &str, stack: &FontStack) -> Option<(Arc<Font>, usize)> {
        let first = text.chars().next().filter(|first| !is_invisible(*first))?;
        let fonts = stack.fonts.iter().take_while(|font| !font.has(first));
        fonts.filter(|font| font.spells_icons()).find_map(|font| {
            let word = text.chars().take_while(|c| !c.is_whitespace()).take(LONGEST_ICON_NAME);
            let length = font.icon_name_length(&word.collect::<String>())?;
            Some((Arc::clone(font), length))
        })
    }

    /// The font to draw a grapheme in, which starts with the visible character `base`.
    pub fn font_for(
        &mut self,
        grapheme: &str,
        base: char,
        stack: &FontStack,
        style: usize,
    ) -> Arc<Font> {
        let first_choice = &stack.fonts[0];
        if let Some(font) = self.emoji_font(grapheme, stack) {
            return font;
        }
        if can_draw(first_choice, grapheme) {
            return Arc::clone(first_choice);
        }
        let is_only_icons = stack.fonts.iter().all(|font| font.spells_icons());
        if is_only_icons && base.is_ascii_alphabetic() {
            self.misspelt_icon_styles.insert(style);
        }
        let font = self.fallback(grapheme, base, stack).unwrap_or_else(|| Arc::clone(first_choice));
        self.missing.extend(visible_characters(grapheme).filter(|c| !font.has(*c)));
        font
    }

    /// The font for a grapheme that draws nothing. Many icon and emoji fonts have no space, and
    /// would draw their box for a missing glyph.
    pub fn font_for_blank(
        &self,
        grapheme: &str,
        usual: &Arc<Font>,
        stack: &FontStack,
    ) -> Arc<Font> {
        // The shaper makes every other width of space from the plain one.
        let is_drawn_as_box = grapheme.starts_with(char::is_whitespace) && !usual.has(' ');
        if is_drawn_as_box && let Some(font) = self.book.font_with(' ', stack) {
            return font;
        }
        Arc::clone(usual)
    }

    /// A colour font for a grapheme that is meant as an emoji. A font that the text names wins even
    /// in one colour, unless the emoji's own selector asks for colour.
    fn emoji_font(&self, grapheme: &str, stack: &FontStack) -> Option<Arc<Font>> {
        // Unicode gives emoji the width of two letters, and their plain forms that of one.
        if grapheme.is_ascii() || grapheme.width() < 2 {
            return None;
        }
        let asks_for_colour = grapheme.contains(EMOJI_SELECTOR);
        let serves = |font: &&Arc<Font>| match font.emoji_length(grapheme) {
            Some(glyphs) => glyphs == 1,
            None => !asks_for_colour && can_draw(font, grapheme),
        };
        let named = stack.fonts.iter().find(serves).cloned();
        named.or_else(|| self.book.colour_font_with(grapheme, stack))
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

pub(super) fn visible_characters(grapheme: &str) -> impl Iterator<Item = char> {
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
        // The tags that make a black flag the flag of a region.
        '\u{e0020}'..='\u{e007f}' => true,
        // Variation selectors.
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => true,
        _ => character.is_whitespace(),
    }
}
