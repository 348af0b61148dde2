//! Helpers for Tera's values, which also hold the cards' fields. A left-out value is `none`.

use std::cmp::Ordering;

use tera::value::Key;
use tera::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use crate::diag::excerpt;
use crate::units::rounded;

/// Hides the noise of binary fractions: `0.1 + 0.2` prints `0.3`.
const DECIMALS: usize = 9;

pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
    Value::from(
        entries.into_iter().map(|(key, value)| (Key::from(key.into()), value)).collect::<Map>(),
    )
}

pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::from(items.into_iter().collect::<Vec<_>>())
}

/// A whole number is always an integer, so that it prints and compares as one.
pub fn number(number: f64) -> Value {
    const LARGEST_EXACT: f64 = 9e15;
    let whole = number.round();
    if (number - whole).abs() < 1e-10 && whole.abs() < LARGEST_EXACT {
        Value::from(whole as i64)
    } else {
        Value::from(number)
    }
}

fn parse_spelt(text: &str) -> Option<f64> {
    let text: String = text.nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
    let is_decimal =
        |(at, mark): &(usize, char)| matches!(mark, '.' | ',') && text.find(*mark) == Some(*at);
    let point = text.char_indices().rfind(|(_, c)| matches!(c, '.' | ',')).filter(is_decimal);
    let (whole, fraction) =
        point.map_or((text.as_str(), None), |(at, _)| (&text[..at], Some(&text[at + 1..])));
    let groups: Vec<&str> = whole.split([',', '.', ' ']).collect();
    let is_grouped = groups[1..]
        .iter()
        .all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
        && (groups.len() == 1 || (1..=4).contains(&groups[0].len()));
    let plain = groups.concat() + &fraction.map_or(String::new(), |digits| format!(".{digits}"));
    plain
        .parse()
        .ok()
        .filter(|number: &f64| is_grouped && number.is_finite() && fraction != Some(""))
}

/// A cell like `007` or `2,5`, which prints as it was typed and counts as a number. Tera's values
/// cannot be extended, so it is text that is marked safe, as digits are.
pub fn spelt_number(text: &str) -> Option<Value> {
    let starts_well = text.starts_with(|c: char| c.is_numeric() || "+-−.".contains(c));
    (starts_well && parse_spelt(text).is_some()).then(|| Value::safe_string(text))
}

/// A number, or what a `spelt_number` spells.
pub fn as_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| parse_spelt(value.as_str().filter(|_| value.is_safe())?))
}

/// What a word for yes or no means.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

pub fn is_absent(value: &Value) -> bool {
    value.is_none() || value.is_undefined()
}

/// A table's value for `key`, if it has the key.
pub fn member<'a>(table: &'a Value, key: &'a str) -> Option<&'a Value> {
    table.as_map()?.get(&Key::Str(key))
}

pub fn members(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    table.as_map().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

/// A table's members, with those of an inner table under names like `adds.food`.
pub fn flattened(table: &Value) -> Vec<(String, &Value)> {
    let mut all = Vec::new();
    for (name, own) in members(table) {
        match own.is_map() {
            true => all.extend(
                flattened(own).into_iter().map(|(key, inner)| (format!("{name}.{key}"), inner)),
            ),
            false => all.push((name.to_owned(), own)),
        }
    }
    all
}

/// A list's items, or else the value alone; nothing if it is left out.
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
        let given = map.iter().filter(|(_, value)| !is_absent(value));
        given.map(|(key, value)| format!("{key} {}", text(value))).collect::<Vec<_>>().join(", ")
    } else {
        value
            .as_f64()
            .filter(|_| value.is_f64())
            .map_or_else(|| value.to_string(), |number| rounded(number, DECIMALS))
    }
}

/// The value for a message: text is quoted, so that `"3"` and `3` look different.
pub fn quoted(value: &Value) -> String {
    const LONGEST: usize = 60;
    let short = excerpt(&text(value), LONGEST);
    match value {
        _ if is_absent(value) => "left out".to_owned(),
        _ if value.is_string() => format!("\"{short}\""),
        _ if value.is_array() => format!("[{short}]"),
        _ if value.is_map() => format!("{{{short}}}"),
        _ => short,
    }
}

/// A total order, with numbers before text.
pub fn order(left: &Value, right: &Value) -> Ordering {
    match (as_number(left), as_number(right)) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        (a, b) => (a.is_none(), text(left)).cmp(&(b.is_none(), text(right))),
    }
}

/// One value with every key that any of `values` has, at every depth.
pub fn merged<'a>(values: impl IntoIterator<Item = &'a Value>) -> Value {
    let given: Vec<&Value> = values.into_iter().filter(|value| !is_absent(value)).collect();
    if given.iter().any(|value| value.is_map()) {
        let mut by_key = indexmap::IndexMap::<&str, Vec<&Value>>::new();
        for (key, value) in given.iter().flat_map(|value| members(value)) {
            by_key.entry(key).or_default().push(value);
        }
        table(by_key.into_iter().map(|(key, values)| (key, merged(values))))
    } else if given.iter().any(|value| value.is_array()) {
        list([merged(given.iter().flat_map(|value| items(value)).collect::<Vec<_>>())])
    } else {
        given.first().map_or_else(Value::none, |value| (*value).clone())
    }
}

/// `value`, with `none` for each key that only `sample` has. A key that is still missing
/// afterwards is a misspelling, not something that this card leaves out.
pub fn padded(value: &Value, sample: &Value) -> Value {
    match (value.as_array(), sample.as_array()) {
        (Some(items), Some([item_sample])) if item_sample.is_map() => {
            list(items.iter().map(|item| padded(item, item_sample)))
        }
        _ if value.is_map() && sample.is_map() => {
            let own = members(value).map(|(key, own)| {
                (key, member(sample, key).map_or_else(|| own.clone(), |sample| padded(own, sample)))
            });
            let missing = members(sample)
                .filter(|(key, _)| member(value, key).is_none())
                .map(|(key, _)| (key, Value::none()));
            table(own.chain(missing))
        }
        _ => value.clone(),
    }
}
