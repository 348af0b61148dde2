//! Cuts a tree's effects down to the canvas that is being drawn, so that a tile costs its own area.
//!
//! resvg computes a filter over its whole region, and a clipped or faded group over up to 25 times
//! the canvas, however little of either is seen. A tree cannot be edited, so it is written out as
//! SVG, given smaller regions there, and parsed again.

mod edit;
mod filters;
mod groups;

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Tree, WriteOptions};

use edit::area;
use filters::FilterRegions;
use groups::GroupRegions;

/// On a whole piece, a filter is left alone unless its region is this many times the canvas.
const OVERSIZE: f32 = 25.0;

/// A tree that draws the same on this canvas, and computes its effects only there. Returns `None`
/// if the tree is best drawn as it is.
pub fn cut_to_canvas(
    tree: &Tree,
    onto_canvas: Transform,
    canvas: Rect,
    is_tile: bool,
) -> Option<Tree> {
    if !is_tile && tree.filters().is_empty() {
        return None;
    }
    let filters = FilterRegions::of(tree, onto_canvas, canvas, is_tile);
    let groups = GroupRegions::of(tree, onto_canvas, canvas);
    let is_worthwhile = if is_tile {
        !tree.filters().is_empty() || groups.has_any()
    } else {
        filters.largest > area(canvas) * OVERSIZE
    };
    if !is_worthwhile {
        return None;
    }

    let svg = tree.to_string(&WriteOptions::default());
    let document = roxmltree::Document::parse(&svg).ok()?;
    let mut edits = filters.edits(&document)?;
    edits.extend(groups.edits(&document));
    // The SVG holds its pictures as data, and must not be able to name a file.
    let image_href_resolver =
        ImageHrefResolver { resolve_string: Box::new(|_, _| None), ..ImageHrefResolver::default() };
    let options = Options { image_href_resolver, ..Options::default() };
    Tree::from_str(&edit::applied(&svg, edits), &options).ok()
}
