//! Splits the inside of a Tera tag into tokens, and steps through them.

use std::ops::Range;

use super::usage::CodeWord;

const LONG_SYMBOLS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A variable, a keyword or the name of something to call.
    Name,
    Number,
    /// A string with its quotes.
    String,
    /// An operator or a punctuation mark.
    Symbol,
}

/// A token, and the bytes of the source that spell it.
#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    /// The token as it is spelt.
    pub fn word(&self) -> CodeWord {
        CodeWord { text: self.text.to_owned(), range: self.range.clone() }
    }

    /// What stands between the quotes, if this is a string.
    pub fn unquoted(&self) -> Option<&str> {
        if self.kind != TokenKind::String {
            return None;
        }
        self.text.get(1..self.text.len() - 1)
    }

    /// The content of a string that has no escapes.
    pub fn plain_string(&self) -> Option<CodeWord> {
        if self.text.contains('\\') {
            return None;
        }
        Some(CodeWord { text: self.unquoted()?.to_owned(), range: self.range.clone() })
    }
}

/// The tokens inside one tag.
pub struct TagContent<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Where the tag's closer starts, or else the end of the text.
    pub end: usize,
}

/// Reads tokens from the byte `start` up to `closer`, which may have a `-` before it.
pub fn tag_content<'a>(text: &'a str, start: usize, closer: &str) -> TagContent<'a> {
    let mut tokens = Vec::new();
    let mut position = start;
    loop {
        let rest = text[position..].trim_ascii_start();
        position = text.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        if rest.strip_prefix('-').unwrap_or(rest).starts_with(closer) {
            break;
        }
        let kind = kind_starting_with(first);
        let length = match kind {
            TokenKind::String => string_length(rest, first),
            TokenKind::Number => run_length(rest, |c| c.is_ascii_digit() || c == '.'),
            TokenKind::Name => run_length(rest, is_name_character),
            TokenKind::Symbol => symbol_length(rest, first),
        };
        tokens.push(Token { kind, text: &rest[..length], range: position..position + length });
        position += length;
    }
    TagContent { tokens, end: position }
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn kind_starting_with(first: char) -> TokenKind {
    match first {
        '"' | '\'' | '`' => TokenKind::String,
        '0'..='9' => TokenKind::Number,
        _ if first.is_alphabetic() || first == '_' => TokenKind::Name,
        _ => TokenKind::Symbol,
    }
}

/// How many bytes at the start of `text` are characters that `belongs` accepts.
fn run_length(text: &str, belongs: fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character)).unwrap_or(text.len())
}

/// The length of the string that starts `text`, with its quotes. An unclosed one takes all the text.
fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices().skip(1) {
        if character == quote && !is_escaped {
            return offset + quote.len_utf8();
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    text.len()
}

fn symbol_length(text: &str, first: char) -> usize {
    let long_symbol = LONG_SYMBOLS.iter().find(|symbol| text.starts_with(**symbol));
    long_symbol.map_or(first.len_utf8(), |symbol| symbol.len())
}

/// The tokens that a parser has yet to read.
pub struct TokenStream<'a> {
    rest: &'a [Token<'a>],
}

impl<'a> TokenStream<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> TokenStream<'a> {
        TokenStream { rest: tokens }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next token, without taking it.
    pub fn first(&self) -> Option<&'a Token<'a>> {
        self.rest.first()
    }

    /// The text of the token that is `ahead` after the next one. It is empty past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |token| token.text)
    }

    pub fn take(&mut self) -> Option<&'a Token<'a>> {
        self.rest.split_off_first()
    }

    /// Takes the next token if it is `text`, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        self.peek(0) == text && self.take().is_some()
    }

    /// Takes the next token, which must be `text`.
    pub fn require(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Takes the next token, which must be a name.
    pub fn name(&mut self) -> Option<CodeWord> {
        self.take().filter(|token| token.kind == TokenKind::Name).map(Token::word)
    }

    /// Takes names that are joined by dots, as those of Tera components may be.
    pub fn dotted_name(&mut self) -> Option<CodeWord> {
        let mut whole = self.name()?;
        while self.eat(".") {
            let next = self.name()?;
            whole.text.push('.');
            whole.text += &next.text;
            whole.range.end = next.range.end;
        }
        Some(whole)
    }
}
