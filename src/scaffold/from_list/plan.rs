//! What is to become of each sheet of a card list.

use super::look::Look;
use crate::diag::Diagnostic;
use crate::face::Assignment;
use crate::game::Slot;

pub struct Sheet {
    /// Its name in the workbook, or the file's if that is one list.
    pub name: String,
    /// The name of its deck or table.
    pub key: String,
    /// The value of `source` that reads it.
    pub source: String,
    pub purpose: SheetUse,
    /// Each field with its declaration. There are none if they would change how it is read.
    pub declarations: Vec<(String, String)>,
    pub doubts: Vec<Diagnostic>,
}

pub enum SheetUse {
    Deck(DeckPlan),
    Table(TablePlan),
    /// The reason.
    LeftOut(&'static str),
}

pub struct DeckPlan {
    pub entries: usize,
    pub copies: usize,
    pub look: Look,
    /// The fields that fill its slots by their names or their values.
    pub slots: Assignment,
    pub back_from: Option<String>,
    pub references: Vec<Reference>,
}

pub struct TablePlan {
    pub rows: usize,
    /// Its first field whose values all differ, unless a deck refers to another.
    pub key: Option<String>,
}

/// A field of a deck whose values are keys of a table.
pub struct Reference {
    pub field: String,
    pub table: String,
    /// Every value is such a key.
    pub holds: bool,
    /// The fields that the deck takes from the table, each with its slot.
    pub inherited: Vec<(Slot, String)>,
}
