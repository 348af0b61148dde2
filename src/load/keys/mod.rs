//! Every key of the game file, with its type and description. The loader knows no others, and the
//! JSON Schema is made from them.

mod components;
mod game;
mod key;
mod print;
mod rules;
mod schema;
mod wording;
mod words;

pub use components::{CARD_LIST, FIELD, GRID, SLOTS, SOURCE, TRACK, of_component, reserved_names};
pub use game::{GAME, NEWEST_FORMAT, PLAYERS, ROOT, RULEBOOK, WORDS};
pub use key::Keys;
pub use print::{COMPONENT_PRINT, PRINT};
pub use rules::{
    BOUND, CHANCE, COUNTS, COVERS, DISTINCT, MEASURE, PACK, PILE, REACHABLE, REFERS, RULE,
    TestName, WANT,
};
pub use schema::schema;
pub use wording::{KEYWORD, STYLE};
pub use words::{SeverityWord, ShapeWord};
