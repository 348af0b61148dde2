//! Parses Markdown into the blocks that the rulebook can set.

use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::events::{Events, events_of};
use crate::expr::{IconCall, RichPart, RichReader, RichStyle, Vocabulary};
use crate::text::Align;

/// Lists and quotes that are nested deeper than this are set at this depth.
const DEEPEST_NESTING: usize = 6;
const TAB_AS_SPACES: &str = "    ";

/// A part of a paragraph, a heading or a table's cell.
pub enum Phrase {
    Text(String, RichStyle),
    Icon(IconCall, RichStyle),
    LineBreak,
}

/// A picture as it is written: `![caption](target "title")`.
pub struct PictureLink {
    /// The name of an art file, or `card:COMPONENT` or `back:COMPONENT`.
    pub target: String,
    /// The name of the piece to show. It is not printed.
    pub caption: String,
    /// The picture's width, if this is a length.
    pub title: String,
}

/// The phrases of each cell in one row of a table.
pub type TableRow = Vec<Vec<Phrase>>;

/// A part of the text that takes the whole width of the column.
pub enum Block {
    Heading {
        /// 1 for the largest heading.
        level: usize,
        phrases: Vec<Phrase>,
    },
    Paragraph(Vec<Phrase>),
    /// The pictures of the paragraph, heading or table before this block.
    Pictures(Vec<PictureLink>),
    List {
        /// `None` for a list with bullets.
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Table {
        /// How each column is aligned.
        aligns: Vec<Align>,
        /// The head is the first row.
        rows: Vec<TableRow>,
    },
    /// A line across the column.
    Divider,
}

/// Undoes smart punctuation in a piece's name, so that it matches however it was typed.
pub fn with_straight_apostrophes(name: &str) -> String {
    name.replace(['‘', '’'], "'")
}

/// Gathers the phrases and pictures of one paragraph, heading or cell.
struct PhraseCollector<'v> {
    vocabulary: &'v Vocabulary,
    reader: RichReader<'v>,
    phrases: Vec<Phrase>,
    pictures: Vec<PictureLink>,
    /// How many bold spans are open.
    bold_depth: usize,
    /// How many italic spans are open.
    italic_depth: usize,
    /// The address to print after the link that is open, since paper cannot be clicked.
    link_address: Option<String>,
}

impl<'v> PhraseCollector<'v> {
    fn new(vocabulary: &'v Vocabulary) -> PhraseCollector<'v> {
        PhraseCollector {
            vocabulary,
            reader: RichReader::new(vocabulary),
            phrases: Vec::new(),
            pictures: Vec::new(),
            bold_depth: 0,
            italic_depth: 0,
            link_address: None,
        }
    }

    fn push_text(&mut self, text: &str) {
        self.push_styled(text, RichStyle::default());
    }

    fn push_styled(&mut self, text: &str, mut style: RichStyle) {
        style.is_bold |= self.bold_depth > 0;
        style.is_italic |= self.italic_depth > 0;
        if !text.is_empty() {
            self.phrases.push(Phrase::Text(text.replace('\t', TAB_AS_SPACES), style));
        }
    }

    fn push_rich_text(&mut self, text: &str) {
        let replaced = self.vocabulary.with_symbols_replaced(text);
        for part in self.reader.read(replaced.as_deref().unwrap_or(text)) {
            match part {
                RichPart::Text(text, style) => self.push_styled(&text, style),
                RichPart::Icon(icon, style) => self.phrases.push(Phrase::Icon(icon, style)),
            }
        }
    }

    /// Adds text whose line breaks are kept.
    fn push_lines(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.push_text(line.trim_end_matches('\n'));
            if line.ends_with('\n') {
                self.phrases.push(Phrase::LineBreak);
            }
        }
    }

    /// Takes an event that belongs inside a paragraph, and gives back any other.
    fn take<'e>(&mut self, event: Event<'e>, events: &mut Events<'e>) -> Option<Event<'e>> {
        match event {
            Event::Text(text) => self.push_rich_text(&text),
            Event::Code(text) => self.push_text(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") => {
                self.phrases.push(Phrase::LineBreak);
            }
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::InlineHtml(tag) => self.push_text(&tag),
            Event::HardBreak => self.phrases.push(Phrase::LineBreak),
            Event::Start(Tag::Strong) => self.bold_depth += 1,
            Event::End(TagEnd::Strong) => self.bold_depth -= 1,
            Event::Start(Tag::Emphasis) => self.italic_depth += 1,
            Event::End(TagEnd::Emphasis) => self.italic_depth -= 1,
            Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                // The text of an autolink is its address already.
                let needs_address = dest_url.contains("://") && link_type != LinkType::Autolink;
                self.link_address = needs_address.then(|| dest_url.to_string());
            }
            Event::End(TagEnd::Link) => {
                if let Some(address) = self.link_address.take() {
                    self.push_text(&format!(" ({address})"));
                }
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => self.pictures.push(PictureLink {
                target: dest_url.to_string(),
                caption: with_straight_apostrophes(&read_plain_text(events, TagEnd::Image)),
                title: title.to_string(),
            }),
            other => return Some(other),
        }
        None
    }

