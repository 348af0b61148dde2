//! What a game adds to rich text: its styles, keywords, symbols and icons.

use std::borrow::Cow;

use indexmap::IndexMap;
use unicode_script::{Script, UnicodeScript};

use super::icon::KnownIcons;
use super::style::RichStyle;
use crate::limits;

/// Stands in a reminder for the amount that follows its keyword.
const AMOUNT: &str = "{n}";
/// The amount where none is given, as in a glossary.
const ANY_AMOUNT: &str = "X";

/// A game's own markup, in one language.
#[derive(Default)]
pub struct Vocabulary {
    pub styles: IndexMap<String, RichStyle>,
    pub keywords: Vec<Keyword>,
    /// What each symbol is replaced by. No symbol is empty.
    pub symbols: IndexMap<String, String>,
    pub icons: KnownIcons,
}

/// A word that has a meaning in the game's rules.
pub struct Keyword {
    /// Each way to write it, none of them empty. The first is its name.
    pub spellings: Vec<String>,
    pub style: RichStyle,
    /// Rich text that explains it.
    pub reminder: Option<String>,
}

impl Keyword {
    pub(super) fn takes_amount(&self) -> bool {
        self.reminder.as_ref().is_some_and(|reminder| reminder.contains(AMOUNT))
    }

    /// The keyword's reminder, with the amount that follows the keyword in a text, if one does.
    pub fn reminder_for(&self, amount: Option<&str>) -> Option<String> {
        Some(self.reminder.as_ref()?.replace(AMOUNT, amount.unwrap_or(ANY_AMOUNT)))
    }
}

/// Whether two neighbouring characters belong to one word. In a script that is written without
/// spaces, a word may end anywhere.
pub(super) fn are_joined(left: Option<char>, right: Option<char>) -> bool {
    use Script::{Han, Hangul, Hiragana, Katakana, Khmer, Lao, Thai};
    let joins = |c: char| {
        let is_unspaced =
            matches!(c.script(), Han | Hangul | Hiragana | Katakana | Khmer | Lao | Thai);
        c.is_alphanumeric() && !is_unspaced
    };
    left.is_some_and(joins) && right.is_some_and(joins)
}

impl Vocabulary {
    /// The longest symbol that starts `text`, and its replacement.
    pub(super) fn symbol_at(&self, text: &str) -> Option<(&String, &String)> {
        let found = self.symbols.iter().filter(|(symbol, _)| text.starts_with(*symbol));
        found.max_by_key(|(symbol, _)| symbol.len())
    }

    /// The text with each symbol replaced, but for one after a backslash. A replacement is not
    /// searched again. It is `None` once the text grows past the limit.
    pub fn with_symbols_replaced<'t>(&self, text: &'t str) -> Option<Cow<'t, str>> {
        if !self.symbols.keys().any(|symbol| text.contains(symbol)) {
            return Some(text.into());
        }
        let mut replaced = String::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let escaped = || self.symbol_at(rest.strip_prefix('\\')?);
            let (written, length) = if let Some((symbol, replacement)) = self.symbol_at(rest) {
                (replacement.as_str(), symbol.len())
            } else if let Some((symbol, _)) = escaped() {
                (symbol.as_str(), symbol.len() + 1)
            } else {
                let length = if rest.starts_with(r"\\") { 2 } else { first.len_utf8() };
                (&rest[..length], length)
            };
            replaced += written;
            rest = &rest[length..];
            if replaced.len() > limits::SYMBOL_BYTES {
                return None;
            }
        }
        Some(replaced.into())
    }

    /// The index and the length of the longest keyword that stands as whole words at the byte
    /// `start` of `line`.
    pub(super) fn keyword_at(&self, line: &str, start: usize) -> Option<(usize, usize)> {
        let (before, rest) = line.split_at(start);
        if self.keywords.is_empty() || are_joined(before.chars().next_back(), rest.chars().next()) {
            return None;
        }
        let is_whole = |spelling: &&String| {
            let after = rest.strip_prefix(*spelling);
            after.is_some_and(|after| {
                !are_joined(spelling.chars().next_back(), after.chars().next())
            })
        };
        let found = self.keywords.iter().enumerate().flat_map(|(index, keyword)| {
            keyword.spellings.iter().filter(is_whole).map(move |spelling| (index, spelling.len()))
        });
        // Of two that are spelt alike, the first wins.
        found.rev().max_by_key(|(_, length)| *length)
    }

    /// The length of the `[hot]` or the `[/hot]` that starts `text`, if one does.
    pub fn tag_length(&self, text: &str) -> Option<usize> {
        let inside = text.strip_prefix("[/").or(text.strip_prefix('['))?;
        let (_, length) = self.style_at(inside)?;
        Some(text.len() - inside.len() + length)
    }

    pub fn starts_with_symbol(&self, text: &str) -> bool {
        self.symbol_at(text).is_some()
    }

    /// The index of the style that `text` starts by naming, and the length of the name with its `]`.
    pub(super) fn style_at(&self, text: &str) -> Option<(usize, usize)> {
        self.styles.keys().enumerate().find_map(|(index, name)| {
            let is_named = text.strip_prefix(name)?.starts_with(']');
            is_named.then_some((index, name.len() + "]".len()))
        })
    }
}
