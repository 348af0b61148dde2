//! The figures of `stats`. All of them weigh copies.

use indexmap::IndexMap;
use serde::Serialize;

use crate::expr::{Value, value};
use crate::game::{Card, Component};

#[derive(Serialize)]
pub struct Count {
    pub value: Value,
    pub copies: usize,
}

#[derive(Serialize)]
pub struct Numbers {
    pub min: Value,
    pub max: Value,
    pub mean: f64,
    pub sum: Value,
}

#[derive(Serialize)]
pub struct Spread {
    pub name: String,
    /// In declared order, else ascending. A list counts a card under each of its items.
    pub values: Vec<Count>,
    pub left_out: usize,
    /// Set if every value is a number.
    #[serde(flatten)]
    pub numbers: Option<Numbers>,
}

#[derive(Serialize)]
pub struct TwoWay {
    pub row_field: String,
    pub column_field: String,
    pub rows: Vec<Value>,
    pub columns: Vec<Value>,
    /// By row, then column.
    pub copies: Vec<Vec<usize>>,
}

/// A component's fields, with each key of a table as one: `adds.food`.
pub fn field_names(component: &Component) -> Vec<String> {
    let names = |(name, sample): (&str, &Value)| match sample.is_map() {
        true => value::members(sample).map(|(key, _)| format!("{name}.{key}")).collect(),
        false => vec![name.to_owned()],
    };
    value::members(&component.sample).flat_map(names).collect()
}

fn values<'c>(card: &'c Card, field: &'c str) -> IndexMap<String, &'c Value> {
    let in_table = || {
        field
            .split_once('.')
            .and_then(|(name, key)| value::member(value::member(&card.value, name)?, key))
    };
    let items =
        value::member(&card.value, field).or_else(in_table).map(value::items).unwrap_or_default();
    items
        .iter()
        .map(|item| (value::text(item), item))
        .filter(|(text, _)| !text.is_empty())
        .collect()
}

impl Spread {
    pub fn of(cards: &[&Card], component: &Component, field: &str) -> Spread {
        let declared = component.choices.get(field).map_or(&[][..], Vec::as_slice);
        let mut counts: IndexMap<String, Count> = declared
            .iter()
            .map(|choice| (value::text(choice), Count { value: choice.clone(), copies: 0 }))
            .collect();
        let mut left_out = 0;
        for card in cards {
            let own = values(card, field);
            left_out += if own.is_empty() { card.copies } else { 0 };
            own.into_iter().for_each(|(text, item)| {
                counts
                    .entry(text)
                    .or_insert_with(|| Count { value: item.clone(), copies: 0 })
                    .copies += card.copies
            });
        }
        // Only a translation gives a declared field other values.
        let is_translated = counts.len() > declared.len();
        let mut values: Vec<Count> =
            counts.into_values().filter(|count| !is_translated || count.copies > 0).collect();
        if declared.is_empty() {
            values.sort_by(|a, b| value::order(&a.value, &b.value));
        }
        let given: Option<Vec<(f64, f64)>> = values
            .iter()
            .filter(|count| count.copies > 0)
            .map(|count| Some((value::as_number(&count.value)?, count.copies as f64)))
            .collect();
        let numbers = given.filter(|given| !given.is_empty()).map(|given| {
            let (sum, copies) = given.iter().fold((0.0, 0.0), |(sum, all), (number, copies)| {
                (sum + number * copies, all + copies)
            });
            let (min, max) = given.iter().fold((f64::MAX, f64::MIN), |(min, max), (number, _)| {
                (min.min(*number), max.max(*number))
            });
            Numbers {
                min: value::number(min),
                max: value::number(max),
                mean: sum / copies,
                sum: value::number(sum),
            }
        });
        Spread { name: field.to_owned(), values, left_out, numbers }
    }

    /// Whether it sorts cards into a few kinds, as opposed to naming each one.
    pub fn is_category(&self, entries: usize) -> bool {
        const MOST_KINDS: usize = 16;
        const LONGEST_NAME: usize = 30;
        let is_short = |count: &Count| value::text(&count.value).chars().count() <= LONGEST_NAME;
        self.values.len() <= MOST_KINDS
            && (self.values.len() < entries || entries <= 3)
            && self.values.iter().all(is_short)
    }
}

impl TwoWay {
    pub fn of(cards: &[&Card], rows: &Spread, columns: &Spread) -> TwoWay {
        let [row_places, column_places] = [rows, columns].map(|spread| {
            spread
                .values
                .iter()
                .map(|count| value::text(&count.value))
                .collect::<indexmap::IndexSet<_>>()
        });
        let mut copies = vec![vec![0; column_places.len()]; row_places.len()];
        for card in cards {
            for row in
                values(card, &rows.name).keys().filter_map(|text| row_places.get_index_of(text))
            {
                values(card, &columns.name)
                    .keys()
                    .filter_map(|text| column_places.get_index_of(text))
                    .for_each(|column| copies[row][column] += card.copies);
            }
        }
        let [row_values, column_values] = [rows, columns]
            .map(|spread| spread.values.iter().map(|count| count.value.clone()).collect());
        TwoWay {
            row_field: rows.name.clone(),
            column_field: columns.name.clone(),
            rows: row_values,
            columns: column_values,
            copies,
        }
    }
}
