//! What is to become of each sheet of a card list.

use super::look::BuiltInLook;
use crate::diag::Diagnostic;
use crate::face::Assignment;
use crate::game::Slot;

/// One worksheet, and all that the game file is to say of it.
pub struct WorksheetPlan {
    /// Its name in the workbook, or the file's if that is one list.
    pub name: String,
    /// The name of its deck or table.
    pub key: String,
    /// The value of `source` that reads it.
    pub source: String,
    pub purpose: WorksheetUse,
    /// Each field with its declaration. There are none if they would change how it is read.
    pub declarations: Vec<(String, String)>,
    pub doubts: Vec<Diagnostic>,
}

/// What a worksheet becomes in the game.
pub enum WorksheetUse {
    Deck(DeckPlan),
    Table(TablePlan),
    /// The worksheet is not read, for this reason.
    LeftOut(&'static str),
}

pub struct DeckPlan {
    pub entries: usize,
    pub copies: usize,
    pub look: BuiltInLook,
    /// The fields that fill its slots by their names or their values.
    pub slots: Assignment,
    pub back_from: Option<String>,
    pub references: Vec<Reference>,
}

pub struct TablePlan {
    pub rows: usize,
    /// The field that a deck looks the rows up by, or else the first whose values all differ.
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
