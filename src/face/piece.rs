//! A card with its faces.

use std::iter;
use std::sync::Arc;

use super::layers::Face;
use crate::card_id::CardId;
use crate::memo::Digest;

/// A card with its faces, ready to be laid out.
#[derive(Clone)]
pub struct Piece {
    pub id: CardId,
    /// How many copies are to be made.
    pub copies: usize,
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// A box's long side and its end, both drawn lying down.
    pub narrow_panels: Vec<Arc<Face>>,
    /// The fronts of its second and later copies, if they differ, as on a four-sided die.
    pub later_fronts: Vec<Arc<Face>>,
    /// The card breaks a rule, or has an error in its fields or on a face. `--force` crosses it out.
    pub is_faulty: bool,
    /// A template could not be run or read, so a face is blank or lacks its fields.
    pub has_failed_template: bool,
    /// A digest of all that the faces are made from, which is the same in every release. It is
    /// `None` if that cannot be known, as with fonts that are installed on the computer.
    pub inputs: Option<Digest>,
}

impl Piece {
    /// The front, any back, and then any others.
    pub fn faces(&self) -> impl Iterator<Item = &Arc<Face>> {
        iter::once(&self.front)
            .chain(&self.back)
            .chain(&self.narrow_panels)
            .chain(&self.later_fronts)
    }

    /// The front of each copy in turn, without end.
    pub fn fronts(&self) -> impl Iterator<Item = &Arc<Face>> {
        iter::once(&self.front).chain(&self.later_fronts).cycle()
    }
}
