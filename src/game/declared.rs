//! What a component's `fields` say of one field, as far as it matters once the cards are read.

use clap::ValueEnum;

/// Which way a number is better for the player who has the card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Better {
    Higher,
    Lower,
}

/// The `type` of a declared field.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FieldType {
    Text,
    Integer,
    Number,
    Boolean,
    List,
    Table,
}

/// The type of a declared field, and what is declared of its numbers.
#[derive(Clone, Copy, Default)]
pub struct DeclaredField {
    pub field_type: Option<FieldType>,
    /// The least that a number, or each item of a list or table, may be.
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub better: Option<Better>,
}

impl DeclaredField {
    pub fn is_in_range(&self, number: f64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
    }
}
