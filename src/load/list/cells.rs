//! What a typed cell means.

use unicode_normalization::UnicodeNormalization;

use crate::expr::{Value, value};
use crate::load::fields::{Declaration, FieldType};

/// A number if it reads back the same. `007`, `+1` and `2,5` keep their spelling, and still count.
pub fn number_or_text(text: &str, has_decimal_comma: bool) -> Value {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite()).map(value::number);
    let is_lone_comma = text.matches(',').count() == 1 && !text.contains('.');
    match number.filter(|number| value::text(number) == text) {
        Some(number) => number,
        None if has_decimal_comma || !is_lone_comma => {
            value::spelt_number(text).unwrap_or_else(|| text.into())
        }
        None => text.into(),
    }
}

/// `1,000` is a thousand in London and one in Lyon. This gives the thousand.
pub fn as_thousands(text: &str, mark: char) -> Option<i64> {
    let (before, after) = text.split_once(mark)?;
    let lead = before.trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && after.len() == 3
        && after.starts_with(|c: char| c.is_ascii_digit());
    format!("{before}{after}").parse().ok().filter(|_| is_grouped)
}

pub fn truth(text: &str, is_declared: bool) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "y" | "x" | "1" | "✓" if is_declared => Some(true),
        "n" | "-" | "0" if is_declared => Some(false),
        word => value::truth(word),
    }
}

pub fn is_error(text: &str) -> bool {
    [
        "#REF!", "#DIV/0!", "#N/A", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
        "#CALC!",
    ]
    .contains(&text)
        || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

/// Trimmed, with accents composed, and without the apostrophe that keeps a formula as text.
pub fn cleaned(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
    let guarded = text
        .strip_prefix('\'')
        .filter(|rest| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']));
    let text = guarded.unwrap_or(text);
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// The declared value that the text stands for, in any letter case and spacing.
pub fn declared_value(text: &str, declaration: &Declaration) -> Option<Value> {
    let loosely = |text: &str| {
        text.nfkc()
            .filter(|c| !c.is_whitespace() && *c != '_')
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let values = declaration.values.as_ref()?;
    let exact = values.iter().find(|choice| value::text(choice) == text);
    exact
        .or_else(|| values.iter().find(|choice| loosely(&value::text(choice)) == loosely(text)))
        .cloned()
}

/// A cell of a declared field. `plain` reads a cell that has no declaration.
pub fn declared(text: &str, declaration: &Declaration, plain: &dyn Fn(&str) -> Value) -> Value {
    let one = |text: &str| declared_value(text, declaration).unwrap_or_else(|| plain(text));
    match declaration.kind {
        Some(FieldType::Text) => declared_value(text, declaration).unwrap_or_else(|| text.into()),
        Some(FieldType::Boolean) => truth(text, true).map_or_else(|| text.into(), Value::from),
        Some(FieldType::List) => {
            let separator = ['\n', ';', '|']
                .into_iter()
                .find(|separator| text.contains(*separator))
                .unwrap_or(',');
            value::list(
                text.split(separator).map(str::trim).filter(|item| !item.is_empty()).map(one),
            )
        }
        _ => one(text),
    }
}
