//! What faces are made for: a home printer, a print shop or a virtual tabletop.

use crate::game::ComponentKind;
use crate::units::Mm;

/// Where faces are going.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    /// Sheets that are cut by hand, so lines to cut and fold along are drawn.
    #[default]
    Paper,
    /// A shop that takes only cards.
    Shop,
    /// A printer who also cuts out other pieces, with a die.
    Press,
    /// Sheets that a machine cuts and scores.
    Cutter,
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
            ComponentKind::Box => !matches!(self, Destination::Shop | Destination::Tabletop),
        }
    }

    /// How far a cut may stray, and so how far text should keep from the edge of a piece.
    pub fn safe_distance(self, kind: ComponentKind) -> Mm {
        /// A die's faces are small, and most of their edges are folds, which stray little.
        const ON_DIE: Mm = Mm(0.5);
        const USUAL: Mm = Mm(2.0);
        match self {
            Destination::Shop | Destination::Press if kind == ComponentKind::Deck => Mm::INCH / 8.0,
            Destination::Tabletop => Mm::ZERO,
            _ if kind == ComponentKind::Dice => ON_DIE,
            _ => USUAL,
        }
    }
}
