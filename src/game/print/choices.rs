//! The words that print settings choose between. A variant's doc comment is shown by `--help`.

use std::ops::RangeInclusive;
use std::str::FromStr;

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

/// The marks that show where to cut: in the margins, none, also at each corner, right across,
/// or right across and over any bleed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Marks {
    Edges,
    None,
    Crosses,
    Lines,
    Guides,
}

/// How pieces are arranged on a sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Packing {
    /// In rows and columns
    Grid,
    /// With hexes and circles nested
    Tight,
}

/// Whether templates are asked to leave out large fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Ink {
    Full,
    Low,
}

/// How a kit stores paintings and photographs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    /// As JPEG of this quality.
    Jpeg(u8),
    Lossless,
}

impl Quality {
    /// The JPEG quality whose loss is not seen in print.
    pub const FINE: u8 = 92;
    pub const JPEG_RANGE: RangeInclusive<u8> = 1..=100;
    pub const LOSSLESS_WORD: &str = "lossless";
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(text: &str) -> Result<Quality, String> {
        match text.trim().parse() {
            Ok(quality) if Quality::JPEG_RANGE.contains(&quality) => Ok(Quality::Jpeg(quality)),
            _ if text.trim().eq_ignore_ascii_case(Quality::LOSSLESS_WORD) => Ok(Quality::Lossless),
            _ => Err(format!(
                "`{text}` is not a quality; give a whole number from 1 to 100, or \"lossless\""
            )),
        }
    }
}
