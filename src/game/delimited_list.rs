//! Where the cells of a CSV or TSV list lie, so that they can be written back.

use std::sync::Arc;

use crate::diag::Source;

/// The layout of one CSV or TSV file.
#[derive(Clone)]
pub struct DelimitedList {
    pub source: Arc<Source>,
    pub separator: u8,
    /// Where the header's row starts, unless the deck's `columns` stand in for it.
    pub header_start: Option<usize>,
    /// The place in a row of each column that is read, counted from 0.
    pub places: Vec<usize>,
    /// The path of each of those columns' fields.
    pub fields: Vec<Vec<String>>,
}

impl DelimitedList {
    /// The place of the column for a field such as `cost` or `adds.food`.
    pub fn place_of(&self, field: &str) -> Option<usize> {
        let index = self.fields.iter().position(|path| path.join(".") == field)?;
        Some(self.places[index])
    }
}
