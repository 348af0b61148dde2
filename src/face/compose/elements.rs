//! Decides how each kind of element is drawn, and draws the root, groups and plain shapes.

use roxmltree::Node;

use super::composer::{Composer, DEFINITIONS};
use super::sprite::Sprite;
use super::unsupported::not_drawn;
use crate::diag::Code;
use crate::face::css::{Element, is_svg};
use crate::face::flow::FlowSettings;
use crate::face::line_style::LineStyle;
use crate::face::markup::{self, SvgMarkup};
use crate::face::state::DrawState;

const SHAPES: [&str; 7] = ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"];
/// The properties that act on a group as a whole.
const EFFECTS: [&str; 5] = ["opacity", "clip-path", "mask", "filter", "mix-blend-mode"];
/// The elements that are passed over without a warning.
const SKIPPED: [&str; 17] = [
    "defs",
    "style",
    "title",
    "desc",
    "metadata",
    "script",
    "view",
    "font",
    "animate",
    "animateTransform",
    "set",
    "animateMotion",
    "animateColor",
    "color-profile",
    "cursor",
    "font-face",
    "meshgradient",
];

impl<'a> Composer<'a> {
    /// Draws the whole document, and ends its last layer.
    pub(super) fn draw_root(&mut self, mut root: Element<'a>) {
        let state = self.root_state.inside(&root);
        self.check_element(&mut root, &state);
        let mut sprite = None;
        if let Some(id) = self.request.sprite {
            match self.frame_sprite(id, &root) {
                Ok(framed) => sprite = Some(framed),
                Err(error) => return self.report_about(id, error, root.offset()),
            }
        }
        if sprite.is_some() {
            root.remove("display");
        }
        let is_shown = self.meets_conditions(root.node) && root.get("display") != Some("none");
        if is_shown && sprite.is_none() {
            self.draw_background(&root);
        }
        // The root becomes a group, since each layer has an <svg> of its own.
        for name in ["x", "y", "width", "height", "viewBox", "version"] {
            root.remove(name);
        }
        self.in_group(&root, None, |composer| {
            composer.root_group = composer.open_tags[0].start.clone();
            if is_shown {
                composer.draw_sprite(&sprite.unwrap_or(Sprite::Everything), root.node, &state);
            }
        });
        self.isolation_depth = 0;
        self.end_layer();
        self.report_hidden_texts();
    }

    /// Draws the CSS background of the root element, which usvg would not.
    fn draw_background(&mut self, root: &Element<'a>) {
        let background = root.get("background-color");
        let Some(colour) = background.and_then(|colour| colour.parse().ok()) else { return };
        self.body.svg += "<rect";
        self.body.rect_attributes(self.view);
        self.body.attribute("fill", markup::hex(colour));
        self.body.svg += "/>";
        self.mark_painted();
    }

    pub(super) fn draw_children(&mut self, parent: Node<'a, 'a>, state: &DrawState<'a>) {
        for child in parent.children().filter(is_svg) {
            self.draw_node(child, state, None);
        }
    }

    /// Checks and draws an element, unless it is hidden or is of a kind that draws nothing.
    pub(super) fn draw_node(
        &mut self,
        node: Node<'a, 'a>,
        parent_state: &DrawState<'a>,
        id: Option<&str>,
    ) {
        let is_definition = id.is_some() && DEFINITIONS.contains(&node.tag_name().name());
        if is_definition || self.is_drawn_in_place(node) {
            self.draw_unless_hidden(node, parent_state, id);
        }
    }

    fn is_drawn_in_place(&mut self, node: Node) -> bool {
        let name = node.tag_name().name();
        !SKIPPED.contains(&name) && !DEFINITIONS.contains(&name) && self.meets_conditions(node)
    }

    fn draw_unless_hidden(&mut self, node: Node<'a, 'a>, outer: &DrawState<'a>, id: Option<&str>) {
        self.enter(node, outer, id, |composer, element, state| {
            composer.draw_element(element, state, id);
        });
    }

    /// Checks an element, and calls `work` with it and the state inside it, where `draw_node` would
    /// draw it.
    pub fn visit<T>(
        &mut self,
        node: Node<'a, 'a>,
        outer: &DrawState<'a>,
        work: impl FnOnce(&mut Self, &Element<'a>, &DrawState<'a>) -> T,
    ) -> Option<T> {
        if !self.is_drawn_in_place(node) {
            return None;
        }
        self.enter(node, outer, None, work)
    }

