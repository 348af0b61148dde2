//! `list`.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::args::{ListArgs, ListFormat};
use super::open::Query;
use super::{Outcome, table, terminal};
use crate::card_id::CardId;
use crate::diag::{counted, csv_text, excerpt};
use crate::expr::{Value, value};
use crate::game::{PrintOptions, Scope};

const WIDEST_CELL: usize = 36;

struct Row {
    component: String,
    copies: usize,
    fields: Value,
}

impl Row {
    fn new(scope: &Scope, id: CardId, copies: usize) -> Row {
        Row {
            component: scope.component_of(id).name.clone(),
            copies,
            fields: scope.fields(scope.card(id)),
        }
    }
}

fn section(rows: &[Row]) -> String {
    let names: IndexSet<&str> =
        rows.iter().flat_map(|row| value::members(&row.fields)).map(|(name, _)| name).collect();
    let head = ["copies"].iter().chain(&names).map(|name| (*name).to_owned()).collect();
    let line = |row: &Row| {
        let cell = |name: &&str| {
            value::member(&row.fields, name)
                .map_or(String::new(), |own| excerpt(&value::text(own), WIDEST_CELL))
        };
        std::iter::once(row.copies.to_string()).chain(names.iter().map(cell)).collect()
    };
    let copies = counted(rows.iter().map(|row| row.copies).sum(), "copy");
    let title = format!("{}: {}, {copies}", rows[0].component, counted(rows.len(), "entry"));
    let lines: Vec<_> = std::iter::once(head).chain(rows.iter().map(line)).collect();
    format!("{}\n{}", terminal::defused(&title), table::indented(&table::aligned(&lines)))
}

fn as_table(rows: &[Row]) -> String {
    rows.chunk_by(|a, b| a.component == b.component).map(section).collect::<Vec<_>>().join("\n")
}

fn as_csv(rows: &[Row]) -> String {
    let cells = |row: &Row| -> IndexMap<String, String> {
        value::flattened(&row.fields)
            .into_iter()
            .map(|(name, own)| (name, value::text(own)))
            .collect()
    };
    let cells: Vec<_> = rows.iter().map(cells).collect();
    let names: IndexSet<&String> = cells.iter().flat_map(IndexMap::keys).collect();
    let is_taken = names.iter().any(|name| *name == "component");
    let first = [if is_taken { "deckpress_component" } else { "component" }, "copies"];
    let head = first.into_iter().chain(names.iter().map(|name| name.as_str())).map(str::to_owned);
    let lines = rows.iter().zip(&cells).map(|(row, cells)| {
        let own = names.iter().map(|name| cells.get(*name).cloned().unwrap_or_default());
        [row.component.clone(), row.copies.to_string()].into_iter().chain(own).collect()
    });
    csv_text(std::iter::once(head.collect()).chain(lines))
}

fn every_row(args: &ListArgs) -> Outcome<Vec<Row>> {
    let mut query = Query::open(&args.pieces.selection, args.game.as_ref())?;
    query.selection.copies = args.pieces.copies.map(|copies| copies as usize);
    let scope = &query.scopes.printed;
    Ok(query.choose()?.iter().map(|card| Row::new(scope, card.id, card.copies)).collect())
}

/// Only the copies that a reprint would hold.
fn changed_rows(args: &ListArgs) -> Outcome<Vec<Row>> {
    let target = args.pieces.selection.target(args.game.as_ref())?;
    let (compiled, verdict) = args.pieces.survey(&target, &PrintOptions::default())?;
    verdict?;
    let build = compiled.build;
    Ok(build.pieces.iter().map(|piece| Row::new(build.scope(), piece.id, piece.copies)).collect())
}

pub fn list(args: &ListArgs) -> Outcome {
    let rows =
        if args.pieces.baseline().is_some() { changed_rows(args)? } else { every_row(args)? };
    let entry = |row: &Row| json!({ "component": row.component, "copies": row.copies, "fields": row.fields });
    match args.format {
        ListFormat::Table => terminal::say(&as_table(&rows)),
        ListFormat::Json => terminal::say_json(&rows.iter().map(entry).collect()),
        ListFormat::Csv => terminal::say(&as_csv(&rows)),
    }
}
