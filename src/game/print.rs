//! Print settings. Each is a key of `[print]` and a flag.

use clap::{Args, ValueEnum};

use super::board::size_members;
use crate::diag::keyword;
use crate::expr::{Value, value};
use crate::limits;
use crate::units::{Mm, Point, Size, parse_paper};

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Orientation {
    Auto,
    Portrait,
    Landscape,
}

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Marks {
    Edges,
    None,
    Crosses,
    Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Ink {
    Full,
    Low,
}

/// The settings that one place gives: the flags, `[print]`, or a component.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Printing (each overrides the game's [print] table)")]
pub struct PrintOptions {
    /// a4, letter, legal, a3, a5, a6, tabloid, or a size like 200x280mm [default: a4]
    #[arg(long, value_parser = parse_paper)]
    pub paper: Option<Size>,
    /// [default: auto, whichever holds more pieces]
    #[arg(long, ignore_case = true)]
    pub orientation: Option<Orientation>,
    /// [default: auto]
    #[arg(long, ignore_case = true)]
    pub sides: Option<Sides>,
    /// Paper kept clear of pieces on every side [default: 6mm]
    #[arg(long, value_name = "LENGTH", value_parser = PrintOptions::parse_distance)]
    pub margin: Option<Mm>,
    /// Space between pieces [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = PrintOptions::parse_distance)]
    pub gap: Option<Mm>,
    /// Picture beyond the cut on every side [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = PrintOptions::parse_distance)]
    pub bleed: Option<Mm>,
    /// Cut marks [default: edges]
    #[arg(long, ignore_case = true)]
    pub marks: Option<Marks>,
    /// The glue strip between a board's tiles [default: 10mm]
    #[arg(long, value_name = "LENGTH", value_parser = PrintOptions::parse_distance)]
    pub overlap: Option<Mm>,
    /// Moves back pages, as `calibrate` measures it [default: 0mm,0mm]
    #[arg(long, alias = "back_offset", value_name = "RIGHT,DOWN", allow_hyphen_values = true, value_parser = PrintOptions::parse_offset)]
    pub back_offset: Option<Point>,
    /// Templates see this as print.ink [default: full]
    #[arg(long, ignore_case = true)]
    pub ink: Option<Ink>,
    /// [default: 300]
    #[arg(long, value_parser = clap::value_parser!(u32).range(i64::from(*limits::DPI.start())..=i64::from(*limits::DPI.end())))]
    pub dpi: Option<u32>,
    /// Write shapes and text as vectors, not as pictures
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub vector: Option<bool>,
    /// One opaque bitmap a face, for printers that mishandle masks
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub flatten: Option<bool>,
    /// Last sheet first, for feeding backs by hand
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub reverse: Option<bool>,
    /// Fill a sheet's spare slots with blank cards
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub blanks: Option<bool>,
    /// Never put two components on one sheet
    #[arg(long, alias = "own_sheets", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub own_sheets: Option<bool>,
}

impl PrintOptions {
    pub fn parse_distance(text: &str) -> Result<Mm, String> {
        let length: Mm = text.parse()?;
        if (Mm::ZERO..=limits::LENGTH).contains(&length) {
            Ok(length)
        } else {
            Err(format!("`{text}` must be from 0 to {}", limits::LENGTH))
        }
    }

    fn parse_offset(text: &str) -> Result<Point, String> {
        let (right, down) = text.split_once(',').ok_or("give two lengths, like 1mm,-0.5mm")?;
        Ok(Point::new(right.parse()?, down.parse()?))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct PrintSettings {
    pub paper: Size,
    pub orientation: Orientation,
    pub sides: Sides,
    pub margin: Mm,
    pub gap: Mm,
    pub bleed: Mm,
    pub marks: Marks,
    pub overlap: Mm,
    pub back_offset: Point,
    pub ink: Ink,
    pub dpi: u32,
    pub vector: bool,
    pub flatten: bool,
    pub reverse: bool,
    pub blanks: bool,
    pub own_sheets: bool,
}

impl PrintSettings {
    /// Each setting from the first place that gives it.
    pub fn from(places: &[&PrintOptions]) -> PrintSettings {
        macro_rules! first {
            ($setting:ident, $default:expr) => {
                places.iter().find_map(|place| place.$setting).unwrap_or($default)
            };
        }
        PrintSettings {
            paper: first!(paper, Size::mm(210.0, 297.0)),
            orientation: first!(orientation, Orientation::Auto),
            sides: first!(sides, Sides::Auto),
            margin: first!(margin, Mm(6.0)),
            gap: first!(gap, Mm::ZERO),
            bleed: first!(bleed, Mm::ZERO),
            marks: first!(marks, Marks::Edges),
            overlap: first!(overlap, Mm(10.0)),
            back_offset: first!(back_offset, Point::default()),
            ink: first!(ink, Ink::Full),
            dpi: first!(dpi, 300),
            vector: first!(vector, false),
            flatten: first!(flatten, false),
            reverse: first!(reverse, false),
            blanks: first!(blanks, false),
            own_sheets: first!(own_sheets, false),
        }
    }

    /// `print`, as templates see it.
    pub fn value(&self) -> Value {
        value::table([
            ("paper", value::table(size_members(self.paper))),
            ("orientation", keyword(&self.orientation).into()),
            ("sides", keyword(&self.sides).into()),
            ("margin", value::number(self.margin.0)),
            ("gap", value::number(self.gap.0)),
            ("bleed", value::number(self.bleed.0)),
            ("marks", keyword(&self.marks).into()),
            ("ink", keyword(&self.ink).into()),
            ("dpi", Value::from(self.dpi)),
            ("vector", Value::from(self.vector)),
            ("flatten", Value::from(self.flatten)),
        ])
    }
}
