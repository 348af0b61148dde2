//! The flat net of a die. Going round its outline, every other edge has a tab.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::label::LabelSetter;
use super::page::PageItem;
use super::rotation::Rotation;
use crate::face::{Face, LineStyle};
use crate::units::{Contour, Mm, Point, Rect, Size, Solid, edges};

/// A face, the earlier face that it hangs on, and the edge of that one at which it does. Faces are
/// counted in list order, and edges clockwise from a face's first corner.
type Hinge = (usize, usize, usize);

/// How each solid unfolds. The first face lies opposite the last, the second opposite the last but
/// one, and so on. High and low faces are spread, so that a lopsided die favours neither.
#[rustfmt::skip]
fn hinges(solid: Solid) -> &'static [Hinge] {
    match solid {
        Solid::Tetrahedron => &[(1, 0, 0), (2, 0, 1), (3, 0, 2)],
        Solid::Cube => &[(5, 3, 0), (4, 3, 1), (0, 3, 2), (1, 3, 3), (2, 4, 1)],
        Solid::Octahedron => &[
            (3, 7, 0), (6, 3, 2), (0, 6, 0), (4, 0, 2), (1, 4, 0), (2, 6, 1), (5, 0, 1),
        ],
        Solid::Dodecahedron => &[
            (8, 1, 0), (5, 1, 1), (11, 1, 2), (4, 1, 3), (9, 1, 4), (7, 5, 3),
            (10, 7, 1), (2, 10, 0), (0, 10, 2), (6, 10, 3), (3, 10, 4),
        ],
        Solid::Icosahedron => &[
            (7, 8, 0), (15, 7, 2), (3, 15, 0), (9, 3, 2), (11, 9, 0), (12, 11, 2), (4, 12, 0),
            (16, 4, 2), (10, 16, 0), (1, 8, 1), (19, 7, 1), (13, 15, 1), (2, 3, 1), (14, 9, 1),
            (18, 11, 1), (0, 12, 1), (6, 4, 1), (17, 16, 1), (5, 10, 1),
        ],
    }
}

/// Where one face lies on the net.
#[derive(Clone, Copy)]
struct FlatFace {
    centre: Point,
    turn: Rotation,
}

/// A die's net, round the centre of the face from which it is unfolded.
pub struct DieNet {
    solid: Solid,
    edge: Mm,
    /// In list order.
    faces: Vec<FlatFace>,
    /// The ends of each edge between two faces.
    folds: Vec<(Point, Point)>,
    /// The corners of each tab, from one end of its fold to the other.
    tabs: Vec<[Point; 4]>,
    outline: Contour,
}

fn is_same(a: Point, b: Point) -> bool {
    const ROUNDING: Mm = Mm(0.001);
    a.minus(b).length() < ROUNDING
}

/// The angle of free paper at a corner of a clockwise outline.
fn free_angle(before: Point, corner: Point, after: Point) -> f64 {
    (after.minus(corner).angle() - before.minus(corner).angle()).rem_euclid(TAU)
}

/// The tab on the middle edge of three. Its sides slope enough to clear the edges beside it, and to
/// lie within the face that it is glued behind.
fn tab([before, from, to, after]: [Point; 4]) -> [Point; 4] {
    const STEEPEST: f64 = 50.0 * PI / 180.0;
    const CLEARANCE: f64 = 3.0 * PI / 180.0;
    /// The slopes take at most this share of the edge.
    const MOST_SLOPING: f64 = 0.85;
    const DEPTH_PER_EDGE: f64 = 0.3;
    const SHALLOWEST: Mm = Mm(5.0);
    const DEEPEST: Mm = Mm(8.0);
    let edge = to.minus(from);
    let slope = |free: f64| (free - CLEARANCE).min(STEEPEST);
    let first_slope = slope(free_angle(before, from, to));
    let last_slope = slope(free_angle(from, to, after));
    let run_per_depth = first_slope.tan().recip() + last_slope.tan().recip();
    let wanted = (edge.length() * DEPTH_PER_EDGE).max(SHALLOWEST).min(DEEPEST);
    let depth = wanted.min(edge.length() * MOST_SLOPING / run_per_depth);
    let first = Point::polar(depth / first_slope.sin(), edge.angle() - first_slope);
    let last = Point::polar(depth / last_slope.sin(), edge.angle() + PI + last_slope);
    [from, from.moved(first), to.moved(last), to]
}

