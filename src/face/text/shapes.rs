//! Finds the shapes that a text fills or keeps clear of: those of `data-shape` and `data-avoid`,
//! and those that Inkscape saves as `shape-inside`, `shape-subtract` or a `<flowRegion>`.

use kurbo::BezPath;
use resvg::tiny_skia::Rect;
use roxmltree::Node;

use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg, linked_ids};
use crate::face::fault::QUOTED_CHARS;
use crate::face::outline::{self, affine};
use crate::face::state::DrawState;
use crate::limits;
use crate::text::{Region, RegionShape};

/// How far a text stays from a shape unless it says otherwise, in ems.
const CLEARANCE: f32 = 0.4;
/// Inside a shape, the clearance is at most this share of the shape's shorter side.
const MOST_PADDING_SHARE: f32 = 0.05;

/// The shapes that Inkscape flows a text into.
pub enum FlowedInto {
    Rectangle(Rect),
    Shapes(Vec<RegionShape>),
}

fn links_in(value: &str) -> impl Iterator<Item = &str> {
    value.split([' ', ',', '\n', '\t']).filter(|link| !link.is_empty())
}

/// The ids in a value such as `#portrait #badge`. A value of any other kind has none.
pub fn listed_ids(value: Option<&str>) -> Vec<&str> {
    let ids = links_in(value.unwrap_or_default()).map(|link| link.strip_prefix('#'));
    // A bare "#" is what a left-out field makes of `#{{ shape }}`.
    ids.filter(|id| *id != Some("")).collect::<Option<_>>().unwrap_or_default()
}

fn is_even_odd(shape: &Element) -> bool {
    shape.get("fill-rule") == Some("evenodd")
}

/// A length that is not negative, if the element gives one.
fn distance(element: &Element, name: &str, state: &DrawState) -> Option<f32> {
    state.coordinate(element, name).filter(|length| *length >= 0.0 && length.is_finite())
}

/// Refuses a region that would take too long to fill.
pub fn within_limit(region: Region) -> Fallible<Region> {
    if region.edge_count() <= limits::SHAPE_EDGES {
        return Ok(region);
    }
    let message =
        format!("the shapes round this text have more than {} edges", limits::SHAPE_EDGES);
    Err(Diagnostic::limit(message).hint("name a simpler shape with fill=\"none\" in their place"))
}

impl<'a> Composer<'a> {
    /// The elements that an attribute lists, with each that a loop has given the same id. It warns
    /// of an id that the template never gives.
    fn listed_nodes(
        &mut self,
        text: &Element<'a>,
        attribute: &str,
        value: Option<&'a str>,
    ) -> Vec<Node<'a, 'a>> {
        let ids = listed_ids(value);
        if ids.is_empty() {
            self.check_bare_ids(text, attribute, value.unwrap_or_default());
        }
        let mut nodes = Vec::new();
        for id in ids {
            if self.nodes_by_id.contains_key(id) {
                let elements = text.node.document().descendants().filter(is_svg);
                nodes.extend(elements.filter(|node| node.attribute("id") == Some(id)));
            } else if attribute == "data-shape" || !(self.request.is_in_template)(id) {
                let quoted = excerpt(id, QUOTED_CHARS);
                let message =
                    format!("`{attribute}` links to `#{quoted}`, and nothing has that id");
                let warning = Diagnostic::new(Code::IgnoredSvg, message).hint(self.suggest_id(id));
                self.report_about(id, warning, text.offset_of(attribute));
            }
        }
        nodes
    }

    /// Warns of an attribute that names an element, but not as `#id`.
    fn check_bare_ids(&mut self, text: &Element, attribute: &str, value: &str) {
        let mut bare_ids =
            links_in(value).map(|link| link.trim_start_matches("url(").trim_matches(['#', ')']));
        let Some(id) = bare_ids.find(|id| self.nodes_by_id.contains_key(id)) else { return };
        let quoted = excerpt(id, QUOTED_CHARS);
        let warning = Diagnostic::new(Code::IgnoredSvg, format!("this `{attribute}` does nothing"))
            .hint(format!("write each id with a # before it, as in \"#{quoted}\""));
        self.report(warning, text.offset_of(attribute));
    }

    /// The shapes that `measure` finds. A text that is itself being measured as a shape gets none,
    /// since two texts may avoid each other.
    fn measuring<T>(&mut self, measure: impl FnOnce(&mut Self) -> Vec<T>) -> Vec<T> {
        if std::mem::replace(&mut self.is_measuring_shapes, true) {
            return Vec::new();
        }
        let shapes = measure(self);
        self.is_measuring_shapes = false;
        shapes
    }

