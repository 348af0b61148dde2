//! Declared fields: their types, ranges, allowed values and computed values.

use clap::ValueEnum;
use indexmap::IndexMap;

use super::keys;
use super::node::{Content, Member, Members, Node, Table};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, nearest, suggest};
use crate::expr::{Expr, Value, value};
use crate::game::GameInfo;
use crate::units::rounded;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FieldType {
    Text,
    Integer,
    Number,
    Boolean,
    List,
    Table,
}

impl FieldType {
    fn admits(self, value: &Value) -> bool {
        match self {
            FieldType::Text => value.is_string(),
            FieldType::Integer => {
                value::as_number(value).is_some_and(|number| number.fract() == 0.0)
            }
            FieldType::Number => value::as_number(value).is_some(),
            FieldType::Boolean => value.is_bool(),
            FieldType::List => value.is_array(),
            FieldType::Table => value.is_map(),
        }
    }

    fn description(self) -> (&'static str, &'static str) {
        match self {
            FieldType::Text => ("text", "\"this\", in quotes"),
            FieldType::Integer => ("a whole number", "3, without quotes"),
            FieldType::Number => ("a number", "2.5, without quotes"),
            FieldType::Boolean => ("true or false", "true, without quotes"),
            FieldType::List => ("a list", "[\"first\", \"second\"]"),
            FieldType::Table => ("a table", "{ key = 1 }"),
        }
    }
}

pub struct Declaration {
    pub span: Span,
    pub kind: Option<FieldType>,
    min: Option<f64>,
    max: Option<f64>,
    pub values: Option<Vec<Value>>,
    is_optional: bool,
    pub keys: Option<Vec<String>>,
    pub compute: Option<Expr>,
    /// It follows from the declaration of the field that it translates.
    is_implied: bool,
}

impl Declaration {
    fn read(member: &Member, diagnostics: &Diagnostics) -> Declaration {
        let table = Table::new(&member.node, keys::FIELD, diagnostics);
        let table = table.as_ref();
        let keys = table.and_then(|table| {
            table.optional("keys", |node| node.one_or_more()?.iter().map(Node::text).collect())
        });
        let declaration = Declaration {
            span: member.key.clone(),
            kind: table
                .and_then(|table| table.optional("type", Node::keyword))
                .or(keys.as_ref().map(|_| FieldType::Table)),
            min: table.and_then(|table| table.optional("min", Node::number)),
            max: table.and_then(|table| table.optional("max", Node::number)),
            values: table.and_then(|table| {
                table.optional("values", |node| {
                    Ok(node.one_or_more()?.iter().map(Node::value).collect())
                })
            }),
            keys,
            is_implied: false,
            compute: table.and_then(|table| table.optional("compute", Node::expression)),
            // A broken declaration must not also fault every card.
            is_optional: table.is_none_or(|table| {
                table.optional("optional", Node::boolean) == Some(true) || table.has_failed()
            }),
        };
        if declaration.min.zip(declaration.max).is_some_and(|(min, max)| min > max) {
            diagnostics.push(member.node.bad("`min` is above `max`").hint("swap them"));
        }
        declaration
    }

    /// That of a translation, which keeps the type and no more.
    fn implied(&self) -> Declaration {
        Declaration {
            span: self.span.clone(),
            kind: self.kind,
            min: None,
            max: None,
            values: None,
            is_optional: true,
            keys: self.keys.clone(),
            compute: None,
            is_implied: true,
        }
    }

    /// Checks one value: the field's own, or an item of its list or table.
    fn check_item(&self, name: &str, item: &Value, span: &Span) -> Fallible<()> {
        let bad = |wanted: String| {
            Diagnostic::new(
                Code::BadValue,
                format!("`{name}` is {}, but must be {wanted}", value::quoted(item)),
            )
            .at(span)
        };
        if let Some(values) = self.values.as_ref().filter(|values| !values.contains(item)) {
            let words: Vec<String> = values.iter().map(value::text).collect();
            let hint = match value::text(item) {
                typed if words.contains(&typed) => {
                    "write it as the declaration does, with or without quotes".to_owned()
                }
                typed => suggest(&typed, words.iter().map(String::as_str)),
            };
            return Err(bad("one of its declared values".to_owned()).hint(hint));
        }
        let range = match (self.min, self.max) {
            (Some(min), Some(max)) => {
                format!("a number from {} to {}", rounded(min, 9), rounded(max, 9))
            }
            (Some(min), None) => format!("a number of at least {}", rounded(min, 9)),
            (None, Some(max)) => format!("a number of at most {}", rounded(max, 9)),
            (None, None) => return Ok(()),
        };
        match value::as_number(item) {
            Some(number)
                if self.min.is_none_or(|min| number >= min)
                    && self.max.is_none_or(|max| number <= max) =>
            {
                Ok(())
            }
            _ => Err(bad(range)
                .see(&self.span, "declared here")
                .hint("change the value, or the declaration")),
        }
    }

