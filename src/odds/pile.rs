//! The cards of a deck or a pile, arranged as they are before the shuffle.

use std::collections::{BTreeMap, HashSet};

use super::exact::PileOdds;
use super::joint::PackCounts;
use super::wants::{CardClass, WantOdds, WantedCount};
use crate::card_id::CardId;
use crate::diag::{Code, Diagnostic, Fallible, cut_short, listed};
use crate::game::{Card, Pile, Scope};

/// The most cards that are reported for one pile.
const MOST_ERRORS: usize = 10;
/// The most packs that one message names.
const MOST_PACKS_NAMED: usize = 10;

/// A deck as it is stacked. Each pack is shuffled and dealt out among the layers, and then each
/// layer is shuffled. A plain deck is one pack in one layer.
pub struct DrawPile<'a> {
    /// The cards of each pack. A card is there once, however many copies it has.
    packs: Vec<Vec<&'a Card>>,
    /// For each layer from the top, how many copies it takes from each pack.
    layers: Vec<Vec<usize>>,
}

impl<'a> DrawPile<'a> {
    /// The pile with this index in `Game::piles`, or if none is given, the components shuffled together.
    pub fn of(
        scope: &'a Scope,
        components: &[usize],
        pile: Option<usize>,
    ) -> Result<DrawPile<'a>, Vec<Diagnostic>> {
        match pile {
            Some(pile) => DrawPile::staged(scope, &scope.game.piles[pile]),
            None => Ok(DrawPile::plain(scope, components)),
        }
    }

    fn plain(scope: &'a Scope, components: &[usize]) -> DrawPile<'a> {
        let cards: Vec<&Card> =
            components.iter().flat_map(|component| scope.present(*component)).collect();
        let only_layer = vec![copies(&cards)];
        DrawPile { packs: vec![cards], layers: vec![only_layer] }
    }

    /// Stacks a pile as the game file says. Fails unless every card is in exactly one pack.
    pub fn staged(scope: &'a Scope, pile: &Pile) -> Result<DrawPile<'a>, Vec<Diagnostic>> {
        let packs = sort_into_packs(scope, pile)?;
        let mut layers = Vec::new();
        for parts in &pile.stack {
            let mut taken = vec![0; packs.len()];
            for part in parts {
                let pack_size = copies(&packs[part.pack]);
                taken[part.pack] += pile.packs[part.pack].part_size(pack_size, part.part);
            }
            layers.push(taken);
        }
        Ok(DrawPile { packs, layers })
    }

    /// The number of copies in the whole pile.
    pub fn size(&self) -> usize {
        self.layers.iter().flatten().sum()
    }

    /// The pile reduced to numbers, with every copy of these cards as a hit.
    pub fn odds(&self, hits: &[&Card]) -> PileOdds {
        let hit_ids: HashSet<CardId> = hits.iter().map(|card| card.id).collect();
        let mut packs = Vec::new();
        for cards in &self.packs {
            let hit_cards = cards.iter().filter(|card| hit_ids.contains(&card.id));
            let hits = hit_cards.map(|card| card.copies).sum();
            packs.push(PackCounts { size: copies(cards), hits });
        }
        PileOdds { packs, layers: self.layers.clone() }
    }

    /// The pile reduced to numbers, for wants that each have their count and their cards.
    pub fn want_odds(&self, wants: &[(WantedCount, HashSet<CardId>)]) -> WantOdds {
        let classes_of = |cards: &Vec<&Card>| {
            let mut classes = BTreeMap::<Vec<bool>, usize>::new();
            for card in cards {
                let counts_for =
                    wants.iter().map(|(_, wanted)| wanted.contains(&card.id)).collect();
                *classes.entry(counts_for).or_default() += card.copies;
            }
            classes
                .into_iter()
                .rev()
                .map(|(counts_for, copies)| CardClass { counts_for, copies })
                .collect()
        };
        WantOdds {
            wants: wants.iter().map(|(count, _)| *count).collect(),
            packs: self.packs.iter().map(classes_of).collect(),
            layers: self.layers.clone(),
        }
    }

    /// Every copy in the order of one shuffle, top card first.
    pub(super) fn shuffled(&self, random: &mut fastrand::Rng) -> Vec<&'a Card> {
        let mut undealt_packs = Vec::new();
        for cards in &self.packs {
            let mut pack: Vec<&Card> =
                cards.iter().flat_map(|card| std::iter::repeat_n(*card, card.copies)).collect();
            shuffle(&mut pack, random);
            undealt_packs.push(pack.into_iter());
        }
        let mut order = Vec::new();
        for layer in &self.layers {
            let layer_start = order.len();
            for (pack, taken) in undealt_packs.iter_mut().zip(layer) {
                order.extend(pack.take(*taken));
            }
            shuffle(&mut order[layer_start..], random);
        }
        order
    }
}

fn copies(cards: &[&Card]) -> usize {
    cards.iter().map(|card| card.copies).sum()
}

/// A Fisher–Yates shuffle. It draws `u64` numbers, which are the same on every computer, unlike
/// the `usize` ones of `Rng::shuffle`.
fn shuffle(cards: &mut [&Card], random: &mut fastrand::Rng) {
    for index in 1..cards.len() {
        let other = random.u64(..=index as u64) as usize;
        cards.swap(index, other);
    }
}

/// The cards that each pack's `where` picks.
fn sort_into_packs<'a>(
    scope: &'a Scope,
    pile: &Pile,
) -> Result<Vec<Vec<&'a Card>>, Vec<Diagnostic>> {
    let names = scope.names(&[pile.component]);
    let unknown_names: Vec<Diagnostic> =
        pile.packs.iter().flat_map(|pack| pack.filter.check(&names)).collect();
    if !unknown_names.is_empty() {
        return Err(unknown_names);
    }

    let mut packs = vec![Vec::new(); pile.packs.len()];
    let mut errors = Vec::new();
    for card in scope.present(pile.component) {
        match pack_of(scope, pile, card) {
            Ok(pack) => packs[pack].push(card),
            Err(error) => errors.push(card.blame(error.moved_to(&card.entry.span, "the pile"))),
        }
    }
    if errors.is_empty() { Ok(packs) } else { Err(cut_short(errors, MOST_ERRORS)) }
}

/// The index of the one pack that picks a card. It is an error if none does, or several do.
fn pack_of(scope: &Scope, pile: &Pile, card: &Card) -> Fallible<usize> {
    let mut picking = Vec::new();
    for (index, pack) in pile.packs.iter().enumerate() {
        if pack.filter.picks(&|name| scope.lookup(card, name))? {
            picking.push(index);
        }
    }
    let packs = match picking[..] {
        [only] => return Ok(only),
        [] => "no pack".to_owned(),
        _ => {
            let names = picking.iter().map(|index| format!("`{}`", pile.packs[*index].name));
            format!("packs {}", listed(names, MOST_PACKS_NAMED))
        }
    };
    let message = format!("this card is in {packs} of the pile `{}`", pile.name);
    let error = Diagnostic::new(Code::BadPile, message);
    Err(error.at(&pile.span).hint("make exactly one pack's `where` pick it"))
}
