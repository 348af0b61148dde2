//! Splits Markdown into parts.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::parts::{MarkupPart, PartRole};
use crate::expr::render_state::RenderState;

const BOLD_LENGTH: usize = "**".len();
const ITALIC_LENGTH: usize = "*".len();

pub fn parts(markdown: &str) -> Vec<MarkupPart<'_>> {
    let mut splitter = Splitter { markdown, done: 0, parts: Vec::new() };
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let Range { start, end } = range;
        match event {
            Event::Text(text) => splitter.add_text(&text, range),
            Event::Code(_) => splitter.add(PartRole::Letters, range),
            Event::Start(Tag::Strong) => {
                splitter.add(PartRole::SpanStart, start..start + BOLD_LENGTH)
            }
            Event::End(TagEnd::Strong) => splitter.add(PartRole::SpanEnd, end - BOLD_LENGTH..end),
            Event::Start(Tag::Emphasis) => {
                splitter.add(PartRole::SpanStart, start..start + ITALIC_LENGTH);
            }
            Event::End(TagEnd::Emphasis) => {
                splitter.add(PartRole::SpanEnd, end - ITALIC_LENGTH..end)
            }
            _ => {}
        }
    }
    splitter.add_gap(markdown.len());
    splitter.parts
}

struct Splitter<'a> {
    markdown: &'a str,
    /// How many bytes are in `parts`.
    done: usize,
    parts: Vec<MarkupPart<'a>>,
}

impl Splitter<'_> {
    /// Adds the bytes from the last part up to `end`, if there are any.
    fn add_up_to(&mut self, end: usize, role: PartRole) {
        if end > self.done {
            self.parts.push(MarkupPart { role, source: &self.markdown[self.done..end] });
            self.done = end;
        }
    }

    /// Adds what the parser gave no text for: white space, and marks such as those of a heading.
    fn add_gap(&mut self, end: usize) {
        let start = self.done;
        let gap = self.markdown.get(start..end).unwrap_or_default();
        self.add_up_to(end - gap.trim_start().len(), PartRole::Letters);
        self.add_up_to(start + gap.trim_end().len(), PartRole::Structure);
        self.add_up_to(end, PartRole::Letters);
    }

    fn add(&mut self, role: PartRole, range: Range<usize>) {
        self.add_gap(range.start);
        self.add_up_to(range.end, role);
    }

    /// Adds `text`, which the bytes in `range` spell.
    fn add_text(&mut self, text: &str, range: Range<usize>) {
        let Some(first) = text.chars().next() else { return };
        let source = &self.markdown[range.clone()];
        if source != text {
            return self.add(PartRole::Escaped(first), range);
        }
        // The parser starts a new text after each backslash that escapes a character.
        if range.start > self.done && self.markdown[..range.start].ends_with('\\') {
            self.add(PartRole::Escaped(first), range.start - 1..range.start + first.len_utf8());
        }
        self.add_gap(range.start);
        for (offset, _) in source.match_indices(':') {
            let colon = range.start + offset;
            if colon >= self.done
                && let Some((_, length)) = RenderState::vocabulary().icons.call_at(source, offset)
            {
                self.add_up_to(colon, PartRole::Letters);
                self.add_up_to(colon + length, PartRole::Icon);
            }
        }
        self.add_up_to(range.end, PartRole::Letters);
    }
}

/// Keeps Markdown from breaking a table's row or starting HTML. A character that has a backslash
/// already gets no second one.
pub fn on_one_line(markdown: &str) -> String {
    let mut line = String::with_capacity(markdown.len());
    let mut is_escaped = false;
    for character in markdown.chars() {
        if matches!(character, '|' | '<') && !is_escaped {
            line.push('\\');
        }
        line.push(if character == '\n' { ' ' } else { character });
        is_escaped = character == '\\' && !is_escaped;
    }
    line
}
