//! The words of markup, and edits to them that leave its tags in place.

use std::ops::Range;

use super::parts::{MarkupPart, PartRole};
use super::{markdown, svg};
use crate::expr::budget;
use crate::expr::error::RenderResult;
use crate::expr::escape::{Dialect, LINE_BREAK};

/// Markup, with the words that a reader sees in it.
pub struct Markup<'a> {
    pub source: &'a str,
    pub dialect: Dialect,
    pub parts: Vec<MarkupPart<'a>>,
    /// The text without tags or escapes. An icon is one character.
    pub words: String,
}

/// A change to a stretch of the words.
pub struct WordEdit<'a> {
    /// Bytes of `Markup::words`.
    range: Range<usize>,
    /// Markup, which takes the style of the first character that it replaces.
    replacement: &'a str,
    /// Whether the bullets in the stretch go too.
    removes_marks: bool,
}

impl<'a> WordEdit<'a> {
    /// Puts other words in place of these.
    pub fn replace(range: Range<usize>, replacement: &'a str) -> WordEdit<'a> {
        WordEdit { range, replacement, removes_marks: false }
    }

    /// Takes a stretch away with its bullets, and leaves `ending` in its place.
    pub fn cut(range: Range<usize>, ending: &'a str) -> WordEdit<'a> {
        WordEdit { range, replacement: ending, removes_marks: true }
    }
}

impl<'a> Markup<'a> {
    pub fn read(source: &'a str, dialect: Dialect) -> RenderResult<Markup<'a>> {
        /// One part costs the budget as much as this much text.
        const BYTES_PER_PART: usize = 16;
        let possible_parts = source.matches(['<', '&', '\\', '*', ':', '\n', LINE_BREAK]).count();
        budget::spend_on_text(possible_parts.saturating_mul(BYTES_PER_PART))?;
        let parts = match dialect {
            Dialect::Svg => svg::parts(source),
            Dialect::Markdown => markdown::parts(source),
            Dialect::Plain => vec![MarkupPart { role: PartRole::Letters, source }],
        };
        let words = parts.iter().map(MarkupPart::words).collect();
        Ok(Markup { source, dialect, parts, words })
    }

    /// Whether there is more to the markup than text.
    pub fn has_tags(&self) -> bool {
        !self.parts.iter().all(MarkupPart::is_text)
    }

    pub fn has_structure(&self) -> bool {
        self.parts.iter().any(|part| part.role == PartRole::Structure)
    }

    /// The markup after these edits, which are in order and do not overlap.
    pub fn edited(&self, edits: &[WordEdit]) -> String {
        self.edited_with(edits, str::to_owned)
    }

    /// Like `edited`, and each part that is structure goes through `restructure`.
    pub fn edited_with(&self, edits: &[WordEdit], restructure: impl Fn(&str) -> String) -> String {
        let mut writer = Writer {
            dialect: self.dialect,
            edits,
            position: 0,
            open_spans: Vec::new(),
            output: String::new(),
        };
        for part in &self.parts {
            match part.role {
                PartRole::Letters => writer.write_letters(part.source),
                PartRole::Escaped(_) | PartRole::Icon => writer.write_character(part),
                PartRole::SpanStart => writer.open_span(part.source),
                PartRole::SpanEnd => writer.close_span(part.source),
                PartRole::Mark => writer.write_mark(part.source),
                PartRole::Structure => writer.write_structure(part, &restructure(part.source)),
            }
        }
        // What is left are insertions after the last character.
        for edit in writer.edits {
            writer.output += edit.replacement;
        }
        writer.output
    }
}

/// A span whose end has not been written yet.
struct OpenSpan {
    /// Where its start is in the output.
    tag: Range<usize>,
    /// Where it starts in the words.
    position: usize,
}

/// Writes the parts of markup in order, and makes each edit as it comes to it.
struct Writer<'a> {
    dialect: Dialect,
    /// The edits that are not finished.
    edits: &'a [WordEdit<'a>],
    /// How many bytes of the words have been passed.
    position: usize,
    open_spans: Vec<OpenSpan>,
    output: String,
}

impl Writer<'_> {
    /// Passes one character of the words, after it writes the replacements that start there.
    /// Tells whether the character stays.
    fn pass(&mut self, length: usize) -> bool {
        let start = self.position;
        self.position += length;
        while let Some(edit) = self.edits.first()
            && edit.range.start <= start
        {
            if edit.range.start == start {
                self.output += edit.replacement;
            }
            if edit.range.end <= self.position {
                self.edits = &self.edits[1..];
            }
            if !edit.range.is_empty() {
                return false;
            }
        }
        true
    }

