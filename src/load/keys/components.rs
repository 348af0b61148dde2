//! The keys of decks, tokens, boards, dice and boxes.

use super::key::ValueType::{
    self, Amount, Any, Boolean, Either, Label, Length, List, Map, NamedSize, NamedTables, Number,
    OneOrMore, OpenTable, Point, Table, Text, Whole, Word,
};
use super::key::{Keys, TableKey, optional, required, translated};
use super::print::COMPONENT_PRINT;
use super::words::ShapeWord;
use crate::diag::Code;
use crate::game::{Better, BoxStyle, ComponentKind, DieForm, FieldType, Slot, TrackPath, words_of};
use crate::limits;
use crate::units::piece_size_names;

/// The keys of the table of one component.
pub fn of_component(kind: ComponentKind) -> Keys {
    match kind {
        ComponentKind::Deck => DECK,
        ComponentKind::Tokens => TOKENS,
        ComponentKind::Board => BOARD,
        ComponentKind::Dice => DICE,
        ComponentKind::Box => BOX,
        ComponentKind::Table => TABLE,
    }
}

/// The keys of an entry that are not fields: `copies`, `template`, `back` and `matrix`.
pub fn reserved_names() -> impl Iterator<Item = &'static str> + Clone {
    RESERVED.iter().map(|key| key.name)
}

const SIZE: ValueType = NamedSize(piece_size_names);
const COUNT: ValueType = Whole(0, limits::PIECES as i64);
const SHAPE: ValueType = Word(words_of::<ShapeWord>);
const BACK: ValueType = Either(&[Text, Boolean]);
const MATRIX: ValueType = Map(&Any);

const RESERVED: &[TableKey] = &[
    optional(
        "copies",
        Amount,
        "How many to print: a number, or an expression like \"2 * players\".",
    ),
    optional("template", Text, "This entry's own front."),
    optional("back", BACK, "This entry's own back, or false for none."),
    optional("matrix", MATRIX, "Lists of values. The entry is repeated for every combination."),
];

const ENTRY: ValueType = OpenTable(Keys::Listed(&[RESERVED]));

const CARDS: &[TableKey] = &[optional("cards", List(&ENTRY), "The cards, as tables of fields.")];

/// The keys of a TOML file that is a card list.
pub const CARD_LIST: Keys = Keys::Listed(&[CARDS]);

/// The keys of the declaration of one field.
pub const FIELD: Keys = Keys::Listed(&[&[
    optional("type", Word(words_of::<FieldType>), "What kind of value it is."),
    optional("min", Number, "The least that it, or each of its items, may be."),
    optional("max", Number, "The most that it, or each of its items, may be."),
    optional("values", Any, "The values that are allowed, in order."),
    optional("optional", Boolean, "An entry may leave it out."),
    optional("keys", OneOrMore(&Text), "The keys of a table. One that is left out is 0."),
    optional("better", Word(words_of::<Better>), "Which way its numbers are better, for `audit`."),
    optional("compute", Text, "An expression that gives the field from the others."),
]]);

/// The value of `allow`: the codes of diagnostics, or one without the brackets.
pub const CODES: ValueType = Either(&[CODE, List(&CODE)]);
const CODE: ValueType = Word(|| Code::ALL.iter().map(|code| code.name().to_owned()).collect());

const ALLOW: TableKey = optional(
    "allow",
    CODES,
    "The codes of warnings that are not to be reported for this component.",
);

const ANY_COMPONENT: &[TableKey] = &[
    optional("template", Text, "The SVG file of the front. Without one, a built-in one is used."),
    translated("title", "What the contents page and the footers call it."),
    translated("instruction", "How the contents page says to make it."),
    translated("stock", "What the contents page says to print it on."),
    optional("print", Table(COMPONENT_PRINT), "This component's own print settings."),
    ALLOW,
];

/// The keys of the pieces that lie flat: cards and tokens.
const FLAT: &[TableKey] = &[
    optional("corner_radius", Length, "Rounds the corners."),
    optional("landscape", Boolean, "Lay the piece on its long side."),
    optional("back", BACK, "The SVG file of the back. \"builtin/back.svg\" is a plain one."),
    optional(
        "back_from",
        Text,
        "A field that names another entry, whose front is this one's back.",
    ),
    optional("hand", COUNT, "How many `deal` gives each player."),
];

