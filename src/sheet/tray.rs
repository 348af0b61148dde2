//! The flat net of one half of a two-piece box: a panel with a wall on each side.
//!
//! ```text
//! tab   END    tab
//! SIDE  PANEL  SIDE
//! tab   END    tab
//! ```

use std::sync::Arc;

use super::flap::{bottom_left, bottom_right, flap, top_left, top_right};
use super::label::LabelSetter;
use super::page::PageItem;
use super::rotation::Rotation;
use crate::face::{Face, LineStyle};
use crate::units::{Mm, Point, Rect, Size};

const LONGEST_TAB: Mm = Mm(20.0);

/// The panels of a lid or a tray, whose net lies with its top left at the origin.
pub struct TrayNet {
    panel: Rect,
    left: Rect,
    right: Rect,
    top: Rect,
    bottom: Rect,
    /// How far each tab reaches along the end wall that it is glued to.
    tab: Mm,
}

impl TrayNet {
    pub fn new(panel: Size, depth: Mm) -> TrayNet {
        let panel = panel.at(Point::new(depth, depth));
        TrayNet {
            panel,
            left: Rect { x: Mm::ZERO, width: depth, ..panel },
            right: Rect { x: panel.right(), width: depth, ..panel },
            top: Rect { y: Mm::ZERO, height: depth, ..panel },
            bottom: Rect { y: panel.bottom(), height: depth, ..panel },
            tab: depth.min(panel.width / 2.0).min(LONGEST_TAB),
        }
    }

    /// The paper that the whole net needs.
    pub fn size(&self) -> Size {
        Size::new(self.right.right(), self.bottom.bottom())
    }

    /// The net's faces, folds, outline and labels. `walls` is the side and then the end, or nothing.
    pub fn items(
        &self,
        panel: &Arc<Face>,
        walls: &[Arc<Face>],
        labels: &LabelSetter,
    ) -> Vec<PageItem> {
        let mut items = vec![PageItem::trimmed_face(panel, self.panel, Rotation::None)];
        // Each wall has its top at the fold, so it is upright once it hangs from the lid.
        if let [side, end] = walls {
            items.extend([
                PageItem::trimmed_face(side, self.left, Rotation::Right),
                PageItem::trimmed_face(side, self.right, Rotation::Left),
                PageItem::trimmed_face(end, self.top, Rotation::Half),
                PageItem::trimmed_face(end, self.bottom, Rotation::None),
            ]);
        }
        let folds = [
            (top_left(self.left), top_right(self.right)),
            (bottom_left(self.left), bottom_right(self.right)),
            (top_left(self.panel), bottom_left(self.panel)),
            (top_right(self.panel), bottom_right(self.panel)),
        ];
        let folds = folds.map(|(from, to)| PageItem::line(from, to, LineStyle::Fold));
        items.extend(PageItem::cased(folds.to_vec()));
        items.push(PageItem::outline(self.outline(), LineStyle::Cut));
        items.extend(self.tabs().map(|corners| labels.glue_on(corners)));
        items
    }

    /// The corners of each tab, clockwise from the top left one.
    fn tabs(&self) -> [[Point; 4]; 4] {
        let TrayNet { left, right, tab, .. } = *self;
        [
            flap(top_left(left), top_right(left), tab),
            flap(top_left(right), top_right(right), tab),
            flap(bottom_right(right), bottom_left(right), tab),
            flap(bottom_right(left), bottom_left(left), tab),
        ]
    }

    /// The line to cut along, clockwise from the top left of the left wall.
    fn outline(&self) -> Vec<Point> {
        let [first, second, third, fourth] = self.tabs();
        let top_edge = [top_left(self.top), top_right(self.top)];
        let bottom_edge = [bottom_right(self.bottom), bottom_left(self.bottom)];
        [&first[..], &top_edge, &second, &third, &bottom_edge, &fourth].concat()
    }
}
