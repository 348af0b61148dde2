//! What an element inherits: its place on the piece, its font and its paint.

use resvg::tiny_skia::Transform;
use resvg::usvg::fontdb::Stretch;
use svgtypes::{Color, Length, LengthUnit, Paint, TransformOrigin};

use super::css::Element;
use crate::text::{DEFAULT_FAMILY, Features, FontBook, FontQuery, TextStyle};

const DEFAULT_FONT_SIZE: f32 = 12.0;
const DEFAULT_LINE_HEIGHT: f32 = 1.2;
const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

const STRETCHES: [(&str, Stretch); 8] = [
    ("ultra-condensed", Stretch::UltraCondensed),
    ("extra-condensed", Stretch::ExtraCondensed),
    ("condensed", Stretch::Condensed),
    ("semi-condensed", Stretch::SemiCondensed),
    ("semi-expanded", Stretch::SemiExpanded),
    ("expanded", Stretch::Expanded),
    ("extra-expanded", Stretch::ExtraExpanded),
    ("ultra-expanded", Stretch::UltraExpanded),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    Collapse,
    Keep,
    KeepWithNewlines,
}

#[derive(Clone, Copy)]
enum LineHeight {
    Times(f32),
    Fixed(f32),
}

#[derive(Clone, Copy)]
pub struct State<'a> {
    /// From user units to millimetres on the piece.
    pub transform: Transform,
    /// False in art and in definitions, where `transform` says nothing of the piece.
    pub is_placed: bool,
    /// Set by `data-bleed`: text here may cross the cut.
    pub may_bleed: bool,
    pub is_visible: bool,
    /// The size that percentages refer to.
    pub viewport: (f32, f32),
    pub font_size: f32,
    font_family: &'a str,
    font_weight: u16,
    is_italic: bool,
    stretch: Stretch,
    features: Features,
    letter_spacing: f32,
    word_spacing: f32,
    rise: f32,
    line_height: LineHeight,
    pub min_size: Option<&'a str>,
    pub valign: &'a str,
    pub is_justified: bool,
    pub anchor: &'a str,
    pub text_align: &'a str,
    pub baseline: &'a str,
    pub writing_mode: &'a str,
    pub decoration: &'a str,
    pub is_right_to_left: bool,
    pub spaces: Spaces,
    pub colour: Color,
    fill: &'a str,
    fill_opacity: f32,
    stroke: &'a str,
    stroke_width: f32,
}

pub fn parse_transform(text: &str) -> Option<Transform> {
    let svgtypes::Transform { a, b, c, d, e, f } = text.parse().ok()?;
    Some(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32))
}

/// An absolute length in CSS pixels, which are user units.
pub fn absolute(length: Length) -> Option<f32> {
    let per_inch = match length.unit {
        LengthUnit::None | LengthUnit::Px => 96.0,
        LengthUnit::In => 1.0,
        LengthUnit::Cm => 2.54,
        LengthUnit::Mm => 25.4,
        LengthUnit::Pt => 72.0,
        LengthUnit::Pc => 6.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => return None,
    };
    Some((length.number * 96.0 / per_inch) as f32)
}

