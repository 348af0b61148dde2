//! Decides which of an element's attributes and declarations wins for each property.

use std::borrow::Cow;

use bumpalo::Bump;
use cssparser::Parser;
use roxmltree::{Document, Node};

use super::declaration::{declarations, kept};
use super::element::{Element, Rejected, SVG_NAMESPACE};
use super::grammar::{Grammar, keyword};
use super::property::{PropertyRule, rule_of};
use super::sheet::StyleSheet;
use super::shorthand::Shorthand;
use super::variables::Variables;
use crate::expr::LINE_BREAK;
use crate::face::fault::Fault;
use crate::limits;

/// The words that any property may be.
const GLOBAL_KEYWORDS: &[&str] = &["inherit", "initial", "unset", "revert"];
const FILLED_SHAPES: [&str; 6] = ["rect", "circle", "ellipse", "path", "polygon", "polyline"];

/// Where a value is written.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Attribute,
    Css,
}

/// Resolves the elements of one document.
pub struct Cascade<'a> {
    sheet: StyleSheet<'a>,
    /// Holds the values that are not in the document as they stand.
    arena: &'a Bump,
}

impl<'a> Cascade<'a> {
    pub fn new(document: &'a Document<'a>, arena: &'a Bump) -> Cascade<'a> {
        Cascade { sheet: StyleSheet::of(document, arena), arena }
    }

    /// The warnings about the style sheets themselves.
    pub fn faults(&self) -> &[Fault] {
        &self.sheet.faults
    }

    /// Keeps some text for as long as the document.
    pub fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// Resolves the properties of `node`, which inherits `variables`. Each of these overrides those
    /// before it, if it is understood: attributes, the style sheet, the `style` attribute, and
    /// declarations that are `!important`.
    pub fn resolve(&self, node: Node<'a, 'a>, variables: Variables<'a>) -> Element<'a> {
        let mut declared = self.sheet.declarations_for(node);
        if let Some(style) = node.attribute("style") {
            declared.extend(declarations(&mut Parser::new(self.on_one_line(style)), self.arena));
        }
        declared.sort_by_key(|declaration| declaration.is_important);

        let mut element = Element {
            node,
            name: node.tag_name().name(),
            properties: Vec::new(),
            rejected: Vec::new(),
            blanks: Vec::new(),
            variables: variables.with(&declared, self.arena),
        };
        for attribute in node.attributes() {
            let name = attribute.name();
            let is_used = match attribute.namespace() {
                None | Some(SVG_NAMESPACE) => !matches!(name, "style" | "class"),
                // A plain `href` wins over `xlink:href`.
                Some(_) => name == "href" && element.get("href").is_none(),
            };
            if is_used {
                let value = self.on_one_line(attribute.value());
                self.declare(&mut element, name, value, Origin::Attribute);
            }
        }
        for declaration in declared {
            let name = declaration.name;
            if !name.starts_with("--") && !matches!(name, "href" | "id") {
                self.declare(&mut element, name, declaration.value, Origin::Css);
            }
        }
        element
    }

    /// Whether any of a node's values may change with the variables that it inherits.
    pub fn reads_variables(&self, node: Node) -> bool {
        let names_variable = |value: &str| value.contains("--");
        let mut attributes = node.attributes().filter(|attribute| attribute.name() != "class");
        if attributes.any(|attribute| names_variable(attribute.value())) {
            return true;
        }
        let declarations = self.sheet.declarations_for(node);
        declarations.iter().any(|declaration| names_variable(declaration.value))
    }

    /// Outside text, a line break that a field holds is a space.
    fn on_one_line(&self, value: &'a str) -> &'a str {
        if value.contains(LINE_BREAK) { self.keep(&value.replace(LINE_BREAK, " ")) } else { value }
    }

    fn declare(&self, element: &mut Element<'a>, name: &'a str, value: &'a str, origin: Origin) {
        let value = value.trim();
        if value.is_empty() {
            return declare_blank(element, name);
        }
        if let Some(shorthand) = Shorthand::named(name, origin == Origin::Attribute) {
            return self.declare_shorthand(element, shorthand, value);
        }
        // As an attribute, `rotate` turns each letter of a text.
        let name = if name == "rotate" && origin == Origin::Css { "css-rotate" } else { name };
        match rule_of(element.name, name) {
            Some(rule) => self.declare_known(element, name, value, rule),
            None => element.set(name, value),
        }
    }

    fn declare_shorthand(&self, element: &mut Element<'a>, shorthand: Shorthand, value: &'a str) {
        let value = self.with_variables(value, element.variables).unwrap_or(value);
        let values = match keyword(value, GLOBAL_KEYWORDS) {
            Some(word) => vec![word; shorthand.parts().len()],
            None => shorthand.values(value).unwrap_or_default(),
        };
        match shorthand {
            Shorthand::Background if values.is_empty() => element.set("background-image", value),
            Shorthand::Font if values.is_empty() => element.rejected.push(Rejected {
                name: "font",
                value,
                expected: "both a size and a family, like \"bold 4px serif\"".to_owned(),
                takes_keyword: false,
                has_fallback: false,
            }),
            _ => {}
        }
        for (name, value) in shorthand.parts().iter().zip(values) {
            if value.is_empty() {
                element.remove(name);
            } else {
                self.declare(element, name, kept(value, self.arena), Origin::Css);
            }
        }
    }

    fn declare_known(
        &self,
        element: &mut Element<'a>,
        name: &'a str,
        value: &'a str,
        rule: PropertyRule,
    ) {
        let filled_in = self.with_variables(value, element.variables);
        if let Some(understood) = filled_in.and_then(|value| understood(value, rule)) {
            return element.set(name, kept(understood, self.arena));
        }
        element.rejected.retain(|rejected| rejected.name != name);
        element.rejected.push(Rejected {
            name,
            value: filled_in.unwrap_or(value),
            expected: match filled_in {
                Some(_) => rule.grammar.expected(),
                None => "the variable's value in a <style>, or a fallback: var(--name, 1)".into(),
            },
            takes_keyword: matches!(rule.grammar, Grammar::Keyword(_) | Grammar::KeywordList(_)),
            has_fallback: element.get(name).is_some(),
        });
    }

    /// A value with its variables filled in, or `None` if one of them has no value.
    fn with_variables(&self, value: &'a str, variables: Variables<'a>) -> Option<&'a str> {
        if !value.contains("--") {
            return Some(value);
        }
        if self.arena.allocated_bytes() > limits::TEMPLATE_BYTES {
            return None;
        }
        let filled_in = variables.fill_in(value)?;
        Some(self.keep(&filled_in))
    }
}

/// A value in the spelling that later steps expect, or `None` if its property cannot take it.
fn understood(value: &str, rule: PropertyRule) -> Option<Cow<'_, str>> {
    match keyword(value, GLOBAL_KEYWORDS).as_deref() {
        None => rule.grammar.read(value),
        Some("initial") => Some(rule.initial.into()),
        Some("inherit") => Some("inherit".into()),
        Some(_) if rule.is_inherited => Some("inherit".into()),
        Some(_) => Some(rule.initial.into()),
    }
}

/// A shape with a blank fill paints nothing. A group's blank fill is left to be inherited, or the
/// text in the group would vanish.
fn declare_blank<'a>(element: &mut Element<'a>, name: &'a str) {
    if name == "fill" && FILLED_SHAPES.contains(&element.name) {
        element.set(name, "none");
    } else if element.get(name).is_none() {
        element.blanks.push(name);
    }
}
