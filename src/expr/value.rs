//! Helpers for Tera's values, which also hold the cards' fields. A left-out value is `none`.

use std::cmp::Ordering;

use indexmap::IndexMap;
use tera::value::Key;
use tera::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use crate::diag::excerpt;
use crate::units::rounded;

/// Numbers print with at most this many decimals, so that `0.1 + 0.2` prints as `0.3`.
pub(super) const DECIMALS: usize = 9;
/// Numbers that are closer than this differ only by the noise of binary fractions.
pub(super) const TOLERANCE: f64 = 1e-10;

/// A table with these members. Of two with the same name, the later value wins.
pub fn table<K: Into<String>>(members: impl IntoIterator<Item = (K, Value)>) -> Value {
    let map: Map = members.into_iter().map(|(key, value)| (Key::from(key.into()), value)).collect();
    Value::from(map)
}

/// A list of these items.
pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::from(items.into_iter().collect::<Vec<_>>())
}

/// A number as a value. A whole number is always an integer, so that it prints and compares as one.
pub fn number(number: f64) -> Value {
    /// An `f64` holds every whole number up to about this.
    const LARGEST_EXACT: f64 = 9e15;
    let whole = number.round();
    if (number - whole).abs() < TOLERANCE && whole.abs() < LARGEST_EXACT {
        Value::from(whole as i64)
    } else {
        Value::from(number)
    }
}

/// Splits a number at its decimal mark, which is its last `.` or `,` if that mark occurs only once.
fn split_decimals(text: &str) -> Option<(&str, &str)> {
    let position = text.rfind(['.', ','])?;
    let whole = &text[..position];
    let mark = &text[position..=position];
    if whole.contains(mark) { None } else { Some((whole, &text[position + 1..])) }
}

