//! Writes resolved elements out again, as the SVG that usvg is given.

use std::fmt::{Display, Write};
use std::sync::Arc;

use resvg::tiny_skia::{Path, PathSegment, Rect};
use svgtypes::Color;

use super::css::{Property, is_blending};
use super::fragment::Art;
use crate::diag::xml_escaped;
use crate::expr::LINE_BREAK;

/// The properties that usvg reads only from `style`, and not from attributes.
const STYLE_ONLY: [&str; 4] = ["mix-blend-mode", "isolation", "font-kerning", "image-rendering"];

/// Art, with the element that shows it.
#[derive(Clone)]
pub(super) struct ShownArt<'a> {
    pub art: Arc<Art>,
    /// The byte offset of the element in the template's output.
    pub offset: usize,
    /// The file name that the element gives. It is empty for icons and for embedded art.
    pub name: &'a str,
}

/// SVG text, and what it needs from elsewhere.
#[derive(Clone, Default)]
pub(super) struct Markup<'a> {
    pub svg: String,
    /// The ids of the definitions that the text links to.
    pub links: Vec<&'a str>,
    pub art: Vec<ShownArt<'a>>,
    /// One of the elements has a blend mode.
    pub has_blend: bool,
    /// One of the elements is a `<text>`, which usvg lays out in fonts of its own choosing.
    pub has_text: bool,
}

impl<'a> Markup<'a> {
    /// Markup that needs nothing from elsewhere.
    pub fn plain(svg: String) -> Markup<'a> {
        Markup { svg, ..Markup::default() }
    }

    pub fn append(&mut self, other: &Markup<'a>) {
        self.svg += &other.svg;
        self.links.extend(&other.links);
        self.art.extend(other.art.iter().cloned());
        self.has_blend |= other.has_blend;
        self.has_text |= other.has_text;
    }

    /// Starts a tag, which the caller ends once it has added any attributes of its own. Only a
    /// definition is given its `id`, so that equal shapes make equal layers.
    pub fn start_tag(
        &mut self,
        tag: &str,
        properties: impl IntoIterator<Item = Property<'a>>,
        id: Option<&str>,
    ) {
        self.has_text |= tag == "text";
        self.svg.push('<');
        self.svg += tag;
        let mut style = String::new();
        for (name, value) in properties.into_iter().filter(|(name, _)| is_for_usvg(name)) {
            self.has_blend |= is_blending((name, value));
            self.links.extend(linked_ids(value));
            if name == "href" {
                self.links.extend(value.strip_prefix('#'));
            }
            if STYLE_ONLY.contains(&name) {
                style += &format!("{name}:{value};");
            } else if name == "font-family" {
                self.attribute(name, xml_escaped(&quoted_families(value)));
            } else if value.contains(LINE_BREAK) {
                self.attribute(name, xml_escaped(&value.replace(LINE_BREAK, " ")));
            } else {
                self.attribute(name, xml_escaped(value));
            }
        }
        if !style.is_empty() {
            self.attribute("style", xml_escaped(&style));
        }
        if let Some(id) = id {
            self.attribute("id", xml_escaped(id));
        }
    }

    /// Adds an attribute to the tag that has been started. The value must be escaped already.
    pub fn attribute(&mut self, name: &str, value: impl Display) {
        let _ = write!(self.svg, " {name}=\"{value}\"");
    }

    /// Adds `x`, `y`, `width` and `height` to the tag that has been started.
    pub fn rect_attributes(&mut self, rect: Rect) {
        self.attribute("x", rect.x());
        self.attribute("y", rect.y());
        self.attribute("width", rect.width());
        self.attribute("height", rect.height());
    }

    pub fn end_tag(&mut self, tag: &str) {
        let _ = write!(self.svg, "</{tag}>");
    }
}

/// The id in each `url(#id)` of a property's value.
pub fn linked_ids(value: &str) -> impl Iterator<Item = &str> {
    value.split("url(").skip(1).filter_map(|rest| {
        let url = rest.split(')').next()?;
        url.trim().trim_matches(['\'', '"']).strip_prefix('#')
    })
}

/// Whether a property is passed on to usvg. The others have been dealt with already, or have names
/// that would not be well-formed XML.
fn is_for_usvg(name: &str) -> bool {
    let is_xml_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    is_xml_name
        && !name.starts_with("data-")
        && !name.starts_with("xml")
        && !matches!(name, "id" | "style" | "class" | "shape-inside" | "shape-subtract")
}

/// Quotes the names in a `font-family` list, since usvg refuses an unquoted name with a number in
/// it, and ends the list with the default font.
fn quoted_families(families: &str) -> String {
    let quoted = |name: &str| match name.trim().trim_matches(['\'', '"']) {
        generic @ ("serif" | "sans-serif") => generic.to_owned(),
        name => format!("'{name}'"),
    };
    let mut names: Vec<String> = families.split(',').map(quoted).collect();
    names.push("sans-serif".to_owned());
    names.join(",")
}

/// A colour as `#rrggbbaa`.
pub fn hex(colour: Color) -> String {
    format!("#{:02x}{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue, colour.alpha)
}

/// A path as the `d` attribute of a `<path>`.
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
