//! `stats`.

use serde_json::json;

use super::args::{Format, StatsArgs};
use super::open::Query;
use super::{Outcome, table, terminal, usage};
use crate::diag::suggest;
use crate::game::Card;
use crate::stats::{self, Chart, DeckSummary, TwoWay};

fn field_chart(chart: &Chart) -> String {
    let row =
        |(label, copies): &(String, usize)| (label.clone(), copies.to_string(), *copies as f64);
    let bars = table::bars(&chart.bars.iter().map(row).collect::<Vec<_>>());
    format!("{}\n{}", terminal::defused(&chart.title), table::indented(&bars))
}

fn two_way(own: &TwoWay) -> String {
    format!(
        "{}\n{}",
        terminal::defused(&own.title()),
        table::indented(&table::aligned(&own.cells()))
    )
}

fn charts(summaries: &[DeckSummary], is_asked: bool) -> String {
    let overview: Vec<_> = summaries
        .iter()
        .map(|summary| (summary.name.to_owned(), summary.copies.to_string(), summary.copies as f64))
        .collect();
    let section = |summary: &DeckSummary| {
        let (fields, tables) = (summary.charts(is_asked), summary.tables.iter().map(two_way));
        let body: String = fields.iter().map(field_chart).chain(tables).collect();
        format!("\n{}\n{}", terminal::defused(&summary.title()), table::indented(&body))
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

pub fn stats(args: &StatsArgs) -> Outcome {
    let query = Query::open(&args.query.selection, args.query.game.as_ref())?;
    let game = query.scopes.game();
    let cards: Vec<&Card> = query
        .choose()?
        .iter()
        .map(|chosen| query.scopes.printed.card(chosen.id))
        .filter(|card| card.copies > 0)
        .collect();
    let components: indexmap::IndexSet<usize> =
        cards.iter().map(|card| card.id.component).collect();
    let known: indexmap::IndexSet<String> =
        components.iter().flat_map(|place| stats::field_names(&game.components[*place])).collect();
    if let Some(unknown) = args.by.iter().find(|name| !known.contains(*name)) {
        return Err(usage(
            format!("no selected card has a field `{unknown}`"),
            suggest(unknown, known.iter().map(String::as_str)),
        ));
    }
    let summaries = stats::summaries(game, &cards, &args.by);
    match args.query.format {
        Format::Json => terminal::say_json(&json!({ "components": summaries })),
        Format::Human => terminal::say(&charts(&summaries, !args.by.is_empty())),
    }
}
