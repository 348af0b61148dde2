//! The flat strip of a standee. From the top: a foot, the back upside down, the front, and a foot.
//!
//! It folds between the two heads, which brings the back upright, and the feet splay outwards.

use std::sync::Arc;

use super::page::PageItem;
use super::rotation::Rotation;
use crate::face::{Face, LineStyle};
use crate::units::{Mm, Point, Size};

/// How far each foot reaches: far enough to hold the figure up.
fn foot(figure: Size) -> Mm {
    const SHARE_OF_HEIGHT: f64 = 0.3;
    const SHORTEST: Mm = Mm(8.0);
    const LONGEST: Mm = Mm(25.0);
    (figure.height * SHARE_OF_HEIGHT).max(SHORTEST).min(LONGEST)
}

/// The paper that the strip of a figure of this size needs.
pub fn strip_size(figure: Size) -> Size {
    Size::new(figure.width, (figure.height + foot(figure)) * 2.0)
}

/// The strip's faces, folds and outline, with its top left at the origin.
pub fn strip_items(front: &Arc<Face>, back: &Arc<Face>) -> Vec<PageItem> {
    let figure = front.size;
    let back_bounds = figure.at(Point::new(Mm::ZERO, foot(figure)));
    let front_bounds = figure.at(Point::new(Mm::ZERO, back_bounds.bottom()));
    let fold = |y: Mm| {
        PageItem::line(Point::new(Mm::ZERO, y), Point::new(figure.width, y), LineStyle::Fold)
    };
    let mut lines = Vec::from([back_bounds.y, front_bounds.y, front_bounds.bottom()].map(fold));
    let corners = strip_size(figure).at_origin().corners();
    lines.push(PageItem::outline(corners.to_vec(), LineStyle::Cut));
    let mut items = vec![
        PageItem::trimmed_face(back, back_bounds, Rotation::Half),
        PageItem::trimmed_face(front, front_bounds, Rotation::None),
    ];
    items.extend(PageItem::cased(lines));
    items
}
