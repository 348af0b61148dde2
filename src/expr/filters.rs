//! The filters that deckpress adds to Tera's.

use svgtypes::Color;
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::budget;
use super::value::{self, quoted};

type Filter = fn(&Value, &Kwargs) -> TeraResult<Value>;

pub const ADDED: [(&str, Filter); 14] = [
    ("copies", copies),
    ("darken", |colour, args| mixed(colour, args, 0.0)),
    ("ink", ink),
    ("keys", keys),
    ("lighten", |colour, args| mixed(colour, args, 255.0)),
    ("max", |items, _| {
        Ok(numbers(items)?.into_iter().reduce(f64::max).map_or_else(Value::none, value::number))
    }),
    ("min", |items, _| {
        Ok(numbers(items)?.into_iter().reduce(f64::min).map_or_else(Value::none, value::number))
    }),
    ("money", money),
    ("plural", plural),
    ("repeat", repeat),
    ("shared", shared),
    ("signed", signed),
    ("sum", |items, _| Ok(value::number(numbers(items)?.iter().sum()))),
    ("thousands", |number, args| grouped(as_number(number)?, args).map(Value::from)),
];

pub fn register(tera: &mut Tera) {
    for (name, filter) in ADDED {
        tera.register_filter(name, move |value: &Value, args: Kwargs, _: &State| {
            filter(value, &args)
        });
    }
}

fn as_number(value: &Value) -> TeraResult<f64> {
    value::as_number(value)
        .ok_or_else(|| Error::message(format!("{} is not a number", quoted(value))))
}

fn numbers(items: &Value) -> TeraResult<Vec<f64>> {
    let all: Vec<&Value> = if items.is_map() {
        value::members(items).map(|(_, item)| item).collect()
    } else {
        value::items(items).iter().collect()
    };
    all.into_iter().filter(|item| !item.is_none()).map(as_number).collect()
}

