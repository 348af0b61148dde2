//! The filters that deckpress adds to Tera's. None of them is called on a value that is left out.

use svgtypes::Color;
use tera::{Kwargs, Value};

use super::amounts::{money, plural, round, signed, thousands, to_number};
use super::error::{RenderError, RenderResult};
use super::value::{self, quoted};
use super::{budget, colour};

type AddedFilter = fn(&Value, &Kwargs) -> RenderResult<Value>;

/// Each filter by its name.
pub const ADDED: [(&str, AddedFilter); 18] = [
    ("copies", copies),
    ("cos", cos),
    ("darken", darken),
    ("ink", ink),
    ("keys", keys),
    ("lighten", lighten),
    ("max", max),
    ("min", min),
    ("money", money),
    ("plural", plural),
    ("repeat", repeat),
    ("round", round),
    ("shared", shared),
    ("signed", signed),
    ("sin", sin),
    ("sqrt", sqrt),
    ("sum", sum),
    ("thousands", thousands),
];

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

/// The sine of an angle in degrees. It is rounded, so that 180° gives 0 and 30° a half, and so that
/// every computer gives the same figure.
fn sine(degrees: f64) -> Value {
    const PRECISION: f64 = 1e12;
    let exact = degrees.rem_euclid(360.0).to_radians().sin();
    // Adding 0 turns -0 into 0.
    value::number((exact * PRECISION).round() / PRECISION + 0.0)
}

fn sin(degrees: &Value, _: &Kwargs) -> RenderResult<Value> {
    Ok(sine(to_number(degrees)?))
}

fn cos(degrees: &Value, _: &Kwargs) -> RenderResult<Value> {
    Ok(sine(to_number(degrees)? + 90.0))
}

fn sqrt(number: &Value, _: &Kwargs) -> RenderResult<Value> {
    let number = to_number(number)?;
    if number < 0.0 {
        return Err(RenderError::BadValue(format!("{number} is below 0, and has no square root")));
    }
    Ok(value::number(number.sqrt()))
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
