//! The fields of a component, and the kind of value that each takes.

use indexmap::IndexSet;
use serde::Serialize;

use super::art_link::{self, ArtLink};
use super::refusal::Refusal;
use crate::compile::Build;
use crate::expr::{Value, value};
use crate::game::{Component, ComponentKind, FieldType};

pub const COPIES: &str = "copies";

/// What a field's values are: as declared, or else as the cards have them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    Text,
    Integer,
    Number,
    Boolean,
    List,
    /// A number if it is spelt as one, and else text.
    Any,
}

#[derive(Clone, Serialize)]
pub struct Column {
    /// Such as `cost`, or `adds.food` for a key of a table.
    pub field: String,
    #[serde(skip)]
    pub path: Vec<String>,
    pub kind: ValueKind,
    choices: Vec<String>,
    #[serde(skip)]
    pub declared_values: Vec<Value>,
    min: Option<f64>,
    max: Option<f64>,
    /// How its value becomes the name of a picture, if it does.
    pub art: Option<ArtLink>,
    /// Why no card's value can be changed here.
    pub lock: Option<String>,
}

fn kind_of(value: &Value) -> ValueKind {
    match value {
        _ if value.as_bool().is_some() => ValueKind::Boolean,
        _ if value.as_array().is_some() => ValueKind::List,
        _ if value::as_number(value).is_some() => ValueKind::Any,
        _ => ValueKind::Text,
    }
}

/// The value at a path in a card's fields.
pub fn value_at<'a>(first: Option<&'a Value>, path: &'a [String]) -> Option<&'a Value> {
    path[1..].iter().try_fold(first?, |table, key| value::member(table, key))
}

impl Column {
    /// A field that no card has yet.
    pub fn new(field: &str) -> Column {
        Column {
            field: field.to_owned(),
            path: vec![field.to_owned()],
            kind: ValueKind::Any,
            choices: Vec::new(),
            declared_values: Vec::new(),
            min: None,
            max: None,
            art: None,
            lock: None,
        }
    }

    fn at(path: Vec<String>, component: &Component) -> Column {
        let declared = component.declared.get(&path[0]).copied().unwrap_or_default();
        let fields = component.entries.iter().map(|entry| entry.fields.get(&path[0]));
        let values: Vec<&Value> =
            fields.filter_map(|field| value_at(field.map(|it| &it.value), &path)).collect();
        let kinds: IndexSet<ValueKind> = values.iter().map(|value| kind_of(value)).collect();
        let kind = match declared.field_type {
            Some(FieldType::Text) => ValueKind::Text,
            Some(FieldType::Integer) => ValueKind::Integer,
            Some(FieldType::Number) => ValueKind::Number,
            Some(FieldType::Boolean) => ValueKind::Boolean,
            Some(FieldType::List) => ValueKind::List,
            _ if kinds.contains(&ValueKind::List) => ValueKind::List,
            _ if kinds.len() == 1 => kinds[0],
            _ => ValueKind::Any,
        };
        let is_nested = |value: &&Value| {
            value::items(value).iter().any(|it| it.is_map() || it.as_array().is_some())
        };
        let lock = match component.computed.iter().find(|(name, _)| *name == path[0]) {
            Some((_, expr)) => Some(Refusal::read_only("It is computed", expr.span())),
            None if values.iter().any(is_nested) => {
                Some(Refusal::read_only("It holds tables or lists", &component.entries[0].span))
            }
            None => None,
        };
        let declared_values = component.choices.get(&path[0]).cloned().unwrap_or_default();
        Column {
            field: path.join("."),
            kind,
            choices: declared_values.iter().map(value::text).collect(),
            declared_values,
            min: declared.min,
            max: declared.max,
            art: None,
            lock: lock.map(|refusal| refusal.message),
            path,
        }
    }

    /// The columns of a component, in the order of its lists.
    pub fn all_of(build: &Build, index: usize) -> Vec<Column> {
        let component = &build.game().components[index];
        let mut paths = IndexSet::new();
        for list in &component.delimited_lists {
            paths.extend(list.fields.iter().cloned());
        }
        for (name, sample) in value::members(&component.sample) {
            if !sample.is_map() {
                paths.insert(vec![name.to_owned()]);
            }
            paths.extend(
                value::members(sample).map(|(key, _)| vec![name.to_owned(), key.to_owned()]),
            );
        }
        for name in component.declared.keys() {
            if paths.iter().all(|path| path[0] != *name) {
                paths.insert(vec![name.clone()]);
            }
        }
        if matches!(
            component.kind,
            ComponentKind::Deck | ComponentKind::Tokens | ComponentKind::Dice
        ) {
            paths.insert(vec![COPIES.to_owned()]);
        }
        let mut columns: Vec<Column> =
            paths.into_iter().map(|it| Column::at(it, component)).collect();
        for (field, link) in art_link::links(build, index) {
            if let Some(column) = columns.iter_mut().find(|column| column.field == field) {
                column.art = Some(link);
                column.kind = ValueKind::Text;
            }
        }
        columns
    }
}
