//! The differences between two editions, and the copies to print and to pull.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::change::Change;
use super::edition::{self, Edition, EditionCard, LONGEST_TITLE};
use super::matching;
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Diagnostic, excerpt};
use crate::expr::{Value, value};
use crate::game::FormerCard;

/// What to do with a card that is made from the same inputs as a printed one but looks different,
/// which happens when a new release of deckpress draws it another way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redrawn {
    /// The printed copy still serves.
    Keep,
    Reprint,
}

/// Printed copies that the new edition has no use for.
pub struct Pull<'a> {
    pub card: &'a EditionCard,
    /// The card's title, with whatever tells it from others of the same title.
    pub title: String,
    pub copies: usize,
    pub reason: &'static str,
}

/// One selected card, by its index in each edition that has it.
struct Pair {
    old: Option<usize>,
    new: Option<usize>,
    copies_to_pull: usize,
    copies_to_print: usize,
}

/// Printed copies that are no longer needed, of a card that is not selected. They are counted for
/// a reminder, but are not listed to pull.
struct Surplus {
    old: usize,
    copies: usize,
}

/// An earlier edition set against a build.
pub struct Comparison {
    old: Edition,
    new: Edition,
    pairs: Vec<Pair>,
    surplus: Vec<Surplus>,
    /// The indexes in the new edition of the cards that are redrawn, and are not reprinted.
    redrawn: Vec<usize>,
    /// There is no print record yet, so the old edition is empty.
    pub is_first_print: bool,
    /// A reason to doubt the comparison.
    pub warning: Option<Diagnostic>,
}

impl Pair {
    fn new(old: Option<usize>, new: Option<usize>) -> Pair {
        Pair { old, new, copies_to_pull: 0, copies_to_print: 0 }
    }
}

/// For each card of the old edition, whether the build's selection would pick it.
fn would_be_selected(old: &Edition, build: &Build) -> impl Fn(usize) -> bool {
    let mut counts = HashMap::<&str, usize>::new();
    let mut indexes_in_component = Vec::new();
    for card in &old.cards {
        let count = counts.entry(&card.component).or_default();
        indexes_in_component.push(*count);
        *count += 1;
    }
    move |index| {
        let card = &old.cards[index];
        let former = FormerCard {
            component: &card.component,
            index: indexes_in_component[index],
            fields: card.plain_fields(),
            copies: card.copies,
        };
        build.selection().picks_former(&former, &build.scopes.plain)
    }
}

/// Gives each redrawn card the look of its printed copy, so that it counts as unchanged. Returns
/// the indexes of those cards.
fn keep_printed_looks(
    old: &Edition,
    new: &mut Edition,
    predecessors: &[Option<usize>],
) -> Vec<usize> {
    let mut printed_by_inputs = HashMap::new();
    for card in &old.cards {
        if let Some(inputs) = card.inputs {
            printed_by_inputs.entry((card.component.clone(), inputs)).or_insert(card);
        }
    }
    let mut redrawn = Vec::new();
    for (index, card) in new.cards.iter_mut().enumerate() {
        let Some(inputs) = card.inputs else { continue };
        // The printed card that this one can stand for is its predecessor, if that has the same
        // inputs or look, or else any card of the component with the same inputs.
        let printed = predecessors[index]
            .map(|predecessor| &old.cards[predecessor])
            .filter(|printed| printed.inputs == card.inputs || printed.look == card.look)
            .or_else(|| printed_by_inputs.get(&(card.component.clone(), inputs)).copied());
        if let Some(printed) = printed
            && printed.look.is_some()
            && printed.look != card.look
        {
            card.look = printed.look;
            redrawn.push(index);
        }
    }
    redrawn
}

/// A card's title, followed by the fields in which it differs from others of that title.
fn distinguishing_title(card: &EditionCard, namesakes: &[&EditionCard]) -> String {
    const MOST_COMPARED: usize = 200;
    let differs = |name: &str, field: &Value| {
        let mut others = namesakes.iter().take(MOST_COMPARED);
        others.any(|other| value::member(&other.fields, name) != Some(field))
    };
    let differing = value::members(&card.fields)
        .filter(|(name, field)| differs(name, field))
        .map(|(name, field)| (name, field.clone()));
    let differences = excerpt(&value::text(&value::table(differing)), LONGEST_TITLE);
    if differences.is_empty() { card.title() } else { format!("{} ({differences})", card.title()) }
}

impl Comparison {
    pub(super) fn new(mut old: Edition, build: &Build, on_redrawn: Redrawn) -> Comparison {
        let mut new = Edition::of(build);
        edition::compute_looks(&mut old, &mut new);
        let predecessors = matching::predecessors(&old.cards, &new.cards);
        let redrawn = match on_redrawn {
            Redrawn::Keep => keep_printed_looks(&old, &mut new, &predecessors),
            Redrawn::Reprint => Vec::new(),
        };

        let mut pairs = Vec::new();
        let mut successors = vec![None; old.cards.len()];
        for (index, card) in new.cards.iter().enumerate() {
            if let Some(predecessor) = predecessors[index] {
                successors[predecessor] = Some(card);
            }
            if card.chosen_id.is_some() {
                pairs.push(Pair::new(predecessors[index], Some(index)));
            }
        }

        let mut surplus = Vec::new();
        let is_selected = would_be_selected(&old, build);
        for (index, card) in old.cards.iter().enumerate() {
            match successors[index] {
                // It has a pair already.
                Some(successor) if successor.chosen_id.is_some() => {}
                Some(successor) => {
                    let copies = card.copies.saturating_sub(successor.copies);
                    surplus.push(Surplus { old: index, copies });
                }
                None if is_selected(index) => pairs.push(Pair::new(Some(index), None)),
                None => surplus.push(Surplus { old: index, copies: card.copies }),
            }
        }
        drop(is_selected);

        let mut comparison =
            Comparison { old, new, pairs, surplus, redrawn, is_first_print: false, warning: None };
        comparison.count_copies();
        comparison.reuse_spare_copies();
        comparison
    }

