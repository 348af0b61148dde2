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
/// The dots between an entry and its page number.
const LEADER: Stroke = Stroke { width: Mm(0.25), dashes: Some([Mm(0.25), Mm(0.9)]), ..GREY_LINE };
/// How far down their line the dots lie, as a share of its height.
const LEADER_DROP: f64 = 0.72;

/// A heading's words without the numbers of its footnotes.
fn without_notes(phrases: &[Phrase]) -> Vec<Phrase> {
    let is_note =
        |phrase: &Phrase| matches!(phrase, Phrase::Text(_, style) if style.note.is_some());
    phrases.iter().filter(|phrase| !is_note(phrase)).cloned().collect()
}

/// Whether the first heading is the text's title: it alone has its level, or it is the game's name.
fn starts_with_title(headings: &[(usize, Vec<Phrase>)], game_name: &str) -> bool {
    let Some(((first_level, words), later)) = headings.split_first() else { return false };
    let is_highest = later.iter().all(|(level, _)| level > first_level);
    let is_name = matches!(words.as_slice(), [Phrase::Text(text, _)] if text == game_name);
    is_highest || is_name
}

/// The number of the page that each heading is on, by the heading's index.
fn heading_pages(pages: &[Vec<PlacedStrip>], first_number: usize) -> HashMap<usize, usize> {
    let mut numbers = HashMap::new();
    for (page, number) in pages.iter().zip(first_number..) {
        for (link, _) in page.iter().flat_map(|(strip, _)| &strip.contents_links) {
            if let ContentsLink::Heading(heading) = link {
                numbers.insert(*heading, number);
            }
        }
    }
    numbers
}

impl Typesetter<'_> {
    /// Lists the two highest levels of heading. The text's title is left out.
    pub fn table_of_contents(&mut self, measure: Measure) -> Vec<Strip> {
        let headings = self.headings.clone();
        let has_title = starts_with_title(&headings, &self.build.game().info.name);
        let skipped = usize::from(has_title && headings.len() > 1);
        let top_level = headings[skipped..].iter().map(|(level, _)| *level).min().unwrap_or(0);
        let mut strips = Vec::new();
        for (index, (level, phrases)) in headings.iter().enumerate().skip(skipped) {
            if *level <= top_level + 1 {
                let words = without_notes(phrases);
                strips.push(self.entry(index, &words, *level == top_level, measure));
            }
        }
        with_space_above(strips, self.theme.space())
    }

    /// The line for the heading at this index, with dots that lead to its page number.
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
        let y = last_top + line_height * LEADER_DROP;
        let from = Point::new(end, y);
        let to = Point::new(inner.right() + em, y);
        if from.x < to.x {
            strip.items.push(PageItem::line(from, to, LEADER));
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
        let numbers = heading_pages(pages, first_number);
        let mut items_by_page = Vec::new();
        for page in pages {
            let mut items = Vec::new();
            for &(strip, corner) in page {
                let strip = self.with_page_numbers(strip.clone(), &numbers);
                items.extend(strip.items.into_iter().map(|item| item.moved(corner)));
            }
            items_by_page.push(items);
        }
        items_by_page
    }

    /// The strip with a page number set beside each entry of the table of contents that it has.
    fn with_page_numbers(&mut self, mut strip: Strip, numbers: &HashMap<usize, usize>) -> Strip {
        for (link, top) in std::mem::take(&mut strip.contents_links) {
            if let ContentsLink::Entry(heading, measure) = link
                && let Some(number) = numbers.get(&heading)
            {
                let prose = self.prose(&[Phrase::plain(number.to_string())], self.theme.sized(1.0));
                strip.lay(Strip::stacked(prose.strips(measure, Align::End)), top);
            }
        }
        strip
    }
}
