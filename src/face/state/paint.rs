//! The inherited properties that say how text is painted.

use svgtypes::{Color, Paint, PaintOrder, PaintOrderKind};

use super::units::parse_length;
use crate::face::css::Element;

/// The paint that is in force at an element. A field that is a string holds its CSS value.
#[derive(Clone, Copy)]
pub struct PaintState<'a> {
    /// The colour that `currentColor` stands for.
    pub current_colour: Color,
    fill: &'a str,
    fill_opacity: f32,
    /// The product of the `opacity` of the spans around some text, which no group applies.
    pub span_opacity: f32,
    stroke: &'a str,
    /// In user units.
    stroke_width: f32,
    /// An element has given a width, so that it is not the default.
    pub is_stroke_width_given: bool,
    paint_order: &'a str,
    pub text_shadow: &'a str,
}

impl<'a> PaintState<'a> {
    pub fn new(current_colour: Color) -> PaintState<'a> {
        PaintState {
            current_colour,
            fill: "black",
            fill_opacity: 1.0,
            span_opacity: 1.0,
            stroke: "none",
            stroke_width: 1.0,
            is_stroke_width_given: false,
            paint_order: "normal",
            text_shadow: "none",
        }
    }

    /// The paint inside `element`, where this is the paint outside it. `is_span` is true for a part
    /// of a text, whose `opacity` no group applies.
    pub fn inside(
        &self,
        element: &Element<'a>,
        is_span: bool,
        font_size: f32,
        viewport_width: f32,
    ) -> PaintState<'a> {
        let mut paint = *self;
        let opacity = |value| parse_length(value, font_size, 1.0).unwrap_or(1.0).clamp(0.0, 1.0);
        for &(name, value) in element.properties.iter().filter(|(_, value)| *value != "inherit") {
            match name {
                "color" => paint.current_colour = value.parse().unwrap_or(self.current_colour),
                "fill" => paint.fill = value,
                "fill-opacity" => paint.fill_opacity = opacity(value),
                "stroke" => paint.stroke = value,
                "stroke-width" => {
                    let width = parse_length(value, font_size, viewport_width);
                    paint.stroke_width = width.unwrap_or(self.stroke_width);
                    paint.is_stroke_width_given = true;
                }
                "paint-order" => paint.paint_order = value,
                "text-shadow" => paint.text_shadow = value,
                _ => {}
            }
        }
        if is_span && let Some(value) = element.get("opacity") {
            paint.span_opacity *= opacity(value);
        }
        paint
    }

    /// The fill with its opacity, if it is one colour.
    pub fn flat_fill(&self) -> Option<Color> {
        let colour = match Paint::from_str(self.fill) {
            Ok(Paint::Color(colour)) => colour,
            Ok(Paint::CurrentColor) => self.current_colour,
            _ => return None,
        };
        let alpha = (f32::from(colour.alpha) * self.fill_opacity()).round() as u8;
        Some(Color { alpha, ..colour })
    }

    pub fn fill(&self) -> &'a str {
        self.fill
    }

    pub fn fill_opacity(&self) -> f32 {
        self.fill_opacity * self.span_opacity
    }

    /// Whether the fill or the stroke is a gradient or a pattern.
    pub fn has_paint_server(&self) -> bool {
        let is_link = |paint| matches!(Paint::from_str(paint), Ok(Paint::FuncIRI(..)));
        is_link(self.fill) || is_link(self.stroke)
    }

    /// How far the stroke reaches beyond an outline.
    pub fn stroke_reach(&self) -> f32 {
        if self.stroke == "none" { 0.0 } else { self.stroke_width.max(0.0) / 2.0 }
    }

    /// Whether the fill is painted over the stroke.
    pub fn is_stroke_below(&self) -> bool {
        let order = self.paint_order.parse::<PaintOrder>().unwrap_or_default().order;
        let first = order.into_iter().find(|kind| *kind != PaintOrderKind::Markers);
        first == Some(PaintOrderKind::Stroke)
    }
}
