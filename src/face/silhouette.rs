//! The shapes that a drawing paints, whatever their colours.

use resvg::tiny_skia::{Path, PathStroker, Transform};
use resvg::usvg::{self, FillRule, Group, ImageKind, Node};

/// A stroke's edges are traced as if it were this many pixels wide.
const TRACED_STROKE_PIXELS: f32 = 20.0;

/// One painted area.
pub struct Silhouette {
    pub path: Path,
    pub is_even_odd: bool,
    /// The area is that of a stroke, whose edges may cross each other.
    pub is_line: bool,
}

impl Silhouette {
    pub fn moved(&self, transform: Transform) -> Option<Silhouette> {
        Some(Silhouette { path: self.path.clone().transform(transform)?, ..*self })
    }

    /// The fills and strokes of all the paths in a group. Clips and masks are passed over.
    pub fn all_in(group: &Group) -> Vec<Silhouette> {
        let mut shapes = Vec::new();
        for node in group.children() {
            match node {
                Node::Group(inner) => {
                    for shape in Silhouette::all_in(inner) {
                        shapes.extend(shape.moved(inner.transform()));
                    }
                }
                Node::Path(path) if path.is_visible() => {
                    shapes.extend(Silhouette::of_fill(path));
                    shapes.extend(Silhouette::of_stroke(path));
                }
                Node::Image(image) => {
                    if let ImageKind::SVG(tree) = image.kind() {
                        shapes.extend(Silhouette::all_in(tree.root()));
                    }
                }
                Node::Path(_) | Node::Text(_) => {}
            }
        }
        shapes
    }

    fn of_fill(path: &usvg::Path) -> Option<Silhouette> {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0)?;
        let is_even_odd = fill.rule() == FillRule::EvenOdd;
        Some(Silhouette { path: path.data().clone(), is_even_odd, is_line: false })
    }

    fn of_stroke(path: &usvg::Path) -> Option<Silhouette> {
        let stroke = path.stroke()?;
        let fineness = TRACED_STROKE_PIXELS / stroke.width().get();
        let path = PathStroker::new().stroke(path.data(), &stroke.to_tiny_skia(), fineness)?;
        Some(Silhouette { path, is_even_odd: false, is_line: true })
    }
}
