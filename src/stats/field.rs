//! The fields that figures are given for, and the values that a card has in them.

use indexmap::IndexMap;

use crate::diag::excerpt;
use crate::expr::{Value, value};
use crate::game::{Card, Component};

/// The most characters of a value that a chart or a table shows.
pub const LONGEST_LABEL: usize = 30;

/// A component's fields. Each key of a table is a field of its own, such as `adds.food`.
pub fn names(component: &Component) -> Vec<String> {
    let mut names = Vec::new();
    for (name, sample) in value::members(&component.sample) {
        if sample.is_map() {
            names.extend(value::members(sample).map(|(key, _)| format!("{name}.{key}")));
        } else {
            names.push(name.to_owned());
        }
    }
    names
}

/// The values that a card counts under, by how they print: a list's items, or else the one value.
/// There are none if the field is left out or empty.
pub fn values<'a>(card: &'a Card, field: &'a str) -> IndexMap<String, &'a Value> {
    let mut by_text = IndexMap::new();
    for item in lookup(card, field).map(value::items).unwrap_or_default() {
        let text = value::text(item);
        if !text.is_empty() {
            by_text.insert(text, item);
        }
    }
    by_text
}

fn lookup<'a>(card: &'a Card, field: &'a str) -> Option<&'a Value> {
    if let Some(field_value) = value::member(&card.value, field) {
        return Some(field_value);
    }
    let (table, key) = field.split_once('.')?;
    value::member(value::member(&card.value, table)?, key)
}

/// A value as a chart or a table shows it.
pub fn label(field_value: &Value) -> String {
    excerpt(&value::text(field_value), LONGEST_LABEL)
}
