//! Parses Markdown into a document.

use std::collections::HashMap;

use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::document::{
    Break, Document, MarkdownBlock, Passage, Phrase, PhraseStyle, PictureLink, Script,
};
use super::events::{Events, events_of};
use super::html::{self, Effect, HtmlPart};
use super::inline::{PassageCollector, trim_start};
use super::unset;
use crate::diag::{Code, Diagnostic};
use crate::expr::Vocabulary;
use crate::text::Align;

/// Lists and quotes that are nested deeper than this are set at this depth.
const DEEPEST_NESTING: usize = 6;

struct MarkdownParser<'a> {
    markdown: &'a str,
    events: Events<'a>,
    collector: PassageCollector<'a>,
    /// The notes that have been referred to, and the warnings so far.
    document: Document,
    /// The text of each footnote and its offset, by its label.
    definitions: HashMap<String, (Vec<MarkdownBlock>, usize)>,
    /// HTML has asked for a page break, which follows the paragraph that is open.
    has_page_break: bool,
}

fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::Left | Alignment::None => Align::Start,
        Alignment::Center => Align::Centre,
        Alignment::Right => Align::End,
    }
}

/// The block that a paragraph stands for, if it is typed as nothing but a command.
fn command(typed: &str) -> Option<MarkdownBlock> {
    Some(match typed.trim().to_lowercase().as_str() {
        "[toc]" | "[[toc]]" | "[[_toc_]]" => MarkdownBlock::TableOfContents,
        "[pagebreak]" | "\\pagebreak" | "\\newpage" => MarkdownBlock::Break(Break::Page),
        "[columnbreak]" | "\\columnbreak" => MarkdownBlock::Break(Break::Column),
        _ => return None,
    })
}

/// Takes the title out of a paragraph that starts with `[!Title]`.
fn take_title(phrases: &mut Vec<Phrase>) -> Option<Vec<Phrase>> {
    let has_end = |phrase: &Phrase| matches!(phrase, Phrase::Text(text, _) if text.contains(']'));
    let last = phrases.iter().position(has_end)?;
    let Phrase::Text(text, style) = phrases[last].clone() else { return None };
    let (inside, after) = text.split_once(']')?;
    // Some editors fold a call-out whose title is followed by one of these signs.
    let after = after.strip_prefix(['-', '+']).unwrap_or(after);
    let mut title: Vec<Phrase> =
        phrases.splice(..=last, [Phrase::Text(after.to_owned(), style.clone())]).collect();
    title[last] = Phrase::Text(inside.to_owned(), style);
    if let Phrase::Text(first, _) = &mut title[0] {
        *first = first.trim_start_matches(['[', '!']).to_owned();
    }
    trim_start(phrases);
    Some(title)
}

/// A quote, or a call-out if it is typed with a title.
fn quote(typed: &str, mut blocks: Vec<MarkdownBlock>) -> MarkdownBlock {
    if typed.trim_start().trim_start_matches('>').trim_start().starts_with("[!")
        && let Some(MarkdownBlock::Paragraph(first)) = blocks.first_mut()
        && let Some(title) = take_title(&mut first.phrases)
    {
        return MarkdownBlock::CallOut { title, blocks };
    }
    MarkdownBlock::Quote(blocks)
}

impl<'a> MarkdownParser<'a> {
    fn warn(&mut self, what: &str, cure: &str, offset: usize) {
        let warning = Diagnostic::new(Code::IgnoredMarkdown, format!("{what} is not set"));
        self.document.unset.push((warning.hint(cure), offset));
    }

    /// Warns of markup that `events_of` has left out, and has passed on as a formula.
    fn warn_of_unset(&mut self, markup: &str, offset: usize) {
        if markup.starts_with('$') {
            self.warn("a formula", "write it as plain text, or show a picture of it", offset);
        } else if markup.starts_with('[') {
            let cure = format!("add a line that starts with `{markup}:`");
            self.warn("a footnote that has no text", &cure, offset);
        } else {
            self.warn("this kind of box", "write a call-out, like `> [!Example]`", offset);
        }
    }

    fn take_html(&mut self, html: &str, start: usize) {
        for (part, offset) in html::parts(html) {
            match part {
                HtmlPart::Text(text) => {
                    let text = quick_xml::escape::unescape(text).unwrap_or(text.into());
                    let plain = unset::without_markdown(&text);
                    if plain.is_some() {
                        let cure = "leave a blank line after the HTML";
                        self.warn("Markdown that follows HTML", cure, start + offset);
                    }
                    self.collector.push_rich_text(&plain.unwrap_or(text.replace('\n', " ")));
                }
                HtmlPart::OpenComment => {
                    self.warn("all that follows this `<!--`", "end it with `-->`", start + offset);
                }
                HtmlPart::Start(effect) => self.collector.start(effect),
                HtmlPart::End(effect) => self.collector.end(effect),
                HtmlPart::LineBreak => self.collector.push(Phrase::LineBreak),
                HtmlPart::PageBreak => self.has_page_break = true,
                HtmlPart::Unset(name) => {
                    let cure = "write it in Markdown; for the bracket itself, write `\\<`";
                    self.warn(&format!("the HTML tag <{name}>"), cure, start + offset);
                }
            }
        }
    }

