//! The filters that rewritten expressions call in place of Tera's operators.
//!
//! What is computed from a left-out value is left out too. Ordering, searching or looking into
//! one is false in a template, and raises [`LEFT_OUT`] in a rule.

use std::cmp::Ordering;

use tera::{Error, Kwargs, Map, State, Tera, TeraResult, Value};

use super::budget;
use super::value::{self, is_absent, quoted};
use crate::diag::suggest;

pub const LEFT_OUT: &str = "a value is left out";
pub const NEEDS_NUMBERS: &str = "needs numbers";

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Template,
    Rule,
}

impl Strictness {
    /// `answer`, unless this is a rule.
    fn left_out<T>(self, answer: T) -> TeraResult<T> {
        if self == Strictness::Rule { Err(Error::message(LEFT_OUT)) } else { Ok(answer) }
    }
}

pub fn no_value() -> Error {
    Error::message(
        "this has no value: a key is not in its table, or a name was not set; a component sees only its arguments, such as `@vars`",
    )
}

fn arithmetic(operator: &str, left: &Value, right: &Value) -> TeraResult<Value> {
    let (Some(a), Some(b)) = (value::as_number(left), value::as_number(right)) else {
        return Err(Error::message(format!(
            "`{operator}` {NEEDS_NUMBERS}, but has {} and {}",
            quoted(left),
            quoted(right)
        )));
    };
    if b == 0.0 && matches!(operator, "/" | "//" | "%") {
        return Err(Error::message("this divides by zero"));
    }
    let result = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "//" => a.div_euclid(b),
        "%" => a.rem_euclid(b),
        _ => a.powf(b),
    };
    if result.is_finite() {
        Ok(value::number(result))
    } else {
        Err(Error::message(format!("{a} {operator} {b} is too large, or not a number")))
    }
}

/// Orders numbers as they print, so that `0.1 + 0.2` equals `0.3`.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (value::as_number(left), value::as_number(right)) {
        (Some(a), Some(b)) if (a - b).abs() < 1e-10 => Some(Ordering::Equal),
        (Some(a), Some(b)) => a.partial_cmp(&b),
        _ => left.partial_cmp(right),
    }
}

/// A number equals the text that spells it, and so does a yes or a no.
fn is_equal(left: &Value, right: &Value) -> bool {
    let spells = |own: &Value, other: &Value| match other.as_str() {
        Some(text) if own.is_bool() => value::truth(text) == own.as_bool(),
        Some(text) if own.is_number() && text == value::text(own) => true,
        _ => own.is_number() && compare(own, other) == Some(Ordering::Equal),
    };
    left == right || spells(left, right) || spells(right, left)
}

fn contains(container: &Value, item: &Value) -> TeraResult<bool> {
    budget::spend_on_text(
        container.as_str().map_or_else(|| container.len().unwrap_or(0) * 8, str::len),
    )?;
    if let Some(text) = container.as_str() {
        Ok(text.contains(&value::text(item)))
    } else if container.is_map() {
        Ok(value::member(container, &value::text(item)).is_some_and(|found| !is_absent(found)))
    } else {
        let items = container
            .as_array()
            .ok_or_else(|| Error::message(format!("cannot search in {}", quoted(container))))?;
        Ok(items.iter().any(|own| is_equal(own, item)))
    }
}

fn binary(
    operator: &str,
    left: &Value,
    right: &Value,
    strictness: Strictness,
) -> TeraResult<Value> {
    budget::spend(1)?;
    let is_equality = matches!(operator, "==" | "!=");
    if (left.is_undefined() || right.is_undefined())
        && !(is_equality && strictness == Strictness::Template)
    {
        return Err(no_value());
    }
    let is_left_out = left.is_none() || right.is_none();
    Ok(match operator {
        "==" | "!=" => {
            budget::spend_on(left)?;
            Value::from(is_equal(left, right) == (operator == "=="))
        }
        "in" if right.is_none() => Value::from(strictness.left_out(false)?),
        "in" => Value::from(!left.is_none() && contains(right, left)?),
        "<" | "<=" | ">" | ">=" if is_left_out => Value::from(strictness.left_out(false)?),
        "<" | "<=" | ">" | ">=" => {
            let unordered =
                || Error::message(format!("cannot order {} and {}", quoted(left), quoted(right)));
            Value::from(match compare(left, right).ok_or_else(unordered)? {
                Ordering::Less => operator.starts_with('<'),
                Ordering::Equal => operator.ends_with('='),
                Ordering::Greater => operator.starts_with('>'),
            })
        }
        _ if is_left_out => Value::none(),
        "~" => {
            budget::spend_on(left).and_then(|()| budget::spend_on(right))?;
            Value::from(value::text(left) + &value::text(right))
        }
        _ => arithmetic(operator, left, right)?,
    })
}

