//! Has taffy lay a flow out as a CSS flexbox, with its texts at one size.

use taffy::prelude::{auto, length, percent};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Dimension, FlexDirection, FlexWrap, NodeId, Size,
    Style, TaffyTree,
};

use super::settings::{Alignment, Direction, Edges, FlowSettings};
use super::tree::{Child, ChildArea, ChildContent, Flow, SideLength, TextSetting};

/// A taffy tree, in which each text is known by its index in `Flow::texts`.
struct FlexTree {
    tree: TaffyTree<usize>,
    texts_added: usize,
}

const IN_TREE: &str = "the node was made by this tree";

/// Gives each child its area, and returns that of the flow.
pub fn place_once(flow: &mut Flow, setting: TextSetting) -> ChildArea {
    let mut flex = FlexTree { tree: TaffyTree::new(), texts_added: 0 };
    flex.tree.disable_rounding();
    let root = flex.add_flow(flow, Style::default());
    let texts = flow.texts();
    let measure_leaf = |inputs, _, text: Option<&mut usize>, style: &Style| {
        let measure = |known: Size<Option<f32>>, available: Size<AvailableSpace>| {
            let Some(&index) = text.as_deref() else { return Size::ZERO };
            let room = known.width.unwrap_or(match available.width {
                AvailableSpace::Definite(width) => width,
                AvailableSpace::MinContent => 0.0,
                AvailableSpace::MaxContent => f32::INFINITY,
            });
            let size = texts[index].size(room, setting.scale, setting.wrap);
            Size { width: size.width, height: size.height }
        };
        taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    };
    let unlimited = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
    flex.tree.compute_layout_with_measure(root, unlimited, measure_leaf).expect(IN_TREE);

    flex.copy_areas(root, flow);
    flex.area_of(root)
}

impl FlexTree {
    /// Adds a flow and its children. `as_child` is its style within the flow around it.
    fn add_flow(&mut self, flow: &Flow, as_child: Style) -> NodeId {
        let in_flow = flow.children.iter().filter(|child| child.is_in_flow());
        let children: Vec<NodeId> =
            in_flow.map(|child| self.add_child(child, &flow.settings)).collect();
        self.tree.new_with_children(flow_style(&flow.settings, as_child), &children).expect(IN_TREE)
    }

    fn add_child(&mut self, child: &Child, parent: &FlowSettings) -> NodeId {
        let style = child_style(child, parent);
        match &child.content {
            ChildContent::Flow(flow) => self.add_flow(flow, style),
            ChildContent::Text(_) => {
                let index = self.texts_added;
                self.texts_added += 1;
                self.tree.new_leaf_with_context(style, index).expect(IN_TREE)
            }
            _ => self.tree.new_leaf(style).expect(IN_TREE),
        }
    }

    fn area_of(&self, node: NodeId) -> ChildArea {
        let taffy::Layout { location, size, .. } = self.tree.layout(node).expect(IN_TREE);
        ChildArea { x: location.x, y: location.y, width: size.width, height: size.height }
    }

    fn copy_areas(&self, node: NodeId, flow: &mut Flow) {
        let in_flow = flow.children.iter_mut().filter(|child| child.is_in_flow());
        for (child, node) in in_flow.zip(self.tree.children(node).expect(IN_TREE)) {
            child.area = self.area_of(node);
            if let ChildContent::Flow(inner) = &mut child.content {
                self.copy_areas(node, inner);
            }
        }
    }
}

fn flow_style(settings: &FlowSettings, as_child: Style) -> Style {
    let Edges { top, right, bottom, left } = settings.padding;
    let mut style = Style {
        flex_direction: match settings.direction {
            Direction::Column => FlexDirection::Column,
            Direction::Row => FlexDirection::Row,
        },
        flex_wrap: if settings.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        gap: Size { width: length(settings.gap_across), height: length(settings.gap_down) },
        padding: taffy::Rect {
            top: length(top),
            right: length(right),
            bottom: length(bottom),
            left: length(left),
        },
        justify_content: content_alignment(settings.main_alignment()),
        align_content: content_alignment(settings.cross_alignment()),
        align_items: match settings.cross_alignment() {
            Some(Alignment::Middle) => AlignItems::CENTER,
            Some(Alignment::End) => AlignItems::END,
            Some(Alignment::Start | Alignment::Spread) | None => AlignItems::STRETCH,
        },
        ..as_child
    };
    if let Some(bounds) = settings.bounds {
        style.size = Size { width: length(bounds.width()), height: length(bounds.height()) };
        style.flex_shrink = 0.0;
    }
    style
}

fn content_alignment(alignment: Option<Alignment>) -> AlignContent {
    match alignment {
        Some(Alignment::Start) | None => AlignContent::START,
        Some(Alignment::Middle) => AlignContent::SAFE_CENTER,
        Some(Alignment::End) => AlignContent::SAFE_END,
        Some(Alignment::Spread) => AlignContent::SPACE_BETWEEN,
    }
}

fn child_style(child: &Child, parent: &FlowSettings) -> Style {
    let is_in_row = parent.direction == Direction::Row;
    let stretch_if = |condition: bool| condition.then_some(AlignItems::STRETCH);
    let mut style = Style { flex_grow: child.growth, flex_shrink: 0.0, ..Style::default() };
    match &child.content {
        ChildContent::Text(_) => {
            style.flex_shrink = f32::from(is_in_row);
            style.align_self = stretch_if(!is_in_row);
        }
        ChildContent::Flow(inner) => {
            style.flex_shrink = f32::from(is_in_row);
            // A flow that places its own children needs all the room to place them in.
            let alignment = if is_in_row { inner.settings.down } else { inner.settings.across };
            style.align_self = stretch_if(alignment.is_some());
        }
        ChildContent::Fixed(bounds) => {
            style.size = Size { width: length(bounds.width()), height: length(bounds.height()) };
        }
        ChildContent::Stretchable { width, height } => {
            style.size = Size { width: dimension(*width), height: dimension(*height) };
            let cross = if is_in_row { height } else { width };
            style.align_self = stretch_if(*cross == SideLength::Unstated);
        }
        // A spacer adds no gap of its own.
        ChildContent::Spacer if is_in_row => style.margin.left = length(-parent.gap_across),
        ChildContent::Spacer => style.margin.top = length(-parent.gap_down),
        ChildContent::Backdrop(_) => {}
    }
    style
}

fn dimension(side: SideLength) -> Dimension {
    match side {
        SideLength::Units(units) => length(units),
        SideLength::Share(share) => percent(share),
        SideLength::Unstated => auto(),
    }
}
