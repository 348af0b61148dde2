//! The attributes of a column or a row, and of its children.

use resvg::tiny_skia::Rect;
use roxmltree::Node;
use svgtypes::LengthListParser;

use crate::diag::{Code, Diagnostic, excerpt};
use crate::face::css::Element;
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::parse_box;
use crate::face::state::DrawState;

/// The attributes that act in a column or a row, each without its `data-`.
pub const FLOW_ATTRIBUTES: [&str; 6] = ["gap", "padding", "wrap", "align", "grow", "backdrop"];

/// The way in which the children follow one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Column,
    Row,
}

impl Direction {
    pub fn attribute(self) -> &'static str {
        match self {
            Direction::Column => "data-column",
            Direction::Row => "data-row",
        }
    }

    pub fn name(self) -> &'static str {
        self.attribute().trim_start_matches("data-")
    }
}

/// Where children lie in their room, across the card or down it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    Start,
    Middle,
    End,
    /// The first is at the start and the last at the end, with equal gaps between.
    Spread,
}

/// A length on each side of a box, in user units.
#[derive(Clone, Copy, Default)]
pub struct Edges {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

/// How a column or a row lays out its children.
#[derive(Clone, Copy)]
pub struct FlowSettings {
    pub direction: Direction,
    /// The box to lay them out in. A nested group has none, and takes what they need.
    pub bounds: Option<Rect>,
    /// The gap between a child and the one below it.
    pub gap_down: f32,
    /// The gap between a child and the one beside it.
    pub gap_across: f32,
    pub padding: Edges,
    pub wraps: bool,
    pub across: Option<Alignment>,
    pub down: Option<Alignment>,
}

impl FlowSettings {
    /// The settings of a group, if it is a column or a row.
    pub fn of(group: &Element, state: &DrawState) -> Option<FlowSettings> {
        let (direction, bounds) = direction_and_box(group.node)?;
        let gaps = gaps(group, state).unwrap_or_default();
        Some(FlowSettings {
            direction,
            bounds,
            gap_down: gaps.top,
            gap_across: gaps.left,
            padding: padding(group, state).unwrap_or_default(),
            wraps: group.is_on("data-wrap") && group.get("data-wrap") != Some("nowrap"),
            across: group.get("data-align").and_then(alignment_across),
            down: group.get("data-valign").and_then(alignment_down),
        })
    }

    /// Where the children lie along the flow.
    pub fn main_alignment(&self) -> Option<Alignment> {
        match self.direction {
            Direction::Column => self.down,
            Direction::Row => self.across,
        }
    }

    /// Where the children lie at right angles to the flow.
    pub fn cross_alignment(&self) -> Option<Alignment> {
        match self.direction {
            Direction::Column => self.across,
            Direction::Row => self.down,
        }
    }

