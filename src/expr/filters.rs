//! The filters that deckpress adds to Tera's. None of them is called on a value that is left out.

use svgtypes::Color;
use tera::{Kwargs, Value};

use super::error::{RenderError, RenderResult};
use super::value::{self, quoted};
use super::{budget, colour};

type AddedFilter = fn(&Value, &Kwargs) -> RenderResult<Value>;

/// Each filter by its name.
pub const ADDED: [(&str, AddedFilter); 14] = [
    ("copies", copies),
    ("darken", darken),
    ("ink", ink),
    ("keys", keys),
    ("lighten", lighten),
    ("max", max),
    ("min", min),
    ("money", money),
    ("plural", plural),
    ("repeat", repeat),
    ("shared", shared),
    ("signed", signed),
    ("sum", sum),
    ("thousands", thousands),
];

fn to_number(number: &Value) -> RenderResult<f64> {
    value::as_number(number)
        .ok_or_else(|| RenderError::BadValue(format!("{} is not a number", quoted(number))))
}

fn to_colour(colour: &Value) -> RenderResult<Color> {
    value::text(colour)
        .parse()
        .map_err(|_| RenderError::BadValue(format!("{} is not a colour", quoted(colour))))
}

/// The numbers in a list or a table, without those that are left out.
fn numbers_in(collection: &Value) -> RenderResult<Vec<f64>> {
    let items: Vec<&Value> = if collection.is_map() {
        value::members(collection).map(|(_, member)| member).collect()
    } else {
        value::items(collection).iter().collect()
    };
    items.into_iter().filter(|item| !item.is_none()).map(to_number).collect()
}

fn max(collection: &Value, _: &Kwargs) -> RenderResult<Value> {
    let largest = numbers_in(collection)?.into_iter().reduce(f64::max);
    Ok(largest.map_or_else(Value::none, value::number))
}

fn min(collection: &Value, _: &Kwargs) -> RenderResult<Value> {
    let smallest = numbers_in(collection)?.into_iter().reduce(f64::min);
    Ok(smallest.map_or_else(Value::none, value::number))
}

fn sum(collection: &Value, _: &Kwargs) -> RenderResult<Value> {
    Ok(value::number(numbers_in(collection)?.iter().sum()))
}

