//! Reads a table whose keys are known, and reports the keys that are unknown, missing or wrong.

use std::cell::Cell;

use super::tree::{Member, Members, Node};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, nearest, suggest};
use crate::game::{Language, TranslatedText};
use crate::load::keys::Keys;

/// A table with known keys. Reading it records its errors, so that all are found in one run.
pub struct TableReader<'a> {
    pub span: &'a Span,
    members: &'a Members,
    known_keys: Vec<&'static str>,
    /// Those of the known keys that may have translations.
    translated_keys: Vec<&'static str>,
    diagnostics: &'a Diagnostics,
    has_failed: Cell<bool>,
}

impl<'a> TableReader<'a> {
    /// Reports each unknown key. If the node is no table at all, reports that and gives `None`.
    pub fn new(
        node: &'a Node,
        keys: Keys,
        diagnostics: &'a Diagnostics,
    ) -> Option<TableReader<'a>> {
        let keys = keys.to_vec();
        let table = TableReader {
            span: &node.span,
            members: diagnostics.ok_or_record(node.members())?,
            known_keys: keys.iter().map(|key| key.name).collect(),
            translated_keys: keys
                .iter()
                .filter(|key| key.is_translated)
                .map(|key| key.name)
                .collect(),
            diagnostics,
            has_failed: Cell::new(false),
        };
        for (key, member) in table.unknown_members() {
            let error = Diagnostic::new(Code::UnknownKey, format!("unknown key `{key}`"))
                .at(&member.key)
                .hint(suggest(key, table.known_keys.iter().copied()));
            table.fail(error);
        }
        Some(table)
    }

    fn unknown_members(&self) -> impl Iterator<Item = (&String, &Member)> {
        let is_translation = |key: &str| {
            self.translated_keys.iter().any(|plain| self.language_of(key, plain).is_some())
        };
        self.members.iter().filter(move |(key, _)| !self.takes(key) && !is_translation(key))
    }

    /// The language into which `key` translates the key `plain`, if it does.
    fn language_of(&self, key: &str, plain: &str) -> Option<Language> {
        let code = key.strip_prefix(plain)?.strip_prefix('_')?;
        if !Language::is_likely_code(code) || self.takes(key) {
            return None;
        }
        code.parse().ok()
    }

    /// Reads a key that holds words, and the keys that translate it.
    pub fn translated(
        &self,
        key: &str,
        read: impl Fn(&Node) -> Fallible<String>,
    ) -> TranslatedText {
        let mut translations = Vec::new();
        for (name, member) in self.members {
            if let Some(language) = self.language_of(name, key) {
                match read(&member.node) {
                    Ok(text) => translations.push((language, text)),
                    Err(error) => self.fail(error),
                }
            }
        }
        TranslatedText { plain: self.optional(key, read), translations }
    }

    /// Whether this is one of the keys that the table may have.
    pub fn takes(&self, key: &str) -> bool {
        self.known_keys.contains(&key)
    }

    /// Records an error in this table.
    pub fn fail(&self, error: Diagnostic) {
        self.has_failed.set(true);
        self.diagnostics.push(error);
    }

    /// Whether any key so far was unknown, missing or unreadable.
    pub fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    /// Whether the key is given, with a valid value or not.
    pub fn has(&self, key: &str) -> bool {
        self.member(key).is_some()
    }

    /// The key with its value, if it is given. It must be one that the table takes.
    pub fn member(&self, key: &str) -> Option<&'a Member> {
        debug_assert!(self.takes(key), "`{key}` is not among this table's keys");
        self.members.get(key)
    }

    /// The value of a key, if it is given.
    pub fn node(&self, key: &str) -> Option<&'a Node> {
        self.member(key).map(|member| &member.node)
    }

    /// Reads the value of a key. Gives `None` if it is left out, or wrong, which is reported.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Fallible<T>) -> Option<T> {
        match read(self.node(key)?) {
            Ok(value) => Some(value),
            Err(error) => {
                self.fail(error);
                None
            }
        }
    }

    /// Like `optional`, but it is an error to leave the key out. A key that is only misspelt has
    /// been reported as unknown, and is not reported again as missing.
    pub fn required<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Fallible<T>) -> Option<T> {
        let is_misspelt = self.unknown_members().any(|(typed, _)| nearest(typed, [key]).is_some());
        if !self.has(key) && !is_misspelt {
            let error = Diagnostic::new(Code::MissingKey, format!("this table needs `{key}`"))
                .at(self.span)
                .hint(format!("add `{key} = …`"));
            self.fail(error);
        }
        self.optional(key, read)
    }

    /// Whether a key that is true or false is given as true.
    pub fn is_true(&self, key: &str) -> bool {
        self.optional(key, Node::boolean) == Some(true)
    }
}
