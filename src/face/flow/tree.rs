//! A column or a row with its children, measured but not yet placed.

use resvg::tiny_skia::Rect;
use roxmltree::Node;

use super::settings::{Edges, FlowSettings};
use crate::face::geometry::{ChildPlacement, Extent};
use crate::face::text::FlowText;
use crate::text::Wrap;

/// How the texts of a flow are set.
#[derive(Clone, Copy, PartialEq)]
pub struct TextSetting {
    /// The factor of their sizes. A text that may not shrink so far stops at its own least.
    pub scale: f32,
    pub wrap: Wrap,
}

/// A column or a row.
pub struct Flow<'a> {
    pub settings: FlowSettings,
    /// In the order in which they are drawn. Those that are empty are left out.
    pub children: Vec<Child<'a>>,
}

/// An element that a flow places.
pub struct Child<'a> {
    pub node: Node<'a, 'a>,
    /// Its share of the room that is left.
    pub growth: f32,
    pub content: ChildContent<'a>,
    /// Where `solve` has put it, from the top left of its flow.
    pub area: ChildArea,
}

/// A rectangle in user units, which may have no width or no height.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChildArea {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// What a child is to its flow.
pub enum ChildContent<'a> {
    /// Text that wraps to the width that it is given.
    Text(Box<FlowText<'a>>),
    Flow(Flow<'a>),
    /// Anything that has these bounds, and is only moved.
    Fixed(Rect),
    /// A rectangle or a picture, which is drawn at the size that it is given.
    Stretchable {
        width: SideLength,
        height: SideLength,
    },
    /// A group with nothing in it but `data-grow`, which pushes its neighbours apart.
    Spacer,
    /// A shape or a picture that takes no room, and lies round the other children with this margin.
    Backdrop(Edges),
}

/// The width or the height that a rectangle or a picture asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum SideLength {
    Units(f32),
    /// This share of its flow.
    Share(f32),
    /// Whatever the flow gives it.
    Unstated,
}

impl Child<'_> {
    /// Whether the child takes part in the layout.
    pub fn is_in_flow(&self) -> bool {
        !matches!(self.content, ChildContent::Backdrop(_))
    }

    /// Whether the child shows something of its own.
    pub fn is_shown(&self) -> bool {
        !matches!(self.content, ChildContent::Backdrop(_) | ChildContent::Spacer)
    }
}

impl<'a> Flow<'a> {
    pub fn is_empty(&self) -> bool {
        !self.children.iter().any(Child::is_shown)
    }

    /// The texts that wrap in this flow, and in the flows within it.
    pub fn texts(&self) -> Vec<&FlowText<'a>> {
        let mut texts = Vec::new();
        for child in &self.children {
            match &child.content {
                ChildContent::Text(text) => texts.push(&**text),
                ChildContent::Flow(flow) => texts.extend(flow.texts()),
                _ => {}
            }
        }
        texts
    }

    /// Calls `visit` with each of the `texts` and its area, where the flow's top left is `origin`.
    pub fn visit_texts(
        &mut self,
        origin: (f32, f32),
        visit: &mut dyn FnMut(&mut FlowText<'a>, ChildArea),
    ) {
        for child in &mut self.children {
            let area =
                ChildArea { x: origin.0 + child.area.x, y: origin.1 + child.area.y, ..child.area };
            match &mut child.content {
                ChildContent::Text(text) => visit(text, area),
                ChildContent::Flow(flow) => flow.visit_texts((area.x, area.y), visit),
                _ => {}
            }
        }
    }

    /// The top left of the flow's box. A nested flow has no box, and is at the origin.
    pub fn origin(&self) -> (f32, f32) {
        self.settings.bounds.map_or((0.0, 0.0), |bounds| (bounds.x(), bounds.y()))
    }

    /// Where a child is drawn, from the flow's top left, once all have been placed.
    pub fn placement_of(&self, child: &Child) -> ChildPlacement {
        let area = match child.content {
            ChildContent::Backdrop(margin) => self.used_area().grown(margin),
            _ => child.area,
        };
        match child.content {
            ChildContent::Fixed(bounds) => {
                ChildPlacement { x: area.x - bounds.x(), y: area.y - bounds.y(), size: None }
            }
            _ => ChildPlacement { x: area.x, y: area.y, size: Some(area.size()) },
        }
    }

    /// The area round the children that are shown, once they have been placed.
    pub fn used_area(&self) -> ChildArea {
        let shown = self.children.iter().filter(|child| child.is_shown());
        shown.map(|child| child.area).reduce(ChildArea::joined).unwrap_or_default()
    }
}

impl ChildArea {
    pub fn size(self) -> Extent {
        Extent { width: self.width, height: self.height }
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: ChildArea) -> ChildArea {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let width = self.right().max(other.right()) - x;
        let height = self.bottom().max(other.bottom()) - y;
        ChildArea { x, y, width, height }
    }

    /// The area with a margin round it.
    pub fn grown(self, margin: Edges) -> ChildArea {
        ChildArea {
            x: self.x - margin.left,
            y: self.y - margin.top,
            width: (self.width + margin.left + margin.right).max(0.0),
            height: (self.height + margin.top + margin.bottom).max(0.0),
        }
    }
}
