//! Decides how each kind of element is drawn, and draws the root, groups and plain shapes.

use roxmltree::Node;

use super::composer::Composer;
use crate::diag::{Code, Diagnostic, suggest};
use crate::face::css::{Element, is_svg};
use crate::face::line_style::LineStyle;
use crate::face::markup::{self, Markup};
use crate::face::state::DrawState;

/// The elements that draw nothing where they stand, and are copied into the layers that link to
/// them.
const DEFINITIONS: [&str; 8] = [
    "linearGradient",
    "radialGradient",
    "pattern",
    "clipPath",
    "mask",
    "marker",
    "filter",
    "symbol",
];
const SHAPES: [&str; 7] = ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"];
/// The elements that are passed over without a warning.
const SKIPPED: [&str; 12] = [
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
    "meshgradient",
];

impl<'a> Composer<'a> {
    /// Draws the whole document, and ends its last layer.
    pub(super) fn draw_root(&mut self, root: &Element<'a>) {
        self.check_properties(root);
        self.draw_background(root);
        let state = self.root_state.inside(root);
        // The root becomes a group, since each layer has an <svg> of its own.
        let is_about_viewport =
            |name: &str| matches!(name, "x" | "y" | "width" | "height" | "viewBox" | "version");
        let properties = root.properties_except(is_about_viewport).collect();
        self.in_group(&Element { properties, ..*root }, None, |composer| {
            composer.root_group = composer.open_groups[0].clone();
            composer.draw_children(root.node, &state);
        });
        self.isolation_depth = 0;
        self.end_layer();
    }

    /// Draws the CSS background of the root element, which usvg would not.
    fn draw_background(&mut self, root: &Element<'a>) {
        let background = root.get("background-color").or(root.get("background"));
        let Some(colour) = background.and_then(|colour| colour.parse().ok()) else { return };
        self.body.svg += "<rect";
        self.body.rect_attributes(self.view);
        self.body.attribute("fill", markup::hex(colour));
        self.body.svg += "/>";
        self.has_paint = true;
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
        let name = node.tag_name().name();
        let is_definition = DEFINITIONS.contains(&name);
        if SKIPPED.contains(&name) || (is_definition && id.is_none()) {
            return;
        }
        let element = self.resolve(node);
        if element.get("display") == Some("none") && !is_definition {
            return;
        }
        if id.is_none() {
            self.latest_offset = element.offset();
        }
        self.nested(element.offset(), |composer| {
            composer.check_properties(&element);
            composer.draw_element(&element, &parent_state.inside(&element), id);
        });
    }

    fn draw_element(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        match element.name {
            "g" | "a" => {
                self.in_group(element, id, |composer| composer.draw_children(element.node, state))
            }
            "switch" => self.draw_switch(element, state, id),
            "svg" => self.draw_viewport(element, state, None, None, id),
            "use" => self.draw_use(element, state, id),
            "text" | "flowRoot" => self.draw_text(element, state, id),
            "feImage" if element.get("href").is_some_and(|href| href.starts_with('#')) => {
                self.copy_element(element, state, id)
            }
            "image" | "feImage" => self.draw_image(element, state, id),
            name if SHAPES.contains(&name) => match guide_style(element.node) {
                Some(style) => self.draw_guide(element, state, style, id),
                None => self.copy_element(element, state, id),
            },
            name if DEFINITIONS.contains(&name) || name == "stop" || name.starts_with("fe") => {
                self.copy_element(element, state, id)
            }
            name => self.report(not_drawn(name), element.offset()),
        }
    }

    /// Draws the first child of a `<switch>` that can be shown.
    fn draw_switch(&mut self, element: &Element<'a>, state: &DrawState<'a>, id: Option<&str>) {
        let chosen = element.node.children().filter(is_svg).find(passes_switch);
        self.in_group(element, id, |composer| {
            if let Some(child) = chosen {
                composer.draw_node(child, state, None);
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
        self.has_paint = true;
    }

    /// Writes a `<g>` with the element's properties around whatever `draw` writes.
    pub fn in_group(
        &mut self,
        element: &Element<'a>,
        id: Option<&str>,
        draw: impl FnOnce(&mut Self),
    ) {
        let is_link_or_position = |name: &str| matches!(name, "href" | "x" | "y" | "dx" | "dy");
        let mut tag = Markup::default();
        tag.start_tag("g", element.properties_except(is_link_or_position), id);
        tag.svg.push('>');
        self.open_group(tag);
        // A filter can paint with nothing inside it.
        self.has_paint |= element.get("filter").is_some();
        if element.is_isolated() {
            self.in_one_layer(draw);
        } else {
            draw(self);
        }
        self.close_group();
    }
}

/// The kind of line that `data-line` asks for, on a shape or on an element around it.
fn guide_style(shape: Node) -> Option<LineStyle> {
    match shape.ancestors().find_map(|node| node.attribute("data-line"))?.trim() {
        "cut" => Some(LineStyle::Cut),
        "fold" => Some(LineStyle::Fold),
        _ => None,
    }
}

/// Whether a child of a `<switch>` can be shown by a reader of English that has no extensions.
fn passes_switch(child: &Node) -> bool {
    !child.has_attribute("requiredExtensions")
        && child.tag_name().name() != "foreignObject"
        && child.attribute("systemLanguage").is_none_or(|languages| languages.contains("en"))
}

fn not_drawn(name: &str) -> Diagnostic {
    let hint = if name == "foreignObject" {
        "for text that wraps, use <text data-box=\"x y width height\">".to_owned()
    } else {
        suggest(name, SHAPES.into_iter().chain(["g", "text", "image", "use"]))
    };
    Diagnostic::new(Code::IgnoredSvg, format!("<{name}> is not drawn here")).hint(hint)
}
