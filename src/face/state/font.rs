//! The inherited properties that choose a font and its features.

use super::units::parse_length;
use crate::face::css::{Element, font_settings};
use crate::text::{AxisValue, DEFAULT_FAMILY, Features, FontQuery, FontStyle, FontTag};

const DEFAULT_SIZE: f32 = 12.0;
/// The factor between one named font size and the next.
const SIZE_STEP: f32 = 1.2;
const REGULAR: u16 = 400;
const BOLD: u16 = 700;
const THIN: u16 = 100;
const BLACK: u16 = 900;
/// The numbers that `font-weight` may be.
const WEIGHTS: std::ops::RangeInclusive<f32> = 1.0..=1000.0;
const NORMAL_WIDTH: f32 = 100.0;

/// The font that is in force at an element. A field that is a string holds its CSS value.
#[derive(Clone, Copy)]
pub struct FontState<'a> {
    /// In user units.
    pub size: f32,
    /// An element has given a size, so that it is not the default.
    pub is_size_given: bool,
    family: &'a str,
    weight: u16,
    is_italic: bool,
    /// A percentage of the normal width.
    width: f32,
    has_kerning: bool,
    has_optical_size: bool,
    caps: &'a str,
    numerals: &'a str,
    ligatures: &'a str,
    position: &'a str,
    east_asian: &'a str,
    feature_settings: &'a str,
    variation_settings: &'a str,
}

impl Default for FontState<'_> {
    fn default() -> Self {
        FontState {
            size: DEFAULT_SIZE,
            is_size_given: false,
            family: DEFAULT_FAMILY,
            weight: REGULAR,
            is_italic: false,
            width: NORMAL_WIDTH,
            has_kerning: true,
            has_optical_size: true,
            caps: "normal",
            numerals: "normal",
            ligatures: "normal",
            position: "normal",
            east_asian: "normal",
            feature_settings: "normal",
            variation_settings: "normal",
        }
    }
}

