//! Counts, curves and spreads of a game's cards, for `stats` and the preview.

mod tally;

use serde::Serialize;

pub use tally::{TwoWay, field_names};

use crate::diag::{counted, excerpt};
use crate::expr::value;
use crate::game::{Card, Game};
use crate::units::rounded;
use tally::Spread;

const MOST_BARS: usize = 20;
const MOST_TABLE_CELLS: usize = 10_000;
const LONGEST_LABEL: usize = 30;

#[derive(Serialize)]
pub struct DeckSummary<'a> {
    pub name: &'a str,
    entries: usize,
    pub copies: usize,
    pub fields: Vec<Spread>,
    pub tables: Vec<TwoWay>,
}

/// One field's spread, as it is shown.
#[derive(Serialize)]
pub struct Chart {
    pub title: String,
    /// A label and its copies. There are none if the field only names each card.
    pub bars: Vec<(String, usize)>,
}

/// The pair that a designer most often wants: the first kind of card against the first number.
fn usual_pair(fields: &[Spread], entries: usize) -> Option<(&Spread, &Spread)> {
    let varied = || {
        fields.iter().filter(|field| {
            field.values.len() > 1 && field.is_category(entries) && field.left_out < entries
        })
    };
    varied()
        .find(|field| field.numbers.is_none())
        .zip(varied().find(|field| field.numbers.is_some()))
}

fn summary<'a>(game: &'a Game, cards: &[&Card], by: &[String]) -> DeckSummary<'a> {
    let component = &game.components[cards[0].id.component];
    let is_plain = |name: &String| game.about.translated_field(name, &component.sample).is_none();
    let own = field_names(component);
    let names = if by.is_empty() {
        own.into_iter().filter(is_plain).collect::<Vec<_>>()
    } else {
        by.iter().filter(|name| own.contains(name)).cloned().collect()
    };
    let fields: Vec<Spread> = names.iter().map(|name| Spread::of(cards, component, name)).collect();
    let pair = match (by, &fields[..]) {
        ([], _) => usual_pair(&fields, cards.len()),
        (_, [rows, columns]) => Some((rows, columns)),
        _ => None,
    };
    let pair =
        pair.filter(|(rows, columns)| rows.values.len() * columns.values.len() <= MOST_TABLE_CELLS);
    let tables = pair.map(|(rows, columns)| TwoWay::of(cards, rows, columns)).into_iter().collect();
    DeckSummary {
        name: &component.name,
        entries: cards.len(),
        copies: cards.iter().map(|card| card.copies).sum(),
        fields,
        tables,
    }
}

/// A bar for each value. Whole numbers keep their gaps, and many numbers are put in ranges.
fn curve(field: &Spread) -> Vec<(String, usize)> {
    let each = || {
        field
            .values
            .iter()
            .map(|count| (excerpt(&value::text(&count.value), LONGEST_LABEL), count.copies))
            .collect()
    };
    let Some((min, max)) =
        field.numbers.as_ref().and_then(|numbers| numbers.min.as_f64().zip(numbers.max.as_f64()))
    else {
        return each();
    };
    let within = |from: f64, to: f64| {
        field
            .values
            .iter()
            .filter(|count| {
                value::as_number(&count.value).is_some_and(|number| (from..to).contains(&number))
            })
            .map(|count| count.copies)
            .sum()
    };
    let is_whole = field.values.iter().all(|count| count.value.as_i64().is_some());
    if is_whole && max - min < MOST_BARS as f64 {
        return (min as i64..=max as i64)
            .map(|number| (number.to_string(), within(number as f64, number as f64 + 0.5)))
            .collect();
    }
    if field.values.len() <= MOST_BARS {
        return each();
    }
    let rough = (max - min) / (MOST_BARS - 1) as f64;
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|times| times * power)
        .into_iter()
        .find(|step| *step >= rough)
        .unwrap_or(rough);
    let range = |bin: i64| (bin as f64 * step, (bin + 1) as f64 * step);
    let label = |from: f64, to: f64| {
        format!("{}–{}", rounded(from, 6), rounded(if is_whole { to - 1.0 } else { to }, 6))
    };
    ((min / step).floor() as i64..=(max / step).floor() as i64)
        .map(range)
        .map(|(from, to)| (label(from, to), within(from, to)))
        .collect()
}

fn chart(field: &Spread, entries: usize, is_asked: bool) -> Chart {
    let mut facts = Vec::new();
    facts.extend(field.numbers.as_ref().map(|numbers| {
        format!(
            "{} to {}, mean {}",
            value::text(&numbers.min),
            value::text(&numbers.max),
            rounded(numbers.mean, 2)
        )
    }));
    let is_charted = is_asked || field.numbers.is_some() || field.is_category(entries);
    facts.extend((!is_charted).then(|| counted(field.values.len(), "different value")));
    facts.extend(
        (field.left_out > 0).then(|| format!("left out of {}", counted(field.left_out, "copy"))),
    );
    Chart {
        title: if facts.is_empty() {
            field.name.clone()
        } else {
            format!("{}: {}", field.name, facts.join("; "))
        },
        bars: if is_charted { curve(field) } else { Vec::new() },
    }
}

impl DeckSummary<'_> {
    pub fn title(&self) -> String {
        format!(
            "{}: {} of {}",
            self.name,
            counted(self.copies, "copy"),
            counted(self.entries, "entry")
        )
    }

    /// A field that was asked for is charted however many values it has.
    pub fn charts(&self, is_asked: bool) -> Vec<Chart> {
        self.fields.iter().map(|field| chart(field, self.entries, is_asked)).collect()
    }
}

impl TwoWay {
    pub fn title(&self) -> String {
        format!("{} by {}", self.row_field, self.column_field)
    }

    /// With the labels as the first row and column.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let label = |own| excerpt(&value::text(own), LONGEST_LABEL);
        let head = std::iter::once(String::new()).chain(self.columns.iter().map(label)).collect();
        let rows = self.rows.iter().zip(&self.copies).map(|(row, copies)| {
            std::iter::once(label(row)).chain(copies.iter().map(usize::to_string)).collect()
        });
        std::iter::once(head).chain(rows).collect()
    }
}

/// One for each component that has any of the cards. `by` names the fields, or is empty for all.
pub fn summaries<'a>(game: &'a Game, cards: &[&Card], by: &[String]) -> Vec<DeckSummary<'a>> {
    let by_component = cards.chunk_by(|a, b| a.id.component == b.id.component);
    by_component.map(|own| summary(game, own, by)).collect()
}
