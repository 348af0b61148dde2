//! Escapes that a later `safe` can undo.
//!
//! In `text | rich | replace(from="a", to="<tspan>a</tspan>") | safe`, `replace` cannot know that
//! `safe` follows. So it escapes `to` with references of six hexadecimal digits, which no other
//! escape writes. Such a character is *held*: it prints as itself, unless `safe` releases it.

use crate::expr::escape::Dialect;

const PREFIX: &str = "&#x00";
/// The digits that follow the prefix.
const DIGITS: usize = 4;

pub const LESS_THAN: &str = "&#x00003C;";
pub const GREATER_THAN: &str = "&#x00003E;";

/// Escapes text, so that releasing it gives the same text back.
pub fn hold(text: &str, dialect: Dialect) -> String {
    let mut held = String::with_capacity(text.len());
    for character in text.chars() {
        let mut buffer = [0; char::MAX.len_utf8()];
        let plain = &*character.encode_utf8(&mut buffer);
        if character.is_ascii_alphanumeric() {
            held += plain;
            continue;
        }
        let escaped = dialect.escaped(plain);
        // Escaping drops the characters that XML forbids, and that is not to be undone.
        if escaped != plain && !escaped.is_empty() {
            held += &format!("{PREFIX}{:0DIGITS$X};", u32::from(character));
        } else {
            held += &escaped;
        }
    }
    held
}

/// Markup in which each held character has become markup too.
pub fn release(markup: &str) -> String {
    respell(markup, |character| character.to_string())
}

/// Markup in which each held character is escaped for good.
pub fn settle(markup: &str, dialect: Dialect) -> String {
    respell(markup, |character| dialect.escaped(&character.to_string()))
}

pub fn has_held(markup: &str) -> bool {
    markup.contains(PREFIX)
}

fn respell(markup: &str, spelling: impl Fn(char) -> String) -> String {
    let mut segments = markup.split(PREFIX);
    let mut respelt = segments.next().unwrap_or_default().to_owned();
    for segment in segments {
        if let Some((character, rest)) = held_character(segment) {
            respelt += &spelling(character);
            respelt += rest;
        } else {
            respelt += PREFIX;
            respelt += segment;
        }
    }
    respelt
}

/// Reads the digits and the semicolon that follow the prefix. Gives their character, and the rest.
fn held_character(segment: &str) -> Option<(char, &str)> {
    let (digits, rest) = segment.split_at_checked(DIGITS)?;
    let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    Some((character, rest.strip_prefix(';')?))
}
