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
}

impl Source {
    pub fn new(name: String, path: String, text: String) -> Arc<Source> {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Source { name, path, text, line_starts })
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
        (line, self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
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
        self.range == other.range && self.source.name == other.source.name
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
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

/// A value, and where the designer wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
