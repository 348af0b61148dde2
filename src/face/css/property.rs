//! The properties whose values are read here: what each may be, and whether it is inherited.
//! Any other attribute goes to usvg as it is written.

use super::grammar::{Grammar, Keywords};

pub const CAPS: Keywords = &[
    "normal",
    "small-caps",
    "all-small-caps",
    "petite-caps",
    "all-petite-caps",
    "unicase",
    "titling-caps",
];
pub const NUMERALS: Keywords = &[
    "normal",
    "lining-nums",
    "oldstyle-nums",
    "proportional-nums",
    "tabular-nums",
    "diagonal-fractions",
    "stacked-fractions",
    "ordinal",
    "slashed-zero",
];
pub const LIGATURES: Keywords = &[
    "normal",
    "none",
    "common-ligatures",
    "no-common-ligatures",
    "discretionary-ligatures",
    "no-discretionary-ligatures",
    "historical-ligatures",
    "no-historical-ligatures",
    "contextual",
    "no-contextual",
];
pub const POSITIONS: Keywords = &["normal", "sub", "super"];
pub const EAST_ASIAN: Keywords = &[
    "normal",
    "jis78",
    "jis83",
    "jis90",
    "jis04",
    "simplified",
    "traditional",
    "full-width",
    "proportional-width",
    "ruby",
];
pub const DECORATION_LINES: Keywords = &["none", "underline", "overline", "line-through", "blink"];
pub const DECORATION_STYLES: Keywords = &["solid", "double", "dotted", "dashed", "wavy"];
const FONT_SIZES: Keywords = &[
    "xx-small",
    "x-small",
    "small",
    "medium",
    "large",
    "x-large",
    "xx-large",
    "xxx-large",
    "smaller",
    "larger",
];
const STRETCHES: Keywords = &[
    "ultra-condensed",
    "extra-condensed",
    "condensed",
    "semi-condensed",
    "normal",
    "semi-expanded",
    "expanded",
    "extra-expanded",
    "ultra-expanded",
    "narrower",
    "wider",
];
const BASELINES: Keywords = &[
    "auto",
    "baseline",
    "alphabetic",
    "middle",
    "central",
    "mathematical",
    "hanging",
    "ideographic",
    "before-edge",
    "text-before-edge",
    "text-top",
    "after-edge",
    "text-after-edge",
    "text-bottom",
    "use-script",
    "reset-size",
];
const WRITING_MODES: Keywords = &[
    "horizontal-tb",
    "vertical-rl",
    "vertical-lr",
    "sideways-rl",
    "sideways-lr",
    "lr",
    "lr-tb",
    "rl",
    "rl-tb",
    "tb",
    "tb-rl",
];
const BLEND_MODES: Keywords = &[
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
    "plus-lighter",
    "plus-darker",
];
const DISPLAYS: Keywords = &[
    "none",
    "inline",
    "block",
    "inline-block",
    "contents",
    "flex",
    "inline-flex",
    "grid",
    "table",
    "list-item",
];
const IMAGE_RENDERINGS: Keywords = &[
    "auto",
    "optimizeQuality",
    "optimizeSpeed",
    "smooth",
    "high-quality",
    "crisp-edges",
    "pixelated",
];
const SHAPE_RENDERINGS: Keywords = &["auto", "optimizeSpeed", "crispEdges", "geometricPrecision"];
const TEXT_ALIGNS: Keywords = &["start", "center", "middle", "end", "left", "right", "justify"];
const TEXT_TRANSFORMS: Keywords = &["none", "uppercase", "lowercase", "capitalize", "full-width"];
const WHITE_SPACES: Keywords = &["normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces"];

/// What is known of a property.
#[derive(Clone, Copy)]
pub struct PropertyRule {
    pub grammar: Grammar,
    /// What the keyword `initial` stands for.
    pub initial: &'static str,
    pub is_inherited: bool,
}

/// The rule for a property on an element with this tag.
pub fn rule_of(tag: &str, name: &str) -> Option<PropertyRule> {
    // Only a column or a row can spread its children, and that is a group.
    if tag == "g" && name == "data-valign" {
        let grammar = Grammar::Keyword(&["top", "middle", "bottom", "spread"]);
        return Some(PropertyRule { grammar, initial: "top", is_inherited: true });
    }
    if let Some((grammar, initial)) = inherited(name) {
        return Some(PropertyRule { grammar, initial, is_inherited: true });
    }
    let (grammar, initial) = not_inherited(tag, name)?;
    Some(PropertyRule { grammar, initial, is_inherited: false })
}

/// Whether an element hands a property on to the elements inside it.
pub fn is_inherited(name: &str) -> bool {
    inherited(name).is_some()
}

