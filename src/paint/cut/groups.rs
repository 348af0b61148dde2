//! Limits a large clipped, masked or faded group to the canvas.
//!
//! resvg draws such a group on a bitmap of its own, as large as the group's content, unless the
//! group has a filter: then the filter's region sets the size. So it is given one that does nothing.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, Node, Tree};
use roxmltree::Document;

use super::edit::{SvgEdit, area};

/// Pixels beyond the canvas that a region keeps, so that its own edge is never seen.
const MARGIN: f32 = 4.0;

/// For each group of a tree in the order of its SVG, the region to limit it to, if any.
pub struct GroupRegions(Vec<Option<Rect>>);

/// The canvas in a group's own units, if the group would be drawn on a much larger bitmap.
fn region_of(group: &Group, onto_canvas: Transform, canvas: Rect) -> Option<Rect> {
    /// A group is left alone unless its bitmap would be this many times the canvas.
    const OVERSIZE: f32 = 2.0;
    let bounds = group.layer_bounding_box().to_rect().transform(onto_canvas)?;
    if !group.should_isolate() || area(bounds) < OVERSIZE * area(canvas) {
        return None;
    }
    canvas.outset(MARGIN, MARGIN)?.transform(onto_canvas.invert()?)
}

impl GroupRegions {
    pub fn of(tree: &Tree, onto_canvas: Transform, canvas: Rect) -> GroupRegions {
        let mut regions = GroupRegions(Vec::new());
        regions.add_children(tree.root(), onto_canvas, Some(canvas));
        regions
    }

    /// `canvas` is `None` within a filter, which may show what lies off the canvas.
    fn add_children(&mut self, parent: &Group, onto_canvas: Transform, canvas: Option<Rect>) {
        for child in parent.children() {
            let group = match child {
                Node::Group(group) => group,
                Node::Text(text) => text.flattened(),
                Node::Path(_) | Node::Image(_) => continue,
            };
            let onto_canvas = onto_canvas.pre_concat(group.transform());
            let canvas = canvas.filter(|_| group.filters().is_empty());
            self.0.push(canvas.and_then(|canvas| region_of(group, onto_canvas, canvas)));
            self.add_children(group, onto_canvas, canvas);
        }
    }

    /// Whether any group is to be limited.
    pub fn has_any(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// The edits that give the groups their filters. There are none if the document's groups are
    /// not those of the tree, one for one.
    pub fn edits(&self, document: &Document) -> Vec<SvgEdit> {
        let is_drawn_group = |node: &roxmltree::Node| {
            node.has_tag_name("g") && !node.ancestors().any(|above| above.has_tag_name("defs"))
        };
        let elements: Vec<_> = document.descendants().filter(is_drawn_group).collect();
        let mut edits = Vec::new();
        if elements.len() != self.0.len() {
            return edits;
        }
        for (index, (element, region)) in std::iter::zip(elements, &self.0).enumerate() {
            let Some(region) = region else { continue };
            let id = format!("deckpress-tile-{index}");
            let text = format!(
                "<filter id=\"{id}\" filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\" \
                 x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><feOffset/></filter><g filter=\"url(#{id})\"",
                region.x(),
                region.y(),
                region.width(),
                region.height()
            );
            let start = element.range().start;
            edits.push(SvgEdit { range: start..start + "<g".len(), text });
        }
        edits
    }
}
