//! Reads the outline of a token from an SVG file.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{BezPath, PathEl};
use resvg::tiny_skia::PathSegment;
use resvg::usvg::{self, Group, ImageHrefResolver, Node, Tree};

use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;
use crate::units::{Contour, Mm, Point, Polygon, Rect, Shape, Size, has_runaway_arc};
use crate::world::File;

/// How far a straight edge may stray from the curve that it stands for.
const TOLERANCE: Mm = Mm(0.01);
/// A line whose ends are no further apart than this is closed.
const WIDEST_GAP: Mm = Mm(0.1);

/// One closed line, as the overlay library takes it.
type Ring = Vec<[f64; 2]>;
/// The outside of one connected area, and then its holes.
type Area = Vec<Ring>;

/// One shape of the file, in the file's own units.
struct DrawnPath {
    curves: BezPath,
    /// `None` for a line with no fill.
    fill_rule: Option<FillRule>,
    is_white: bool,
}

/// The shape that a file draws, as large as fits in `size` and in its middle.
pub fn read(file: &File, size: Size) -> Fallible<Shape> {
    let mut paths = Vec::new();
    collect_paths(parse(file)?.root(), &mut paths);
    // A stray point or stroke has no area, and must not count towards the size.
    paths.retain(|path| has_area(&path.curves));
    fit(&mut paths, size);
    let parts = parts_of(&paths, file)?;
    let mut areas = united(&parts);
    let area = match areas.len() {
        0 => {
            let hint = "draw one, or convert its text or picture to paths";
            return Err(bad_outline(file, "draws no shape").hint(hint));
        }
        1 => areas.remove(0),
        count => {
            let hint = "make them overlap, or delete all but the one to cut along";
            return Err(bad_outline(file, &format!("draws {count} separate shapes")).hint(hint));
        }
    };
    if has_background(&parts) {
        let hint = "delete all but the shape to cut along";
        return Err(bad_outline(file, "has a background").hint(hint));
    }
    let contours: Vec<Contour> = area.iter().map(contour).collect();
    Ok(Shape::Polygon(Arc::new(Polygon::new("outline", contours))))
}

fn contour(ring: &Ring) -> Contour {
    ring.iter().map(|[x, y]| Point::mm(*x, *y)).collect()
}

/// Whether a path encloses anything: some segment makes a triangle with the path's start.
fn has_area(curves: &BezPath) -> bool {
    /// Where a segment's inner point is taken. The very middle of an S lies between its ends.
    const OFF_MIDDLE: f64 = 0.4;
    let start = curves.elements().first().and_then(PathEl::end_point).unwrap_or_default();
    let triangle = |segment: kurbo::PathSeg| {
        let to_inner = kurbo::ParamCurve::eval(&segment, OFF_MIDDLE) - start;
        let to_end = kurbo::ParamCurve::eval(&segment, 1.0) - start;
        to_inner.cross(to_end).abs()
    };
    curves.segments().map(triangle).sum::<f64>() > f64::EPSILON
}

fn bad_outline(file: &File, what: &str) -> Diagnostic {
    Diagnostic::new(Code::BadSvg, format!("the outline `{}` {what}", file.name))
}

fn parse(file: &File) -> Fallible<Tree> {
    let unreadable = |reason: String| {
        bad_outline(file, "cannot be read").note(reason).hint("save it as plain SVG")
    };
    let source = file.source().map_err(|error| unreadable(error.message.clone()))?;
    let xml_options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&source.text, xml_options)
        .map_err(|error| unreadable(error.to_string()))?;
    if document.descendants().filter_map(|node| node.attribute("d")).any(has_runaway_arc) {
        return Err(unreadable("a path has a number that is far too large".to_owned()));
    }
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    let options = usvg::Options { image_href_resolver, ..usvg::Options::default() };
    Tree::from_xmltree(&document, &options).map_err(|error| unreadable(error.to_string()))
}

fn collect_paths(group: &Group, paths: &mut Vec<DrawnPath>) {
    for node in group.children() {
        match node {
            Node::Group(inner) if inner.opacity().get() > 0.0 => collect_paths(inner, paths),
            Node::Path(path) if path.is_visible() => paths.extend(drawn_path(path)),
            _ => {}
        }
    }
}

fn drawn_path(path: &usvg::Path) -> Option<DrawnPath> {
    let pair = |point: resvg::tiny_skia::Point| (f64::from(point.x), f64::from(point.y));
    let mut curves = BezPath::new();
    for segment in path.data().clone().transform(path.abs_transform())?.segments() {
        match segment {
            PathSegment::MoveTo(to) => curves.move_to(pair(to)),
            PathSegment::LineTo(to) => curves.line_to(pair(to)),
            PathSegment::QuadTo(via, to) => curves.quad_to(pair(via), pair(to)),
            PathSegment::CubicTo(first, second, to) => {
                curves.curve_to(pair(first), pair(second), pair(to));
            }
            PathSegment::Close => curves.close_path(),
        }
    }
    let fill_rule = path.fill().map(|fill| match fill.rule() {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    });
    let white = usvg::Paint::Color(usvg::Color::white());
    let is_white =
        path.fill().is_some_and(|fill| *fill.paint() == white || fill.opacity().get() == 0.0);
    Some(DrawnPath { curves, fill_rule, is_white })
}

