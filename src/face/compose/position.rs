//! Finds where an element lies, for another element that refers to it.

use kurbo::BezPath;
use resvg::tiny_skia::{Rect, Transform};
use roxmltree::Node;

use super::composer::{Composer, DEFINITIONS};
use super::extent::rectangle;
use super::reuse::inside_viewport;
use crate::face::css::Element;
use crate::face::flow::FlowSettings;
use crate::face::outline::{self, affine};
use crate::face::state::DrawState;

/// An element as a walk from the root finds it.
pub struct Located<'a> {
    pub element: Element<'a>,
    /// The state inside the element.
    pub state: DrawState<'a>,
    /// The transform that is in force outside the element.
    pub outer: Transform,
    /// Neither the element nor any around it has `display: none`.
    pub is_displayed: bool,
}

/// Whether an element is drawn only where something links to it.
fn is_definition(node: Node) -> bool {
    let mut names = node.ancestors().map(|ancestor| ancestor.tag_name().name());
    names.any(|name| name == "defs" || DEFINITIONS.contains(&name))
}

impl<'a> Composer<'a> {
    /// Walks from the root down to an element. A column or a row on the way is laid out, if it has
    /// not been yet.
    pub fn locate(&mut self, node: Node<'a, 'a>) -> Located<'a> {
        let mut state = self.root_state;
        let mut is_displayed = true;
        let ancestors: Vec<Node> = node.ancestors().skip(1).filter(Node::is_element).collect();
        for (depth, ancestor) in ancestors.into_iter().rev().enumerate() {
            let around = self.step_into(ancestor, state);
            state = around.state;
            is_displayed &= around.is_displayed;
            if around.element.name == "svg" && depth > 0 {
                state = inside_viewport(&around.element, &state, None, None).unwrap_or(state);
            }
            if let Some(settings) = FlowSettings::of(&around.element, &state)
                && !ancestor.children().any(|child| self.placements.contains_key(&child.id()))
            {
                self.place_flow_early(&around.element, settings, &state);
            }
        }
        let located = self.step_into(node, state);
        Located { is_displayed: is_displayed && located.is_displayed, ..located }
    }

    /// Locates an element, where `outer` is the state inside its parent.
    fn step_into(&self, node: Node<'a, 'a>, mut outer: DrawState<'a>) -> Located<'a> {
        if let Some(placement) = self.placements.get(&node.id()) {
            outer.transform = outer.transform.pre_translate(placement.x, placement.y);
        }
        let element = self.resolve(node, &outer);
        Located {
            state: outer.inside(&element),
            outer: outer.transform,
            is_displayed: element.get("display") != Some("none"),
            element,
        }
    }

    /// The outlines of an element, in the coordinates inside `viewer`: the text or the flow that
    /// refers to it. `shown_in` is the state in which the viewer is being drawn.
    pub fn areas_seen_from(
        &mut self,
        located: &Located<'a>,
        viewer: Node<'a, 'a>,
        shown_in: &DrawState,
    ) -> Vec<BezPath> {
        let shape = located.element.node;
        let (mut areas, shape_to_piece) = self.placed_areas(located);
        let stands_beside_viewer =
            shape.parent().is_some_and(|parent| viewer.ancestors().any(|outer| outer == parent));
        if is_definition(shape) && !stands_beside_viewer {
            // A mere definition lies nowhere, so it is taken to be in the viewer's coordinates.
            return areas;
        }
        // What one <use> shows together keeps its places, wherever it is shown.
        let is_left_behind = shown_in.reused.is_some_and(|reused| {
            !is_definition(shape) && shape.ancestors().all(|outer| outer.id() != reused)
        });
        let viewer_to_piece =
            if is_left_behind { shown_in.transform } else { self.locate(viewer).state.transform };
        let piece_to_viewer = affine(viewer_to_piece.invert().unwrap_or_default());
        outline::transform_all(&mut areas, piece_to_viewer * affine(shape_to_piece));
        areas
    }

    /// The outlines of an element at the size that its flow gives it, if one does, and the
    /// transform from their coordinates to the piece's.
    fn placed_areas(&mut self, located: &Located<'a>) -> (Vec<BezPath>, Transform) {
        let Located { element, state, outer, .. } = located;
        match self.placements.get(&element.node.id()).and_then(|placement| placement.size) {
            None => (self.areas_of(element, state), *outer),
            Some(size) if matches!(element.name, "rect" | "image") => {
                (self.areas_of(&self.stretched(element, size), state), *outer)
            }
            Some(size) => {
                (rectangle(Rect::from_xywh(0.0, 0.0, size.width, size.height)), state.transform)
            }
        }
    }
}
