//! An element's properties, from its attributes, its `style` and the style sheets.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};
use svgtypes::FontShorthand;

struct Selectable<'a>(Node<'a, 'a>);

impl simplecss::Element for Selectable<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Selectable)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Selectable)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

pub fn style_sheet<'a>(document: &'a Document<'a>) -> StyleSheet<'a> {
    let mut sheet = StyleSheet::new();
    let styles = document.descendants().filter(|node| node.tag_name().name() == "style");
    styles
        .flat_map(|style| style.children())
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .for_each(|text| sheet.parse_more(text));
    sheet
}

/// Each declaration of a `style` attribute, and whether it is important. Unlike simplecss, this
/// carries on after `fill:;`, which is what a left-out field makes.
fn inline_declarations(style: &str) -> impl Iterator<Item = (&str, &str, bool)> {
    let mut closer = None;
    let ends_declaration = move |c: char| {
        closer = match (closer, c) {
            (None, '\'' | '"') => Some(c),
            (None, '(') => Some(')'),
            (Some(wanted), _) if wanted == c => None,
            _ => closer,
        };
        c == ';' && closer.is_none()
    };
    style.split(ends_declaration).filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let plain = value.trim().strip_suffix("!important");
        Some((name.rsplit("*/").next()?.trim(), plain.unwrap_or(value).trim(), plain.is_some()))
    })
}

/// An element, with the cascade resolved. A blank value counts as not given.
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    pub name: &'a str,
    pub properties: Vec<(&'a str, &'a str)>,
}

impl<'a> Element<'a> {
    pub fn new(node: Node<'a, 'a>, sheet: &StyleSheet<'a>) -> Element<'a> {
        let mut element = Element { node, name: node.tag_name().name(), properties: Vec::new() };
        for attribute in node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none() || attribute.name() == "href")
        {
            // A plain `href` wins over `xlink:href`.
            let is_overridden = attribute.namespace().is_some() && element.get("href").is_some();
            if !matches!(attribute.name(), "style" | "class") && !is_overridden {
                element.set(attribute.name(), attribute.value());
            }
        }
        let matching = sheet.rules.iter().filter(|rule| rule.selector.matches(&Selectable(node)));
        let from_sheet = matching
            .flat_map(|rule| &rule.declarations)
            .map(|declaration| (declaration.name, declaration.value, declaration.important));
        let mut declarations: Vec<_> = from_sheet
            .chain(node.attribute("style").into_iter().flat_map(inline_declarations))
            .collect();
        declarations.sort_by_key(|(_, _, is_important)| *is_important);
        for (name, value, _) in declarations {
            match name {
                "font" => element.set_font(value),
                "marker" => ["marker-start", "marker-mid", "marker-end"]
                    .into_iter()
                    .for_each(|end| element.set(end, value)),
                "href" | "id" => {}
                _ => element.set(name, value),
            }
        }
        element
    }

    fn set_font(&mut self, shorthand: &'a str) {
        let Ok(font) = FontShorthand::from_str(shorthand) else { return };
        let line_height =
            shorthand.split_once('/').and_then(|(_, rest)| rest.split_whitespace().next());
        let resettable = [
            ("font-style", font.font_style),
            ("font-variant", font.font_variant),
            ("font-weight", font.font_weight),
            ("font-stretch", font.font_stretch),
            ("line-height", line_height),
        ];
        resettable.into_iter().for_each(|(name, value)| self.set(name, value.unwrap_or("normal")));
        self.set("font-size", font.font_size);
        self.set("font-family", font.font_family);
    }

    pub fn set(&mut self, name: &'a str, value: &'a str) {
        let value = value.trim();
        // A blank colour paints nothing. A group's is left to be inherited, or its text would vanish.
        let is_shape =
            matches!(self.name, "rect" | "circle" | "ellipse" | "path" | "polygon" | "polyline");
        let value = if value.is_empty() && name == "fill" && is_shape { "none" } else { value };
        match self.properties.iter_mut().find(|(own, _)| *own == name) {
            _ if value.is_empty() => {}
            Some((_, own)) => *own = value,
            None => self.properties.push((name, value)),
        }
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(own, _)| *own == name).map(|(_, value)| *value)
    }

    /// Whether a `data-` switch is on. Naming it is enough.
    pub fn is_on(&self, name: &str) -> bool {
        self.node.attribute(name).is_some_and(|value| !matches!(value.trim(), "false" | "no" | "0"))
    }

    /// Whether its content is drawn apart and then composited, so cannot be split into layers.
    pub fn is_isolated(&self) -> bool {
        self.properties.iter().any(|(name, value)| match *name {
            "opacity" => value.parse() != Ok(1.0),
            "clip-path" | "mask" | "filter" => *value != "none",
            "mix-blend-mode" => *value != "normal",
            "isolation" => *value == "isolate",
            _ => false,
        })
    }

    pub fn offset(&self) -> usize {
        self.node.range().start
    }

    /// Where an attribute stands in the SVG, or else the element.
    pub fn offset_of(&self, attribute: &str) -> usize {
        self.node
            .attributes()
            .find(|own| own.name() == attribute)
            .map_or(self.offset(), |own| own.range().start)
    }
}

/// Whether this is an SVG element, as opposed to text or an editor's own.
pub fn is_svg(node: &Node) -> bool {
    node.is_element()
        && matches!(node.tag_name().namespace(), None | Some("http://www.w3.org/2000/svg"))
}
