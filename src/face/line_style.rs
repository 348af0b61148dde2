//! How deckpress draws its own lines, on faces and on sheets alike.

use svgtypes::Color;

use crate::units::Mm;

/// The line width of the cross over a faulty piece.
pub const CROSS_WIDTH: Mm = Mm(0.8);
pub const CROSS_COLOUR: Color = Color { red: 220, green: 0, blue: 0, alpha: 255 };

/// Whether a line is to be cut along or folded along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineStyle {
    Cut,
    Fold,
}

impl LineStyle {
    /// The kind of line that a value of `data-line` asks for.
    pub fn named(name: &str) -> Option<LineStyle> {
        match name.trim() {
            "cut" => Some(LineStyle::Cut),
            "fold" => Some(LineStyle::Fold),
            _ => None,
        }
    }

    pub const WIDTH: Mm = Mm(0.18);
    /// The width of the white line under one that runs over art, which shows it on dark colours.
    pub const CASING_WIDTH: Mm = Mm(0.42);
    pub const COLOUR: Color = Color { red: 50, green: 50, blue: 50, alpha: 255 };

    /// The lengths of a dash and of the gap after it, or `None` for a solid line.
    pub fn dashes(self) -> Option<[Mm; 2]> {
        match self {
            LineStyle::Cut => None,
            LineStyle::Fold => Some([Mm(1.8), Mm(1.2)]),
        }
    }
}
