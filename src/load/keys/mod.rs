//! Every key of the game file, with its type. The loader knows no others, and the JSON Schema is
//! made from them.

mod components;
mod rules;
mod schema;

use clap::ValueEnum;

pub use components::{BOARD, BOX, CARD_LIST, DECK, FIELD, GRID, SOURCE, TOKENS, TRACK};
pub use rules::{
    BOUND, CHANCE, COUNTS, COVERS, DISTINCT, MEASURE, PACK, PILE, REACHABLE, REFERS, RULE, TESTS,
};
pub use schema::schema;

use crate::game::{Ink, Marks, Orientation, Sides};
use crate::limits;
use crate::units::{paper_names, piece_size_names};
use Type::{
    Boolean, Either, Label, Length, List, Map, Named, OneOrMore, Point, Table, Text, Whole, Word,
};

pub struct Key {
    pub name: &'static str,
    kind: Type,
    about: &'static str,
    is_required: bool,
}

/// A table's keys, in groups that other tables may share.
pub type Keys = &'static [&'static [Key]];

enum Type {
    Any,
    Text,
    /// Text, or a number that is read as it was typed.
    Label,
    Boolean,
    Number,
    Whole(i64, i64),
    Length,
    /// Two lengths.
    Point,
    /// A number, or an expression that gives one.
    Amount,
    /// One of these words.
    Word(fn() -> Vec<String>),
    /// One of these names, or a size.
    Named(fn() -> Vec<String>),
    List(&'static Type),
    OneOrMore(&'static Type),
    Table(Keys),
    /// A table that may also have fields of the designer's own.
    Open(Keys),
    /// A table with any keys.
    Map(&'static Type),
    Either(&'static [Type]),
}

const fn key(name: &'static str, kind: Type, about: &'static str) -> Key {
    Key { name, kind, about, is_required: false }
}

const fn needed(name: &'static str, kind: Type, about: &'static str) -> Key {
    Key { name, kind, about, is_required: true }
}

fn words<T: ValueEnum>() -> Vec<String> {
    let all = T::value_variants().iter().filter_map(T::to_possible_value);
    all.flat_map(|word| word.get_name_and_aliases().map(str::to_owned).collect::<Vec<_>>())
        .collect()
}

pub fn names(keys: Keys) -> impl Iterator<Item = &'static str> {
    keys.iter().copied().flatten().map(|key| key.name)
}

const PLAYER_COUNT: Type = Whole(1, limits::PLAYERS as i64);
const SIZE: Type = Named(piece_size_names);

pub const ROOT: Keys = &[&[
    key("format", Whole(1, super::NEWEST_FORMAT), "The version of this file format."),
    key("game", Table(GAME), "The game's name, players, rulebook and languages."),
    key("vars", Map(&Type::Any), "Your own constants, which templates and rules see as vars.NAME."),
    key("print", Table(PRINT), "How the kit is printed. Each key is also a flag, which wins."),
    key("decks", Map(&Table(DECK)), "Decks of cards, by name."),
    key("tokens", Map(&Table(TOKENS)), "Sets of tokens, by name."),
    key("boards", Map(&Table(BOARD)), "Boards, by name."),
    key("boxes", Map(&Table(BOX)), "Tuck boxes, by name."),
    key("piles", Map(&Table(PILE)), "Decks with a staged shuffle, by name."),
    key("rules", List(&Table(RULE)), "Tests that the components must pass."),
]];

pub const GAME: Keys = &[&[
    key("name", Label, "Printed in every footer."),
    key("version", Label, "Printed in every footer."),
    key("players", Either(&[PLAYER_COUNT, Table(PLAYERS)]), "A count, or { min = 2, max = 4 }."),
    key("rulebook", Text, "A Markdown file."),
    key("languages", OneOrMore(&Text), "Language codes. The first is that of the plain fields."),
]];

pub const PLAYERS: Keys = &[&[
    needed("min", PLAYER_COUNT, "The fewest players."),
    needed("max", PLAYER_COUNT, "The most players."),
]];

const SHEETS: &[Key] = &[
    key("paper", Named(paper_names), "A paper's name, or a size like \"200x280mm\"."),
    key("orientation", Word(words::<Orientation>), "auto takes whichever holds more pieces."),
    key("sides", Word(words::<Sides>), "auto is duplex if anything has a back."),
    key("margin", Length, "Paper kept clear of pieces. The default is 6mm."),
    key("gap", Length, "Space between pieces."),
    key("bleed", Length, "Picture beyond the cut, on every side."),
    key("marks", Word(words::<Marks>), "Cut marks."),
    key("overlap", Length, "The glue strip between a board's tiles. The default is 10mm."),
    key("blanks", Boolean, "Fill a sheet's spare slots with blank cards."),
    key("own_sheets", Boolean, "Never put two components on one sheet."),
    key("ink", Word(words::<Ink>), "low asks templates to leave out large fills."),
];

const WHOLE_FILE: &[Key] = &[
    key(
        "back_offset",
        Point,
        "Moves back pages right and down, as `deckpress calibrate` measures it.",
    ),
    key(
        "dpi",
        Whole(*limits::DPI.start() as i64, *limits::DPI.end() as i64),
        "The default is 300.",
    ),
    key("vector", Boolean, "Write shapes and text as vectors, not as pictures."),
    key("flatten", Boolean, "One opaque bitmap a face, for printers that mishandle masks."),
    key("reverse", Boolean, "Last sheet first."),
];

pub const PRINT: Keys = &[SHEETS, WHOLE_FILE];
pub const COMPONENT_PRINT: Keys = &[SHEETS];
