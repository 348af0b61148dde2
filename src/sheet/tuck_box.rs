//! The flat net of a tuck box: a strip of four walls, a lid with a tongue, and a glued bottom.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use super::{LabelSetter, PageItem, Placement, Rotation};
use crate::face::{Face, LineStyle};
use crate::units::{Mm, Point, Rect, Size};

pub struct Net {
    width: Mm,
    height: Mm,
    depth: Mm,
    tongue: Mm,
    dust_flap: Mm,
    glue_tab: Mm,
}

fn arc(centre: Point, radius: Mm, from: f64, to: f64) -> impl Iterator<Item = Point> {
    const STEPS: u32 = 16;
    let angles =
        (0..=STEPS).map(move |step| from + (to - from) * f64::from(step) / f64::from(STEPS));
    angles.map(move |angle| centre.moved(Point::new(radius * angle.cos(), radius * angle.sin())))
}

impl Net {
    pub fn new(front: Size, depth: Mm) -> Net {
        let Size { width, height } = front;
        let dust_flap = (depth * 0.6).max(Mm(8.0)).min(width / 2.0).min(depth);
        Net {
            width,
            height,
            depth,
            tongue: (width * 0.2).min(Mm(20.0)),
            dust_flap,
            glue_tab: (depth * 0.8).min(Mm(12.0)),
        }
    }

    pub fn size(&self) -> Size {
        Size::new(
            (self.width + self.depth) * 2.0 + self.glue_tab,
            self.tongue + self.depth * 2.0 + self.height,
        )
    }

    /// Left to right: side, front, side, back.
    fn walls(&self) -> [Rect; 4] {
        let mut x = Mm::ZERO;
        [self.depth, self.width, self.depth, self.width].map(|width| {
            x += width;
            Size::new(width, self.height).at(Point::new(x - width, self.tongue + self.depth))
        })
    }

    /// A tapered flap on the edge from `from` to `to`, which runs clockwise round the net.
    fn flap(from: Point, to: Point, reach: Mm) -> [Point; 4] {
        let length = (to.x - from.x).abs() + (to.y - from.y).abs();
        let (along_x, along_y) = ((to.x - from.x) / length, (to.y - from.y) / length);
        let taper = (reach * 0.25).min(length * 0.2);
        let out = |corner: Point, inward: Mm| {
            corner.moved(Point::new(
                reach * along_y + inward * along_x,
                inward * along_y - reach * along_x,
            ))
        };
        [from, out(from, taper), out(to, -taper), to]
    }

    /// Clockwise, from the top left of the first wall.
    fn outline(&self) -> Vec<Point> {
        let [left, front, right, back] = self.walls().map(Rect::corners);
        let (lid_top, radius) = (self.tongue, self.tongue.min(self.width / 2.0) * 0.8);
        let mut points = Net::flap(left[0], left[1], self.dust_flap).to_vec();
        // A thumb notch faces the lid's hinge.
        points.extend(arc(
            Point::new((front[0].x + front[1].x) / 2.0, front[0].y),
            (self.width * 0.12).min(Mm(9.0)),
            PI,
            0.0,
        ));
        points.extend(Net::flap(right[0], right[1], self.dust_flap));
        let (tongue_left, tongue_right) = (back[0].x + Mm(0.5), back[1].x - Mm(0.5));
        points.extend([Point::new(back[0].x, lid_top), Point::new(tongue_left, lid_top)]);
        points.extend(arc(Point::new(tongue_left + radius, radius), radius, PI, PI + FRAC_PI_2));
        points.extend(arc(Point::new(tongue_right - radius, radius), radius, -FRAC_PI_2, 0.0));
        points.extend([Point::new(tongue_right, lid_top), Point::new(back[1].x, lid_top)]);
        points.extend(Net::flap(back[1], back[2], self.glue_tab));
        points.extend(Net::flap(back[2], back[3], self.depth * 0.9));
        points.extend(Net::flap(right[2], right[3], self.dust_flap));
        points.extend(
            [front[2], front[3]].map(|corner| corner.moved(Point::new(Mm::ZERO, self.depth))),
        );
        points.extend(Net::flap(left[2], left[3], self.dust_flap));
        points
    }

    /// The net with its top left at the origin. `narrow` is the long side, then the end.
    pub fn items(
        &self,
        [front, back]: [&Arc<Face>; 2],
        narrow: &[Arc<Face>],
        labels: &LabelSetter,
    ) -> Vec<PageItem> {
        let walls = self.walls();
        let end = Size::new(self.width, self.depth);
        let (lid, bottom) = (
            end.at(Point::new(walls[3].x, self.tongue)),
            end.at(Point::new(walls[1].x, walls[1].bottom())),
        );
        let mut panels = vec![(front, walls[1], Rotation::None), (back, walls[3], Rotation::None)];
        if let [side, end] = narrow {
            panels.extend([
                (side, walls[0], Rotation::Left),
                (side, walls[2], Rotation::Right),
                (end, lid, Rotation::Half),
                (end, bottom, Rotation::None),
            ]);
        }
        let mut items: Vec<PageItem> = panels
            .into_iter()
            .map(|(face, bounds, turn)| {
                PageItem::Picture(Placement::whole(face, bounds, turn, Mm::ZERO))
            })
            .collect();

        let fold = |[from, to]: [Point; 2]| PageItem::line(from, to, LineStyle::Fold);
        let [left, _, right, back] = walls.map(Rect::corners);
        items.extend(
            walls.iter().map(|wall| wall.corners()).map(|corners| fold([corners[1], corners[2]])),
        );
        items.extend(
            [
                [left[0], left[1]],
                [right[0], back[1]],
                [left[3], back[2]],
                [lid.corners()[0], lid.corners()[1]],
            ]
            .map(fold),
        );
        items.push(PageItem::outline(self.outline(), LineStyle::Cut));

        let glue =
            |room: Mm| labels.label("glue", Mm(2.8), Point::new(Mm::ZERO, Mm(0.9)), 0.5, room);
        items.push(glue(self.height).placed(
            Rotation::Left,
            Point::new(walls[3].right() + self.glue_tab / 2.0, walls[3].centre().y),
        ));
        items.push(glue(self.width).placed(
            Rotation::None,
            Point::new(walls[3].centre().x, walls[3].bottom() + self.depth * 0.45),
        ));
        items
    }
}
