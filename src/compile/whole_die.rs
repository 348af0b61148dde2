//! A die is made whole, even if only some of its faces are selected or have changed.

use std::sync::Arc;

use super::Build;
use crate::diag::Diagnostics;
use crate::face::{Face, Piece};

/// All the faces of one kind of die.
pub struct WholeDie {
    /// In list order.
    pub faces: Vec<Arc<Face>>,
    /// How many such dice hold the wanted copies of the chosen faces.
    pub copies: usize,
    pub is_faulty: bool,
}

impl Build {
    /// The die that some of the build's pieces are faces of.
    pub fn whole_die(&self, chosen: &[Piece], diagnostics: &Diagnostics) -> WholeDie {
        let scope = self.scope();
        let dice_for = |piece: &Piece| piece.copies.div_ceil(scope.card(piece.id).copies);
        let copies = chosen.iter().map(dice_for).max().unwrap_or(0);
        let mut die = WholeDie { faces: Vec::new(), copies, is_faulty: false };
        for card in scope.present(chosen[0].id.component) {
            let piece = chosen.iter().find(|piece| piece.id == card.id).cloned();
            let piece = piece.or_else(|| self.renderer.piece_for_picture(card.id, diagnostics));
            let Some(piece) = piece else { continue };
            die.faces.extend(piece.fronts().take(card.copies).cloned());
            die.is_faulty |= piece.is_faulty;
        }
        die
    }
}
