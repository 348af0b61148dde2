//! Finds what does not fit a flow whose children have been placed.

use super::settings::{Direction, Edges};
use super::tree::{Child, ChildArea, ChildContent, Flow, TextSetting};

/// Children still fit if they need this many times their room, which forgives rounding.
const SLACK: f32 = 1.001;

/// What does not fit a flow. Lengths are in user units.
#[derive(Clone, Copy)]
pub struct Overflow {
    /// "width" or "height".
    pub measure: &'static str,
    pub needed: f32,
    pub room: f32,
    /// The direction of the flow that is too narrow, if it has no text that could be to blame.
    pub wordless_part: Option<Direction>,
}

impl Overflow {
    fn of(measure: &'static str, needed: f32, room: f32) -> Option<Overflow> {
        (needed > room * SLACK).then_some(Overflow { measure, needed, room, wordless_part: None })
    }
}

/// What does not fit a flow that lies in `area`, or any flow within it.
pub fn overflow(flow: &Flow, area: ChildArea, setting: TextSetting) -> Option<Overflow> {
    let settings = &flow.settings;
    let is_row = settings.direction == Direction::Row;
    // A shape that is too broad for its flow, such as a banner into the bleed, pushes nothing out.
    let counts = |child: &&Child, is_along: bool| {
        let is_shape =
            matches!(child.content, ChildContent::Fixed(_) | ChildContent::Stretchable { .. });
        child.is_shown() && (is_along || settings.wraps || !is_shape)
    };
    let spanned = |is_along: bool| {
        let counted = flow.children.iter().filter(|child| counts(child, is_along));
        counted.map(|child| child.area).reduce(ChildArea::joined).unwrap_or_default()
    };
    let Edges { top, right, bottom, left } = settings.padding;
    let needed_height = spanned(!is_row).height + top + bottom;
    if let Some(too_tall) = Overflow::of("height", needed_height, area.height) {
        return Some(too_tall);
    }
    let needed_width = spanned(is_row).width + left + right;
    if let Some(too_wide) = Overflow::of("width", needed_width, area.width) {
        let wordless_part = flow.texts().is_empty().then_some(settings.direction);
        return Some(Overflow { wordless_part, ..too_wide });
    }
    flow.children.iter().find_map(|child| overflow_of_child(child, setting))
}

/// What does not fit the area that a child has been given.
fn overflow_of_child(child: &Child, setting: TextSetting) -> Option<Overflow> {
    match &child.content {
        ChildContent::Flow(inner) => overflow(inner, child.area, setting),
        ChildContent::Text(text) => {
            let ChildArea { width, height, .. } = child.area;
            let needed = text.size(width, setting.scale, setting.wrap);
            let too_wide = Overflow::of("width", needed.width, width);
            // A row that is too low stretches its texts to its own height, and so hides theirs.
            let too_tall = Overflow::of("height", needed.height, height);
            too_wide.or(too_tall)
        }
        _ => None,
    }
}
