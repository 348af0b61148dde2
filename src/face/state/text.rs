//! The inherited properties that say how text is laid out.

use super::units::parse_length;
use crate::face::css::Element;
use crate::text::{FontMetrics, Orientation};

const DEFAULT_LINE_HEIGHT: f32 = 1.2;
/// The hanging baseline lies this share of the way from the alphabetic one to the top of a line.
const HANGING_SHARE: f32 = 0.8;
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

/// How far the `baseline-shift` of all the spans around some text raises it, in user units.
#[derive(Clone, Copy, Default)]
struct Shift {
    length: f32,
    /// The sums of the font sizes that `super` and `sub` were given in. The font says what share
    /// of those the text moves by.
    superscripts: f32,
    subscripts: f32,
}

/// The lines that `text-decoration` asks for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Decorations {
    pub underline: bool,
    pub overline: bool,
    pub line_through: bool,
}

impl Decorations {
    /// The lines that an element itself asks for.
    pub fn of(element: &Element) -> Decorations {
        let lines = element.get("text-decoration-line").unwrap_or_default();
        let has = |line: &str| lines.split_whitespace().any(|word| word == line);
        Decorations {
            underline: has("underline"),
            overline: has("overline"),
            line_through: has("line-through"),
        }
    }

    pub fn is_none(self) -> bool {
        self == Decorations::default()
    }

    fn and(self, other: Decorations) -> Decorations {
        Decorations {
            underline: self.underline || other.underline,
            overline: self.overline || other.overline,
            line_through: self.line_through || other.line_through,
        }
    }
}

/// The layout of text that is in force at an element. Lengths are in user units, and a field that
/// is a string holds its CSS value.
#[derive(Clone, Copy)]
pub struct TextState<'a> {
    pub letter_spacing: f32,
    pub word_spacing: f32,
    shift: Shift,
    line_height: LineHeight,
    /// `data-min-size`: the smallest font size that text may shrink to.
    pub min_size: Option<&'a str>,
    /// `data-valign`: where text stands in the height of its box.
    pub vertical_align: &'a str,
    pub is_justified: bool,
    /// `data-hyphenate`.
    pub is_hyphenated: bool,
    pub anchor: &'a str,
    pub align: &'a str,
    dominant_baseline: &'a str,
    alignment_baseline: &'a str,
    writing_mode: &'a str,
    orientation: &'a str,
    /// `text-transform`.
    pub letter_case: &'a str,
    /// The lines that this element or any around it asks for.
    pub decorations: Decorations,
    pub decoration_colour: Option<&'a str>,
    pub is_right_to_left: bool,
    pub white_space: WhiteSpace,
    /// `xml:lang`.
    pub language: Option<&'a str>,
}

impl Default for TextState<'_> {
    fn default() -> Self {
        TextState {
            letter_spacing: 0.0,
            word_spacing: 0.0,
            shift: Shift::default(),
            line_height: LineHeight::Times(DEFAULT_LINE_HEIGHT),
            min_size: None,
            vertical_align: "",
            is_justified: false,
            is_hyphenated: false,
            anchor: "start",
            align: "start",
            dominant_baseline: "auto",
            alignment_baseline: "auto",
            writing_mode: "horizontal-tb",
            orientation: "mixed",
            letter_case: "none",
            decorations: Decorations::default(),
            decoration_colour: None,
            is_right_to_left: false,
            white_space: WhiteSpace::Collapse,
            language: None,
        }
    }
}

