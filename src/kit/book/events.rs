//! The events of a Markdown text, with each stretch of words as one event of rich text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::expr::Vocabulary;

pub type Events<'a> = std::vec::IntoIter<Event<'a>>;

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

/// Quotes and dashes become typographic. Markdown has read the stars and the backslashes, so those
/// that are left are escaped, as is a colon, a bracket or a symbol that was.
pub fn events_of<'a>(markdown: &'a str, vocabulary: &Vocabulary) -> Events<'a> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let mut events = Vec::new();
    let mut words = String::new();
    // The text of a block of code and the caption of a picture are not rich.
    let mut plain_depth = 0;
    let mut previous_end = 0;
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match &event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => plain_depth += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => plain_depth -= 1,
            Event::SoftBreak if plain_depth == 0 => {
                words.push(' ');
                continue;
            }
            Event::Text(text) if plain_depth == 0 => {
                let follows_backslash =
                    range.start > previous_end && markdown[..range.start].ends_with('\\');
                let was_escaped = follows_backslash || markdown[range.clone()] != **text;
                let typed = &markdown[range.start..];
                let is_markup = text.starts_with(':') || vocabulary.tag_length(typed).is_some();
                let is_escaped_symbol = follows_backslash && vocabulary.starts_with_symbol(typed);
                if (was_escaped && is_markup) || is_escaped_symbol {
                    words.push('\\');
                }
                words += &escaped(text);
                previous_end = range.end;
                continue;
            }
            _ => {}
        }
        if !words.is_empty() {
            events.push(Event::Text(std::mem::take(&mut words).into()));
        }
        events.push(event);
    }
    events.into_iter()
}