fn index(target: &Value, key: &Value) -> Value {
    let position = |length: usize| {
        let at = key.as_i64()?;
        if at < 0 {
            length.checked_sub(usize::try_from(at.unsigned_abs()).ok()?)
        } else {
            usize::try_from(at).ok()
        }
    };
    let found = if let Some(map) = target.as_map() {
        // TOML keys are always text, so `prices[2]` finds the key "2".
        value::member(target, &value::text(key)).cloned().or_else(|| {
            map.iter().find(|(own, _)| own.as_value() == *key).map(|(_, found)| found.clone())
        })
    } else if let Some(items) = target.as_array() {
        position(items.len()).and_then(|at| items.get(at).cloned())
    } else {
        target
            .as_str()
            .and_then(|text| text.chars().nth(position(text.chars().count())?).map(Value::from))
    };
    found.unwrap_or_else(Value::undefined)
}

fn look_into(
    filter: &str,
    target: &Value,
    key: &Value,
    strictness: Strictness,
) -> TeraResult<Value> {
    if filter == "__maybe" && is_absent(target) {
        return Ok(Value::none());
    }
    if target.is_undefined() || key.is_undefined() {
        return Err(no_value());
    }
    if target.is_none() || key.is_none() {
        return strictness.left_out(Value::none());
    }
    match index(target, key) {
        found if !found.is_undefined() || filter == "__index" => Ok(found),
        _ if filter != "__member" => Ok(Value::none()),
        _ if target.is_map() => {
            let hint = suggest(&value::text(key), value::members(target).map(|(key, _)| key));
            Err(Error::message(format!("there is no `{key}` here; {hint}")))
        }
        _ => {
            Err(Error::message(format!("{} is not a table, so it has no `{key}`", quoted(target))))
        }
    }
}

/// A table without the keys that it leaves out; any other value as it is.
pub fn given_members(value: &Value) -> Value {
    match value.as_map() {
        Some(map) => Value::from(
            map.iter()
                .filter(|(_, own)| !own.is_none())
                .map(|(key, own)| (key.clone(), own.clone()))
                .collect::<Map>(),
        ),
        None => value.clone(),
    }
}

fn iterable(value: &Value, empty: Value, strictness: Strictness) -> TeraResult<Value> {
    budget::spend(1 + value.len().unwrap_or(0))?;
    if value.is_none() { strictness.left_out(empty) } else { Ok(given_members(value)) }
}

fn register_tests(tera: &mut Tera, strictness: Strictness) {
    type Test = fn(&Value, &Kwargs) -> TeraResult<bool>;
    fn whole(value: &Value) -> TeraResult<i64> {
        value
            .as_i64()
            .ok_or_else(|| Error::message(format!("{} is not a whole number", quoted(value))))
    }
    let tests: [(&str, Test); 6] = [
        ("odd", |value, _| Ok(whole(value)? % 2 != 0)),
        ("even", |value, _| Ok(whole(value)? % 2 == 0)),
        ("divisible_by", |value, args| {
            Ok(whole(value)?.checked_rem(args.must_get("divisor")?) == Some(0))
        }),
        ("starting_with", |value, args| {
            Ok(value::text(value).starts_with(args.must_get::<&str>("pat")?))
        }),
        ("ending_with", |value, args| {
            Ok(value::text(value).ends_with(args.must_get::<&str>("pat")?))
        }),
        ("containing", |value, args| contains(value, &args.must_get("pat")?)),
    ];
    for (name, test) in tests {
        tera.register_test(name, move |value: &Value, args: Kwargs, _: &State| {
            if value.is_none() { strictness.left_out(false) } else { test(value, &args) }
        });
    }
    tera.register_test("defined", |value: &Value, _: Kwargs, _: &State| !is_absent(value));
    tera.register_test("undefined", |value: &Value, _: Kwargs, _: &State| is_absent(value));
}

/// The only argument, even if it is `none` or undefined.
fn argument(args: &Kwargs) -> Value {
    args.iter().next().map_or_else(Value::undefined, |(_, value)| value.clone())
}

pub fn register(tera: &mut Tera, strictness: Strictness) {
    for (operator, filter) in BINARY {
        tera.register_filter(filter, move |left: &Value, args: Kwargs, _: &State| {
            binary(operator, left, &argument(&args), strictness)
        });
    }
    for filter in ["__member", "__field", "__maybe", "__index"] {
        tera.register_filter(filter, move |target: &Value, args: Kwargs, _: &State| {
            look_into(filter, target, &argument(&args), strictness)
        });
    }
    tera.register_filter("__items", move |value: &Value, _: Kwargs, _: &State| {
        iterable(value, value::list([]), strictness)
    });
    tera.register_filter("__pairs", move |value: &Value, _: Kwargs, _: &State| {
        iterable(value, Value::from(Map::new()), strictness)
    });
    tera.register_filter("__or_zero", move |value: &Value, _: Kwargs, _: &State| {
        match value::as_number(value) {
            None if value.is_none() => strictness.left_out(Value::from(0)),
            number => Ok(number.map_or_else(|| value.clone(), value::number)),
        }
    });
    register_tests(tera, strictness);
}