/// The grammar and the initial value of a property that is inherited.
fn inherited(name: &str) -> Option<(Grammar, &'static str)> {
    use Grammar::{Any, Keyword, KeywordList, Length, Size};
    Some(match name {
        "fill" => (Grammar::Paint, "black"),
        "stroke" => (Grammar::Paint, "none"),
        "color" => (Grammar::Colour, "black"),
        "fill-opacity" | "stroke-opacity" => (Length(&[]), "1"),
        "fill-rule" | "clip-rule" => (Keyword(&["nonzero", "evenodd"]), "nonzero"),
        "stroke-width" => (Size(&[]), "1"),
        "stroke-linecap" => (Keyword(&["butt", "round", "square"]), "butt"),
        "stroke-linejoin" => (Keyword(&["miter", "miter-clip", "round", "bevel"]), "miter"),
        "stroke-miterlimit" => (Any, "4"),
        "stroke-dasharray" => (Grammar::LengthList, "none"),
        "stroke-dashoffset" => (Length(&[]), "0"),
        "paint-order" => (KeywordList(&["normal", "fill", "stroke", "markers"]), "normal"),
        "marker-start" | "marker-mid" | "marker-end" => (Grammar::Link, "none"),
        "visibility" => (Keyword(&["visible", "hidden", "collapse"]), "visible"),
        "shape-rendering" => (Keyword(SHAPE_RENDERINGS), "auto"),
        "image-rendering" => (Keyword(IMAGE_RENDERINGS), "auto"),
        "color-interpolation-filters" => (Keyword(&["auto", "sRGB", "linearRGB"]), "linearRGB"),

        "font-family" => (Any, "sans-serif"),
        "font-size" => (Size(FONT_SIZES), "12"),
        "font-weight" => (Size(&["normal", "bold", "bolder", "lighter"]), "normal"),
        "font-style" => (Grammar::FontStyle, "normal"),
        "font-stretch" => (Size(STRETCHES), "normal"),
        "font-variant-caps" => (Keyword(CAPS), "normal"),
        "font-variant-numeric" => (KeywordList(NUMERALS), "normal"),
        "font-variant-ligatures" => (KeywordList(LIGATURES), "normal"),
        "font-variant-position" => (Keyword(POSITIONS), "normal"),
        "font-variant-east-asian" => (KeywordList(EAST_ASIAN), "normal"),
        "font-kerning" => (Keyword(&["auto", "normal", "none"]), "auto"),
        "font-optical-sizing" => (Keyword(&["auto", "none"]), "auto"),
        "font-feature-settings" | "font-variation-settings" => (Grammar::FontSettings, "normal"),

        "letter-spacing" | "word-spacing" => (Length(&["normal"]), "normal"),
        "line-height" => (Size(&["normal"]), "normal"),
        "text-anchor" => (Keyword(&["start", "middle", "end"]), "start"),
        "text-align" => (Keyword(TEXT_ALIGNS), "start"),
        "text-transform" => (Keyword(TEXT_TRANSFORMS), "none"),
        "text-shadow" => (Grammar::TextShadow, "none"),
        "text-orientation" => (Keyword(&["mixed", "upright", "sideways"]), "mixed"),
        "dominant-baseline" => (Keyword(BASELINES), "auto"),
        "writing-mode" => (Keyword(WRITING_MODES), "horizontal-tb"),
        "direction" => (Keyword(&["ltr", "rtl"]), "ltr"),
        "white-space" => (Keyword(WHITE_SPACES), "normal"),

        "data-valign" => (Keyword(&["top", "middle", "bottom"]), "top"),
        "data-line-height" => (Grammar::Positive, "1.2"),
        "data-min-size" => (Grammar::Positive, "6pt"),
        _ => return None,
    })
}

/// The grammar and the initial value of a property of this tag that is not inherited.
fn not_inherited(tag: &str, name: &str) -> Option<(Grammar, &'static str)> {
    use Grammar::{Keyword, KeywordList, Length, Size};
    Some(match name {
        // Text may give a position for each of its letters.
        "x" | "y" | "dx" | "dy" if matches!(tag, "text" | "tspan" | "tref") => {
            (Grammar::LengthList, "0")
        }
        "x" | "y" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" => (Length(&[]), "0"),
        "width" | "height" | "r" | "rx" | "ry" => (Size(&["auto"]), "auto"),
        "d" => (Grammar::PathData, ""),
        "transform" => (Grammar::Transform, "scale(1)"),
        "transform-origin" => (Grammar::TransformOrigin, "0 0"),

        "display" => (Keyword(DISPLAYS), "inline"),
        "overflow" => (Keyword(&["visible", "hidden", "scroll", "auto", "clip"]), "visible"),
        "opacity" | "stop-opacity" | "flood-opacity" => (Length(&[]), "1"),
        "stop-color" | "flood-color" => (Grammar::Colour, "black"),
        "lighting-color" => (Grammar::Colour, "white"),
        "background-color" => (Grammar::Colour, "transparent"),
        "clip-path" | "mask" => (Grammar::Link, "none"),
        "mask-type" => (Keyword(&["luminance", "alpha"]), "luminance"),
        "filter" => (Grammar::Filter, "none"),
        "mix-blend-mode" => (Keyword(BLEND_MODES), "normal"),
        "isolation" => (Keyword(&["auto", "isolate"]), "auto"),

        "alignment-baseline" => (Keyword(BASELINES), "auto"),
        "baseline-shift" => (Length(&["baseline", "sub", "super"]), "baseline"),
        "text-decoration-line" => (KeywordList(DECORATION_LINES), "none"),
        "text-decoration-style" => (Keyword(DECORATION_STYLES), "solid"),
        "text-decoration-color" => (Grammar::Colour, "currentColor"),

        "data-line" => (Keyword(&["cut", "fold"]), "cut"),
        _ => return None,
    })
}
