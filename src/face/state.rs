//! What an element inherits: its position on the piece, its font and its paint.

use resvg::tiny_skia::Transform;
use resvg::usvg::fontdb::{Stretch, Weight};
use svgtypes::{Color, Length, LengthUnit, Paint, TransformOrigin};

use super::css::Element;
use super::geometry::{Extent, absolute_length, parse_transform};
use crate::text::{DEFAULT_FAMILY, Features, FontBook, FontQuery, TextStyle};

const DEFAULT_FONT_SIZE: f32 = 12.0;
const DEFAULT_LINE_HEIGHT: f32 = 1.2;
/// The factor by which `font-size: larger` and `smaller` change the size.
const FONT_SIZE_STEP: f32 = 1.2;
/// How far `baseline-shift: super` and `sub` raise the text, in ems.
const SUPERSCRIPT_RISE: f32 = 0.5;
const SUBSCRIPT_RISE: f32 = -0.25;
const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

/// What becomes of the white space in a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhiteSpace {
    /// A run of spaces, tabs and newlines is one space.
    Collapse,
    /// Each space, tab and newline is a space.
    Keep,
    /// Each space and tab is a space, and a newline starts a line.
    KeepWithNewlines,
}

#[derive(Clone, Copy)]
enum LineHeight {
    /// A multiple of the font size.
    Times(f32),
    /// A length in user units.
    Fixed(f32),
}

