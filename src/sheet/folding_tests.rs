//! Folds each net along the lines that are drawn on it, and checks the solid that comes of that.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::slice::FloatSlice;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::OutlineStyle;

use super::{LabelSetter, Net, PageItem, Placement};
use crate::face::Face;
use crate::game::Die;
use crate::text::FontBook;
use crate::units::{Contour, Mm, Point, Polygon, Shape, Size, Solid, as_pairs, edges, from_pairs};

const TOLERANCE: f64 = 0.05;

type Point3d = [f64; 3];

fn distance(a: Point3d, b: Point3d) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

fn middle(points: &[Point]) -> Point {
    let sum = points.iter().fold(Point::default(), |sum, point| sum.moved(*point));
    Point::default().towards(sum, 1.0 / points.len() as f64)
}

fn area(contour: &[Point]) -> f64 {
    edges(contour).map(|(a, b)| a.x.0 * b.y.0 - b.x.0 * a.y.0).sum::<f64>() / 2.0
}

/// A fold, with the part that moves on its left, and the angle by which that part bends away.
#[derive(Clone, Copy)]
struct Bend {
    from: Point,
    to: Point,
    angle: f64,
}

impl Bend {
    /// Bends a point round the fold if `direction` is 1, and back if it is -1.
    fn apply(self, [x, y, z]: Point3d, direction: f64) -> Point3d {
        let Bend { from, to, angle } = self;
        let (sin_line, cos_line) = to.minus(from).angle().sin_cos();
        let along = (x - from.x.0) * cos_line + (y - from.y.0) * sin_line;
        let across = (x - from.x.0) * sin_line - (y - from.y.0) * cos_line;
        let (sin, cos) = (angle * direction).sin_cos();
        let bent = across * cos - z * sin;
        [
            from.x.0 + along * cos_line + bent * sin_line,
            from.y.0 + along * sin_line - bent * cos_line,
            across * sin + z * cos,
        ]
    }
}

/// A flat part of a net: a face, a wall or a tab.
struct Panel {
    outline: Polygon,
    /// The folds between it and the first panel, from that one outwards.
    bends: Vec<Bend>,
    picture: Option<Placement>,
}

impl Panel {
    fn corners(&self) -> &Contour {
        &self.outline.contours[0]
    }

    fn folded(&self, point: Point) -> Point3d {
        let flat = [point.x.0, point.y.0, 0.0];
        self.bends.iter().rev().fold(flat, |spot, bend| bend.apply(spot, 1.0))
    }

    fn centre(&self) -> Point3d {
        self.folded(middle(&self.picture.as_ref().unwrap().cuts()[0]))
    }

    /// How far inside this panel a spot lies once it is folded. It is `None` off its plane.
    fn depth(&self, spot: Point3d) -> Option<f64> {
        let [x, y, z] = self.bends.iter().fold(spot, |spot, bend| bend.apply(spot, -1.0));
        (z.abs() < TOLERANCE).then(|| self.outline.depth(Point::mm(x, y)).0)
    }
}

/// Cuts a net apart along its dashes.
fn panels(items: &[PageItem]) -> Vec<Panel> {
    let mut outline = Vec::new();
    let mut folds = Vec::new();
    let mut pictures = Vec::new();
    for item in items {
        match item {
            PageItem::Line(ends, stroke) if stroke.dashes.is_some() => {
                let overrun = Mm(0.002) / ends[1].minus(ends[0]).length();
                let longer = [-overrun, 1.0 + overrun].map(|share| ends[0].towards(ends[1], share));
                folds.push(as_pairs(&longer));
            }
            PageItem::Line(corners, _) if corners.first() == corners.last() => {
                outline = corners.clone()
            }
            PageItem::Picture(placement) => pictures.push(placement),
            _ => {}
        }
    }
    let paper = as_pairs(&outline).simplify_shape(FillRule::EvenOdd);
    let covered: f64 = paper.iter().flatten().map(|ring| area(&from_pairs(ring))).sum();
    assert!((covered - area(&outline)).abs() < TOLERANCE, "the net overlaps itself on the paper");

    // A fold that ends at a corner of the outline would only graze it.
    let inset = paper.outline(&OutlineStyle::new(-0.0001));
    let parts =
        inset.slice_by(&folds, FillRule::NonZero).into_iter().map(|part| from_pairs(&part[0]));
    let panel = |corners: Contour| {
        let outline = Polygon::new("panel", vec![corners]);
        let is_here = |picture: &&Placement| outline.depth(picture.bounds.centre()) > Mm::ZERO;
        let picture = pictures.iter().copied().find(is_here).cloned();
        Panel { outline, bends: Vec::new(), picture }
    };
    parts.filter(|corners: &Contour| area(corners) > 1.0).map(panel).collect()
}

/// The net's panels, each bent by `angle` at every fold.
fn folded(net: &Net, front: &Arc<Face>, angle: f64) -> Vec<Panel> {
    let fonts = FontBook::built_in();
    let mut flat = panels(&net.items(front, front, &LabelSetter::new(&fonts, Default::default())));
    let mut done = vec![flat.remove(0)];
    let mut next = 0;
    while let Some(parent) = done.get(next) {
        let bends = parent.bends.clone();
        for (from, to) in Vec::from_iter(edges(parent.corners())) {
            let is_hinged = |panel: &mut Panel| {
                let is_on_edge =
                    |share| panel.outline.depth(from.towards(to, share)).abs().0 < 0.001;
                to.minus(from).length() > Mm(1.0) && is_on_edge(0.4) && is_on_edge(0.6)
            };
            for mut panel in flat.extract_if(.., is_hinged) {
                panel.bends = bends.clone();
                panel.bends.push(Bend { from, to, angle });
                done.push(panel);
            }
        }
        next += 1;
    }
    assert!(flat.is_empty(), "a panel hangs on no fold");
    done
}

