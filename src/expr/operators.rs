//! The binary operators, which rewritten code calls as filters in place of Tera's.
//!
//! What is computed from a left-out value is left out too. Ordering or searching one is false in
//! a template, and stops a rule.

use std::cmp::Ordering;

use tera::Value;

use super::error::{RenderError, RenderResult};
use super::escape::Dialect;
use super::strictness::Strictness;
use super::value::{self, is_absent, quoted};
use super::{budget, markup};

/// Each operator, and the filter that stands for it.
pub const BINARY: [(&str, &str); 15] = [
    ("+", "__add"),
    ("-", "__subtract"),
    ("*", "__multiply"),
    ("/", "__divide"),
    ("//", "__divide_whole"),
    ("%", "__remainder"),
    ("**", "__power"),
    ("~", "__concatenate"),
    ("==", "__equal"),
    ("!=", "__unequal"),
    ("<", "__below"),
    ("<=", "__at_most"),
    (">", "__above"),
    (">=", "__at_least"),
    ("in", "__in"),
];

/// Evaluates `left operator right`, for one of the operators in [`BINARY`].
pub fn binary(
    operator: &'static str,
    left: &Value,
    right: &Value,
    strictness: Strictness,
    dialect: Dialect,
) -> RenderResult<Value> {
    budget::spend(1)?;
    let allows_undefined = matches!(operator, "==" | "!=") && strictness == Strictness::Template;
    if (left.is_undefined() || right.is_undefined()) && !allows_undefined {
        return Err(RenderError::NoValue);
    }
    let is_left_out = left.is_none() || right.is_none();
    let words = |side| markup::for_comparing(side, dialect);
    Ok(match operator {
        "==" | "!=" => {
            budget::spend_on_value(left)?;
            let are_equal = is_equal(&words(left)?, &words(right)?);
            Value::from(if operator == "==" { are_equal } else { !are_equal })
        }
        "in" if right.is_none() => Value::from(strictness.left_out(false)?),
        "in" => Value::from(!left.is_none() && contains(&words(right)?, &words(left)?)?),
        "<" | "<=" | ">" | ">=" if is_left_out => Value::from(strictness.left_out(false)?),
        "<" => Value::from(order(left, right)?.is_lt()),
        "<=" => Value::from(order(left, right)?.is_le()),
        ">" => Value::from(order(left, right)?.is_gt()),
        ">=" => Value::from(order(left, right)?.is_ge()),
        _ if is_left_out => Value::none(),
        "~" => {
            budget::spend_on_value(left)?;
            budget::spend_on_value(right)?;
            markup::concatenated(left, right, dialect)?
        }
        _ => arithmetic(operator, left, right)?,
    })
}

fn arithmetic(operator: &'static str, left: &Value, right: &Value) -> RenderResult<Value> {
    let (Some(left), Some(right)) = (value::as_number(left), value::as_number(right)) else {
        return Err(RenderError::NeedsNumbers {
            operator,
            left: quoted(left),
            right: quoted(right),
        });
    };
    if right == 0.0 && matches!(operator, "/" | "//" | "%") {
        return Err(RenderError::BadValue("this divides by zero".to_owned()));
    }
    let result = match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "//" => exact_quotient(left, right).unwrap_or(left.div_euclid(right)),
        "%" if exact_quotient(left, right).is_some() => 0.0,
        "%" => left.rem_euclid(right),
        "**" => left.powf(right),
        _ => unreachable!("`binary` handles `{operator}` itself"),
    };
    if !result.is_finite() {
        let message = format!("{left} {operator} {right} is too large, or not a number");
        return Err(RenderError::BadValue(message));
    }
    Ok(value::number(result))
}

/// How many times a fraction goes into a number, if nothing but noise is left over: 0.1 goes into
/// 0.3 three times.
fn exact_quotient(dividend: f64, divisor: f64) -> Option<f64> {
    let quotient = value::without_noise(dividend / divisor);
    (divisor.fract() != 0.0 && quotient.fract() == 0.0).then_some(quotient)
}

/// Compares numbers as they print, so that `0.1 + 0.2` equals `0.3`.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (value::as_number(left), value::as_number(right)) {
        (Some(left), Some(right)) if (left - right).abs() < value::TOLERANCE => {
            Some(Ordering::Equal)
        }
        (Some(left), Some(right)) => left.partial_cmp(&right),
        _ => left.partial_cmp(right),
    }
}

fn order(left: &Value, right: &Value) -> RenderResult<Ordering> {
    compare(left, right).ok_or_else(|| {
        RenderError::BadValue(format!("cannot order {} and {}", quoted(left), quoted(right)))
    })
}

/// A number equals the text that spells it, and so does a yes or a no.
fn is_equal(left: &Value, right: &Value) -> bool {
    left == right || is_spelt_by(left, right) || is_spelt_by(right, left)
}

/// Whether `meaning` is a number or a yes or a no, and `spelling` is another way to write it.
fn is_spelt_by(meaning: &Value, spelling: &Value) -> bool {
    match spelling.as_str() {
        Some(text) if meaning.is_bool() => value::truth(text) == meaning.as_bool(),
        Some(text) if meaning.is_number() && text == value::text(meaning) => true,
        _ => meaning.is_number() && compare(meaning, spelling) == Some(Ordering::Equal),
    }
}

/// Whether `sought` is part of a text, a key that a table gives, or an item of a list.
pub fn contains(container: &Value, sought: &Value) -> RenderResult<bool> {
    /// Comparing one item costs the budget as much as this much text.
    const BYTES_PER_ITEM: usize = 8;
    budget::spend_on_text(match container.as_str() {
        Some(text) => text.len(),
        None => container.len().unwrap_or(0) * BYTES_PER_ITEM,
    })?;
    if let Some(text) = container.as_str() {
        Ok(text.contains(&value::text(sought)))
    } else if container.is_map() {
        let key = value::text(sought);
        Ok(value::member(container, &key).is_some_and(|member| !is_absent(member)))
    } else if let Some(items) = container.as_array() {
        Ok(items.iter().any(|item| is_equal(item, sought)))
    } else {
        Err(RenderError::BadValue(format!("cannot search in {}", quoted(container))))
    }
}
