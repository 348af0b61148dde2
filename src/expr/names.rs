//! Checks every name that an expression or template uses, so that none is silently false.

use indexmap::IndexMap;
use tera::Value;

use super::syntax::Locate;
use super::usage::Usage;
use super::value;
use crate::diag::{Code, Diagnostic, nearest, suggest};

/// The names in reach, each with a sample value that has every key that it can have.
#[derive(Clone, Default)]
pub struct Names {
    samples: IndexMap<String, Value>,
    /// The declared values of fields.
    choices: IndexMap<String, Vec<Value>>,
}

impl Names {
    pub fn with(mut self, name: &str, sample: Value) -> Names {
        self.samples.insert(name.to_owned(), sample);
        self
    }

    /// Adds each member of a table as a name.
    pub fn with_members(self, table: &Value) -> Names {
        value::members(table).fold(self, |names, (name, sample)| names.with(name, sample.clone()))
    }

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

    fn unknown_root(&self, name: &str, following: &str) -> String {
        let known = || self.samples.keys().map(String::as_str);
        let unspellable = known().find(|field| {
            field.len() > name.len() && field.starts_with(name) && following.starts_with(field)
        });
        match (unspellable, nearest(name, known())) {
            _ if name == "players" => {
                "give the game a count: `players = { min = 2, max = 4 }` under [game]".to_owned()
            }
            (Some(field), _) => format!("Tera cannot spell this name; write `card['{field}']`"),
            (None, Some(_)) => suggest(name, known()),
            (None, None) => {
                format!("put text in quotes, give a card this field, or {}", suggest(name, known()))
            }
        }
    }

    pub(super) fn check(&self, usage: &Usage, locals: &[&str], locate: Locate) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (root, keys) in usage.paths.iter().filter_map(|path| path.split_first()) {
            if locals.contains(&root.text.as_str()) {
                continue;
            }
            let Some(mut sample) = self.samples.get(&root.text) else {
                let span = locate(root.range.clone());
                let hint = self.unknown_root(&root.text, &span.source.text[span.range.start..]);
                errors.push(
                    Diagnostic::new(
                        Code::UnknownField,
                        format!("no card has a field `{}`", root.text),
                    )
                    .at(&span)
                    .hint(hint),
                );
                continue;
            };
            let mut spelt = root.text.clone();
            for key in keys {
                match value::member(sample, &key.text) {
                    Some(inner) => sample = inner,
                    None if sample.is_none() => break,
                    None => {
                        let span = locate(key.range.clone());
                        let known = || value::members(sample).map(|(key, _)| key);
                        let is_meant = |own: &&str| {
                            own.len() > key.text.len()
                                && span.source.text[span.range.start..].starts_with(own)
                        };
                        let hint = known().find(is_meant).map_or_else(
                            || suggest(&key.text, known()),
                            |own| format!("Tera cannot spell this name; write `{spelt}['{own}']`"),
                        );
                        errors.push(
                            Diagnostic::new(
                                Code::UnknownField,
                                format!("`{spelt}` has no `{}`", key.text),
                            )
                            .at(&span)
                            .hint(hint),
                        );
                        break;
                    }
                }
                spelt = format!("{spelt}.{}", key.text);
            }
        }
        for (field, compared) in
            usage.comparisons.iter().filter(|(field, _)| !locals.contains(&field.as_str()))
        {
            let choices =
                self.choices.get(field).into_iter().flatten().map(value::text).collect::<Vec<_>>();
            if !choices.is_empty() && !choices.contains(&compared.text) {
                let message = format!("`{field}` is never \"{}\"", compared.text);
                let hint = suggest(&compared.text, choices.iter().map(String::as_str));
                errors.push(
                    Diagnostic::new(Code::BadExpression, message)
                        .at(&locate(compared.range.clone()))
                        .hint(hint),
                );
            }
        }
        errors
    }
}