    fn take_words(&mut self, words: &str, start: usize) {
        let (words, left_out) = unset::taken_out(words, &self.markdown[start..]);
        for (kind, offset) in left_out {
            self.warn(kind.what, kind.cure, start + offset);
        }
        self.collector.push_rich_text(&words);
    }

    /// Adds the number of a footnote. Notes are numbered as they are first referred to.
    fn refer_to_note(&mut self, label: &str) {
        let entry = self.document.notes.entry(label.to_lowercase());
        let index = entry.index();
        entry.or_default();
        let style = PhraseStyle { script: Script::Raised, note: Some(index), ..Default::default() };
        self.collector.push(Phrase::Text((index + 1).to_string(), style));
    }

    /// Takes an event that belongs inside a paragraph, and gives back any other.
    fn take_inline(&mut self, event: Event<'a>, offset: usize) -> Option<Event<'a>> {
        let collector = &mut self.collector;
        match event {
            Event::Text(text) => self.take_words(&text, offset),
            Event::Code(text) => collector.push_text(&text),
            Event::InlineHtml(tag) => self.take_html(&tag, offset),
            Event::HardBreak => collector.push(Phrase::LineBreak),
            Event::TaskListMarker(is_done) => {
                collector.push_text(if is_done { "☑ " } else { "☐ " })
            }
            Event::FootnoteReference(label) => self.refer_to_note(&label),
            Event::DisplayMath(markup) => self.warn_of_unset(&markup, offset),
            Event::Start(Tag::Strong) => collector.start(Effect::Bold),
            Event::End(TagEnd::Strong) => collector.end(Effect::Bold),
            Event::Start(Tag::Emphasis) => collector.start(Effect::Italic),
            Event::End(TagEnd::Emphasis) => collector.end(Effect::Italic),
            Event::Start(Tag::Strikethrough) => collector.start(Effect::Struck),
            Event::End(TagEnd::Strikethrough) => collector.end(Effect::Struck),
            Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                // The text of an autolink is its address already.
                let needs_address = dest_url.contains("://") && link_type != LinkType::Autolink;
                collector.link_address = needs_address.then(|| dest_url.to_string());
            }
            Event::End(TagEnd::Link) => {
                if let Some(address) = collector.link_address.take() {
                    collector.push_text(&format!(" ({address})"));
                }
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let name = self.read_plain_text(TagEnd::Image);
                let target = dest_url.to_string();
                let title = title.to_string();
                self.collector.push_picture(PictureLink { target, name, title, offset });
            }
            other => return Some(other),
        }
        None
    }

    /// Reads the text up to `end`, with no emphasis or icons.
    fn read_plain_text(&mut self, end: TagEnd) -> String {
        let mut plain = String::new();
        for (event, _) in self.events.by_ref().take_while(|(event, _)| *event != Event::End(end)) {
            match event {
                Event::Text(text) | Event::Html(text) | Event::Code(text) => plain += &text,
                Event::SoftBreak => plain.push(' '),
                _ => {}
            }
        }
        plain
    }

    /// Reads up to the end of a heading or a cell.
    fn read_passage(&mut self) -> Passage {
        while let Some((event, range)) = self.events.next() {
            if self.take_inline(event, range.start).is_some() {
                break;
            }
        }
        self.collector.take()
    }

    /// A heading, and then a paragraph of any pictures that it has.
    fn read_heading(&mut self, level: usize) -> [MarkdownBlock; 2] {
        let Passage { phrases, pictures, .. } = self.read_passage();
        [
            MarkdownBlock::Heading { level, phrases },
            MarkdownBlock::Paragraph(Passage { pictures, ..Passage::default() }),
        ]
    }

    fn read_table_rows(&mut self) -> Vec<Vec<Passage>> {
        let mut rows: Vec<Vec<Passage>> = Vec::new();
        let mut cell_end = 0;
        while let Some((event, range)) = self.events.next() {
            match (event, rows.last_mut()) {
                (Event::Start(Tag::TableHead | Tag::TableRow), _) => rows.push(Vec::new()),
                (Event::Start(Tag::TableCell), Some(row)) => {
                    cell_end = range.end;
                    row.push(self.read_passage());
                }
                (Event::End(TagEnd::TableRow), _)
                    if unset::has_extra_cells(self.markdown.get(cell_end..range.end)) =>
                {
                    let cure = "give the table another column, or write a bar in a cell as `\\|`";
                    self.warn("a cell beyond the table's last column", cure, range.start);
                }
                (Event::End(TagEnd::Table), _) => break,
                _ => {}
            }
        }
        rows
    }