/// Writes a number with its thousands set apart, as the arguments `separator` and `decimals` say.
fn grouped(number: f64, args: &Kwargs) -> RenderResult<String> {
    const MOST_DECIMALS: usize = 9;
    const GROUP_LENGTH: usize = 3;
    let separator = args.get::<&str>("separator")?.unwrap_or(",");
    let digits = match args.get::<usize>("decimals")? {
        Some(decimals) => format!("{:.*}", decimals.min(MOST_DECIMALS), number.abs()),
        None => value::text(&value::number(number.abs())),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = String::from(if number < 0.0 { "-" } else { "" });
    for (index, digit) in whole.char_indices() {
        if index > 0 && (whole.len() - index).is_multiple_of(GROUP_LENGTH) {
            text += separator;
        }
        text.push(digit);
    }
    if !fraction.is_empty() {
        let decimal_mark = if separator == "." { ',' } else { '.' };
        text.push(decimal_mark);
        text += fraction;
    }
    Ok(text)
}

fn thousands(number: &Value, args: &Kwargs) -> RenderResult<Value> {
    grouped(to_number(number)?, args).map(Value::from)
}

/// An amount with a currency `symbol` before it, or `after` it. Two and a half is `$2.50`.
fn money(amount: &Value, args: &Kwargs) -> RenderResult<Value> {
    let amount = to_number(amount)?;
    let sign = if amount < 0.0 { "-" } else { "" };
    let symbol = args.get::<&str>("symbol")?.unwrap_or("$");
    let mut digits = grouped(amount.abs(), args)?;
    let has_one_decimal = (amount * 10.0).fract() == 0.0 && amount.fract() != 0.0;
    if has_one_decimal && args.get::<usize>("decimals")?.is_none() {
        digits.push('0');
    }
    let text = if args.get::<bool>("after")? == Some(true) {
        format!("{sign}{digits}\u{a0}{symbol}")
    } else {
        format!("{sign}{symbol}{digits}")
    };
    Ok(Value::from(text))
}

/// A number with a `+` before it if it is above zero.
fn signed(number: &Value, _: &Kwargs) -> RenderResult<Value> {
    let number = to_number(number)?;
    let plus = if number > 0.0 { "+" } else { "" };
    Ok(Value::from(format!("{plus}{}", value::text(&value::number(number)))))
}

/// The word `one` or the word `many`, whichever suits the count.
fn plural(count: &Value, args: &Kwargs) -> RenderResult<Value> {
    let singular = args.get::<&str>("one")?.unwrap_or("");
    let plural = args.get::<&str>("many")?.map_or_else(|| format!("{singular}s"), str::to_owned);
    Ok(Value::from(if to_number(count)?.abs() == 1.0 { singular } else { &plural }))
}

/// A text several `times` over. Markup stays markup.
fn repeat(text: &Value, args: &Kwargs) -> RenderResult<Value> {
    let times = args.must_get::<Value>("times")?;
    if times.is_none() {
        return Ok(Value::none());
    }
    let times = times.as_u64().ok_or_else(|| {
        RenderError::BadValue(format!("cannot repeat something {} times", quoted(&times)))
    })?;
    let times = usize::try_from(times).unwrap_or(usize::MAX);
    let once = value::text(text);
    budget::spend_on_text(once.len().saturating_mul(times))?;
    let repeated = Value::from(once.repeat(times));
    Ok(if text.is_string() && text.is_safe() { repeated.mark_safe() } else { repeated })
}

/// Moves a colour towards `target`, by the fraction that the argument `by` gives.
fn mix(colour: &Value, target: Color, args: &Kwargs) -> RenderResult<Value> {
    const DEFAULT_FRACTION: f64 = 0.2;
    let fraction = match args.get::<Value>("by")? {
        Some(fraction) => to_number(&fraction)?,
        None => DEFAULT_FRACTION,
    };
    if !(0.0..=1.0).contains(&fraction) {
        let message = format!("`by` runs from 0 to 1, so {fraction} is out of range");
        return Err(RenderError::BadValue(message));
    }
    Ok(Value::from(colour::mixed(to_colour(colour)?, target, fraction)))
}

fn darken(colour: &Value, args: &Kwargs) -> RenderResult<Value> {
    mix(colour, Color::black(), args)
}

fn lighten(colour: &Value, args: &Kwargs) -> RenderResult<Value> {
    mix(colour, Color::white(), args)
}

/// Whichever of the colours `dark` and `light` is easier to read on a background.
fn ink(background: &Value, args: &Kwargs) -> RenderResult<Value> {
    let dark = args.get::<Value>("dark")?.unwrap_or_else(|| "#000000".into());
    let light = args.get::<Value>("light")?.unwrap_or_else(|| "#ffffff".into());
    let background = to_colour(background)?;
    let dark_contrast = colour::contrast(to_colour(&dark)?, background);
    let light_contrast = colour::contrast(to_colour(&light)?, background);
    Ok(if dark_contrast >= light_contrast { dark } else { light })
}

/// The keys of a table, without those whose value is zero or left out.
fn keys(table: &Value, _: &Kwargs) -> RenderResult<Value> {
    let members = table
        .as_map()
        .ok_or_else(|| RenderError::BadValue(format!("{} is not a table", quoted(table))))?;
    let given =
        members.iter().filter(|(_, member)| !member.is_none() && member.as_f64() != Some(0.0));
    Ok(value::list(given.map(|(key, _)| key.as_value())))
}

/// The items of a list that are also in the list `with`, each once.
fn shared(list: &Value, args: &Kwargs) -> RenderResult<Value> {
    let other_list = args.must_get::<Value>("with")?;
    if other_list.is_none() {
        return Ok(Value::none());
    }
    let items = value::items(list);
    let others = value::items(&other_list);
    let comparisons = items.len().saturating_mul(items.len() + others.len());
    budget::spend_on_text(comparisons)?;
    let mut common = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if others.contains(item) && !items[..index].contains(item) {
            common.push(item.clone());
        }
    }
    Ok(Value::from(common))
}

/// How many copies a list of cards has in all.
fn copies(cards: &Value, _: &Kwargs) -> RenderResult<Value> {
    let mut total = 0.0;
    for card in value::items(cards) {
        total += value::member(card, "copies").and_then(Value::as_f64).ok_or_else(|| {
            RenderError::BadValue(format!("`copies` counts cards, and {} is not one", quoted(card)))
        })?;
    }
    Ok(value::number(total))
}
