//! Draws a column or a row, with each child where it has been placed.

use resvg::tiny_skia::Rect;

use super::gather::state_of_children;
use super::overflow::Overflow;
use super::settings::FlowSettings;
use super::solve::{Solution, solve};
use super::tree::{Child, ChildContent, Flow, TextSetting};
use crate::diag::{Code, Diagnostic, excerpt};
use crate::face::compose::Composer;
use crate::face::css::{Element, means_on};
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::{ChildPlacement, Extent};
use crate::face::rendered::GroupFontSize;
use crate::face::state::DrawState;
use crate::units::Mm;

/// The longest chain of flows in which each waits for the next to be placed.
const MOST_FLOWS_IN_WAIT: usize = 4;

impl<'a> Composer<'a> {
    /// Draws the children of a group that has these settings. `state` is the one inside it.
    pub fn draw_flow(
        &mut self,
        group: &Element<'a>,
        settings: FlowSettings,
        state: &DrawState<'a>,
    ) {
        let mut flow = self.gather_flow(group, settings, state);
        if flow.is_empty() {
            return;
        }
        let Solution { setting, overflow, .. } = self.place_flow(group, &mut flow);
        if let Some(overflow) = overflow {
            self.report_overflow(group, &flow, overflow, state);
        } else if let Some(name) = same_size_group(group, &flow) {
            // What the cards of a deck share is the factor of all the flow's font sizes.
            self.output.fitted_sizes.push(GroupFontSize { group: name, font_size: setting.scale });
        }

        // What lies before and after is the same on many cards, and stays in layers of its own.
        self.end_layer();
        let (x, y) = flow.origin();
        let mut state = *state;
        // Text that does not fit has been reported, so it is not also said to cross the cut.
        state.may_bleed |= overflow.is_some();
        self.moved(x, y, &state, |composer, state| {
            composer.draw_flow_children(group, flow, setting, state);
        });
        self.end_layer();
    }

    /// Places the children of a flow, and notes where.
    fn place_flow(&mut self, group: &Element<'a>, flow: &mut Flow<'a>) -> Solution {
        // Flows may avoid each other's children. The one that is met again goes without its shapes.
        let id = group.node.id();
        if !self.flows_in_wait.contains(&id) && self.flows_in_wait.len() < MOST_FLOWS_IN_WAIT {
            self.flows_in_wait.push(id);
            let was_measuring = std::mem::replace(&mut self.is_measuring_shapes, false);
            flow.visit_texts((0.0, 0.0), &mut |text, _| self.find_avoided_shapes(text, group.node));
            self.is_measuring_shapes = was_measuring;
            self.flows_in_wait.pop();
        }
        let size_cap = same_size_group(group, flow).and_then(|name| self.size_cap(&name));
        let solution = solve(flow, size_cap.unwrap_or(1.0));
        self.note_placements(flow, flow.origin());
        solution
    }

    /// Places the children of a flow before it is drawn, for an element that refers to one of them.
    pub fn place_flow_early(
        &mut self,
        group: &Element<'a>,
        settings: FlowSettings,
        state: &DrawState<'a>,
    ) {
        let mut flow = self.gather_flow(group, settings, state);
        self.place_flow(group, &mut flow);
    }

    fn note_placements(&mut self, flow: &Flow, (x, y): (f32, f32)) {
        for child in &flow.children {
            let in_flow = flow.placement_of(child);
            let in_group = ChildPlacement { x: x + in_flow.x, y: y + in_flow.y, ..in_flow };
            self.placements.insert(child.node.id(), in_group);
            if let ChildContent::Flow(inner) = &child.content {
                self.note_placements(inner, (0.0, 0.0));
            }
        }
    }

    /// The box that a flow takes, in its group's own coordinates, unless it is empty.
    pub fn flow_bounds(
        &mut self,
        group: &Element<'a>,
        settings: FlowSettings,
        state: &DrawState<'a>,
    ) -> Option<Rect> {
        let mut flow = self.gather_flow(group, settings, state);
        if flow.is_empty() {
            return None;
        }
        settings.bounds.or_else(|| {
            let area = solve(&mut flow, 1.0).area;
            Rect::from_xywh(0.0, 0.0, area.width, area.height)
        })
    }

