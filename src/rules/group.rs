//! A group of cards that a test is run on, and the combinations of values that define groups.

use crate::diag::{Diagnostic, Fallible};
use crate::expr::{Value, value};
use crate::game::Card;
use crate::limits;

/// The picked cards that agree on every field of `per`. A rule with no `per` has one group.
#[derive(Default)]
pub struct Group<'a> {
    /// The name of each field of `per`, and the value that these cards share.
    pub shared: Vec<(&'a str, Value)>,
    pub cards: Vec<&'a Card>,
}

impl Group<'_> {
    /// The copies of all its cards together.
    pub fn copies(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// The value that the cards share for a field, if it is a field of `per`.
    pub fn value_of(&self, field: &str) -> Option<&Value> {
        self.shared.iter().find(|(name, _)| *name == field).map(|(_, shared)| shared)
    }

    /// How messages name the group, such as `suit "S", rank 2`.
    pub fn label(&self) -> String {
        let fields =
            self.shared.iter().map(|(name, shared)| format!("{name} {}", value::quoted(shared)));
        fields.collect::<Vec<_>>().join(", ")
    }
}

/// Every way to take one value from each list, with the first list changing slowest. No lists at
/// all give one empty combination.
pub fn combinations(lists: &[Vec<Value>]) -> Fallible<Vec<Vec<Value>>> {
    let count = lists.iter().try_fold(1usize, |count, list| count.checked_mul(list.len()));
    if count.is_none_or(|count| count > limits::COMBINATIONS) {
        let most = limits::COMBINATIONS;
        let message = format!("this rule has more than {most} combinations of values");
        return Err(Diagnostic::limit(message)
            .hint("give `per` or `covers` fewer fields, or split the rule into several"));
    }
    let mut combinations = vec![Vec::new()];
    for list in lists {
        let mut longer = Vec::new();
        for start in &combinations {
            for next in list {
                longer.push([start, std::slice::from_ref(next)].concat());
            }
        }
        combinations = longer;
    }
    Ok(combinations)
}

/// The values as they print. Rules compare values in this form, so `2` and `"2"` are the same.
pub fn texts(values: &[Value]) -> Vec<String> {
    values.iter().map(value::text).collect()
}
