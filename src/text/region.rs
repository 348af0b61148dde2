//! Shapes that text fills or keeps clear of, and the gaps that they leave for a line.

use std::ops::Range;

use kurbo::{BezPath, PathEl};
use resvg::tiny_skia::{Point, Rect, Transform};

/// Curves are followed to within this share of their shape's size.
const TOLERANCE: f64 = 0.001;

/// A stretch from left to right.
pub(super) type Gap = Range<f32>;
/// The stretch from top to bottom that a line of text takes.
pub(super) type Band = Range<f32>;
type Edge = [Point; 2];

/// What shapes a text, besides its frame.
#[derive(Clone, Default)]
pub struct Region {
    /// The text fills these one after another. With none, it fills its frame.
    pub containers: Vec<RegionShape>,
    pub obstacles: Vec<RegionShape>,
    /// A line goes on past an obstacle. If not, it takes only the wider side.
    pub fills_every_gap: bool,
}

/// The area of some outlines, as straight edges.
#[derive(Clone)]
pub struct RegionShape {
    /// Each is closed, and is filled by itself.
    outlines: Vec<Vec<Edge>>,
    is_even_odd: bool,
    /// How far text stays from the edges.
    pub clearance: f32,
}

fn edges_of(path: &BezPath) -> Vec<Edge> {
    let mut rings: Vec<Vec<Point>> = Vec::new();
    let tolerance = TOLERANCE * path.control_box().size().max_side();
    if !tolerance.is_normal() {
        return Vec::new();
    }
    kurbo::flatten(path, tolerance, |step| {
        if matches!(step, PathEl::MoveTo(_)) {
            rings.push(Vec::new());
        }
        if let (Some(ring), Some(end)) = (rings.last_mut(), step.end_point()) {
            ring.push(Point::from_xy(end.x as f32, end.y as f32));
        }
    });
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges.map(|(from, to)| [*from, *to]).collect()
}

/// Where an edge is at a height that it reaches.
fn x_at([from, to]: Edge, y: f32) -> f32 {
    from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
}

/// The stretch that an edge takes within a band, if it enters it.
fn shadow_of(edge: Edge, band: &Band) -> Option<Gap> {
    let [from, to] = edge;
    if from.y.max(to.y) <= band.start || from.y.min(to.y) >= band.end {
        return None;
    }
    let [first, second] = edge.map(|end| {
        let y = end.y.clamp(band.start, band.end);
        if y == end.y { end.x } else { x_at(edge, y) }
    });
    Some(first.min(second)..first.max(second))
}

/// What is left of `gaps`, which are in order, without the stretches that are `blocked`.
fn without(gaps: &[Gap], mut blocked: Vec<Gap>) -> Vec<Gap> {
    blocked.sort_by(|left, right| left.start.total_cmp(&right.start));
    let mut left_over = Vec::new();
    for gap in gaps {
        let mut start = gap.start;
        for block in blocked.iter().take_while(|block| block.start < gap.end) {
            if block.start > start {
                left_over.push(start..block.start);
            }
            start = start.max(block.end);
        }
        if start < gap.end {
            left_over.push(start..gap.end);
        }
    }
    left_over
}

impl RegionShape {
    pub fn new(outlines: &[BezPath], is_even_odd: bool, clearance: f32) -> RegionShape {
        RegionShape { outlines: outlines.iter().map(edges_of).collect(), is_even_odd, clearance }
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.outlines.iter().flatten().copied()
    }

    /// The box round the shape, unless the shape is empty.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::from_points(&self.edges().flatten().collect::<Vec<_>>())
    }

    /// The stretches of the level line at `y` that lie inside the shape.
    fn inside_at(&self, y: f32) -> Vec<Gap> {
        let mut stretches = Vec::new();
        for outline in &self.outlines {
            // Where each edge crosses the line, and which way it runs there.
            let mut crossings: Vec<(f32, i32)> = Vec::new();
            for &[from, to] in outline {
                if (from.y <= y) != (to.y <= y) {
                    let turn = if from.y <= y { 1 } else { -1 };
                    crossings.push((x_at([from, to], y), turn));
                }
            }
            crossings.sort_by(|left, right| left.0.total_cmp(&right.0));
            let mut winding = 0;
            for ((start, turn), (end, _)) in crossings.iter().zip(crossings.iter().skip(1)) {
                winding += turn;
                let is_inside = if self.is_even_odd { winding % 2 != 0 } else { winding != 0 };
                if is_inside {
                    stretches.push(*start..*end);
                }
            }
        }
        stretches
    }

    /// The stretches of a band that are too near the shape's edges.
    fn near_edges(&self, band: &Band) -> impl Iterator<Item = Gap> {
        let clearance = self.clearance;
        let band = band.start - clearance..band.end + clearance;
        let shadows = self.edges().filter_map(move |edge| shadow_of(edge, &band));
        shadows.map(move |shadow| shadow.start - clearance..shadow.end + clearance)
    }
}

impl Region {
    fn shapes(&self) -> impl Iterator<Item = &RegionShape> {
        self.containers.iter().chain(&self.obstacles)
    }

    pub fn is_empty(&self) -> bool {
        self.shapes().next().is_none()
    }

    pub fn edge_count(&self) -> usize {
        self.shapes().map(|shape| shape.edges().count()).sum()
    }

    /// The region moved or turned, with `extra` added to each clearance.
    pub fn adjusted(&self, transform: Transform, extra: f32) -> Region {
        let mut region = self.clone();
        for shape in region.containers.iter_mut().chain(&mut region.obstacles) {
            for edge in shape.outlines.iter_mut().flatten() {
                transform.map_points(edge);
            }
            shape.clearance += extra;
        }
        region
    }

    /// Forgets the obstacles that are nowhere near an area.
    pub fn narrow_to(&mut self, area: Rect) {
        self.obstacles.retain(|obstacle| {
            let clearance = obstacle.clearance;
            let reach = obstacle.bounds().and_then(|bounds| bounds.outset(clearance, clearance));
            reach.is_some_and(|reach| reach.intersect(&area).is_some())
        });
    }

    /// The parts of `whole` in which a band is free, from left to right.
    pub(super) fn gaps(
        &self,
        container: Option<&RegionShape>,
        band: &Band,
        whole: Gap,
    ) -> Vec<Gap> {
        // Away from all edges, the middle of a band is inside a shape just where all of it is.
        let middle = f32::midpoint(band.start, band.end);
        let whole = [whole];
        let mut blocked = Vec::new();
        if let Some(container) = container {
            blocked.extend(without(&whole, container.inside_at(middle)));
            blocked.extend(container.near_edges(band));
        }
        for obstacle in &self.obstacles {
            blocked.extend(obstacle.inside_at(middle));
            blocked.extend(obstacle.near_edges(band));
        }
        without(&whole, blocked)
    }
}