/// The keys of the components whose entries are the rows of a card list: decks, tokens and dice.
const LISTED: &[TableKey] = &[
    optional("defaults", ENTRY, "Values for whatever an entry leaves out."),
    optional("copies_from", Text, "The header of the source's column that gives the copies."),
    optional("slots", Table(SLOTS), "The fields that fill the places of a built-in template."),
    optional("hide", FIELD_NAMES, "Fields that a built-in template is not to print."),
];

/// The keys of whatever has rows: decks, tokens and tables.
const ROWS: &[TableKey] = &[
    optional(
        "source",
        OneOrMore(&Text),
        "One or more CSV, TSV, XLSX, ODS, JSON, YAML or TOML lists. book.xlsx#Sheet picks a sheet, \
         and book.xlsx#* reads them all.",
    ),
    optional(
        "fields",
        NamedTables(FIELD),
        "Declarations. Once given, an undeclared field is an error.",
    ),
];

/// One field, several, or `false` for none.
const FIELD_NAMES: ValueType = Either(&[Text, List(&Text), Boolean]);

/// The keys of `slots`.
pub const SLOTS: Keys = Keys::Derived(|| Slot::all().map(slot_key).collect());

fn slot_key(slot: Slot) -> TableKey {
    let description = match slot {
        Slot::Name => "The field of the title.",
        Slot::Cost => "The field of the figure beside the title.",
        Slot::Type => "The field of the type line. Each type has a colour.",
        Slot::Art => "The field that names a picture.",
        Slot::Text => "The field of the rules, or several, each a paragraph.",
        Slot::Flavour => "The field of the words in italics.",
        Slot::Colour => "The field that gives the card's colour.",
        Slot::Subtype => "The field that follows the type.",
        Slot::Icon => "The field that names an icon.",
        Slot::Font => "The field that names a font family.",
        Slot::Suit => "The field of a playing card's suit.",
        Slot::Rank => "The field of a playing card's rank.",
        Slot::Footer => "The fields of the small print.",
        Slot::Focus => "The field of the point on which the art is centred, like \"30% 20%\".",
        Slot::Zoom => "The field of how far the art is enlarged, like 1.4.",
        Slot::Figures => "The fields of the figures in the corners.",
    };
    optional(slot.key(), FIELD_NAMES, description)
}

/// The keys that say how to read a component's `source`, and mean nothing without one.
pub const SOURCE: &[TableKey] = &[
    optional("encoding", Text, "The source's encoding, like \"windows-1252\"."),
    optional(
        "columns",
        OneOrMore(&Text),
        "The names of the source's columns, if it has no header.",
    ),
    optional(
        "header_row",
        Whole(1, limits::PIECES as i64),
        "The row of the source's header, from 1.",
    ),
    optional(
        "decimal",
        Word(|| vec![".".to_owned(), ",".to_owned()]),
        "The source's decimal mark.",
    ),
    optional("where", Text, "An expression that picks the rows of the source that belong here."),
];

const DECK: Keys = Keys::Listed(&[
    &[optional("size", SIZE, "A preset, or a size like \"63x88mm\". The default is poker.")],
    CARDS,
    ANY_COMPONENT,
    FLAT,
    LISTED,
    ROWS,
    SOURCE,
]);

const TOKENS: Keys = Keys::Listed(&[
    &[
        required("size", SIZE, "Like \"20mm\" or \"20x30mm\". A hex is measured across its flats."),
        optional("shape", SHAPE, "The outline. The default is square."),
        optional("outline", Text, "An SVG file whose shape the cut follows."),
        optional("standee", Boolean, "Fold the front and the back over a foot, to stand up."),
        optional("pieces", List(&ENTRY), "The tokens, as tables of fields."),
    ],
    ANY_COMPONENT,
    FLAT,
    LISTED,
    ROWS,
    SOURCE,
]);

