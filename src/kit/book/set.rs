//! Sets blocks of text as strips.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::Transform;
use svgtypes::Color;

use super::markdown::{Block, Emphasis, Word};
use super::{Book, Strip};
use crate::diag::{Diagnostic, Source};
use crate::face::{self, Face, Lettering};
use crate::sheet::{PageItem, Placement, Rotation, Stroke};
use crate::text::{self, Align, FontQuery, Inline, ShapedText, TextStyle, Wrap};
use crate::units::{Mm, Point, Rect, Size};

pub const BODY_SIZE: Mm = Mm(3.53);
pub const PARAGRAPH_SPACE: Mm = Mm(2.0);
pub const RULE: Stroke = Stroke {
    width: Mm(0.2),
    colour: Color { red: 170, green: 170, blue: 170, alpha: 255 },
    dashes: None,
};
const LINE_HEIGHT: f32 = 1.3;
const INDENT: Mm = Mm(6.0);
const HEADING_FAMILY: &str = "Barlow Condensed";

/// Shaped words, and the icons among them.
pub struct Prose {
    pub shaped: ShapedText,
    icons: Vec<Arc<Face>>,
}

pub struct Setter<'a, 's> {
    pub book: &'a Book<'a, 's>,
    pub source: &'a Arc<Source>,
    pub column: Size,
    pub icons: HashMap<String, Option<Arc<Face>>>,
}

impl Prose {
    /// A strip for each line, in a column from `left`.
    pub fn strips(&self, left: Mm, width: Mm, align: Align) -> Vec<Strip> {
        let lines = self.shaped.lines(width.0 as f32, Wrap::Anywhere);
        let strip = |(number, line): (usize, &text::TextLine)| {
            let (baselines, height) =
                text::stack(&self.shaped, std::slice::from_ref(line), LINE_HEIGHT);
            let mut block = text::TextBlock::default();
            line.place(
                &self.shaped,
                (left.0 as f32, width.0 as f32),
                baselines[0],
                align,
                1.0,
                &mut block,
            );
            let words = Lettering {
                transform: Transform::identity(),
                runs: block.runs.into_iter().map(|run| (run, Color::black())).collect(),
            };
            let icons = block.icons.iter().map(|placed| {
                let [left, top, right, bottom] = [
                    placed.bounds.left(),
                    placed.bounds.top(),
                    placed.bounds.right(),
                    placed.bounds.bottom(),
                ]
                .map(|length| Mm(length.into()));
                PageItem::Picture(Placement::whole(
                    &self.icons[placed.icon],
                    Rect::between(left, top, right, bottom),
                    Rotation::None,
                    Mm::ZERO,
                ))
            });
            // No page starts or ends with a single line of a paragraph.
            let keeps_with_next =
                number + 1 < lines.len() && (number == 0 || number + 2 == lines.len());
            Strip {
                height: Mm(height.into()),
                items: icons.chain([PageItem::Text(words)]).collect(),
                keeps_with_next,
                ..Strip::default()
            }
        };
        lines.iter().enumerate().map(strip).collect()
    }
}

fn spaced(mut strips: Vec<Strip>, space: Mm) -> Vec<Strip> {
    strips.iter_mut().take(1).for_each(|first| first.space_above = space);
    strips
}

impl<'a, 's> Setter<'a, 's> {
    pub fn new(book: &'a Book<'a, 's>, source: &'a Arc<Source>, column: Size) -> Setter<'a, 's> {
        Setter { book, source, column, icons: HashMap::new() }
    }

    /// Reports a fault where `subject` is first written.
    pub fn report(&self, fault: Diagnostic, subject: &str) {
        let span = self
            .source
            .text
            .find(subject)
            .map_or(self.source.start(), |at| self.source.span(at..at + subject.len()));
        self.book.diagnostics.push(fault.or_at(&span));
    }

    pub fn prose(
        &mut self,
        words: &[Word],
        size: Mm,
        heading: Option<&str>,
        is_all_bold: bool,
    ) -> Prose {
        let fonts = &self.book.renderer.fonts;
        let style = |(is_bold, is_italic): (bool, bool)| {
            let standard = FontQuery::standard(is_bold || is_all_bold, is_italic);
            TextStyle::plain(
                fonts.stack(&FontQuery {
                    families: heading.map_or(standard.families.clone(), str::to_owned),
                    ..standard
                }),
                size.0 as f32,
            )
        };
        let styles =
            [(false, false), (true, false), (false, true), (true, true)].map(style).to_vec();
        let mut icons = Vec::new();
        let mut inline = |word: &Word| match word {
            Word::Text(text, Emphasis { is_bold, is_italic }) => Some((
                usize::from(*is_bold) + 2 * usize::from(*is_italic),
                Inline::Text(text.clone()),
            )),
            Word::Break => Some((0, Inline::Break)),
            Word::Icon(name) => self.icon(name).map(|face| {
                let aspect = (face.size.width / face.size.height) as f32;
                icons.push(face);
                (0, Inline::Icon(icons.len() - 1, aspect))
            }),
        };
        let shaped = ShapedText::new(
            &words.iter().filter_map(&mut inline).collect::<Vec<_>>(),
            styles,
            false,
            fonts,
        );
        if let Some(first) = shaped.missing.first() {
            self.report(face::missing_glyphs(&shaped.missing), &first.to_string());
        }
        Prose { shaped, icons }
    }

