//! The flat net of a tuck box: a strip of four walls, a lid with a tongue, and a glued bottom.
//!
//! ```text
//!                                  tongue
//! dust flap             dust flap  lid
//! LEFT       FRONT      RIGHT      BACK       glue tab
//! dust flap  bottom     dust flap  glue flap
//! ```

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use super::flap::{bottom_left, bottom_right, flap, top_left, top_right};
use super::label::{Label, LabelAnchor, LabelSetter};
use super::page::PageItem;
use super::rotation::Rotation;
use crate::face::{Face, LineStyle};
use crate::game::OwnWord;
use crate::units::{Mm, Point, Rect, Size};

/// How far the flap under the back wall reaches, as a share of the box's depth.
const GLUE_FLAP_SHARE: f64 = 0.9;

/// The measurements of a box's net, which lies with its top left at the origin.
pub struct BoxNet {
    /// The width and height of the front wall.
    width: Mm,
    height: Mm,
    depth: Mm,
    /// How far the lid's tongue tucks into the box.
    tongue: Mm,
    /// How far the flaps above and below the side walls reach.
    dust_flap: Mm,
    /// The width of the tab that closes the strip of walls.
    glue_tab: Mm,
}

/// The four walls, from left to right on the net.
struct Walls {
    left: Rect,
    front: Rect,
    right: Rect,
    back: Rect,
}

/// Points along part of a circle. The angles are in radians, clockwise from the right.
fn arc(centre: Point, radius: Mm, from: f64, to: f64) -> impl Iterator<Item = Point> {
    const STEPS: u32 = 16;
    (0..=STEPS).map(move |step| {
        let angle = from + (to - from) * f64::from(step) / f64::from(STEPS);
        centre.moved(Point::new(radius * angle.cos(), radius * angle.sin()))
    })
}

impl BoxNet {
    /// The net of a box with this front wall. Its flaps grow with the box, within fixed limits.
    pub fn new(front: Size, depth: Mm) -> BoxNet {
        const LONGEST_TONGUE: Mm = Mm(20.0);
        const SHORTEST_DUST_FLAP: Mm = Mm(8.0);
        const WIDEST_GLUE_TAB: Mm = Mm(12.0);
        let Size { width, height } = front;
        BoxNet {
            width,
            height,
            depth,
            tongue: (width * 0.2).min(LONGEST_TONGUE),
            dust_flap: (depth * 0.6).max(SHORTEST_DUST_FLAP).min(width / 2.0).min(depth),
            glue_tab: (depth * 0.8).min(WIDEST_GLUE_TAB),
        }
    }

    /// The paper that the whole net needs.
    pub fn size(&self) -> Size {
        Size::new(
            (self.width + self.depth) * 2.0 + self.glue_tab,
            self.tongue + self.depth * 2.0 + self.height,
        )
    }

    /// The net's panels, folds, outline and labels. `narrow_panels` is the long side, then the end.
    pub fn items(
        &self,
        front: &Arc<Face>,
        back: &Arc<Face>,
        narrow_panels: &[Arc<Face>],
        labels: &LabelSetter,
    ) -> Vec<PageItem> {
        let walls = self.walls();
        let end_size = Size::new(self.width, self.depth);
        let lid = end_size.at(Point::new(walls.back.x, self.tongue));
        let bottom = end_size.at(bottom_left(walls.front));

        let mut items = vec![
            PageItem::trimmed_face(front, walls.front, Rotation::None),
            PageItem::trimmed_face(back, walls.back, Rotation::None),
        ];
        if let [side, end] = narrow_panels {
            items.extend([
                PageItem::trimmed_face(side, walls.left, Rotation::Left),
                PageItem::trimmed_face(side, walls.right, Rotation::Right),
                PageItem::trimmed_face(end, lid, Rotation::Half),
                PageItem::trimmed_face(end, bottom, Rotation::None),
            ]);
        }
        let notch = PageItem::Line(self.thumb_notch(walls.front).collect(), LineStyle::Cut.into());
        items.extend(PageItem::cased(folds(&walls, lid)));
        items.extend(notch.casing());
        items.push(PageItem::outline(self.outline(&walls), LineStyle::Cut));
        items.extend(self.glue_labels(walls.back, labels));
        items
    }

