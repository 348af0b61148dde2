//! All the declared fields of a component, and the check of which fields a card gives.

use indexmap::IndexMap;

use super::declaration::FieldDeclaration;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, nearest, suggest};
use crate::expr::{Expr, Value, value};
use crate::game::{DeclaredField, GameInfo};
use crate::load::keys;
use crate::load::node::{Member, Members};

/// A component's `fields` table.
pub struct FieldSchema {
    /// The declared fields by name, and after them their translations.
    pub fields: IndexMap<String, FieldDeclaration>,
    /// The computed fields with their expressions, each after those that it reads.
    pub computed: Vec<(String, Expr)>,
}

impl FieldSchema {
    /// Reads the members of `fields`. Declaring a field also declares its translations.
    pub fn read(members: &Members, info: &GameInfo, diagnostics: &Diagnostics) -> FieldSchema {
        let mut fields = IndexMap::new();
        for (name, member) in members {
            fields.insert(name.clone(), FieldDeclaration::read(member, diagnostics));
        }
        for name in members.keys() {
            for language in info.translations() {
                let translation = fields[name].for_translation();
                fields.entry(language.name_for(name)).or_insert(translation);
            }
        }
        let computed = computed_in_order(&fields, diagnostics);
        FieldSchema { fields, computed }
    }

    /// A made-up card with every declared field and key.
    pub fn sample(&self) -> Value {
        let mut sample = Vec::new();
        for (name, field) in self.fields.iter().filter(|(_, field)| !field.is_implied) {
            let value = match &field.keys {
                Some(keys) => value::table(keys.iter().map(|key| (key, Value::from(0)))),
                None => Value::none(),
            };
            sample.push((name, value));
        }
        value::table(sample)
    }

    /// The allowed values of each field that declares them.
    pub fn choices(&self) -> IndexMap<String, Vec<Value>> {
        self.fields
            .iter()
            .filter_map(|(name, field)| Some((name.clone(), field.values.clone()?)))
            .collect()
    }

    pub fn declared(&self) -> IndexMap<String, DeclaredField> {
        self.fields.iter().map(|(name, field)| (name.clone(), field.numbers)).collect()
    }

    /// Checks a field that a card gives, and gives its value as the entry will hold it.
    pub fn admit(&self, name: &str, member: &Member) -> Fallible<Value> {
        let Some(field) = self.fields.get(name) else {
            let message = format!("`{name}` is not a declared field");
            let error = Diagnostic::new(Code::UnknownField, message).at(&member.key);
            return Err(error.hint(self.undeclared_field_hint(name)));
        };
        if field.compute.is_some() {
            let error =
                member.node.bad_value(format!("`{name}` is computed, so a card cannot give it"));
            return Err(error.see(&field.span, "computed here").hint("remove it from the card"));
        }
        field.admit(name, &member.node)
    }

    fn undeclared_field_hint(&self, name: &str) -> String {
        const LANGUAGE_CODE_LENGTH: usize = 2;
        if let Some((base, code)) = name.rsplit_once('_')
            && self.fields.contains_key(base)
            && code.len() == LANGUAGE_CODE_LENGTH
        {
            return format!(
                "declare it, or if it is a translation, add \"{code}\" to `languages` under [game], \
                 after the language of the plain fields: `languages = [\"en\", \"{code}\"]`"
            );
        }
        let mut known: Vec<&str> = self.fields.keys().map(String::as_str).collect();
        for reserved in keys::reserved_names() {
            known.push(reserved);
        }
        let is_misspelt = nearest(name, known.iter().copied()).is_some();
        let suggestion = suggest(name, known);
        if is_misspelt {
            suggestion
        } else {
            let is_bare_key = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
            let key = if is_bare_key { name.to_owned() } else { format!("{name:?}") };
            format!(
                "declare it under `fields`, as `{key} = {{ optional = true }}`, or {suggestion}"
            )
        }
    }

    /// An error for each required field that a card neither gives nor misspells.
    pub fn missing(&self, given: &Members, card: &Span) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (name, field) in &self.fields {
            let is_required = !field.is_optional
                && field.compute.is_none()
                && !keys::reserved_names().any(|reserved| reserved == name);
            if is_required && !given.contains_key(name) && !self.is_misspelt(name, given) {
                let error = Diagnostic::new(Code::MissingField, format!("`{name}` is missing"))
                    .at(card)
                    .hint("give it here or in `defaults`, or declare it with `optional = true`");
                errors.push(error);
            }
        }
        errors
    }

    /// Whether a card gives an undeclared field whose name is close to `name`.
    fn is_misspelt(&self, name: &str, given: &Members) -> bool {
        let mut undeclared = given.keys().filter(|typed| !self.fields.contains_key(*typed));
        undeclared.any(|typed| nearest(typed, [name]).is_some())
    }
}

/// The computed fields, each after those that it reads. Fields that read each other in a circle
/// are left out, as are those that read them, and the first is reported.
fn computed_in_order(
    fields: &IndexMap<String, FieldDeclaration>,
    diagnostics: &Diagnostics,
) -> Vec<(String, Expr)> {
    let mut waiting: IndexMap<&str, &Expr> = fields
        .iter()
        .filter_map(|(name, field)| Some((name.as_str(), field.compute.as_ref()?)))
        .collect();
    let mut ordered = Vec::new();
    while let Some(ready) =
        waiting.values().position(|expr| expr.names().all(|name| !waiting.contains_key(name)))
        && let Some((name, expr)) = waiting.shift_remove_index(ready)
    {
        ordered.push((name.to_owned(), expr.clone()));
    }
    if let Some((name, expr)) = waiting.first() {
        let message = format!("`{name}` is computed from itself, or from fields that are");
        let error = Diagnostic::new(Code::BadExpression, message)
            .at(expr.span())
            .hint("compute each field from fields that the cards give");
        diagnostics.push(error);
    }
    ordered
}
