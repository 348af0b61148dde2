//! The keys of decks, tokens, boards and boxes.

use super::Type::{
    self, Amount, Any, Boolean, Either, Length, List, Map, Number, OneOrMore, Open, Point, Table,
    Text, Whole, Word,
};
use super::{COMPONENT_PRINT, Key, Keys, SIZE, key, needed, words};
use crate::limits;
use crate::load::deck::ShapeWord;
use crate::load::fields::FieldType;

const COUNT: Type = Whole(0, limits::PIECES as i64);
const SHAPE: Type = Word(words::<ShapeWord>);
const BACK: Type = Either(&[Text, Boolean]);
const MATRIX: Type = Map(&Any);

const ENTRY: Type = Open(&[&[
    key("copies", Amount, "How many to print: a number, or an expression like \"2 * players\"."),
    key("template", Text, "This entry's own front."),
    key("back", BACK, "This entry's own back, or false for none."),
    key("matrix", MATRIX, "Lists of values. The entry is repeated for every combination."),
]]);

pub const CARD_LIST: Keys = &[&[key("cards", List(&ENTRY), "The cards, as tables of fields.")]];

pub const FIELD: Keys = &[&[
    key("type", Word(words::<FieldType>), "What kind of value it is."),
    key("min", Number, "The least that it, or each of its items, may be."),
    key("max", Number, "The most that it, or each of its items, may be."),
    key("values", Any, "The values that are allowed, in order."),
    key("optional", Boolean, "An entry may leave it out."),
    key("keys", OneOrMore(&Text), "The keys of a table. One that is left out is 0."),
    key("compute", Text, "An expression that gives the field from the others."),
]];

const ANY_COMPONENT: &[Key] = &[
    key("template", Text, "The SVG file of the front. Without one, a built-in one is used."),
    key("print", Table(COMPONENT_PRINT), "This component's own print settings."),
];

const LISTED: &[Key] = &[
    key("landscape", Boolean, "Lay the piece on its long side."),
    key("back", BACK, "The SVG file of the back. \"builtin/back.svg\" is a plain one."),
    key("defaults", ENTRY, "Values for whatever an entry leaves out."),
    key(
        "source",
        Text,
        "A CSV, TSV, XLSX, ODS, JSON, YAML or TOML list. book.xlsx#Sheet picks a sheet.",
    ),
    key("hand", COUNT, "How many `deal` gives each player."),
    key("fields", Map(&Table(FIELD)), "Declarations. Once given, an undeclared field is an error."),
];

/// They mean nothing without a `source`.
pub const SOURCE: &[Key] = &[
    key("encoding", Text, "The source's encoding, like \"windows-1252\"."),
    key("columns", OneOrMore(&Text), "The names of the source's columns, if it has no header."),
    key("header_row", Whole(1, limits::PIECES as i64), "The row of the source's header, from 1."),
    key("copies_from", Text, "The header of the column that gives the copies."),
    key("decimal", Word(|| vec![".".to_owned(), ",".to_owned()]), "The source's decimal mark."),
    key("where", Text, "An expression that picks the rows of the source that belong here."),
];

pub const DECK: Keys = &[
    &[key("size", SIZE, "A preset, or a size like \"63x88mm\". The default is poker.")],
    CARD_LIST[0],
    ANY_COMPONENT,
    LISTED,
    SOURCE,
];

pub const TOKENS: Keys = &[
    &[
        needed("size", SIZE, "Like \"20mm\" or \"20x30mm\". A hex is measured across its flats."),
        key("shape", SHAPE, "The outline. The default is square."),
        key("pieces", List(&ENTRY), "The tokens, as tables of fields."),
    ],
    ANY_COMPONENT,
    LISTED,
    SOURCE,
];

const LATTICE: &[Key] = &[
    needed("cell", SIZE, "The size of one cell."),
    key("shape", SHAPE, "The outline of a cell. The default is square."),
    key("gap", Length, "Space between cells."),
    key("origin", Point, "The top left of the first cell."),
];

pub const GRID: Keys = &[
    &[needed("columns", Amount, "Cells across."), needed("rows", Amount, "Cells down.")],
    LATTICE,
];

pub const TRACK: Keys = &[
    &[
        needed("name", Text, "What the template knows it by."),
        key("from", Amount, "The first value. The default is 0."),
        needed("to", Amount, "The last value."),
        key("step", Amount, "The difference between cells. The default is 1."),
        key("wrap", Amount, "Cells to a row."),
    ],
    LATTICE,
];

const SPACE: Type = Open(&[&[needed("at", List(&Amount), "[column, row], counted from 0.")]]);

const UNLISTED: &[Key] = &[key("defaults", Map(&Any), "Fields for the template.")];

pub const BOARD: Keys = &[
    &[
        key("size", SIZE, "Without it, the board is as large as its cells."),
        key("grid", Table(GRID), "Rows and columns of cells."),
        key("spaces", List(&SPACE), "Fields for single cells of the grid."),
        key("tracks", List(&Table(TRACK)), "Rows of numbered cells."),
        key("matrix", MATRIX, "Lists of values. The board has a variant for every combination."),
        key("copies", Amount, "How many to print."),
    ],
    ANY_COMPONENT,
    UNLISTED,
];

pub const BOX: Keys = &[
    &[
        needed("holds", OneOrMore(&Text), "A component, or a list of them."),
        key("thickness", Length, "Of one card. The default is 0.32mm, or 0.6mm if sleeved."),
        key("depth", Length, "The whole stack as measured, in place of thickness."),
        key("sleeved", Boolean, "Leave room for sleeves."),
        key("back", Text, "The SVG file of the back panel."),
        key("side", Text, "The SVG file of the four narrow panels."),
        key("copies", COUNT, "How many to print."),
    ],
    ANY_COMPONENT,
    UNLISTED,
];
