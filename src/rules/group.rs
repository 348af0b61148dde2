//! `where` and `per`: which cards a rule tests, and in what groups.

use indexmap::IndexMap;

use super::Trial;
use crate::diag::{Diagnostic, Fallible};
use crate::expr::{Value, value};
use crate::game::Card;
use crate::limits;

pub struct Group<'s> {
    /// Each field of `per`, and the value that these cards share.
    pub key: Vec<(&'s str, Value)>,
    pub cards: Vec<&'s Card>,
}

impl Group<'_> {
    pub fn copies(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    pub fn label(&self) -> String {
        self.key
            .iter()
            .map(|(name, shared)| format!("{name} {}", value::quoted(shared)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Words to follow "failed".
    pub fn description(&self) -> String {
        if self.key.is_empty() { String::new() } else { format!(" for {}", self.label()) }
    }
}

/// Every way to take one value from each axis, with the first changing slowest.
pub fn combinations(axes: &[Vec<Value>]) -> Fallible<Vec<Vec<Value>>> {
    if axes
        .iter()
        .try_fold(1usize, |count, axis| count.checked_mul(axis.len()))
        .is_none_or(|count| count > limits::COMBINATIONS)
    {
        return Err(Diagnostic::limit(format!(
            "this rule has more than {} combinations of values",
            limits::COMBINATIONS
        )));
    }
    let extend = |so_far: Vec<Vec<Value>>, axis: &Vec<Value>| {
        so_far
            .iter()
            .flat_map(|start| axis.iter().map(|next| [start, std::slice::from_ref(next)].concat()))
            .collect()
    };
    Ok(axes.iter().fold(vec![Vec::new()], extend))
}

/// Values are tallied as they print.
pub fn texts(values: &[Value]) -> Vec<String> {
    values.iter().map(value::text).collect()
}

impl<'s> Trial<'s> {
    pub(super) fn pick(&mut self) -> Vec<&'s Card> {
        let (rule, scope) = (self.rule, self.scope);
        let cards = rule.components.iter().flat_map(|component| scope.present(*component));
        let Some(filter) = &rule.filter else { return cards.collect() };
        let is_picked = |card: &&Card| {
            let picks = filter.picks(&|name| scope.lookup(card, name));
            picks.map_err(|error| self.card_error(error, card, filter)) == Ok(true)
        };
        cards.filter(is_picked).collect()
    }

    pub(super) fn groups(&mut self, picked: &[&'s Card]) -> Fallible<Vec<Group<'s>>> {
        let rule = self.rule;
        let mut groups = IndexMap::<Vec<String>, (Vec<Value>, Vec<&Card>)>::new();
        for card in picked {
            let axes: Vec<Vec<Value>> = rule.per.iter().map(|key| self.values(card, key)).collect();
            for key in combinations(&axes)? {
                groups.entry(texts(&key)).or_insert((key, Vec::new())).1.push(card);
            }
        }
        // A declared value that no card has is a group of zero, unless `where` may have left it out.
        let declared: Vec<Option<Vec<Value>>> =
            rule.per.iter().map(|key| self.scope.choices(&rule.components, &key.name)).collect();
        let is_filled = |axis: usize| {
            declared[axis].is_some()
                && !rule.filter.as_ref().is_some_and(|filter| filter.mentions(&rule.per[axis].name))
        };
        let axes = 0..rule.per.len();
        let mut seeds: IndexMap<Vec<String>, Vec<Vec<Value>>> = IndexMap::new();
        let unseen = axes.clone().all(is_filled).then(|| vec![Value::none(); rule.per.len()]);
        for key in groups.values().map(|(key, _)| key).chain(&unseen) {
            let fixed = axes
                .clone()
                .filter(|axis| !is_filled(*axis))
                .map(|axis| value::text(&key[axis]))
                .collect();
            let choices = |axis: usize| {
                declared[axis]
                    .clone()
                    .filter(|_| is_filled(axis))
                    .unwrap_or_else(|| vec![key[axis].clone()])
            };
            seeds.entry(fixed).or_insert_with(|| axes.clone().map(choices).collect());
        }
        for axes in seeds.values() {
            for key in combinations(axes)? {
                groups.entry(texts(&key)).or_insert((key, Vec::new()));
            }
        }
        let order = |axis: usize, a: &Value, b: &Value| {
            let rank = |own: &Value| {
                let components = rule.components.iter().map(|at| &self.scope.game.components[*at]);
                let choices = components.filter_map(|one| one.choices.get(&rule.per[axis].name));
                choices.flatten().position(|choice| choice == own).unwrap_or(usize::MAX)
            };
            rank(a).cmp(&rank(b)).then_with(|| value::order(a, b))
        };
        groups.sort_by(|_, (a, _), _, (b, _)| {
            axes.clone()
                .map(|axis| order(axis, &a[axis], &b[axis]))
                .find(|order| order.is_ne())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let named = |(key, cards): (Vec<Value>, _)| Group {
            key: rule.per.iter().map(|field| field.name.as_str()).zip(key).collect(),
            cards,
        };
        Ok(groups.into_values().map(named).collect())
    }

    /// A name's value where a whole group is tested.
    pub(super) fn lookup(&self, group: &Group, name: &str) -> Value {
        let own = group.key.iter().find(|(field, _)| *field == name).map(|(_, shared)| shared);
        match (value::member(self.scope.globals(), name).or(own), self.rule.components.first()) {
            (Some(found), _) => found.clone(),
            (None, Some(component)) if name == "deck" => self.scope.deck(*component),
            _ => self.scope.global(name),
        }
    }
}
