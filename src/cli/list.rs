//! `list`.

use indexmap::IndexSet;
use serde_json::json;

use super::args::{List, ListFormat};
use super::{Outcome, pipeline, table, terminal};
use crate::diag::{Diagnostics, counted, excerpt};
use crate::expr::{Value, value};
use crate::game::{Chosen, Game, Scope};

const WIDEST_CELL: usize = 36;

fn field_names<'s>(chosen: &[Chosen<'s>]) -> IndexSet<&'s str> {
    chosen.iter().flat_map(|chosen| chosen.card.entry.fields.keys()).map(String::as_str).collect()
}

fn as_table(game: &Game, chosen: &[Chosen]) -> String {
    let section =
        |own: &[Chosen]| {
            let names = field_names(own);
            let cell =
                |chosen: &Chosen, name: &str| {
                    chosen.card.entry.fields.get(name).map_or(String::new(), |field| {
                        excerpt(&value::text(&field.value), WIDEST_CELL)
                    })
                };
            let head = ["copies"].iter().chain(&names).map(|name| (*name).to_owned()).collect();
            let rows = own.iter().map(|chosen| {
                std::iter::once(chosen.copies.to_string())
                    .chain(names.iter().map(|name| cell(chosen, name)))
                    .collect()
            });
            let component = &game.components[own[0].card.component];
            let title = format!(
                "{}: {}, {}",
                component.name,
                counted(own.len(), "entry"),
                counted(own.iter().map(|chosen| chosen.copies).sum(), "copy")
            );
            format!(
                "{}\n{}",
                terminal::defused(&title),
                table::indented(&table::aligned(
                    &std::iter::once(head).chain(rows).collect::<Vec<_>>()
                ))
            )
        };
    chosen
        .chunk_by(|a, b| a.card.component == b.card.component)
        .map(section)
        .collect::<Vec<_>>()
        .join("\n")
}

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let text: String =
        text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect();
    let is_number = text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{text}")
    } else {
        text
    }
}

/// A table's members get a column each, like `adds.food`.
fn columns(name: &str, field: &Value) -> Vec<(String, String)> {
    match field.is_map() {
        true => value::members(field)
            .flat_map(|(key, member)| columns(&format!("{name}.{key}"), member))
            .collect(),
        false => vec![(name.to_owned(), value::text(field))],
    }
}

fn as_csv(game: &Game, chosen: &[Chosen]) -> String {
    let cells = |chosen: &Chosen| {
        chosen
            .card
            .entry
            .fields
            .iter()
            .flat_map(|(name, field)| columns(name, &field.value))
            .collect::<indexmap::IndexMap<_, _>>()
    };
    let rows: Vec<_> = chosen.iter().map(cells).collect();
    let names: IndexSet<&String> = rows.iter().flat_map(|row| row.keys()).collect();
    let own_name = if names.iter().any(|name| *name == "component") {
        "deckpress_component"
    } else {
        "component"
    };
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut write = |first: [&str; 2], rest: &mut dyn Iterator<Item = &str>| {
        drop(csv.write_record(first.into_iter().map(inert).chain(rest.map(inert))))
    };
    write([own_name, "copies"], &mut names.iter().map(|name| name.as_str()));
    for (chosen, row) in chosen.iter().zip(&rows) {
        write(
            [&game.components[chosen.card.component].name, &chosen.copies.to_string()],
            &mut names.iter().map(|name| row.get(*name).map_or("", String::as_str)),
        );
    }
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
}

pub fn list(args: &List) -> Outcome {
    let (selection, game, diagnostics) =
        (args.reading.selection()?, args.reading.game(args.game.as_ref())?, Diagnostics::default());
    let scope = Scope::printed(&game);
    pipeline::check_selection(&selection, &scope)?;
    let chosen = selection.choose(&scope, &diagnostics);
    pipeline::show(&diagnostics)?;
    let entry = |chosen: &Chosen| json!({ "component": game.components[chosen.card.component].name, "copies": chosen.copies, "fields": chosen.card.entry.values() });
    match args.format {
        ListFormat::Table => terminal::say(&as_table(&game, &chosen)),
        ListFormat::Json => terminal::say_json(&chosen.iter().map(entry).collect()),
        ListFormat::Csv => terminal::say(&as_csv(&game, &chosen)),
    }
}
