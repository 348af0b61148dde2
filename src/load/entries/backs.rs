//! `back_from`: two-faced cards, each of which names the entry whose front is its back.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, nearest, suggest};
use crate::expr::value;
use crate::game::{Component, Copies, Entry, Field};

/// Gives each entry the back that its `field` names. An entry that is such a back, and that has no
/// copies of its own, is left with none.
pub fn link(
    component: &mut Component,
    field: &str,
    has_own_copies: &[bool],
    diagnostics: &Diagnostics,
) {
    let names = EntryNames::of(component);
    let mut backs = Vec::new();
    for entry in &component.entries {
        let name =
            entry.fields.get(field).filter(|name| !value::text(&name.value).trim().is_empty());
        backs.push(match name.map(|name| names.find(name, component)) {
            Some(Ok(index)) => Some(index),
            // The entry may be one of those that could not be read.
            Some(Err(error)) if !component.is_incomplete => {
                diagnostics.push(error.labelled(&entry.label));
                None
            }
            _ => None,
        });
    }
    diagnostics.extend(doubled_cards(component, &backs, has_own_copies));
    let is_front = fronts(&backs, has_own_copies);
    for (index, entry) in component.entries.iter_mut().enumerate() {
        let entry = Arc::get_mut(entry).expect("an entry is not shared until the game is read");
        entry.back_entry = backs[index];
        if !is_front[index] {
            entry.copies = Copies::Fixed(0);
        }
    }
}

/// A warning for each two entries that name each other and both have copies. They are one card seen
/// from either side, which would be printed twice over.
fn doubled_cards(
    component: &Component,
    backs: &[Option<usize>],
    has_own_copies: &[bool],
) -> Vec<Diagnostic> {
    let entries = &component.entries;
    let has_copies = |index: usize| has_own_copies[index] && entries[index].copies.at(None) > 0;
    let mut warnings = Vec::new();
    for (front, back) in backs.iter().enumerate() {
        let Some(back) = *back else { continue };
        if front < back && backs[back] == Some(front) && has_copies(front) && has_copies(back) {
            let message = format!(
                "\"{}\" and \"{}\" are the two faces of one card, and the copies of both are printed",
                entries[front].label, entries[back].label
            );
            let warning = Diagnostic::new(Code::AmbiguousList, message).at(&entries[back].span);
            warnings.push(warning.hint("leave the copies of one of them blank, or make them 0"));
        }
    }
    warnings
}

/// Which entries print as cards. Every other is the back of one of these, so that none is lost:
/// of two that name each other, the first is the front.
fn fronts(backs: &[Option<usize>], has_own_copies: &[bool]) -> Vec<bool> {
    // For each entry, how many of those that name it may yet turn out to be fronts.
    let mut open_namers = vec![0_usize; backs.len()];
    for back in backs.iter().flatten() {
        open_namers[*back] += 1;
    }
    let (plain, doubtful): (Vec<usize>, Vec<usize>) =
        (0..backs.len()).partition(|index| open_namers[*index] == 0 || has_own_copies[*index]);

    let mut is_front: Vec<Option<bool>> = vec![None; backs.len()];
    for start in plain.into_iter().chain(doubtful) {
        let mut next = Some(start);
        while let Some(front) = next.take().filter(|index| is_front[*index].is_none()) {
            is_front[front] = Some(true);
            let is_open = |back: &usize| is_front[*back].is_none() && !has_own_copies[*back];
            let Some(back) = backs[front].filter(is_open) else { continue };
            is_front[back] = Some(false);
            // What a mere back names is shown by nothing, unless another card names it too.
            if let Some(beyond) = backs[back] {
                open_namers[beyond] -= 1;
                next = (open_namers[beyond] == 0).then_some(beyond);
            }
        }
    }
    is_front.into_iter().map(|is_front| is_front != Some(false)).collect()
}

/// The entries that have each id, and those that have each name.
struct EntryNames {
    by_id: HashMap<String, Vec<usize>>,
    by_label: HashMap<String, Vec<usize>>,
}

impl EntryNames {
    fn of(component: &Component) -> EntryNames {
        let index_by = |name: &dyn Fn(&Entry) -> Option<String>| {
            let mut indexes = HashMap::<String, Vec<usize>>::new();
            for (index, entry) in component.entries.iter().enumerate() {
                if let Some(name) = name(entry) {
                    indexes.entry(name.trim().to_owned()).or_default().push(index);
                }
            }
            indexes
        };
        EntryNames {
            by_id: index_by(&|entry| Some(value::text(&entry.fields.get("id")?.value))),
            by_label: index_by(&|entry| Some(entry.label.clone())),
        }
    }

    /// The index of the one entry that has this id, or else this name.
    fn find(&self, name: &Field, component: &Component) -> Fallible<usize> {
        let text = value::text(&name.value);
        let label = Entry::shortened(&text);
        let found = self.by_id.get(text.trim()).or(self.by_label.get(&label));
        match found.map_or(&[][..], Vec::as_slice) {
            [only] => Ok(*only),
            [first, second, ..] => {
                let message =
                    format!("several entries are called \"{label}\", so its back is in doubt");
                Err(Diagnostic::new(Code::DuplicateName, message)
                    .at(&name.span)
                    .see(&component.entries[*first].span, "one of them")
                    .see(&component.entries[*second].span, "another")
                    .hint("give each entry an `id`, and name the back by that"))
            }
            [] => {
                let message = format!(
                    "its back is to be \"{label}\", which `{}` does not have",
                    component.name
                );
                let known = component.entries.iter().map(|entry| entry.label.as_str());
                let mut ids: Vec<&str> = self.by_id.keys().map(String::as_str).collect();
                ids.sort_unstable();
                let hint = match nearest(&label, ids) {
                    Some(id) => suggest(&label, [id]),
                    None => suggest(&label, known),
                };
                Err(Diagnostic::new(Code::BadValue, message).at(&name.span).hint(hint))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::fronts;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn every_entry_prints_as_a_front_or_as_the_back_of_one(
            entries in prop::collection::vec((prop::option::of(0..8_usize), any::<bool>()), 8)
        ) {
            let (backs, has_own_copies): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
            let is_front = fronts(&backs, &has_own_copies);
            for index in 0..backs.len() {
                let is_back =
                    (0..backs.len()).any(|front| is_front[front] && backs[front] == Some(index));
                prop_assert!(is_front[index] || (is_back && !has_own_copies[index]));
            }
        }
    }
}