fn grouped(number: f64, args: &Kwargs) -> TeraResult<String> {
    const MOST_DECIMALS: usize = 9;
    let separator = args.get::<&str>("separator")?.unwrap_or(",");
    let digits = match args.get::<usize>("decimals")? {
        Some(decimals) => format!("{:.*}", decimals.min(MOST_DECIMALS), number.abs()),
        None => value::text(&value::number(number.abs())),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = String::from(if number < 0.0 { "-" } else { "" });
    for (at, digit) in whole.char_indices() {
        if at > 0 && (whole.len() - at).is_multiple_of(3) {
            text += separator;
        }
        text.push(digit);
    }
    if !fraction.is_empty() {
        text = format!("{text}{}{fraction}", if separator == "." { ',' } else { '.' });
    }
    Ok(text)
}

fn money(amount: &Value, args: &Kwargs) -> TeraResult<Value> {
    let amount = as_number(amount)?;
    let (sign, symbol) =
        (if amount < 0.0 { "-" } else { "" }, args.get::<&str>("symbol")?.unwrap_or("$"));
    let mut digits = grouped(amount.abs(), args)?;
    let has_one_decimal = (amount * 10.0).fract() == 0.0 && amount.fract() != 0.0;
    if has_one_decimal && args.get::<usize>("decimals")?.is_none() {
        digits.push('0');
    }
    Ok(Value::from(if args.get::<bool>("after")? == Some(true) {
        format!("{sign}{digits}\u{a0}{symbol}")
    } else {
        format!("{sign}{symbol}{digits}")
    }))
}

fn signed(number: &Value, _: &Kwargs) -> TeraResult<Value> {
    let number = as_number(number)?;
    Ok(Value::from(format!(
        "{}{}",
        if number > 0.0 { "+" } else { "" },
        value::text(&value::number(number))
    )))
}

fn plural(count: &Value, args: &Kwargs) -> TeraResult<Value> {
    let one = args.get::<&str>("one")?.unwrap_or("");
    let many = args.get::<&str>("many")?.map_or_else(|| format!("{one}s"), str::to_owned);
    Ok(Value::from(if as_number(count)?.abs() == 1.0 { one } else { &many }))
}

fn repeat(text: &Value, args: &Kwargs) -> TeraResult<Value> {
    let times = args.must_get::<Value>("times")?;
    if times.is_none() {
        return Ok(times);
    }
    let times = times.as_u64().ok_or_else(|| {
        Error::message(format!("cannot repeat something {} times", quoted(&times)))
    })?;
    let (once, times) = (value::text(text), usize::try_from(times).unwrap_or(usize::MAX));
    budget::spend_on_text(once.len().saturating_mul(times))?;
    let repeated = Value::from(once.repeat(times));
    Ok(if text.is_string() && text.is_safe() { repeated.mark_safe() } else { repeated })
}

fn channels(colour: &Value) -> TeraResult<([f64; 3], u8)> {
    let parsed: Color = value::text(colour)
        .parse()
        .map_err(|_| Error::message(format!("{} is not a colour", quoted(colour))))?;
    Ok(([parsed.red, parsed.green, parsed.blue].map(f64::from), parsed.alpha))
}

fn mixed(colour: &Value, args: &Kwargs, towards: f64) -> TeraResult<Value> {
    let by = args.get::<Value>("by")?.map_or(Ok(0.2), |by| as_number(&by))?;
    if !(0.0..=1.0).contains(&by) {
        return Err(Error::message(format!("`by` runs from 0 to 1, so {by} is out of range")));
    }
    let (rgb, alpha) = channels(colour)?;
    let [red, green, blue] = rgb.map(|channel| (channel + (towards - channel) * by).round() as u8);
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    Ok(Value::from(format!("#{red:02x}{green:02x}{blue:02x}{alpha}")))
}

/// The luminance that WCAG defines, of a colour on white paper.
fn luminance(colour: &Value) -> TeraResult<f64> {
    let (rgb, alpha) = channels(colour)?;
    let cover = f64::from(alpha) / 255.0;
    let linear = |channel: f64| {
        if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
    };
    let [red, green, blue] = rgb.map(|channel| linear(channel / 255.0 * cover + 1.0 - cover));
    Ok(0.2126 * red + 0.7152 * green + 0.0722 * blue)
}

fn ink(background: &Value, args: &Kwargs) -> TeraResult<Value> {
    let dark = args.get::<Value>("dark")?.unwrap_or_else(|| "#000000".into());
    let light = args.get::<Value>("light")?.unwrap_or_else(|| "#ffffff".into());
    let ground = luminance(background)? + 0.05;
    let contrast = |ink: &Value| luminance(ink).map(|ink| ((ink + 0.05) / ground).ln().abs());
    Ok(if contrast(&dark)? >= contrast(&light)? { dark } else { light })
}

fn keys(table: &Value, _: &Kwargs) -> TeraResult<Value> {
    let map = table
        .as_map()
        .ok_or_else(|| Error::message(format!("{} is not a table", quoted(table))))?;
    let given = map.iter().filter(|(_, value)| !value.is_none() && value.as_f64() != Some(0.0));
    Ok(value::list(given.map(|(key, _)| key.as_value())))
}

fn shared(own: &Value, args: &Kwargs) -> TeraResult<Value> {
    let other = args.must_get::<Value>("with")?;
    if other.is_none() {
        return Ok(other);
    }
    let (own, other) = (value::items(own), value::items(&other));
    budget::spend_on_text(own.len().saturating_mul(own.len() + other.len()))?;
    let common = own
        .iter()
        .enumerate()
        .filter(|(at, item)| other.contains(item) && !own[..*at].contains(item));
    Ok(value::list(common.map(|(_, item)| item.clone())))
}

fn copies(cards: &Value, _: &Kwargs) -> TeraResult<Value> {
    let count = |card: &Value| {
        value::member(card, "copies").and_then(Value::as_f64).ok_or_else(|| {
            Error::message(format!("`copies` counts cards, and {} is not one", quoted(card)))
        })
    };
    value::items(cards).iter().map(count).sum::<TeraResult<f64>>().map(value::number)
}
