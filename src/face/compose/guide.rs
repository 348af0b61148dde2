//! Lines to cut and to fold along.

use super::Composer;
use crate::face::css::Element;
use crate::face::state::State;
use crate::face::{Destination, LineStyle, markup};
use crate::units::Mm;

impl<'a> Composer<'a> {
    /// A shape with `data-line`, in the kit's style whatever its own.
    pub(super) fn guide(
        &mut self,
        element: &Element<'a>,
        state: &State<'a>,
        style: LineStyle,
        id: Option<&str>,
    ) {
        if self.renderer.destination != Destination::Paper {
            return;
        }
        let is_paint = |name: &str| {
            name.starts_with("stroke") || name.starts_with("fill") || name == "opacity"
        };
        let in_units = |length: Mm| length.0 as f32 / state.scale();
        self.end_layer();
        self.start(
            element.name,
            element
                .properties
                .iter()
                .copied()
                .filter(|(name, _)| !is_paint(name))
                .chain([("fill", "none"), ("stroke-opacity", "1")]),
            id,
        );
        self.body.attribute("stroke", markup::hex(LineStyle::COLOUR));
        self.body.attribute("stroke-width", in_units(LineStyle::WIDTH));
        self.body.attribute(
            "stroke-dasharray",
            style.dashes().map_or("none".to_owned(), |[dash, gap]| {
                format!("{} {}", in_units(dash), in_units(gap))
            }),
        );
        self.body.svg += "/>";
        self.has_paint = true;
        self.end_layer();
    }
}