/// Scales and moves the paths into millimetres on the piece. Removes them if they have no size.
fn fit(paths: &mut Vec<DrawnPath>, size: Size) {
    let boxes = paths.iter().map(|path| kurbo::Shape::bounding_box(&path.curves));
    let bounds = boxes.reduce(|all, next| all.union(next)).unwrap_or_default();
    let scale = (size.width.0 / bounds.width()).min(size.height.0 / bounds.height());
    if !scale.is_normal() {
        paths.clear();
        return;
    }
    let onto_piece = kurbo::Affine::translate(-bounds.center().to_vec2())
        .then_scale(scale)
        .then_translate((size.width.0 / 2.0, size.height.0 / 2.0).into());
    for path in paths {
        path.curves.apply_affine(onto_piece);
    }
}

/// What one filled path covers, or what lies within one unfilled line.
struct OutlinePart {
    areas: Vec<Area>,
    is_line: bool,
    is_white: bool,
}

impl OutlinePart {
    fn outside(&self) -> Polygon {
        Polygon::new("part", self.areas.iter().map(|area| contour(&area[0])).collect())
    }

    /// Whether this part lies inside another's outline, and clear of it.
    fn is_within(&self, other: &Polygon) -> bool {
        let mut corners = self.areas.iter().flatten().flatten();
        corners.all(|[x, y]| other.depth(Point::mm(*x, *y)) > WIDEST_GAP)
    }
}

fn parts_of(paths: &[DrawnPath], file: &File) -> Fallible<Vec<OutlinePart>> {
    let mut parts = Vec::new();
    let mut edge_count = 0;
    for path in paths {
        let rings = closed_rings(&path.curves).ok_or_else(|| {
            bad_outline(file, "is open").hint("join the ends of each line, or end its path with Z")
        })?;
        edge_count += rings.iter().map(Vec::len).sum::<usize>();
        if edge_count > limits::OUTLINE_EDGES {
            let message = format!("`{}` has more than {} edges", file.name, limits::OUTLINE_EDGES);
            return Err(Diagnostic::limit(message).hint("simplify its paths"));
        }
        let part = |areas| OutlinePart {
            areas,
            is_line: path.fill_rule.is_none(),
            is_white: path.is_white,
        };
        match path.fill_rule {
            Some(rule) => parts.push(part(rings.simplify_shape(rule))),
            None => {
                parts.extend(rings.iter().map(|ring| part(ring.simplify_shape(FillRule::NonZero))))
            }
        }
    }
    parts.retain(|part| !part.areas.is_empty());
    Ok(parts)
}

/// The areas that the parts cover together. A line with no fill is one to cut along, so one that
/// lies within another part makes a hole.
fn united(parts: &[OutlinePart]) -> Vec<Area> {
    let outsides: Vec<Polygon> = parts.iter().map(OutlinePart::outside).collect();
    let is_hole =
        |part: &&OutlinePart| part.is_line && outsides.iter().any(|other| part.is_within(other));
    let (holes, solids): (Vec<&OutlinePart>, Vec<&OutlinePart>) = parts.iter().partition(is_hole);
    let areas = |parts: Vec<&OutlinePart>| {
        Vec::from_iter(parts.into_iter().flat_map(|part| part.areas.clone()))
    };
    areas(solids).overlay(&areas(holes), OverlayRule::Difference, FillRule::NonZero)
}

/// Whether the lowest part is a rectangle or is white, and has filled parts within it.
fn has_background(parts: &[OutlinePart]) -> bool {
    let [lowest, others @ ..] = parts else { return false };
    let outside = lowest.outside();
    let is_inside = |[x, y]: &[f64; 2]| outside.depth(Point::mm(*x, *y)) > -WIDEST_GAP;
    (lowest.is_white || is_rectangle(&outside.contours))
        && others.iter().any(|part| !part.is_line)
        && others.iter().flat_map(|part| part.areas.iter().flatten().flatten()).all(is_inside)
}

/// Each line of a path with straight edges for its curves, or `None` if one is open.
fn closed_rings(curves: &BezPath) -> Option<Vec<Ring>> {
    let mut lines: Vec<Vec<kurbo::Point>> = Vec::new();
    kurbo::flatten(curves, TOLERANCE.0, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(start), _) => lines.push(vec![start]),
        (PathEl::LineTo(end), Some(line)) => line.push(end),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => {}
    });
    let ring = |line: Vec<kurbo::Point>| {
        let is_closed = line[0].distance(*line.last()?) <= WIDEST_GAP.0;
        is_closed.then(|| line.iter().map(|point| [point.x, point.y]).collect())
    };
    lines.into_iter().map(ring).collect()
}

fn is_rectangle(contours: &[Contour]) -> bool {
    let [outside] = contours else { return false };
    let corners = Rect::around_all(outside.iter().copied()).corners();
    let is_corner =
        |point: &Point| corners.iter().any(|corner| corner.minus(*point).length() < TOLERANCE);
    outside.len() == corners.len() && outside.iter().all(is_corner)
}
