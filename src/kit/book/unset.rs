//! The markup of other kinds of Markdown, which the rulebook leaves out with a warning.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// A kind of markup that is not set.
#[derive(Clone, Copy)]
pub struct UnsetMarkup {
    /// What the warning calls the markup.
    pub what: &'static str,
    pub cure: &'static str,
    opening: &'static str,
    /// What ends the markup. It is empty for a command, which is whole by itself.
    closing: &'static str,
}

const BREAK: UnsetMarkup = UnsetMarkup {
    what: "a break inside a paragraph",
    cure: "leave a blank line before it and after it",
    opening: "\\newpage",
    closing: "",
};

/// The kinds that can lie among the words of a paragraph.
const AMONG_WORDS: [UnsetMarkup; 5] = [
    BREAK,
    UnsetMarkup { opening: "\\pagebreak", ..BREAK },
    UnsetMarkup { opening: "\\columnbreak", ..BREAK },
    UnsetMarkup {
        what: "this kind of picture",
        cure: "write it like `![](map.png)`",
        opening: "![[",
        closing: "]]",
    },
    UnsetMarkup {
        what: "this kind of comment",
        cure: "write it like `<!-- a note -->`",
        opening: "%%",
        closing: "%%",
    },
];

/// The words without the markup that is not set, and the kinds of it that they had. Each comes with
/// its offset in `typed`, which is the Markdown from the start of the words on.
pub fn taken_out(words: &str, typed: &str) -> (String, Vec<(UnsetMarkup, usize)>) {
    let mut kept = words.to_owned();
    let mut found = Vec::new();
    for kind in AMONG_WORDS {
        let mut before_markup = Vec::new();
        let mut rest = kept.as_str();
        while let Some((before, inside)) = rest.split_once(kind.opening)
            && let Some((_, after)) = inside.split_once(kind.closing)
        {
            before_markup.push(before);
            rest = after;
        }
        if !before_markup.is_empty() {
            found.push((kind, typed.find(kind.opening).unwrap_or(0)));
            kept = before_markup.concat() + rest;
        }
    }
    (kept, found)
}

/// Whether there are words in what a table's row has after its last column.
pub fn has_extra_cells(beyond: Option<&str>) -> bool {
    let beyond = beyond.unwrap_or_default();
    beyond.contains(|letter: char| letter != '|' && !letter.is_whitespace())
}

/// The words of some text in a block of HTML, if it has Markdown. That counts only outside HTML.
pub fn without_markdown(text: &str) -> Option<String> {
    let lines = Vec::from_iter(text.lines().map(str::trim_start)).join("\n");
    let mut words = String::new();
    let mut has_markdown = false;
    for event in Parser::new(&lines) {
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(Tag::Paragraph | Tag::Strong | Tag::Emphasis) => {}
            Event::Start(_) => has_markdown = true,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => {}
            _ => words.push(' '),
        }
    }
    has_markdown.then_some(words)
}
