//! What every shop expects of a deck: upright cards, and a back on all of them or on none.

use std::sync::Arc;

use super::canvas::Shop;
use crate::export::catalogue::ExportComponent;
use crate::face::Face;
use crate::sheet::Rotation;

/// How a deck's faces are turned to stand upright.
pub struct Rotations {
    pub front: Rotation,
    pub back: Rotation,
}

/// A landscape card is stood up, unless the shop wants it to lie. Its back turns the other way, so
/// that the back is the right way up when the card is turned over.
pub fn rotations(deck: &ExportComponent, shop: Shop) -> Rotations {
    if deck.size().is_landscape() != shop.wants_landscape(deck.size()) {
        Rotations { front: Rotation::Right, back: Rotation::Left }
    } else {
        Rotations { front: Rotation::None, back: Rotation::None }
    }
}

/// The back of each card, which is blank for a card that has none. It is empty if no card has one.
pub fn backs(deck: &ExportComponent) -> Vec<Arc<Face>> {
    if !deck.has_backs() {
        return Vec::new();
    }
    let blank = deck.blank_face();
    deck.pieces.iter().map(|piece| Arc::clone(piece.back.as_ref().unwrap_or(&blank))).collect()
}
