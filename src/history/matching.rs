//! Works out which card of the old edition is which of the new: by its `id` field, else by its
//! name, else by its content.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::edition::EditionCard;
use crate::expr::value;

/// A text that two cards share if they are taken for the same card. `None` matches nothing.
type MatchKey = fn(&EditionCard) -> Option<String>;

/// Each round matches an old card's key with a new card's, among the cards that are still unpaired.
///
/// Unchanged cards go first, so that an edit to one of two namesakes is laid on the right one. The
/// last two rounds pair a card by name when it has gained or lost its `id`, or never had one.
const ROUNDS: [(MatchKey, MatchKey); 5] = [
    (content_and_copies, content_and_copies),
    (content, content),
    (id, id),
    (name_if_no_id, name),
    (name, name_if_no_id),
];

fn id(card: &EditionCard) -> Option<String> {
    value::member(card.plain_fields(), "id").map(value::text).filter(|id| !id.is_empty())
}

fn name(card: &EditionCard) -> Option<String> {
    card.name.clone()
}

fn name_if_no_id(card: &EditionCard) -> Option<String> {
    if id(card).is_some() { None } else { name(card) }
}

/// The name and every field, whatever the order of the columns.
fn content(card: &EditionCard) -> Option<String> {
    let fields: BTreeMap<String, String> = value::flattened(card.plain_fields())
        .into_iter()
        .map(|(name, field)| (name, value::text(field)))
        .collect();
    Some(format!("{:?} {fields:?}", card.name))
}

fn content_and_copies(card: &EditionCard) -> Option<String> {
    Some(format!("{} {}", card.copies, content(card)?))
}

/// For each new card, the index of the old card that it was, if there is one.
pub fn predecessors(old: &[EditionCard], new: &[EditionCard]) -> Vec<Option<usize>> {
    let mut predecessors = vec![None; new.len()];
    let mut is_paired = vec![false; old.len()];
    for (old_key, new_key) in ROUNDS {
        let mut candidates = HashMap::<_, VecDeque<usize>>::new();
        for (index, card) in old.iter().enumerate() {
            if !is_paired[index]
                && let Some(key) = old_key(card)
            {
                candidates.entry((&card.component, key)).or_default().push_back(index);
            }
        }
        for (predecessor, card) in predecessors.iter_mut().zip(new) {
            if predecessor.is_none()
                && let Some(key) = new_key(card)
                && let Some(same_key) = candidates.get_mut(&(&card.component, key))
                && let Some(index) = same_key.pop_front()
            {
                *predecessor = Some(index);
                is_paired[index] = true;
            }
        }
    }
    predecessors
}