/// Asserts that no two faces overlap, and that each tab lies flat within a face, at one of its edges.
/// Returns the faces and the tabs.
fn assert_sound(panels: Vec<Panel>) -> (Vec<Panel>, Vec<Panel>) {
    let (faces, tabs): (Vec<_>, Vec<_>) =
        panels.into_iter().partition(|panel| panel.picture.is_some());
    for face in &faces {
        let holds_centre =
            |other: &&Panel| other.depth(face.centre()).is_some_and(|depth| depth > 0.0);
        assert_eq!(faces.iter().filter(holds_centre).count(), 1, "two faces overlap");
    }
    for tab in &tabs {
        let meets = |face: &Panel| {
            let depths: Option<Vec<f64>> =
                tab.corners().iter().map(|corner| face.depth(tab.folded(*corner))).collect();
            depths.is_some_and(|depths| {
                depths.iter().all(|depth| *depth > -TOLERANCE)
                    && depths.iter().filter(|depth| **depth < TOLERANCE).count() >= 2
            })
        };
        assert!(faces.iter().any(meets), "a tab meets no face");
    }
    (faces, tabs)
}

/// The folded faces of a die in list order, and its tabs.
fn folded_die(solid: Solid, edge: Mm) -> (Vec<Panel>, Vec<Panel>) {
    let dihedral_degrees: f64 = match solid {
        Solid::Tetrahedron => 70.528_779,
        Solid::Cube => 90.0,
        Solid::Octahedron => 109.471_221,
        Solid::Dodecahedron => 116.565_051,
        Solid::Icosahedron => 138.189_685,
    };
    let blank = |_| Face::blank(solid.face_bounds(edge).size(), solid.face_shape(edge));
    let listed: Vec<Arc<Face>> = (0..solid.face_count()).map(blank).collect();
    let net = Net::Die { solid, edge, faces: listed.clone() };
    let (mut faces, tabs) =
        assert_sound(folded(&net, &listed[0], (180.0 - dihedral_degrees).to_radians()));
    faces.sort_by_key(|face| {
        let shown = &face.picture.as_ref().unwrap().face;
        listed.iter().position(|candidate| Arc::ptr_eq(candidate, shown))
    });
    (faces, tabs)
}

#[test]
fn every_die_closes_with_one_tab_on_each_seam_and_its_first_face_opposite_its_last() {
    for (solid, tab_count) in Solid::ALL.into_iter().zip([3, 7, 5, 19, 11]) {
        for edge in [6.0, 13.0, 20.0, 45.0].map(Mm) {
            let (faces, tabs) = folded_die(solid, edge);
            assert_eq!((faces.len(), tabs.len()), (solid.face_count(), tab_count));
            for face in &faces {
                for (from, to) in edges(&face.picture.as_ref().unwrap().cuts()[0]) {
                    let spot = face.folded(from.towards(to, 0.5));
                    let touches = |panel: &&Panel| {
                        panel.depth(spot).is_some_and(|depth| depth.abs() < TOLERANCE)
                    };
                    assert_eq!(faces.iter().filter(touches).count(), 2, "{solid:?} does not close");
                    assert!(tabs.iter().filter(touches).count() <= 1, "a seam has two tabs");
                }
            }
            for (face, last) in faces.iter().zip(faces.iter().rev()) {
                let across = distance(face.centre(), last.centre());
                let is_opposite = (across / solid.height(edge).0 - 1.0).abs() < 0.01;
                assert!(is_opposite || solid == Solid::Tetrahedron, "{solid:?}");
            }
        }
    }
}

#[test]
fn the_three_results_round_each_corner_of_a_four_sided_die_agree() {
    let (faces, _) = folded_die(Solid::Tetrahedron, Mm(20.0));
    let mut results = Vec::new();
    for (face, shown) in faces.iter().zip(Die::TETRAHEDRON_CORNERS) {
        let corners = &face.picture.as_ref().unwrap().cuts()[0];
        results.extend(corners.iter().map(|corner| face.folded(*corner)).zip(shown));
    }
    for (spot, result) in &results {
        for (other_spot, other_result) in &results {
            assert_eq!(distance(*spot, *other_spot) < TOLERANCE, result == other_result);
        }
    }
}

#[test]
fn every_flap_of_a_box_lies_against_a_wall() {
    for [width, height, depth] in [[65.0, 90.4, 6.0], [65.0, 90.4, 40.0], [30.0, 30.0, 25.0]] {
        let blank = |width, height| Face::blank(Size::mm(width, height), Shape::Square);
        let front = blank(width, height);
        let walls = || vec![blank(height, depth), blank(width, depth)];
        let tuck_box = Net::TuckBox { depth: Mm(depth), narrow_panels: walls() };
        let lid = Net::BoxHalf { depth: Mm(depth), narrow_panels: walls() };
        for (net, counts) in [(tuck_box, (6, 7)), (lid, (5, 4))] {
            let (walls, flaps) = assert_sound(folded(&net, &front, FRAC_PI_2));
            assert_eq!((walls.len(), flaps.len()), counts);
        }
    }
}
