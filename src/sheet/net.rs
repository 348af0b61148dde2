//! The pieces that are cut out flat, and then folded and glued.

use std::sync::Arc;

use super::die::DieNet;
use super::label::LabelSetter;
use super::page::PageItem;
use super::standee;
use super::tray::TrayNet;
use super::tuck_box::BoxNet;
use crate::face::Face;
use crate::units::{Mm, Size, Solid};

/// What a net folds into. A box's `narrow_panels` are its long side, and then its end.
pub enum Net {
    TuckBox {
        depth: Mm,
        narrow_panels: Vec<Arc<Face>>,
    },
    /// The lid of a two-piece box, or its tray, whose walls are blank.
    BoxHalf {
        depth: Mm,
        narrow_panels: Vec<Arc<Face>>,
    },
    Standee,
    Die {
        solid: Solid,
        edge: Mm,
        /// In list order.
        faces: Vec<Arc<Face>>,
    },
}

impl Net {
    /// The paper that the net needs, with a front of this size.
    pub(super) fn size(&self, front: Size) -> Size {
        match self {
            Net::TuckBox { depth, .. } => BoxNet::new(front, *depth).size(),
            Net::BoxHalf { depth, .. } => TrayNet::new(front, *depth).size(),
            Net::Standee => standee::strip_size(front),
            Net::Die { solid, edge, .. } => DieNet::new(*solid, *edge).size(),
        }
    }

    /// All that is drawn of the net, with its top left at the origin.
    pub(super) fn items(
        &self,
        front: &Arc<Face>,
        back: &Arc<Face>,
        labels: &LabelSetter,
    ) -> Vec<PageItem> {
        match self {
            Net::TuckBox { depth, narrow_panels } => {
                BoxNet::new(front.size, *depth).items(front, back, narrow_panels, labels)
            }
            Net::BoxHalf { depth, narrow_panels } => {
                TrayNet::new(front.size, *depth).items(front, narrow_panels, labels)
            }
            Net::Standee => standee::strip_items(front, back),
            Net::Die { solid, edge, faces } => DieNet::new(*solid, *edge).items(faces, labels),
        }
    }
}
