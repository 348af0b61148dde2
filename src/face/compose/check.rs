//! Finds the mistakes in a template's SVG that usvg would pass over in silence.

use std::collections::BTreeSet;

use roxmltree::{Error, TextPos};
use svgtypes::{Color, Length, LengthListParser, Paint, PathParser, TransformListParser};

use super::composer::Composer;
use crate::diag::{Code, Diagnostic, excerpt, nearest, suggest};
use crate::expr::LINE_BREAK;
use crate::face::css::Element;
use crate::face::fault::Fault;
use crate::face::markup::linked_ids;

/// The attributes that deckpress adds to SVG, each without its `data-`.
const DATA_ATTRIBUTES: [&str; 10] = [
    "box",
    "valign",
    "min-size",
    "line-height",
    "justify",
    "same-size",
    "line",
    "bleed",
    "optional",
    "icon",
];
const FONT_SIZE_WORDS: [&str; 9] =
    ["xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "smaller", "larger"];
/// The most characters of a value that a message quotes.
const QUOTED_VALUE_CHARS: usize = 40;

/// The fault of a document that is not well-formed XML.
pub fn malformed(svg: &str, error: &Error) -> Fault {
    let position = error.pos();
    let mut offset = offset_at(svg, position);
    let hint = match error {
        Error::UnknownEntityReference(..) | Error::MalformedEntityReference(_) => {
            "write `&` as `&amp;`, and other characters as themselves"
        }
        Error::UnknownNamespace(..) => {
            "write `href` without a prefix, or declare the prefix on <svg>"
        }
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            offset = svg.rfind('<').unwrap_or(0);
            "close every element, and end with </svg>"
        }
        _ => "close every tag and quote, also inside {% if %} blocks",
    };
    // The position is in the template's output, which the designer never sees.
    let reason = error.to_string().replace(&format!(" at {position}"), "");
    let message = format!("this is not well-formed SVG: {reason}");
    Fault::new(Diagnostic::new(Code::BadSvg, message).hint(hint), offset)
}

/// The byte offset of a row and a column, which both count from 1.
fn offset_at(text: &str, position: TextPos) -> usize {
    let earlier_lines = text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = earlier_lines.map(str::len).sum();
    match text[line_start..].char_indices().nth(position.col as usize - 1) {
        Some((offset_in_line, _)) => line_start + offset_in_line,
        None => text.len(),
    }
}

impl<'a> Composer<'a> {
    /// Reports the properties of an element that cannot be read, or that will have no effect.
    pub fn check_properties(&mut self, element: &Element<'a>) {
        self.check_fill_is_drawable(element);
        for &(name, value) in &element.properties {
            self.check_value(element, name, value);
            self.check_spelling(element, name);
            self.check_links(element, name, value);
        }
    }

    fn check_fill_is_drawable(&mut self, element: &Element) {
        let Some(fill) = element.get("fill") else { return };
        let mut paints = linked_ids(fill).filter_map(|id| self.nodes_by_id.get(id));
        if paints.any(|paint| matches!(paint.tag_name().name(), "meshgradient" | "hatch")) {
            let warning =
                Diagnostic::new(Code::IgnoredSvg, "mesh gradients and hatches are not drawn")
                    .hint("use a linear or radial gradient, or export this part as a picture");
            self.report(warning, element.offset_of("fill"));
        }
    }

    fn check_value(&mut self, element: &Element, name: &str, value: &str) {
        if let Some(expected) = expected_instead(element.name, name, value) {
            let message = format!("`{name}` cannot be \"{}\"", excerpt(value, QUOTED_VALUE_CHARS));
            let error = Diagnostic::new(Code::BadSvg, message).hint(format!("write {expected}"));
            self.report_about(value, error, element.offset_of(name));
        }
    }

    /// Warns of a `data-` attribute that is nearly one of ours. Editors add others, such as
    /// `data-name`, which are left alone.
    fn check_spelling(&mut self, element: &Element, name: &str) {
        if let Some(suffix) = name.strip_prefix("data-")
            && suffix != "name"
            && !DATA_ATTRIBUTES.contains(&suffix)
            && let Some(intended) = nearest(suffix, DATA_ATTRIBUTES)
        {
            let warning = Diagnostic::new(Code::IgnoredSvg, format!("`{name}` does nothing"))
                .hint(format!("did you mean `data-{intended}`?"));
            self.report(warning, element.offset_of(name));
        }
    }

    fn check_links(&mut self, element: &Element, name: &str, value: &str) {
        // Inkscape leaves these links behind when a text is taken out of its frame.
        if matches!(name, "shape-inside" | "shape-subtract") {
            return;
        }
        for id in linked_ids(value) {
            if !self.nodes_by_id.contains_key(id) {
                let message = format!("`{name}` links to `#{id}`, and nothing has that id");
                let warning = Diagnostic::new(Code::IgnoredSvg, message).hint(self.suggest_id(id));
                self.report_about(id, warning, element.offset_of(name));
            }
        }
    }

    /// A hint for an id that nothing has.
    pub(super) fn suggest_id(&self, id: &str) -> String {
        let known_ids: BTreeSet<&str> = self.nodes_by_id.keys().copied().collect();
        suggest(id, known_ids)
    }
}

/// Describes what a property's value should have been, if the value cannot be read.
fn expected_instead(tag: &str, name: &str, value: &str) -> Option<&'static str> {
    const COLOUR: &str = "a colour, like \"#b45309\" or \"navy\"";
    if matches!(value, "inherit" | "auto" | "none" | "currentColor") {
        return None;
    }
    let number = || value.parse::<Length>().ok().map(|length| length.number);
    let (is_valid, expected) = match name {
        "fill" | "stroke" => (Paint::from_str(value).is_ok(), COLOUR),
        "color" | "stop-color" | "flood-color" => (value.parse::<Color>().is_ok(), COLOUR),
        // Text may give a position for each of its letters.
        "x" | "y" | "dx" | "dy" if matches!(tag, "text" | "tspan") => {
            (LengthListParser::from(value).all(|length| length.is_ok()), "a number")
        }
        "x" | "y" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" | "opacity" | "fill-opacity"
        | "stroke-opacity" => (number().is_some(), "a number"),
        "font-size" if FONT_SIZE_WORDS.contains(&value) => return None,
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" | "font-size" => {
            (number().is_some_and(|number| number >= 0.0), "a number from 0")
        }
        "transform" => (is_transform(value), "a transform, like \"rotate(90 10 10)\""),
        "d" => (is_path_data(value), "path data"),
        "text-anchor" => (matches!(value, "start" | "middle" | "end"), "start, middle or end"),
        "data-valign" => (matches!(value, "top" | "middle" | "bottom"), "top, middle or bottom"),
        "data-line" => (matches!(value, "cut" | "fold"), "cut or fold"),
        "data-line-height" | "data-min-size" => {
            (number().is_some_and(|number| number > 0.0), "a number above 0")
        }
        _ => return None,
    };
    (!is_valid).then_some(expected)
}

fn is_transform(value: &str) -> bool {
    TransformListParser::from(value).all(|step| step.is_ok())
}

fn is_path_data(value: &str) -> bool {
    let data = value.replace(LINE_BREAK, " ");
    PathParser::from(data.as_str()).all(|segment| segment.is_ok())
}