    /// Reads a list whose items' blocks are at `depth`. A break that ends its last item follows it.
    fn read_list(&mut self, first_number: Option<u64>, depth: usize) -> Vec<MarkdownBlock> {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
            items.push(self.read_blocks(depth));
        }
        // A break that ends the last item has nothing after it there to move.
        let is_break = |block: &mut MarkdownBlock| matches!(block, MarkdownBlock::Break(_));
        let last_break = items.last_mut().and_then(|item| item.pop_if(is_break));
        let mut blocks = vec![MarkdownBlock::List { first_number, items }];
        blocks.extend(last_break);
        blocks
    }

    /// Reads the text of a footnote, and keeps it until `link_notes`.
    fn read_note(&mut self, label: &str, offset: usize) {
        let blocks = self.read_blocks(DEEPEST_NESTING);
        let replaced = self.definitions.insert(label.to_lowercase(), (blocks, offset));
        if let Some((_, earlier_offset)) = replaced {
            let cure = "give each footnote a label of its own";
            self.warn("a footnote whose label is used again", cure, earlier_offset);
        }
    }

    /// Adds what has been gathered to `blocks`, as a paragraph.
    fn flush(&mut self, blocks: &mut Vec<MarkdownBlock>) {
        let passage = self.collector.take();
        if !passage.phrases.is_empty() || !passage.pictures.is_empty() {
            blocks.push(MarkdownBlock::Paragraph(passage));
        }
        if std::mem::take(&mut self.has_page_break) {
            blocks.push(MarkdownBlock::Break(Break::Page));
        }
    }

    /// Reads the blocks that one tag starts. `typed` is its Markdown, and `offset` where that starts.
    fn read_tag(
        &mut self,
        tag: Tag,
        typed: &str,
        offset: usize,
        depth: usize,
    ) -> Vec<MarkdownBlock> {
        match tag {
            Tag::Paragraph => {
                if let Some(block) = command(typed) {
                    self.read_plain_text(TagEnd::Paragraph);
                    return vec![block];
                }
            }
            Tag::Heading { level, .. } => return self.read_heading(level as usize).into(),
            Tag::Table(alignments) => {
                let aligns = alignments.into_iter().map(align).collect();
                return vec![MarkdownBlock::Table { aligns, rows: self.read_table_rows() }];
            }
            Tag::BlockQuote(_) => return vec![quote(typed, self.read_blocks(depth + 1))],
            Tag::List(first_number) => return self.read_list(first_number, depth + 1),
            Tag::FootnoteDefinition(label) => self.read_note(&label, offset),
            Tag::CodeBlock(_) => {
                let code = self.read_plain_text(TagEnd::CodeBlock);
                self.collector.push_lines(&code);
            }
            Tag::HtmlBlock => {
                let html = self.read_plain_text(TagEnd::HtmlBlock);
                self.take_html(&html, offset);
            }
            Tag::MetadataBlock(kind) => {
                self.read_plain_text(TagEnd::MetadataBlock(kind));
                self.warn("front matter", "remove it; settings go under [rulebook]", offset);
            }
            _ => {}
        }
        Vec::new()
    }

    /// Reads the blocks up to the end of the list item, quote, note or text that holds them. `depth`
    /// is the number of lists and quotes around them.
    fn read_blocks(&mut self, depth: usize) -> Vec<MarkdownBlock> {
        let mut blocks = Vec::new();
        // The lists, items and quotes that are open, but too deep to be blocks of their own.
        let mut flattened = 0;
        while let Some((event, range)) = self.events.next() {
            let Some(event) = self.take_inline(event, range.start) else { continue };
            self.flush(&mut blocks);
            let is_deepest = depth == DEEPEST_NESTING;
            match event {
                Event::Start(
                    Tag::List(_) | Tag::Item | Tag::BlockQuote(_) | Tag::FootnoteDefinition(_),
                ) if is_deepest => flattened += 1,
                Event::End(
                    TagEnd::List(_)
                    | TagEnd::Item
                    | TagEnd::BlockQuote(_)
                    | TagEnd::FootnoteDefinition,
                ) => {
                    if flattened == 0 {
                        break;
                    }
                    flattened -= 1;
                }
                Event::Start(tag) => {
                    let typed = &self.markdown[range.clone()];
                    blocks.extend(self.read_tag(tag, typed, range.start, depth));
                }
                Event::Rule => blocks.push(MarkdownBlock::Divider),
                _ => {}
            }
            self.flush(&mut blocks);
        }
        self.flush(&mut blocks);
        blocks
    }

    /// Gives each note that is referred to its text, and warns of the others.
    fn link_notes(&mut self) {
        let mut unused = Vec::new();
        for (label, (blocks, offset)) in self.definitions.drain() {
            match self.document.notes.get_mut(&label) {
                Some(note) => *note = blocks,
                None => unused.push((offset, label)),
            }
        }
        unused.sort();
        for (offset, label) in unused {
            let cure = format!("write `[^{label}]` where it belongs, or remove it");
            self.warn("a footnote that nothing refers to", &cure, offset);
        }
    }
}

/// The document that a Markdown text is, with the markup of the vocabulary.
pub fn parse(markdown: &str, vocabulary: &Vocabulary) -> Document {
    let mut parser = MarkdownParser {
        markdown,
        events: events_of(markdown, vocabulary),
        collector: PassageCollector::new(vocabulary),
        document: Document::default(),
        definitions: HashMap::new(),
        has_page_break: false,
    };
    let blocks = parser.read_blocks(0);
    parser.link_notes();
    Document { blocks, ..parser.document }
}
