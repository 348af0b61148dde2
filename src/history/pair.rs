//! Which card of the old edition is which of the new: by its `id`, else its name, else its content.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::Item;
use crate::expr::value;

fn id(item: &Item) -> Option<String> {
    value::member(item.plain_fields(), "id").map(value::text).filter(|id| !id.is_empty())
}

/// The same whatever the order of the columns.
fn content(item: &Item) -> String {
    let fields = value::flattened(item.plain_fields())
        .into_iter()
        .map(|(name, own)| (name, value::text(own)));
    format!("{:?}", fields.collect::<BTreeMap<_, _>>())
}

/// For each new item, the place of the old one that it is.
pub fn pairs(old: &[Item], new: &[Item]) -> Vec<Option<usize>> {
    type Key = fn(&Item) -> Option<String>;
    let name: Key = |item| item.name.clone();
    let name_without_id: Key = |item| item.name.clone().filter(|_| id(item).is_none());
    let whole: Key = |item| Some(format!("{:?} {}", item.name, content(item)));
    let unchanged: Key = |item| Some(format!("{} {:?} {}", item.copies, item.name, content(item)));
    // Unchanged cards come first, so that an edit to one of two namesakes is laid on the right one.
    let rounds: [(Key, Key); 5] = [
        (unchanged, unchanged),
        (whole, whole),
        (id, id),
        (name_without_id, name),
        (name, name_without_id),
    ];
    let (mut found, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for (old_key, new_key) in rounds {
        let mut waiting = HashMap::<_, VecDeque<usize>>::new();
        for (place, item) in old.iter().enumerate().filter(|(place, _)| !is_taken[*place]) {
            let Some(key) = old_key(item) else { continue };
            waiting.entry((&item.component, key)).or_default().push_back(place);
        }
        for (own, item) in found.iter_mut().zip(new).filter(|(own, _)| own.is_none()) {
            *own =
                new_key(item).and_then(|key| waiting.get_mut(&(&item.component, key))?.pop_front());
            own.iter().for_each(|place| is_taken[*place] = true);
        }
    }
    found
}
