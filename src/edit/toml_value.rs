//! A TOML value as the page shows it, and what is typed there as TOML.

use super::column::{Column, ValueKind};
use crate::diag::{Span, toml_text};
use crate::expr::{Value, value};
use crate::load::{Node, NodeContent};

/// The items of a list as it is typed, which is as a spreadsheet's cell would have it.
fn typed_items(text: &str) -> impl Iterator<Item = &str> {
    let separator = ['\n', ';', '|'].into_iter().find(|mark| text.contains(*mark));
    text.split(separator.unwrap_or(',')).map(str::trim).filter(|item| !item.is_empty())
}

/// A value as the text of a cell. The items of a list are parted by a mark that none of them holds.
pub fn shown(value: &Value) -> String {
    let Some(items) = value.as_array() else { return value::text(value) };
    let items: Vec<String> = items.iter().map(value::text).collect();
    let any_has = |marks: &[char]| items.iter().any(|item| item.contains(marks));
    if any_has(&[';']) {
        items.join("\n") + "\n"
    } else if any_has(&[',', '|']) {
        items.join("; ") + ";"
    } else {
        items.join(", ")
    }
}

/// The number that a text stands for, as TOML. Where it may as well be text, as `007` may, it is one
/// only if it prints as it was typed.
fn as_number(text: &str, is_number_wanted: bool) -> Option<String> {
    /// Beyond this, whole numbers lose digits.
    const LARGEST: f64 = 1e15;
    let number = text.parse::<f64>().ok().filter(|number| number.abs() < LARGEST)?;
    if is_number_wanted || value::text(&value::number(number)) == text {
        let is_valid_toml = text.parse::<toml::Value>().is_ok();
        return Some(if is_valid_toml { text.to_owned() } else { number.to_string() });
    }
    None
}

/// One value that is no list. It takes its type and its quotes from `model`, where its kind allows.
fn spelt_item(text: &str, kind: ValueKind, column: &Column, model: Option<&Node>) -> String {
    let choice = column.declared_values.iter().find(|choice| value::text(choice) == text);
    let is_text = match choice {
        Some(choice) => choice.as_str().is_some(),
        None => kind == ValueKind::Text,
    };
    let is_number_wanted = matches!(kind, ValueKind::Integer | ValueKind::Number)
        || model.is_some_and(|model| value::as_number(&model.value()).is_some());
    if !is_text && let Some(number) = as_number(text.trim(), is_number_wanted) {
        return number;
    }
    if kind == ValueKind::Boolean
        && let Some(truth) = value::truth(text)
    {
        return truth.to_string();
    }
    let has_single_quotes = model.is_some_and(|model| model.span.text().starts_with('\''));
    let needs_escapes = text.contains(|c: char| c == '\'' || c.is_control());
    if has_single_quotes && !needs_escapes { format!("'{text}'") } else { toml_text::string(text) }
}

/// What stands in a list before its first item, between each two, and after its last.
fn gaps_in<'a>(list: &'a Span, items: &[Node]) -> Vec<&'a str> {
    let mut gaps = Vec::new();
    let mut start = list.range.start;
    for item in items {
        gaps.push(&list.source.text[start..item.span.range.start]);
        start = item.span.range.end;
    }
    gaps.push(&list.source.text[start..list.range.end]);
    gaps
}

/// A list that is laid out as `old` is, in which the items that stay are spelt as they were. It is
/// `None` if `old` holds a comment, since there is no telling which item that belongs to.
fn spelt_list(text: &str, column: &Column, old: Option<&Node>) -> Option<String> {
    let old_items = match old.map(|node| &node.content) {
        Some(NodeContent::List(items)) => &items[..],
        _ => &[],
    };
    let gaps = match old {
        Some(list) if !old_items.is_empty() => gaps_in(&list.span, old_items),
        _ => Vec::new(),
    };
    if gaps.iter().any(|gap| gap.contains('#')) {
        return None;
    }
    let has_only_text =
        !old_items.is_empty() && old_items.iter().all(|item| item.as_str().is_some());
    let kind = if has_only_text { ValueKind::Text } else { ValueKind::Any };
    let spelt = |item: &str| match old_items.iter().find(|old| value::text(&old.value()) == item) {
        Some(old) => old.span.text().to_owned(),
        None => spelt_item(item, kind, column, old_items.first()),
    };
    let items: Vec<String> = typed_items(text).map(spelt).collect();
    let opening = gaps.first().unwrap_or(&"[");
    let between = if old_items.len() > 1 { gaps[1] } else { ", " };
    let closing = gaps.last().unwrap_or(&"]");
    Some(format!("{opening}{}{closing}", items.join(between)))
}

/// What is typed for a field, as TOML that takes the place of `old`.
pub fn spelt(text: &str, column: &Column, old: Option<&Node>) -> Option<String> {
    match column.kind {
        ValueKind::List => spelt_list(text, column, old),
        kind => Some(spelt_item(text, kind, column, old)),
    }
}
