//! The form that a list of any format takes before its columns are understood.

use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::expr::value;
use crate::load::node::Node;

/// A list's headers, and its cards as records of cells.
pub struct Listing {
    pub headers: Vec<Spanned<String>>,
    /// In these, a cell's `column` is an index into `headers`.
    pub records: Vec<Record>,
    /// Whether a comma between digits may be a decimal mark.
    pub allows_decimal_comma: bool,
}

/// One row of a worksheet, or one card of a JSON or YAML file.
pub struct Record {
    pub span: Span,
    /// Blank cells are left out.
    pub cells: Vec<ListCell>,
}

/// One value in a record.
pub struct ListCell {
    /// Counted from 0.
    pub column: usize,
    pub content: CellContent,
}

/// What a cell holds.
pub enum CellContent {
    /// Text as the designer wrote it. Its column decides whether it is a number, a list and so on.
    Text(Spanned<String>),
    /// A value whose type the file gives, such as a workbook's number or anything in JSON.
    Value(Node),
}

impl ListCell {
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
