//! The `stats` command, which prints charts and tables of the selected cards.

use serde_json::json;

use super::args::{Format, StatsArgs};
use super::query::Query;
use super::{Outcome, Stop, table, terminal};
use crate::game::Card;
use crate::stats::{self, Chart, ComponentStats, TwoWayTable};

pub fn stats(args: &StatsArgs) -> Outcome {
    let query = Query::open(&args.query.selection, args.query.game.as_ref())?;
    let printed = &query.scopes.printed;
    let cards: Vec<&Card> = query.choose()?.iter().map(|chosen| printed.card(chosen.id)).collect();
    let components = stats::of_fields(&printed.game, &cards, &args.by).map_err(Stop::Usage)?;
    match args.query.format {
        Format::Json => terminal::say_json(&json!({ "components": components })),
        Format::Human => terminal::say(&stats_text(&components)),
    }
}

/// A chart of each component's copies, and then a section for each component that has fields.
fn stats_text(components: &[ComponentStats]) -> String {
    let copies = components.iter().map(|component| (component.name, component.copies));
    let mut text = section("copies", &copies_bars(copies));
    for component in components.iter().filter(|component| !component.fields.is_empty()) {
        text += "\n";
        text += &component_text(component);
    }
    text
}

fn component_text(component: &ComponentStats) -> String {
    let mut body = String::new();
    for chart in component.charts() {
        body += &chart_text(&chart);
    }
    for two_way in &component.tables {
        body += &table_text(two_way);
    }
    section(&component.title(), &body)
}

fn chart_text(chart: &Chart) -> String {
    let copies = chart.bars.iter().map(|bar| (bar.label.as_str(), bar.copies));
    section(&chart.title, &copies_bars(copies))
}

fn table_text(two_way: &TwoWayTable) -> String {
    section(&two_way.title(), &table::aligned(&two_way.cells()))
}

/// A bar for each label, as long as its number of copies.
fn copies_bars<'a>(copies_by_label: impl Iterator<Item = (&'a str, usize)>) -> String {
    let rows: Vec<_> = copies_by_label
        .map(|(label, copies)| (label.to_owned(), copies.to_string(), copies as f64))
        .collect();
    table::bars(&rows)
}

/// A title, with the body indented below it.
fn section(title: &str, body: &str) -> String {
    format!("{}\n{}", terminal::defused(title), table::indented(body))
}
