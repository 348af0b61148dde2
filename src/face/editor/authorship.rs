//! Decides which strings a designer wrote as they stand, and which an editor has split or encoded.
//!
//! To an editor a Tera tag is text like any other, so it may start or end a span anywhere in it,
//! also within a string. But a string may hold spans of the designer's own. They are told apart
//! by what only one of the two would write:
//!
//! - An editor's spans belong to the text around the tag, so one that starts or ends in a string
//!   has its other end outside all strings. A designer's spans lie wholly in strings.
//! - An editor does not mind the string's quotes. A designer must.
//! - An editor encodes every `<` and `&` that is text. A designer need not.
//!
//! Where a string can be read both ways, its markup is kept if `safe` is there to print it,
//! unless it lies in the middle of a word.

use std::collections::HashSet;

use super::saved_tag::{SavedString, SavedTag};
use super::scan::Found;
use super::span_tag::{SpanEdge, SpanTag};

/// A string, by the byte of the file at which it starts.
type StringId = usize;

/// Where a span starts and where it ends: in a string, or outside them all.
struct SpanEnds([Option<StringId>; 2]);

/// The strings of a template that an editor has split.
pub struct SplitStrings(HashSet<StringId>);

impl SplitStrings {
    pub fn find(found: &[Found]) -> SplitStrings {
        let has_safe = found.iter().any(|item| matches!(item, Found::Tag(tag) if tag.calls_safe()));
        let mut walk = SpanWalk { has_safe, ..SpanWalk::default() };
        for item in found {
            walk.visit(item);
        }
        // A span that is the editor's at one end is the editor's at the other, and so are the other
        // spans of that string. That spreads both ways along a text.
        for SpanEnds(ends) in walk.spans.iter().chain(walk.spans.iter().rev()) {
            let is_editors = |end: &Option<StringId>| end.is_none_or(|id| walk.split.contains(&id));
            if ends.iter().any(is_editors) {
                let strings = ends.iter().flatten();
                walk.split.extend(strings.filter(|string| !walk.handwritten.contains(string)));
            }
        }
        SplitStrings(walk.split)
    }

    /// Whether an editor has split this string or changed its quotes.
    pub fn contains(&self, string: &SavedString) -> bool {
        self.0.contains(&string.range.start)
    }

    /// Whether the strings of a tag mean what they spell, so that `&amp;` in one is not decoded.
    pub fn is_handwritten(&self, tag: &SavedTag) -> bool {
        let has_own_markup = |string: &SavedString| {
            !self.contains(string) && (string.has_bare_character || !string.spans.is_empty())
        };
        prints_own_markup(tag) || tag.strings.iter().any(has_own_markup)
    }
}

/// Whether a tag calls `safe`, and shows no trace of an editor.
fn prints_own_markup(tag: &SavedTag) -> bool {
    tag.calls_safe() && tag.splits.is_empty() && !tag.strings.iter().any(|string| string.is_damaged)
}

/// Pairs the start of each span with its end, and notes the strings whose author is plain to see.
#[derive(Default)]
struct SpanWalk {
    /// Whether any tag of the file calls `safe`.
    has_safe: bool,
    is_in_text: bool,
    /// Where each span that has not ended yet starts.
    open_spans: Vec<Option<StringId>>,
    spans: Vec<SpanEnds>,
    split: HashSet<StringId>,
    handwritten: HashSet<StringId>,
}

impl SpanWalk {
    fn visit(&mut self, item: &Found) {
        match item {
            Found::Tag(tag) => self.visit_tag(tag),
            Found::EncodedTag { .. } => {}
            Found::Span(edge) => self.visit_span(*edge, None),
            Found::TextStart | Found::TextEnd => {
                self.is_in_text = matches!(item, Found::TextStart);
                self.open_spans.clear();
            }
        }
    }

    fn visit_tag(&mut self, tag: &SavedTag) {
        let has_bare_character = tag.strings.iter().any(|string| string.has_bare_character);
        let is_handwritten = has_bare_character || prints_own_markup(tag);
        let mut spans: Vec<(&SpanTag, Option<StringId>)> =
            tag.splits.iter().map(|span| (span, None)).collect();
        for string in &tag.strings {
            let id = string.range.start;
            if string.is_damaged || (!is_handwritten && self.is_styled_by_editor(string)) {
                self.split.insert(id);
            } else if has_bare_character || (is_handwritten && !string.has_split_word) {
                self.handwritten.insert(id);
            }
            spans.extend(string.spans.iter().map(|span| (span, Some(id))));
        }
        spans.sort_by_key(|(span, _)| span.range.start);
        for (span, string) in spans {
            self.visit_span(span.edge, string);
        }
    }

    /// Whether a string has a span like those with which an editor kerns or styles a few letters,
    /// in a file that could not print it as markup.
    fn is_styled_by_editor(&self, string: &SavedString) -> bool {
        let looks_saved = string.spans.iter().any(|span| span.has_editor_attribute);
        looks_saved && self.is_in_text && !self.has_safe
    }

    fn visit_span(&mut self, edge: SpanEdge, string: Option<StringId>) {
        match edge {
            SpanEdge::Start => self.open_spans.push(string),
            SpanEdge::End => {
                if let Some(start) = self.open_spans.pop() {
                    self.spans.push(SpanEnds([start, string]));
                }
            }
            SpanEdge::Both => {}
        }
    }
}