    /// The field's value, once it has passed. Declared keys that it leaves out are 0.
    pub fn admit(&self, name: &str, node: &Node) -> Fallible<Value> {
        let mut given = node.value();
        let was_filled_in = node.span.text().contains("{{") || self.compute.is_some();
        if self.kind == Some(FieldType::Text) && was_filled_in {
            given = Value::from(value::text(&given));
        }
        if let Some((wanted, example)) =
            self.kind.filter(|kind| !kind.admits(&given)).map(FieldType::description)
        {
            return Err(node
                .bad(format!("`{name}` is {}, but must be {wanted}", value::quoted(&given)))
                .hint(format!("write it like {example}")));
        }
        let span_of = |key: &str| {
            if let Content::Table(members) = &node.content { &members[key].key } else { &node.span }
        };
        for (key, item) in value::members(&given) {
            if let Some(keys) = self.keys.as_ref().filter(|keys| !keys.iter().any(|own| own == key))
            {
                let error =
                    Diagnostic::new(Code::UnknownField, format!("`{name}` has no key `{key}`"));
                return Err(error
                    .at(span_of(key))
                    .hint(suggest(key, keys.iter().map(String::as_str))));
            }
            self.check_item(&format!("{name}.{key}"), item, span_of(key))?;
        }
        if !given.is_map() {
            for (at, item) in value::items(&given).iter().enumerate() {
                self.check_item(
                    name,
                    item,
                    &node.list().ok().and_then(|items| items.get(at)).unwrap_or(node).span,
                )?;
            }
        }
        Ok(match &self.keys {
            Some(keys) => value::table(keys.iter().map(|key| {
                (key, value::member(&given, key).cloned().unwrap_or_else(|| Value::from(0)))
            })),
            None => given,
        })
    }
}

/// A component's `fields` table.
pub struct Schema {
    pub fields: IndexMap<String, Declaration>,
    /// The computed fields, each after those that it reads.
    pub computed: Vec<String>,
}

impl Schema {
    pub fn read(members: &Members, about: &GameInfo, diagnostics: &Diagnostics) -> Schema {
        let mut fields: IndexMap<String, Declaration> = members
            .iter()
            .map(|(name, member)| (name.clone(), Declaration::read(member, diagnostics)))
            .collect();
        for (name, language) in
            members.keys().flat_map(|name| about.translations().map(move |to| (name, to)))
        {
            let implied = fields[name].implied();
            fields.entry(language.name_for(name)).or_insert(implied);
        }
        let mut waiting: IndexMap<&str, &Expr> = fields
            .iter()
            .filter_map(|(name, field)| Some((name.as_str(), field.compute.as_ref()?)))
            .collect();
        let mut computed = Vec::new();
        while let Some(ready) =
            waiting.values().position(|expr| expr.names().all(|name| !waiting.contains_key(name)))
        {
            computed.extend(waiting.shift_remove_index(ready).map(|(name, _)| name.to_owned()));
        }
        if let Some((name, expr)) = waiting.first() {
            let error = Diagnostic::new(
                Code::BadExpression,
                format!("`{name}` is computed from itself, or from fields that are"),
            );
            diagnostics.push(
                error.at(expr.span()).hint("compute each field from fields that the cards give"),
            );
        }
        Schema { fields, computed }
    }

    /// A card with every declared field and key.
    pub fn sample(&self) -> Value {
        let keys = |keys: &Vec<String>| value::table(keys.iter().map(|key| (key, Value::from(0))));
        value::table(
            self.fields
                .iter()
                .filter(|(_, field)| !field.is_implied)
                .map(|(name, field)| (name, field.keys.as_ref().map_or_else(Value::none, keys))),
        )
    }

    /// Checks a field that a card gives.
    pub fn admit(&self, name: &str, member: &Member) -> Fallible<Value> {
        match self.fields.get(name) {
            Some(field) if field.compute.is_some() => Err(member
                .node
                .bad(format!("`{name}` is computed, so a card cannot give it"))
                .see(&field.span, "computed here")
                .hint("remove it from the card")),
            Some(field) => field.admit(name, &member.node),
            None => {
                let known = self.fields.keys().map(String::as_str).chain(super::entries::OWN_KEYS);
                let language = name
                    .rsplit_once('_')
                    .filter(|(base, code)| self.fields.contains_key(*base) && code.len() == 2);
                let hint = match language {
                    Some((_, code)) => format!(
                        "declare it, or if it is a translation, add \"{code}\" to `languages` under [game]"
                    ),
                    None if nearest(name, known.clone()).is_some() => suggest(name, known),
                    None => format!(
                        "declare it under `fields`, as `{name} = {{ optional = true }}`, or {}",
                        suggest(name, known)
                    ),
                };
                Err(Diagnostic::new(
                    Code::UnknownField,
                    format!("`{name}` is not a declared field"),
                )
                .at(&member.key)
                .hint(hint))
            }
        }
    }

    /// An error for each required field that a card neither gives nor misspells.
    pub fn missing(&self, given: &Members, card: &Span) -> Vec<Diagnostic> {
        let is_misspelt = |name: &str| {
            given.keys().any(|own| !self.fields.contains_key(own) && nearest(own, [name]).is_some())
        };
        let is_required = |name: &str, field: &Declaration| {
            !field.is_optional
                && field.compute.is_none()
                && !super::entries::OWN_KEYS.contains(&name)
        };
        let missing = self.fields.iter().filter(|(name, field)| {
            is_required(name, field) && !given.contains_key(*name) && !is_misspelt(name)
        });
        let error = |name: &str| {
            Diagnostic::new(Code::MissingField, format!("`{name}` is missing")).at(card)
        };
        missing
            .map(|(name, _)| {
                error(name)
                    .hint("give it here or in `defaults`, or declare it with `optional = true`")
            })
            .collect()
    }
}
