//! The words that print settings choose between. A variant's doc comment is shown by `--help`.

use clap::ValueEnum;

/// Which way up the paper is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Orientation {
    Auto,
    Portrait,
    Landscape,
}

/// Which faces are printed, and how a back comes to lie behind its front.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sides {
    /// Duplex if anything has a back
    Auto,
    /// Fronts only
    Front,
    /// Backs only, to feed the printed fronts through again
    Back,
    /// Two-sided, flipped on the long edge
    Duplex,
    /// Two-sided, flipped on the short edge
    DuplexShort,
    /// Fronts and backs on one side, to fold and glue
    Fold,
}

/// The marks that show where to cut: in the margins, none, also at each corner, or right across.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Marks {
    Edges,
    None,
    Crosses,
    Lines,
}

/// Whether templates are asked to leave out large fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Ink {
    Full,
    Low,
}
