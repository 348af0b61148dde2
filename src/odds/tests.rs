//! Checks the exact odds against counting every shuffle, on small random piles.

use proptest::prelude::*;

use super::exact::PileOdds;
use super::joint::PackCounts;
use super::wants::{CardClass, WantOdds, WantedCount};
use crate::seeded;

const PACKS: usize = 3;
const LAYERS: usize = 3;
const MOST_CARDS: usize = 6;
const TOLERANCE: f64 = 1e-12;

/// Cards in order from the top, each `true` if it is a hit.
type Order = Vec<bool>;

fn every_order<Card: Copy>(cards: &[Card]) -> Vec<Vec<Card>> {
    if cards.is_empty() {
        return vec![Vec::new()];
    }
    let mut orders = Vec::new();
    for first in 0..cards.len() {
        let mut others = cards.to_vec();
        let first_card = others.remove(first);
        for mut order in every_order(&others) {
            order.insert(0, first_card);
            orders.push(order);
        }
    }
    orders
}

/// Every way to shuffle each of these heaps of cards.
fn every_shuffle<Card: Copy>(heaps: &[Vec<Card>]) -> Vec<Vec<Vec<Card>>> {
    let Some((last_heap, earlier_heaps)) = heaps.split_last() else { return vec![Vec::new()] };
    let mut shuffles = Vec::new();
    for earlier in every_shuffle(earlier_heaps) {
        for order in every_order(last_heap) {
            shuffles.push([earlier.as_slice(), &[order]].concat());
        }
    }
    shuffles
}

/// Every way to shuffle the packs, deal them out and shuffle the layers. All are equally likely.
fn every_stack<Card: Copy>(packs: &[Vec<Card>], layer_sizes: &[Vec<usize>]) -> Vec<Vec<Card>> {
    let mut stacks = Vec::new();
    for mut shuffled_packs in every_shuffle(packs) {
        let mut layers = Vec::new();
        for taken_by_pack in layer_sizes {
            let mut layer = Vec::new();
            for (pack, taken) in shuffled_packs.iter_mut().zip(taken_by_pack) {
                layer.extend(pack.drain(..*taken));
            }
            layers.push(layer);
        }
        stacks.extend(every_shuffle(&layers).iter().map(|layers| layers.concat()));
    }
    stacks
}

fn any_small_pile() -> impl Strategy<Value = PileOdds> {
    let any_card = (0..PACKS, 0..LAYERS, any::<bool>());
    prop::collection::vec(any_card, 1..=MOST_CARDS).prop_map(|cards| {
        let mut packs: Vec<_> = (0..PACKS).map(|_| PackCounts { size: 0, hits: 0 }).collect();
        let mut layers = vec![vec![0; PACKS]; LAYERS];
        for (pack, layer, is_hit) in cards {
            packs[pack].size += 1;
            packs[pack].hits += usize::from(is_hit);
            layers[layer][pack] += 1;
        }
        PileOdds { packs, layers }
    })
}

/// The fraction of the stacks of which something is true.
fn share<Stack>(stacks: &[Stack], holds: impl Fn(&Stack) -> bool) -> f64 {
    stacks.iter().filter(|stack| holds(stack)).count() as f64 / stacks.len() as f64
}

fn count_hits(cards: &[bool]) -> usize {
    cards.iter().filter(|is_hit| **is_hit).count()
}

fn position_of_nth_hit(stack: &Order, nth: usize) -> usize {
    (1..=stack.len()).filter(|position| stack[position - 1]).nth(nth - 1).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn several_wants_agree_with_enumeration(
        cards in prop::collection::vec((0..PACKS, 0..LAYERS, any::<[bool; 3]>()), 1..=MOST_CARDS),
        wants in prop::collection::vec((0..3usize, prop::option::of(0..3usize)), 1..=3),
        start in 0..3usize,
        length in 0..=MOST_CARDS,
    ) {
        let mut packs = vec![Vec::new(); PACKS];
        let mut layers = vec![vec![0; PACKS]; LAYERS];
        for (pack, layer, counts_for) in &cards {
            packs[*pack].push(*counts_for);
            layers[*layer][*pack] += 1;
        }
        let drawn = start.min(cards.len())..(start + length).min(cards.len());
        let wants: Vec<_> = wants
            .iter()
            .map(|(min, more)| WantedCount { min: *min, max: more.map(|more| min + more) })
            .collect();
        let expected = share(&every_stack(&packs, &layers), |stack| {
            wants.iter().enumerate().all(|(index, want)| {
                let count = stack[drawn.clone()].iter().filter(|card| card[index]).count();
                (want.min..=want.max.unwrap_or(MOST_CARDS)).contains(&count)
            })
        });

        let class_of = |card: &[bool; 3]| CardClass { counts_for: card.to_vec(), copies: 1 };
        let packs = packs.iter().map(|pack| pack.iter().map(class_of).collect()).collect();
        let found = WantOdds { wants, packs, layers }.probability(drawn).unwrap();
        prop_assert!((found - expected).abs() < TOLERANCE);
    }

    #[test]
    fn piles_agree_with_enumeration(
        odds in any_small_pile(),
        start in 0..MOST_CARDS,
        length in 0..=MOST_CARDS,
        wanted in 0..4usize,
    ) {
        let cards_of = |pack: &PackCounts| (0..pack.size).map(|card| card < pack.hits).collect();
        let stacks = every_stack(&odds.packs.iter().map(cards_of).collect::<Vec<_>>(), &odds.layers);
        let size = stacks[0].len();
        let drawn = start.min(size)..(start + length).min(size);
        let expected = share(&stacks, |stack| count_hits(&stack[drawn.clone()]) >= wanted);
        prop_assert!((odds.at_least(wanted, drawn).unwrap() - expected).abs() < TOLERANCE);

        for nth in 1..=odds.hits() {
            let depth = odds.depth_of_hit(nth).unwrap();
            let positions = stacks.iter().map(|stack| position_of_nth_hit(stack, nth));
            prop_assert_eq!(Some(depth.min), positions.clone().min());
            prop_assert_eq!(Some(depth.max), positions.max());

            let total: f64 = depth.distribution.iter().map(|(_, probability)| probability).sum();
            prop_assert!((total - 1.0).abs() < TOLERANCE);
            for (position, probability) in depth.distribution {
                let expected = share(&stacks, |stack| position_of_nth_hit(stack, nth) == position);
                prop_assert!((probability - expected).abs() < TOLERANCE);
            }
        }
    }
}
