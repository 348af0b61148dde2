//! `deal`.

use serde_json::json;

use super::args::{DealArgs, Format};
use super::open::Query;
use super::{Outcome, odds, terminal, usage};
use crate::diag::{counted, listed};
use crate::game::{Card, ComponentKind, Game};

const SHOWN_OF_REST: usize = 10;

/// Each deck, or its piles if it has any.
fn usual_decks(game: &Game) -> Vec<String> {
    let decks = game.components.iter().enumerate().filter(|(_, component)| {
        matches!(component.kind, ComponentKind::Deck) || component.hand.is_some()
    });
    let names = decks.flat_map(|(place, deck)| {
        let piles: Vec<String> = game
            .piles
            .iter()
            .filter(|pile| pile.from == place)
            .map(|pile| pile.name.clone())
            .collect();
        if piles.is_empty() { vec![deck.name.clone()] } else { piles }
    });
    names.collect()
}

pub fn deal(args: &DealArgs) -> Outcome {
    let reading = &args.query.selection;
    if reading.filter.is_some() {
        return Err(usage(
            "`deal` shuffles whole decks, so it takes no --where",
            "use `odds` to ask about particular cards",
        ));
    }
    let query = Query::open(reading, args.query.game.as_ref())?;
    let game = query.scopes.game();
    let players = game.about.players().unwrap_or(1) as usize;
    let printed = &query.scopes.printed;
    let labels = |cards: &[&Card]| -> Vec<String> {
        let translated =
            |card: &Card| printed.language.as_ref().and_then(|_| printed.card(card.id).name());
        cards
            .iter()
            .map(|card| translated(card).unwrap_or_else(|| card.entry.label.clone()))
            .collect()
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let mut random = fastrand::Rng::with_seed(seed);
    let names = if reading.only.is_empty() { usual_decks(game) } else { reading.only.clone() };
    let stacks: Vec<_> =
        names.iter().map(|name| odds::stack(&query.scopes.plain, name)).collect::<Outcome<_>>()?;
    let has_hands = stacks.iter().any(|(_, component)| game.components[*component].hand.is_some());
    let (mut lines, mut decks) =
        (vec![format!("Seed {seed}, {}", counted(players, "player"))], Vec::new());
    for (name, (stack, component)) in names.iter().zip(&stacks) {
        // Unless it is named, a deck that is not dealt stays so when others are.
        let own_hand = game.components[*component].hand.map(|hand| hand as usize);
        let hand = args
            .draw
            .filter(|_| own_hand.is_some() || !has_hands || !reading.only.is_empty())
            .or(own_hand)
            .unwrap_or(0);
        if hand.saturating_mul(players) > stack.size() {
            return Err(usage(
                format!(
                    "{name} has {}, too few for {} of {hand}",
                    counted(stack.size(), "card"),
                    counted(players, "hand")
                ),
                "lower --draw or --players",
            ));
        }
        let order = stack.shuffle(&mut random);
        let (dealt, rest) = order.split_at(hand * players);
        let hands: Vec<Vec<String>> = dealt.chunks(hand.max(1)).map(labels).collect();
        lines.extend([String::new(), format!("{name} ({})", counted(order.len(), "card"))]);
        lines.extend(
            hands
                .iter()
                .enumerate()
                .map(|(seat, hand)| format!("  Player {}: {}", seat + 1, hand.join(", "))),
        );
        lines.extend(
            (!rest.is_empty())
                .then(|| format!("  From the top: {}", listed(labels(rest), SHOWN_OF_REST))),
        );
        decks.push(json!({ "name": name, "hands": hands, "rest": labels(rest) }));
    }
    match args.query.format {
        Format::Json => {
            terminal::say_json(&json!({ "seed": seed, "players": players, "decks": decks }))
        }
        Format::Human => lines.iter().try_for_each(|line| terminal::say_line(line)),
    }
}