impl DieNet {
    pub fn new(solid: Solid, edge: Mm) -> DieNet {
        let start = FlatFace { centre: Point::default(), turn: Rotation::None };
        let mut net = DieNet {
            solid,
            edge,
            faces: vec![start; solid.face_count()],
            folds: Vec::new(),
            tabs: Vec::new(),
            outline: Vec::new(),
        };
        for hinge in hinges(solid) {
            net.unfold(*hinge);
        }
        let rim = net.rim();
        for index in (0..rim.len()).step_by(2) {
            let corners = std::array::from_fn(|step| rim[(index + step) % rim.len()]);
            net.tabs.push(tab(corners));
        }
        net.outline = net.tabs.concat();
        net
    }

    fn corners(&self, face: FlatFace) -> Contour {
        let corners = self.solid.corners(self.edge).into_iter();
        corners.map(|corner| face.turn.turn_point(corner).moved(face.centre)).collect()
    }

    /// Lays a face beside the one that it hangs on. A triangle or a pentagon is then upside down.
    fn unfold(&mut self, (face, neighbour, edge): Hinge) {
        let neighbour = self.faces[neighbour];
        let corners = self.corners(neighbour);
        let from = corners[edge];
        let to = corners[(edge + 1) % corners.len()];
        let turn = if self.solid == Solid::Cube { Rotation::None } else { Rotation::Half };
        let fold_middle = from.towards(to, 0.5);
        // The two centres mirror each other in the fold.
        let centre = neighbour.centre.towards(fold_middle, 2.0);
        self.faces[face] = FlatFace { centre, turn: neighbour.turn.plus(turn) };
        self.folds.push((from, to));
    }

    /// The corners of the faces' joint outline, clockwise.
    fn rim(&self) -> Contour {
        let middle = |(from, to): (Point, Point)| from.towards(to, 0.5);
        let mut open_edges = Vec::new();
        for face in &self.faces {
            let is_open =
                |edge: &_| self.folds.iter().all(|fold| !is_same(middle(*fold), middle(*edge)));
            open_edges.extend(edges(&self.corners(*face)).filter(is_open));
        }
        let next = |corner: &Point| {
            open_edges.iter().find(|(from, _)| is_same(*from, *corner)).map(|(_, to)| *to)
        };
        std::iter::successors(Some(open_edges[0].0), next).take(open_edges.len()).collect()
    }

    fn bounds(&self) -> Rect {
        Rect::around_all(self.outline.iter().copied())
    }

    /// The paper that the whole net needs.
    pub fn size(&self) -> Size {
        self.bounds().size()
    }

    /// The net's faces, folds, outline and labels, with its top left at the origin.
    pub fn items(&self, faces: &[Arc<Face>], labels: &LabelSetter) -> Vec<PageItem> {
        let upright = self.solid.face_bounds(self.edge);
        let mut items = Vec::new();
        for (face, flat) in faces.iter().zip(&self.faces) {
            let picture = PageItem::trimmed_face(face, upright, Rotation::None);
            items.push(picture.placed(flat.turn, flat.centre));
        }
        let tab_folds = self.tabs.iter().map(|[from, .., to]| (*from, *to));
        let folds = self.folds.iter().copied().chain(tab_folds);
        let folds = folds.map(|(from, to)| PageItem::line(from, to, LineStyle::Fold));
        items.extend(PageItem::cased(folds.collect()));
        items.push(PageItem::outline(self.outline.clone(), LineStyle::Cut));
        items.extend(self.tabs.iter().map(|tab| labels.glue_on(*tab)));
        let to_origin = Point::default().minus(self.bounds().corner());
        items.into_iter().map(|item| item.moved(to_origin)).collect()
    }
}
