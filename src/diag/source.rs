//! Text files, and places in them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

pub struct Source {
    /// The path as the user would type it.
    pub name: String,
    /// The path from the root, with `/`. Files that this one names are looked for beside it.
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// Set if the text stands for a workbook's sheet, with a line to each row.
    sheet: Option<String>,
}

impl Source {
    pub const CELL_BREAK: &str = " │ ";

    pub fn new(name: String, path: String, text: String) -> Arc<Source> {
        Source::with_sheet(name, path, text, None)
    }

    pub fn of_sheet(name: String, path: String, sheet: &str, text: String) -> Arc<Source> {
        Source::with_sheet(name, path, text, Some(sheet.to_owned()))
    }

    fn with_sheet(name: String, path: String, text: String, sheet: Option<String>) -> Arc<Source> {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Source { name, path, text, line_starts, sheet })
    }

    /// The value of a command-line flag, so that errors can point into it.
    pub fn flag(name: &str, value: &str) -> Span {
        Source::new(name.to_owned(), String::new(), value.to_owned()).span(0..value.len())
    }

    /// The range is clamped to whole characters of the text.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.floor_char_boundary(range.end).max(start);
        Span { source: Arc::clone(self), range: start..end }
    }

    pub fn start(self: &Arc<Self>) -> Span {
        self.span(0..0)
    }

    /// The line and column of a byte, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        (
            line,
            1 + if self.sheet.is_some() {
                before.matches(Source::CELL_BREAK).count()
            } else {
                before.chars().count()
            },
        )
    }

    /// The bytes of the line that holds `offset`, without its ending.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }
}

#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    pub fn line(&self) -> usize {
        self.source.position(self.range.start).0
    }

    /// "cards.csv:12"
    pub fn place(&self) -> String {
        format!("{}:{}", self.source.name, self.line())
    }

    /// The sheet and cell, if this is in a workbook.
    pub fn cell(&self) -> Option<String> {
        let sheet = self.source.sheet.as_ref().filter(|sheet| !sheet.is_empty())?;
        let (row, column) = self.source.position(self.range.start);
        Some(format!("sheet `{sheet}`, cell {}{row}", super::column_letters(column - 1)))
    }

    pub fn contains(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    /// Where `part` of the string `value` stands, if this span spells `value` without escapes.
    pub fn within(&self, value: &str, part: Range<usize>) -> Span {
        match self.text().find(value) {
            Some(at) => {
                let start = self.range.start + at;
                self.source.span(start + part.start..start + part.end)
            }
            None => self.clone(),
        }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Span) -> bool {
        self.range == other.range
            && self.source.name == other.source.name
            && self.source.sheet == other.source.sheet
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
        f.write_str(&self.place())
    }
}

/// A value, and where the designer wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