    /// The shapes of `data-avoid`, which a group may give, in the coordinates inside `viewer`.
    /// That is the text, or the flow that it is in, whose other children keep clear of it anyway.
    pub fn avoided_shapes(
        &mut self,
        text: &Element<'a>,
        state: &DrawState<'a>,
        viewer: Node<'a, 'a>,
    ) -> Vec<RegionShape> {
        let value = text.node.ancestors().find_map(|node| node.attribute("data-avoid"));
        let mut nodes = self.listed_nodes(text, "data-avoid", value);
        nodes.retain(|node| node.ancestors().all(|ancestor| ancestor != viewer));
        let gap = distance(text, "data-gap", state).unwrap_or(CLEARANCE * state.font.size);
        self.measuring(|composer| {
            let mut shapes = Vec::new();
            for node in nodes {
                let located = composer.locate(node);
                if located.is_displayed {
                    let areas = composer.areas_seen_from(&located, viewer, state);
                    shapes.push(RegionShape::new(&areas, is_even_odd(&located.element), gap));
                }
            }
            shapes
        })
    }

    /// The shapes of `data-shape`, in the text's coordinates.
    pub(super) fn filled_shapes(
        &mut self,
        text: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Vec<RegionShape> {
        let nodes = self.listed_nodes(text, "data-shape", text.get("data-shape"));
        self.measuring(|composer| {
            let mut shapes = Vec::new();
            for node in nodes {
                let located = composer.locate(node);
                let areas = composer.areas_seen_from(&located, text.node, state);
                let bounds = outline::bounds(&areas);
                let shorter_side = bounds.map_or(0.0, |bounds| bounds.width().min(bounds.height()));
                let usual = (CLEARANCE * state.font.size).min(MOST_PADDING_SHARE * shorter_side);
                let padding = distance(text, "data-padding", state).unwrap_or(usual);
                shapes.push(RegionShape::new(&areas, is_even_odd(&located.element), padding));
            }
            shapes
        })
    }

    /// The elements that a property links to, and those in a `<flowRoot>`'s child of this name.
    /// Inkscape leaves a broken link behind when a text is taken out of its frame.
    fn inkscape_nodes(
        &self,
        text: &Element<'a>,
        property: &str,
        region_name: &str,
    ) -> Vec<Node<'a, 'a>> {
        let ids = linked_ids("shape-inside", text.get(property).unwrap_or_default());
        let linked = ids.filter_map(|id| self.nodes_by_id.get(id).copied());
        let regions = text.node.children().filter(|child| child.tag_name().name() == region_name);
        let held = regions.flat_map(|region| region.children().filter(is_svg));
        linked.chain(held.map(|shape| self.target_of(shape).unwrap_or(shape))).collect()
    }

    /// What Inkscape flows a text into, if anything. Its shapes are in the text's coordinates,
    /// wherever they stand in the file.
    pub(super) fn flowed_into(
        &mut self,
        text: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Option<FlowedInto> {
        let nodes = self.inkscape_nodes(text, "shape-inside", "flowRegion");
        if nodes.is_empty() && text.name != "flowRoot" {
            return None;
        }
        let padding = state.coordinate_or_zero(text, "shape-padding");
        let mut outlines: Vec<(BezPath, bool)> = Vec::new();
        for shape in nodes.into_iter().map(|node| self.resolve(node, state)) {
            let transform = affine(state.transform_of(&shape).unwrap_or_default());
            if let Some(outline) = outline::of_shape(&shape, state).filter(BezPath::is_finite) {
                outlines.push((transform * outline, is_even_odd(&shape)));
            }
        }
        if let [(outline, _)] = &outlines[..]
            && outline::is_rectangle(outline)
            && let Some(inset) =
                outline::bounds(std::slice::from_ref(outline))?.inset(padding, padding)
        {
            return Some(FlowedInto::Rectangle(inset));
        }
        let shape =
            |(outline, is_even_odd)| RegionShape::new(&[outline], is_even_odd, padding.max(0.0));
        Some(FlowedInto::Shapes(outlines.into_iter().map(shape).collect()))
    }

    /// The shapes that Inkscape takes out of a text's frame.
    pub(super) fn subtracted_shapes(
        &mut self,
        text: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Vec<RegionShape> {
        let nodes = self.inkscape_nodes(text, "shape-subtract", "flowRegionExclude");
        self.measuring(|composer| {
            let mut shapes = Vec::new();
            for node in nodes {
                let shape = composer.resolve(node, state);
                let margin_of = |element: &Element| distance(element, "shape-margin", state);
                let margin = margin_of(&shape).or(margin_of(text)).unwrap_or(0.0);
                let inside = DrawState { paint: composer.locate(node).state.paint, ..*state };
                let areas = composer.areas_of(&shape, &inside);
                shapes.push(RegionShape::new(&areas, is_even_odd(&shape), margin));
            }
            shapes
        })
    }
}
