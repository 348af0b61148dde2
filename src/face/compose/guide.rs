//! Shapes with `data-line`, which are lines to cut and to fold along.

use svgtypes::Color;

use super::composer::Composer;
use crate::face::css::Element;
use crate::face::destination::Destination;
use crate::face::line_style::LineStyle;
use crate::face::markup;
use crate::face::state::DrawState;
use crate::units::Mm;

impl<'a> Composer<'a> {
    /// Draws a shape as a line in the kit's style, whatever its own paint. Only faces for paper
    /// have such lines.
    pub(super) fn draw_guide(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        style: LineStyle,
        id: Option<&str>,
    ) {
        if self.renderer.destination != Destination::Paper {
            return;
        }
        let is_paint = |name: &str| {
            name.starts_with("stroke") || name.starts_with("fill") || name == "opacity"
        };
        let in_user_units = |length: Mm| length.0 as f32 / state.mm_per_unit();
        let dashes = match style.dashes() {
            Some([dash, gap]) => format!("{} {}", in_user_units(dash), in_user_units(gap)),
            None => "none".to_owned(),
        };

        self.end_layer();
        let casing = (Color::white(), LineStyle::CASING_WIDTH, None);
        for (colour, width, id) in [casing, (LineStyle::COLOUR, LineStyle::WIDTH, id)] {
            let own = [("fill", "none"), ("stroke-opacity", "1")];
            self.body.start_tag(element.name, element.properties_except(is_paint).chain(own), id);
            self.body.attribute("stroke", markup::hex(colour));
            self.body.attribute("stroke-width", in_user_units(width));
            self.body.attribute("stroke-dasharray", &dashes);
            self.body.svg += "/>";
        }
        self.mark_painted();
        self.end_layer();
    }
}
