//! The events of a Markdown text, with each stretch of words as one event of rich text.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::expr::Vocabulary;

/// Each event comes with the bytes of the Markdown that it stands for.
pub type Events<'a> = std::vec::IntoIter<(Event<'a>, Range<usize>)>;

/// Escapes the stars and the backslashes in a text. A backslash before a letter is left, since it
/// may keep a keyword plain.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (offset, character) in text.char_indices() {
        let precedes_letter = || text[offset + 1..].starts_with(char::is_alphabetic);
        if character == '*' || (character == '\\' && !precedes_letter()) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn has_front_matter(markdown: &str) -> bool {
    let mut lines = markdown.lines();
    lines.next().is_some_and(|first| first.trim_end() == "---")
        && lines.next().is_some_and(|second| second.contains(':'))
}

/// The line that starts at `offset`, if it opens a formula or a container of another kind of
/// Markdown.
fn unset_line(markdown: &str, offset: usize) -> Option<&str> {
    let (before, after) = markdown.split_at(offset);
    let is_unset = (before.is_empty() || before.ends_with('\n'))
        && ["$$", ":::", "!!! "].iter().any(|opening| after.starts_with(opening));
    after.lines().next().filter(|_| is_unset)
}

/// The reference to a footnote that starts at `offset`. One that is defined never comes as text.
fn undefined_note(markdown: &str, offset: usize) -> Option<&str> {
    let (before, after) = markdown.split_at(offset);
    let label = after.strip_prefix("[^").filter(|_| !before.ends_with('\\'))?;
    let length = label.find(|letter: char| !letter.is_alphanumeric() && letter != '-')?;
    (length > 0 && label[length..].starts_with(']')).then(|| &after[..length + "[^]".len()])
}

/// Whether a text needs a backslash before it to stay plain as rich text, since it was escaped in
/// the Markdown. `range` is where it was typed, and `previous_end` where the text before it ended.
fn needs_backslash(
    text: &str,
    markdown: &str,
    range: Range<usize>,
    previous_end: usize,
    vocabulary: &Vocabulary,
) -> bool {
    let (before, typed) = markdown.split_at(range.start);
    let follows_backslash = range.start > previous_end && before.ends_with('\\');
    let was_escaped = follows_backslash || markdown[range] != *text;
    let is_markup = text.starts_with(':') || vocabulary.tag_length(typed).is_some();
    let is_escaped_symbol = follows_backslash && vocabulary.starts_with_symbol(typed);
    (was_escaped && is_markup) || is_escaped_symbol
}

/// The extensions of Markdown that a text is read with.
fn options_for(markdown: &str) -> Options {
    let mut options = Options::ENABLE_TABLES
        | Options::ENABLE_SMART_PUNCTUATION
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, has_front_matter(markdown));
    options
}

/// Parses a text into events. Markup that is not set comes as a formula, which is not otherwise
/// read.
///
/// Quotes and dashes become typographic. Markdown has read the stars and the backslashes, so those
/// that are left are escaped, as is a colon, a bracket or a symbol that was.
pub fn events_of<'a>(markdown: &'a str, vocabulary: &Vocabulary) -> Events<'a> {
    let mut events = Vec::new();
    let mut words = String::new();
    // The text of a block of code and the caption of a picture are not rich.
    let mut plain_depth = 0;
    let mut previous_end = 0;
    let mut words_start = 0;
    // The end of a line that is left out, since it has markup that is not set.
    let mut skipped_to = 0;
    for (event, range) in Parser::new_ext(markdown, options_for(markdown)).into_offset_iter() {
        match &event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => plain_depth += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => plain_depth -= 1,
            Event::SoftBreak if plain_depth == 0 => {
                words.push(' ');
                continue;
            }
            Event::Text(text) if plain_depth == 0 => {
                if let Some(line) = unset_line(markdown, range.start)
                    .or_else(|| undefined_note(markdown, range.start))
                {
                    skipped_to = range.start + line.len();
                    events.push((Event::DisplayMath(line.into()), range.clone()));
                }
                if range.start < skipped_to {
                    continue;
                }
                if needs_backslash(text, markdown, range.clone(), previous_end, vocabulary) {
                    words.push('\\');
                }
                if words.is_empty() {
                    words_start = range.start;
                }
                words += &escaped(text);
                previous_end = range.end;
                continue;
            }
            // One tilde more likely means "about".
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !markdown[range.clone()].starts_with("~~") =>
            {
                words.push('~');
                continue;
            }
            _ => {}
        }
        if !words.is_empty() {
            let text = Event::Text(std::mem::take(&mut words).into());
            events.push((text, words_start..previous_end));
        }
        events.push((event, range));
    }
    events.into_iter()
}
