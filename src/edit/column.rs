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

/// One field of a component, as the page's form and table offer it.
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
    if value.as_bool().is_some() {
        ValueKind::Boolean
    } else if value.as_array().is_some() {
        ValueKind::List
    } else if value::as_number(value).is_some() {
        ValueKind::Any
    } else {
        ValueKind::Text
    }
}

/// The kind of a field that has this declared type, if any, and these values on its cards.
fn kind_of_field(declared: Option<FieldType>, values: &[&Value]) -> ValueKind {
    let kinds: IndexSet<ValueKind> = values.iter().map(|value| kind_of(value)).collect();
    match declared {
        Some(FieldType::Text) => ValueKind::Text,
        Some(FieldType::Integer) => ValueKind::Integer,
        Some(FieldType::Number) => ValueKind::Number,
        Some(FieldType::Boolean) => ValueKind::Boolean,
        Some(FieldType::List) => ValueKind::List,
        _ if kinds.contains(&ValueKind::List) => ValueKind::List,
        _ if kinds.len() == 1 => kinds[0],
        _ => ValueKind::Any,
    }
}

/// Whether a value is a list that holds tables or lists.
fn is_nested(list: &Value) -> bool {
    value::items(list).iter().any(|item| item.is_map() || item.as_array().is_some())
}

/// Why the page cannot change the field with this name and these values, if it cannot.
fn lock_of(name: &str, values: &[&Value], component: &Component) -> Option<Refusal> {
    if let Some((_, expr)) = component.computed.iter().find(|(computed, _)| *computed == name) {
        return Some(Refusal::read_only("It is computed", expr.span()));
    }
    if values.iter().any(|value| is_nested(value)) {
        return Some(Refusal::read_only("It holds tables or lists", &component.entries[0].span));
    }
    None
}

/// The path of each of a component's fields, in the order of its lists.
fn field_paths(component: &Component) -> IndexSet<Vec<String>> {
    let mut paths = IndexSet::new();
    for list in &component.delimited_lists {
        paths.extend(list.fields.iter().cloned());
    }
    for (name, sample) in value::members(&component.sample) {
        if !sample.is_map() {
            paths.insert(vec![name.to_owned()]);
        }
        for (key, _) in value::members(sample) {
            paths.insert(vec![name.to_owned(), key.to_owned()]);
        }
    }
    for name in component.declared.keys() {
        if paths.iter().all(|path| path[0] != *name) {
            paths.insert(vec![name.clone()]);
        }
    }
    if matches!(component.kind, ComponentKind::Deck | ComponentKind::Tokens | ComponentKind::Dice) {
        paths.insert(vec![COPIES.to_owned()]);
    }
    paths
}

/// The value at a path in a card's fields. `first` is the value of the path's first name.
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
        let name = &path[0];
        let declared = component.declared.get(name).copied().unwrap_or_default();
        let mut values = Vec::new();
        for entry in &component.entries {
            let field = entry.fields.get(name).map(|field| &field.value);
            values.extend(value_at(field, &path));
        }
        let kind = kind_of_field(declared.field_type, &values);
        let lock = lock_of(name, &values, component);
        let declared_values = component.choices.get(name).cloned().unwrap_or_default();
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
        let mut columns: Vec<Column> =
            field_paths(component).into_iter().map(|path| Column::at(path, component)).collect();
        for (field, link) in art_link::links(build, index) {
            if let Some(column) = columns.iter_mut().find(|column| column.field == field) {
                column.art = Some(link);
                column.kind = ValueKind::Text;
            }
        }
        columns
    }
}
