//! The `__apply` filter, through which rewritten code calls every filter that a designer names.
//! It charges the budget, and lets a left-out value pass through.

use std::sync::Arc;

use tera::{Kwargs, State, Value};

use super::error::{RenderError, RenderResult};
use super::escape::Dialect;
use super::{access, budget, markup, value};

/// The argument of `__apply` that names the filter to call.
pub const FILTER_ARGUMENT: &str = "__filter";

/// Tera's filters that take only text.
pub const TEXT_FILTERS: [&str; 8] =
    ["upper", "lower", "title", "capitalize", "trim", "truncate", "replace", "split"];

/// Calls the named filter with the remaining arguments, unless its input is left out.
pub fn apply(input: &Value, args: &Kwargs, state: &State, dialect: Dialect) -> RenderResult<Value> {
    let filter = args.must_get::<String>(FILTER_ARGUMENT)?;
    pay_in_advance(&filter, input, args)?;
    let is_blank = value::is_absent(input) || input.as_str() == Some("");
    let input = if filter == "default" && is_blank {
        Value::undefined()
    } else if input.is_undefined() {
        return Err(RenderError::NoValue);
    } else if input.is_none() {
        return Ok(Value::none());
    } else if TEXT_FILTERS.contains(&filter.as_str()) && (input.is_number() || input.is_bool()) {
        Value::from(value::text(input))
    } else {
        access::without_left_out(input)
    };
    let result = markup::apply(&filter, &input, remaining_arguments(args), state, dialect)?;
    Ok(match result.as_f64() {
        Some(number) if result.is_f64() => value::number(number),
        _ => result,
    })
}

fn remaining_arguments(args: &Kwargs) -> Kwargs {
    let remaining = args
        .iter()
        .filter(|(name, _)| name.as_str() != Some(FILTER_ARGUMENT))
        .map(|(name, argument)| (name.clone(), argument.clone()));
    Kwargs::new(Arc::new(remaining.collect()))
}

/// Pays for a filter before it runs, since the output of some can dwarf their input.
fn pay_in_advance(filter: &str, input: &Value, args: &Kwargs) -> RenderResult<()> {
    const DEFAULT_INDENT: usize = 4;
    /// Each byte of the text may become a value of its own.
    const BYTES_PER_SPLIT_ITEM: usize = 16;
    let length_of = |name: &str| args.get::<&str>(name).ok().flatten().map_or(0, str::len);
    let size = input.as_str().map_or_else(|| input.len().unwrap_or(0), str::len);
    let growth = match filter {
        // These do not go through the whole of their input.
        "length" | "first" | "last" | "nth" | "get" | "keys" | "copies" | "default" => {
            return budget::spend(1);
        }
        "replace" => {
            let most_matches = size / length_of("from").max(1) + 1;
            most_matches.saturating_mul(length_of("to"))
        }
        "join" => size.saturating_mul(length_of("sep")),
        "indent" => {
            let width = args.get::<usize>("width").ok().flatten().unwrap_or(DEFAULT_INDENT);
            size.saturating_mul(width)
        }
        "split" => size.saturating_mul(BYTES_PER_SPLIT_ITEM),
        _ => 0,
    };
    budget::spend_on_text(growth)?;
    budget::spend_on_value(input)
}
