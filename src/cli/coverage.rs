//! `coverage`, which prints the slips that a game's rules would not notice.

use serde_json::json;

use super::args::{CoverageArgs, Format};
use super::query::{Query, show_and_stop_at_errors};
use super::{Outcome, Stop, table, terminal};
use crate::advice::{Coverage, SlipGroup};
use crate::diag::{Diagnostics, counted, excerpt};
use crate::rules;

const LONGEST_EXAMPLE: usize = 70;

pub fn coverage(args: &CoverageArgs) -> Outcome {
    let query = Query::open(&args.query.selection, args.query.game.as_ref())?;
    let cards = query.choose()?.iter().map(|card| card.id).collect();
    let plain = &query.scopes.plain;

    // A rule that fails already would seem to catch every slip.
    let failures = Diagnostics::default();
    rules::check(plain, &rules::all_backs_alike, &failures);
    show_and_stop_at_errors(plain.game.without_allowed(failures.into_vec()))?;

    let coverage = Coverage::of(plain, &query.world, &cards, args.seed);
    match args.query.format {
        Format::Json => terminal::say_json(&as_json(&coverage, args.seed))?,
        Format::Human => terminal::say(&in_words(&coverage, args.seed))?,
    }
    if let Some(min) = args.min
        && coverage.share() < min
    {
        terminal::remark(&format!("that is below --min {min}"));
        return Err(Stop::Failed);
    }
    Ok(())
}

fn as_json(coverage: &Coverage, seed: u64) -> serde_json::Value {
    let mut missed = Vec::new();
    for group in &coverage.groups {
        for (card, change) in &group.missed {
            missed.push(json!({
                "component": group.component,
                "card": card,
                "change": change,
                "field": group.field,
            }));
        }
    }
    json!({
        "tried": coverage.tried(),
        "caught": coverage.caught(),
        "missed": missed,
        "possible": coverage.possible,
        "seed": (coverage.tried() < coverage.possible).then_some(seed),
    })
}

/// What is missed in one field, as the cells of a row.
fn row(group: &SlipGroup) -> Option<Vec<String>> {
    let (card, change) = group.missed.first()?;
    let subject = match group.field.as_str() {
        "copies" => "the number of cards".to_owned(),
        field => format!("`{field}`"),
    };
    let verdict = if group.missed.len() == group.tried {
        format!("nothing checks {subject}")
    } else {
        format!("{subject} is checked in part")
    };
    let example = excerpt(&format!("\"{card}\": {change}"), LONGEST_EXAMPLE);
    Some(vec![verdict, format!("{} of {} missed", group.missed.len(), group.tried), example])
}

fn in_words(coverage: &Coverage, seed: u64) -> String {
    let mut text = String::new();
    for groups in coverage.groups.chunk_by(|first, second| first.component == second.component) {
        let mut groups: Vec<&SlipGroup> = groups.iter().collect();
        groups.sort_by_key(|group| {
            let is_checked_in_part = group.missed.len() < group.tried;
            (is_checked_in_part, std::cmp::Reverse(group.missed.len()))
        });
        let rows: Vec<Vec<String>> = groups.iter().filter_map(|group| row(group)).collect();
        if !rows.is_empty() {
            text += &table::aligned(&[vec![groups[0].component.clone()]]);
            text += &table::indented(&table::aligned(&rows));
        }
    }
    // The share is rounded down, so that 100% means all.
    let percent = (coverage.share() * 1000.0).floor() / 10.0;
    text += &format!(
        "Caught {} of {} ({percent}%).\n",
        coverage.caught(),
        counted(coverage.tried(), "slip")
    );
    if coverage.tried() < coverage.possible {
        text += &format!("That is a sample of all {}, with --seed {seed}.\n", coverage.possible);
    }
    text
}
