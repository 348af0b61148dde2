//! `list`, which shows the cards as they were read: as a table, as JSON or as CSV.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::args::{ListArgs, ListFormat};
use super::query::Query;
use super::{Outcome, table, task, terminal};
use crate::card_id::CardId;
use crate::diag::{counted, csv_text, excerpt};
use crate::expr::{Value, value};
use crate::game::{Component, PrintOptions, Scope, SkippedRow};

/// The most characters of a field that the table shows.
const WIDEST_CELL: usize = 36;

/// Prints the selected cards, or with `--since` or `--changed` those that a reprint would hold.
pub fn list(args: &ListArgs) -> Outcome {
    let is_reprint = args.pieces.baseline().is_some();
    let (cards, skipped) =
        if is_reprint { (changed_cards(args)?, String::new()) } else { selected_cards(args)? };
    match args.format {
        ListFormat::Table => terminal::say(&(as_tables(&cards) + &skipped)),
        ListFormat::Json => terminal::say_json(&as_json(&cards)),
        ListFormat::Csv => terminal::say(&as_csv(&cards)),
    }
}

/// What is printed about one card.
struct ListedCard {
    component: String,
    copies: usize,
    fields: Value,
}

impl ListedCard {
    fn new(scope: &Scope, id: CardId, copies: usize) -> ListedCard {
        ListedCard {
            component: scope.component_of(id).name.clone(),
            copies,
            fields: scope.fields(scope.card(id)),
        }
    }
}

/// The cards, and what is said below their tables about the rows that their lists skipped.
fn selected_cards(args: &ListArgs) -> Outcome<(Vec<ListedCard>, String)> {
    let mut query = Query::open(&args.pieces.selection, args.game.as_ref())?;
    query.selection.copies = args.pieces.copies.map(|copies| copies as usize);
    let chosen = query.choose()?;
    let scope = &query.scopes.printed;
    let cards: Vec<_> =
        chosen.iter().map(|card| ListedCard::new(scope, card.id, card.copies)).collect();
    let is_listed =
        |component: &&Component| cards.iter().any(|card| card.component == component.name);
    let components = scope.game.components.iter().filter(is_listed);
    let skipped = skipped_table(components.flat_map(|component| &component.skipped_rows).collect());
    Ok((cards, skipped))
}

/// A line for each run of rows that were skipped for one reason, or nothing if none were.
fn skipped_table(rows: Vec<&SkippedRow>) -> String {
    let is_run = |a: &&SkippedRow, b: &&SkippedRow| {
        a.number + 1 == b.number && a.reason == b.reason && a.span.list_name() == b.span.list_name()
    };
    // Decks that share a list skip the same rows.
    let mut lines = IndexSet::new();
    for run in rows.chunk_by(is_run) {
        let first = run[0];
        let numbers = match run {
            [_, .., last] => format!("rows {} to {}", first.number, last.number),
            _ => format!("row {}", first.number),
        };
        lines.insert(vec![
            format!("{}, {numbers}", first.span.list_name()),
            first.reason.description().to_owned(),
            excerpt(first.span.text(), WIDEST_CELL),
        ]);
    }
    if lines.is_empty() {
        return String::new();
    }
    let lines: Vec<_> = lines.into_iter().collect();
    format!("\nskipped\n{}", table::indented(&table::aligned(&lines)))
}

/// The cards that a reprint would hold, each with the copies to print again.
fn changed_cards(args: &ListArgs) -> Outcome<Vec<ListedCard>> {
    let target = args.pieces.selection.target(args.game.as_ref())?;
    let compiled = task::compile_to_compare(&target, &args.pieces, &PrintOptions::default())?;
    compiled.fail_on_errors()?;
    let scope = compiled.build.scope();
    let pieces = compiled.build.pieces.iter();
    Ok(pieces.map(|piece| ListedCard::new(scope, piece.id, piece.copies)).collect())
}

/// A table for each component, with an empty line between them.
fn as_tables(cards: &[ListedCard]) -> String {
    let by_component = cards.chunk_by(|a, b| a.component == b.component);
    by_component.map(component_table).collect::<Vec<_>>().join("\n")
}

/// A title, and a table with a column for each field that any of these cards has.
fn component_table(cards: &[ListedCard]) -> String {
    let fields = cards.iter().flat_map(|card| value::members(&card.fields));
    let field_names: IndexSet<&str> = fields.map(|(name, _)| name).collect();

    let mut header = vec!["copies".to_owned()];
    header.extend(field_names.iter().map(|name| name.to_string()));
    let mut rows = vec![header];
    for card in cards {
        let mut row = vec![card.copies.to_string()];
        for name in &field_names {
            let text = value::member(&card.fields, name).map(value::text).unwrap_or_default();
            row.push(excerpt(&text, WIDEST_CELL));
        }
        rows.push(row);
    }

    let entries = counted(cards.len(), "entry");
    let copies = counted(cards.iter().map(|card| card.copies).sum(), "copy");
    let title = terminal::defused(&format!("{}: {entries}, {copies}", cards[0].component));
    format!("{title}\n{}", table::indented(&table::aligned(&rows)))
}

fn as_json(cards: &[ListedCard]) -> serde_json::Value {
    let object = |card: &ListedCard| {
        json!({
            "component": card.component,
            "copies": card.copies,
            "fields": card.fields,
        })
    };
    cards.iter().map(object).collect()
}

/// One CSV table of all the cards, whatever their component.
fn as_csv(cards: &[ListedCard]) -> String {
    let cells_by_card: Vec<_> = cards.iter().map(csv_cells).collect();
    let columns: IndexSet<&str> =
        cells_by_card.iter().flat_map(IndexMap::keys).map(String::as_str).collect();

    // A designer's own field called `component` keeps its name.
    let component_column =
        if columns.contains("component") { "deckpress_component" } else { "component" };
    let mut header = vec![component_column.to_owned(), "copies".to_owned()];
    header.extend(columns.iter().map(|column| column.to_string()));

    let rows = cards.iter().zip(&cells_by_card).map(|(card, cells)| {
        let mut row = vec![card.component.clone(), card.copies.to_string()];
        row.extend(columns.iter().map(|column| cells.get(*column).cloned().unwrap_or_default()));
        row
    });
    csv_text(std::iter::once(header).chain(rows))
}

/// A card's fields as text, by column. A field that is a table gives a column for each member.
fn csv_cells(card: &ListedCard) -> IndexMap<String, String> {
    let fields = value::flattened(&card.fields);
    fields.into_iter().map(|(column, field)| (column, value::text(field))).collect()
}
