//! Turns the spread of a field into a bar chart.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::field;
use super::spread::FieldSpread;
use crate::diag::counted;
use crate::expr::value;
use crate::units::rounded;

/// Numbers that would need more bars than this are put in ranges.
const MOST_BARS: usize = 20;

/// One field's spread, as it is shown.
#[derive(Serialize)]
pub struct Chart {
    /// The field's name, and a few facts about it.
    pub title: String,
    /// There are none if the field only names or describes each card.
    pub bars: Vec<ChartBar>,
}

/// The copies that have one value, or one range of numbers. In JSON it is `[label, copies]`.
pub struct ChartBar {
    pub label: String,
    pub copies: usize,
}

impl Serialize for ChartBar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.label, self.copies).serialize(serializer)
    }
}

impl Chart {
    /// Charts a field of a component with this many entries. A field that `is_requested` by name
    /// gets bars however many values it has.
    pub(super) fn new(spread: &FieldSpread, entries: usize, is_requested: bool) -> Chart {
        let has_bars = is_requested || spread.numbers.is_some() || spread.is_category(entries);
        Chart {
            title: title(spread, has_bars),
            bars: if has_bars { bars(spread) } else { Vec::new() },
        }
    }
}

fn title(spread: &FieldSpread, has_bars: bool) -> String {
    let mut facts = Vec::new();
    if let Some(numbers) = &spread.numbers {
        let min = value::text(&numbers.min);
        let max = value::text(&numbers.max);
        facts.push(format!("{min} to {max}, mean {}", rounded(numbers.mean, 2)));
    }
    if !has_bars {
        facts.push(counted(spread.values.len(), "different value"));
    }
    if spread.left_out > 0 {
        facts.push(format!("left out of {}", counted(spread.left_out, "copy")));
    }
    if facts.is_empty() {
        spread.name.clone()
    } else {
        format!("{}: {}", spread.name, facts.join("; "))
    }
}

fn bars(spread: &FieldSpread) -> Vec<ChartBar> {
    if let Some(numbers) = &spread.numbers
        && let Some(min) = numbers.min.as_f64()
        && let Some(max) = numbers.max.as_f64()
    {
        let is_whole = spread.values.iter().all(|count| count.value.as_i64().is_some());
        if is_whole && max - min < MOST_BARS as f64 {
            return bar_per_whole_number(spread, min as i64, max as i64);
        }
        if spread.values.len() > MOST_BARS {
            return bar_per_range(spread, min, max, is_whole);
        }
    }
    bar_per_value(spread)
}

fn bar_per_value(spread: &FieldSpread) -> Vec<ChartBar> {
    let counts = spread.values.iter();
    counts
        .map(|count| ChartBar { label: field::label(&count.value), copies: count.copies })
        .collect()
}

/// A number that no card has gets an empty bar, so that a gap in a cost curve shows.
fn bar_per_whole_number(spread: &FieldSpread, min: i64, max: i64) -> Vec<ChartBar> {
    let mut bars = Vec::new();
    for number in min..=max {
        let only_this_number = number as f64..number as f64 + 0.5;
        let copies = copies_within(spread, only_this_number);
        bars.push(ChartBar { label: number.to_string(), copies });
    }
    bars
}

/// Ranges of one width, each starting at a multiple of it. Whole numbers are labelled 0–9, 10–19,
/// and others 0–10, 10–20.
fn bar_per_range(spread: &FieldSpread, min: f64, max: f64, is_whole: bool) -> Vec<ChartBar> {
    const DECIMALS: usize = 6;
    let width = round_width((max - min) / (MOST_BARS - 1) as f64);
    let first = (min / width).floor() as i64;
    let last = (max / width).floor() as i64;
    let mut bars = Vec::new();
    for multiple in first..=last {
        let start = multiple as f64 * width;
        let end = (multiple + 1) as f64 * width;
        let shown_end = if is_whole { end - 1.0 } else { end };
        let label = format!("{}–{}", rounded(start, DECIMALS), rounded(shown_end, DECIMALS));
        bars.push(ChartBar { label, copies: copies_within(spread, start..end) });
    }
    bars
}

/// The first width that is at least `least`, and is 1, 2 or 5 times a power of ten.
fn round_width(least: f64) -> f64 {
    let power_of_ten = 10f64.powf(least.log10().floor());
    let widths = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power_of_ten);
    widths.into_iter().find(|width| *width >= least).unwrap_or(least)
}

fn copies_within(spread: &FieldSpread, range: Range<f64>) -> usize {
    let mut copies = 0;
    for count in &spread.values {
        if value::as_number(&count.value).is_some_and(|number| range.contains(&number)) {
            copies += count.copies;
        }
    }
    copies
}
