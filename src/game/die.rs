//! What only a die has. Its faces are the entries of its component.

use clap::ValueEnum;

use crate::units::{Mm, Solid};

/// How a die is made.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DieForm {
    /// One piece of card, to fold and glue.
    Net,
    /// A sticker for each face of a blank die.
    Stickers,
}

/// One kind of die.
#[derive(Clone, Copy)]
pub struct Die {
    pub solid: Solid,
    pub edge: Mm,
    pub form: DieForm,
    /// How many such dice the game has.
    pub copies: usize,
}

impl Die {
    /// A four-sided die lands with a corner on top, so its results are written at the corners. For
    /// each face, these are the results at its corners, clockwise from the top.
    pub const TETRAHEDRON_CORNERS: [[usize; 3]; 4] = [[2, 3, 1], [3, 2, 0], [0, 1, 3], [1, 0, 2]];
}
