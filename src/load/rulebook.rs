//! Reads `[rulebook]` and `[words]`.

use svgtypes::Color;

use super::keys;
use super::node::{Node, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, suggest};
use crate::game::{FileName, OwnWord, ReplacedWords, RulebookSettings, gaps_in, is_pdf_name};
use crate::units::{Mm, parse_paper};

/// The keys that say how text is set, which a PDF has had done already.
const TEXT_KEYS: [&str; 6] = ["margin", "columns", "font", "heading_font", "size", "colour"];

/// Reads `[rulebook]`. `file` is what `rulebook` under `[game]` names.
pub fn settings(
    root: &TableReader,
    file: Option<&FileName>,
    diagnostics: &Diagnostics,
) -> RulebookSettings {
    let read_table = |node| TableReader::new(node, keys::RULEBOOK, diagnostics);
    let Some(table) = root.node("rulebook").and_then(read_table) else {
        return RulebookSettings::default();
    };
    match file {
        None => {
            let error = Diagnostic::new(Code::MissingKey, "the game has no rulebook to set");
            table.fail(error.at(table.span).hint("add `rulebook = \"rules.md\"` under [game]"));
        }
        Some(file) if is_pdf_name(&file.value) => refuse_text_keys(&table),
        Some(_) => {}
    }
    RulebookSettings {
        paper: table.optional("paper", |node| node.size_by(parse_paper)),
        margin: table.optional("margin", Node::distance),
        has_two_columns: table.optional("columns", |node| node.whole(1..=2)) == Some(2),
        is_booklet: table.is_true("booklet"),
        cover: table.optional("cover", Node::spanned_text),
        page: table.optional("page", Node::spanned_text),
        font: table.optional("font", Node::spanned_text),
        heading_font: table.optional("heading_font", Node::spanned_text),
        size: table.optional("size", font_size),
        colour: table.optional("colour", colour),
        span: Some(table.span.clone()),
    }
}

fn refuse_text_keys(table: &TableReader) {
    for key in TEXT_KEYS {
        if let Some(node) = table.node(key) {
            let error = node.bad_value(format!("`{key}` cannot change a PDF"));
            table.fail(error.hint(format!("remove `{key}`, or write the rulebook in Markdown")));
        }
    }
}

/// Reads the size of the text. Nobody means 10 mm by `size = 10`, so here a bare number is points.
fn font_size(node: &Node) -> Fallible<Mm> {
    /// From 5 to 30, with room for the rounding of a length.
    const POINTS: std::ops::RangeInclusive<f64> = 4.99..=30.01;
    let bare_number = node.number().ok().or_else(|| node.as_str()?.trim().parse().ok());
    let size = match bare_number {
        Some(points) => Mm::POINT * points,
        None => node.distance()?,
    };
    if POINTS.contains(&size.points()) {
        return Ok(size);
    }
    let error = node.bad_value(format!("text of {:.1} pt is not from 5 to 30 pt", size.points()));
    Err(error.hint("write it like \"10pt\""))
}

fn colour(node: &Node) -> Fallible<Color> {
    let text = node.text()?;
    let Ok(colour) = text.parse::<Color>() else {
        let error = node.bad_value(format!("`{text}` is not a colour"));
        return Err(error.hint("write it like \"#c33\""));
    };
    Ok(Color { alpha: u8::MAX, ..colour })
}

/// Reads `[words]`.
pub fn replaced_words(root: &TableReader, diagnostics: &Diagnostics) -> ReplacedWords {
    let read_table = |node| TableReader::new(node, keys::WORDS, diagnostics);
    let Some(table) = root.node("words").and_then(read_table) else { return ReplacedWords::new() };
    let read = |word: &OwnWord| (*word, table.translated(word.key(), |node| wording(node, *word)));
    OwnWord::ALL.iter().map(read).collect()
}

/// A game's wording of a phrase, which may have only the gaps that ours has.
fn wording(node: &Node, word: OwnWord) -> Fallible<String> {
    let text = node.text()?;
    let english = word.wordings()[0];
    if let Some(gap) = gaps_in(&text).find(|gap| gaps_in(english).all(|known| known != *gap)) {
        let error = node.bad_value(format!("nothing fills `{{{gap}}}` here"));
        let hint = match gaps_in(english).next() {
            Some(_) => suggest(gap, gaps_in(english)),
            None => "remove it".to_owned(),
        };
        return Err(error.note(format!("our own wording is \"{english}\"")).hint(hint));
    }
    Ok(text)
}