    fn walls(&self) -> Walls {
        let top = self.tongue + self.depth;
        let mut right_edge = Mm::ZERO;
        let widths = [self.depth, self.width, self.depth, self.width];
        let [left, front, right, back] = widths.map(|width| {
            right_edge += width;
            Size::new(width, self.height).at(Point::new(right_edge - width, top))
        });
        Walls { left, front, right, back }
    }

    /// The line to cut along, clockwise from the top left of the left wall.
    fn outline(&self, walls: &Walls) -> Vec<Point> {
        let Walls { left, front, right, back } = *walls;
        let bottom_depth = Point::new(Mm::ZERO, self.depth);
        let mut points = Vec::new();
        points.extend(flap(top_left(left), top_right(left), self.dust_flap));
        points.extend(self.thumb_notch(front));
        points.extend(flap(top_left(right), top_right(right), self.dust_flap));
        points.extend(self.tongue_outline(back));
        points.extend(flap(top_right(back), bottom_right(back), self.glue_tab));
        points.extend(flap(bottom_right(back), bottom_left(back), self.depth * GLUE_FLAP_SHARE));
        points.extend(flap(bottom_right(right), bottom_left(right), self.dust_flap));
        points.push(bottom_right(front).moved(bottom_depth));
        points.push(bottom_left(front).moved(bottom_depth));
        points.extend(flap(bottom_right(left), bottom_left(left), self.dust_flap));
        points
    }

    /// The half circle in the top of the front wall, opposite the lid's hinge.
    fn thumb_notch(&self, front: Rect) -> impl Iterator<Item = Point> {
        const LARGEST_RADIUS: Mm = Mm(9.0);
        let centre = Point::new((front.x + front.right()) / 2.0, front.y);
        let radius = (self.width * 0.12).min(LARGEST_RADIUS);
        arc(centre, radius, PI, 0.0)
    }

    /// From the lid's top left, round the tongue's rounded corners, to the lid's top right.
    fn tongue_outline(&self, back: Rect) -> Vec<Point> {
        /// The tongue is this much narrower than the lid on each side, so that it slides in.
        const PLAY: Mm = Mm(0.5);
        let lid_top = self.tongue;
        let left = back.x + PLAY;
        let right = back.right() - PLAY;
        let radius = self.tongue.min(self.width / 2.0) * 0.8;
        let mut points = vec![Point::new(back.x, lid_top), Point::new(left, lid_top)];
        points.extend(arc(Point::new(left + radius, radius), radius, PI, PI + FRAC_PI_2));
        points.extend(arc(Point::new(right - radius, radius), radius, -FRAC_PI_2, 0.0));
        points.extend([Point::new(right, lid_top), Point::new(back.right(), lid_top)]);
        points
    }

    /// The word "glue" in the middle of the tab beside the back wall, and of the flap below it.
    fn glue_labels(&self, back: Rect, labels: &LabelSetter) -> [PageItem; 2] {
        const HALF_LETTER_HEIGHT: Mm = Mm(0.9);
        let centred_label = |max_width: Mm| {
            labels.set(&Label {
                text: labels.words.get(OwnWord::Glue),
                font_size: Mm(2.8),
                position: Point::new(Mm::ZERO, HALF_LETTER_HEIGHT),
                anchor: LabelAnchor::Middle,
                max_width,
            })
        };
        let half_flap = self.depth * (GLUE_FLAP_SHARE / 2.0);
        let tab_centre = Point::new(back.right() + self.glue_tab / 2.0, back.centre().y);
        let flap_centre = Point::new(back.centre().x, back.bottom() + half_flap);
        [
            centred_label(self.height).placed(Rotation::Left, tab_centre),
            centred_label(self.width).moved(flap_centre),
        ]
    }
}

/// The dashed lines: after each wall, along the walls' tops and bottoms, and above the lid.
fn folds(walls: &Walls, lid: Rect) -> Vec<PageItem> {
    let Walls { left, front, right, back } = *walls;
    let fold = |from: Point, to: Point| PageItem::line(from, to, LineStyle::Fold);
    let mut folds = Vec::new();
    for wall in [left, front, right, back] {
        folds.push(fold(top_right(wall), bottom_right(wall)));
    }
    folds.extend([
        fold(top_left(left), top_right(left)),
        fold(top_left(right), top_right(back)),
        fold(bottom_left(left), bottom_right(back)),
        fold(top_left(lid), top_right(lid)),
    ]);
    folds
}
