//! `stats`.

use serde_json::json;

use super::args::{Format, Stats};
use super::{Outcome, open, table, terminal, usage};
use crate::diag::{Diagnostics, suggest};
use crate::game::{Card, Scope};
use crate::stats::{self, Chart, Summary, TwoWay};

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

fn charts(summaries: &[Summary], is_asked: bool) -> String {
    let overview: Vec<_> = summaries
        .iter()
        .map(|summary| (summary.name.to_owned(), summary.copies.to_string(), summary.copies as f64))
        .collect();
    let section = |summary: &Summary| {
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

pub fn stats(args: &Stats) -> Outcome {
    let reading = &args.question.reading;
    let (selection, game, diagnostics) =
        (reading.selection()?, reading.game(args.question.game.as_ref())?, Diagnostics::default());
    let (scope, translation) = (Scope::printed(&game), Scope::translation(&game));
    let shown = translation.as_ref().unwrap_or(&scope);
    open::check_selection(&selection, &scope)?;
    let cards: Vec<&Card> = selection
        .choose(&scope, &diagnostics)
        .iter()
        .map(|chosen| chosen.within(shown).card)
        .filter(|card| card.copies > 0)
        .collect();
    open::show(&diagnostics)?;
    let components: indexmap::IndexSet<usize> = cards.iter().map(|card| card.component).collect();
    let known: indexmap::IndexSet<String> =
        components.iter().flat_map(|place| stats::field_names(&game.components[*place])).collect();
    if let Some(unknown) = args.by.iter().find(|name| !known.contains(*name)) {
        return Err(usage(
            format!("no selected card has a field `{unknown}`"),
            suggest(unknown, known.iter().map(String::as_str)),
        ));
    }
    let summaries = stats::summaries(&game, &cards, &args.by);
    match args.question.format {
        Format::Json => terminal::say_json(&json!({ "components": summaries })),
        Format::Human => terminal::say(&charts(&summaries, !args.by.is_empty())),
    }
}
