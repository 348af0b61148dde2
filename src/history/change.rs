//! What has happened to one card between two editions.

use indexmap::IndexMap;

use super::edition::EditionCard;
use crate::expr::{Value, value};

/// A difference between two editions, in one card.
pub enum Change<'a> {
    Added(&'a EditionCard),
    Changed(Edit<'a>),
    Removed(&'a EditionCard),
}

/// A card that both editions have, with other fields, other copies or another look.
pub struct Edit<'a> {
    pub old: &'a EditionCard,
    pub new: &'a EditionCard,
    pub fields: Vec<FieldChange>,
    pub looks_different: bool,
}

/// A field's old and new value. The value of a field that is left out is `none`.
pub struct FieldChange {
    pub name: String,
    pub from: Value,
    pub to: Value,
}

impl<'a> Change<'a> {
    /// `None` if the card is the same in both editions.
    pub fn between(
        old: Option<&'a EditionCard>,
        new: Option<&'a EditionCard>,
    ) -> Option<Change<'a>> {
        match (old, new) {
            (Some(old), Some(new)) => Edit::between(old, new).map(Change::Changed),
            (None, Some(new)) => Some(Change::Added(new)),
            (Some(old), None) => Some(Change::Removed(old)),
            (None, None) => None,
        }
    }

    /// The card as it is now, or as it last was if it has been removed.
    pub fn card(&self) -> &'a EditionCard {
        match self {
            Change::Added(card) | Change::Removed(card) => card,
            Change::Changed(edit) => edit.new,
        }
    }
}

impl<'a> Edit<'a> {
    fn between(old: &'a EditionCard, new: &'a EditionCard) -> Option<Edit<'a>> {
        let fields = field_changes(&old.fields, &new.fields);
        let looks_different = old.look.zip(new.look).is_some_and(|(from, to)| from != to);
        let is_change = !fields.is_empty() || looks_different || old.copies != new.copies;
        is_change.then_some(Edit { old, new, fields, looks_different })
    }
}

/// The fields that differ, in the order of the new card, and then those that it has lost.
fn field_changes(old: &Value, new: &Value) -> Vec<FieldChange> {
    let mut values = IndexMap::<String, (Value, Value)>::new();
    for (name, to) in value::flattened(new) {
        values.insert(name, (Value::none(), to.clone()));
    }
    for (name, from) in value::flattened(old) {
        let (old_value, _) = values.entry(name).or_insert((Value::none(), Value::none()));
        *old_value = from.clone();
    }
    values
        .into_iter()
        .filter(|(_, (from, to))| from != to)
        .map(|(name, (from, to))| FieldChange { name, from, to })
        .collect()
}