    fn write_letters(&mut self, letters: &str) {
        for character in letters.chars() {
            if self.pass(character.len_utf8()) {
                self.output.push(character);
            }
        }
    }

    fn write_character(&mut self, part: &MarkupPart) {
        if self.pass(part.words().len()) {
            self.output += part.source;
        }
    }

    /// No edit removes structure, since the markup would no longer be well-formed.
    fn write_structure(&mut self, part: &MarkupPart, source: &str) {
        self.pass(part.words().len());
        self.output += source;
    }

    fn write_mark(&mut self, source: &str) {
        let removes_it =
            |edit: &WordEdit| edit.removes_marks && edit.range.contains(&self.position);
        if !self.edits.first().is_some_and(removes_it) {
            self.output += source;
        }
    }

    fn open_span(&mut self, tag: &str) {
        let start = self.output.len();
        self.output += tag;
        self.open_spans.push(OpenSpan { tag: start..self.output.len(), position: self.position });
    }

    /// Ends the innermost span, or removes it if the edits have emptied it.
    fn close_span(&mut self, tag: &str) {
        let Some(span) = self.open_spans.pop() else { return self.output.push_str(tag) };
        if span.tag.end == self.output.len() && span.position < self.position {
            self.output.truncate(span.tag.start);
        } else if self.dialect == Dialect::Markdown {
            self.close_emphasis(&span, tag);
        } else {
            self.output += tag;
        }
    }

    /// Markdown reads stars as emphasis only if they touch the words, so white space that an edit
    /// has left at either end moves outside them.
    fn close_emphasis(&mut self, span: &OpenSpan, stars: &str) {
        let inside = self.output.split_off(span.tag.end);
        self.output.truncate(span.tag.start);
        let words = inside.trim();
        if words.is_empty() {
            self.output += &inside;
        } else {
            self.output += &inside.replacen(words, &format!("{stars}{words}{stars}"), 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tera::Value;

    use super::*;
    use crate::expr::render_state::RenderState;
    use crate::expr::rich;
    use crate::seeded;

    const SCRAPS: &[&str] = &[
        "a", "é", " ", "\n", "*", "**", "_", ":coin:", "- ", "# ", "\\", "<", ">", "&", "&amp;",
        "'", "`", "[a](b)", "\t", "<tspan>", "</tspan>", "<!--",
    ];

    fn scraps() -> impl Strategy<Value = String> {
        prop::collection::vec(prop::sample::select(SCRAPS), 0..14).prop_map(|list| list.concat())
    }

    fn read(source: &str, dialect: Dialect) -> Markup<'_> {
        RenderState::new(Value::none(), Default::default())
            .lend(|| Markup::read(source, dialect).unwrap())
            .0
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_text_is_split_without_loss(source in scraps()) {
            for dialect in [Dialect::Svg, Dialect::Markdown] {
                prop_assert_eq!(&read(&source, dialect).edited(&[]), &source);
            }
        }

        #[test]
        fn an_edit_changes_the_words_as_it_would_plain_text(
            typed in scraps(),
            from in "[a &<']{0,2}",
        ) {
            let source = rich::markup(&typed, &Default::default());
            let markup = read(&source, Dialect::Svg);
            let matches = markup.words.match_indices(&from);
            let edits: Vec<WordEdit> =
                matches.map(|(start, _)| WordEdit::replace(start..start + from.len(), "x")).collect();
            let edited = markup.edited(&edits);
            let xml = format!("<text>{edited}</text>");
            prop_assert!(roxmltree::Document::parse(&xml).is_ok(), "{xml}");
            prop_assert_eq!(read(&edited, Dialect::Svg).words, markup.words.replace(&from, "x"));
        }
    }
}
