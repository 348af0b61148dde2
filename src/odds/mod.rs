//! Exact odds of drawing cards, from a shuffled deck or a staged pile.

mod distribution;
mod exact;

pub use exact::Until;

use crate::diag::{Code, Diagnostic, cut_short, listed};
use crate::game::{Card, PackPart, Pile, Scope};

/// A deck as it is stacked: packs are shuffled and dealt into parts, and each layer's parts are
/// shuffled together. A plain deck is one pack in one layer.
pub struct DrawPile<'s> {
    packs: Vec<Vec<&'s Card>>,
    /// Top first: how many cards each layer takes from each pack.
    layers: Vec<Vec<usize>>,
}

fn copies(cards: &[&Card]) -> usize {
    cards.iter().map(|card| card.copies).sum()
}

impl<'s> DrawPile<'s> {
    pub fn shuffled(scope: &'s Scope, components: &[usize]) -> DrawPile<'s> {
        let cards: Vec<&Card> =
            components.iter().flat_map(|component| scope.present(*component)).collect();
        DrawPile { layers: vec![vec![copies(&cards)]], packs: vec![cards] }
    }

    /// Fails unless every card is in exactly one pack.
    pub fn staged(scope: &'s Scope, pile: &Pile) -> Result<DrawPile<'s>, Vec<Diagnostic>> {
        const MOST_ERRORS: usize = 10;
        let names = scope.names(&[pile.from]);
        let mut errors: Vec<Diagnostic> =
            pile.packs.iter().flat_map(|pack| pack.filter.check(&names)).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut packs = vec![Vec::new(); pile.packs.len()];
        for card in scope.present(pile.from) {
            let picks: Result<Vec<bool>, _> = pile
                .packs
                .iter()
                .map(|pack| pack.filter.picks(&|name| scope.lookup(card, name)))
                .collect();
            let homes =
                picks.map(|picks| (0..picks.len()).filter(|pack| picks[*pack]).collect::<Vec<_>>());
            let error = match homes.as_deref() {
                Ok([home]) => {
                    packs[*home].push(card);
                    continue;
                }
                Ok(homes) => {
                    let named = listed(
                        homes.iter().map(|pack| format!("`{}`", pile.packs[*pack].name)),
                        MOST_ERRORS,
                    );
                    let homes = if homes.is_empty() {
                        "no pack".to_owned()
                    } else {
                        format!("packs {named}")
                    };
                    Diagnostic::new(
                        Code::BadPile,
                        format!("this card is in {homes} of the pile `{}`", pile.name),
                    )
                    .at(&pile.span)
                    .hint("make exactly one pack's `where` pick it")
                }
                Err(error) => error.clone(),
            };
            errors.push(card.blame(error.moved_to(&card.entry.span, "the pile")));
        }
        if !errors.is_empty() {
            return Err(cut_short(errors, MOST_ERRORS));
        }
        let layer = |parts: &Vec<PackPart>| {
            let mut taken = vec![0; packs.len()];
            parts.iter().for_each(|part| {
                taken[part.pack] +=
                    pile.packs[part.pack].part_size(copies(&packs[part.pack]), part.part)
            });
            taken
        };
        Ok(DrawPile { layers: pile.stack.iter().map(layer).collect(), packs })
    }

    /// The stack of a pile, if one is given, or else of the components shuffled together.
    pub fn of(
        scope: &'s Scope,
        components: &[usize],
        pile: Option<usize>,
    ) -> Result<DrawPile<'s>, Vec<Diagnostic>> {
        pile.map_or_else(
            || Ok(DrawPile::shuffled(scope, components)),
            |pile| DrawPile::staged(scope, &scope.game.piles[pile]),
        )
    }

    pub fn size(&self) -> usize {
        self.layers.iter().flatten().sum()
    }

    /// The stack as the odds see it, with these cards as the hits.
    pub fn odds(&self, hits: &[&Card]) -> exact::Odds {
        let hits: std::collections::HashSet<_> = hits.iter().map(|card| card.id).collect();
        let pack = |cards: &Vec<&Card>| {
            let own = cards.iter().filter(|card| hits.contains(&card.id));
            exact::Pack { size: copies(cards), hits: own.map(|card| card.copies).sum() }
        };
        exact::Odds { packs: self.packs.iter().map(pack).collect(), layers: self.layers.clone() }
    }

    /// One shuffle, top card first.
    pub fn shuffle(&self, random: &mut fastrand::Rng) -> Vec<&'s Card> {
        // `u64` draws are the same on every machine, unlike the `usize` ones of `Rng::shuffle`.
        let mut shuffled = |mut cards: Vec<&'s Card>| {
            (1..cards.len()).for_each(|at| cards.swap(at, random.u64(..=at as u64) as usize));
            cards
        };
        let every_copy = |pack: &Vec<&'s Card>| {
            pack.iter().flat_map(|card| std::iter::repeat_n(*card, card.copies)).collect()
        };
        let mut packs: Vec<_> =
            self.packs.iter().map(|pack| shuffled(every_copy(pack)).into_iter()).collect();
        let mut order = Vec::new();
        for layer in &self.layers {
            order.extend(shuffled(
                packs.iter_mut().zip(layer).flat_map(|(pack, taken)| pack.take(*taken)).collect(),
            ));
        }
        order
    }
}