/// The transform and the inherited properties that are in force at an element. Lengths are in user
/// units, and a field that is a string holds the CSS value as it is written.
#[derive(Clone, Copy)]
pub struct DrawState<'a> {
    /// Maps user units to millimetres on the piece.
    pub transform: Transform,
    /// False in art and in definitions, where `transform` says nothing of the piece.
    pub is_on_piece: bool,
    /// Set by `data-bleed`: text here may cross the cut.
    pub may_bleed: bool,
    pub is_visible: bool,
    /// The size that percentages refer to.
    pub viewport: Extent,

    pub font_size: f32,
    font_family: &'a str,
    font_weight: u16,
    is_italic: bool,
    stretch: Stretch,
    features: Features,
    letter_spacing: f32,
    word_spacing: f32,
    /// How far the text stands above its baseline.
    rise: f32,

    line_height: LineHeight,
    /// `data-min-size`: the smallest font size that a text box may shrink to.
    pub min_size: Option<&'a str>,
    /// `data-valign`: where text stands in the height of its box.
    pub vertical_align: &'a str,
    pub is_justified: bool,
    pub text_anchor: &'a str,
    pub text_align: &'a str,
    /// `dominant-baseline` or `alignment-baseline`.
    pub baseline: &'a str,
    pub writing_mode: &'a str,
    pub text_decoration: &'a str,
    pub is_right_to_left: bool,
    pub white_space: WhiteSpace,

    /// The colour that `currentColor` stands for.
    pub current_colour: Color,
    fill: &'a str,
    fill_opacity: f32,
    stroke: &'a str,
    stroke_width: f32,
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
            may_bleed: false,
            is_visible: true,
            viewport,
            font_size: DEFAULT_FONT_SIZE,
            font_family: DEFAULT_FAMILY,
            font_weight: Weight::NORMAL.0,
            is_italic: false,
            stretch: Stretch::Normal,
            features: Features::default(),
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            line_height: LineHeight::Times(DEFAULT_LINE_HEIGHT),
            min_size: None,
            vertical_align: "",
            is_justified: false,
            text_anchor: "start",
            text_align: "start",
            baseline: "auto",
            writing_mode: "horizontal-tb",
            text_decoration: "none",
            is_right_to_left: false,
            white_space: WhiteSpace::Collapse,
            current_colour,
            fill: "black",
            fill_opacity: 1.0,
            stroke: "none",
            stroke_width: 1.0,
        }
    }

    /// The state inside `element`, where this is the state outside it.
    pub fn inside(&self, element: &Element<'a>) -> DrawState<'a> {
        let mut state = *self;
        let is_span = matches!(element.name, "tspan" | "flowSpan" | "flowPara");
        match element.node.attribute((XML_NAMESPACE, "space")) {
            Some("preserve") => state.white_space = WhiteSpace::Keep,
            Some(_) => state.white_space = WhiteSpace::Collapse,
            None => {}
        }
        // The font size comes first, since other lengths may be in ems.
        state.font_size = match element.get("font-size") {
            Some("smaller") => self.font_size / FONT_SIZE_STEP,
            Some("larger") => self.font_size * FONT_SIZE_STEP,
            Some(size) => self.font_relative_length(size).unwrap_or(self.font_size),
            None => self.font_size,
        };
        let properties = element.properties.iter().filter(|(_, value)| *value != "inherit");
        for (name, value) in properties.clone() {
            state.set_font_property(name, value);
            state.set_layout_property(name, value, is_span);
            state.set_paint_property(name, value, is_span);
        }
        // These come last, so that `data-line-height` wins over `line-height`.
        for (name, value) in properties {
            state.set_data_attribute(name, value);
        }
        if element.node.has_attribute("data-justify") {
            state.is_justified = element.is_on("data-justify");
        }
        state.may_bleed |= element.is_on("data-bleed");
        if !is_span && let Some(transform) = state.transform_of(element) {
            state.transform = state.transform.pre_concat(transform);
        }
        state
    }

    fn set_font_property(&mut self, name: &str, value: &'a str) {
        match name {
            "font-family" => self.font_family = value,
            "font-weight" => {
                self.font_weight = match value {
                    "normal" | "lighter" => Weight::NORMAL.0,
                    "bold" | "bolder" => Weight::BOLD.0,
                    number => number.parse().unwrap_or(self.font_weight),
                }
            }
            "font-style" => self.is_italic = value != "normal",
            "font-stretch" => self.stretch = parse_stretch(value),
            "font-variant" | "font-variant-caps" => {
                self.features.small_caps = value.contains("small-caps")
            }
            "font-variant-numeric" => self.features.lining_numbers = value.contains("lining-nums"),
            "font-variant-ligatures" => {
                self.features.no_ligatures = value == "none" || value.contains("no-common")
            }
            "font-kerning" => self.features.no_kerning = value == "none",
            _ => {}
        }
    }

    fn set_layout_property(&mut self, name: &str, value: &'a str, is_span: bool) {
        match name {
            "letter-spacing" => {
                self.letter_spacing = self.font_relative_length(value).unwrap_or(0.0)
            }
            "word-spacing" => self.word_spacing = self.font_relative_length(value).unwrap_or(0.0),
            "baseline-shift" if is_span => {
                self.rise += match value {
                    "super" => self.font_size * SUPERSCRIPT_RISE,
                    "sub" => self.font_size * SUBSCRIPT_RISE,
                    _ => self.font_relative_length(value).unwrap_or(0.0),
                }
            }
            "line-height" => self.line_height = self.parse_line_height(value),
            "text-anchor" => self.text_anchor = value,
            "text-align" => self.text_align = value,
            "dominant-baseline" | "alignment-baseline" => self.baseline = value,
            "writing-mode" => self.writing_mode = value,
            "direction" => self.is_right_to_left = value == "rtl",
            "white-space" if value.starts_with("pre") || value == "break-spaces" => {
                self.white_space = WhiteSpace::KeepWithNewlines
            }
            "white-space" => self.white_space = WhiteSpace::Collapse,
            _ => {}
        }
    }

    fn set_paint_property(&mut self, name: &str, value: &'a str, is_span: bool) {
        match name {
            "text-decoration" | "text-decoration-line" => self.text_decoration = value,
            "visibility" => self.is_visible = value == "visible",
            "color" => self.current_colour = value.parse().unwrap_or(self.current_colour),
            "fill" => self.fill = value,
            "fill-opacity" => self.fill_opacity = self.parse_opacity(value),
            "opacity" if is_span => self.fill_opacity *= self.parse_opacity(value),
            "stroke" => self.stroke = value,
            "stroke-width" => {
                let width = self.length(value, self.viewport.width);
                self.stroke_width = width.unwrap_or(self.stroke_width);
            }
            _ => {}
        }
    }

    fn set_data_attribute(&mut self, name: &str, value: &'a str) {
        match name {
            "data-line-height" => self.line_height = self.parse_line_height(value),
            "data-min-size" => self.min_size = Some(value),
            "data-valign" => self.vertical_align = value,
            _ => {}
        }
    }

    fn parse_line_height(&self, value: &str) -> LineHeight {
        match value.parse::<f32>() {
            Ok(times) if times.is_finite() => LineHeight::Times(times),
            _ => self
                .font_relative_length(value)
                .map_or(LineHeight::Times(DEFAULT_LINE_HEIGHT), LineHeight::Fixed),
        }
    }

    fn parse_opacity(&self, value: &str) -> f32 {
        self.length(value, 1.0).unwrap_or(1.0).clamp(0.0, 1.0)
    }

    /// An element's own `transform`, taken about its `transform-origin`.
    fn transform_of(&self, element: &Element) -> Option<Transform> {
        let transform = parse_transform(element.get("transform")?)?;
        let origin: Option<TransformOrigin> =
            element.get("transform-origin").and_then(|origin| origin.parse().ok());
        let x = origin.map_or(0.0, |origin| self.resolve(origin.x_offset, self.viewport.width));
        let y = origin.map_or(0.0, |origin| self.resolve(origin.y_offset, self.viewport.height));
        Some(Transform::from_translate(x, y).pre_concat(transform).pre_translate(-x, -y))
    }

    /// A length in user units. A percentage is of `whole`.
    fn resolve(&self, length: Length, whole: f32) -> f32 {
        if let Some(absolute) = absolute_length(length) {
            return absolute;
        }
        let unit = match length.unit {
            LengthUnit::Percent => whole / 100.0,
            LengthUnit::Ex => self.font_size / 2.0,
            _ => self.font_size,
        };
        unit * length.number as f32
    }

    /// Reads a length, in user units. A percentage is of `whole`.
    fn length(&self, text: &str, whole: f32) -> Option<f32> {
        let length = self.resolve(text.parse().ok()?, whole);
        length.is_finite().then_some(length)
    }

    /// Reads a length, in user units. A percentage is of the font size.
    pub fn font_relative_length(&self, text: &str) -> Option<f32> {
        self.length(text, self.font_size)
    }

    /// An element's `x`, `width` or other such attribute, in user units.
    pub fn coordinate(&self, element: &Element, name: &str) -> Option<f32> {
        let is_across = matches!(name, "x" | "dx" | "cx" | "rx" | "width" | "inline-size");
        let whole = if is_across { self.viewport.width } else { self.viewport.height };
        self.length(element.get(name)?, whole)
    }

    /// Like `coordinate`, for an attribute that is 0 unless it is given.
    pub fn coordinate_or_zero(&self, element: &Element, name: &str) -> f32 {
        self.coordinate(element, name).unwrap_or(0.0)
    }

    /// The length of a user unit on the piece, in millimetres.
    pub fn mm_per_unit(&self) -> f32 {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        (sx * sy - kx * ky).abs().sqrt()
    }

    /// The distance from one baseline to the next, as a multiple of the font size.
    pub fn line_height(&self) -> f32 {
        let times = match self.line_height {
            LineHeight::Times(times) => times,
            LineHeight::Fixed(height) => height / self.font_size,
        };
        // Inkscape writes 0 on a text whose spans each set their own.
        if times > 0.0 && times.is_finite() { times } else { DEFAULT_LINE_HEIGHT }
    }

    /// Whether lines of text run from top to bottom.
    pub fn is_vertical(&self) -> bool {
        self.writing_mode.starts_with("vertical") || self.writing_mode.starts_with("tb")
    }

    /// How far to the left of its `x` a line of this width starts, as `text-anchor` says.
    pub fn anchor_shift(&self, width: f32) -> f32 {
        match (self.text_anchor, self.is_right_to_left) {
            ("middle", _) => width / 2.0,
            ("end", false) | ("start", true) => width,
            _ => 0.0,
        }
    }

    /// The fonts, size and spacing that text is shaped with.
    pub fn text_style(&self, fonts: &FontBook) -> TextStyle {
        let query = FontQuery {
            families: self.font_family.to_owned(),
            weight: self.font_weight,
            is_italic: self.is_italic,
            stretch: self.stretch,
        };
        TextStyle {
            letter_spacing: self.letter_spacing,
            word_spacing: self.word_spacing,
            rise: self.rise,
            features: self.features,
            ..TextStyle::plain(fonts.stack(&query), self.font_size.max(0.0))
        }
    }

    /// The fill with its opacity, if it is one colour.
    pub fn flat_fill(&self) -> Option<Color> {
        let colour = match Paint::from_str(self.fill) {
            Ok(Paint::Color(colour)) => colour,
            Ok(Paint::CurrentColor) => self.current_colour,
            _ => return None,
        };
        let alpha = (f32::from(colour.alpha) * self.fill_opacity).round() as u8;
        Some(Color { alpha, ..colour })
    }

    /// How far the stroke reaches beyond an outline.
    pub fn stroke_reach(&self) -> f32 {
        if self.stroke == "none" { 0.0 } else { self.stroke_width.max(0.0) / 2.0 }
    }
}

fn parse_stretch(value: &str) -> Stretch {
    match value {
        "ultra-condensed" => Stretch::UltraCondensed,
        "extra-condensed" => Stretch::ExtraCondensed,
        "condensed" => Stretch::Condensed,
        "semi-condensed" => Stretch::SemiCondensed,
        "semi-expanded" => Stretch::SemiExpanded,
        "expanded" => Stretch::Expanded,
        "extra-expanded" => Stretch::ExtraExpanded,
        "ultra-expanded" => Stretch::UltraExpanded,
        _ => Stretch::Normal,
    }
}
