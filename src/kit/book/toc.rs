//! The table of contents. Its entries are set with the text, and their page numbers once the text
//! has been flowed.

use std::collections::HashMap;

use super::document::Phrase;
use super::flow::PlacedStrip;
use super::strip::{ContentsLink, Measure, Strip, with_space_above};
use super::theme::{GREY_LINE, ProseStyle};
use super::typesetter::Typesetter;
use crate::sheet::{PageItem, Stroke};
use crate::text::Align;
use crate::units::{Mm, Point};

/// The room for a page's number, in ems.
const NUMBER_WIDTH: f64 = 2.2;

/// A heading's words without the numbers of its footnotes.
fn without_notes(phrases: &[Phrase]) -> Vec<Phrase> {
    let is_note =
        |phrase: &&Phrase| matches!(phrase, Phrase::Text(_, style) if style.note.is_some());
    phrases.iter().filter(|phrase| !is_note(phrase)).cloned().collect()
}

impl Typesetter<'_> {
    /// Lists the two highest levels of heading. A first heading that alone has its level, or that is
    /// the game's name, is the title and is left out.
    pub fn table_of_contents(&mut self, measure: Measure) -> Vec<Strip> {
        let headings = self.headings.clone();
        let levels = || headings.iter().map(|(level, _)| *level);
        let name = &self.build.game().info.name;
        let is_name = |words: &[Phrase]| matches!(words, [Phrase::Text(text, _)] if text == name);
        let has_title = levels().skip(1).all(|level| Some(level) > levels().next())
            || headings.first().is_some_and(|(_, words)| is_name(words));
        let skipped = usize::from(has_title && headings.len() > 1);
        let top_level = levels().skip(skipped).min().unwrap_or(0);
        let mut strips = Vec::new();
        for (index, (level, phrases)) in headings.iter().enumerate().skip(skipped) {
            if *level <= top_level + 1 {
                strips.push(self.entry(
                    index,
                    &without_notes(phrases),
                    *level == top_level,
                    measure,
                ));
            }
        }
        with_space_above(strips, self.theme.space())
    }

    fn entry(&mut self, heading: usize, words: &[Phrase], is_top: bool, measure: Measure) -> Strip {
        let em = self.theme.size;
        let style = ProseStyle { is_bold: is_top, ..self.theme.sized(1.0) };
        let inner = measure.inset(if is_top { Mm::ZERO } else { em }, em * NUMBER_WIDTH);
        let prose = self.prose(words, style);
        let lines = prose.strips(inner, Align::Start);
        let line_height = lines.last().map_or(Mm::ZERO, |line| line.height);
        let mut strip = Strip::stacked(lines);
        let last_top = strip.height - line_height;

        let end = inner.left + prose.last_line_width(inner) + em / 2.0;
        let [from, to] =
            [end, inner.right() + em].map(|x| Point::new(x, last_top + line_height * 0.72));
        if from.x < to.x {
            let dots = Stroke { width: Mm(0.25), dashes: Some([Mm(0.25), Mm(0.9)]), ..GREY_LINE };
            strip.items.push(PageItem::line(from, to, dots));
        }
        strip.contents_links.push((ContentsLink::Entry(heading, measure), last_top));
        Strip { space_above: if is_top { em * 0.15 } else { Mm::ZERO }, ..strip }
    }

    /// The items of each page, with the numbers of the table of contents. The first page has
    /// `first_number`.
    pub fn page_items(
        &mut self,
        pages: &[Vec<PlacedStrip>],
        first_number: usize,
    ) -> Vec<Vec<PageItem>> {
        let mut numbers = HashMap::new();
        for (page, number) in pages.iter().zip(first_number..) {
            for (link, _) in page.iter().flat_map(|(strip, _)| &strip.contents_links) {
                if let ContentsLink::Heading(heading) = link {
                    numbers.insert(*heading, number);
                }
            }
        }
        let mut items_of = |(strip, corner): &PlacedStrip| {
            let mut strip = Strip::clone(strip);
            for (link, top) in std::mem::take(&mut strip.contents_links) {
                if let ContentsLink::Entry(heading, measure) = link
                    && let Some(number) = numbers.get(&heading)
                {
                    let prose =
                        self.prose(&[Phrase::plain(number.to_string())], self.theme.sized(1.0));
                    strip.lay(Strip::stacked(prose.strips(measure, Align::End)), top);
                }
            }
            Vec::from_iter(strip.items.into_iter().map(|item| item.moved(*corner)))
        };
        pages.iter().map(|page| page.iter().flat_map(&mut items_of).collect()).collect()
    }
}
