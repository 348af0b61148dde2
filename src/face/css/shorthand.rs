//! Takes apart the declarations that stand for several properties.

use std::borrow::Cow;

use svgtypes::FontShorthand;

use super::colour::colour;
use super::grammar::{Keywords, keyword};
use super::property::{
    CAPS, DECORATION_LINES, DECORATION_STYLES, EAST_ASIAN, LIGATURES, NUMERALS, POSITIONS,
};
use super::value::components;

const MARKERS: &[&str] = &["marker-start", "marker-mid", "marker-end"];
const FONT_PARTS: &[&str] = &[
    "font-style",
    "font-variant-caps",
    "font-weight",
    "font-stretch",
    "line-height",
    "font-size",
    "font-family",
    // The shorthand cannot give these, and sets them back.
    "font-kerning",
    "font-variant-numeric",
    "font-variant-ligatures",
    "font-variant-position",
    "font-variant-east-asian",
];
const VARIANT_PARTS: &[&str] = &[
    "font-variant-caps",
    "font-variant-numeric",
    "font-variant-ligatures",
    "font-variant-position",
    "font-variant-east-asian",
];
/// The words that belong to each of `VARIANT_PARTS`.
const VARIANT_WORDS: [Keywords; 5] = [CAPS, NUMERALS, LIGATURES, POSITIONS, EAST_ASIAN];
const DECORATION_PARTS: &[&str] =
    &["text-decoration-line", "text-decoration-style", "text-decoration-color"];

/// A property that sets others.
#[derive(Clone, Copy)]
pub enum Shorthand {
    Font,
    FontVariant,
    Marker,
    TextDecoration,
    Background,
}

impl Shorthand {
    /// The shorthand with this name. Only two of them may be written as attributes.
    pub fn named(name: &str, is_attribute: bool) -> Option<Shorthand> {
        match name {
            "font-variant" => Some(Shorthand::FontVariant),
            "text-decoration" => Some(Shorthand::TextDecoration),
            "background" => Some(Shorthand::Background),
            "font" if !is_attribute => Some(Shorthand::Font),
            "marker" if !is_attribute => Some(Shorthand::Marker),
            _ => None,
        }
    }

    /// The properties that the shorthand sets.
    pub fn parts(self) -> &'static [&'static str] {
        match self {
            Shorthand::Font => FONT_PARTS,
            Shorthand::FontVariant => VARIANT_PARTS,
            Shorthand::Marker => MARKERS,
            Shorthand::TextDecoration => DECORATION_PARTS,
            Shorthand::Background => &["background-color"],
        }
    }

    /// A value for each of the parts, or `None` if the shorthand is not understood. The value of a
    /// part that is left unset is blank.
    pub fn values(self, value: &str) -> Option<Vec<Cow<'_, str>>> {
        match self {
            Shorthand::Font => font(value),
            Shorthand::FontVariant => font_variant(value),
            Shorthand::Marker => Some(vec![value.into(); MARKERS.len()]),
            Shorthand::TextDecoration => text_decoration(value),
            Shorthand::Background => Some(vec![colour(value)?]),
        }
    }
}

fn font(value: &str) -> Option<Vec<Cow<'_, str>>> {
    let font = FontShorthand::from_str(value).ok()?;
    let line_height = components(value).into_iter().skip_while(|part| *part != "/").nth(1);
    let optional =
        [font.font_style, font.font_variant, font.font_weight, font.font_stretch, line_height];
    let optional = optional.into_iter().map(|part| part.unwrap_or("normal"));
    let given = optional.chain([font.font_size, font.font_family]);
    let all = given.chain(std::iter::repeat("initial")).take(FONT_PARTS.len());
    Some(all.map(Cow::from).collect())
}

fn font_variant(value: &str) -> Option<Vec<Cow<'_, str>>> {
    let mut words_of_part = vec![Vec::new(); VARIANT_PARTS.len()];
    for word in value.split_whitespace() {
        let part = VARIANT_WORDS.iter().position(|words| keyword(word, words).is_some())?;
        words_of_part[part].push(word);
    }
    let joined = |words: Vec<&str>| {
        if words.is_empty() { "normal".into() } else { words.join(" ").into() }
    };
    Some(words_of_part.into_iter().map(joined).collect())
}

fn text_decoration(value: &str) -> Option<Vec<Cow<'_, str>>> {
    let mut lines = Vec::new();
    let mut style = Cow::from("solid");
    let mut line_colour = Cow::from("");
    for component in components(value) {
        if keyword(component, DECORATION_LINES).is_some() {
            lines.push(component);
        } else if let Some(word) = keyword(component, DECORATION_STYLES) {
            style = word;
        } else if component.parse::<svgtypes::Length>().is_err() {
            line_colour = colour(component)?;
        }
    }
    Some(vec![lines.join(" ").into(), style, line_colour])
}