    /// Draws the children of a flow that has been placed. `state` is the one inside the group, with
    /// the flow's top left as its origin.
    fn draw_flow_children(
        &mut self,
        group: &Element<'a>,
        flow: Flow<'a>,
        setting: TextSetting,
        state: &DrawState<'a>,
    ) {
        let state = state_of_children(group, &flow.settings, state);
        let placements: Vec<ChildPlacement> =
            flow.children.iter().map(|child| flow.placement_of(child)).collect();
        for (Child { node, content, .. }, placement) in flow.children.into_iter().zip(placements) {
            let size = placement.size.unwrap_or_default();
            self.moved(placement.x, placement.y, &state, |composer, state| {
                composer.visit(node, state, |composer, element, state| {
                    composer.draw_flow_child(element, content, size, setting, state);
                });
            });
        }
    }

    fn draw_flow_child(
        &mut self,
        element: &Element<'a>,
        content: ChildContent<'a>,
        size: Extent,
        setting: TextSetting,
        state: &DrawState<'a>,
    ) {
        if matches!(content, ChildContent::Text(_) | ChildContent::Flow(_)) {
            self.note_part(element, state, Some(size));
        }
        match content {
            ChildContent::Text(text) => {
                self.draw_flow_text(element, *text, size, setting.scale, state);
            }
            ChildContent::Flow(inner) => self.in_group(element, None, |composer| {
                composer.draw_flow_children(element, inner, setting, state);
            }),
            ChildContent::Fixed(_) => self.draw_element(element, state, None),
            ChildContent::Stretchable { .. } | ChildContent::Backdrop(_) => {
                self.draw_element(&self.stretched(element, size), state, None);
            }
            ChildContent::Spacer => {}
        }
    }

    /// An element that fills a box of this size at the origin.
    pub fn stretched(&self, element: &Element<'a>, size: Extent) -> Element<'a> {
        let mut sized = element.clone();
        let sides = [("x", 0.0), ("y", 0.0), ("width", size.width), ("height", size.height)];
        for (name, length) in sides {
            sized.set(name, self.cascade.keep(&length.to_string()));
        }
        sized
    }

    /// Reports the longest text of a flow, which is the likeliest cause and the best to shorten.
    fn report_overflow(
        &mut self,
        group: &Element,
        flow: &Flow,
        overflow: Overflow,
        state: &DrawState,
    ) {
        let direction = flow.settings.direction;
        let name = overflow.wordless_part.unwrap_or(direction).name();
        let texts = if overflow.wordless_part.is_some() { Vec::new() } else { flow.texts() };
        let longest = texts.iter().map(|text| text.words()).max_by_key(|words| words.len());
        let Overflow { measure, needed, room, .. } = overflow;
        let article = if name == direction.name() { "this" } else { "a nested" };
        let printed = |length: f32| Mm(f64::from(length * state.mm_per_unit()));
        let lack = format!("needs {} of {measure}, and has {}", printed(needed), printed(room));
        let error = match longest {
            Some(words) => {
                let quoted = excerpt(words, QUOTED_CHARS);
                Diagnostic::new(Code::TextOverflow, format!("\"{quoted}\" does not fit its {name}"))
                    .note(format!("with its texts at their smallest, the {name} {lack}"))
                    .hint(format!(
                        "shorten the text, enlarge the {name}, or lower its `data-min-size`"
                    ))
            }
            None => {
                let message = format!("what is in {article} {name} does not fit");
                Diagnostic::new(Code::TextOverflow, message)
                    .note(format!("the {name} {lack}"))
                    .hint(format!("enlarge the {name}, or let it wrap with data-wrap=\"true\""))
            }
        };
        let offset = group.offset_of(direction.attribute());
        self.report_about(longest.unwrap_or_default(), error, offset);
    }
}

/// The name under which a flow has one size of text on every card. It has one if `data-same-size` is
/// on for the flow itself, or for a group or a text in it.
fn same_size_group(group: &Element, flow: &Flow) -> Option<String> {
    let texts = flow.texts();
    let groups = group.node.descendants().filter(|node| node.has_tag_name("g"));
    let mut nodes = groups.chain(texts.iter().map(|text| text.node));
    let name =
        nodes.find_map(|node| node.attribute("data-same-size").filter(|value| means_on(value)))?;
    let attribute = flow.settings.direction.attribute();
    Some(match name.trim() {
        "" | "true" => format!("{attribute} {}", group.get(attribute).unwrap_or_default()),
        name => format!("{attribute} {name}"),
    })
}
