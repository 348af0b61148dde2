//! Reads the children of a column or a row, and measures those whose size is their own.

use svgtypes::{Length, LengthUnit};

use super::settings::{self, Alignment, Direction, FlowSettings};
use super::tree::{Child, ChildArea, ChildContent, Flow, SideLength};
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::face::state::DrawState;

impl<'a> Composer<'a> {
    /// Reads a group that has these settings. `state` is the one inside it.
    pub(super) fn gather_flow(
        &mut self,
        group: &Element<'a>,
        settings: FlowSettings,
        state: &DrawState<'a>,
    ) -> Flow<'a> {
        self.check_flow_values(group, state);
        let state = state_of_children(group, &settings, state);
        let mut children = Vec::new();
        for node in group.node.children().filter(is_svg) {
            let child = self.visit(node, &state, |composer, element, state| {
                composer.check_flow_values(element, state);
                let growth = settings::growth(element).unwrap_or(0.0);
                let content = composer.child_content(element, state, growth > 0.0)?;
                Some(Child { node, growth, content, area: ChildArea::default() })
            });
            children.extend(child.flatten());
        }
        Flow { settings, children }
    }

    fn check_flow_values(&mut self, element: &Element, state: &DrawState) {
        for (attribute, warning) in settings::unread_values(element, state) {
            self.report(warning, element.offset_of(attribute));
        }
    }

    /// What a child is to its flow, or `None` if it is empty.
    fn child_content(
        &mut self,
        child: &Element<'a>,
        state: &DrawState<'a>,
        grows: bool,
    ) -> Option<ChildContent<'a>> {
        if let Some(margin) = settings::backdrop_margin(child, state) {
            return Some(ChildContent::Backdrop(margin));
        }
        if let Some(settings) = FlowSettings::of(child, state) {
            let flow = self.gather_flow(child, settings, state);
            return (!flow.is_empty()).then_some(ChildContent::Flow(flow));
        }
        match child.name {
            "text" if self.wraps_in_flow(child, state) => {
                self.flow_text(child, state).map(|text| ChildContent::Text(Box::new(text)))
            }
            "g" if grows && is_empty(child) => Some(ChildContent::Spacer),
            "image" if !self.shows_art(child) => None,
            "rect" | "image" if is_stretchable(child, grows) => {
                self.check_blanks(child, state);
                let width = side_length(child, "width", state);
                let height = side_length(child, "height", state);
                let has_no_area = [width, height].contains(&SideLength::Units(0.0));
                (grows || !has_no_area).then_some(ChildContent::Stretchable { width, height })
            }
            _ => self.bounds_of(child, state).map(ChildContent::Fixed),
        }
    }
}

/// Whether an element has no element in it.
fn is_empty(element: &Element) -> bool {
    !element.node.children().any(|child| child.is_element())
}

/// The state that a flow hands to its children, where `state` is the one inside its group.
pub fn state_of_children<'a>(
    group: &Element<'a>,
    settings: &FlowSettings,
    state: &DrawState<'a>,
) -> DrawState<'a> {
    let mut state = *state;
    // A text in a column is as wide as the column, so it is its lines that `data-align` moves.
    if settings.direction == Direction::Column && group.get("text-anchor").is_none() {
        match settings.across {
            Some(Alignment::Start) => state.text.anchor = "start",
            Some(Alignment::Middle) => state.text.anchor = "middle",
            Some(Alignment::End) => state.text.anchor = "end",
            Some(Alignment::Spread) | None => {}
        }
    }
    // A text that is taller than its lines, as one that grows is, places them as the flow would.
    state.text.vertical_align = group.get("data-valign").unwrap_or_default();
    state
}

/// Whether a rectangle or a picture leaves its size to the flow. A picture that gives only one
/// side takes the other from its art.
fn is_stretchable(element: &Element, grows: bool) -> bool {
    let sides = ["width", "height"].map(|name| element.get(name).filter(|side| *side != "auto"));
    let has_share = sides.iter().flatten().any(|side| side.ends_with('%'));
    grows || has_share || (element.name == "rect" && sides.contains(&None))
}

fn side_length(element: &Element, name: &str, state: &DrawState) -> SideLength {
    match element.get(name).and_then(|text| text.parse::<Length>().ok()) {
        Some(share) if share.unit == LengthUnit::Percent => {
            SideLength::Share(share.number as f32 / 100.0)
        }
        Some(length) => SideLength::Units(state.resolve(length, 0.0)),
        None => SideLength::Unstated,
    }
}
