//! Translations: in the language `de`, `text_de` stands in for `text`.

use std::fmt;
use std::str::FromStr;

use crate::expr::{Value, value};

/// A language's code as it was declared, like `de` or `pt-BR`.
#[derive(Debug, Clone)]
pub struct Language(String);

/// Compares codes without regard to letter case or to `-` and `_`, because a spreadsheet's header
/// `Text pt-BR` becomes the field `text_pt_br`.
fn is_same_code(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    a.bytes().map(plain).eq(b.bytes().map(plain))
}

/// A setting's text, with those of the keys that translate it.
#[derive(Clone, Default)]
pub struct TranslatedText {
    pub plain: Option<String>,
    pub translations: Vec<(Language, String)>,
}

impl TranslatedText {
    pub fn translation(&self, language: &Language) -> Option<&str> {
        let (_, text) = self.translations.iter().find(|(other, _)| other == language)?;
        Some(text)
    }

    /// The translation if there is one, and otherwise the plain text.
    pub fn in_language(&self, language: Option<&Language>) -> Option<&str> {
        language.and_then(|language| self.translation(language)).or(self.plain.as_deref())
    }
}

impl Language {
    /// Whether a text is shaped like a language's code: two or three characters before any region.
    pub fn is_likely_code(code: &str) -> bool {
        code.split(['-', '_']).next().is_some_and(|main| matches!(main.len(), 2 | 3))
    }

    /// Whether this is the language with that code, or a regional form of it, as `de-AT` is of `de`.
    pub fn is_form_of(&self, code: &str) -> bool {
        self.0.split(['-', '_']).next().is_some_and(|main| is_same_code(main, code))
    }

    /// The name of the field that `name` translates into this language: `text`, given `text_de`.
    pub fn base_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let code_start = name.len().checked_sub(self.0.len())?;
        let (before_code, code) = name.split_at_checked(code_start)?;
        let base = before_code.strip_suffix('_')?;
        (!base.is_empty() && is_same_code(code, &self.0)).then_some(base)
    }

    /// The name of a field's translation into this language: `text_de`, given `text`.
    pub fn name_for(&self, base: &str) -> String {
        format!("{base}_{}", self.0.to_lowercase().replace('-', "_"))
    }

    /// A table's translation of one of its members, unless that is blank.
    pub fn translation<'v>(&self, table: &'v Value, base: &str) -> Option<&'v Value> {
        let (_, translation) =
            value::members(table).find(|(name, _)| self.base_of(name) == Some(base))?;
        let is_blank = value::is_absent(translation) || translation.as_str() == Some("");
        (!is_blank).then_some(translation)
    }

    /// The value with every member that has a translation replaced by it, at any depth.
    pub fn applied(&self, plain: &Value) -> Value {
        if let Some(items) = plain.as_array() {
            return value::list(items.iter().map(|item| self.applied(item)));
        }
        if !plain.is_map() {
            return plain.clone();
        }
        value::table(value::members(plain).map(|(name, member)| {
            let translated = self.translation(plain, name).unwrap_or(member);
            (name, self.applied(translated))
        }))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        is_same_code(&self.0, &other.0)
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(code: &str) -> Result<Language, String> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if code.split(['-', '_']).all(is_word) {
            Ok(Language(code.to_owned()))
        } else {
            Err(format!("`{code}` is not a language code; write one like `de` or `pt-BR`"))
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
