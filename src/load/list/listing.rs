//! The form that a list of any format takes before its columns are understood.

use super::judgement::header::field_path;
use crate::diag::{Code, Diagnostic, Span, Spanned, column_letters};
use crate::expr::value;
use crate::game::{DelimitedList, SkippedRow};
use crate::load::node::Node;

/// A list's headers, and its cards as records of cells.
pub struct Listing {
    pub headers: Vec<Spanned<String>>,
    /// In these, a cell's `column` is an index into `headers`.
    pub records: Vec<Record>,
    /// Whether a comma between digits may be a decimal mark.
    pub allows_decimal_comma: bool,
    /// The rows that hold something, and are neither the header nor a card.
    pub skipped_rows: Vec<SkippedRow>,
    /// The name of the sheet or group, if it is one of several that are read as one list.
    pub group: Option<String>,
    /// The layout of a list that is a CSV or TSV file. Its `fields` are not known yet.
    pub delimited: Option<DelimitedList>,
}

/// The path of the field that the header at `index` stands for. One that has no letters or digits,
/// such as `★`, goes by its place among the headers.
pub fn field_path_at(header: &str, index: usize) -> Vec<String> {
    let path = field_path(header);
    if path[0].is_empty() { vec![column_name(index)] } else { path }
}

/// Such as `column_c`.
pub fn column_name(index: usize) -> String {
    format!("column_{}", column_letters(index).to_lowercase())
}

impl Listing {
    /// The path of the field that a column stands for.
    pub fn field_path(&self, column: usize) -> Vec<String> {
        field_path_at(&self.headers[column].value, column)
    }
}

/// One row of a worksheet, or one card of a JSON or YAML file.
pub struct Record {
    pub span: Span,
    /// Blank cells are left out.
    pub cells: Vec<ListCell>,
}

impl Record {
    pub fn cell(&self, column: usize) -> Option<&ListCell> {
        self.cells.iter().find(|cell| cell.column == column)
    }
}

/// One value in a record.
pub struct ListCell {
    /// Counted from 0.
    pub column: usize,
    pub content: CellContent,
    /// What a workbook shows in the cell, where that says more than its content.
    pub shown_as: Option<Box<ShownAs>>,
}

/// Another reading of a workbook's cell. It is taken only where the game can print it.
#[derive(Clone)]
pub enum ShownAs {
    /// The text with stars around its bold and italic words.
    Emphasised(String),
    /// A number in a format that makes text of it, such as `1/3`.
    Formatted(String),
}

/// What a cell holds.
pub enum CellContent {
    /// Text as the designer wrote it. Its column decides whether it is a number, a list and so on.
    Text(Spanned<String>),
    /// A value whose type the file gives, such as a workbook's number or anything in JSON.
    Value(Node),
}

impl ListCell {
    pub fn new(column: usize, content: CellContent) -> ListCell {
        ListCell { column, content, shown_as: None }
    }

    /// The cell's content, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        match &self.content {
            CellContent::Text(text) => Some(&text.value),
            CellContent::Value(node) => node.as_str(),
        }
    }

    /// The number that the cell holds or spells, with either decimal mark.
    pub fn number(&self) -> Option<f64> {
        if let Some(text) = self.as_str() {
            return value::as_number(&value::spelt_number(text.trim())?);
        }
        let CellContent::Value(node) = &self.content else { return None };
        value::as_number(&node.value())
    }

    pub fn span(&self) -> &Span {
        match &self.content {
            CellContent::Text(text) => &text.span,
            CellContent::Value(node) => &node.span,
        }
    }

    /// The cell's content as text, whatever its type.
    pub fn text(&self) -> String {
        match &self.content {
            CellContent::Text(text) => text.value.clone(),
            CellContent::Value(node) => value::text(&node.value()),
        }
    }
}

/// The warning for a list that can be read in more than one way.
pub fn ambiguous(span: &Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::AmbiguousList, message).at(span).hint(hint)
}
