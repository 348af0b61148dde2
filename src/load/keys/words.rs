//! The words that some keys choose between, where the model has no enum that is spelt alike.

use clap::ValueEnum;

/// The `shape` of a token, or of a board's cell.
#[derive(Clone, Copy, ValueEnum)]
pub enum ShapeWord {
    #[value(alias = "rectangle")]
    Square,
    #[value(alias = "round")]
    Circle,
    #[value(alias = "hexagon")]
    Hex,
    HexFlat,
}

/// The `severity` of a rule.
#[derive(Clone, Copy, ValueEnum)]
pub enum SeverityWord {
    Error,
    Warning,
}
