//! The parts that markup is split into.

use std::borrow::Cow;

/// Stands among the words for a part that is seen but is no letter, such as an icon.
pub const OBJECT: char = '\u{fffc}';

/// What a part of markup does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PartRole {
    /// Characters that are spelt as they print.
    Letters,
    /// One character that is spelt in another way, as `&` is by `&amp;`.
    Escaped(char),
    Icon,
    /// Starts a bold, an italic or another span.
    SpanStart,
    SpanEnd,
    /// Takes no room among the words, and goes with the character after it. A bullet is one.
    Mark,
    /// Markup that is not about the style of words, such as `<rect>` or a link's address.
    Structure,
}

/// A stretch of markup with one role.
#[derive(Debug, Clone, Copy)]
pub struct MarkupPart<'a> {
    pub role: PartRole,
    pub source: &'a str,
}

impl<'a> MarkupPart<'a> {
    /// What the part adds to the words of its markup.
    pub fn words(&self) -> Cow<'a, str> {
        match self.role {
            PartRole::Letters => Cow::Borrowed(self.source),
            PartRole::Escaped(character) => Cow::Owned(character.to_string()),
            PartRole::Icon | PartRole::Structure => Cow::Owned(OBJECT.to_string()),
            PartRole::SpanStart | PartRole::SpanEnd | PartRole::Mark => Cow::Borrowed(""),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self.role, PartRole::Letters | PartRole::Escaped(_))
    }
}