impl<'a> FontState<'a> {
    /// The font inside `element`, where this is the font outside it.
    pub fn inside(&self, element: &Element<'a>) -> FontState<'a> {
        let mut font = *self;
        for &(name, value) in element.properties.iter().filter(|(_, value)| *value != "inherit") {
            font.set(name, value);
        }
        // The `rich` filter marks emphasis, which within italics is shown by upright letters.
        if self.is_italic && element.node.has_attribute("data-emphasis") {
            font.is_italic = false;
        }
        font
    }

    fn set(&mut self, name: &str, value: &'a str) {
        match name {
            "font-size" => {
                self.size = size(value, self.size).unwrap_or(self.size);
                self.is_size_given = true;
            }
            "font-family" => self.family = value,
            "font-weight" => self.weight = weight(value, self.weight).unwrap_or(self.weight),
            "font-style" => self.is_italic = value != "normal",
            "font-stretch" => self.width = width(value).unwrap_or(self.width),
            "font-kerning" => self.has_kerning = value != "none",
            // The attribute of SVG 1.1.
            "kerning" => self.has_kerning = value != "0",
            "font-optical-sizing" => self.has_optical_size = value != "none",
            "font-variant-caps" => self.caps = value,
            "font-variant-numeric" => self.numerals = value,
            "font-variant-ligatures" => self.ligatures = value,
            "font-variant-position" => self.position = value,
            "font-variant-east-asian" => self.east_asian = value,
            "font-feature-settings" => self.feature_settings = value,
            "font-variation-settings" => self.variation_settings = value,
            _ => {}
        }
    }

    /// What to ask the font book for. `takes_colour` tells whether the text can show colour glyphs.
    pub fn query(&self, takes_colour: bool) -> FontQuery {
        let variations = font_settings(self.variation_settings).unwrap_or_default();
        let style = FontStyle {
            weight: self.weight,
            is_italic: self.is_italic,
            width: AxisValue::new(self.width),
            optical_size: self.has_optical_size.then(|| AxisValue::new(self.size)),
            variations: variations.iter().map(|&(axis, at)| (axis, AxisValue::new(at))).collect(),
            takes_colour,
        };
        FontQuery { families: self.family.to_owned(), style }
    }

    /// The features to shape with. `font-feature-settings` has the last word.
    pub fn features(&self) -> Features {
        let mut features = Features::default();
        if !self.has_kerning {
            features.set(*b"kern", 0);
        }
        let variants = [self.caps, self.numerals, self.ligatures, self.position, self.east_asian];
        for word in variants.iter().flat_map(|words| words.split_whitespace()) {
            let is_off = word == "none" || word.starts_with("no-");
            for tag in variant_features(word.trim_start_matches("no-")) {
                features.set(**tag, u32::from(!is_off));
            }
        }
        for (tag, value) in font_settings(self.feature_settings).unwrap_or_default() {
            features.set(tag, value as u32);
        }
        features
    }
}

/// A named size is taken in steps from the size around it, as resvg takes it. A browser's `medium`
/// is 16 units, which in a template drawn in millimetres would be a fifth of a card.
fn size(value: &str, outer_size: f32) -> Option<f32> {
    let steps = match value {
        "xx-small" => -3,
        "x-small" => -2,
        "small" | "smaller" => -1,
        "medium" => 0,
        "large" | "larger" => 1,
        "x-large" => 2,
        "xx-large" => 3,
        "xxx-large" => 4,
        length => return parse_length(length, outer_size, outer_size),
    };
    let factor = SIZE_STEP.powi(i32::abs(steps));
    Some(if steps < 0 { outer_size / factor } else { outer_size * factor })
}

/// Reads a value of `font-weight`. The steps of `bolder` and `lighter` are those of CSS.
fn weight(value: &str, outer_weight: u16) -> Option<u16> {
    Some(match (value, outer_weight) {
        ("normal", _) | ("bolder", ..350) | ("lighter", 550..750) => REGULAR,
        ("bold", _) | ("bolder", ..550) | ("lighter", 750..) => BOLD,
        ("bolder", _) => outer_weight.max(BLACK),
        ("lighter", _) => outer_weight.min(THIN),
        (number, _) => number.parse::<f32>().ok().filter(|weight| WEIGHTS.contains(weight))? as u16,
    })
}

/// Reads a value of `font-stretch`, as a percentage of the normal width.
fn width(value: &str) -> Option<f32> {
    Some(match value {
        "ultra-condensed" => 50.0,
        "extra-condensed" => 62.5,
        "condensed" | "narrower" => 75.0,
        "semi-condensed" => 87.5,
        "normal" => NORMAL_WIDTH,
        "semi-expanded" => 112.5,
        "expanded" | "wider" => 125.0,
        "extra-expanded" => 150.0,
        "ultra-expanded" => 200.0,
        percentage => percentage.strip_suffix('%')?.parse().ok()?,
    })
}

/// The OpenType features that a word of `font-variant` stands for.
fn variant_features(word: &str) -> &'static [&'static FontTag] {
    match word {
        "small-caps" => &[b"smcp"],
        "all-small-caps" => &[b"smcp", b"c2sc"],
        "petite-caps" => &[b"pcap", b"smcp"],
        "all-petite-caps" => &[b"pcap", b"c2pc", b"smcp", b"c2sc"],
        "unicase" => &[b"unic"],
        "titling-caps" => &[b"titl"],
        "lining-nums" => &[b"lnum"],
        "oldstyle-nums" => &[b"onum"],
        "proportional-nums" => &[b"pnum"],
        "tabular-nums" => &[b"tnum"],
        "diagonal-fractions" => &[b"frac"],
        "stacked-fractions" => &[b"afrc"],
        "ordinal" => &[b"ordn"],
        "slashed-zero" => &[b"zero"],
        "none" => &[b"liga", b"clig", b"calt"],
        "common-ligatures" => &[b"liga", b"clig"],
        "discretionary-ligatures" => &[b"dlig"],
        "historical-ligatures" => &[b"hlig"],
        "contextual" => &[b"calt"],
        "sub" => &[b"subs"],
        "super" => &[b"sups"],
        "jis78" => &[b"jp78"],
        "jis83" => &[b"jp83"],
        "jis90" => &[b"jp90"],
        "jis04" => &[b"jp04"],
        "simplified" => &[b"smpl"],
        "traditional" => &[b"trad"],
        "full-width" => &[b"fwid"],
        "proportional-width" => &[b"pwid"],
        "ruby" => &[b"ruby"],
        _ => &[],
    }
}
