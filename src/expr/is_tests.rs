//! The tests that follow `is`, as in `cost is odd`, where ours replace Tera's.

use tera::{Kwargs, Value};

use super::error::{RenderError, RenderResult};
use super::operators;
use super::value::{self, quoted};

type IsTest = fn(&Value, &Kwargs) -> RenderResult<bool>;

/// Each test by its name. None of them is called on a value that is left out.
pub const REPLACED: [(&str, IsTest); 6] = [
    ("odd", odd),
    ("even", even),
    ("divisible_by", divisible_by),
    ("starting_with", starting_with),
    ("ending_with", ending_with),
    ("containing", containing),
];

fn whole_number(number: &Value) -> RenderResult<i64> {
    number
        .as_i64()
        .ok_or_else(|| RenderError::BadValue(format!("{} is not a whole number", quoted(number))))
}

fn odd(number: &Value, _: &Kwargs) -> RenderResult<bool> {
    Ok(whole_number(number)? % 2 != 0)
}

fn even(number: &Value, _: &Kwargs) -> RenderResult<bool> {
    Ok(whole_number(number)? % 2 == 0)
}

fn divisible_by(number: &Value, args: &Kwargs) -> RenderResult<bool> {
    Ok(whole_number(number)?.checked_rem(args.must_get("divisor")?) == Some(0))
}

fn starting_with(text: &Value, args: &Kwargs) -> RenderResult<bool> {
    Ok(value::text(text).starts_with(args.must_get::<&str>("pat")?))
}

fn ending_with(text: &Value, args: &Kwargs) -> RenderResult<bool> {
    Ok(value::text(text).ends_with(args.must_get::<&str>("pat")?))
}

fn containing(container: &Value, args: &Kwargs) -> RenderResult<bool> {
    operators::contains(container, &args.must_get("pat")?)
}
