//! Writes resolved elements out again, as the SVG that usvg is given.

use std::fmt::{Display, Write};
use std::sync::Arc;

use resvg::tiny_skia::Rect;
use svgtypes::Color;

use super::css::{Property, is_blending, linked_ids};
use super::fragment::Art;
use super::state::Allowed;
use crate::diag::xml_escaped;

/// The properties that usvg reads only from `style`, and not from attributes.
const STYLE_ONLY: [&str; 3] = ["mix-blend-mode", "isolation", "image-rendering"];
/// The attributes that have done their work, and that usvg would act on again.
const SETTLED: [&str; 8] = [
    "id",
    "style",
    "class",
    "shape-inside",
    "shape-subtract",
    "systemLanguage",
    "requiredFeatures",
    "requiredExtensions",
];

/// Art, with the element that shows it.
#[derive(Clone)]
pub(super) struct ShownArt<'a> {
    pub art: Arc<Art>,
    /// The byte offset of the element in the template's output.
    pub offset: usize,
    /// The file name that the element gives. It is empty for icons and for embedded art.
    pub name: &'a str,
    /// The warnings that are silenced at the element.
    pub allowed: Allowed,
}

/// An element whose end tag has not been written yet.
#[derive(Clone)]
pub(super) struct OpenTag<'a> {
    pub start: SvgMarkup<'a>,
    pub end: &'static str,
    /// The start tag without its opacity, clip, mask, filter and blend mode, if it has any. They
    /// act alike on a text and on what covers it, and so do not count towards hiding it.
    pub without_effects: Option<SvgMarkup<'a>>,
}

/// How much some markup held at one time.
#[derive(Clone, Copy)]
pub(super) struct MarkupPosition {
    svg: usize,
    links: usize,
    art: usize,
    blends: usize,
}

/// SVG text, and what it needs from elsewhere.
#[derive(Clone, Default)]
pub(super) struct SvgMarkup<'a> {
    pub svg: String,
    /// The ids of the definitions that the text links to.
    pub links: Vec<&'a str>,
    pub art: Vec<ShownArt<'a>>,
    /// How many of the elements have a blend mode.
    blends: usize,
}

impl<'a> SvgMarkup<'a> {
    /// Markup that needs nothing from elsewhere.
    pub fn plain(svg: String) -> SvgMarkup<'a> {
        SvgMarkup { svg, ..SvgMarkup::default() }
    }

    pub fn append(&mut self, other: &SvgMarkup<'a>) {
        self.svg += &other.svg;
        self.links.extend(&other.links);
        self.art.extend(other.art.iter().cloned());
        self.blends += other.blends;
    }

    pub fn has_blend(&self) -> bool {
        self.blends > 0
    }

    pub fn position(&self) -> MarkupPosition {
        let SvgMarkup { svg, links, art, blends } = self;
        MarkupPosition { svg: svg.len(), links: links.len(), art: art.len(), blends: *blends }
    }

    /// All that has been written since the markup was at a position.
    pub fn after(&self, position: MarkupPosition) -> SvgMarkup<'a> {
        SvgMarkup {
            svg: self.svg[position.svg..].to_owned(),
            links: self.links[position.links..].to_vec(),
            art: self.art[position.art..].to_vec(),
            blends: self.blends - position.blends,
        }
    }

    /// Starts a tag, which the caller ends once it has added any attributes of its own. Only a
    /// definition is given its `id`, so that equal shapes make equal layers.
    pub fn start_tag(
        &mut self,
        tag: &str,
        properties: impl IntoIterator<Item = Property<'a>>,
        id: Option<&str>,
    ) {
        self.svg.push('<');
        self.svg += tag;
        let mut style = String::new();
        for (name, value) in properties.into_iter().filter(|(name, _)| is_for_usvg(name)) {
            self.blends += usize::from(is_blending((name, value)));
            self.links.extend(linked_ids(name, value));
            if name == "href" {
                self.links.extend(value.strip_prefix('#'));
            }
            if STYLE_ONLY.contains(&name) {
                style += &format!("{name}:{value};");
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

/// Whether a property is passed on to usvg. The others have been dealt with already, or have names
/// that would not be well-formed XML.
fn is_for_usvg(name: &str) -> bool {
    let is_xml_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    is_xml_name
        && !name.starts_with("data-")
        && !name.starts_with("xml")
        && !SETTLED.contains(&name)
}

/// A colour as `#rrggbbaa`.
pub fn hex(colour: Color) -> String {
    format!("#{:02x}{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue, colour.alpha)
}
