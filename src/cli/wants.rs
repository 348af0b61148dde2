//! `--want "2..4: kind == 'land'"`, which `odds` takes.

use std::collections::HashSet;

use super::query::Query;
use super::{Outcome, Stop, usage};
use crate::card_id::CardId;
use crate::diag::{Source, excerpt};
use crate::expr::Expr;
use crate::odds::WantedCount;

const EXAMPLE: &str =
    "write it like --want \"2..4: kind == 'land'\", or \"1: cost <= 2\" for at least one";
const LONGEST_QUOTE: usize = 60;

/// Reads `2`, `2..4`, `2..` or `..4`.
fn parse_count(text: &str) -> Option<WantedCount> {
    let end = |text: &str| match text.trim() {
        "" => Some(None),
        number => number.parse().ok().map(Some),
    };
    let (min, max) = text.split_once("..").unwrap_or((text, ""));
    let min = end(min)?;
    let max = end(max)?;
    if min.is_none() && max.is_none() {
        return None;
    }
    Some(WantedCount { min: min.unwrap_or(0), max })
}

/// The count of a want, and the cards of the query's selection that its expression picks.
pub fn read(want: &str, query: &Query) -> Outcome<(WantedCount, HashSet<CardId>)> {
    let quoted = excerpt(want, LONGEST_QUOTE);
    let has_no_count =
        || usage(format!("`{quoted}` does not start with a count and a colon"), EXAMPLE);
    let (count, text) = want.split_once(':').ok_or_else(has_no_count)?;
    let count = parse_count(count).ok_or_else(has_no_count)?;
    let text = text.trim();
    if count.max.is_some_and(|max| max < count.min) {
        return Err(usage(format!("in `{quoted}`, the least is above the most"), "swap the two"));
    }
    let filter = Expr::parse(text, &Source::flag("--want", text)).map_err(Stop::Usage)?;
    let cards = query.choose_where(filter)?.iter().map(|card| card.id).collect();
    Ok((count, cards))
}

/// A want that has been read, such as "at least 2 with cost <= 2".
pub fn in_words(typed: &str, count: WantedCount) -> String {
    let amount = match (count.min, count.max) {
        (min, None) => format!("at least {min}"),
        (min, Some(max)) if min == max => format!("exactly {min}"),
        (min, Some(max)) => format!("{min} to {max}"),
    };
    let (_, condition) = typed.split_once(':').unwrap_or_default();
    format!("{amount} with {}", condition.trim())
}
