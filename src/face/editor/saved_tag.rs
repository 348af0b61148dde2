//! Reads one Tera tag as it was saved, with its strings and the spans that lie in it.

use std::ops::Range;

use super::span_tag::SpanTag;
use crate::expr::leading_reference;

const NO_BREAK_SPACE: char = '\u{a0}';

/// A `{{ }}` or `{% %}` tag in a file.
pub struct SavedTag {
    pub range: Range<usize>,
    /// The code outside its strings, decoded and without spans.
    pub code: String,
    pub strings: Vec<SavedString>,
    /// The span tags outside its strings. Only an editor puts one there.
    pub splits: Vec<SpanTag>,
}

/// A string in a Tera tag.
pub struct SavedString {
    /// Its bytes in the file, with its quotes.
    pub range: Range<usize>,
    /// The byte of the tag's `code` that it stands before.
    pub place_in_code: usize,
    /// The string as it was typed into an editor: decoded, with straight quotes and without spans.
    pub decoded: String,
    pub spans: Vec<SpanTag>,
    /// Tera could not read the string as it is saved. Its quotes are curly or encoded, or a span in
    /// it has the same quotes around an attribute.
    pub is_damaged: bool,
    /// The string has a bare `<` or `&`, which an editor would have encoded.
    pub has_bare_character: bool,
    /// A span starts or ends between two of its letters.
    pub has_split_word: bool,
}

impl SavedTag {
    /// Reads the tag that starts at the byte `start` of `text`, if one does and is closed.
    pub fn read(text: &str, start: usize) -> Option<SavedTag> {
        let mut reader = Reader { text, position: start };
        let mut tag = SavedTag {
            range: start..start,
            code: String::new(),
            strings: Vec::new(),
            splits: Vec::new(),
        };
        while !tag.is_closed() {
            let character = reader.next(&mut tag.splits)?;
            if tag.code == "{" && !matches!(character.value, '{' | '%') {
                return None;
            }
            if let Some(closers) = closing_quotes(character.value) {
                tag.strings.push(reader.string(&character, closers, tag.code.len())?);
            } else if character.value == NO_BREAK_SPACE {
                tag.code.push(' ');
            } else {
                tag.code.push(character.value);
            }
        }
        tag.range.end = reader.position;
        Some(tag)
    }

    /// Reads an `{% endraw %}` at `start`, without reading far if something else is there.
    pub fn read_end_of_raw(text: &str, start: usize) -> Option<SavedTag> {
        let mut reader = Reader { text, position: start };
        let characters = std::iter::from_fn(|| Some(reader.next(&mut Vec::new())?.value));
        let expected = "{%endraw%}";
        let significant = characters.filter(|c| !c.is_whitespace() && *c != '-');
        if significant.take(expected.len()).eq(expected.chars()) {
            SavedTag::read(text, start)
        } else {
            None
        }
    }

    fn is_closed(&self) -> bool {
        let closer = if self.code.starts_with("{{") { "}}" } else { "%}" };
        self.code.len() >= "{{}}".len() && self.code.ends_with(closer)
    }

    /// Whether the tag is `{% raw %}`, after which Tera reads no tags.
    pub fn starts_raw(&self) -> bool {
        let inside = self.code.trim_matches(|c: char| c.is_whitespace() || "{%-}".contains(c));
        self.code.starts_with("{%") && inside == "raw"
    }

    /// Whether the tag calls the filter that prints strings as markup.
    pub fn calls_safe(&self) -> bool {
        let after_pipes = self.code.split('|').skip(1);
        after_pipes
            .filter_map(|call| call.trim_start().strip_prefix("safe"))
            .any(|after_name| !after_name.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    }
}

/// One character of XML text.
struct Character {
    value: char,
    /// The byte of the file at which it starts.
    start: usize,
    /// Whether the character is written as a reference, such as `&quot;`.
    is_encoded: bool,
}

struct Reader<'a> {
    text: &'a str,
    position: usize,
}

impl Reader<'_> {
    /// Takes the next character, and adds the span tags before it to `spans`.
    fn next(&mut self, spans: &mut Vec<SpanTag>) -> Option<Character> {
        while let Some(span) = SpanTag::read(self.text, self.position) {
            self.position = span.range.end;
            spans.push(span);
        }
        let start = self.position;
        let rest = &self.text[start..];
        let first = rest.chars().next()?;
        let reference = leading_reference(rest);
        let (value, length) = reference.unwrap_or((first, first.len_utf8()));
        self.position += length;
        Some(Character { value, start, is_encoded: reference.is_some() })
    }

    /// Takes the rest of the string that `opener` has opened, through one of the `closers`.
    fn string(
        &mut self,
        opener: &Character,
        closers: &[char],
        place_in_code: usize,
    ) -> Option<SavedString> {
        let quote = closers[0];
        let has_plain_quotes = opener.value == quote && !opener.is_encoded;
        let mut decoded = String::from(quote);
        let mut spans = Vec::new();
        let mut has_bare_character = false;
        let mut is_escaped = false;
        let mut has_split_word = false;
        loop {
            let earlier_spans = spans.len();
            let Character { value, is_encoded, .. } = self.next(&mut spans)?;
            let is_in_word = value.is_alphanumeric() && decoded.ends_with(char::is_alphanumeric);
            has_split_word |= is_in_word && spans.len() > earlier_spans;
            if closers.contains(&value) && !is_escaped {
                // Between plain quotes, an encoded one is part of the string.
                if !(has_plain_quotes && is_encoded) {
                    break;
                }
                decoded.push('\\');
            }
            decoded.push(value);
            has_bare_character |= matches!(value, '<' | '&') && !is_encoded;
            is_escaped = value == '\\' && !is_escaped;
        }
        decoded.push(quote);
        let has_clashing_quotes = spans.iter().any(|span| span.quotes.contains(&quote));
        Some(SavedString {
            range: opener.start..self.position,
            place_in_code,
            decoded,
            spans,
            is_damaged: !has_plain_quotes || has_clashing_quotes,
            has_bare_character,
            has_split_word,
        })
    }
}

/// The quotes that can close a string which `opener` opens. The straight one comes first.
fn closing_quotes(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '`' => Some(&['`']),
        '‘' | '’' => Some(&['\'', '’', '‘']),
        '“' | '”' | '„' => Some(&['"', '”', '“']),
        _ => None,
    }
}
