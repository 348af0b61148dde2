//! What the command line changes about a game as it is read.

use crate::game::{Language, PrintOptions};

/// The flags that win over the game file.
#[derive(Clone, Default)]
pub struct Overrides {
    pub print: PrintOptions,
    pub players: Option<u32>,
    pub language: Option<Language>,
    /// What follows the `#` in the name of a bare card list, as in `cards.xlsx#Ships`.
    pub worksheet: Option<String>,
}
