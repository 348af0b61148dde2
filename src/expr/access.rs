//! How rewritten code looks into tables, lists and text, and what its loops run over.

use tera::{Map, Value};

use super::budget;
use super::error::{RenderError, RenderResult};
use super::strictness::Strictness;
use super::value::{self, is_absent, quoted};
use crate::diag::suggest;

/// A way to look up a key. They differ in what a missing key gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// `table.key`: a missing key is an error.
    Member,
    /// `card.key`, or a key before `| default` or `is defined`: a missing key is left out.
    Field,
    /// `table?.key`: a missing key is left out, and so is any key of a missing table.
    Optional,
    /// `target[expression]`: a missing key is undefined.
    Index,
    /// `tables.name.row[expression]`, whose target is `tables.name`: a missing key is an error.
    Row,
}

impl Access {
    pub const ALL: [Access; 5] =
        [Access::Member, Access::Field, Access::Optional, Access::Index, Access::Row];

    /// The filter that rewritten code calls for this access.
    pub fn filter(self) -> &'static str {
        match self {
            Access::Member => "__member",
            Access::Field => "__field",
            Access::Optional => "__maybe",
            Access::Index => "__index",
            Access::Row => "__row",
        }
    }

    /// The value that `target` has for `key`.
    pub fn look_into(
        self,
        target: &Value,
        key: &Value,
        strictness: Strictness,
    ) -> RenderResult<Value> {
        if self == Access::Optional && is_absent(target) {
            return Ok(Value::none());
        }
        if target.is_undefined() || key.is_undefined() {
            return Err(RenderError::NoValue);
        }
        if target.is_none() || key.is_none() {
            return strictness.left_out(Value::none());
        }
        if self == Access::Row {
            return match row(target, key)? {
                Some(row) => Ok(row),
                None => strictness.left_out(Value::none()),
            };
        }
        match element(target, key) {
            Some(element) if !element.is_undefined() => Ok(element),
            _ => match self {
                Access::Member => Err(no_such_member(target, key)),
                Access::Field | Access::Optional => Ok(Value::none()),
                Access::Index | Access::Row => Ok(Value::undefined()),
            },
        }
    }
}

/// The row of one of `[tables]` that has a key, in its plain or its translated spelling. A blank key
/// has none.
fn row(table: &Value, key: &Value) -> RenderResult<Option<Value>> {
    let text = value::text(key);
    if text.trim().is_empty() {
        return Ok(None);
    }
    let member = |name| value::member(table, name).cloned().unwrap_or_else(Value::none);
    let by_key = member("row");
    let key_field = value::text(&member("key"));
    let has_key = |row: &&Value| {
        value::member(row, &key_field).is_some_and(|field| value::text(field) == text)
    };
    let translated = || value::members(&by_key).map(|(_, row)| row).find(has_key);
    if let Some(row) = value::member(&by_key, &text).or_else(translated) {
        return Ok(Some(row.clone()));
    }
    let name = value::text(&member("name"));
    if key_field.is_empty() {
        let message =
            format!("the table `{name}` has no `id` or `name` to look up; give it a `key`");
        return Err(RenderError::BadValue(message));
    }
    let hint = suggest(&text, value::members(&by_key).map(|(known, _)| known));
    let message =
        format!("the table `{name}` has no row whose {key_field} is {}; {hint}", quoted(key));
    Err(RenderError::BadValue(message))
}

/// A table's member, a list's item or a text's character.
fn element(target: &Value, key: &Value) -> Option<Value> {
    if let Some(table) = target.as_map() {
        // TOML keys are always text, so `prices[2]` finds the key "2".
        if let Some(member) = value::member(target, &value::text(key)) {
            return Some(member.clone());
        }
        let (_, member) = table.iter().find(|(name, _)| name.as_value() == *key)?;
        Some(member.clone())
    } else if let Some(items) = target.as_array() {
        items.get(index_from_start(key, items.len())?).cloned()
    } else {
        let text = target.as_str()?;
        let index = index_from_start(key, text.chars().count())?;
        text.chars().nth(index).map(Value::from)
    }
}

/// The index that `key` means among `length` items. A negative key counts from the end.
fn index_from_start(key: &Value, length: usize) -> Option<usize> {
    let index = key.as_i64()?;
    let distance = usize::try_from(index.unsigned_abs()).ok()?;
    if index < 0 { length.checked_sub(distance) } else { Some(distance) }
}

fn no_such_member(target: &Value, key: &Value) -> RenderError {
    RenderError::BadValue(if target.is_map() {
        let hint = suggest(&value::text(key), value::members(target).map(|(name, _)| name));
        format!("there is no `{key}` here; {hint}")
    } else {
        format!("{} is not a table, so it has no `{key}`", quoted(target))
    })
}

/// A table without the members that it leaves out. Any other value is returned as it is.
pub fn without_left_out(value: &Value) -> Value {
    let Some(table) = value.as_map() else { return value.clone() };
    let given: Map = table
        .iter()
        .filter(|(_, member)| !member.is_none())
        .map(|(key, member)| (key.clone(), member.clone()))
        .collect();
    Value::from(given)
}

/// What `for item in list` runs over.
pub fn loop_items(list: &Value, strictness: Strictness) -> RenderResult<Value> {
    iterable(list, value::list([]), strictness)
}

/// What `for key, value in table` runs over.
pub fn loop_pairs(table: &Value, strictness: Strictness) -> RenderResult<Value> {
    iterable(table, Value::from(Map::new()), strictness)
}

fn iterable(collection: &Value, empty: Value, strictness: Strictness) -> RenderResult<Value> {
    budget::spend(1 + collection.len().unwrap_or(0))?;
    if collection.is_none() { strictness.left_out(empty) } else { Ok(without_left_out(collection)) }
}

/// The `end` of a `range`. A range up to a value that is left out is empty.
pub fn range_end(end: &Value, strictness: Strictness) -> RenderResult<Value> {
    match value::as_number(end) {
        Some(number) => Ok(value::number(number)),
        None if end.is_none() => strictness.left_out(Value::from(0)),
        None => Ok(end.clone()),
    }
}