impl<'a> TextState<'a> {
    /// The layout inside `element`, where this is the layout outside it.
    pub fn inside(&self, element: &Element<'a>, font_size: f32) -> TextState<'a> {
        let mut text = *self;
        match element.node.attribute((XML_NAMESPACE, "space")) {
            Some("preserve") => text.white_space = WhiteSpace::Keep,
            Some(_) => text.white_space = WhiteSpace::Collapse,
            None => {}
        }
        text.language = element.node.attribute((XML_NAMESPACE, "lang")).or(self.language);
        for &(name, value) in element.properties.iter().filter(|(_, value)| *value != "inherit") {
            text.set(name, value, font_size);
        }
        // `data-line-height` wins over `line-height`, whichever is written first.
        if let Some(value) = element.get("data-line-height").filter(|value| *value != "inherit") {
            text.line_height = line_height(value, font_size);
        }
        if element.node.has_attribute("data-justify") {
            text.is_justified = element.is_on("data-justify");
        }
        let own_decorations = Decorations::of(element);
        if !own_decorations.is_none() {
            text.decorations = self.decorations.and(own_decorations);
            text.decoration_colour = element.get("text-decoration-color");
        }
        text
    }

    fn set(&mut self, name: &str, value: &'a str, font_size: f32) {
        let length = || parse_length(value, font_size, font_size).unwrap_or(0.0);
        match name {
            "letter-spacing" => self.letter_spacing = length(),
            "word-spacing" => self.word_spacing = length(),
            "line-height" => self.line_height = line_height(value, font_size),
            "text-anchor" => self.anchor = value,
            "text-align" => self.align = value,
            "text-transform" => self.letter_case = value,
            "dominant-baseline" => self.dominant_baseline = value,
            "alignment-baseline" => self.alignment_baseline = value,
            "writing-mode" => self.writing_mode = value,
            "text-orientation" => self.orientation = value,
            // The property of SVG 1.1, which Illustrator writes.
            "glyph-orientation-vertical" if matches!(value, "0" | "0deg") => {
                self.orientation = "upright"
            }
            "direction" => self.is_right_to_left = value == "rtl",
            "white-space" => {
                self.white_space = match value {
                    "normal" | "nowrap" => WhiteSpace::Collapse,
                    _ => WhiteSpace::KeepWithNewlines,
                }
            }
            "data-min-size" => self.min_size = Some(value),
            "data-hyphenate" if matches!(value, "true" | "false") => {
                self.is_hyphenated = value == "true"
            }
            "data-valign" => self.vertical_align = value,
            _ => {}
        }
    }

    /// Adds the `baseline-shift` of a span, whose font size is `size` inside and `outer_size`
    /// outside.
    pub(super) fn shift_baseline(&mut self, value: &str, size: f32, outer_size: f32) {
        match value {
            "super" => self.shift.superscripts += outer_size,
            "sub" => self.shift.subscripts += outer_size,
            length => self.shift.length += parse_length(length, size, size).unwrap_or(0.0),
        }
    }

    /// How far `baseline-shift` raises text in a font with these measures.
    pub fn rise(&self, metrics: &FontMetrics) -> f32 {
        let Shift { length, superscripts, subscripts } = self.shift;
        length + superscripts * metrics.superscript + subscripts * metrics.subscript
    }

    /// How far above the alphabetic baseline lies the one that `y` gives, in ems.
    pub fn baseline_height(&self, metrics: &FontMetrics) -> f32 {
        if self.is_vertical() {
            return metrics.central();
        }
        let baseline = match self.alignment_baseline {
            "auto" | "baseline" => self.dominant_baseline,
            alignment => alignment,
        };
        match baseline {
            "middle" => metrics.x_height / 2.0,
            "central" => metrics.central(),
            "mathematical" => metrics.line_top / 2.0,
            "hanging" => metrics.line_top * HANGING_SHARE,
            "text-before-edge" | "before-edge" | "text-top" => metrics.line_top,
            "text-after-edge" | "after-edge" | "text-bottom" | "ideographic" => metrics.line_bottom,
            _ => 0.0,
        }
    }

    /// The distance from one baseline to the next, as a multiple of the font size.
    pub(super) fn line_height(&self, font_size: f32) -> f32 {
        let times = match self.line_height {
            LineHeight::Times(times) => times,
            LineHeight::Fixed(height) => height / font_size,
        };
        // Inkscape writes 0 on a text whose spans each set their own.
        if times > 0.0 && times.is_finite() { times } else { DEFAULT_LINE_HEIGHT }
    }

    /// Whether lines of text run from top to bottom.
    pub fn is_vertical(&self) -> bool {
        matches!(self.writing_mode, "vertical-rl" | "vertical-lr" | "sideways-rl" | "tb" | "tb-rl")
    }

    /// Whether each column stands to the right of the one before.
    pub fn has_columns_from_left(&self) -> bool {
        self.writing_mode == "vertical-lr"
    }

    pub fn orientation(&self) -> Orientation {
        if !self.is_vertical() || self.writing_mode == "sideways-rl" {
            return Orientation::Horizontal;
        }
        match self.orientation {
            "sideways" => Orientation::Horizontal,
            "upright" => Orientation::Upright,
            _ => Orientation::Mixed,
        }
    }

    /// Takes the writing mode of the whole text, which a span cannot change.
    pub(super) fn keep_writing_mode(&mut self, outer: &TextState<'a>) {
        self.writing_mode = outer.writing_mode;
    }

    /// How far before its `x` a line of this width starts, as `text-anchor` says.
    pub fn anchor_shift(&self, width: f32) -> f32 {
        match (self.anchor, self.is_right_to_left) {
            ("middle", _) => width / 2.0,
            ("end", false) | ("start", true) => width,
            _ => 0.0,
        }
    }
}

fn line_height(value: &str, font_size: f32) -> LineHeight {
    match value.parse::<f32>() {
        Ok(times) if times.is_finite() => LineHeight::Times(times),
        _ => parse_length(value, font_size, font_size)
            .map_or(LineHeight::Times(DEFAULT_LINE_HEIGHT), LineHeight::Fixed),
    }
}
