//! An SVG element whose CSS has been resolved.

use roxmltree::Node;

use super::variables::Variables;

pub const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The name and the value of an attribute or a CSS property.
pub type Property<'a> = (&'a str, &'a str);

/// A declaration that would have won, had it been understood.
#[derive(Clone)]
pub struct Rejected<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// What should have been written.
    pub expected: String,
    /// The property takes one of a few words.
    pub takes_keyword: bool,
    /// A weaker declaration of the same property stands in.
    pub has_fallback: bool,
}

/// An SVG element, with the CSS cascade resolved.
#[derive(Clone)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    /// The tag's name, without any prefix.
    pub name: &'a str,
    /// The element's attributes and CSS properties, each once. Inherited ones are not among them.
    pub properties: Vec<Property<'a>>,
    pub rejected: Vec<Rejected<'a>>,
    /// The names of the properties that are written with a blank value, and given no other.
    pub blanks: Vec<&'a str>,
    /// The variables in force inside the element.
    pub variables: Variables<'a>,
}

impl<'a> Element<'a> {
    /// The value of a property, if the element itself gives one.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    /// Gives a property a value, in place of any that it has.
    pub fn set(&mut self, name: &'a str, value: &'a str) {
        self.rejected.retain(|rejected| rejected.name != name);
        self.blanks.retain(|blank| *blank != name);
        match self.properties.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old_value)) => *old_value = value,
            None => self.properties.push((name, value)),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.properties.retain(|(known, _)| *known != name);
    }

    /// The properties, apart from those whose names `is_left_out` picks.
    pub fn properties_except(
        &self,
        is_left_out: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = Property<'a>> {
        self.properties.iter().copied().filter(move |(name, _)| !is_left_out(name))
    }

    /// Whether a `data-` switch is on. It is on if it is there at all, unless its value says no.
    pub fn is_on(&self, name: &str) -> bool {
        self.node.attribute(name).is_some_and(means_on)
    }

    /// Whether the element's content is drawn apart and then composited as a whole, so that it
    /// cannot be split into layers.
    pub fn is_isolated(&self) -> bool {
        self.properties.iter().any(|&(name, value)| match name {
            "opacity" => value.parse() != Ok(1.0),
            "clip-path" | "mask" | "filter" => value != "none",
            "isolation" => value == "isolate",
            _ => is_blending((name, value)),
        })
    }

    /// The byte offset of the element in its document.
    pub fn offset(&self) -> usize {
        self.node.range().start
    }

    /// The byte offset of an attribute, or of the element if it has no such attribute.
    pub fn offset_of(&self, name: &str) -> usize {
        let attribute = self.node.attributes().find(|attribute| attribute.name() == name);
        attribute.map_or(self.offset(), |attribute| attribute.range().start)
    }
}

/// Whether this value turns a `data-` switch on.
pub fn means_on(value: &str) -> bool {
    !matches!(value.trim(), "false" | "no" | "0")
}

/// Whether a property makes its element mix with whatever lies below it.
pub fn is_blending((name, value): Property) -> bool {
    name == "mix-blend-mode" && value != "normal"
}

/// Whether a node is an SVG element, as opposed to text or to an editor's own element.
pub fn is_svg(node: &Node) -> bool {
    node.is_element() && matches!(node.tag_name().namespace(), None | Some(SVG_NAMESPACE))
}
