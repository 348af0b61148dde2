//! Notes the elements that a designer can point at, when the workbench asks for them.

use resvg::tiny_skia::Rect;
use roxmltree::Node;

use super::composer::Composer;
use super::crop::Crop;
use crate::face::css::{Element, is_svg};
use crate::face::flow::FlowSettings;
use crate::face::geometry::{Extent, parse_box};
use crate::face::part::Part;
use crate::face::state::DrawState;

/// A face with more parts than this is a drawing, whose first parts are its ground.
const MOST_PARTS: usize = 2_000;
/// The elements that are parts, besides columns and rows.
const PART_ELEMENTS: [&str; 11] = [
    "text", "image", "use", "rect", "circle", "ellipse", "line", "polyline", "polygon", "path",
    "svg",
];

impl<'a> Composer<'a> {
    /// Notes an element that is about to be drawn. `size` is its box, if a flow has given it one.
    pub fn note_part(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        size: Option<Extent>,
    ) {
        if !self.request.notes_parts || self.output.parts.len() >= MOST_PARTS {
            return;
        }
        let is_part =
            PART_ELEMENTS.contains(&element.name) || FlowSettings::of(element, state).is_some();
        let is_in_sight = state.is_on_piece && state.reused.is_none() && state.line_style.is_none();
        if !is_part || !is_in_sight {
            return;
        }
        let bounds = match size {
            Some(size) => Rect::from_xywh(0.0, 0.0, size.width, size.height),
            None => self.own_bounds(element, state),
        };
        let Some(bounds) = bounds else { return };
        let node = element.node;
        let part = Part {
            offset: element.offset(),
            name: element.name.to_owned(),
            words: words_of(element),
            bounds,
            transform: state.transform,
            is_in_flow: self.placements.contains_key(&node.id()),
            font_size: state.font.size,
            styles: self.styles_in_force(node, state),
            attributes: node.attributes().map(|attribute| attribute.name().to_owned()).collect(),
            styled: properties_from_css(element),
            picture: self.whole_picture(element, state, bounds),
        };
        self.output.parts.push(part);
    }

    /// Those of `Part::STYLES` that an element has or inherits, with their values.
    fn styles_in_force(
        &self,
        node: Node<'a, 'a>,
        state: &DrawState<'a>,
    ) -> Vec<(&'static str, String)> {
        let mut styles = Vec::new();
        for name in Part::STYLES {
            let mut outward = node.ancestors().filter(is_svg);
            if let Some(value) = outward.find_map(|outer| self.resolve(outer, state).get(name)) {
                styles.push((name, value.to_owned()));
            }
        }
        styles
    }

    /// The box round an element in its own units. An empty text or picture has the box that it states.
    fn own_bounds(&mut self, element: &Element<'a>, state: &DrawState<'a>) -> Option<Rect> {
        let mut bare = element.clone();
        bare.remove("transform");
        bare.remove("clip-path");
        self.bounds_of(&bare, state).or_else(|| match element.name {
            "image" => {
                let [x, y, width, height] = ["x", "y", "width", "height"]
                    .map(|name| state.coordinate_or_zero(element, name));
                Rect::from_xywh(x, y, width, height).filter(|_| width > 0.0 && height > 0.0)
            }
            _ => parse_box(element.get("data-box")?),
        })
    }

    /// Where all of the picture lies, of which an `<image>` shows the part in `window`.
    fn whole_picture(
        &mut self,
        image: &Element<'a>,
        state: &DrawState<'a>,
        window: Rect,
    ) -> Option<Rect> {
        if image.name != "image" {
            return None;
        }
        let size = self.art_size(image, state)?;
        let whole = Crop::in_force(image).whole_picture(size, Extent::of(window))?;
        let x = window.x() + whole.x();
        let y = window.y() + whole.y();
        Rect::from_xywh(x, y, whole.width(), whole.height())
    }
}

/// What an element links to, or else the words of a `<text>`.
fn words_of(element: &Element) -> String {
    if let Some(href) = element.get("href") {
        return href.to_owned();
    }
    if element.name != "text" {
        return String::new();
    }
    let texts = element.node.descendants().filter(Node::is_text);
    texts.filter_map(|text| text.text()).collect()
}

/// The properties that the workbench can set, and that an element takes from CSS and not from an
/// attribute.
fn properties_from_css(element: &Element) -> Vec<String> {
    let node = element.node;
    let has_css = || {
        let mut all_nodes = node.document().descendants();
        node.has_attribute("style") || all_nodes.any(|other| other.has_tag_name("style"))
    };
    let mut names = Vec::new();
    for name in Part::STYLES.into_iter().chain(["transform"]) {
        let attribute = node.attribute(name).map(str::trim);
        let differs = element.get(name).is_some_and(|value| attribute != Some(value));
        if differs && has_css() {
            names.push(name.to_owned());
        }
    }
    names
}
