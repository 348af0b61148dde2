//! Reads rich text into parts that each know their style.

use indexmap::IndexMap;

use super::icon::IconCall;
use super::stars::SpanCounts;
use super::style::RichStyle;
use super::tokens::{RichToken, tokens_of};
use super::vocabulary::Vocabulary;

/// A stretch of a line.
pub enum RichPart {
    Text(String, RichStyle),
    Icon(IconCall, RichStyle),
}

/// Reads one text, line by line. A style stays open from one line to the next, and stars do not.
pub struct RichReader<'v> {
    vocabulary: &'v Vocabulary,
    /// How often each style is open, by its index. The innermost is last.
    open_styles: IndexMap<usize, usize>,
}

impl<'v> RichReader<'v> {
    pub fn new(vocabulary: &'v Vocabulary) -> RichReader<'v> {
        RichReader { vocabulary, open_styles: IndexMap::new() }
    }

    /// Reads a line whose symbols have been replaced.
    pub fn read(&mut self, line: &str) -> Vec<RichPart> {
        let mut parts = Vec::new();
        let mut stars = SpanCounts::default();
        for token in tokens_of(line, self.vocabulary) {
            let style = self.style(stars);
            match token {
                RichToken::Text(text) => parts.push(RichPart::Text(text.to_owned(), style)),
                RichToken::Icon(icon) => parts.push(RichPart::Icon(icon, style.for_icon())),
                RichToken::Stars(run) => {
                    stars.bold -= run.closes.bold;
                    stars.italic -= run.closes.italic;
                    parts.push(RichPart::Text("*".repeat(run.unpaired), self.style(stars)));
                    stars.bold += run.opens.bold;
                    stars.italic += run.opens.italic;
                }
                RichToken::StyleStart(index) => {
                    let depth = self.open_styles.shift_remove(&index).unwrap_or(0);
                    self.open_styles.insert(index, depth + 1);
                }
                RichToken::StyleEnd(index, tag) => match self.open_styles.get_mut(&index) {
                    Some(1) => {
                        self.open_styles.shift_remove(&index);
                    }
                    Some(depth) => *depth -= 1,
                    None => parts.push(RichPart::Text(tag.to_owned(), style)),
                },
                RichToken::Keyword(index, written) => {
                    let keyword_style = &self.vocabulary.keywords[index].style;
                    parts.push(RichPart::Text(written.to_owned(), style.with(keyword_style)));
                }
            }
        }
        parts
    }

    /// The style that the open tags and these stars give.
    fn style(&self, stars: SpanCounts) -> RichStyle {
        let of_stars = RichStyle {
            is_bold: stars.bold > 0,
            is_italic: stars.italic > 0,
            ..RichStyle::default()
        };
        let open = self.open_styles.keys().map(|index| &self.vocabulary.styles[*index]);
        open.fold(of_stars, |outer, inner| outer.with(inner))
    }
}
