//! What an element inherits: its position on the piece, its font, its layout and its paint.

mod allowed;
mod font;
mod paint;
mod text;
mod units;

use resvg::tiny_skia::Transform;
use svgtypes::{Color, Length, LengthListParser, TransformOrigin};

pub use allowed::Allowed;
pub use text::{Decorations, WhiteSpace};

use super::css::{Element, Variables};
use super::geometry::{Extent, parse_transform};
use super::line_style::LineStyle;
use crate::text::{FontBook, TextStyle};
use font::FontState;
use paint::PaintState;
use text::TextState;

/// The elements that are a part of a text.
const SPANS: [&str; 7] =
    ["tspan", "tref", "textPath", "flowSpan", "flowPara", "flowDiv", "altGlyph"];

/// The transform and the inherited properties that are in force at an element.
#[derive(Clone, Copy)]
pub struct DrawState<'a> {
    /// Maps user units to millimetres on the piece.
    pub transform: Transform,
    /// False in art and in definitions, where `transform` says nothing of the piece.
    pub is_on_piece: bool,
    /// Inside a `<clipPath>`, which takes only outlines.
    pub is_in_clip: bool,
    /// The element of which the nearest `<use>` round this one shows a copy.
    pub reused: Option<roxmltree::NodeId>,
    /// Set by `data-bleed`: text here may cross the cut.
    pub may_bleed: bool,
    pub allowed: Allowed,
    /// Set by `data-line`: shapes here are lines to cut or to fold along.
    pub line_style: Option<LineStyle>,
    pub is_visible: bool,
    /// The product of the opacities of this element and all around it.
    pub opacity: f32,
    /// The size that percentages refer to.
    pub viewport: Extent,
    pub variables: Variables<'a>,
    pub font: FontState<'a>,
    pub text: TextState<'a>,
    pub paint: PaintState<'a>,
}

impl<'a> DrawState<'a> {
    /// The state outside the root element, with every property at its default.
    pub fn new(
        transform: Transform,
        viewport: Extent,
        is_on_piece: bool,
        current_colour: Color,
    ) -> DrawState<'a> {
        DrawState {
            transform,
            is_on_piece,
            is_in_clip: false,
            reused: None,
            may_bleed: false,
            allowed: Allowed::default(),
            line_style: None,
            is_visible: true,
            opacity: 1.0,
            viewport,
            variables: Variables::default(),
            font: FontState::default(),
            text: TextState::default(),
            paint: PaintState::new(current_colour),
        }
    }

    /// The state inside `element`, where this is the state outside it.
    pub fn inside(&self, element: &Element<'a>) -> DrawState<'a> {
        let is_span = SPANS.contains(&element.name);
        // The font comes first, since other lengths may be in ems.
        let font = self.font.inside(element);
        let mut state = DrawState {
            font,
            text: self.text.inside(element, font.size),
            paint: self.paint.inside(element, is_span, font.size, self.viewport.width),
            variables: element.variables,
            is_in_clip: self.is_in_clip || element.name == "clipPath",
            may_bleed: self.may_bleed || element.is_on("data-bleed"),
            ..*self
        };
        if let Some(codes) = element.get("data-allow") {
            state.allowed = self.allowed.and(Allowed::parse(codes));
        }
        if let Some(line) = element.node.attribute("data-line") {
            state.line_style = LineStyle::named(line);
        }
        if let Some(visibility) = element.get("visibility").filter(|value| *value != "inherit") {
            state.is_visible = visibility == "visible";
        }
        if let Some(opacity) = element.get("opacity").and_then(|value| state.length(value, 1.0)) {
            state.opacity *= opacity;
        }
        if is_span {
            state.text.keep_writing_mode(&self.text);
            if let Some(shift) = element.get("baseline-shift") {
                state.text.shift_baseline(shift, font.size, self.font.size);
            }
        } else if let Some(transform) = state.transform_of(element) {
            state.transform = state.transform.pre_concat(transform);
        }
        state
    }

    /// An element's own `transform`, taken about its `transform-origin`.
    pub fn transform_of(&self, element: &Element) -> Option<Transform> {
        let transform = parse_transform(element.get("transform")?)?;
        let origin: Option<TransformOrigin> =
            element.get("transform-origin").and_then(|origin| origin.parse().ok());
        let x = origin.map_or(0.0, |origin| self.resolve(origin.x_offset, self.viewport.width));
        let y = origin.map_or(0.0, |origin| self.resolve(origin.y_offset, self.viewport.height));
        Some(Transform::from_translate(x, y).pre_concat(transform).pre_translate(-x, -y))
    }

    /// A length in user units. A percentage is of `whole`.
    pub fn resolve(&self, length: Length, whole: f32) -> f32 {
        units::resolved(length, self.font.size, whole)
    }

    /// Reads a length, in user units. A percentage is of `whole`.
    pub fn length(&self, text: &str, whole: f32) -> Option<f32> {
        units::parse_length(text, self.font.size, whole)
    }

    /// The length that a percentage in the attribute with this name is a share of.
    fn whole_for(&self, name: &str) -> f32 {
        let Extent { width, height } = self.viewport;
        match name {
            "x" | "dx" | "cx" | "rx" | "x1" | "x2" | "width" | "inline-size" => width,
            "r" | "textLength" => width.hypot(height) / std::f32::consts::SQRT_2,
            _ => height,
        }
    }

    /// An element's `x`, `width` or other such attribute, in user units.
    pub fn coordinate(&self, element: &Element, name: &str) -> Option<f32> {
        self.length(element.get(name)?, self.whole_for(name))
    }

    /// Like `coordinate`, for an attribute that is 0 unless it is given.
    pub fn coordinate_or_zero(&self, element: &Element, name: &str) -> f32 {
        self.coordinate(element, name).unwrap_or(0.0)
    }

    /// Like `coordinate`, for an attribute that may give one for each letter.
    pub fn coordinates(&self, element: &Element, name: &str) -> Vec<f32> {
        let lengths = LengthListParser::from(element.get(name).unwrap_or_default());
        let in_units =
            lengths.map_while(Result::ok).map(|length| self.resolve(length, self.whole_for(name)));
        in_units.take_while(|length| length.is_finite()).collect()
    }

    /// The length of a user unit on the piece, in millimetres.
    pub fn mm_per_unit(&self) -> f32 {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        (sx * sy - kx * ky).abs().sqrt()
    }

    /// The distance from one baseline to the next, as a multiple of the font size.
    pub fn line_height(&self) -> f32 {
        self.text.line_height(self.font.size)
    }

    /// The fonts, size and spacing that text is shaped with. Text in a box stands on the box's
    /// lines, and any other on the baseline that it asks for.
    pub fn text_style(&self, fonts: &FontBook, is_boxed: bool) -> TextStyle {
        let stack = fonts.stack(&self.font.query(!self.is_in_clip));
        let mut style = TextStyle::plain(stack, self.font.size.max(0.0));
        let metrics = &style.font().metrics;
        let baseline_height = if is_boxed { 0.0 } else { self.text.baseline_height(metrics) };
        style.rise = self.text.rise(metrics) - baseline_height * style.size;
        style.letter_spacing = self.text.letter_spacing;
        style.word_spacing = self.text.word_spacing;
        style.features = self.font.features();
        style.orientation = self.text.orientation();
        style
    }
}