    /// Checks an element and calls `work`, unless it is hidden or lies past the limits.
    fn enter<T>(
        &mut self,
        node: Node<'a, 'a>,
        outer: &DrawState<'a>,
        id: Option<&str>,
        work: impl FnOnce(&mut Self, &Element<'a>, &DrawState<'a>) -> T,
    ) -> Option<T> {
        let mut element = self.resolve(node, outer);
        // Stops, filter primitives and definitions are never displayed themselves.
        let is_part = DEFINITIONS.contains(&element.name) || is_definition_part(element.name);
        if element.get("display") == Some("none") && !is_part {
            return None;
        }
        if id.is_none() {
            self.latest_offset = element.offset();
        }
        let state = outer.inside(&element);
        let allowed_outside = std::mem::replace(&mut self.allowed, state.allowed);
        let mut result = None;
        self.nested(element.offset(), |composer| {
            composer.check_element(&mut element, &state);
            let starts_allowing_cover =
                state.allowed.has(Code::CoveredText) && !outer.allowed.has(Code::CoveredText);
            if starts_allowing_cover {
                composer.draw_apart(&state, |composer| {
                    result = Some(work(composer, &element, &state));
                });
            } else {
                result = Some(work(composer, &element, &state));
            }
        });
        self.allowed = allowed_outside;
        result
    }

    /// Calls `draw` with the state in which the origin has moved by `x` and `y`.
    pub fn moved(
        &mut self,
        x: f32,
        y: f32,
        state: &DrawState<'a>,
        draw: impl FnOnce(&mut Self, &DrawState<'a>),
    ) {
        self.open(SvgMarkup::plain(format!("<g transform=\"translate({x} {y})\">")), "</g>");
        draw(self, &DrawState { transform: state.transform.pre_translate(x, y), ..*state });
        self.close();
    }

    /// Draws an element that has been checked. `state` is the one inside it.
    pub fn draw_element(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        self.note_part(element, state, None);
        match element.name {
            "g" | "a" => self.draw_group(element, state, id),
            "switch" => self.draw_switch(element, state, id),
            "svg" => self.draw_viewport(element, state, None, None, id),
            "use" => self.draw_use(element, state, id),
            "text" | "flowRoot" => self.draw_text(element, state, id),
            "feImage" if element.get("href").is_some_and(|href| href.starts_with('#')) => {
                self.copy_element(element, state, id)
            }
            "image" | "feImage" => self.draw_image(element, state, id),
            name if SHAPES.contains(&name) => {
                self.check_blanks(element, state);
                match guide_style(element.node).or(state.line_style) {
                    Some(style) => self.draw_guide(element, state, style, id),
                    None => self.copy_element(element, state, id),
                }
            }
            name if DEFINITIONS.contains(&name) || is_definition_part(name) => {
                self.copy_element(element, state, id)
            }
            _ => self.report(not_drawn(element.node), element.offset()),
        }
    }

    fn draw_group(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        let drawn_before = (self.painted, self.output.words.len());
        self.in_group(element, id, |composer| match FlowSettings::of(element, state) {
            Some(settings) => composer.draw_flow(element, settings, state),
            None => composer.draw_children(element.node, state),
        });
        // A blank in the place of a group that draws nothing does no harm.
        if (self.painted, self.output.words.len()) != drawn_before {
            self.check_blanks(element, state);
        }
    }

    /// Draws the first child of a `<switch>` that can be shown.
    fn draw_switch(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        let chosen = self.choose(element);
        self.in_group(element, id, |composer| {
            if let Some(child) = chosen {
                composer.draw_unless_hidden(child, state, None);
            }
        });
    }

    /// Writes an element as it is, with all that it holds, into the current layer.
    pub(super) fn copy_element(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        id: Option<&str>,
    ) {
        self.body.start_tag(element.name, element.properties.iter().copied(), id);
        self.body.svg.push('>');
        self.in_one_layer(|composer| composer.draw_children(element.node, state));
        self.body.end_tag(element.name);
        self.mark_painted();
    }

    /// Writes a `<g>` with the element's properties around whatever `draw` writes.
    pub fn in_group(
        &mut self,
        element: &Element<'a>,
        id: Option<&str>,
        draw: impl FnOnce(&mut Self),
    ) {
        let is_link_or_position = |name: &str| matches!(name, "href" | "x" | "y" | "dx" | "dy");
        let tag_without = |is_left_out: &dyn Fn(&str) -> bool| {
            let mut tag = SvgMarkup::default();
            let properties =
                element.properties_except(|name| is_link_or_position(name) || is_left_out(name));
            tag.start_tag("g", properties, id);
            tag.svg.push('>');
            tag
        };
        self.open(tag_without(&|_| false), "</g>");
        if element.is_isolated()
            && let Some(tag) = self.open_tags.last_mut()
        {
            tag.without_effects = Some(tag_without(&|name| EFFECTS.contains(&name)));
        }
        // A filter can paint with nothing inside it.
        if element.get("filter").is_some_and(|filter| filter != "none") {
            self.mark_painted();
        }
        if element.is_isolated() {
            self.in_one_layer(draw);
        } else {
            draw(self);
        }
        self.close();
    }
}

fn is_definition_part(tag: &str) -> bool {
    tag == "stop" || tag.starts_with("fe")
}

/// The kind of line that `data-line` asks for, on a shape or on an element around it.
fn guide_style(shape: Node) -> Option<LineStyle> {
    LineStyle::named(shape.ancestors().find_map(|node| node.attribute("data-line"))?)
}
