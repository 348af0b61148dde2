//! Advice on a deck's numbers, from the fields that are declared with `better`.

use indexmap::IndexMap;

use super::curve::{CostCurve, Observation};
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
/// Whole costs are rounded, so one that misses the curve by no more than this is never far off.
const WHOLE_COST_SLACK: f64 = 1.5;
/// At most one card in this many can be an outlier.
const CARDS_PER_OUTLIER: usize = 8;
const MOST_OUTLIERS: usize = 20;
/// This many beaten cards with one cause are one finding, which names some of them.
const MANY_DEFEATS: usize = 3;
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
    let merits: Vec<Vec<f64>> = (0..deck.cards.len()).map(|card| merits_of(card, &rated)).collect();
    let mut defeats = Vec::new();
    for cards in comparable_groups(deck, &rated) {
        defeats.extend(defeats_among(cards, &merits));
    }
    defeats.sort_unstable();

    let mut findings = Vec::new();
    for alike in by_cause(&defeats, &merits) {
        if alike.len() < MANY_DEFEATS {
            findings.extend(alike.iter().map(|defeat| defeat_finding(deck, *defeat, &rated)));
        } else {
            findings.push(joint_finding(deck, &alike, &rated));
        }
    }
    findings
}

/// Groups of cards that fill in the same rated fields, and agree in all else that counts in play.
fn comparable_groups(deck: &DeckTable, rated: &[(&Column, Better)]) -> Vec<Vec<usize>> {
    let must_agree = |column: &&Column| {
        let is_rated = rated.iter().any(|(other, _)| other.path == column.path);
        column.is_in_play()
            && !column.is_computed
            && !is_rated
            && !SUPPLY_FIELDS.contains(&column.field())
    };
    let agreeing: Vec<&Column> = deck.columns.iter().filter(must_agree).collect();
    let mut groups = IndexMap::<_, Vec<usize>>::new();
    for card in 0..deck.cards.len() {
        let texts: Vec<_> = agreeing.iter().map(|column| column.text(card)).collect();
        let is_given = |column: &Column| column.path.len() > 1 || column.cells[card].is_some();
        let given: Vec<bool> = rated.iter().map(|(column, _)| is_given(column)).collect();
        groups.entry((texts, given)).or_default().push(card);
    }
    groups.into_values().collect()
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
        let sign = if *better == Better::Higher { 1.0 } else { -1.0 };
        column.number(card).unwrap_or(0.0) * sign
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
        let mut figures: Vec<u64> =
            merits[card].iter().map(|merit| merit.abs().to_bits()).collect();
        figures.sort_unstable();
        figures
    };
    let mut wins = vec![0; merits.len()];
    for defeat in defeats {
        wins[defeat.winner] += 1;
    }
    let mut groups = IndexMap::<_, Vec<Defeat>>::new();
    for &defeat in defeats {
        let beats_many = wins[defeat.winner] >= MANY_DEFEATS;
        let loser_figures = if beats_many { None } else { Some(figures(defeat.loser)) };
        let cause = (loser_figures, figures(defeat.winner));
        groups.entry(cause).or_default().push(defeat);
    }
    groups.into_values().collect()
}

fn defeat_finding(deck: &DeckTable, defeat: Defeat, rated: &[(&Column, Better)]) -> Diagnostic {
    let figure = |column: &Column, card: usize| column.text(card).unwrap_or_else(|| "0".to_owned());
    let mut differing = Vec::new();
    let mut comparisons = Vec::new();
    for (column, _) in rated {
        let losing = figure(column, defeat.loser);
        let winning = figure(column, defeat.winner);
        if losing != winning {
            differing.push(*column);
            comparisons.push(format!("{} {losing} against {winning}", column.name()));
        }
    }
    let winner = &deck.cards[defeat.winner].entry;
    let message = format!("it is in no way better than \"{}\"", winner.label);
    let finding = Diagnostic::new(Code::Dominated, message)
        .see(&winner.span, "the better card")
        .note(format!("it has {}", comparisons.join(", and ")))
        .hint("give it an edge of its own, unless it is meant to be a poor draw");
    deck.at_cell(finding, defeat.loser, differing.first().unwrap_or(&rated[0].0))
}

/// One finding for defeats that have one cause. It is about the first, and names the other losers.
fn joint_finding(deck: &DeckTable, defeats: &[Defeat], rated: &[(&Column, Better)]) -> Diagnostic {
    let losers: Vec<_> = defeats.iter().map(|defeat| deck.cards[defeat.loser]).collect();
    let others = losers[1..].iter().map(|card| format!("\"{}\"", card.entry.label));
    let note = format!("so it is with {}", listed(others, MOST_NAMED));
    let mut finding = defeat_finding(deck, defeats[0], rated).note(note);
    finding.card_ids = losers.iter().map(|card| card.id).collect();
    finding
}

