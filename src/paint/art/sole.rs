//! Recognises a layer that shows one raster picture and nothing else, which is how most cards show
//! their art. If the picture is also upright and cropped only by rectangles, it can be scaled
//! straight onto the canvas, several times faster than resvg would draw it.

use std::sync::Arc;

use resvg::tiny_skia::{Path, PathSegment, Rect, Transform};
use resvg::usvg::{BlendMode, ClipPath, Group, ImageKind, ImageRendering, Node, Options, Tree};

use crate::face::{Layer, LayerContent, RasterArt, SvgFragment};

const STAND_IN_ID: &str = "raster-art";

/// Where a layer puts its one picture, if nothing turns, masks, fades or filters it.
#[derive(Clone, Copy)]
pub struct PlainArt {
    /// From the picture's pixels to millimetres on the piece. It only scales and moves.
    pub onto_piece: Transform,
    /// The part of the piece that the picture covers, once it is cropped, in millimetres.
    pub visible: Rect,
}

/// An empty picture of the art's size, so that the layer can be examined without decoding it.
fn stand_in(art: &Arc<RasterArt>) -> Option<ImageKind> {
    let size = format!("width=\"{}\" height=\"{}\"", art.width, art.height);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><rect id=\"{STAND_IN_ID}\" {size}/></svg>"
    );
    Tree::from_str(&svg, &Options::default()).ok().map(ImageKind::SVG)
}

fn is_stand_in(kind: &ImageKind) -> bool {
    matches!(kind, ImageKind::SVG(tree) if tree.node_by_id(STAND_IN_ID).is_some())
}

/// The one thing that a group draws, if it draws only one.
fn only_child(group: &Group) -> Option<&Node> {
    let is_drawn = |node: &&Node| match node {
        Node::Group(inner) => inner.has_children() || !inner.filters().is_empty(),
        Node::Path(_) | Node::Image(_) | Node::Text(_) => true,
    };
    let mut drawn = group.children().iter().filter(is_drawn);
    let first = drawn.next()?;
    drawn.next().is_none().then_some(first)
}

/// The groups round the layer's one picture, outermost first, if it shows nothing else and lets
/// the picture be smoothed.
fn groups_round_art(tree: &Tree) -> Option<Vec<&Group>> {
    let mut groups = Vec::new();
    let mut group = tree.root();
    loop {
        groups.push(group);
        match only_child(group)? {
            Node::Group(inner) if inner.filters().is_empty() => group = inner,
            Node::Image(image) if is_stand_in(image.kind()) && image.is_visible() => {
                let is_smooth = image.rendering_mode() == ImageRendering::OptimizeQuality;
                return is_smooth.then_some(groups);
            }
            _ => return None,
        }
    }
}

fn stand_in_tree(fragment: &SvgFragment) -> Option<Tree> {
    if fragment.bitmaps.len() != 1 {
        return None;
    }
    fragment.tree(&stand_in, ImageRendering::OptimizeQuality).ok()
}

/// Whether a layer shows one raster picture and nothing else, however it is turned or clipped.
pub fn is_sole_art(layer: &Layer) -> bool {
    let LayerContent::Svg(fragment) = &layer.content else { return false };
    stand_in_tree(fragment).is_some_and(|tree| groups_round_art(&tree).is_some())
}

fn is_upright(transform: Transform) -> bool {
    !transform.has_skew() && transform.sx > 0.0 && transform.sy > 0.0
}

/// Whether a path goes once round its own bounds.
fn is_rectangle(path: &Path) -> bool {
    let bounds = path.bounds();
    let is_straight =
        |segment| !matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..));
    let [a, b, c, d] = *path.points() else { return false };
    let are_corners = [a, b, c, d].iter().all(|point| {
        [bounds.left(), bounds.right()].contains(&point.x)
            && [bounds.top(), bounds.bottom()].contains(&point.y)
    });
    let are_opposite = a.x != c.x && a.y != c.y && b.x != d.x && b.y != d.y;
    path.segments().all(is_straight) && are_corners && are_opposite && a != b && a != d
}

/// What a clip path lets through, in the units of the group that it clips, if that is a rectangle.
fn clip_rectangle(clip: &ClipPath) -> Option<Rect> {
    let [Node::Path(path)] = clip.root().children() else { return None };
    let is_plain = clip.clip_path().is_none() && is_upright(clip.transform());
    if !(is_plain && path.is_visible() && is_rectangle(path.data())) {
        return None;
    }
    path.data().bounds().transform(clip.transform())
}

impl PlainArt {
    /// Where a layer's picture lies. `None` unless it shows one, upright and at full strength.
    pub fn of(fragment: &SvgFragment) -> Option<PlainArt> {
        let tree = stand_in_tree(fragment)?;
        let (art, onto_piece) = &fragment.bitmaps[0];
        let whole = Rect::from_xywh(0.0, 0.0, art.width as f32, art.height as f32)?;
        let mut visible = whole.transform(*onto_piece)?;

        let mut transform = fragment.transform;
        for group in groups_round_art(&tree)? {
            transform = transform.pre_concat(group.transform());
            let is_plain = group.opacity().get() == 1.0
                && group.mask().is_none()
                && group.blend_mode() == BlendMode::Normal;
            if !is_plain || !is_upright(transform) {
                return None;
            }
            if let Some(clip) = group.clip_path() {
                visible = visible.intersect(&clip_rectangle(clip)?.transform(transform)?)?;
            }
        }
        Some(PlainArt { onto_piece: *onto_piece, visible })
    }
}
