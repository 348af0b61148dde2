//! The value of a table of `[tables]`, as templates and expressions see it.

use super::{Component, Language};
use crate::expr::{Value, value};

/// The name, the key, the `rows` in order, and each `row` under its untranslated key.
pub fn table_value(table: &Component, language: Option<&Language>) -> Value {
    let mut rows = Vec::new();
    let mut by_key = Vec::new();
    for entry in &table.entries {
        let plain = value::padded(&entry.values(), &table.sample);
        let row = language.map_or_else(|| plain.clone(), |language| language.applied(&plain));
        let key = table.key.as_ref().and_then(|key| entry.fields.get(key));
        if let Some(key) = key {
            by_key.push((value::text(&key.value), row.clone()));
        }
        rows.push(row);
    }
    value::table([
        ("name", Value::from(table.name.as_str())),
        ("key", table.key.as_deref().map_or_else(Value::none, Value::from)),
        ("count", Value::from(rows.len() as u64)),
        ("rows", value::list(rows)),
        ("row", value::table(by_key)),
    ])
}
