//! Resolves an element's properties from its attributes, its `style` and the style sheets.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, PseudoClass, StyleSheet};
use svgtypes::FontShorthand;

/// The name and the value of an attribute or a CSS property.
pub type Property<'a> = (&'a str, &'a str);

/// An SVG element, with the CSS cascade resolved. A blank value counts as not given.
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    /// The tag's name, without any prefix.
    pub name: &'a str,
    /// The element's attributes and CSS properties, each once. Inherited ones are not among them.
    pub properties: Vec<Property<'a>>,
}

impl<'a> Element<'a> {
    /// Resolves the properties of `node`. Each of these overrides those before it: attributes, the
    /// style sheet, the `style` attribute, and declarations that are `!important`.
    pub fn new(node: Node<'a, 'a>, style_sheet: &StyleSheet<'a>) -> Element<'a> {
        let mut element = Element { node, name: node.tag_name().name(), properties: Vec::new() };
        element.set_attributes();

        let mut declarations = Vec::new();
        for rule in &style_sheet.rules {
            if rule.selector.matches(&Selectable(node)) {
                declarations.extend(&rule.declarations);
            }
        }
        if let Some(style) = node.attribute("style") {
            declarations.extend(inline_declarations(style));
        }
        declarations.sort_by_key(|declaration: &Declaration| declaration.important);
        for declaration in declarations {
            element.declare(declaration.name, declaration.value);
        }
        element
    }

    fn set_attributes(&mut self) {
        for attribute in self.node.attributes() {
            let name = attribute.name();
            let is_used = match attribute.namespace() {
                None => !matches!(name, "style" | "class"),
                // A plain `href` wins over `xlink:href`.
                Some(_) => name == "href" && self.get("href").is_none(),
            };
            if is_used {
                self.set(name, attribute.value());
            }
        }
    }

    /// Applies one CSS declaration, which may be a shorthand for several properties.
    fn declare(&mut self, name: &'a str, value: &'a str) {
        match name {
            "font" => self.set_font(value),
            "marker" => {
                for position in ["marker-start", "marker-mid", "marker-end"] {
                    self.set(position, value);
                }
            }
            "href" | "id" => {}
            _ => self.set(name, value),
        }
    }

    fn set_font(&mut self, shorthand: &'a str) {
        let Ok(font) = FontShorthand::from_str(shorthand) else { return };
        let line_height =
            shorthand.split_once('/').and_then(|(_, rest)| rest.split_whitespace().next());
        let optional_parts = [
            ("font-style", font.font_style),
            ("font-variant", font.font_variant),
            ("font-weight", font.font_weight),
            ("font-stretch", font.font_stretch),
            ("line-height", line_height),
        ];
        for (name, value) in optional_parts {
            self.set(name, value.unwrap_or("normal"));
        }
        self.set("font-size", font.font_size);
        self.set("font-family", font.font_family);
    }

    fn set(&mut self, name: &'a str, value: &'a str) {
        // A shape with a blank fill paints nothing. A group's blank fill is left to be inherited,
        // or the text in the group would vanish.
        let value = match value.trim() {
            "" if name == "fill" && self.is_filled_shape() => "none",
            "" => return,
            value => value,
        };
        match self.properties.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old_value)) => *old_value = value,
            None => self.properties.push((name, value)),
        }
    }

    fn is_filled_shape(&self) -> bool {
        matches!(self.name, "rect" | "circle" | "ellipse" | "path" | "polygon" | "polyline")
    }

    /// The value of a property, if the element itself gives one.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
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
        self.node.attribute(name).is_some_and(|value| !matches!(value.trim(), "false" | "no" | "0"))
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

/// Whether a property makes its element mix with whatever lies below it.
pub fn is_blending((name, value): Property) -> bool {
    name == "mix-blend-mode" && value != "normal"
}

/// Whether a node is an SVG element, as opposed to text or to an editor's own element.
pub fn is_svg(node: &Node) -> bool {
    node.is_element()
        && matches!(node.tag_name().namespace(), None | Some("http://www.w3.org/2000/svg"))
}

/// The rules of all the `<style>` elements of a document.
pub fn style_sheet<'a>(document: &'a Document<'a>) -> StyleSheet<'a> {
    let mut style_sheet = StyleSheet::new();
    for style in document.descendants().filter(|node| node.tag_name().name() == "style") {
        for css in style.children().filter(Node::is_text).filter_map(|node| node.text()) {
            style_sheet.parse_more(css);
        }
    }
    style_sheet
}

/// The declarations of a `style` attribute. Unlike simplecss, this carries on after `fill:;`, which
/// is what a template makes of a field that is left out.
fn inline_declarations(style: &str) -> impl Iterator<Item = Declaration<'_>> {
    let mut rest = Some(style);
    let texts = std::iter::from_fn(move || {
        let text = rest?;
        let end = declaration_end(text);
        rest = text.get(end + 1..);
        Some(&text[..end])
    });
    texts.filter_map(parse_declaration)
}

/// The offset of the first `;` that is outside strings, brackets and comments, or else the end.
fn declaration_end(css: &str) -> usize {
    let mut position = 0;
    while let Some(distance) = css[position..].find([';', '\'', '"', '(', '/']) {
        position += distance;
        let (opener, closer) = match css.as_bytes()[position..] {
            [b';', ..] => return position,
            [b'\'', ..] => ("'", "'"),
            [b'"', ..] => ("\"", "\""),
            [b'(', ..] => ("(", ")"),
            [b'/', b'*', ..] => ("/*", "*/"),
            // A lone slash, as in `font: 9px/1.2 serif`, opens nothing.
            _ => ("/", ""),
        };
        position += opener.len();
        let Some(length) = css[position..].find(closer) else { break };
        position += length + closer.len();
    }
    css.len()
}

fn parse_declaration(text: &str) -> Option<Declaration<'_>> {
    let (name, value) = trim_css(text).split_once(':')?;
    let before_important =
        value.strip_suffix("important").and_then(|rest| trim_css(rest).strip_suffix('!'));
    Some(Declaration {
        name: trim_css(name),
        value: trim_css(before_important.unwrap_or(value)),
        important: before_important.is_some(),
    })
}

/// Removes white space and comments from both ends of some CSS.
fn trim_css(css: &str) -> &str {
    let mut css = css.trim();
    while let Some(comment) = css.strip_prefix("/*") {
        css = comment.split_once("*/").map_or("", |(_, after)| after.trim_start());
    }
    while let Some((before, _)) = css.strip_suffix("*/").and_then(|rest| rest.rsplit_once("/*")) {
        css = before.trim_end();
    }
    css
}

/// An XML node that CSS selectors can be matched against.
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
