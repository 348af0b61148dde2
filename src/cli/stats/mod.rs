//! `stats`.

mod tally;

use serde::Serialize;
use serde_json::json;

use super::args::{Format, Stats};
use super::{Outcome, pipeline, table, terminal, usage};
use crate::diag::{Diagnostics, counted, excerpt, suggest};
use crate::expr::value;
use crate::game::{Card, Component, Scope};
use crate::units::rounded;
use tally::{Spread, TwoWay};

const MOST_BARS: usize = 20;
const MOST_TABLE_CELLS: usize = 10_000;
const LONGEST_LABEL: usize = 30;

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    entries: usize,
    copies: usize,
    fields: Vec<Spread>,
    tables: Vec<TwoWay>,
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

fn summary<'a>(component: &'a Component, cards: &[&Card], by: &[String]) -> Summary<'a> {
    let own = tally::field_names(component);
    let names = if by.is_empty() {
        own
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
    Summary {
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

fn field_chart(field: &Spread, entries: usize, is_asked: bool) -> String {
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
    let title = terminal::defused(&if facts.is_empty() {
        field.name.clone()
    } else {
        format!("{}: {}", field.name, facts.join("; "))
    });
    let rows: Vec<_> = curve(field)
        .into_iter()
        .filter(|_| is_charted)
        .map(|(label, copies)| (label, copies.to_string(), copies as f64))
        .collect();
    format!("{title}\n{}", table::indented(&table::bars(&rows)))
}

fn two_way(two_way: &TwoWay) -> String {
    let label = |own| excerpt(&value::text(own), LONGEST_LABEL);
    let head = std::iter::once(String::new()).chain(two_way.columns.iter().map(label)).collect();
    let rows = two_way.rows.iter().zip(&two_way.copies).map(|(row, copies)| {
        std::iter::once(label(row)).chain(copies.iter().map(usize::to_string)).collect()
    });
    let title = terminal::defused(&format!("{} by {}", two_way.row_field, two_way.column_field));
    format!(
        "{title}\n{}",
        table::indented(&table::aligned(&std::iter::once(head).chain(rows).collect::<Vec<_>>()))
    )
}

fn charts(summaries: &[Summary], is_asked: bool) -> String {
    let overview: Vec<_> = summaries
        .iter()
        .map(|summary| (summary.name.to_owned(), summary.copies.to_string(), summary.copies as f64))
        .collect();
    let section = |summary: &Summary| {
        let fields =
            summary.fields.iter().map(|field| field_chart(field, summary.entries, is_asked));
        let title = terminal::defused(&format!(
            "{}: {} of {}",
            summary.name,
            counted(summary.copies, "copy"),
            counted(summary.entries, "entry")
        ));
        format!(
            "\n{title}\n{}",
            table::indented(&fields.chain(summary.tables.iter().map(two_way)).collect::<String>())
        )
    };
    format!(
        "copies\n{}{}",
        table::indented(&table::bars(&overview)),
        summaries
            .iter()
            .filter(|summary| !summary.fields.is_empty())
            .map(section)
            .collect::<String>()
    )
}

pub fn stats(args: &Stats) -> Outcome {
    let reading = &args.question.reading;
    let (selection, game, diagnostics) =
        (reading.selection()?, reading.game(args.question.game.as_ref())?, Diagnostics::default());
    let scope = Scope::printed(&game);
    pipeline::check_selection(&selection, &scope)?;
    let cards: Vec<&Card> = selection
        .choose(&scope, &diagnostics)
        .iter()
        .map(|chosen| chosen.card)
        .filter(|card| card.copies > 0)
        .collect();
    pipeline::show(&diagnostics)?;
    let by_component = || {
        cards
            .chunk_by(|a, b| a.component == b.component)
            .map(|own| (&game.components[own[0].component], own))
    };
    let known: indexmap::IndexSet<String> =
        by_component().flat_map(|(component, _)| tally::field_names(component)).collect();
    if let Some(unknown) = args.by.iter().find(|name| !known.contains(*name)) {
        return Err(usage(
            format!("no selected card has a field `{unknown}`"),
            suggest(unknown, known.iter().map(String::as_str)),
        ));
    }
    let summaries: Vec<Summary> =
        by_component().map(|(component, own)| summary(component, own, &args.by)).collect();
    match args.question.format {
        Format::Json => terminal::say_json(&json!({ "components": summaries })),
        Format::Human => terminal::say(&charts(&summaries, !args.by.is_empty())),
    }
}
