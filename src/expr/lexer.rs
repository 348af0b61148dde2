//! The tokens inside a Tera tag.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Text,
    Symbol,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub range: Range<usize>,
}

impl Token<'_> {
    /// The content of a string that has no escapes.
    pub fn plain_string(&self) -> Option<&str> {
        let is_plain = self.kind == Kind::Text && !self.text.contains('\\');
        self.text.get(1..self.text.len().saturating_sub(1)).filter(|_| is_plain)
    }
}

const LONG_SYMBOLS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];

fn next_token(rest: &str, first: char) -> (Kind, usize) {
    let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
    match first {
        '"' | '\'' | '`' => {
            let mut is_escaped = false;
            let closing = rest[1..].find(|c| {
                let closes = c == first && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            });
            (Kind::Text, closing.map_or(rest.len(), |at| at + 2))
        }
        '0'..='9' => (Kind::Number, run(|c| c.is_ascii_digit() || c == '.')),
        _ if first.is_alphabetic() || first == '_' => {
            (Kind::Name, run(|c| c.is_alphanumeric() || c == '_'))
        }
        _ => (
            Kind::Symbol,
            LONG_SYMBOLS
                .iter()
                .find(|symbol| rest.starts_with(**symbol))
                .map_or(first.len_utf8(), |symbol| symbol.len()),
        ),
    }
}

/// The tokens from `start` up to `closer` or `-closer`, and where they stop.
pub fn tokens<'a>(text: &'a str, start: usize, closer: &str) -> (Vec<Token<'a>>, usize) {
    let mut tokens = Vec::new();
    let mut at = start;
    loop {
        let rest = text[at..].trim_ascii_start();
        at = text.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        if rest.strip_prefix('-').unwrap_or(rest).starts_with(closer) {
            break;
        }
        let (kind, length) = next_token(rest, first);
        tokens.push(Token { kind, text: &rest[..length], range: at..at + length });
        at += length;
    }
    (tokens, at)
}
