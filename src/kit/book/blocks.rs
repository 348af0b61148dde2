//! Sets blocks as strips: paragraphs, headings, lists and dividers.

use super::document::{MarkdownBlock, Passage, Phrase, PhraseStyle, Script};
use super::strip::{ContentsLink, Keep, Measure, Strip, kept, with_space_above};
use super::theme::{GREY_LINE, ProseStyle};
use super::typesetter::Typesetter;
use crate::sheet::{PageItem, Stroke};
use crate::text::Align;
use crate::units::{Mm, Point};

/// How far the items of a list are indented, in ems.
const INDENT: f64 = 1.6;

/// A line across a measure.
fn line_strip(measure: Measure, stroke: Stroke, space_above: Mm) -> Strip {
    let [from, to] = [measure.left, measure.right()].map(|x| Point::new(x, stroke.width / 2.0));
    let items = vec![PageItem::line(from, to, stroke)];
    Strip { space_above, height: stroke.width, items, ..Strip::default() }
}

impl Typesetter<'_> {
    /// Sets the whole text.
    pub fn text(&mut self, blocks: &[MarkdownBlock]) -> Vec<Strip> {
        for block in blocks {
            if let MarkdownBlock::Heading { level, phrases } = block {
                self.headings.push((*level, phrases.clone()));
            }
        }
        self.blocks(blocks, Measure::whole(self.area.column_width()))
    }

    /// Sets the blocks one below another.
    pub fn blocks(&mut self, blocks: &[MarkdownBlock], measure: Measure) -> Vec<Strip> {
        let mut strips: Vec<Strip> = Vec::new();
        let mut heading_count = 0;
        let mut pending_break = None;
        let mut previous: Option<&MarkdownBlock> = None;
        for block in blocks {
            // A line that leads into a list or a table stays with it.
            let follows_words = match previous {
                Some(MarkdownBlock::Paragraph(passage)) => !passage.phrases.is_empty(),
                _ => false,
            };
            let is_list_or_table =
                matches!(block, MarkdownBlock::List { .. } | MarkdownBlock::Table { .. });
            if follows_words
                && is_list_or_table
                && let Some(lead_in) = strips.last_mut()
            {
                lead_in.keep = lead_in.keep.max(Keep::IfItFits);
            }
            if let MarkdownBlock::Break(kind) = block {
                pending_break = pending_break.max(Some(*kind));
            }
            let mut block_strips = self.block(block, measure);
            if let Some(first) = block_strips.first_mut() {
                first.break_before = pending_break.take();
                if matches!(block, MarkdownBlock::Heading { .. }) && measure.is_outermost() {
                    first.contents_links.push((ContentsLink::Heading(heading_count), Mm::ZERO));
                    heading_count += 1;
                }
            }
            strips.extend(block_strips);
            previous = Some(block);
        }
        strips
    }

    fn block(&mut self, block: &MarkdownBlock, measure: Measure) -> Vec<Strip> {
        let space = self.theme.space();
        match block {
            MarkdownBlock::Heading { level, phrases } => self.heading(*level, phrases, measure),
            MarkdownBlock::Paragraph(passage) => self.paragraph(passage, measure),
            MarkdownBlock::List { first_number, items } => self.list(*first_number, items, measure),
            MarkdownBlock::Quote(blocks) => self.quote(blocks, measure),
            MarkdownBlock::CallOut { title, blocks } => self.call_out(title, blocks, measure),
            MarkdownBlock::Table { aligns, rows } => {
                with_space_above(self.table(aligns, rows, measure), space * 1.3)
            }
            MarkdownBlock::Divider => vec![line_strip(measure, GREY_LINE, space * 2.0)],
            MarkdownBlock::TableOfContents => self.table_of_contents(measure),
            MarkdownBlock::Break(_) => Vec::new(),
        }
    }

    fn paragraph(&mut self, passage: &Passage, measure: Measure) -> Vec<Strip> {
        if let Some(strip) = self.beside_picture(passage, measure) {
            return vec![strip];
        }
        let mut strips = Vec::new();
        if !passage.phrases.is_empty() {
            let lines = self.lines(&passage.phrases, self.theme.body(), measure);
            strips = with_space_above(lines, self.theme.space());
        }
        strips.extend(self.pictures(&passage.pictures, measure));
        strips
    }

    /// The largest headings run across the page.
    fn heading(&mut self, level: usize, phrases: &[Phrase], mut measure: Measure) -> Vec<Strip> {
        let is_wide = level == 1 && self.may_span_columns(measure);
        if is_wide {
            measure.width = self.area.bounds.width;
        }
        let theme = &self.theme;
        let space = theme.space();
        let (style, space_above, line) = match level {
            1 => (theme.display(3.1), space * 4.0, Some(theme.line(Mm(0.9)))),
            2 => (theme.display(1.7), space * 2.6, Some(theme.line(Mm(0.25)))),
            3 => (theme.display(1.28), space * 1.8, None),
            _ => (ProseStyle { is_bold: true, ..theme.sized(1.0) }, space * 1.4, None),
        };
        let mut strips = with_space_above(self.lines(phrases, style, measure), space_above);
        if let Some(line) = line {
            let mut strip = line_strip(measure, line, line.width);
            strip.height += line.width;
            strips.push(strip);
        }
        for strip in &mut strips {
            strip.is_wide = is_wide;
        }
        kept(strips, Keep::Always)
    }

    fn list(
        &mut self,
        first_number: Option<u64>,
        items: &[Vec<MarkdownBlock>],
        measure: Measure,
    ) -> Vec<Strip> {
        let inner = measure.inset(self.theme.size * INDENT, Mm::ZERO);
        let mut strips = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let marker = match first_number {
                Some(first) => format!("{}.", first + index as u64),
                None => "•".to_owned(),
            };
            let style =
                ProseStyle { is_bold: true, colour: self.theme.colour, ..self.theme.body() };
            let marker = self.marker(Phrase::plain(marker), style, inner.left);
            let mut item_strips = self.blocks(item, inner);
            match item_strips.first_mut() {
                Some(first_line) => {
                    first_line.items.splice(0..0, marker.items);
                }
                None => item_strips.push(marker),
            }
            let space = self.theme.space() * if index == 0 { 0.7 } else { 0.4 };
            strips.extend(with_space_above(item_strips, space));
        }
        strips
    }

    /// A number or a bullet that ends just before a text at `text_left`.
    fn marker(&mut self, phrase: Phrase, style: ProseStyle, text_left: Mm) -> Strip {
        let gap = style.font_size * 0.45;
        // A long number runs out into the margin, and is not wrapped.
        let width = style.font_size * INDENT * 4.0;
        let measure = Measure { left: text_left - gap - width, width };
        self.prose(&[phrase], style).strips(measure, Align::End).swap_remove(0)
    }

    /// The line above the footnotes of a page.
    pub fn note_line(&self) -> Strip {
        let space = self.theme.space();
        let mut strip = Strip { height: space * 2.4, ..Strip::default() };
        let measure = Measure::whole(self.area.bounds.width / 5.0);
        strip.lay(line_strip(measure, GREY_LINE, Mm::ZERO), space * 1.8);
        strip
    }

    /// The footnote at this index, set across the page in smaller text.
    pub fn note(&mut self, index: usize, blocks: &[MarkdownBlock]) -> Strip {
        const SCALE: f64 = 0.84;
        let usual_size = self.theme.size;
        self.theme.size = usual_size * SCALE;
        let measure = Measure::whole(self.area.bounds.width).inset(usual_size, Mm::ZERO);
        let raised = PhraseStyle { script: Script::Raised, ..PhraseStyle::default() };
        let number = Phrase::Text((index + 1).to_string(), raised);
        let mut strip = self.marker(number, self.theme.body(), measure.left);
        strip.lay(Strip::stacked(self.blocks(blocks, measure)), Mm::ZERO);
        self.theme.size = usual_size;
        strip
    }
}
