//! Writes elements out again, and checks the values that usvg would drop without a word.

use std::fmt::Write;
use std::sync::Arc;

use resvg::tiny_skia::{Path, PathSegment};
use svgtypes::{Color, Length, Paint, PathParser, TransformListParser};

use super::Art;
use crate::diag::xml_escaped;
use crate::expr::LINE_BREAK;

/// usvg reads these only from `style`.
const STYLE_ONLY: [&str; 4] = ["mix-blend-mode", "isolation", "font-kerning", "image-rendering"];

/// SVG text, and what it needs from elsewhere.
#[derive(Clone, Default)]
pub struct Markup<'a> {
    pub svg: String,
    /// The ids that it links to.
    pub links: Vec<&'a str>,
    /// Its art, each with the place of the element that shows it, and the name that that gives.
    pub art: Vec<(Arc<Art>, usize, &'a str)>,
}

/// The ids in each `url(#id)` of a value.
pub fn links(value: &str) -> impl Iterator<Item = &str> {
    value.split("url(").skip(1).filter_map(|rest| {
        rest.split(')').next()?.trim().trim_matches(['\'', '"']).strip_prefix('#')
    })
}

fn is_written(name: &str) -> bool {
    let is_xml_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    is_xml_name
        && !name.starts_with("data-")
        && !name.starts_with("xml")
        && !matches!(name, "id" | "style" | "class" | "shape-inside" | "shape-subtract")
}

/// usvg refuses an unquoted name with a number in it.
fn quoted_families(families: &str) -> String {
    let quoted = |name: &str| match name.trim().trim_matches(['\'', '"']) {
        generic @ ("serif" | "sans-serif") => generic.to_owned(),
        name => format!("'{name}'"),
    };
    families.split(',').map(quoted).chain(["sans-serif".to_owned()]).collect::<Vec<_>>().join(",")
}

impl<'a> Markup<'a> {
    pub fn append(&mut self, other: &Markup<'a>) {
        self.svg += &other.svg;
        self.links.extend(&other.links);
        self.art.extend(other.art.iter().cloned());
    }

    pub fn attribute(&mut self, name: &str, value: impl std::fmt::Display) {
        let _ = write!(self.svg, " {name}=\"{value}\"");
    }

    /// Starts a tag, which the caller ends once it has added attributes of its own.
    pub fn start(&mut self, name: &str, properties: impl IntoIterator<Item = (&'a str, &'a str)>) {
        self.svg.push('<');
        self.svg += name;
        let mut style = String::new();
        for (name, value) in properties.into_iter().filter(|(name, _)| is_written(name)) {
            self.links
                .extend(links(value).chain(value.strip_prefix('#').filter(|_| name == "href")));
            match name {
                _ if STYLE_ONLY.contains(&name) => style += &format!("{name}:{value};"),
                "font-family" => self.attribute(name, xml_escaped(&quoted_families(value))),
                _ if value.contains(LINE_BREAK) => {
                    self.attribute(name, xml_escaped(&value.replace(LINE_BREAK, " ")))
                }
                _ => self.attribute(name, xml_escaped(value)),
            }
        }
        if !style.is_empty() {
            self.attribute("style", xml_escaped(&style));
        }
    }
}

pub fn hex(colour: Color) -> String {
    format!("#{:02x}{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue, colour.alpha)
}

pub fn path_data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        let _ = match segment {
            PathSegment::MoveTo(to) => write!(data, "M{} {}", to.x, to.y),
            PathSegment::LineTo(to) => write!(data, "L{} {}", to.x, to.y),
            PathSegment::QuadTo(via, to) => write!(data, "Q{} {} {} {}", via.x, via.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                write!(data, "C{} {} {} {} {} {}", first.x, first.y, second.x, second.y, to.x, to.y)
            }
            PathSegment::Close => write!(data, "Z"),
        };
    }
    data
}

/// What a property's value should have been, if it cannot be read.
pub fn expected(element: &str, name: &str, value: &str) -> Option<&'static str> {
    const SIZE_WORDS: [&str; 9] = [
        "xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "smaller",
        "larger",
    ];
    let length = || value.parse::<Length>().ok().map(|length| length.number);
    let is_text = matches!(element, "text" | "tspan");
    let (is_sound, wanted) = match name {
        _ if matches!(value, "inherit" | "auto" | "none" | "currentColor") => return None,
        "fill" | "stroke" => {
            (Paint::from_str(value).is_ok(), "a colour, like \"#b45309\" or \"navy\"")
        }
        "color" | "stop-color" | "flood-color" => {
            (value.parse::<Color>().is_ok(), "a colour, like \"#b45309\" or \"navy\"")
        }
        "x" | "y" | "dx" | "dy" if is_text => {
            (svgtypes::LengthListParser::from(value).all(|item| item.is_ok()), "a number")
        }
        "x" | "y" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" | "opacity" | "fill-opacity"
        | "stroke-opacity" => (length().is_some(), "a number"),
        "font-size" if SIZE_WORDS.contains(&value) => return None,
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" | "font-size" => {
            (length().is_some_and(|number| number >= 0.0), "a number from 0")
        }
        "transform" => (
            TransformListParser::from(value).all(|step| step.is_ok()),
            "a transform, like \"rotate(90 10 10)\"",
        ),
        "d" => (
            PathParser::from(value.replace(LINE_BREAK, " ").as_str())
                .all(|segment| segment.is_ok()),
            "path data",
        ),
        "text-anchor" => (matches!(value, "start" | "middle" | "end"), "start, middle or end"),
        "data-valign" => (matches!(value, "top" | "middle" | "bottom"), "top, middle or bottom"),
        "data-line" => (matches!(value, "cut" | "fold"), "cut or fold"),
        "data-line-height" | "data-min-size" => {
            (length().is_some_and(|number| number > 0.0), "a number above 0")
        }
        _ => return None,
    };
    (!is_sound).then_some(wanted)
}
