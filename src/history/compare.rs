//! The differences between two editions, and the copies to print and to pull.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::{Edition, Item, look, pair};
use crate::diag::excerpt;
use crate::expr::{Value, value};

pub enum Change<'a> {
    Added(&'a Item),
    Changed(Edit<'a>),
    Removed(&'a Item),
}

pub struct Edit<'a> {
    pub old: &'a Item,
    pub new: &'a Item,
    /// Each field that differs, as it was and as it is. One that is left out is `none`.
    pub fields: Vec<(String, Value, Value)>,
    pub looks_different: bool,
}

impl<'a> Change<'a> {
    /// As it is now, or as it last was.
    pub fn item(&self) -> &'a Item {
        match self {
            Change::Added(item)
            | Change::Removed(item)
            | Change::Changed(Edit { new: item, .. }) => item,
        }
    }
}

/// Copies of the old edition that the new one has no use for.
pub struct Pull<'a> {
    pub item: &'a Item,
    /// With whatever tells it from its namesakes.
    pub title: String,
    pub copies: usize,
    pub reason: &'static str,
}

pub struct Comparison {
    old: Edition,
    new: Edition,
    /// The places of the entries that the command was asked about, in each edition.
    pairs: Vec<(Option<usize>, Option<usize>)>,
    /// For each pair, the copies to pull and to print.
    work: Vec<(usize, usize)>,
    /// The other entries of the old edition, each with the copies that the new one lacks.
    surplus: Vec<(usize, usize)>,
}

fn edit<'a>(old: &'a Item, new: &'a Item) -> Option<Edit<'a>> {
    let mut fields = IndexMap::<String, [Value; 2]>::new();
    for (side, item) in [(1, new), (0, old)] {
        for (name, own) in value::flattened(&item.fields) {
            fields.entry(name).or_insert_with(|| [Value::none(), Value::none()])[side] =
                own.clone();
        }
    }
    let differing = fields.into_iter().filter(|(_, [from, to])| from != to);
    let fields: Vec<_> = differing.map(|(name, [from, to])| (name, from, to)).collect();
    let looks_different = old.look.zip(new.look).is_some_and(|(from, to)| from != to);
    let is_change = !fields.is_empty() || looks_different || old.copies != new.copies;
    is_change.then_some(Edit { old, new, fields, looks_different })
}

fn telling_title(item: &Item, namesakes: &[&Item]) -> String {
    const MOST_COMPARED: usize = 200;
    const LONGEST: usize = 80;
    let differs = |(name, own): &(&str, &Value)| {
        namesakes
            .iter()
            .take(MOST_COMPARED)
            .any(|other| value::member(&other.fields, name) != Some(own))
    };
    let telling = value::table(
        value::members(&item.fields).filter(differs).map(|(name, own)| (name, own.clone())),
    );
    match excerpt(&value::text(&telling), LONGEST) {
        fields if fields.is_empty() => item.title(),
        fields => format!("{} ({fields})", item.title()),
    }
}

impl Comparison {
    /// `is_wanted` says whether the command is asked about an entry that only the old edition has.
    pub fn new(
        mut old: Edition,
        mut new: Edition,
        is_wanted: impl Fn(&Item) -> bool,
    ) -> Comparison {
        look::settle(&mut old, &mut new);
        let found = pair::pairs(&old.items, &new.items);
        let mut successors = vec![None; old.items.len()];
        let mut pairs = Vec::new();
        for (own, before) in found.into_iter().enumerate() {
            before.into_iter().for_each(|before| successors[before] = Some(&new.items[own]));
            pairs.extend(new.items[own].chosen_at.map(|_| (before, Some(own))));
        }
        let mut surplus = Vec::new();
        for (place, (item, successor)) in old.items.iter().zip(successors).enumerate() {
            match successor {
                None if is_wanted(item) => pairs.push((Some(place), None)),
                Some(own) if own.chosen_at.is_some() => {}
                own => surplus
                    .push((place, item.copies.saturating_sub(own.map_or(0, |own| own.copies)))),
            }
        }
        let mut comparison = Comparison { work: Vec::new(), pairs, surplus, old, new };
        comparison.work = comparison.work();
        comparison
    }

