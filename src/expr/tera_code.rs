//! A part of an expression, rewritten for Tera.

use super::usage::CodeWord;

/// Rewritten code, with what the parser must know of the source that it came from.
#[derive(Default)]
pub struct TeraCode {
    pub text: String,
    /// Whether it needs brackets before a filter can follow it.
    pub is_loose: bool,
    /// The variable's name, if the source is a variable and nothing more.
    pub variable: Option<String>,
    /// The string, if the source is a string and nothing more.
    pub string: Option<CodeWord>,
    /// The name of the card's field that the source gives, if it may be one.
    pub field: Option<String>,
    /// The items that are strings, if the source is a list.
    pub listed_strings: Vec<CodeWord>,
}

impl TeraCode {
    /// Code that a filter can follow directly.
    pub fn tight(text: String) -> TeraCode {
        TeraCode { text, ..TeraCode::default() }
    }

    /// Code with an operator that binds less tightly than a filter does.
    pub fn loose(text: String) -> TeraCode {
        TeraCode { text, is_loose: true, ..TeraCode::default() }
    }

    /// The text, in brackets if it is loose.
    pub fn bracketed(&self) -> String {
        if self.is_loose { format!("({})", self.text) } else { self.text.clone() }
    }

    /// This code, followed by a call of `filter`.
    pub fn piped(&self, filter: &str) -> TeraCode {
        TeraCode::tight(format!("{} | {filter}", self.bracketed()))
    }

    /// This code for use as text, where a field's yes or no becomes the word that was typed.
    pub fn as_typed(&self) -> TeraCode {
        match &self.field {
            Some(name) => self.piped(&format!("__typed(name=\"{name}\")")),
            None => TeraCode::tight(self.bracketed()),
        }
    }

    /// This code as the whole content of a `{{ }}` tag.
    pub fn shown(&self) -> TeraCode {
        self.as_typed().piped("__show")
    }
}
