//! The shapes that a drawing paints, whatever their colours.

use resvg::tiny_skia::{Path, PathStroker, Transform};
use resvg::usvg::{FillRule, Group, ImageKind, Node};

/// One painted area.
pub struct Silhouette {
    pub path: Path,
    pub is_even_odd: bool,
    /// It is the area of a stroke, whose edges may cross each other.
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
                    let inner_shapes = Silhouette::all_in(inner);
                    shapes.extend(inner_shapes.iter().filter_map(|it| it.moved(inner.transform())));
                }
                Node::Path(path) if path.is_visible() => {
                    if let Some(fill) = path.fill().filter(|fill| fill.opacity().get() > 0.0) {
                        let is_even_odd = fill.rule() == FillRule::EvenOdd;
                        let path = path.data().clone();
                        shapes.push(Silhouette { path, is_even_odd, is_line: false });
                    }
                    let line = path.stroke().and_then(|stroke| {
                        let fineness = FINE_STEPS / stroke.width().get();
                        PathStroker::new().stroke(path.data(), &stroke.to_tiny_skia(), fineness)
                    });
                    shapes.extend(line.map(|path| Silhouette {
                        path,
                        is_even_odd: false,
                        is_line: true,
                    }));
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
}

/// A stroke's edges are traced as if it were this many pixels wide.
const FINE_STEPS: f32 = 20.0;