/// The curve as a formula, such as "cost ≈ 0.5 + 1.2 × attack".
fn in_words(curve: &CostCurve, cost: &Column, inputs: &[&Column]) -> String {
    let mut formula = format!("{} ≈ {}", cost.name(), rounded(curve.constant, 2));
    for (factor, input) in curve.factors.iter().zip(inputs) {
        let sign = if *factor < 0.0 { "-" } else { "+" };
        let figure = rounded(factor.abs(), 2);
        if figure != "0" {
            formula += &format!(" {sign} {figure} × {}", input.name());
        }
    }
    formula
}

/// The cards whose cost is far from what their other numbers give on the rest of the deck.
pub fn cost_outliers(deck: &DeckTable) -> Vec<Diagnostic> {
    let rated = rated(deck);
    let Some(cost) = cost_column(&rated) else { return Vec::new() };
    let mut inputs: Vec<&Column> = rated.iter().map(|(column, _)| *column).collect();
    inputs.retain(|column| column.path != cost.path);
    let mut observations: Vec<Observation> =
        (0..deck.cards.len()).filter_map(|card| observe(card, cost, &inputs)).collect();
    if observations.len() < inputs.len() + SPARE_CARDS {
        return Vec::new();
    }

    let outliers = take_outliers(&mut observations);
    let curve = CostCurve::through(&observations);
    let mut findings = Vec::new();
    for outlier in outliers {
        let message = format!(
            "`{}` is {}, where the deck's own curve gives {}",
            cost.name(),
            rounded(outlier.cost, 2),
            rounded(curve.expected(&outlier), 1)
        );
        let formula = in_words(&curve, cost, &inputs);
        let scatter = rounded(curve.scatter(&observations), 1);
        let finding = Diagnostic::new(Code::CostOutlier, message)
            .note(format!("the curve is {formula}, give or take {scatter}"))
            .hint("check its numbers, unless its text makes up the difference");
        findings.push(deck.at_cell(finding, outlier.card, cost));
    }
    findings
}

/// Of the columns in which lower is better, the first that is named like a cost, or else the first.
fn cost_column<'a>(rated: &[(&'a Column, Better)]) -> Option<&'a Column> {
    rated
        .iter()
        .filter(|(_, better)| *better == Better::Lower)
        .map(|(column, _)| *column)
        .min_by_key(|column| !Slot::Cost.usual_names().contains(&column.field()))
}

/// A card's numbers, if it has a cost and at least one of the inputs.
fn observe(card: usize, cost: &Column, inputs: &[&Column]) -> Option<Observation> {
    if inputs.iter().all(|input| input.number(card).is_none()) {
        return None;
    }
    let inputs = inputs.iter().map(|input| input.number(card).unwrap_or(0.0)).collect();
    Some(Observation { card, inputs, cost: cost.number(card)? })
}

/// Leaves only the observations that the curve is to be fitted to, and gives those of the others
/// that are far off it, in the deck's order.
fn take_outliers(observations: &mut Vec<Observation>) -> Vec<Observation> {
    // The cards furthest from the line are set aside first, since each would bend it and hide
    // the others.
    let mut suspects = Vec::new();
    let mut outlier_count = 0;
    for _ in 0..(observations.len() / CARDS_PER_OUTLIER).min(MOST_OUTLIERS) {
        let Some(furthest) = furthest_from_curve(observations) else { break };
        let suspect = observations.remove(furthest);
        if is_far_off(&suspect, observations) {
            outlier_count = suspects.len() + 1;
        }
        suspects.push(suspect);
    }
    observations.extend(suspects.split_off(outlier_count));

    suspects.retain(|suspect| is_far_off(suspect, observations));
    suspects.sort_by_key(|suspect| suspect.card);
    suspects
}

/// The index of the observation that is furthest from the curve through them all.
fn furthest_from_curve(observations: &[Observation]) -> Option<usize> {
    let curve = CostCurve::through(observations);
    let distance = |index: &usize| curve.miss(&observations[*index]).abs();
    (0..observations.len()).max_by(|first, second| distance(first).total_cmp(&distance(second)))
}

fn is_far_off(suspect: &Observation, others: &[Observation]) -> bool {
    let curve = CostCurve::through(others);
    let mean_cost = others.iter().map(|other| other.cost.abs()).sum::<f64>() / others.len() as f64;
    let are_costs_whole = others.iter().all(|other| other.cost.fract() == 0.0);
    let slack = if are_costs_whole { WHOLE_COST_SLACK } else { 0.0 };
    let far = (FAR_IN_DEVIATIONS * curve.scatter(others)).max(FAR_IN_SHARE * mean_cost).max(slack);
    curve.miss(suspect).abs() > far
}
