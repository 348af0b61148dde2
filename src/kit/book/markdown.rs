//! Markdown into blocks.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

use crate::expr::icon_at;
use crate::text::Align;

#[derive(Clone, Copy, Default)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_italic: bool,
}

pub enum Word {
    Text(String, Emphasis),
    Icon(String),
    Break,
}

/// `![caption](target "width")`
pub struct Picture {
    pub target: String,
    pub caption: String,
    pub width: String,
}

pub enum Block {
    Heading(usize, Vec<Word>),
    Paragraph(Vec<Word>),
    Pictures(Vec<Picture>),
    /// The first item's number, if they are numbered.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    /// The head is the first row.
    Table(Vec<Align>, Vec<Vec<Vec<Word>>>),
    Rule,
}

#[derive(Default)]
struct Inlines {
    words: Vec<Word>,
    pictures: Vec<Picture>,
    bold: usize,
    italic: usize,
    link: Option<String>,
}

impl Inlines {
    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.words.push(Word::Text(
                text.replace('\t', "    "),
                Emphasis { is_bold: self.bold > 0, is_italic: self.italic > 0 },
            ));
        }
    }

    /// An escaped colon starts a new event, so it never pairs with another.
    fn push_with_icons(&mut self, text: &str) {
        let mut done = 0;
        for (at, _) in text.match_indices(':') {
            if let Some(name) = icon_at(text, at).filter(|_| at >= done) {
                self.push(&text[done..at]);
                self.words.push(Word::Icon(name.to_owned()));
                done = at + name.len() + 2;
            }
        }
        self.push(&text[done..]);
    }

    fn push_lines(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.push(line.trim_end_matches('\n'));
            self.words.extend(line.ends_with('\n').then_some(Word::Break));
        }
    }

    /// Takes an event that belongs inside a paragraph, and gives back any other.
    fn take<'e>(&mut self, event: Event<'e>, rest: &mut Parser<'e>) -> Option<Event<'e>> {
        match event {
            Event::Text(text) => self.push_with_icons(&text),
            Event::Code(text) => self.push(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.words.push(Word::Break),
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::InlineHtml(tag) => self.push(&tag),
            Event::SoftBreak => self.push(" "),
            Event::HardBreak => self.words.push(Word::Break),
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold -= 1,
            Event::Start(Tag::Emphasis) => self.italic += 1,
            Event::End(TagEnd::Emphasis) => self.italic -= 1,
            Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                self.link = (dest_url.contains("://")
                    && link_type != pulldown_cmark::LinkType::Autolink)
                    .then(|| dest_url.to_string())
            }
            // Paper cannot be clicked.
            Event::End(TagEnd::Link) => {
                self.link.take().into_iter().for_each(|address| self.push(&format!(" ({address})")))
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let caption = literal(rest, TagEnd::Image).replace(['‘', '’'], "'");
                self.pictures.push(Picture {
                    target: dest_url.to_string(),
                    caption,
                    width: title.to_string(),
                });
            }
            other => return Some(other),
        }
        None
    }

    fn finish(&mut self, blocks: &mut Vec<Block>) {
        let Inlines { mut words, pictures, .. } = std::mem::take(self);
        while words.pop_if(|word| matches!(word, Word::Break)).is_some() {}
        if words.iter().any(|word| !matches!(word, Word::Text(text, _) if text.trim().is_empty())) {
            blocks.push(Block::Paragraph(words));
        }
        blocks.extend((!pictures.is_empty()).then_some(Block::Pictures(pictures)));
    }
}

/// The text up to `end`, as it was typed.
fn literal(events: &mut Parser, end: TagEnd) -> String {
    let inside = events.take_while(|event| *event != Event::End(end));
    inside
        .filter_map(|event| {
            if let Event::Text(text) | Event::Html(text) | Event::Code(text) = event {
                Some(text.to_string())
            } else {
                None
            }
        })
        .collect()
}

/// The words up to the end of the heading or cell. Its pictures are added to `pictures`.
fn words(events: &mut Parser, pictures: &mut Vec<Picture>) -> Vec<Word> {
    let mut inlines = Inlines::default();
    while events.next().is_some_and(|event| inlines.take(event, events).is_none()) {}
    pictures.append(&mut inlines.pictures);
    inlines.words
}

fn table(alignments: &[Alignment], events: &mut Parser, pictures: &mut Vec<Picture>) -> Block {
    let mut rows: Vec<Vec<_>> = Vec::new();
    while let Some(event) = events.next().filter(|event| *event != Event::End(TagEnd::Table)) {
        match (event, rows.last_mut()) {
            (Event::Start(Tag::TableHead | Tag::TableRow), _) => rows.push(Vec::new()),
            (Event::Start(Tag::TableCell), Some(row)) => row.push(words(events, pictures)),
            _ => {}
        }
    }
    let align = |alignment: &Alignment| match alignment {
        Alignment::Center => Align::Centre,
        Alignment::Right => Align::End,
        Alignment::Left | Alignment::None => Align::Start,
    };
    Block::Table(alignments.iter().map(align).collect(), rows)
}

/// The blocks up to the end of the item or quote that holds them.
fn blocks(events: &mut Parser, depth: usize) -> Vec<Block> {
    /// Deeper lists and quotes are set at this depth.
    const DEEPEST: usize = 6;
    let (mut all, mut inlines, mut flattened) = (Vec::new(), Inlines::default(), 0);
    while let Some(event) = events.next() {
        let Some(event) = inlines.take(event, events) else { continue };
        inlines.finish(&mut all);
        match event {
            Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_)) if depth == DEEPEST => {
                flattened += 1
            }
            Event::End(TagEnd::List(_) | TagEnd::Item | TagEnd::BlockQuote(_)) if flattened > 0 => {
                flattened -= 1
            }
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => break,
            Event::Start(Tag::Heading { level, .. }) => {
                all.push(Block::Heading(level as usize, words(events, &mut inlines.pictures)))
            }
            Event::Start(Tag::Table(alignments)) => {
                all.push(table(&alignments, events, &mut inlines.pictures))
            }
            Event::Start(Tag::BlockQuote(_)) => all.push(Block::Quote(blocks(events, depth + 1))),
            Event::Start(Tag::List(first)) => {
                let items = std::iter::from_fn(|| {
                    (events.next()? == Event::Start(Tag::Item)).then(|| blocks(events, depth + 1))
                });
                all.push(Block::List(first, items.collect()));
            }
            Event::Start(Tag::CodeBlock(_)) => {
                inlines.push_lines(&literal(events, TagEnd::CodeBlock))
            }
            Event::Start(Tag::HtmlBlock) => {
                let html = literal(events, TagEnd::HtmlBlock);
                inlines.push_lines(
                    html.strip_prefix("<!--")
                        .and_then(|comment| comment.split_once("-->"))
                        .map_or(&html, |(_, after)| after.trim()),
                );
            }
            Event::Rule => all.push(Block::Rule),
            _ => {}
        }
        inlines.finish(&mut all);
    }
    inlines.finish(&mut all);
    all
}

pub fn parse(markdown: &str) -> Vec<Block> {
    blocks(
        &mut Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION),
        0,
    )
}
