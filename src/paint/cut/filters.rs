//! Limits each filter to the part of its region that can be seen on the canvas.

use std::collections::HashMap;

use resvg::tiny_skia::{Pixmap, Rect, Transform};
use resvg::usvg::filter::Kind;
use resvg::usvg::{Group, Node, Tree};
use roxmltree::Document;

use super::edit::{SvgEdit, area};
use crate::face::filter_reach;

/// A filter's region, and the part of it that reaches the canvas, in the filter's own units.
struct FilterRegion {
    whole: Rect,
    /// `None` if the filter is not seen at all.
    needed: Option<Rect>,
}

impl FilterRegion {
    /// A region cannot be empty, so one that is not seen shrinks to a speck at its own corner.
    fn needed_or_speck(&self) -> Option<Rect> {
        const SHRINKAGE: f32 = 1e3;
        let whole = self.whole;
        let speck = Rect::from_xywh(
            whole.x(),
            whole.y(),
            whole.width() / SHRINKAGE,
            whole.height() / SHRINKAGE,
        );
        self.needed.and_then(|needed| needed.intersect(&whole)).or(speck)
    }
}

/// Whether a group's one filter covers much of the canvas, and leaves clear whatever is out of its
/// reach of the group's own ink. So it is for a shadow or a glow round a board's frame.
fn is_worth_searching(group: &Group, region: Rect, onto_canvas: Transform, seen: Rect) -> bool {
    const LEAST_SHARE_OF_CANVAS: f32 = 0.25;
    let [filter] = group.filters() else { return false };
    let only_spreads_ink = filter.primitives().iter().all(|primitive| {
        matches!(
            primitive.kind(),
            Kind::GaussianBlur(_)
                | Kind::DropShadow(_)
                | Kind::Offset(_)
                | Kind::Merge(_)
                | Kind::Blend(_)
        )
    });
    let share_of_canvas = region.transform(onto_canvas).map_or(0.0, area) / area(seen);
    let has_inner_filters = group.children().iter().any(has_filters);
    only_spreads_ink
        && !has_inner_filters
        && !onto_canvas.has_skew()
        && share_of_canvas > LEAST_SHARE_OF_CANVAS
}

fn has_filters(node: &Node) -> bool {
    let Node::Group(group) = node else { return false };
    !group.filters().is_empty() || group.children().iter().any(has_filters)
}

/// The pixels of a bitmap that are not clear.
fn inked_pixels(pixmap: &Pixmap) -> Option<Rect> {
    let mut inked: Option<Rect> = None;
    for (y, row) in pixmap.pixels().chunks(pixmap.width() as usize).enumerate() {
        let Some(first) = row.iter().position(|pixel| pixel.alpha() > 0) else { continue };
        let last = row.iter().rposition(|pixel| pixel.alpha() > 0)?;
        let run = Rect::from_ltrb(first as f32, y as f32, last as f32 + 1.0, y as f32 + 1.0)?;
        inked = inked.map_or(Some(run), |above| above.join(&run));
    }
    inked
}

/// The part of a region within `reach` of anything that the group draws there, which is found by
/// drawing it without its filter. `None` if it draws nothing there.
fn near_ink(group: &Group, region: Rect, reach: f32, onto_canvas: Transform) -> Option<Rect> {
    let Some(pixels) = region.transform(onto_canvas).and_then(|pixels| pixels.round_out()) else {
        return Some(region);
    };
    let Some(mut pixmap) = Pixmap::new(pixels.width(), pixels.height()) else {
        return Some(region);
    };
    let onto_pixmap = onto_canvas.post_translate(-pixels.x() as f32, -pixels.y() as f32);
    for child in group.children() {
        // `render_node` moves a node to the origin, and this moves it back.
        let Some(bounds) = child.abs_layer_bounding_box() else { return Some(region) };
        let transform = onto_pixmap.pre_translate(bounds.x(), bounds.y());
        resvg::render_node(child, transform, &mut pixmap.as_mut());
    }
    let ink = inked_pixels(&pixmap)?.transform(onto_pixmap.invert()?)?;
    ink.outset(reach, reach)?.intersect(&region)
}

/// The needed part of each filter of a tree.
pub struct FilterRegions {
    /// The canvas is one tile of a board.
    is_tile: bool,
    by_filter: HashMap<String, FilterRegion>,
    /// The pixels of the largest region.
    pub largest: f32,
}

impl FilterRegions {
    pub fn of(tree: &Tree, onto_canvas: Transform, canvas: Rect, is_tile: bool) -> FilterRegions {
        let mut regions = FilterRegions { is_tile, by_filter: HashMap::new(), largest: 0.0 };
        regions.collect(tree.root(), onto_canvas, Some(canvas));
        regions
    }

    /// The edits that replace each filter's region by the part of it that is needed.
    pub fn edits(&self, document: &Document) -> Option<Vec<SvgEdit>> {
        let mut edits = Vec::new();
        for element in document.descendants().filter(|node| node.has_tag_name("filter")) {
            let Some(region) = self.by_filter.get(element.attribute("id")?) else { continue };
            let needed = region.needed_or_speck()?;
            for attribute in element.attributes() {
                let value = match attribute.name() {
                    "x" => needed.x(),
                    "y" => needed.y(),
                    "width" => needed.width(),
                    "height" => needed.height(),
                    _ => continue,
                };
                edits.push(SvgEdit { range: attribute.range_value(), text: value.to_string() });
            }
        }
        Some(edits)
    }

    /// Notes the filters within a group. `seen` is the part of the canvas's pixels that matters,
    /// or `None` if all that the group draws may matter.
    fn collect(&mut self, group: &Group, onto_canvas: Transform, mut seen: Option<Rect>) {
        let onto_canvas = onto_canvas.pre_concat(group.transform());
        let Some(onto_group) = onto_canvas.invert() else { return };
        let (across, down) = onto_group.get_scale();
        // Each filter reads the output of the one before it, so needs spread from the last.
        for filter in group.filters().iter().rev() {
            let whole = filter.rect().to_rect();
            let reach = filter_reach(filter, across.max(down));
            let read = seen
                .zip(reach)
                .and_then(|(seen, reach)| seen.transform(onto_group)?.outset(reach, reach));
            seen = read.and_then(|read| read.transform(onto_canvas));
            let mut needed = read.map_or(Some(whole), |read| read.intersect(&whole));
            if let Some(region) = needed
                && let Some(reach) = reach
                && self.is_tile
                && seen.is_some_and(|seen| is_worth_searching(group, region, onto_canvas, seen))
            {
                needed = near_ink(group, region, reach, onto_canvas);
            }
            self.largest = self.largest.max(whole.transform(onto_canvas).map_or(0.0, area));

            let entry = self.by_filter.entry(filter.id().to_owned());
            let region = entry.or_insert(FilterRegion { whole, needed });
            if let Some(needed) = needed {
                region.needed = region.needed.map_or(Some(needed), |other| other.join(&needed));
            }
        }
        for child in group.children() {
            if let Node::Group(inner) = child {
                self.collect(inner, onto_canvas, seen);
            }
            // A mask or a pattern may share a filter, and needs all of it.
            child.subroots(|root| self.collect(root, onto_canvas, None));
        }
    }
}
