//! Places the children of a flow with taffy, and shrinks its texts together until all fits.

use resvg::tiny_skia::Rect;
use taffy::prelude::{auto, length, percent};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Dimension, FlexDirection, FlexWrap, NodeId, Size,
    Style, TaffyTree,
};

use super::settings::{Direction, FlowSettings, Placement, Sides};
use super::tree::{Child, ChildArea, ChildContent, Flow, SideLength};
use crate::text::{Wrap, largest_fitting};

/// Children still fit if they need this many times their room, which forgives rounding.
const SLACK: f32 = 1.001;

/// A text grows once its shapes call for this many times its height.
const GROWTH_SLACK: f32 = 1.00005;

/// How the texts of a flow are set.
#[derive(Clone, Copy, PartialEq)]
pub struct TextSetting {
    /// The factor of their sizes. A text that may not shrink so far stops at its own least.
    pub scale: f32,
    pub wrap: Wrap,
}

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

/// A flow whose children have been given their areas.
pub struct Solution {
    pub setting: TextSetting,
    /// The flow's own area, which is at the origin.
    pub area: ChildArea,
    pub overflow: Option<Overflow>,
}

/// Places the children of a flow, with its texts as large as will fit and at most at `most_scale`.
pub fn solve(flow: &mut Flow, most_scale: f32) -> Solution {
    let least_scale = flow.texts().iter().map(|text| text.least_scale).fold(most_scale, f32::min);
    let mut attempt = |scale, wrap| place(flow, TextSetting { scale, wrap });
    let largest = attempt(most_scale, Wrap::BetweenWords);
    if largest.overflow.is_none() {
        return largest;
    }
    let fitting = |scale| attempt(scale, Wrap::BetweenWords).overflow.is_none().then_some(scale);
    match largest_fitting(least_scale, most_scale, fitting) {
        Some(scale) => attempt(scale, Wrap::BetweenWords),
        None => attempt(least_scale, Wrap::Anywhere),
    }
}

/// A taffy tree, in which each text is known by its index in `Flow::texts`.
struct Solver {
    tree: TaffyTree<usize>,
    texts_added: usize,
}

const IN_TREE: &str = "the node was made by this tree";

/// Places the children with one setting. A text that meets a shape grows, which moves the others,
/// so they are placed again until none does.
fn place(flow: &mut Flow, setting: TextSetting) -> Solution {
    const MOST_ROUNDS: usize = 12;
    let origin = flow.origin();
    flow.visit_texts(origin, &mut |text, _| text.least_height = 0.0);
    let mut area = ChildArea::default();
    for _ in 0..MOST_ROUNDS {
        area = place_once(flow, setting);
        let mut has_grown = false;
        flow.visit_texts(origin, &mut |text, ChildArea { x, y, width, height }| {
            let bounds = Rect::from_xywh(x, y, width, height);
            let needed = bounds.and_then(|bounds| text.put_in(bounds, setting.scale, setting.wrap));
            if let Some(needed) = needed.filter(|needed| *needed > height * GROWTH_SLACK) {
                has_grown |= needed > text.least_height;
                text.least_height = text.least_height.max(needed);
            }
        });
        if !has_grown {
            break;
        }
    }
    Solution { setting, area, overflow: overflow(flow, area, setting) }
}

/// Gives each child its area, and returns that of the flow.
fn place_once(flow: &mut Flow, setting: TextSetting) -> ChildArea {
    let mut solver = Solver { tree: TaffyTree::new(), texts_added: 0 };
    solver.tree.disable_rounding();
    let root = solver.add_flow(flow, Style::default());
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
    solver.tree.compute_layout_with_measure(root, unlimited, measure_leaf).expect(IN_TREE);

    solver.copy_areas(root, flow);
    solver.area_of(root)
}

impl Solver {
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
                self.texts_added += 1;
                self.tree.new_leaf_with_context(style, self.texts_added - 1).expect(IN_TREE)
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
    let Sides { top, right, bottom, left } = settings.padding;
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
        justify_content: content_alignment(settings.main_placement()),
        align_content: content_alignment(settings.cross_placement()),
        align_items: match settings.cross_placement() {
            Some(Placement::Middle) => AlignItems::CENTER,
            Some(Placement::End) => AlignItems::END,
            Some(Placement::Start | Placement::Spread) | None => AlignItems::STRETCH,
        },
        ..as_child
    };
    if let Some(bounds) = settings.bounds {
        style.size = Size { width: length(bounds.width()), height: length(bounds.height()) };
        style.flex_shrink = 0.0;
    }
    style
}

fn content_alignment(placement: Option<Placement>) -> AlignContent {
    match placement {
        Some(Placement::Start) | None => AlignContent::START,
        Some(Placement::Middle) => AlignContent::SAFE_CENTER,
        Some(Placement::End) => AlignContent::SAFE_END,
        Some(Placement::Spread) => AlignContent::SPACE_BETWEEN,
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
            let own = if is_in_row { inner.settings.down } else { inner.settings.across };
            style.align_self = stretch_if(own.is_some());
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

/// What does not fit a flow that lies in `area`, or any flow within it.
fn overflow(flow: &Flow, area: ChildArea, setting: TextSetting) -> Option<Overflow> {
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
    let Sides { top, right, bottom, left } = settings.padding;
    if let Some(overflow) =
        Overflow::of("height", spanned(!is_row).height + top + bottom, area.height)
    {
        return Some(overflow);
    }
    let in_children = || {
        flow.children.iter().find_map(|child| match &child.content {
            ChildContent::Flow(inner) => overflow(inner, child.area, setting),
            ChildContent::Text(text) => {
                let ChildArea { width, height, .. } = child.area;
                let needed = text.size(width, setting.scale, setting.wrap);
                // A row that is too low stretches its texts to its own height, and so hides theirs.
                Overflow::of("width", needed.width, width).or(Overflow::of(
                    "height",
                    needed.height,
                    height,
                ))
            }
            _ => None,
        })
    };
    let too_wide = Overflow::of("width", spanned(is_row).width + left + right, area.width);
    let wordless_part = flow.texts().is_empty().then_some(settings.direction);
    too_wide.map(|overflow| Overflow { wordless_part, ..overflow }).or_else(in_children)
}
