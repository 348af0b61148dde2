//! The `deal` command, which prints a shuffle and the opening hands.

use serde_json::json;

use super::args::{DealArgs, Format};
use super::odds::stop_for;
use super::query::Query;
use super::{Outcome, terminal, usage};
use crate::diag::{counted, listed};
use crate::odds::{Deal, DealRequest, DealtDeck};

/// How many of a deck's undealt cards are printed. JSON has them all.
const MOST_UNDEALT_SHOWN: usize = 10;

pub fn deal(args: &DealArgs) -> Outcome {
    let flags = &args.query.selection;
    if flags.filter.is_some() {
        return Err(usage(
            "`deal` shuffles whole decks, so it takes no --where",
            "use `odds` to ask about particular cards",
        ));
    }
    let scopes = Query::open(flags, args.query.game.as_ref())?.scopes;
    let request = DealRequest { names: &flags.only, hand_size: args.draw, seed: args.seed };
    let deal = Deal::new(&scopes.plain, &scopes.printed, &request).map_err(stop_for)?;
    match args.query.format {
        Format::Json => terminal::say_json(&json!(deal)),
        Format::Human => terminal::say_lines(&deal_lines(&deal)),
    }
}

fn deal_lines(deal: &Deal) -> Vec<String> {
    let mut lines = vec![format!("Seed {}, {}", deal.seed, counted(deal.players, "player"))];
    for deck in &deal.decks {
        lines.push(String::new());
        lines.extend(deck_lines(deck));
    }
    lines
}

fn deck_lines(deck: &DealtDeck) -> Vec<String> {
    let mut lines = vec![format!("{} ({})", deck.name, counted(deck.size(), "card"))];
    for (index, hand) in deck.hands.iter().enumerate() {
        lines.push(format!("  Player {}: {}", index + 1, hand.join(", ")));
    }
    if !deck.rest.is_empty() {
        let top_cards = listed(deck.rest.iter().cloned(), MOST_UNDEALT_SHOWN);
        lines.push(format!("  From the top: {top_cards}"));
    }
    lines
}