    fn rule(&self, left: Mm, space_above: Mm) -> Strip {
        let line = PageItem::line(
            Point::new(left, Mm::ZERO),
            Point::new(self.column.width, Mm::ZERO),
            RULE,
        );
        Strip { space_above, height: RULE.width, items: vec![line], ..Strip::default() }
    }

    fn heading(&mut self, level: usize, words: &[Word], left: Mm) -> Vec<Strip> {
        let (size, space, family) = match level {
            1 => (Mm(11.0), Mm(8.0), Some(HEADING_FAMILY)),
            2 => (Mm(5.8), Mm(4.5), Some(HEADING_FAMILY)),
            3 => (Mm(4.0), Mm(3.2), None),
            _ => (BODY_SIZE, Mm(2.8), None),
        };
        let mut strips = spaced(
            self.prose(words, size, family, true).strips(
                left,
                self.column.width - left,
                Align::Start,
            ),
            space,
        );
        strips.extend((level == 2).then(|| self.rule(left, Mm::ZERO)));
        strips.iter_mut().for_each(|strip| strip.keeps_with_next = true);
        strips
    }

    fn list(&mut self, first: Option<u64>, items: &[Vec<Block>], left: Mm) -> Vec<Strip> {
        let mut strips = Vec::new();
        for (place, item) in items.iter().enumerate() {
            let marker =
                first.map_or("•".to_owned(), |first| format!("{}.", first + place as u64));
            let marker = self.prose(
                &[Word::Text(marker, Emphasis::default())],
                BODY_SIZE,
                None,
                first.is_some(),
            );
            let room = INDENT * 3.0;
            let mut marker =
                marker.strips(left + INDENT - Mm(1.6) - room, room, Align::End).swap_remove(0);
            let mut own = self.blocks(item, left + INDENT);
            match own.first_mut() {
                Some(line) => line.items.splice(0..0, marker.items.drain(..)).for_each(drop),
                None => own.push(marker),
            }
            strips.extend(spaced(own, PARAGRAPH_SPACE * if place == 0 { 0.7 } else { 0.4 }));
        }
        strips
    }

    fn quote(&mut self, blocks: &[Block], left: Mm) -> Vec<Strip> {
        let mut strips = spaced(self.blocks(blocks, left + INDENT * 0.7), PARAGRAPH_SPACE);
        for (number, strip) in strips.iter_mut().enumerate() {
            let top = if number == 0 { Mm::ZERO } else { -strip.space_above };
            strip.items.push(PageItem::line(
                Point::new(left + Mm(0.4), top),
                Point::new(left + Mm(0.4), strip.height),
                Stroke { width: Mm(0.8), ..RULE },
            ));
        }
        strips
    }

    pub fn blocks(&mut self, blocks: &[Block], left: Mm) -> Vec<Strip> {
        let mut set = |block: &Block| match block {
            Block::Heading(level, words) => self.heading(*level, words, left),
            Block::Paragraph(words) => spaced(
                self.prose(words, BODY_SIZE, None, false).strips(
                    left,
                    self.column.width - left,
                    Align::Start,
                ),
                PARAGRAPH_SPACE,
            ),
            Block::Pictures(pictures) => self.pictures(pictures, left),
            Block::List(first, items) => self.list(*first, items, left),
            Block::Quote(blocks) => self.quote(blocks, left),
            Block::Table(aligns, rows) => spaced(self.table(aligns, rows, left), PARAGRAPH_SPACE),
            Block::Rule => vec![self.rule(left, PARAGRAPH_SPACE * 2.0)],
        };
        let mut strips: Vec<Strip> = Vec::new();
        for (place, block) in blocks.iter().enumerate() {
            // A line that leads into a list or a table stays with it.
            let follows_lead_in = place > 0
                && matches!(
                    (&blocks[place - 1], block),
                    (Block::Paragraph(_), Block::List(..) | Block::Table(..))
                );
            strips.last_mut().into_iter().for_each(|last| last.keeps_with_next |= follows_lead_in);
            strips.extend(set(block));
        }
        strips
    }
}
