//! Checks every name that an expression or template uses, so that none is silently false.

use indexmap::IndexMap;
use tera::Value;

use super::syntax::unspellable_hint;
use super::template_text::Locate;
use super::usage::{CodeWord, StringComparison, Usage, VariablePath};
use super::value;
use crate::diag::{Code, Diagnostic, Span, nearest, suggest};

/// The top-level names that an expression or a template may use.
#[derive(Clone, Default)]
pub struct Names {
    /// For each name, a value that has every key that the name's real value can have.
    samples: IndexMap<String, Value>,
    /// The values that a field is declared to choose from.
    choices: IndexMap<String, Vec<Value>>,
}

impl Names {
    /// Adds a name, with a value that has every key that it can have.
    pub fn with(mut self, name: &str, sample: Value) -> Names {
        self.samples.insert(name.to_owned(), sample);
        self
    }

    /// Adds each member of a table as a name.
    pub fn with_members(mut self, table: &Value) -> Names {
        for (name, sample) in value::members(table) {
            self = self.with(name, sample.clone());
        }
        self
    }

    /// Makes it an error to compare the field `name` with any text but these values.
    pub fn with_choices(mut self, name: &str, values: Vec<Value>) -> Names {
        self.choices.insert(name.to_owned(), values);
        self
    }

    /// Adds the names of `other` that are not here yet.
    pub fn or(mut self, other: &Names) -> Names {
        for (name, sample) in &other.samples {
            self.samples.entry(name.clone()).or_insert_with(|| sample.clone());
        }
        self
    }

    /// Allows a comparison with any text, declared or not.
    pub fn without_choices(self) -> Names {
        Names { choices: IndexMap::new(), ..self }
    }

    /// Reports unknown names and keys, then comparisons that can never hold. It skips `locals`.
    pub(super) fn check(&self, usage: &Usage, locals: &[&str], locate: Locate) -> Vec<Diagnostic> {
        let unknown = usage
            .paths
            .iter()
            .filter(|path| !locals.contains(&path.root.text.as_str()))
            .filter_map(|path| self.path_error(path, locate));
        let impossible = usage
            .comparisons
            .iter()
            .filter(|comparison| !locals.contains(&comparison.variable.as_str()))
            .filter_map(|comparison| self.comparison_error(comparison, locate));
        unknown.chain(impossible).collect()
    }

    /// The error for the first step of a path that does not exist.
    fn path_error(&self, path: &VariablePath, locate: Locate) -> Option<Diagnostic> {
        let Some(mut sample) = self.samples.get(&path.root.text) else {
            return Some(self.unknown_root(&path.root, locate));
        };
        let mut spelt = path.root.text.clone();
        for key in &path.keys {
            // Nothing is known of the keys of a value that every card leaves out.
            if sample.is_none() {
                return None;
            }
            let Some(member) = value::member(sample, &key.text) else {
                return Some(unknown_key(&spelt, sample, key, locate));
            };
            sample = member;
            spelt.push('.');
            spelt += &key.text;
        }
        None
    }

    fn unknown_root(&self, root: &CodeWord, locate: Locate) -> Diagnostic {
        let name = root.text.as_str();
        let span = locate(root.range.clone());
        let known = || self.samples.keys().map(String::as_str);
        let unspellable =
            known().find(|field| field.starts_with(name) && is_cut_short(root, &span, field));
        // The rulebook, for one, is about no card, so a new field would not help it.
        let has_card = self.samples.contains_key("card");
        let hint = if name == "players" {
            "give the game a count: `players = { min = 2, max = 4 }` under [game]".to_owned()
        } else if let Some(field) = unspellable {
            unspellable_hint("card", field)
        } else if nearest(name, known()).is_some() {
            suggest(name, known())
        } else if !has_card {
            format!("put text in quotes, or {}", suggest(name, known()))
        } else {
            format!("put text in quotes, give a card this field, or {}", suggest(name, known()))
        };
        let message = match name {
            "players" => "the game does not say how many `players` it has".to_owned(),
            _ => format!("no card has a field `{name}`"),
        };
        Diagnostic::new(Code::UnknownField, message).at(&span).hint(hint)
    }

    /// The error for a comparison with a string that is not among the field's declared choices.
    fn comparison_error(
        &self,
        comparison: &StringComparison,
        locate: Locate,
    ) -> Option<Diagnostic> {
        let StringComparison { variable, string } = comparison;
        let choices: Vec<String> = self.choices.get(variable)?.iter().map(value::text).collect();
        if choices.is_empty() || choices.contains(&string.text) {
            return None;
        }
        let message = format!("`{variable}` is never \"{}\"", string.text);
        let hint = suggest(&string.text, choices.iter().map(String::as_str));
        let span = locate(string.range.clone());
        Some(Diagnostic::new(Code::BadExpression, message).at(&span).hint(hint))
    }
}

/// The error for a key that `table` lacks. `spelt` is the path that leads to the table.
fn unknown_key(spelt: &str, table: &Value, key: &CodeWord, locate: Locate) -> Diagnostic {
    let span = locate(key.range.clone());
    let known = || value::members(table).map(|(name, _)| name);
    let hint = match known().find(|name| is_cut_short(key, &span, name)) {
        Some(name) => unspellable_hint(spelt, name),
        None => suggest(&key.text, known()),
    };
    let message = format!("`{spelt}` has no `{}`", key.text);
    Diagnostic::new(Code::UnknownField, message).at(&span).hint(hint)
}

/// Whether the designer wrote `meant` at `span`, and Tera read only `word`, as it reads `hit` from
/// `hit-points`.
fn is_cut_short(word: &CodeWord, span: &Span, meant: &str) -> bool {
    meant.len() > word.text.len() && span.source.text[span.range.start..].starts_with(meant)
}