    fn items(&self) -> impl Iterator<Item = (Option<&Item>, Option<&Item>)> {
        let pairs = self.pairs.iter();
        pairs.map(|(old, new)| {
            (old.map(|at| &self.old.items[at]), new.map(|at| &self.new.items[at]))
        })
    }

    /// A printed copy serves for any card of its component that looks the same, its own first.
    fn work(&self) -> Vec<(usize, usize)> {
        let own = |(old, new): (Option<&Item>, Option<&Item>)| {
            let [had, wanted] = [old, new].map(|item| item.map_or(0, |item| item.copies));
            let is_alike = old.zip(new).is_some_and(|(old, new)| old.look == new.look);
            let kept = if is_alike { had.min(wanted) } else { 0 };
            (had - kept, wanted - kept)
        };
        let mut work: Vec<_> = self.items().map(own).collect();
        let mut spare = HashMap::<_, Vec<usize>>::new();
        for (place, (old, _)) in self.items().enumerate().filter(|(place, _)| work[*place].0 > 0) {
            let Some(key) = old.and_then(|old| Some((&old.component, old.look?))) else { continue };
            spare.entry(key).or_default().push(place);
        }
        for (place, (_, new)) in self.items().enumerate() {
            let Some(donors) = new.and_then(|new| spare.get_mut(&(&new.component, new.look?)))
            else {
                continue;
            };
            while let Some(&donor) = donors.last().filter(|_| work[place].1 > 0) {
                let moved = work[donor].0.min(work[place].1);
                work[donor].0 -= moved;
                work[place].1 -= moved;
                donors.pop_if(|_| work[donor].0 == 0);
            }
        }
        work
    }

    /// By component, with its removals last.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let change = |pair| match pair {
            (Some(old), Some(new)) => edit(old, new).map(Change::Changed),
            (old, new) => new.map(Change::Added).or(old.map(Change::Removed)),
        };
        let mut by_component = IndexMap::<&str, Vec<Change>>::new();
        for change in self.items().filter_map(change) {
            by_component.entry(&change.item().component).or_default().push(change);
        }
        by_component.into_values().flatten().collect()
    }

    /// The copies to print, by the place of the component and of the entry.
    pub fn to_print(&self) -> HashMap<(usize, usize), usize> {
        let wanted = self.items().zip(&self.work).filter(|(_, (_, copies))| *copies > 0);
        wanted.filter_map(|((_, new), (_, copies))| Some((new?.chosen_at?, *copies))).collect()
    }

    pub fn to_pull(&self) -> Vec<Pull<'_>> {
        let mut namesakes = HashMap::<_, Vec<&Item>>::new();
        for item in &self.old.items {
            namesakes.entry((&item.component, item.title())).or_default().push(item);
        }
        let unwanted = self.items().zip(&self.work).filter(|(_, (copies, _))| *copies > 0);
        let pulls = unwanted.filter_map(|((old, new), (copies, _))| {
            let reason = match new.filter(|new| new.copies > 0) {
                None => "removed",
                Some(new) if new.look == old?.look => "fewer copies",
                Some(_) => "changed",
            };
            old.map(|item| Pull {
                title: telling_title(item, &namesakes[&(&item.component, item.title())]),
                item,
                copies: *copies,
                reason,
            })
        });
        pulls.collect()
    }

    /// How many copies that the command was not asked about are gone from these components.
    pub fn to_pull_elsewhere(&self, has_component: impl Fn(&str) -> bool) -> usize {
        let within = self
            .surplus
            .iter()
            .filter(|(place, _)| has_component(&self.old.items[*place].component));
        within.map(|(_, copies)| copies).sum()
    }

    pub fn has_new_rulebook(&self) -> bool {
        self.new.rulebook.is_some() && self.new.rulebook != self.old.rulebook
    }

    /// What the designer has once the chosen pieces are printed. The rest stays as it was.
    pub fn printed(&self, with_rulebook: bool) -> Edition {
        let replaced: HashSet<usize> = self.pairs.iter().filter_map(|(old, _)| *old).collect();
        let kept = self.old.items.iter().enumerate().filter(|(place, _)| !replaced.contains(place));
        let new = self.items().filter_map(|(_, new)| new);
        Edition {
            items: kept.map(|(_, item)| item).chain(new).cloned().collect(),
            rulebook: if with_rulebook { self.new.rulebook } else { self.old.rulebook },
        }
    }
}
