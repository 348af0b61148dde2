//! The keys at the top of the game file, and those of `[game]`.

use super::components::{CODES, of_component};
use super::key::ValueType::{
    self, Any, Boolean, Either, Label, Length, List, Map, NamedSize, NamedTables, OneOrMore,
    OpenTable, Table, Text, Whole,
};
use super::key::{Keys, TableKey, optional, required, translated};
use super::print::PRINT;
use super::rules::{PILE, RULE};
use super::wording::{KEYWORD, STYLE};
use crate::game::{ComponentKind, OwnWord};
use crate::limits;
use crate::units::paper_names;

/// The highest `format` that this program reads.
pub const NEWEST_FORMAT: i64 = 1;

/// The keys at the top of the game file.
pub const ROOT: Keys = Keys::Derived(root_keys);

const BEFORE_COMPONENTS: &[TableKey] = &[
    optional("format", Whole(1, NEWEST_FORMAT), "The version of this file format."),
    optional("game", Table(GAME), "The game's name, players, rulebook and languages."),
    optional("rulebook", Table(RULEBOOK), "How the rulebook looks."),
    optional("words", Table(WORDS), "Your wording for what deckpress itself prints."),
    optional("vars", Map(&Any), "Your own constants, which templates and rules see as vars.NAME."),
    optional(
        "styles",
        Map(&OpenTable(STYLE)),
        "Looks for words in rich text, as [NAME]this[/NAME].",
    ),
    optional(
        "keywords",
        Map(&Either(&[Text, OpenTable(KEYWORD)])),
        "Words that rich text marks, each with its reminder.",
    ),
    optional("symbols", Map(&Text), "What is replaced in rich text before its markup is read."),
    optional("downloads", Map(&Text), "For each file that `fetch` is to download, its address."),
    optional("print", Table(PRINT), "How the kit is printed. Each key is also a flag, which wins."),
];

const AFTER_COMPONENTS: &[TableKey] = &[
    optional("piles", NamedTables(PILE), "Decks with a staged shuffle, by name."),
    optional("rules", List(&Table(RULE)), "Tests that the components must pass."),
];

fn root_keys() -> Vec<TableKey> {
    let sections: Vec<TableKey> = ComponentKind::all().map(section_key).collect();
    [BEFORE_COMPONENTS, &sections, AFTER_COMPONENTS].concat()
}

/// The key of the table that holds every component of one kind.
fn section_key(kind: ComponentKind) -> TableKey {
    let description = match kind {
        ComponentKind::Deck => "Decks of cards, by name.",
        ComponentKind::Tokens => "Sets of tokens, by name.",
        ComponentKind::Board => "Boards, by name.",
        ComponentKind::Dice => "Dice, by name.",
        ComponentKind::Box => "Boxes, by name.",
        ComponentKind::Table => "Data that is looked up and never printed, by name.",
    };
    optional(kind.section(), NamedTables(of_component(kind)), description)
}

const PLAYER_COUNT: ValueType = Whole(1, limits::PLAYERS as i64);

pub const GAME: Keys = Keys::Listed(&[&[
    optional("name", Label, "Printed in every footer."),
    optional("version", Label, "Printed in every footer."),
    optional(
        "players",
        Either(&[PLAYER_COUNT, Table(PLAYERS)]),
        "A count, or { min = 2, max = 4 }.",
    ),
    optional("rulebook", Text, "A Markdown file, or a PDF."),
    optional(
        "languages",
        OneOrMore(&Text),
        "Language codes. The first is that of the plain fields.",
    ),
    optional(
        "allow",
        CODES,
        "The codes of warnings that are not to be reported, like \"near-cut\".",
    ),
]]);

pub const RULEBOOK: Keys = Keys::Listed(&[&[
    optional(
        "paper",
        NamedSize(paper_names),
        "The size of a page. The default is the kit's paper.",
    ),
    optional("margin", Length, "The paper round the text."),
    optional("columns", Whole(1, 2), "The columns of text on a page. The default is 1."),
    optional("booklet", Boolean, "Lay two pages on each side of a sheet, to fold and staple."),
    optional("cover", Text, "The SVG file of the cover. \"builtin/cover.svg\" is a plain one."),
    optional("page", Text, "An SVG file that is drawn under every page."),
    optional("font", Text, "The font family of the text."),
    optional("heading_font", Text, "The font family of the headings."),
    optional("size", Length, "The font size of the text, like \"10pt\". A bare number is points."),
    optional("colour", Text, "The colour of headings, lines and call-outs."),
]]);

/// The keys of `[words]`. Each is described by its English wording.
pub const WORDS: Keys = Keys::Derived(|| {
    OwnWord::ALL.iter().map(|word| translated(word.key(), word.wordings()[0])).collect()
});

/// The keys of a range of player counts.
pub const PLAYERS: Keys = Keys::Listed(&[&[
    required("min", PLAYER_COUNT, "The fewest players."),
    required("max", PLAYER_COUNT, "The most players."),
]]);
