//! How the copies of a component are spread over the values of one field.

use indexmap::IndexMap;
use serde::Serialize;

use super::field::{self, LONGEST_LABEL};
use crate::expr::{Value, value};
use crate::game::{Card, Component};

/// One value of a field, and how many copies have it.
#[derive(Serialize)]
pub struct ValueCount {
    pub value: Value,
    pub copies: usize,
}

/// The figures for a field that holds numbers. A `Value` here prints a whole number as one.
#[derive(Serialize)]
pub struct NumberSummary {
    pub min: Value,
    pub max: Value,
    pub mean: f64,
    pub sum: Value,
}

/// The values of one field, with their copies.
#[derive(Serialize)]
pub struct FieldSpread {
    pub name: String,
    /// In declared order, or else ascending. A list counts a card under each of its items.
    pub values: Vec<ValueCount>,
    /// The number of copies that have no value.
    pub left_out: usize,
    /// Set if every value is a number.
    #[serde(flatten)]
    pub numbers: Option<NumberSummary>,
}

impl FieldSpread {
    /// Counts the field's values on these cards, all of which belong to `component`.
    pub fn new(cards: &[&Card], component: &Component, name: &str) -> FieldSpread {
        let declared = component.choices.get(name).map(Vec::as_slice).unwrap_or_default();
        let no_copies = |field_value: &Value| ValueCount { value: field_value.clone(), copies: 0 };
        let mut counts: IndexMap<String, ValueCount> =
            declared.iter().map(|choice| (value::text(choice), no_copies(choice))).collect();
        let mut left_out = 0;
        for card in cards {
            let card_values = field::values(card, name);
            if card_values.is_empty() {
                left_out += card.copies;
            }
            for (text, item) in card_values {
                counts.entry(text).or_insert_with(|| no_copies(item)).copies += card.copies;
            }
        }

        let mut values: Vec<ValueCount> = counts.into_values().collect();
        // Only a translation gives a declared field other values. The declared ones are then in
        // the wrong language, and are not shown with a count of zero.
        if values.len() > declared.len() {
            values.retain(|count| count.copies > 0);
        }
        if declared.is_empty() {
            values.sort_by(|a, b| value::order(&a.value, &b.value));
        }
        let numbers = NumberSummary::new(&values);
        FieldSpread { name: name.to_owned(), values, left_out, numbers }
    }

    /// Whether the field sorts this many entries into a few kinds, as a suit does, and does not
    /// name or describe each one.
    pub fn is_category(&self, entries: usize) -> bool {
        const MOST_KINDS: usize = 16;
        /// Among so few entries, even a category may have no value twice.
        const FEW_ENTRIES: usize = 3;
        let has_repeats = self.values.len() < entries;
        let is_short =
            |count: &ValueCount| value::text(&count.value).chars().count() <= LONGEST_LABEL;
        self.values.len() <= MOST_KINDS
            && (has_repeats || entries <= FEW_ENTRIES)
            && self.values.iter().all(is_short)
    }
}

impl NumberSummary {
    /// Returns `None` if no copy has a value, or if some copy's value is not a number.
    fn new(values: &[ValueCount]) -> Option<NumberSummary> {
        let mut min = f64::MAX;
        let mut max = f64::MIN;
        let mut sum = 0.0;
        let mut copies = 0;
        for count in values.iter().filter(|count| count.copies > 0) {
            let number = value::as_number(&count.value)?;
            min = min.min(number);
            max = max.max(number);
            sum += number * count.copies as f64;
            copies += count.copies;
        }
        if copies == 0 {
            return None;
        }
        Some(NumberSummary {
            min: value::number(min),
            max: value::number(max),
            mean: sum / copies as f64,
            sum: value::number(sum),
        })
    }
}
