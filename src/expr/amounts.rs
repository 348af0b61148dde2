//! The filters that write numbers for people to read, and `round`.
//!
//! Each goes by a number's decimal digits as they print, so that the noise of binary fractions
//! decides nothing: 0.1 + 0.2 is 0.3, and 1.005 lies exactly between two cents.

use tera::{Kwargs, Value};

use super::error::{RenderError, RenderResult};
use super::value::{self, quoted};

const CENT_DECIMALS: usize = 2;
/// Some currencies and prices have thousandths. An amount with more decimals comes from a division
/// or a percentage.
const MOST_MONEY_DECIMALS: usize = 3;

/// The number that a value is or spells, or else an error.
pub fn to_number(number: &Value) -> RenderResult<f64> {
    value::as_number(number)
        .ok_or_else(|| RenderError::BadValue(format!("{} is not a number", quoted(number))))
}

/// A number in decimal digits.
struct Decimal {
    is_negative: bool,
    whole: String,
    fraction: String,
}

impl Decimal {
    fn of(number: &Value) -> RenderResult<Decimal> {
        // A large whole number has more digits than an `f64` holds.
        let text = match number.as_i128() {
            Some(whole) if !number.is_f64() => whole.to_string(),
            _ => value::text(&value::number(to_number(number)?)),
        };
        let digits = text.trim_start_matches('-');
        if !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(RenderError::BadValue(format!("{text} is not a number")));
        }
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        Ok(Decimal {
            is_negative: text.starts_with('-'),
            whole: whole.to_owned(),
            fraction: fraction.to_owned(),
        })
    }

    fn is_zero(&self) -> bool {
        self.whole.chars().chain(self.fraction.chars()).all(|digit| digit == '0')
    }

    fn is_under_a_cent(&self) -> bool {
        self.whole == "0" && self.fraction.starts_with("00")
    }

    /// The minus sign, if the number has one. Zero has none, whatever it was rounded from.
    fn minus(&self) -> &'static str {
        if self.is_negative && !self.is_zero() { "-" } else { "" }
    }

    /// The number with exactly this many decimals. A half is rounded away from zero.
    fn with_decimals(self, decimals: usize) -> Decimal {
        let padded = format!("{:0<width$}", self.fraction, width = decimals + 1);
        let (kept, dropped) = padded.split_at(decimals);
        let mut digits = self.whole + kept;
        if dropped >= "5" {
            digits = incremented(&digits);
        }
        let fraction = digits.split_off(digits.len() - decimals);
        Decimal { is_negative: self.is_negative, whole: digits, fraction }
    }

    /// The digits without a sign, with the thousands set apart by the argument `separator`.
    fn grouped(&self, args: &Kwargs) -> RenderResult<String> {
        const GROUP_LENGTH: usize = 3;
        let separator = args.get::<&str>("separator")?.unwrap_or(",");
        let mut text = String::new();
        for (index, digit) in self.whole.char_indices() {
            if index > 0 && (self.whole.len() - index).is_multiple_of(GROUP_LENGTH) {
                text += separator;
            }
            text.push(digit);
        }
        if !self.fraction.is_empty() {
            text.push(if separator == "." { ',' } else { '.' });
            text += &self.fraction;
        }
        Ok(text)
    }
}

/// The digits of the next whole number.
fn incremented(digits: &str) -> String {
    let stem = digits.trim_end_matches('9');
    let zeros = "0".repeat(digits.len() - stem.len());
    match stem.bytes().next_back() {
        Some(last) => format!("{}{}{zeros}", &stem[..stem.len() - 1], char::from(last + 1)),
        None => format!("1{zeros}"),
    }
}

/// The argument `decimals`, if it is given.
fn wanted_decimals(args: &Kwargs) -> RenderResult<Option<usize>> {
    Ok(args.get::<usize>("decimals")?.map(|decimals| decimals.min(value::DECIMALS)))
}

pub fn thousands(number: &Value, args: &Kwargs) -> RenderResult<Value> {
    let mut number = Decimal::of(number)?;
    if let Some(decimals) = wanted_decimals(args)? {
        number = number.with_decimals(decimals);
    }
    Ok(Value::from(format!("{}{}", number.minus(), number.grouped(args)?)))
}

/// An amount with a currency `symbol` before it, or `after` it. Two and a half is `$2.50`.
pub fn money(amount: &Value, args: &Kwargs) -> RenderResult<Value> {
    let amount = Decimal::of(amount)?;
    let decimals = wanted_decimals(args)?.unwrap_or_else(|| money_decimals(&amount));
    let amount = amount.with_decimals(decimals);
    let sign = amount.minus();
    let digits = amount.grouped(args)?;
    let symbol = args.get::<&str>("symbol")?.unwrap_or("$");
    let text = if args.get::<bool>("after")? == Some(true) {
        format!("{sign}{digits}\u{a0}{symbol}")
    } else {
        format!("{sign}{symbol}{digits}")
    };
    Ok(Value::from(text))
}

/// How many decimals an amount prints with, if the designer does not say.
fn money_decimals(amount: &Decimal) -> usize {
    match amount.fraction.len() {
        decimals @ (0 | MOST_MONEY_DECIMALS) => decimals,
        decimals if amount.is_under_a_cent() => decimals,
        _ => CENT_DECIMALS,
    }
}

/// A number with a `+` before it if it is above zero.
pub fn signed(number: &Value, _: &Kwargs) -> RenderResult<Value> {
    let number = Decimal::of(number)?;
    let sign = if number.is_negative || number.is_zero() { number.minus() } else { "+" };
    let point = if number.fraction.is_empty() { "" } else { "." };
    Ok(Value::from(format!("{sign}{}{point}{}", number.whole, number.fraction)))
}

/// The word `one` or the word `many`, whichever suits the count. Markup stays markup.
pub fn plural(count: &Value, args: &Kwargs) -> RenderResult<Value> {
    let count = Decimal::of(count)?;
    let is_one = count.whole == "1" && count.fraction.is_empty();
    let (name, ending) = match args.get::<&str>("many")? {
        _ if is_one => ("one", ""),
        Some(_) => ("many", ""),
        None => ("one", "s"),
    };
    let word = Value::from(format!("{}{ending}", args.get::<&str>(name)?.unwrap_or("")));
    let is_markup = args.get::<Value>(name)?.is_some_and(|given| given.is_safe());
    Ok(if is_markup { word.mark_safe() } else { word })
}

/// Rounds to `precision` decimals: to the nearest, or as `method` says. It replaces Tera's, which
/// takes 1.1 up to 1.11, since 1.1 × 100 is a hair over 110.
pub fn round(number: &Value, args: &Kwargs) -> RenderResult<Value> {
    let scale = 10_f64.powi(args.get::<i32>("precision")?.unwrap_or(0));
    let scaled = value::without_noise(to_number(number)? * scale);
    let rounded = match args.get::<&str>("method")? {
        None => scaled.round(),
        Some("ceil") => scaled.ceil(),
        Some("floor") => scaled.floor(),
        Some(other) => {
            let message = format!("`method` is \"ceil\" or \"floor\", not \"{other}\"");
            return Err(RenderError::BadValue(message));
        }
    };
    Ok(value::number(rounded / scale))
}
