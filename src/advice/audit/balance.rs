//! Advice on a deck's numbers, from the fields that are declared with `better`.

use indexmap::IndexMap;

use super::curve::{Curve, Sample};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::diag::{Code, Diagnostic, listed};
use crate::game::{Better, Slot};
use crate::units::rounded;

/// The fields that say where a card is found, and not what it does.
const SUPPLY_FIELDS: [&str; 3] = ["rarity", "set", "expansion"];
/// A curve needs this many more cards than it has inputs.
const SPARE_CARDS: usize = 7;
/// A card is far off the curve if it is this many standard deviations of the others from it, and
/// also this share of the typical cost.
const FAR_IN_DEVIATIONS: f64 = 3.5;
const FAR_IN_SHARE: f64 = 0.25;
/// At most one card in this many can be an outlier.
const CARDS_PER_OUTLIER: usize = 8;
const MOST_OUTLIERS: usize = 20;
/// This many beaten cards with one cause are one finding, which names some of them.
const MANY: usize = 3;
const MOST_NAMED: usize = 8;

/// The columns of numbers that are declared with `better`.
fn rated<'a>(deck: &'a DeckTable) -> Vec<(&'a Column, Better)> {
    let better = |column: &Column| deck.component.declared.get(column.field())?.better;
    deck.with_role(Role::Number).filter_map(|column| Some((column, better(column)?))).collect()
}

/// Each card that another of the same kind and text beats in one number, and equals in the rest.
pub fn dominated(deck: &DeckTable) -> Vec<Diagnostic> {
    let rated = rated(deck);
    // With one number, the cards are simply ranked, as those of a pack are.
    if rated.len() < 2 {
        return Vec::new();
    }
    let is_compared = |column: &&Column| {
        let is_rated = rated.iter().any(|(it, _)| it.path == column.path);
        column.is_in_play()
            && !column.is_computed
            && !is_rated
            && !SUPPLY_FIELDS.contains(&column.field())
    };
    let others: Vec<&Column> = deck.columns.iter().filter(is_compared).collect();
    let mut comparable = IndexMap::<_, Vec<usize>>::new();
    for card in 0..deck.cards.len() {
        let texts: Vec<_> = others.iter().map(|column| column.text(card)).collect();
        let given: Vec<bool> =
            rated.iter().map(|(it, _)| it.path.len() > 1 || it.cells[card].is_some()).collect();
        comparable.entry((texts, given)).or_default().push(card);
    }
    let merits: Vec<Vec<f64>> = (0..deck.cards.len()).map(|card| merits_of(card, &rated)).collect();
    let mut defeats: Vec<Defeat> =
        comparable.into_values().flat_map(|cards| defeats_among(cards, &merits)).collect();
    defeats.sort_unstable();

    let mut findings = Vec::new();
    for alike in by_cause(&defeats, &merits) {
        let finding = |defeat: &Defeat| beaten(deck, defeat.loser, defeat.winner, &rated);
        if alike.len() < MANY {
            findings.extend(alike.iter().map(finding));
            continue;
        }
        let losers: Vec<_> = alike.iter().map(|defeat| deck.cards[defeat.loser]).collect();
        let others = losers[1..].iter().map(|card| format!("\"{}\"", card.entry.label));
        let note = format!("so it is with {}", listed(others.collect::<Vec<_>>(), MOST_NAMED));
        let mut first = finding(&alike[0]).note(note);
        first.card_ids = losers.iter().map(|card| card.id).collect();
        findings.push(first);
    }
    findings
}

/// A card, and one that is as good in every number and better in one. Both are indexes in the deck.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Defeat {
    loser: usize,
    winner: usize,
}

/// A card's rated numbers, each signed so that more is better.
fn merits_of(card: usize, rated: &[(&Column, Better)]) -> Vec<f64> {
    let merit = |(column, better): &(&Column, Better)| {
        column.number(card).unwrap_or(0.0) * if *better == Better::Higher { 1.0 } else { -1.0 }
    };
    rated.iter().map(merit).collect()
}

/// One defeat for each of these cards that another of them beats.
fn defeats_among(mut cards: Vec<usize>, merits: &[Vec<f64>]) -> Vec<Defeat> {
    // A card can be beaten only by one that comes before it, and that is not beaten itself.
    let total = |card: &usize| merits[*card].iter().sum::<f64>();
    cards.sort_by(|first, second| total(second).total_cmp(&total(first)));
    let mut unbeaten: Vec<usize> = Vec::new();
    let mut defeats = Vec::new();
    for card in cards {
        let is_as_good = |other: &usize| {
            merits[*other].iter().zip(&merits[card]).all(|(theirs, ours)| theirs >= ours)
        };
        match unbeaten.iter().copied().find(is_as_good) {
            Some(winner) if merits[winner] != merits[card] => {
                defeats.push(Defeat { loser: card, winner })
            }
            Some(_) => {}
            None => unbeaten.push(card),
        }
    }
    defeats
}

/// Groups the defeats that are one thing to mend: those by a card that is too good, and those of
/// one lopsided pair that each suit repeats.
fn by_cause(defeats: &[Defeat], merits: &[Vec<f64>]) -> Vec<Vec<Defeat>> {
    // Suits have the same figures in other fields, so the order does not count.
    let figures = |card: usize| {
        let mut figures: Vec<u64> = merits[card].iter().map(|it| it.abs().to_bits()).collect();
        figures.sort_unstable();
        figures
    };
    let mut wins = vec![0; merits.len()];
    for defeat in defeats {
        wins[defeat.winner] += 1;
    }
    let mut groups = IndexMap::<_, Vec<Defeat>>::new();
    for &defeat in defeats {
        let beats_many = wins[defeat.winner] >= MANY;
        let cause = ((!beats_many).then(|| figures(defeat.loser)), figures(defeat.winner));
        groups.entry(cause).or_default().push(defeat);
    }
    groups.into_values().collect()
}