/// The whole part of a number without its separators, if they stand between groups of three digits.
fn ungrouped(whole: &str) -> Option<String> {
    const GROUP_LENGTH: usize = 3;
    /// The first group may also have a sign.
    const LONGEST_FIRST_GROUP: usize = GROUP_LENGTH + 1;
    let groups: Vec<&str> = whole.split([',', '.', ' ']).collect();
    let (first, later) = groups.split_first()?;
    let is_full = |group: &&str| {
        group.len() == GROUP_LENGTH && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let starts_well = later.is_empty() || (1..=LONGEST_FIRST_GROUP).contains(&first.len());
    (starts_well && later.iter().all(is_full)).then(|| groups.concat())
}

/// Reads a number as people of various countries write it, such as `1,234.5` or `1 234,5`.
fn parse_spelt(text: &str) -> Option<f64> {
    let text: String = text.nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
    let plain = match split_decimals(&text) {
        Some((_, "")) => return None,
        Some((whole, decimals)) => format!("{}.{decimals}", ungrouped(whole)?),
        None => ungrouped(&text)?,
    };
    let number: f64 = plain.parse().ok()?;
    number.is_finite().then_some(number)
}

/// The value of a cell like `007` or `2,5`, which prints as it was typed and counts as a number.
/// Tera's values cannot be extended, so it is text that is marked safe, as digits are.
pub fn spelt_number(text: &str) -> Option<Value> {
    let starts_well = text.starts_with(|c: char| c.is_numeric() || "+-−.".contains(c));
    (starts_well && parse_spelt(text).is_some()).then(|| Value::safe_string(text))
}

/// The number that a value is, or that it spells if it is a [`spelt_number`].
pub fn as_number(value: &Value) -> Option<f64> {
    match value.as_str() {
        Some(text) if value.is_safe() => parse_spelt(text),
        _ => value.as_f64(),
    }
}

/// What a word for yes or no means.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

/// Whether a value is left out or undefined.
pub fn is_absent(value: &Value) -> bool {
    value.is_none() || value.is_undefined()
}

/// A table's value for `key`, if it has the key.
pub fn member<'a>(table: &'a Value, key: &'a str) -> Option<&'a Value> {
    table.as_map()?.get(&Key::Str(key))
}

/// The names and values of a table, in order. Any other value has none.
pub fn members(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    table.as_map().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

/// A table's members, with those of an inner table under names like `adds.food`.
pub fn flattened(table: &Value) -> Vec<(String, &Value)> {
    let mut flat = Vec::new();
    for (name, member) in members(table) {
        if member.is_map() {
            for (inner_name, inner) in flattened(member) {
                flat.push((format!("{name}.{inner_name}"), inner));
            }
        } else {
            flat.push((name.to_owned(), member));
        }
    }
    flat
}

/// A list's items, or else the value alone. A value that is left out has no items.
pub fn items(value: &Value) -> &[Value] {
    match value.as_array() {
        Some(items) => items,
        None if is_absent(value) => &[],
        None => std::slice::from_ref(value),
    }
}

/// The value as it prints.
pub fn text(value: &Value) -> String {
    if let Some(text) = value.as_str() {
        text.to_owned()
    } else if let Some(items) = value.as_array() {
        items.iter().map(text).collect::<Vec<_>>().join(", ")
    } else if let Some(map) = value.as_map() {
        let given = map.iter().filter(|(_, member)| !is_absent(member));
        given.map(|(key, member)| format!("{key} {}", text(member))).collect::<Vec<_>>().join(", ")
    } else if value.is_f64()
        && let Some(number) = value.as_f64()
    {
        number_text(number)
    } else {
        value.to_string()
    }
}

/// A number as it prints. A large one gets fewer decimals, since its last would be noise.
fn number_text(number: f64) -> String {
    /// An `f64` keeps this many decimal digits, whatever they are.
    const EXACT_DIGITS: usize = 15;
    const FEWEST_DECIMALS: usize = 2;
    let whole_digits = (number.abs().log10() as usize).saturating_add(1);
    match EXACT_DIGITS.saturating_sub(whole_digits) {
        // This gives the fewest digits that stand for the same number.
        ..FEWEST_DECIMALS => number.to_string(),
        decimals => rounded(number, decimals.min(DECIMALS)),
    }
}

/// The number that prints like this one, which is 0.3 for the sum of 0.1 and 0.2.
pub(super) fn without_noise(number: f64) -> f64 {
    number_text(number).parse().unwrap_or(number)
}

/// The value for a message. Text is quoted, so that `"3"` and `3` look different.
pub fn quoted(value: &Value) -> String {
    const LONGEST: usize = 60;
    if is_absent(value) {
        return "left out".to_owned();
    }
    let short = excerpt(&text(value), LONGEST);
    if value.is_string() {
        format!("\"{short}\"")
    } else if value.is_array() {
        format!("[{short}]")
    } else if value.is_map() {
        format!("{{{short}}}")
    } else {
        short
    }
}

/// A total order of values, with numbers before text.
pub fn order(left: &Value, right: &Value) -> Ordering {
    match (as_number(left), as_number(right)) {
        (Some(left), Some(right)) => left.total_cmp(&right),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => text(left).cmp(&text(right)),
    }
}

/// One value with every key that any of `values` has, at every depth. Lists merge into a list of
/// one item.
pub fn merged<'a>(values: impl IntoIterator<Item = &'a Value>) -> Value {
    let given: Vec<&Value> = values.into_iter().filter(|value| !is_absent(value)).collect();
    if given.iter().any(|value| value.is_map()) {
        let mut by_key = IndexMap::<&str, Vec<&Value>>::new();
        for (key, member) in given.iter().flat_map(|value| members(value)) {
            by_key.entry(key).or_default().push(member);
        }
        table(by_key.into_iter().map(|(key, values)| (key, merged(values))))
    } else if given.iter().any(|value| value.is_array()) {
        let all_items: Vec<&Value> = given.iter().flat_map(|value| items(value)).collect();
        list([merged(all_items)])
    } else {
        given.first().map_or_else(Value::none, |value| (*value).clone())
    }
}

/// `value`, with `none` for each key that only `sample` has. A key that is still missing
/// afterwards is a misspelling, not something that this card leaves out.
pub fn padded(value: &Value, sample: &Value) -> Value {
    if let Some(items) = value.as_array()
        && let Some([item_sample]) = sample.as_array()
        && item_sample.is_map()
    {
        list(items.iter().map(|item| padded(item, item_sample)))
    } else if value.is_map() && sample.is_map() {
        let given = members(value).map(|(key, given)| match member(sample, key) {
            Some(member_sample) => (key, padded(given, member_sample)),
            None => (key, given.clone()),
        });
        let missing = members(sample)
            .filter(|(key, _)| member(value, key).is_none())
            .map(|(key, _)| (key, Value::none()));
        table(given.chain(missing))
    } else {
        value.clone()
    }
}
