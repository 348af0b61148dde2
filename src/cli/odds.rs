//! The `odds` command, which prints how likely a draw is, or how deep a card lies.

use serde_json::json;

use super::args::{Format, OddsArgs};
use super::query::Query;
use super::{Outcome, Stop, table, terminal, usage, wants};
use crate::diag::counted;
use crate::game::Card;
use crate::odds::{DrawError, HitDepth, NamedPile, OddsQuestion, check_draw, with_mulligans};
use crate::units::rounded;

pub fn odds(args: &OddsArgs) -> Outcome {
    let flags = &args.query.selection;
    if flags.filter.is_none() && args.want.is_empty() {
        return Err(usage(
            "say which cards you are hoping for, with --where or --want",
            "for example, --where \"kind == 'war'\"",
        ));
    }
    let mut query = Query::open(flags, args.query.game.as_ref())?;
    let plain = &*query.scopes.plain;
    let pile = NamedPile::single(plain, &flags.only).map_err(stop_for)?;
    // `--only` may name a pile, but `--where` picks among the cards of a component.
    query.selection.only = vec![pile.component.name.clone()];
    if !args.want.is_empty() {
        return say_wants(args, &query, &pile);
    }
    let hits: Vec<&Card> = query.choose()?.iter().map(|chosen| plain.card(chosen.id)).collect();

    let question = OddsQuestion::new(&pile, &hits);
    let format = args.query.format;
    match args.until {
        Some(nth) => say_depth(&question, nth.get(), format),
        None => say_chance(&question, args),
    }
}

/// How a command ends when cards cannot be drawn. Errors in the game are shown here.
pub fn stop_for(error: DrawError) -> Stop {
    match error {
        DrawError::BadRequest(mistake) => Stop::Usage(mistake),
        DrawError::Failed(errors) => {
            terminal::show(&errors);
            Stop::Failed
        }
    }
}

/// Such as "a draw of 7, with 1 mulligan".
fn draw_in_words(args: &OddsArgs) -> String {
    let draw = args.draw.unwrap_or(0);
    match args.mulligans {
        0 => format!("a draw of {draw}"),
        mulligans => format!("a draw of {draw}, with {}", counted(mulligans, "mulligan")),
    }
}

fn say_wants(args: &OddsArgs, query: &Query, pile: &NamedPile) -> Outcome {
    let wants: Vec<_> =
        args.want.iter().map(|want| wants::read(want, query)).collect::<Outcome<_>>()?;
    let size = pile.cards.size();
    let draw = args.draw.unwrap_or(0);
    check_draw(pile.name, size, draw).map_err(stop_for)?;
    let odds = pile.cards.want_odds(&wants);
    let first_hand = odds.probability(0..draw).map_err(terminal::fail)?;
    let probability = with_mulligans(first_hand, args.mulligans);
    if args.query.format == Format::Json {
        let wants: Vec<_> =
            odds.matches().iter().map(|count| json!({ "matches": count })).collect();
        return terminal::say_json(
            &json!({ "probability": probability, "cards": size, "wants": wants }),
        );
    }
    let mut lines = vec![format!("{} has {}.", pile.name, counted(size, "card"))];
    for ((typed, (count, _)), matches) in args.want.iter().zip(&wants).zip(odds.matches()) {
        lines.push(format!("  {} ({matches} match)", wants::in_words(typed, *count)));
    }
    lines.push(format!(
        "All of that in {}: {} ({probability:.6})",
        draw_in_words(args),
        percentage(probability)
    ));
    terminal::say_lines(&lines)
}

fn say_chance(question: &OddsQuestion, args: &OddsArgs) -> Outcome {
    let wanted = args.hits.unwrap_or(1);
    let first_hand = question.chance_in_draw(wanted, args.draw.unwrap_or(0)).map_err(stop_for)?;
    let probability = with_mulligans(first_hand, args.mulligans);
    match args.query.format {
        Format::Json => terminal::say_json(&json!({
            "probability": probability,
            "cards": question.size,
            "matches": question.hits(),
        })),
        Format::Human => terminal::say_line(&format!(
            "{}. At least {wanted} in {}: {} ({probability:.6})",
            question.summary(),
            draw_in_words(args),
            percentage(probability)
        )),
    }
}

fn say_depth(question: &OddsQuestion, nth: usize, format: Format) -> Outcome {
    let depth = question.depth_of_hit(nth).map_err(stop_for)?;
    match format {
        Format::Json => terminal::say_json(&json!({
            "mean": depth.mean,
            "min": depth.min,
            "max": depth.max,
            "distribution": depth.distribution,
            "cards": question.size,
            "matches": question.hits(),
        })),
        Format::Human => {
            terminal::say_line(&format!(
                "{}. Match number {nth} is card {} on average, from {} to {}.",
                question.summary(),
                rounded(depth.mean, 2),
                depth.min,
                depth.max
            ))?;
            terminal::say(&depth_chart(&depth))
        }
    }
}

/// A probability as a percentage. It is never rounded to 0% or 100% unless it is certain.
fn percentage(probability: f64) -> String {
    /// A sum of probabilities that should be 1 may miss it by this much.
    const ROUNDING_ERROR: f64 = 1e-12;
    let figure = rounded(probability * 100.0, 2);
    match figure.as_str() {
        "0" if probability > 0.0 => "<0.01%".to_owned(),
        "100" if probability < 1.0 - ROUNDING_ERROR => ">99.99%".to_owned(),
        _ => format!("{figure}%"),
    }
}

/// A bar for each position in the pile, or for each run of positions if there are many.
fn depth_chart(depth: &HitDepth) -> String {
    const MOST_BARS: usize = 24;
    let positions_per_bar = (depth.max - depth.min + 1).div_ceil(MOST_BARS);
    let mut bars = Vec::new();
    for first in (depth.min..=depth.max).step_by(positions_per_bar) {
        let last = (first + positions_per_bar - 1).min(depth.max);
        let label = if first == last { first.to_string() } else { format!("{first}–{last}") };
        let probability = depth.probability_within(first..=last);
        bars.push((label, format!("{:.2}%", probability * 100.0), probability));
    }
    table::indented(&table::bars(&bars))
}
