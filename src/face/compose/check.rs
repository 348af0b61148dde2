//! Finds the mistakes in an element's values that usvg would pass over in silence.

use svgtypes::{Length, NumberListParser, PathParser};

use super::composer::Composer;
use super::unsupported::cure_for;
use crate::diag::{Code, Diagnostic, Severity, excerpt, listed, nearest};
use crate::face::css::{Element, Rejected, components};
use crate::face::fault::QUOTED_CHARS;
use crate::face::flow::{FLOW_ATTRIBUTES, FlowSettings};
use crate::face::state::DrawState;
use crate::units::has_runaway_arc;

/// The attributes that deckpress adds to SVG and whose misspellings are warned of, each without
/// its `data-`.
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
/// The attributes that place a shape or give its size.
const GEOMETRY: [&str; 13] =
    ["x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "width", "height", "r", "rx", "ry"];
/// The other properties for which a value that cannot be read is an error.
const ESSENTIAL: [&str; 19] = [
    "fill",
    "stroke",
    "color",
    "stop-color",
    "flood-color",
    "dx",
    "dy",
    "opacity",
    "fill-opacity",
    "stroke-opacity",
    "stroke-width",
    "font-size",
    "transform",
    "d",
    "text-anchor",
    "data-valign",
    "data-line",
    "data-line-height",
    "data-min-size",
];

impl<'a> Composer<'a> {
    /// Reports the properties of an element that cannot be read, or that will have no effect.
    /// `state` is the one inside the element.
    pub fn check_element(&mut self, element: &mut Element<'a>, state: &DrawState) {
        for rejected in std::mem::take(&mut element.rejected) {
            let Some(mut diagnostic) = diagnose(&rejected) else { continue };
            if let Some(outcome) = draw_despite(&rejected, element) {
                diagnostic = diagnostic.severity(Severity::Warning).note(outcome);
            }
            self.report_about(rejected.value, diagnostic, element.offset_of(rejected.name));
        }
        for &(name, value) in &element.properties {
            self.check_spelling(element, name);
            self.check_support(element, state, name, value);
        }
        self.check_links(element, state);
    }

    /// Warns of the coordinates and sizes of an element that are blank.
    pub fn check_blanks(&mut self, element: &Element, state: &DrawState) {
        // A rectangle with no radius has square corners, and text with no size inherits one.
        let matters = |name: &&str| match *name {
            "rx" | "ry" => element.name == "ellipse",
            "font-size" => {
                matches!(element.name, "text" | "tspan" | "g") && !state.font.is_size_given
            }
            "stroke-width" => {
                state.paint.stroke_reach() > 0.0 && !state.paint.is_stroke_width_given
            }
            _ => GEOMETRY.contains(name) && !matches!(element.name, "g" | "a"),
        };
        let mut blanks: Vec<&str> = element.blanks.iter().copied().filter(matters).collect();
        if element.get("points").is_some_and(lacks_a_coordinate) {
            blanks.push("points");
        }
        if element.get("transform").is_some_and(lacks_an_offset) {
            blanks.push("transform");
        }
        let Some(first) = blanks.first() else { return };
        let names = listed(blanks.iter().map(|name| format!("`{name}`")), GEOMETRY.len());
        let message = format!("this <{}> has a blank in {names}", element.name);
        let warning = Diagnostic::new(Code::EmptyValue, message).hint(
            "give the field on this card, or a fallback with `| default(value=…)`, \
             or leave the element out with {% if %}",
        );
        self.report(warning, element.offset_of(first));
    }

    /// Warns of a `data-` attribute that is nearly one of ours. Editors add others, such as
    /// `data-name`, which are left alone.
    fn check_spelling(&mut self, element: &Element, name: &str) {
        let Some(suffix) = name.strip_prefix("data-") else { return };
        if matches!(suffix, "name" | "column" | "row") || DATA_ATTRIBUTES.contains(&suffix) {
            return;
        }
        // Outside a column or a row, a name like those of their attributes is the designer's own.
        let mut known = DATA_ATTRIBUTES.to_vec();
        if FlowSettings::surrounds(element.node) {
            known.extend(FLOW_ATTRIBUTES);
        }
        if !known.contains(&suffix)
            && let Some(intended) = nearest(suffix, known)
        {
            let warning = Diagnostic::new(Code::IgnoredSvg, format!("`{name}` does nothing"))
                .hint(format!("did you mean `data-{intended}`?"));
            self.report(warning, element.offset_of(name));
        }
    }

    fn check_support(&mut self, element: &Element, state: &DrawState, name: &str, value: &str) {
        let stroke_scale = state.mm_per_unit() / self.root_state.mm_per_unit();
        if let Some(cure) = cure_for(name, value, element, state, stroke_scale) {
            let name = name.trim_start_matches("css-");
            let message = format!("`{name}: {}` is not drawn", excerpt(value, QUOTED_CHARS));
            let warning = Diagnostic::new(Code::IgnoredSvg, message).hint(cure);
            self.report(warning, element.offset_of(name));
        }
    }
}

/// What to say of a value that is not understood, if the print will be the worse for it.
fn diagnose(rejected: &Rejected) -> Option<Diagnostic> {
    let Rejected { name, value, has_fallback, takes_keyword, .. } = *rejected;
    // These are what designers write for "nothing special", and they are drawn as that.
    let is_neutral = matches!(value, "auto" | "none" | "normal" | "currentColor");
    // A newer function after a plain value is how CSS is written for older programs.
    let is_enhancement = has_fallback && value.ends_with(')');
    let is_essential = ESSENTIAL.contains(&name) || GEOMETRY.contains(&name);
    let is_only_a_word = takes_keyword
        || matches!(name, "font-style" | "font-weight" | "font-stretch" | "line-height");
    if is_neutral || is_enhancement || (is_only_a_word && !is_essential) {
        return None;
    }
    let message = format!("`{name}` cannot be \"{}\"", excerpt(value, QUOTED_CHARS));
    let diagnostic = match (is_essential, has_fallback) {
        (true, false) => Diagnostic::new(Code::BadSvg, message),
        (false, false) => Diagnostic::new(Code::IgnoredSvg, message).note("it is left out"),
        (_, true) => Diagnostic::new(Code::IgnoredSvg, message).note("an earlier value stands"),
    };
    Some(diagnostic.hint(format!("write {}", rejected.expected)))
}

/// Keeps a shape that browsers and editors draw in spite of a bad value, since that is how its
/// designer has seen it. Returns what becomes of it.
fn draw_despite<'a>(rejected: &Rejected<'a>, element: &mut Element<'a>) -> Option<&'static str> {
    let Rejected { name, value, has_fallback, .. } = *rejected;
    let has_line = || PathParser::from(value).take_while(Result::is_ok).count() > 1;
    match (element.name, name) {
        _ if has_fallback => None,
        ("path", "d") if has_line() && !has_runaway_arc(value) => {
            element.set(name, value);
            Some("the path is drawn up to the mistake")
        }
        ("rect", "rx" | "ry") if value.parse::<Length>().is_ok() => Some("that radius is left out"),
        _ => None,
    }
}

/// Whether a transform has what `translate({{ x }} {{ y }})` comes to with one of the two left out:
/// a single number, with a space on only one side of it.
fn lacks_an_offset(transform: &str) -> bool {
    let steps = components(transform);
    let mut translations = steps.iter().filter_map(|step| step.strip_prefix("translate("));
    translations.any(|rest| {
        let arguments = rest.trim_end_matches(')');
        let has_one_number = NumberListParser::from(arguments).count() == 1;
        has_one_number && arguments.starts_with(' ') != arguments.ends_with(' ')
    })
}

/// Whether a list of points has a comma with no number on one side, or half a point.
fn lacks_a_coordinate(points: &str) -> bool {
    let has_gap = points.trim_end_matches([',', ' ']).split(',').any(|part| part.trim().is_empty());
    has_gap || NumberListParser::from(points).flatten().count() % 2 == 1
}
