//! Translations: in the language `de`, `text_de` stands in for `text`.

use std::fmt;
use std::str::FromStr;

use crate::expr::{Value, value};

/// A code as it was declared, like `de` or `pt-BR`.
#[derive(Debug, Clone)]
pub struct Language(String);

/// A spreadsheet's header `Text pt-BR` becomes `text_pt_br`.
fn is_same_code(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    a.bytes().map(plain).eq(b.bytes().map(plain))
}

impl Language {
    /// `text`, given `text_de`.
    pub fn base_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (base, code) = name.split_at_checked(name.len().checked_sub(self.0.len())?)?;
        base.strip_suffix('_').filter(|base| !base.is_empty() && is_same_code(code, &self.0))
    }

    /// `text_de`, given `text`.
    pub fn name_for(&self, base: &str) -> String {
        format!("{base}_{}", self.0.to_lowercase().replace('-', "_"))
    }

    /// A table's translation of one of its members, unless that is blank.
    pub fn translation<'v>(&self, table: &'v Value, base: &str) -> Option<&'v Value> {
        let own = value::members(table).find(|(name, _)| self.base_of(name) == Some(base))?.1;
        (!value::is_absent(own) && own.as_str() != Some("")).then_some(own)
    }

    /// The value with every member that has a translation replaced by it, at any depth.
    pub fn applied(&self, plain: &Value) -> Value {
        match plain.as_array() {
            Some(items) => value::list(items.iter().map(|item| self.applied(item))),
            None if plain.is_map() => value::table(value::members(plain).map(|(name, own)| {
                (name, self.applied(self.translation(plain, name).unwrap_or(own)))
            })),
            None => plain.clone(),
        }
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
        match code.split(['-', '_']).all(is_word) {
            true => Ok(Language(code.to_owned())),
            false => {
                Err(format!("`{code}` is not a language code; write one like `de` or `pt-BR`"))
            }
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