    /// Whether a node is a column or a row, or lies in one.
    pub fn surrounds(node: Node) -> bool {
        node.ancestors()
            .any(|ancestor| stated_directions(ancestor).any(|(_, text)| parse_box(text).is_some()))
    }
}

/// The `data-column` and the `data-row` of a group, whatever they say.
fn stated_directions<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = (Direction, &'a str)> {
    let is_group = node.tag_name().name() == "g";
    let directions = [Direction::Column, Direction::Row].into_iter().filter(move |_| is_group);
    directions.filter_map(move |direction| {
        let value = node.attribute(direction.attribute())?;
        Some((direction, value))
    })
}

/// The direction and the box of a group that is a flow. Its `data-column` or `data-row` is a box, or
/// is blank within another flow. Any other value is the designer's own, and does nothing.
fn direction_and_box(group: Node) -> Option<(Direction, Option<Rect>)> {
    stated_directions(group).find_map(|(direction, text)| {
        let bounds = parse_box(text);
        let is_nested = || text.trim().is_empty() && FlowSettings::surrounds(group);
        (bounds.is_some() || is_nested()).then_some((direction, bounds))
    })
}

fn alignment_across(word: &str) -> Option<Alignment> {
    match word {
        "start" => Some(Alignment::Start),
        "middle" => Some(Alignment::Middle),
        "end" => Some(Alignment::End),
        "spread" => Some(Alignment::Spread),
        _ => None,
    }
}

fn alignment_down(word: &str) -> Option<Alignment> {
    match word {
        "top" => Some(Alignment::Start),
        "bottom" => Some(Alignment::End),
        word => alignment_across(word),
    }
}

/// Reads one to four lengths as CSS does: clockwise from the top, with each that is left out
/// equal to the one opposite.
fn parse_edges(text: &str, state: &DrawState) -> Option<Edges> {
    let lengths = LengthListParser::from(text).map(|length| Some(state.resolve(length.ok()?, 0.0)));
    let lengths: Vec<f32> = lengths.collect::<Option<_>>()?;
    if text.contains('%') || lengths.iter().any(|length| !length.is_finite()) {
        return None;
    }
    let [top, right, bottom, left] = match lengths[..] {
        [all] => [all; 4],
        [top, right] => [top, right, top, right],
        [top, right, bottom] => [top, right, bottom, right],
        [top, right, bottom, left] => [top, right, bottom, left],
        _ => return None,
    };
    Some(Edges { top, right, bottom, left })
}

/// Reads `data-gap`, which is one length or two. A gap may be negative, so that children overlap.
fn gaps(group: &Element, state: &DrawState) -> Option<Edges> {
    let text = group.get("data-gap")?;
    let has_third_length = LengthListParser::from(text).nth(2).is_some();
    if has_third_length { None } else { parse_edges(text, state) }
}

fn padding(group: &Element, state: &DrawState) -> Option<Edges> {
    let padding = parse_edges(group.get("data-padding")?, state)?;
    let Edges { top, right, bottom, left } = padding;
    [top, right, bottom, left].iter().all(|length| *length >= 0.0).then_some(padding)
}

/// A child's `data-grow`, which is its share of the room that is left.
pub fn growth(child: &Element) -> Option<f32> {
    match child.node.attribute("data-grow")?.trim() {
        "" | "true" => Some(1.0),
        text => text.parse().ok().filter(|share: &f32| share.is_finite() && *share >= 0.0),
    }
}

/// The margin of a child that is a backdrop.
pub fn backdrop_margin(child: &Element, state: &DrawState) -> Option<Edges> {
    if !matches!(child.name, "rect" | "image" | "svg" | "use") {
        return None;
    }
    match child.node.attribute("data-backdrop")?.trim() {
        "" => Some(Edges::default()),
        text => parse_edges(text, state),
    }
}

/// A warning for each attribute of a flow, or of a child of one, whose value cannot be read.
pub fn unread_values(element: &Element, state: &DrawState) -> Vec<(&'static str, Diagnostic)> {
    let is_flow = direction_and_box(element.node).is_some();
    let has_alignment = element.get("data-align").and_then(alignment_across).is_some();
    let attributes = [
        ("data-column", is_flow, "\"x y width height\" on a <g>, or \"\" within another"),
        ("data-row", is_flow, "\"x y width height\" on a <g>, or \"\" within another"),
        ("data-gap", gaps(element, state).is_some(), "one length, or one down and one across"),
        ("data-padding", padding(element, state).is_some(), "one to four lengths from 0"),
        ("data-align", has_alignment, "start, middle, end or spread"),
        ("data-grow", growth(element).is_some(), "a number from 0"),
        (
            "data-backdrop",
            backdrop_margin(element, state).is_some(),
            "one to four lengths, on a <rect> or an <image>",
        ),
    ];
    let mut warnings = Vec::new();
    for (name, is_read, expected) in attributes {
        if !is_read && let Some(value) = element.get(name) {
            let message = format!("`{name}` cannot be \"{}\"", excerpt(value, QUOTED_CHARS));
            let warning = Diagnostic::new(Code::IgnoredSvg, message)
                .note("it is left out")
                .hint(format!("write {expected}"));
            warnings.push((name, warning));
        }
    }
    warnings
}