    fn old_card(&self, pair: &Pair) -> Option<&EditionCard> {
        pair.old.map(|index| &self.old.cards[index])
    }

    fn new_card(&self, pair: &Pair) -> Option<&EditionCard> {
        pair.new.map(|index| &self.new.cards[index])
    }

    /// A card keeps its printed copies if it still looks the same. The rest are pulled or printed.
    fn count_copies(&mut self) {
        for pair in &mut self.pairs {
            let old = pair.old.map(|index| &self.old.cards[index]);
            let new = pair.new.map(|index| &self.new.cards[index]);
            let printed = old.map_or(0, |card| card.copies);
            let wanted = new.map_or(0, |card| card.copies);
            let is_alike = old.zip(new).is_some_and(|(old, new)| old.look == new.look);
            let kept = if is_alike { printed.min(wanted) } else { 0 };
            pair.copies_to_pull = printed - kept;
            pair.copies_to_print = wanted - kept;
        }
    }

    /// A copy that would be pulled serves for any other card of its component that looks the same.
    fn reuse_spare_copies(&mut self) {
        let pairs = &mut self.pairs;
        let mut donors_by_look = HashMap::<_, Vec<usize>>::new();
        for (index, pair) in pairs.iter().enumerate() {
            if let Some(card) = pair.old.map(|index| &self.old.cards[index])
                && let Some(look) = card.look
                && pair.copies_to_pull > 0
            {
                donors_by_look.entry((&card.component, look)).or_default().push(index);
            }
        }
        for index in 0..pairs.len() {
            let Some(card) = pairs[index].new.map(|index| &self.new.cards[index]) else { continue };
            let Some(look) = card.look else { continue };
            let Some(donors) = donors_by_look.get_mut(&(&card.component, look)) else { continue };
            while pairs[index].copies_to_print > 0
                && let Some(&donor) = donors.last()
            {
                let reused = pairs[donor].copies_to_pull.min(pairs[index].copies_to_print);
                pairs[donor].copies_to_pull -= reused;
                pairs[index].copies_to_print -= reused;
                if pairs[donor].copies_to_pull == 0 {
                    donors.pop();
                }
            }
        }
    }

    /// The changes to the selected cards, component by component, each with its removals last.
    pub(super) fn changes(&self) -> Vec<Change<'_>> {
        let mut by_component = IndexMap::<&str, Vec<Change>>::new();
        for pair in &self.pairs {
            if let Some(change) = Change::between(self.old_card(pair), self.new_card(pair)) {
                by_component.entry(&change.card().component).or_default().push(change);
            }
        }
        by_component.into_values().flatten().collect()
    }

    /// How many copies of each card of the build must be printed. A card with none is left out.
    pub fn to_print(&self) -> HashMap<CardId, usize> {
        self.pairs
            .iter()
            .filter(|pair| pair.copies_to_print > 0)
            .filter_map(|pair| Some((self.new_card(pair)?.chosen_id?, pair.copies_to_print)))
            .collect()
    }

    /// The printed copies of the selected cards that must come out of the sleeves.
    pub(super) fn to_pull(&self) -> Vec<Pull<'_>> {
        let mut namesakes = HashMap::<_, Vec<&EditionCard>>::new();
        for card in &self.old.cards {
            namesakes.entry((&card.component, card.title())).or_default().push(card);
        }
        let mut pulls = Vec::new();
        for pair in self.pairs.iter().filter(|pair| pair.copies_to_pull > 0) {
            let Some(old) = self.old_card(pair) else { continue };
            let reason = match self.new_card(pair).filter(|new| new.copies > 0) {
                None => "removed",
                Some(new) if new.look == old.look => "fewer copies",
                Some(_) => "changed",
            };
            let title = distinguishing_title(old, &namesakes[&(&old.component, old.title())]);
            pulls.push(Pull { card: old, title, copies: pair.copies_to_pull, reason });
        }
        pulls
    }

    /// How many more copies must be pulled from these components, of cards that are not selected.
    pub(super) fn to_pull_elsewhere(&self, has_component: impl Fn(&str) -> bool) -> usize {
        self.surplus
            .iter()
            .filter(|surplus| has_component(&self.old.cards[surplus.old].component))
            .map(|surplus| surplus.copies)
            .sum()
    }

    /// The cards whose printed copies are kept, although they would now be drawn differently.
    pub(super) fn redrawn(&self) -> impl ExactSizeIterator<Item = &EditionCard> {
        self.redrawn.iter().map(|index| &self.new.cards[*index])
    }

    pub(super) fn has_new_rulebook(&self) -> bool {
        self.new.rulebook.is_some() && self.new.rulebook != self.old.rulebook
    }

    /// What the designer holds once the selected cards are printed. The rest stays as it was.
    pub(super) fn edition_after_printing(&self, with_rulebook: bool) -> Edition {
        let replaced: HashSet<usize> = self.pairs.iter().filter_map(|pair| pair.old).collect();
        let kept = (0..self.old.cards.len())
            .filter(|index| !replaced.contains(index))
            .map(|index| &self.old.cards[index]);
        let new = self.pairs.iter().filter_map(|pair| self.new_card(pair));
        Edition {
            cards: kept.chain(new).cloned().collect(),
            rulebook: if with_rulebook { self.new.rulebook } else { self.old.rulebook },
        }
    }
}
