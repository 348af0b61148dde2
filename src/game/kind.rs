//! The kinds of component.

use clap::ValueEnum;

/// What a component is. Code that treats the kinds differently matches on every one of them, so
/// the compiler lists the places that a new kind must be added to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ComponentKind {
    Deck,
    Tokens,
    Board,
    /// One kind of die, whose entries are its faces.
    Dice,
    /// A box is sized from what it holds, so it is read after the other kinds.
    Box,
    /// Data that rules and templates read, and that is never printed.
    Table,
}

impl ComponentKind {
    /// Every kind, in the order of declaration.
    pub fn all() -> impl Iterator<Item = ComponentKind> {
        ComponentKind::value_variants().iter().copied()
    }

    /// The table of the game file that holds such components. Templates know them by it too.
    pub const fn section(self) -> &'static str {
        match self {
            ComponentKind::Deck => "decks",
            ComponentKind::Tokens => "tokens",
            ComponentKind::Board => "boards",
            ComponentKind::Dice => "dice",
            ComponentKind::Box => "boxes",
            ComponentKind::Table => "tables",
        }
    }

    /// The template of a front, for a component that names none.
    pub fn built_in_template(self) -> &'static str {
        match self {
            ComponentKind::Deck | ComponentKind::Table => "builtin/card.svg",
            ComponentKind::Tokens => "builtin/token.svg",
            ComponentKind::Board => "builtin/board.svg",
            ComponentKind::Dice => "builtin/die.svg",
            ComponentKind::Box => "builtin/box.svg",
        }
    }

    /// Whether its entries are pieces of the game.
    pub fn is_printed(self) -> bool {
        self != ComponentKind::Table
    }

    /// Whether its entries are the rows of a card list, each with a name of its own.
    pub fn is_listed(self) -> bool {
        match self {
            ComponentKind::Deck
            | ComponentKind::Tokens
            | ComponentKind::Dice
            | ComponentKind::Table => true,
            ComponentKind::Board | ComponentKind::Box => false,
        }
    }
}
