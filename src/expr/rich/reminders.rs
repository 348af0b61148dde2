//! Writes the reminders of keywords into a text, before its other marks are read.

use std::collections::HashSet;

use super::vocabulary::{Keyword, Vocabulary, are_joined};

/// The number that starts `text`, with any sign, separators and percent sign, or else a lone X.
fn number_at(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let mut after = unsigned.strip_prefix('X').unwrap_or(unsigned.trim_start_matches(is_digit));
    if after.len() == unsigned.len() {
        return None;
    }
    while let Some(more) = after.strip_prefix(['.', ',', '/', '-', '–', 'd'])
        && more.starts_with(is_digit)
    {
        after = more.trim_start_matches(is_digit);
    }
    after = after.strip_prefix('%').unwrap_or(after);
    let number = &text[..text.len() - after.len()];
    (!are_joined(number.chars().next_back(), after.chars().next())).then_some(number)
}

/// What follows an ending that belongs to the word before `text`, as in "Guard's".
fn after_ending(text: &str) -> &str {
    match text.strip_prefix(['\'', '’', '-']) {
        Some(ending) if ending.starts_with(char::is_alphabetic) => {
            ending.trim_start_matches(char::is_alphabetic)
        }
        _ => text,
    }
}

impl Vocabulary {
    /// What follows the leading `marks` of `text`, and its leading tags that start with `opening`.
    fn after_marks<'t>(&self, text: &'t str, marks: &[char], opening: &str) -> &'t str {
        let mut rest = text.trim_start_matches(marks);
        while rest.starts_with(opening)
            && let Some(length) = self.tag_length(rest)
        {
            rest = rest[length..].trim_start_matches(marks);
        }
        rest
    }

    /// The length of the symbol, the icon or the tag at the byte `start`. No keyword is in one.
    fn markup_length(&self, text: &str, start: usize) -> Option<usize> {
        let symbol = self.symbol_at(&text[start..]).map(|(symbol, _)| symbol.len());
        let icon = || self.icons.call_at(text, start).map(|(_, length)| length);
        symbol.or_else(icon).or_else(|| self.tag_length(&text[start..]))
    }

    /// The number, the icon or the symbol that follows a keyword, and all that follows that. `text`
    /// starts just after the keyword.
    pub(super) fn amount_in<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let text = text.strip_prefix(": ").unwrap_or(text);
        let text = self.after_marks(text, &['*', ' ', '\u{a0}'], "[");
        let icon = || self.icons.call_at(text, 0).map(|(_, length)| &text[..length]);
        let symbol = || self.symbol_at(text).map(|(symbol, _)| &text[..symbol.len()]);
        let amount = number_at(text).or_else(icon).or_else(symbol)?;
        Some((amount, &text[amount.len()..]))
    }

    /// The reminder for one use of a keyword, and the text that is to follow the reminder. `text`
    /// starts just after the keyword.
    fn reminder_in<'t>(&self, keyword: &Keyword, text: &'t str) -> Option<(String, &'t str)> {
        let (amount, rest) = match self.amount_in(text) {
            Some((amount, rest)) if keyword.takes_amount() => (Some(amount), rest),
            _ => (None, text),
        };
        let reminder = keyword.reminder_for(amount)?;
        // A reminder goes after the stars and the tags that close the keyword's style.
        let rest = after_ending(self.after_marks(rest, &['*'], "[/"));
        Some((reminder.trim().replace('\n', " "), rest))
    }

    /// The text with each keyword's reminder after its first use, in italics and brackets.
    pub fn with_reminders(&self, text: &str) -> String {
        let mut reminded = HashSet::new();
        let mut result = String::new();
        let mut position = 0;
        while let Some(first) = text[position..].chars().next() {
            let start = position;
            let is_escaped = text[..start].ends_with('\\');
            if !is_escaped && let Some(length) = self.markup_length(text, start) {
                position += length;
            } else if let Some((index, length)) = self.keyword_at(text, start) {
                position += length;
                let keyword = &self.keywords[index];
                if !is_escaped
                    && !reminded.contains(&index)
                    && let Some((reminder, rest)) = self.reminder_in(keyword, &text[position..])
                {
                    reminded.insert(index);
                    position = text.len() - rest.len();
                    result += &format!("{} *({reminder})*", &text[start..position]);
                    continue;
                }
            } else {
                position += first.len_utf8();
            }
            result += &text[start..position];
        }
        result
    }
}
