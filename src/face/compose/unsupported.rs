//! The SVG and CSS that a browser draws and deckpress does not, each with what to do instead.

use roxmltree::Node;

use crate::diag::{Code, Diagnostic, suggest};
use crate::face::css::{Element, declared_in, has_function};
use crate::face::state::DrawState;

const AS_PICTURE: &str = "export this part as a picture, and show it with <image>";
/// The elements that a misspelt one is likely to be.
const COMMON_ELEMENTS: [&str; 11] = [
    "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "g", "text", "image", "use",
];

/// The values with which a property changes nothing.
const INERT_VALUES: [&str; 11] =
    ["none", "normal", "auto", "inherit", "initial", "unset", "0", "0px", "0pt", "0em", "0%"];
/// A stroke that is scaled by no more than this share looks as if it were not scaled.
const STROKE_SCALE_SLACK: f32 = 0.1;

/// A hint, if a property would change the look of this element in a browser and does not here.
/// `stroke_scale` is the size of a user unit here over its size at the root.
pub fn cure_for(
    name: &str,
    value: &str,
    element: &Element,
    state: &DrawState,
    stroke_scale: f32,
) -> Option<&'static str> {
    if INERT_VALUES.iter().any(|inert| inert.eq_ignore_ascii_case(value)) {
        return None;
    }
    let is_root = element.node.parent_element().is_none();
    let is_stroke_scaled = (stroke_scale - 1.0).abs() > STROKE_SCALE_SLACK;
    Some(match name {
        "vector-effect" if state.paint.stroke_reach() > 0.0 && is_stroke_scaled => {
            "remove it, and give `stroke-width` in the element's own units"
        }
        "transform-box" if value != "view-box" && element.get("transform").is_some() => {
            if state.transform_of(element).is_some_and(|transform| transform.is_translate()) {
                return None;
            }
            "remove it, and give `transform-origin` as coordinates"
        }
        "translate" | "scale" | "css-rotate" if !element.name.starts_with("fe") => {
            "write it as a function of `transform`"
        }
        "offset-path" => "place the element with `transform`",
        "mask-image" | "-webkit-mask-image" => "draw a <mask>, and link to it with `mask`",
        "background-image" if is_root => "fill a <rect> with a gradient, or show an <image>",
        "clip-path" | "mask" | "filter" if matches!(element.name, "tspan" | "textPath") => {
            "put it on a whole <text>"
        }
        "writing-mode" if value == "sideways-lr" => "turn the text with transform=\"rotate(-90)\"",
        "unicode-bidi" if matches!(value, "bidi-override" | "isolate-override") => {
            "put the characters U+202D or U+202E before the text, and U+202C after it"
        }
        "text-decoration-style" if value != "solid" && !state.text.decorations.is_none() => {
            "use a solid line, or draw this one as a <path>"
        }
        "text-indent" if element.get("data-box").or(element.get("shape-inside")).is_some() => {
            "start the paragraph with an em space, U+2003"
        }
        "font-size-adjust" => "set `font-size` instead",
        "font-palette" => "use a font whose first palette has those colours",
        "text-combine-upright" => "set those letters as a horizontal <text> of their own",
        "text-emphasis" | "text-emphasis-style" => AS_PICTURE,
        _ => return None,
    })
}

/// The warning for an element that is not drawn.
pub fn not_drawn(node: Node) -> Diagnostic {
    let name = node.tag_name().name();
    if name == "foreignObject" {
        return foreign_object_not_drawn(node);
    }
    let hint = match name {
        "tspan" | "textPath" | "tref" => "put it inside a <text>".to_owned(),
        _ => suggest(name, COMMON_ELEMENTS),
    };
    Diagnostic::new(Code::IgnoredSvg, format!("<{name}> is not drawn here")).hint(hint)
}

fn foreign_object_not_drawn(node: Node) -> Diagnostic {
    // Figma draws with HTML what SVG cannot.
    let styles = node.descendants().filter_map(|inner| inner.attribute("style"));
    let declared: Vec<(String, String)> = styles.flat_map(declared_in).collect();
    let (what, hint) = if declared.iter().any(|(_, value)| has_function(value, "conic-gradient")) {
        (
            "an angular gradient",
            "export the shape that has the angular gradient as a picture, and show it with <image>",
        )
    } else if declared.iter().any(|(name, _)| name == "backdrop-filter") {
        (
            "a background blur",
            "export what lies behind it as a picture, with the blur, and show it with <image>",
        )
    } else {
        ("HTML", "for text that wraps, use <text data-box=\"x y width height\">")
    };
    Diagnostic::new(Code::IgnoredSvg, format!("<foreignObject> is not drawn, and holds {what}"))
        .hint(hint)
}
