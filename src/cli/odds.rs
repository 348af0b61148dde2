//! `odds`.

use serde_json::json;

use super::args::{Format, OddsArgs};
use super::open::Query;
use super::{Outcome, Stop, table, terminal, usage};
use crate::diag::{counted, suggest};
use crate::game::{Card, Game, Scope};
use crate::odds::{DrawPile, Until};
use crate::units::rounded;

/// The stack that `--only` names, and its component.
pub fn stack<'s>(scope: &'s Scope, name: &str) -> Outcome<(DrawPile<'s>, usize)> {
    let (component, pile) = scope.game.deck_named(name).map_err(Stop::Usage)?;
    let stack = DrawPile::of(scope, &[component], pile).map_err(|errors| {
        terminal::show(&errors);
        Stop::Failed
    });
    Ok((stack?, component))
}

fn deck_name<'a>(only: &'a [String], game: &'a Game) -> Outcome<&'a str> {
    match (only, &game.components[..]) {
        ([name], _) => Ok(name),
        ([], [component]) if game.piles.is_empty() => Ok(&component.name),
        _ => {
            let names = game
                .components
                .iter()
                .map(|component| &component.name)
                .chain(game.piles.iter().map(|pile| &pile.name));
            Err(usage(
                "give one deck or pile to draw from, with --only",
                suggest("", names.map(String::as_str)),
            ))
        }
    }
}

/// Never rounded to a certainty that it is not.
fn percent(odds: f64) -> String {
    match rounded(odds * 100.0, 2) {
        figure if figure == "0" && odds > 0.0 => "<0.01%".to_owned(),
        figure if figure == "100" && odds < 1.0 - 1e-12 => ">99.99%".to_owned(),
        figure => figure + "%",
    }
}

fn chart(until: &Until) -> String {
    const MOST_ROWS: usize = 24;
    let step = (until.max - until.min + 1).div_ceil(MOST_ROWS);
    let row = |first: usize| {
        let last = (first + step - 1).min(until.max);
        let odds: f64 = until
            .distribution
            .iter()
            .filter(|(position, _)| (first..=last).contains(position))
            .map(|(_, odds)| odds)
            .sum();
        (
            if first == last { first.to_string() } else { format!("{first}–{last}") },
            format!("{:.2}%", odds.abs() * 100.0),
            odds,
        )
    };
    table::indented(&table::bars(
        &(until.min..=until.max).step_by(step).map(row).collect::<Vec<_>>(),
    ))
}

pub fn odds(args: &OddsArgs) -> Outcome {
    let (reading, is_json) = (&args.query.selection, args.query.format == Format::Json);
    if reading.filter.is_none() {
        return Err(usage(
            "say which cards you are hoping for, with --where",
            "for example, --where \"kind == 'war'\"",
        ));
    }
    let mut query = Query::open(reading, args.query.game.as_ref())?;
    let scope = &*query.scopes.plain;
    let name = deck_name(&reading.only, &scope.game)?;
    let (stack, component) = stack(scope, name)?;
    query.selection.only = vec![scope.game.components[component].name.clone()];
    let hits: Vec<&Card> = query.choose()?.iter().map(|chosen| scope.card(chosen.id)).collect();
    let (odds, size) = (stack.odds(&hits), stack.size());
    let facts = format!("{name} has {}, of which {} match", counted(size, "card"), odds.hits());

    if let Some(nth) = args.until.map(usize::from) {
        if nth > odds.hits() {
            return Err(usage(
                format!("{facts}, so there is no match number {nth}"),
                "lower --until, or widen --where",
            ));
        }
        let until = odds.until(nth).map_err(terminal::fail)?;
        let Until { mean, min, max, distribution } = &until;
        if is_json {
            return terminal::say_json(
                &json!({ "mean": mean, "min": min, "max": max, "distribution": distribution, "cards": size, "matches": odds.hits() }),
            );
        }
        terminal::say_line(&format!(
            "{facts}. Match number {nth} is card {} on average, from {min} to {max}.",
            rounded(*mean, 2)
        ))?;
        return terminal::say(&chart(&until));
    }
    let (draw, wanted) = (args.draw.unwrap_or(0), args.hits.unwrap_or(1));
    if draw > size {
        return Err(usage(
            format!("{name} has {}, too few to draw {draw}", counted(size, "card")),
            "lower --draw",
        ));
    }
    let probability = odds.at_least(wanted, 0..draw).map_err(terminal::fail)?;
    match is_json {
        true => terminal::say_json(
            &json!({ "probability": probability, "cards": size, "matches": odds.hits() }),
        ),
        false => terminal::say_line(&format!(
            "{facts}. At least {wanted} in a draw of {draw}: {} ({probability:.6})",
            percent(probability)
        )),
    }
}
