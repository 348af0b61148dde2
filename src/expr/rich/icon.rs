//! The ways to write an icon: `:coin:`, `:coin(3):` and `:pack/coin:`.

use std::collections::HashSet;
use std::fmt;

/// The most characters that are drawn on an icon.
const LONGEST_FIGURE: usize = 6;

/// An icon as a text asks for it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IconCall {
    /// Such as `coin`, or `pack/coin` for an icon of a pack.
    pub name: String,
    /// What is written on the icon.
    pub figure: Option<String>,
}

/// The icons and the packs that a game has. A figure or a slash is markup only for these, since
/// `:mana(3):` and `:attack/defend:` may as well be words.
#[derive(Default)]
pub struct KnownIcons {
    pub names: HashSet<String>,
    pub packs: HashSet<String>,
}

/// Splits off the name that starts `text`. It may be empty.
fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

/// The name after the colon at the byte `start` of `text`, and all that follows it.
fn name_at(text: &str, start: usize) -> Option<(&str, &str)> {
    let (name, after) = split_name(text[start..].strip_prefix(':')?);
    let first = name.chars().next()?;
    // "12:30:45" is a time, while "2:coin:" and a lone ":2:" hold icons.
    let follows_word = text[..start].chars().next_back().is_some_and(char::is_alphanumeric);
    let starts_well = first.is_alphabetic() || (first.is_numeric() && !follows_word);
    starts_well.then_some((name, after))
}

/// The name of the plain `:icon:` that starts at the byte `start` of `text`, if one does.
pub fn icon_at(text: &str, start: usize) -> Option<&str> {
    let (name, after) = name_at(text, start)?;
    after.starts_with(':').then_some(name)
}

/// Splits off the `(3)` that starts `text`, and gives it without its brackets.
fn split_figure(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let (end, _) = inside.char_indices().take(LONGEST_FIGURE + 1).find(|(_, c)| *c == ')')?;
    Some((&inside[..end], &inside[end + ")".len()..]))
}

impl KnownIcons {
    /// The icon that starts at the byte `start` of `text`, with its length as it is written.
    pub fn call_at(&self, text: &str, start: usize) -> Option<(IconCall, usize)> {
        let (first, mut rest) = name_at(text, start)?;
        let mut name = first.to_owned();
        let mut is_known = self.names.contains(first);
        if self.packs.contains(first)
            && let Some(after_slash) = rest.strip_prefix('/')
        {
            let (in_pack, after) = split_name(after_slash);
            name = format!("{first}/{in_pack}");
            rest = after;
            is_known = true;
        }
        let mut figure = None;
        if is_known && let Some((written, after)) = split_figure(rest) {
            figure = Some(written.trim().to_owned()).filter(|figure| !figure.is_empty());
            rest = after;
        }
        let after = rest.strip_prefix(':')?;
        Some((IconCall { name, figure }, text.len() - after.len() - start))
    }
}

impl fmt::Display for IconCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.figure {
            Some(figure) => write!(f, ":{}({figure}):", self.name),
            None => write!(f, ":{}:", self.name),
        }
    }
}
