//! Sets blocks as strips: paragraphs, headings, lists, quotes and dividers.

use super::markdown::{Block, Phrase};
use super::strip::{Strip, with_space_above};
use super::style::{BODY_SIZE, GREY_LINE, PARAGRAPH_SPACE, ProseStyle};
use super::typesetter::Typesetter;
use crate::expr::RichStyle;
use crate::sheet::{PageItem, Stroke};
use crate::text::Align;
use crate::units::{Mm, Point};

/// How far the items of a list are indented.
const INDENT: Mm = Mm(6.0);
const HEADING_FAMILY: &str = "Barlow Condensed";

/// How a heading of one level looks.
struct HeadingStyle {
    font_size: Mm,
    family: Option<&'static str>,
    space_above: Mm,
    has_line_below: bool,
}

impl HeadingStyle {
    fn of(level: usize) -> HeadingStyle {
        let smallest = HeadingStyle {
            font_size: BODY_SIZE,
            family: None,
            space_above: Mm(2.8),
            has_line_below: false,
        };
        let family = Some(HEADING_FAMILY);
        match level {
            1 => HeadingStyle { font_size: Mm(11.0), family, space_above: Mm(8.0), ..smallest },
            2 => HeadingStyle {
                font_size: Mm(5.8),
                family,
                space_above: Mm(4.5),
                has_line_below: true,
            },
            3 => HeadingStyle { font_size: Mm(4.0), space_above: Mm(3.2), ..smallest },
            _ => smallest,
        }
    }
}

impl Typesetter<'_> {
    /// Sets the blocks one below another.
    pub fn blocks(&mut self, blocks: &[Block], left: Mm) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut follows_paragraph = false;
        for block in blocks {
            // A line that leads into a list or a table stays with it.
            if follows_paragraph
                && matches!(block, Block::List { .. } | Block::Table { .. })
                && let Some(lead_in) = strips.last_mut()
            {
                lead_in.keeps_with_next = true;
            }
            strips.extend(self.block(block, left));
            follows_paragraph = matches!(block, Block::Paragraph(_));
        }
        strips
    }

    fn block(&mut self, block: &Block, left: Mm) -> Vec<Strip> {
        match block {
            Block::Heading { level, phrases } => self.heading(*level, phrases, left),
            Block::Paragraph(phrases) => {
                with_space_above(self.lines(phrases, ProseStyle::BODY, left), PARAGRAPH_SPACE)
            }
            Block::Pictures(links) => self.pictures(links, left),
            Block::List { first_number, items } => self.list(*first_number, items, left),
            Block::Quote(blocks) => self.quote(blocks, left),
            Block::Table { aligns, rows } => {
                with_space_above(self.table(aligns, rows, left), PARAGRAPH_SPACE)
            }
            Block::Divider => vec![self.divider(left, PARAGRAPH_SPACE * 2.0)],
        }
    }

    /// Text in lines that run from `left` to the column's right edge.
    fn lines(&mut self, phrases: &[Phrase], style: ProseStyle, left: Mm) -> Vec<Strip> {
        self.prose(phrases, style).strips(left, self.column.width - left, Align::Start)
    }

    fn divider(&self, left: Mm, space_above: Mm) -> Strip {
        let from = Point::new(left, Mm::ZERO);
        let to = Point::new(self.column.width, Mm::ZERO);
        let items = vec![PageItem::line(from, to, GREY_LINE)];
        Strip { space_above, height: GREY_LINE.width, items, ..Strip::default() }
    }

    fn heading(&mut self, level: usize, phrases: &[Phrase], left: Mm) -> Vec<Strip> {
        let HeadingStyle { font_size, family, space_above, has_line_below } =
            HeadingStyle::of(level);
        let lines = self.lines(phrases, ProseStyle { font_size, family, is_bold: true }, left);
        let mut strips = with_space_above(lines, space_above);
        if has_line_below {
            strips.push(self.divider(left, Mm::ZERO));
        }
        for strip in &mut strips {
            strip.keeps_with_next = true;
        }
        strips
    }

    fn list(&mut self, first_number: Option<u64>, items: &[Vec<Block>], left: Mm) -> Vec<Strip> {
        let space_above_list = PARAGRAPH_SPACE * 0.7;
        let space_between_items = PARAGRAPH_SPACE * 0.4;
        let mut strips = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let number = first_number.map(|first| first + index as u64);
            let marker = self.list_marker(number, left + INDENT);
            let mut item_strips = self.blocks(item, left + INDENT);
            match item_strips.first_mut() {
                Some(first_line) => {
                    first_line.items.splice(0..0, marker.items);
                }
                None => item_strips.push(marker),
            }
            let space = if index == 0 { space_above_list } else { space_between_items };
            strips.extend(with_space_above(item_strips, space));
        }
        strips
    }

    /// A bold number, or else a bullet, that ends just before an item's text at `text_left`.
    fn list_marker(&mut self, number: Option<u64>, text_left: Mm) -> Strip {
        const GAP: Mm = Mm(1.6);
        let text = match number {
            Some(number) => format!("{number}."),
            None => "•".to_owned(),
        };
        let style = ProseStyle { is_bold: number.is_some(), ..ProseStyle::BODY };
        let marker = self.prose(&[Phrase::Text(text, RichStyle::default())], style);
        // A long number runs out into the margin, and is not wrapped.
        let width = INDENT * 3.0;
        marker.strips(text_left - GAP - width, width, Align::End).swap_remove(0)
    }

    /// Indented blocks, with a bar down their left side.
    fn quote(&mut self, blocks: &[Block], left: Mm) -> Vec<Strip> {
        const BAR: Stroke = Stroke { width: Mm(0.8), ..GREY_LINE };
        let bar_x = left + BAR.width / 2.0;
        let text_left = left + INDENT * 0.7;
        let mut strips = with_space_above(self.blocks(blocks, text_left), PARAGRAPH_SPACE);
        for (index, strip) in strips.iter_mut().enumerate() {
            let top = if index == 0 { Mm::ZERO } else { -strip.space_above };
            let bar = PageItem::line(Point::new(bar_x, top), Point::new(bar_x, strip.height), BAR);
            strip.items.push(bar);
        }
        strips
    }
}
