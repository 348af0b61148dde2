//! Notes the elements that a designer can point at, when the workbench asks for them.

use resvg::tiny_skia::Rect;

use super::composer::Composer;
use super::crop::Crop;
use crate::face::css::{Element, is_svg};
use crate::face::flow::FlowSettings;
use crate::face::geometry::{Extent, parse_box};
use crate::face::part::Part;
use crate::face::state::DrawState;

/// A face with more parts than this is a drawing, whose first parts are its ground.
const MOST_PARTS: usize = 2_000;
const KINDS: [&str; 11] = [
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
        let is_part = KINDS.contains(&element.name) || FlowSettings::of(element, state).is_some();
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
        let inherited = |name: &'static str| {
            let mut outward = node.ancestors().filter(is_svg);
            Some((name, outward.find_map(|it| self.resolve(it, state).get(name))?.to_owned()))
        };
        let styles = Part::STYLES.into_iter().filter_map(inherited).collect();
        let is_styled = |name: &&str| {
            element
                .get(name)
                .is_some_and(|value| node.attribute(*name).map(str::trim) != Some(value))
                && (node.has_attribute("style")
                    || node.document().descendants().any(|it| it.has_tag_name("style")))
        };
        let texts = node.descendants().filter(|it| it.is_text() && element.name == "text");
        let words: String = texts.filter_map(|it| it.text()).collect();
        let part = Part {
            offset: element.offset(),
            name: element.name.to_owned(),
            words: element.get("href").map_or(words, str::to_owned),
            bounds,
            transform: state.transform,
            is_in_flow: self.placements.contains_key(&node.id()),
            font_size: state.font.size,
            styles,
            attributes: node.attributes().map(|it| it.name().to_owned()).collect(),
            styled: Part::STYLES
                .into_iter()
                .chain(["transform"])
                .filter(is_styled)
                .map(str::to_owned)
                .collect(),
            picture: self.whole_picture(element, state, bounds),
        };
        self.output.parts.push(part);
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

    fn whole_picture(
        &mut self,
        image: &Element<'a>,
        state: &DrawState<'a>,
        window: Rect,
    ) -> Option<Rect> {
        let size = self.art_size(image, state).filter(|_| image.name == "image")?;
        let whole = Crop::in_force(image).whole_picture(size, Extent::of(window))?;
        Rect::from_xywh(
            window.x() + whole.x(),
            window.y() + whole.y(),
            whole.width(),
            whole.height(),
        )
    }
}
