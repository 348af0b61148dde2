//! The colours of cards that give none.

use crate::expr::{Value, value};

/// These colours are dark enough for white text, and can be told apart with the common kinds of
/// colour blindness.
const PALETTE: [&str; 8] =
    ["#1f5f9e", "#b4480f", "#1b7355", "#8a3c84", "#85650a", "#a3263c", "#14707f", "#55585f"];
/// The index of the colour for a card that has no type, where others have one.
pub const GREY: usize = PALETTE.len() - 1;
/// The most types in one component that take a colour from the palette. Later ones are grey.
pub const MOST_TYPES: usize = PALETTE.len() * 8;

pub fn colour(index: usize) -> Value {
    PALETTE[index % PALETTE.len()].into()
}

pub fn is_colour(field: &Value) -> bool {
    value::text(field).parse::<svgtypes::Color>().is_ok()
}
