//! The text of a file, and spans of it for diagnostics to point at.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::words::column_letters;

/// The text of one file, worksheet or command-line flag, with the names that it goes by.
pub struct Source {
    /// The path as the user would type it.
    pub name: String,
    /// The path from the root, with `/`. Files that this one names are looked for beside it.
    pub path: String,
    pub text: String,
    /// The byte at which each line starts.
    line_starts: Vec<usize>,
    /// The worksheet's name, if the text stands for one, with a line to each row.
    worksheet: Option<String>,
}

/// A line and a column, both counted from 1. In a worksheet they are a cell's row and column.
#[derive(Clone, Copy)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
}

impl Source {
    /// What parts the cells of a row, in the text that stands for a worksheet.
    pub const CELL_BREAK: &str = " │ ";

    pub fn new(name: String, path: String, text: String) -> Arc<Source> {
        Source::indexed(name, path, text, None)
    }

    /// A source whose text has a line for each row of a worksheet, with `CELL_BREAK` between cells.
    pub fn of_worksheet(name: String, path: String, worksheet: &str, text: String) -> Arc<Source> {
        Source::indexed(name, path, text, Some(worksheet.to_owned()))
    }

    fn indexed(name: String, path: String, text: String, worksheet: Option<String>) -> Arc<Source> {
        let later_lines = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Arc::new(Source { name, path, text, line_starts, worksheet })
    }

    /// The same text under another name.
    pub fn renamed(&self, name: String) -> Arc<Source> {
        Source::indexed(name, self.path.clone(), self.text.clone(), self.worksheet.clone())
    }

    /// The value of a command-line flag, so that errors can point into it.
    pub fn flag(name: &str, value: &str) -> Span {
        Source::new(name.to_owned(), String::new(), value.to_owned()).span(0..value.len())
    }

    /// The span of a range of bytes, which is clamped to whole characters of the text.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.floor_char_boundary(range.end).max(start);
        Span { source: Arc::clone(self), range: start..end }
    }

    /// An empty span at the start, for a diagnostic about the whole text.
    pub fn start(self: &Arc<Self>) -> Span {
        self.span(0..0)
    }

    /// The line that holds the byte at `offset`, counted from 1.
    fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// Where the byte at `offset` is.
    pub fn position(&self, offset: usize) -> LineColumn {
        let line = self.line_number(offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        let columns_before = if self.worksheet.is_some() {
            before.matches(Source::CELL_BREAK).count()
        } else {
            before.chars().count()
        };
        LineColumn { line, column: columns_before + 1 }
    }

    /// The bytes of the line that holds `offset`, without its ending.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let line = self.line_number(offset);
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let length = self.text[start..end].trim_end_matches(['\r', '\n']).len();
        start..start + length
    }
}

/// A stretch of a source's text.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    /// In bytes.
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The line on which the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_number(self.range.start)
    }

    pub(super) fn start_position(&self) -> LineColumn {
        self.source.position(self.range.start)
    }

    /// Such as "cards.csv:12".
    pub fn file_and_line(&self) -> String {
        format!("{}:{}", self.source.name, self.line())
    }

    /// Such as "cards.csv:12", or "cards.xlsx, sheet `Ships`, cell B3".
    pub fn place(&self) -> String {
        match self.worksheet_and_cell() {
            Some(cell) => format!("{}, {cell}", self.source.name),
            None => self.file_and_line(),
        }
    }

    /// The file's name, with the worksheet's after a `#` if the span is in a workbook.
    pub fn list_name(&self) -> String {
        match &self.source.worksheet {
            Some(worksheet) => format!("{}#{worksheet}", self.source.name),
            None => self.source.name.clone(),
        }
    }

    /// Such as "sheet `Ships`, cell B3", if the span is in a workbook.
    pub(super) fn worksheet_and_cell(&self) -> Option<String> {
        let worksheet = self.source.worksheet.as_ref().filter(|name| !name.is_empty())?;
        let LineColumn { line, column } = self.start_position();
        Some(format!("sheet `{worksheet}`, cell {}{line}", column_letters(column - 1)))
    }

    /// Whether `other` lies within this span, in the very same source.
    pub fn contains(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    /// Narrows the span of a string to the bytes `range` of its `value`. If the string is spelt
    /// with escapes, the bytes cannot be located, and the span stays whole.
    pub fn within(&self, value: &str, range: Range<usize>) -> Span {
        let Some(offset) = self.text().find(value) else { return self.clone() };
        let value_start = self.range.start + offset;
        self.source.span(value_start + range.start..value_start + range.end)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Span) -> bool {
        self.range == other.range
            && self.source.name == other.source.name
            && self.source.worksheet == other.source.worksheet
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.source.name, &self.range).hash(state);
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file_and_line())
    }
}

/// A value, and where the designer wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
