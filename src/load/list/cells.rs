//! What the text of one cell means: a number, a yes or a no, a list, or a declared value.

use unicode_normalization::UnicodeNormalization;

use crate::expr::{Value, value};
use crate::game::FieldType;
use crate::load::fields::FieldDeclaration;

/// What a spreadsheet shows for a formula that fails. LibreOffice also has codes like `Err:502`.
const FORMULA_ERRORS: [&str; 10] = [
    "#REF!", "#DIV/0!", "#N/A", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
    "#CALC!",
];
/// A list in a cell is split at the first of these that it holds, or else at commas.
const ITEM_SEPARATORS: [char; 3] = ['\n', ';', '|'];
const DIGITS_IN_GROUP: usize = 3;

/// Reads text as a number if that number prints the same. `007`, `+1` and `2,5` become numbers
/// that keep their spelling, and anything else stays text.
pub fn number_or_text(text: &str, has_decimal_comma: bool) -> Value {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite()).map(value::number);
    if let Some(number) = number
        && value::text(&number) == text
    {
        return number;
    }
    let has_lone_comma = text.matches(',').count() == 1 && !text.contains('.');
    if has_lone_comma && !has_decimal_comma {
        return text.into();
    }
    value::spelt_number(text).unwrap_or_else(|| text.into())
}

/// The whole number that text such as `1,000` is, if its one `mark` groups thousands. Such text is
/// ambiguous: it is a thousand in London and one in Lyon.
pub fn as_thousands(text: &str, mark: char) -> Option<i64> {
    let (before, after) = text.split_once(mark)?;
    let leading_digits = before.trim_start_matches(['-', '+']);
    let is_grouped = (1..=DIGITS_IN_GROUP).contains(&leading_digits.len())
        && !leading_digits.starts_with('0')
        && after.len() == DIGITS_IN_GROUP
        && after.starts_with(|c: char| c.is_ascii_digit());
    if is_grouped { format!("{before}{after}").parse().ok() } else { None }
}

/// Whether text such as `2,5` or `1.200,50` can only be a number with a decimal comma.
pub fn proves_decimal_comma(text: &str) -> bool {
    text.matches(',').count() == 1
        && text.rfind(',') > text.rfind('.')
        && as_thousands(text, ',').is_none()
        && value::spelt_number(text).is_some()
}

/// Reads `yes`, `no`, `true` or `false`, in any letter case.
pub fn yes_or_no(text: &str) -> Option<bool> {
    value::truth(&text.to_lowercase())
}

/// Like `yes_or_no`, with the short marks that only a field declared as `boolean` takes.
fn declared_yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "y" | "x" | "1" | "✓" => Some(true),
        "n" | "-" | "0" => Some(false),
        word => value::truth(word),
    }
}

/// Whether this is what a spreadsheet shows for a formula that fails.
pub fn is_formula_error(text: &str) -> bool {
    FORMULA_ERRORS.contains(&text)
        || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

/// A cell's text trimmed, with its accents composed, and without the apostrophe that keeps a
/// spreadsheet from running it as a formula.
pub fn cleaned(text: &str) -> String {
    let mut text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
    if let Some(rest) = text.strip_prefix('\'')
        && rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
    {
        text = rest;
    }
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// Text as it is compared with a header or a sheet's name: trimmed, and in lower case.
pub fn loosely(text: &str) -> String {
    text.trim().to_lowercase()
}

fn without_case_or_spacing(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace() && *c != '_').flat_map(char::to_lowercase).collect()
}

/// The one of a field's declared values that the text stands for, in any letter case and spacing.
fn matching_choice(text: &str, declaration: &FieldDeclaration) -> Option<Value> {
    let choices = declaration.values.as_ref()?;
    if let Some(exact) = choices.iter().find(|choice| value::text(choice) == text) {
        return Some(exact.clone());
    }
    let loose = without_case_or_spacing(text);
    choices.iter().find(|choice| without_case_or_spacing(&value::text(choice)) == loose).cloned()
}

/// Reads a cell of a declared field. `read_undeclared` reads text that the declaration leaves open.
pub fn read_declared(
    text: &str,
    declaration: &FieldDeclaration,
    read_undeclared: impl Fn(&str) -> Value,
) -> Value {
    let read_item =
        |item: &str| matching_choice(item, declaration).unwrap_or_else(|| read_undeclared(item));
    match declaration.field_type {
        Some(FieldType::Text) => matching_choice(text, declaration).unwrap_or_else(|| text.into()),
        Some(FieldType::Boolean) => {
            declared_yes_or_no(text).map_or_else(|| text.into(), Value::from)
        }
        Some(FieldType::List) => {
            let separator = ITEM_SEPARATORS.into_iter().find(|mark| text.contains(*mark));
            let items = text.split(separator.unwrap_or(',')).map(str::trim);
            value::list(items.filter(|item| !item.is_empty()).map(read_item))
        }
        _ => read_item(text),
    }
}