impl<'a> State<'a> {
    pub fn new(
        transform: Transform,
        viewport: (f32, f32),
        is_placed: bool,
        colour: Color,
    ) -> State<'a> {
        State {
            transform,
            is_placed,
            may_bleed: false,
            is_visible: true,
            viewport,
            font_size: DEFAULT_FONT_SIZE,
            font_family: DEFAULT_FAMILY,
            font_weight: 400,
            is_italic: false,
            stretch: Stretch::Normal,
            features: Features::default(),
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            line_height: LineHeight::Times(DEFAULT_LINE_HEIGHT),
            min_size: None,
            valign: "",
            is_justified: false,
            anchor: "start",
            text_align: "start",
            baseline: "auto",
            writing_mode: "horizontal-tb",
            decoration: "none",
            is_right_to_left: false,
            spaces: Spaces::Collapse,
            colour,
            fill: "black",
            fill_opacity: 1.0,
            stroke: "none",
            stroke_width: 1.0,
        }
    }

    fn resolve(&self, length: Length, whole: f32) -> f32 {
        absolute(length).unwrap_or(
            match length.unit {
                LengthUnit::Percent => whole / 100.0,
                LengthUnit::Ex => self.font_size / 2.0,
                _ => self.font_size,
            } * length.number as f32,
        )
    }

    /// A length in user units. A percentage is of `whole`.
    pub fn length(&self, text: &str, whole: f32) -> Option<f32> {
        Some(self.resolve(text.parse().ok()?, whole)).filter(|length| length.is_finite())
    }

    /// An element's `x`, `width` or other such attribute.
    pub fn coordinate(&self, element: &Element, name: &str) -> Option<f32> {
        let is_across = matches!(name, "x" | "dx" | "cx" | "rx" | "width" | "inline-size");
        self.length(element.get(name)?, if is_across { self.viewport.0 } else { self.viewport.1 })
    }

    /// Millimetres to a user unit.
    pub fn scale(&self) -> f32 {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        (sx * sy - kx * ky).abs().sqrt()
    }

    fn own_transform(&self, element: &Element) -> Option<Transform> {
        let transform = parse_transform(element.get("transform")?)?;
        let origin = element
            .get("transform-origin")
            .and_then(|origin| origin.parse::<TransformOrigin>().ok());
        let (x, y) = origin.map_or((0.0, 0.0), |origin| {
            (
                self.resolve(origin.x_offset, self.viewport.0),
                self.resolve(origin.y_offset, self.viewport.1),
            )
        });
        Some(Transform::from_translate(x, y).pre_concat(transform).pre_translate(-x, -y))
    }

    fn set(&mut self, name: &str, value: &'a str, is_span: bool) {
        let in_ems = self.length(value, self.font_size);
        match name {
            "font-family" => self.font_family = value,
            "font-weight" => {
                self.font_weight = match value {
                    "normal" | "lighter" => 400,
                    "bold" | "bolder" => 700,
                    number => number.parse().unwrap_or(self.font_weight),
                }
            }
            "font-style" => self.is_italic = value != "normal",
            "font-stretch" => {
                self.stretch = STRETCHES
                    .iter()
                    .find(|(name, _)| *name == value)
                    .map_or(Stretch::Normal, |(_, stretch)| *stretch)
            }
            "font-variant" | "font-variant-caps" => {
                self.features.small_caps = value.contains("small-caps")
            }
            "font-variant-numeric" => self.features.lining_numbers = value.contains("lining-nums"),
            "font-variant-ligatures" => {
                self.features.no_ligatures = value == "none" || value.contains("no-common")
            }
            "font-kerning" => self.features.no_kerning = value == "none",
            "letter-spacing" => self.letter_spacing = in_ems.unwrap_or(0.0),
            "word-spacing" => self.word_spacing = in_ems.unwrap_or(0.0),
            "baseline-shift" if is_span => {
                self.rise += match value {
                    "super" => self.font_size * 0.5,
                    "sub" => self.font_size * -0.25,
                    _ => in_ems.unwrap_or(0.0),
                }
            }
            "line-height" | "data-line-height" => {
                self.line_height = match (value.parse::<f32>(), in_ems) {
                    (Ok(times), _) if times.is_finite() => LineHeight::Times(times),
                    (_, Some(fixed)) => LineHeight::Fixed(fixed),
                    _ => LineHeight::Times(DEFAULT_LINE_HEIGHT),
                }
            }
            "data-min-size" => self.min_size = Some(value),
            "data-valign" => self.valign = value,
            "text-anchor" => self.anchor = value,
            "text-align" => self.text_align = value,
            "dominant-baseline" | "alignment-baseline" => self.baseline = value,
            "writing-mode" => self.writing_mode = value,
            "text-decoration" | "text-decoration-line" => self.decoration = value,
            "direction" => self.is_right_to_left = value == "rtl",
            "white-space" if value.starts_with("pre") || value == "break-spaces" => {
                self.spaces = Spaces::KeepWithNewlines
            }
            "white-space" => self.spaces = Spaces::Collapse,
            "visibility" => self.is_visible = value == "visible",
            "color" => self.colour = value.parse().unwrap_or(self.colour),
            "fill" => self.fill = value,
            "fill-opacity" => {
                self.fill_opacity = self.length(value, 1.0).unwrap_or(1.0).clamp(0.0, 1.0)
            }
            "opacity" if is_span => {
                self.fill_opacity *= self.length(value, 1.0).unwrap_or(1.0).clamp(0.0, 1.0)
            }
            "stroke" => self.stroke = value,
            "stroke-width" => {
                self.stroke_width = self.length(value, self.viewport.0).unwrap_or(self.stroke_width)
            }
            _ => {}
        }
    }

    /// The state inside `element`.
    pub fn inside(&self, element: &Element<'a>) -> State<'a> {
        let mut state = *self;
        let is_span = matches!(element.name, "tspan" | "flowSpan" | "flowPara");
        if let Some(space) = element.node.attribute((XML_NAMESPACE, "space")) {
            state.spaces = if space == "preserve" { Spaces::Keep } else { Spaces::Collapse };
        }
        // The size comes first, since other lengths may be in ems.
        state.font_size = match element.get("font-size") {
            Some("smaller") => self.font_size / 1.2,
            Some("larger") => self.font_size * 1.2,
            size => {
                size.and_then(|size| self.length(size, self.font_size)).unwrap_or(self.font_size)
            }
        };
        let (own_data, standard): (Vec<_>, Vec<_>) = element
            .properties
            .iter()
            .filter(|(_, value)| *value != "inherit")
            .partition(|(name, _)| name.starts_with("data-"));
        standard
            .into_iter()
            .chain(own_data)
            .for_each(|(name, value)| state.set(name, value, is_span));
        state.is_justified = element.is_on("data-justify")
            || (self.is_justified && !element.node.has_attribute("data-justify"));
        state.may_bleed |= element.is_on("data-bleed");
        if let Some(own) = state.own_transform(element).filter(|_| !is_span) {
            state.transform = state.transform.pre_concat(own);
        }
        state
    }

    /// As a multiple of the font size.
    pub fn line_height(&self) -> f32 {
        let times = match self.line_height {
            LineHeight::Times(times) => times,
            LineHeight::Fixed(height) => height / self.font_size,
        };
        // Inkscape writes 0 on a text whose spans each set their own.
        if times > 0.0 && times.is_finite() { times } else { DEFAULT_LINE_HEIGHT }
    }

    pub fn text_style(&self, fonts: &FontBook) -> TextStyle {
        let query = FontQuery {
            families: self.font_family.to_owned(),
            weight: self.font_weight,
            is_italic: self.is_italic,
            stretch: self.stretch,
        };
        let spaced = TextStyle::plain(fonts.stack(&query), self.font_size.max(0.0));
        TextStyle {
            letter_spacing: self.letter_spacing,
            word_spacing: self.word_spacing,
            rise: self.rise,
            features: self.features,
            ..spaced
        }
    }

    /// The fill, if it is one colour.
    pub fn flat_fill(&self) -> Option<Color> {
        let colour = match Paint::from_str(self.fill) {
            Ok(Paint::Color(colour)) => colour,
            Ok(Paint::CurrentColor) => self.colour,
            _ => return None,
        };
        Some(Color { alpha: (f32::from(colour.alpha) * self.fill_opacity).round() as u8, ..colour })
    }

    /// How far the stroke reaches beyond an outline.
    pub fn stroke_reach(&self) -> f32 {
        if self.stroke == "none" { 0.0 } else { self.stroke_width.max(0.0) / 2.0 }
    }
}
