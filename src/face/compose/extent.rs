//! The area that an element takes, found without drawing it.

use kurbo::{Affine, BezPath, Cap, Join, Stroke, StrokeOpts};
use resvg::tiny_skia::Rect;
use roxmltree::Node;

use super::composer::Composer;
use crate::face::css::{Element, is_svg, linked_ids};
use crate::face::flow::FlowSettings;
use crate::face::outline::{self, affine};
use crate::face::state::DrawState;

/// Curves are followed to within this share of a stroke's width.
const STROKE_TOLERANCE: f64 = 0.1;
/// For that tolerance, a stroke counts as at least one part in this many of its shape's longer side.
const THINNEST_STROKE_PARTS: f64 = 100.0;

impl<'a> Composer<'a> {
    /// The box round an element, in the coordinates of its parent, unless it is empty. `state` is
    /// the one inside it.
    pub fn bounds_of(&mut self, element: &Element<'a>, state: &DrawState<'a>) -> Option<Rect> {
        outline::bounds(&self.areas_of(element, state))
    }

    /// The outline of each shape, stroke, picture and text in an element, in the coordinates of its
    /// parent. A picture and a text in a box count with all of their box.
    pub fn areas_of(&mut self, element: &Element<'a>, state: &DrawState<'a>) -> Vec<BezPath> {
        let mut areas = match element.name {
            "g" | "a" => match FlowSettings::of(element, state) {
                Some(settings) => rectangle(self.flow_bounds(element, settings, state)),
                None => self.areas_of_all(element.node.children().filter(is_svg), state),
            },
            "switch" => {
                let chosen = self.choose(element);
                self.areas_of_all(chosen.into_iter(), state)
            }
            "use" => self.areas_of_link(element, state),
            "svg" => rectangle(viewport_bounds(element, element, state)),
            "text" | "flowRoot" => rectangle(self.text_bounds(element, state)),
            "image" => rectangle(self.image_bounds(element, state)),
            _ => areas_of_shape(element, state),
        };
        if let Some(clip) = self.smaller_clip(element, state, &areas) {
            areas = clip;
        }
        if let Some(transform) = state.transform_of(element) {
            outline::transform_all(&mut areas, affine(transform));
        }
        areas
    }

    /// The outlines of an element's clip, if that leaves less than the element's `areas` take.
    fn smaller_clip(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        areas: &[BezPath],
    ) -> Option<Vec<BezPath>> {
        /// A circle that just fills a square picture is still the smaller.
        const SLACK: f32 = 1.01;
        let id = linked_ids("clip-path", element.get("clip-path")?).next()?;
        let clip = self.resolve(*self.nodes_by_id.get(id)?, state);
        let unclipped = outline::bounds(areas)?;
        let mut transform = state.transform_of(&clip).unwrap_or_default();
        if clip.get("clipPathUnits") == Some("objectBoundingBox") {
            transform = transform
                .pre_translate(unclipped.x(), unclipped.y())
                .pre_scale(unclipped.width(), unclipped.height());
        }
        let root_state = self.root_state;
        let mut clip_areas = self.areas_of_all(clip.node.children().filter(is_svg), &root_state);
        outline::transform_all(&mut clip_areas, affine(transform));
        let clipped = outline::bounds(&clip_areas)?;
        let is_smaller =
            clipped.width() * clipped.height() <= unclipped.width() * unclipped.height() * SLACK;
        is_smaller.then_some(clip_areas)
    }

    fn areas_of_all(
        &mut self,
        nodes: impl Iterator<Item = Node<'a, 'a>>,
        state: &DrawState<'a>,
    ) -> Vec<BezPath> {
        let mut areas = Vec::new();
        for node in nodes {
            areas.extend(self.visit(node, state, Composer::areas_of).unwrap_or_default());
        }
        areas
    }

    fn areas_of_link(&mut self, link: &Element<'a>, state: &DrawState<'a>) -> Vec<BezPath> {
        let Some(target) = self.target_of(link.node) else {
            // Drawing it reports the broken link.
            self.draw_use(link, state, None);
            return Vec::new();
        };
        let mut areas = if matches!(target.tag_name().name(), "symbol" | "svg") {
            rectangle(viewport_bounds(&self.resolve(target, state), link, state))
        } else {
            self.areas_of_all([target].into_iter(), state)
        };
        let [x, y] = ["x", "y"].map(|name| f64::from(state.coordinate_or_zero(link, name)));
        outline::transform_all(&mut areas, Affine::translate((x, y)));
        areas
    }
}

/// The outline of a box as a list of areas, which is empty if there is no box.
pub(super) fn rectangle(bounds: Option<Rect>) -> Vec<BezPath> {
    let Some(bounds) = bounds else { return Vec::new() };
    let [left, top, right, bottom] =
        [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
    vec![kurbo::Shape::to_path(&kurbo::Rect::new(left, top, right, bottom), 0.0)]
}

/// The box of an inner `<svg>` or a `<symbol>`. The size of the `<use>` that shows it wins.
fn viewport_bounds(viewport: &Element, link: &Element, state: &DrawState) -> Option<Rect> {
    let side = |name| state.coordinate(link, name).or(state.coordinate(viewport, name));
    Rect::from_xywh(
        state.coordinate_or_zero(viewport, "x"),
        state.coordinate_or_zero(viewport, "y"),
        side("width").unwrap_or(state.viewport.width),
        side("height").unwrap_or(state.viewport.height),
    )
}

/// The outline of a shape, and that of its stroke if it has one.
fn areas_of_shape(shape: &Element, state: &DrawState) -> Vec<BezPath> {
    let Some(outline) = outline::of_shape(shape, state) else { return Vec::new() };
    let is_zero = |name: &&str| state.coordinate(shape, name) == Some(0.0);
    if outline.is_empty() || !outline.is_finite() || ["width", "height", "r"].iter().any(is_zero) {
        return Vec::new();
    }
    let width = f64::from(2.0 * state.paint.stroke_reach());
    if !width.is_normal() {
        return vec![outline];
    }
    // A stroke that is nothing beside its shape would be followed in countless steps.
    let thinnest = outline.control_box().size().max_side() / THINNEST_STROKE_PARTS;
    let tolerance = STROKE_TOLERANCE * width.max(thinnest);
    let style = Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Round);
    let stroke = kurbo::stroke(&outline, &style, &StrokeOpts::default(), tolerance);
    vec![outline, stroke].into_iter().filter(|area| !area.is_empty()).collect()
}
