//! One sample shuffle of a game's decks, with an opening hand for each player.

use serde::Serialize;

use super::named::{DrawError, NamedPile};
use crate::diag::counted;
use crate::game::{Card, ComponentKind, Game, Scope};

/// A seed that is picked at random is below this, so that it is easy to type again.
const RANDOM_SEEDS: u64 = 1_000_000;

/// What to deal.
pub struct DealRequest<'a> {
    /// The decks and piles to shuffle. If there are none, all the game's decks are shuffled.
    pub names: &'a [String],
    /// The cards for each player, in place of each deck's own `hand`.
    pub hand_size: Option<usize>,
    /// The same seed gives the same deal. Without one, a seed is picked at random.
    pub seed: Option<u64>,
}

/// The shuffled decks, and what it takes to deal them the same way again.
#[derive(Serialize)]
pub struct Deal {
    pub seed: u64,
    pub players: usize,
    pub decks: Vec<DealtDeck>,
}

/// One deck or pile after the deal. Each card is given by its name.
#[derive(Serialize)]
pub struct DealtDeck {
    pub name: String,
    /// One for each player, or none if the deck is only shuffled.
    pub hands: Vec<Vec<String>>,
    /// The cards that are not dealt, from the top.
    pub rest: Vec<String>,
}

impl DealtDeck {
    /// The number of cards, dealt or not.
    pub fn size(&self) -> usize {
        self.hands.iter().map(Vec::len).sum::<usize>() + self.rest.len()
    }
}

impl Deal {
    /// Shuffles and deals. Piles sort their cards by the `plain` fields, and the cards are named as
    /// in `printed`.
    pub fn new(plain: &Scope, printed: &Scope, request: &DealRequest) -> Result<Deal, DrawError> {
        let players = plain.game.info.players().unwrap_or(1) as usize;
        let seed = request.seed.unwrap_or_else(|| fastrand::u64(..RANDOM_SEEDS));
        let mut random = fastrand::Rng::with_seed(seed);
        let card_names = |cards: &[&Card]| -> Vec<String> {
            cards.iter().map(|card| card_name(card, printed)).collect()
        };

        let piles = piles_to_shuffle(plain, request.names)?;
        let any_has_hand = piles.iter().any(|pile| pile.component.hand.is_some());
        let mut decks = Vec::new();
        for pile in &piles {
            let hand_size = hand_size(pile, request, any_has_hand);
            if hand_size.saturating_mul(players) > pile.cards.size() {
                return Err(too_few_cards(pile, players, hand_size));
            }
            let order = pile.cards.shuffled(&mut random);
            let (dealt, rest) = order.split_at(hand_size * players);
            decks.push(DealtDeck {
                name: pile.name.to_owned(),
                hands: dealt.chunks(hand_size.max(1)).map(card_names).collect(),
                rest: card_names(rest),
            });
        }
        Ok(Deal { seed, players, decks })
    }
}

fn piles_to_shuffle<'a>(
    plain: &'a Scope,
    names: &'a [String],
) -> Result<Vec<NamedPile<'a>>, DrawError> {
    let names = if names.is_empty() {
        every_deck(&plain.game)
    } else {
        names.iter().map(String::as_str).collect()
    };
    names.into_iter().map(|name| NamedPile::find(plain, name)).collect()
}

/// The name of each deck, and of each other component that has a `hand`. One that is made into
/// piles is replaced by their names.
fn every_deck(game: &Game) -> Vec<&str> {
    let mut names = Vec::new();
    for (index, component) in game.printed_components().iter().enumerate() {
        if component.kind != ComponentKind::Deck && component.hand.is_none() {
            continue;
        }
        let piles = game.piles.iter().filter(|pile| pile.component == index);
        let pile_names: Vec<&str> = piles.map(|pile| pile.name.as_str()).collect();
        if pile_names.is_empty() {
            names.push(component.name.as_str());
        } else {
            names.extend(pile_names);
        }
    }
    names
}

/// How many cards of a pile each player gets.
fn hand_size(pile: &NamedPile, request: &DealRequest, any_has_hand: bool) -> usize {
    if let Some(hand) = pile.component.hand {
        return request.hand_size.unwrap_or(hand as usize);
    }
    // Where some decks have a `hand`, the others are not meant to be dealt, unless they are named.
    let is_named = !request.names.is_empty();
    if any_has_hand && !is_named { 0 } else { request.hand_size.unwrap_or(0) }
}

fn too_few_cards(pile: &NamedPile, players: usize, hand_size: usize) -> DrawError {
    let cards = counted(pile.cards.size(), "card");
    let hands = counted(players, "hand");
    let message = format!("{} has {cards}, too few for {hands} of {hand_size}", pile.name);
    DrawError::bad_request(message, "lower --draw or --players")
}

/// The card's name in the translation that is printed, or else its label.
fn card_name(card: &Card, printed: &Scope) -> String {
    if printed.language.is_some()
        && let Some(name) = printed.card(card.id).name()
    {
        return name;
    }
    card.entry.label.clone()
}