fn beaten(deck: &DeckTable, card: usize, winner: usize, rated: &[(&Column, Better)]) -> Diagnostic {
    let figure = |column: &Column, card: usize| column.text(card).unwrap_or_else(|| "0".to_owned());
    let differing: Vec<&Column> = rated
        .iter()
        .map(|(column, _)| *column)
        .filter(|it| figure(it, card) != figure(it, winner))
        .collect();
    let figures: Vec<String> = differing
        .iter()
        .map(|it| format!("{} {} against {}", it.name(), figure(it, card), figure(it, winner)))
        .collect();
    let other = &deck.cards[winner].entry;
    let finding = Diagnostic::new(
        Code::Dominated,
        format!("it is in no way better than \"{}\"", other.label),
    )
    .see(&other.span, "the better card")
    .note(format!("it has {}", figures.join(", and ")))
    .hint("give it an edge of its own, unless it is meant to be a poor draw");
    deck.at_cell(finding, card, differing.first().unwrap_or(&rated[0].0))
}

/// The curve as a formula, such as "cost ≈ 0.5 + 1.2 × attack".
fn in_words(curve: &Curve, cost: &Column, inputs: &[&Column]) -> String {
    let figure = |number: f64| rounded(number, 2);
    let mut formula = format!("{} ≈ {}", cost.name(), figure(curve.constant));
    for (factor, input) in
        curve.factors.iter().zip(inputs).filter(|(it, _)| figure(it.abs()) != "0")
    {
        formula += &format!(
            " {} {} × {}",
            if *factor < 0.0 { "-" } else { "+" },
            figure(factor.abs()),
            input.name()
        );
    }
    formula
}

/// The cards whose cost is far from what their other numbers give on the rest of the deck.
pub fn cost_outliers(deck: &DeckTable) -> Vec<Diagnostic> {
    let rated = rated(deck);
    let costs =
        rated.iter().filter(|(_, better)| *better == Better::Lower).map(|(column, _)| *column);
    let Some(cost) = costs.min_by_key(|it| !Slot::Cost.usual_names().contains(&it.field())) else {
        return Vec::new();
    };
    let inputs: Vec<&Column> =
        rated.iter().map(|(column, _)| *column).filter(|it| it.path != cost.path).collect();
    let sample_of = |card: usize| {
        inputs.iter().find_map(|input| input.number(card))?;
        let inputs = inputs.iter().map(|input| input.number(card).unwrap_or(0.0)).collect();
        Some((card, Sample { inputs, result: cost.number(card)? }))
    };
    let mut samples: Vec<(usize, Sample)> = (0..deck.cards.len()).filter_map(sample_of).collect();
    if samples.len() < inputs.len() + SPARE_CARDS {
        return Vec::new();
    }

    // The cards furthest from the line are set aside first, since each would bend it and hide the others.
    fn bare(samples: &[(usize, Sample)]) -> Vec<&Sample> {
        samples.iter().map(|(_, sample)| sample).collect()
    }
    let mut suspects = Vec::new();
    let mut outliers = 0;
    for _ in 0..(samples.len() / CARDS_PER_OUTLIER).min(MOST_OUTLIERS) {
        let curve = Curve::through(&bare(&samples));
        let distance = |index: &usize| curve.miss(&samples[*index].1).abs();
        let Some(furthest) = (0..samples.len()).max_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            break;
        };
        let suspect = samples.remove(furthest);
        if is_far_off(&suspect.1, &bare(&samples)) {
            outliers = suspects.len() + 1;
        }
        suspects.push(suspect);
    }
    samples.extend(suspects.split_off(outliers));

    let curve = Curve::through(&bare(&samples));
    suspects.retain(|(_, sample)| is_far_off(sample, &bare(&samples)));
    suspects.sort_by_key(|(card, _)| *card);
    let finding = |(card, sample): &(usize, Sample)| {
        let message = format!(
            "`{}` is {}, where the deck's own curve gives {}",
            cost.name(),
            rounded(sample.result, 2),
            rounded(curve.expected(sample), 1)
        );
        let finding = Diagnostic::new(Code::CostOutlier, message)
            .note(format!(
                "the curve is {}, give or take {}",
                in_words(&curve, cost, &inputs),
                rounded(curve.scatter(&bare(&samples)), 1)
            ))
            .hint("check its numbers, unless its text makes up the difference");
        deck.at_cell(finding, *card, cost)
    };
    suspects.iter().map(finding).collect()
}

fn is_far_off(sample: &Sample, others: &[&Sample]) -> bool {
    let curve = Curve::through(others);
    let mean_cost =
        others.iter().map(|other| other.result.abs()).sum::<f64>() / others.len() as f64;
    // Whole costs are rounded, so less than one and a half is never far.
    let rounding = if others.iter().all(|other| other.result.fract() == 0.0) { 1.5 } else { 0.0 };
    let far =
        (FAR_IN_DEVIATIONS * curve.scatter(others)).max(FAR_IN_SHARE * mean_cost).max(rounding);
    curve.miss(sample).abs() > far
}
