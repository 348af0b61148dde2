//! What faces are made for: a home printer, a print shop or a virtual tabletop.

use crate::game::ComponentKind;
use crate::units::Mm;

/// Where faces are going.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    /// Sheets that are cut by hand, so lines to cut and fold along are drawn.
    #[default]
    Paper,
    Shop,
    Tabletop,
}

impl Destination {
    /// Whether components of this kind are sent to this destination.
    pub fn takes(self, kind: ComponentKind) -> bool {
        match kind {
            ComponentKind::Deck => true,
            ComponentKind::Table => false,
            ComponentKind::Tokens | ComponentKind::Board | ComponentKind::Dice => {
                self != Destination::Shop
            }
            ComponentKind::Box => self == Destination::Paper,
        }
    }

    /// How far a cut may stray, and so how far text should keep from the edge of a piece.
    pub fn safe_distance(self) -> Mm {
        match self {
            Destination::Paper => Mm(2.0),
            Destination::Shop => Mm::INCH / 8.0,
            Destination::Tabletop => Mm::ZERO,
        }
    }
}