    /// Adds what has been gathered to `blocks`, as a paragraph and then its pictures, and starts
    /// afresh.
    fn flush(&mut self, blocks: &mut Vec<Block>) {
        let PhraseCollector { mut phrases, pictures, .. } =
            std::mem::replace(self, PhraseCollector::new(self.vocabulary));
        while matches!(phrases.last(), Some(Phrase::LineBreak)) {
            phrases.pop();
        }
        let is_space =
            |phrase: &Phrase| matches!(phrase, Phrase::Text(text, _) if text.trim().is_empty());
        if !phrases.iter().all(is_space) {
            blocks.push(Block::Paragraph(phrases));
        }
        if !pictures.is_empty() {
            blocks.push(Block::Pictures(pictures));
        }
    }
}

/// Reads the text up to `end`, with no emphasis or icons.
fn read_plain_text(events: &mut Events, end: TagEnd) -> String {
    let mut plain = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        if let Event::Text(text) | Event::Html(text) | Event::Code(text) = event {
            plain += &text;
        }
    }
    plain
}

/// Reads the phrases up to the end of a heading or cell. Its pictures are added to `pictures`.
fn read_phrases(
    events: &mut Events,
    vocabulary: &Vocabulary,
    pictures: &mut Vec<PictureLink>,
) -> Vec<Phrase> {
    let mut collector = PhraseCollector::new(vocabulary);
    while let Some(event) = events.next() {
        let is_end = collector.take(event, events).is_some();
        if is_end {
            break;
        }
    }
    pictures.append(&mut collector.pictures);
    collector.phrases
}

fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::Left | Alignment::None => Align::Start,
        Alignment::Center => Align::Centre,
        Alignment::Right => Align::End,
    }
}

/// Reads the rows up to the end of a table. Their pictures are added to `pictures`.
fn read_table_rows(
    events: &mut Events,
    vocabulary: &Vocabulary,
    pictures: &mut Vec<PictureLink>,
) -> Vec<TableRow> {
    let mut rows: Vec<TableRow> = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::Start(Tag::TableCell) => {
                if let Some(row) = rows.last_mut() {
                    row.push(read_phrases(events, vocabulary, pictures));
                }
            }
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    rows
}

/// Reads the items up to the end of a list, whose blocks are at `depth`.
fn read_list_items(events: &mut Events, vocabulary: &Vocabulary, depth: usize) -> Vec<Vec<Block>> {
    let mut items = Vec::new();
    while let Some(Event::Start(Tag::Item)) = events.next() {
        items.push(read_blocks(events, vocabulary, depth));
    }
    items
}

/// A block of HTML is printed as it is typed, except for a comment at its start.
fn without_leading_comment(html: &str) -> &str {
    match html.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
        Some((_, after)) => after.trim(),
        None => html,
    }
}

/// Reads the blocks up to the end of the list item, quote or text that holds them. `depth` is the
/// number of lists and quotes around them.
fn read_blocks(events: &mut Events, vocabulary: &Vocabulary, depth: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut collector = PhraseCollector::new(vocabulary);
    // The lists, items and quotes that are open, but too deep to be blocks of their own.
    let mut flattened = 0;
    while let Some(event) = events.next() {
        let Some(event) = collector.take(event, events) else { continue };
        collector.flush(&mut blocks);
        match event {
            Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_))
                if depth == DEEPEST_NESTING =>
            {
                flattened += 1;
            }
            Event::End(TagEnd::List(_) | TagEnd::Item | TagEnd::BlockQuote(_)) if flattened > 0 => {
                flattened -= 1;
            }
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => break,
            Event::Start(Tag::Heading { level, .. }) => {
                let phrases = read_phrases(events, vocabulary, &mut collector.pictures);
                blocks.push(Block::Heading { level: level as usize, phrases });
            }
            Event::Start(Tag::Table(alignments)) => {
                let aligns = alignments.into_iter().map(align).collect();
                let rows = read_table_rows(events, vocabulary, &mut collector.pictures);
                blocks.push(Block::Table { aligns, rows });
            }
            Event::Start(Tag::BlockQuote(_)) => {
                blocks.push(Block::Quote(read_blocks(events, vocabulary, depth + 1)));
            }
            Event::Start(Tag::List(first_number)) => {
                let items = read_list_items(events, vocabulary, depth + 1);
                blocks.push(Block::List { first_number, items });
            }
            Event::Start(Tag::CodeBlock(_)) => {
                collector.push_lines(&read_plain_text(events, TagEnd::CodeBlock));
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = read_plain_text(events, TagEnd::HtmlBlock);
                collector.push_lines(without_leading_comment(&html));
            }
            Event::Rule => blocks.push(Block::Divider),
            _ => {}
        }
        collector.flush(&mut blocks);
    }
    collector.flush(&mut blocks);
    blocks
}

/// The blocks of a Markdown text, which may have tables, and the markup of the vocabulary.
pub fn parse(markdown: &str, vocabulary: &Vocabulary) -> Vec<Block> {
    read_blocks(&mut events_of(markdown, vocabulary), vocabulary, 0)
}
