//! The slips that people make in a card list.

use crate::advice::columns::{Column, DeckTable, Role, round_step};
use crate::expr::{Value, value};

/// One slip in one card.
#[derive(Clone)]
pub struct Slip {
    /// The card's index in its `DeckTable`.
    pub card: usize,
    pub change: SlipChange,
}

/// What a slip does to its card.
#[derive(Clone)]
pub enum SlipChange {
    Dropped,
    Doubled,
    /// This many more copies.
    Copies(i32),
    /// The cell in the column with this index has another value.
    Cell {
        column: usize,
        to: Value,
    },
}

impl Slip {
    /// What the slip is in: a column's name, or `copies` if it changes the number of cards.
    pub fn subject(&self, deck: &DeckTable) -> String {
        match self.change {
            SlipChange::Dropped | SlipChange::Doubled | SlipChange::Copies(_) => {
                "copies".to_owned()
            }
            SlipChange::Cell { column, .. } => deck.columns[column].name(),
        }
    }

    /// Such as "dropped" or "cost 3 becomes 4".
    pub fn in_words(&self, deck: &DeckTable) -> String {
        let copies = deck.cards[self.card].copies;
        match &self.change {
            SlipChange::Dropped => "dropped".to_owned(),
            SlipChange::Doubled => "doubled".to_owned(),
            SlipChange::Copies(more) => {
                format!("copies {copies} becomes {}", copies as i64 + i64::from(*more))
            }
            SlipChange::Cell { column, to } => {
                let column = &deck.columns[*column];
                let from = column.cells[self.card].as_ref().map(value::quoted).unwrap_or_default();
                format!("{} {from} becomes {}", column.name(), value::quoted(to))
            }
        }
    }
}

/// A word with two neighbouring letters swapped, or else with its last one doubled.
fn misspelt(word: &str) -> Value {
    let mut letters: Vec<char> = word.chars().collect();
    match (1..letters.len().saturating_sub(1)).find(|at| letters[*at] != letters[at + 1]) {
        Some(at) => letters.swap(at, at + 1),
        None => letters.extend(letters.last().copied()),
    }
    String::from_iter(letters).into()
}

/// Whether a rule could tell a wrong label of this column from a right one. Where each card has its
/// own, as of an artist's note, none could, unless the game says what they must be.
fn is_checkable(column: &Column, deck: &DeckTable) -> bool {
    let game = &deck.scope.game;
    let mut expressions = game.rules.iter().flat_map(|rule| rule.expressions());
    column.item_groups().values().any(|cards| cards.len() > 1)
        || column.filled().any(|(_, cell)| cell.is_bool())
        || deck.component.choices.contains_key(column.field())
        || expressions.any(|expr| expr.mentions(column.field()))
}

/// For each card, the value of the next card that has another one.
fn neighbours(column: &Column) -> Vec<Option<Value>> {
    let groups = column.groups();
    let next_value = |card: usize| {
        let index = groups.get_index_of(&column.text(card)?).filter(|_| groups.len() > 1)?;
        column.cells[groups[(index + 1) % groups.len()][0]].clone()
    };
    (0..column.cells.len()).map(next_value).collect()
}

/// What a number of this column is off by in a slip: one, unless all are round, as prices often are.
fn step_of(column: &Column) -> f64 {
    let numbers: Vec<f64> = column.numbers().collect();
    round_step(column, &numbers).unwrap_or(1.0)
}

/// What a cell might wrongly hold.
fn wrong_values(column: &Column, cell: &Value, neighbour: Option<Value>, step: f64) -> Vec<Value> {
    if let Some(truth) = cell.as_bool() {
        return vec![(!truth).into()];
    }
    match (column.role, value::as_number(cell)) {
        (Role::Name | Role::Id, _) => Vec::from_iter(neighbour),
        (_, Some(number)) => vec![value::number(number - step), value::number(number + step)],
        _ => {
            let mut items = value::items(cell).to_vec();
            items[0] = misspelt(&value::text(&items[0]));
            let typo = if cell.is_array() { value::list(items) } else { items.swap_remove(0) };
            neighbour.into_iter().chain([typo]).collect()
        }
    }
}

/// Every slip in a deck. Prose and art are left alone, since no rule can know what they should be.
pub fn all_in(deck: &DeckTable) -> Vec<Slip> {
    let mut slips = Vec::new();
    for (index, card) in deck.cards.iter().enumerate() {
        let mut changes = vec![SlipChange::Dropped, SlipChange::Doubled, SlipChange::Copies(1)];
        // With one copy, one fewer is the card dropped.
        if card.copies > 1 {
            changes.push(SlipChange::Copies(-1));
        }
        slips.extend(changes.into_iter().map(|change| Slip { card: index, change }));
    }
    for (index, column) in deck.columns.iter().enumerate() {
        if is_tried(column, deck) {
            slips.extend(in_column(deck, index));
        }
    }
    slips
}

/// Whether slips are made in a column.
fn is_tried(column: &Column, deck: &DeckTable) -> bool {
    if column.is_computed {
        return false;
    }
    match column.role {
        Role::Name | Role::Id | Role::Number => true,
        Role::Label => is_checkable(column, deck),
        Role::Art | Role::Flavour | Role::Aside | Role::Prose => false,
    }
}

/// Every slip in the cells of the column with this index.
fn in_column(deck: &DeckTable, index: usize) -> Vec<Slip> {
    let column = &deck.columns[index];
    let mut neighbours = neighbours(column);
    let step = step_of(column);
    let mut slips = Vec::new();
    for (card, cell) in column.filled() {
        let entry = &deck.cards[card].entry;
        // Nobody types a default, or a key of 0 that a declaration fills in.
        let field = entry.fields.get(column.field());
        let is_in_row = field.is_some_and(|field| entry.span.contains(&field.span));
        let is_zero_key = column.path.len() > 1 && column.number(card) == Some(0.0);
        if !is_in_row || is_zero_key {
            continue;
        }
        for to in wrong_values(column, cell, neighbours[card].take(), step) {
            slips.push(Slip { card, change: SlipChange::Cell { column: index, to } });
        }
    }
    slips
}