const DICE: Keys = Keys::Listed(&[
    &[
        required("size", Length, "The length of an edge."),
        optional("faces", List(&ENTRY), "4, 6, 8, 12 or 20. The first lies opposite the last."),
        optional("form", Word(words_of::<DieForm>), "How it is made. The default is net."),
        optional("copies", Amount, "How many dice to print."),
    ],
    ANY_COMPONENT,
    LISTED,
    ROWS,
    SOURCE,
]);

const TABLE: Keys = Keys::Listed(&[
    &[
        optional("rows", List(&Map(&Any)), "The rows, as tables of fields."),
        optional(
            "key",
            Text,
            "The field that rows are looked up by. The default is id, or else name.",
        ),
        optional("defaults", Map(&Any), "Values for whatever a row leaves out."),
        ALLOW,
    ],
    ROWS,
    SOURCE,
]);

/// The keys that grids and tracks share.
const CELL_LAYOUT: &[TableKey] = &[
    optional("shape", SHAPE, "The outline of a cell. The default is square."),
    optional("gap", Length, "Space between cells."),
    optional("origin", Point, "The top left of the first cell."),
];

pub const GRID: Keys = Keys::Listed(&[
    &[
        required("cell", SIZE, "The size of one cell."),
        optional("columns", Amount, "Cells across. It is needed unless the board has a map."),
        optional("rows", Amount, "Cells down. It is needed unless the board has a map."),
    ],
    CELL_LAYOUT,
]);

pub const TRACK: Keys = Keys::Listed(&[
    &[
        required("name", Text, "What the template knows it by."),
        optional("from", Amount, "The first value. The default is 0."),
        required("to", Amount, "The last value."),
        optional("step", Amount, "The difference between cells. The default is 1."),
        optional("cell", SIZE, "The size of one cell. Only a loop can do without."),
        optional("wrap", Amount, "Cells to a row."),
        optional("path", Word(words_of::<TrackPath>), "How the cells run. The default is rows."),
    ],
    CELL_LAYOUT,
]);

const SPACE: ValueType = OpenTable(Keys::Listed(&[&[
    optional("at", List(&Amount), "[column, row], counted from 0."),
    optional("key", Any, "In place of at: every cell that holds this in the map."),
]]));

const PLACE: ValueType = OpenTable(Keys::Listed(&[&[
    required("name", Label, "What routes know it by."),
    required("at", Point, "Its centre, from the board's top left."),
]]));

const ROUTE: ValueType = OpenTable(Keys::Listed(&[&[
    required("from", Label, "The name of a place."),
    required("to", Label, "The name of another."),
    optional("length", Amount, "How many segments it has. The default is 1."),
]]));

/// The keys of the components that have no card list: boards and boxes.
const UNLISTED: &[TableKey] = &[optional("defaults", Map(&Any), "Fields for the template.")];

const BOARD: Keys = Keys::Listed(&[
    &[
        optional("size", SIZE, "Without it, the board is as large as its cells."),
        optional("grid", Table(GRID), "Rows and columns of cells."),
        optional("spaces", List(&SPACE), "Fields for single cells of the grid."),
        optional("map", Text, "A sheet that looks like the grid. A cell's text is its key."),
        optional("places", List(&PLACE), "Named points."),
        optional("routes", List(&ROUTE), "Straight ways between places."),
        optional("tracks", List(&Table(TRACK)), "Rows of numbered cells."),
        optional(
            "matrix",
            MATRIX,
            "Lists of values. The board has a variant for every combination.",
        ),
        optional("copies", Amount, "How many to print."),
    ],
    ANY_COMPONENT,
    UNLISTED,
]);

const BOX: Keys = Keys::Listed(&[
    &[
        required("holds", OneOrMore(&Text), "A component, or a list of them."),
        optional("style", Word(words_of::<BoxStyle>), "How it is made. The default is tuck."),
        optional("thickness", Length, "Of one card. The default is 0.32mm, or 0.6mm if sleeved."),
        optional("depth", Length, "The whole stack as measured, in place of thickness."),
        optional("sleeved", Boolean, "Leave room for sleeves."),
        optional("back", Text, "The SVG file of the back panel."),
        optional("side", Text, "The SVG file of the four narrow panels."),
        optional("copies", COUNT, "How many to print."),
    ],
    ANY_COMPONENT,
    UNLISTED,
]);
