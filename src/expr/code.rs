//! A piece of an expression, rewritten for Tera.

use super::usage::Word;

#[derive(Default)]
pub struct Code {
    pub text: String,
    /// Whether it needs brackets before a filter can follow it.
    pub is_loose: bool,
    /// The name or the string that is all there is to it.
    pub name: Option<String>,
    pub string: Option<Word>,
    /// The card's field that it gives, if it may be one.
    pub field: Option<String>,
    /// The strings that are items of it, if it is a list.
    pub listed: Vec<Word>,
}

impl Code {
    pub fn tight(text: String) -> Code {
        Code { text, ..Code::default() }
    }

    pub fn loose(text: String) -> Code {
        Code { text, is_loose: true, ..Code::default() }
    }

    pub fn bracketed(&self) -> String {
        if self.is_loose { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn piped(&self, filter: &str) -> Code {
        Code::tight(format!("{} | {filter}", self.bracketed()))
    }

    /// To be used as text, for which a yes or a no is the word that was typed.
    pub fn as_typed(&self) -> Code {
        match &self.field {
            Some(name) => self.piped(&format!("__typed(name=\"{name}\")")),
            None => Code::tight(self.bracketed()),
        }
    }

    /// As a whole `{{ }}` tag.
    pub fn shown(&self) -> Code {
        self.as_typed().piped("__show")
    }
}
