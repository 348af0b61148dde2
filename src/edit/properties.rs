//! Where a part's attribute or style is written, and how to give it another value.

use super::changes::Changes;
use super::refusal::{Planned, Refusal};
use super::start_tag::{StartTag, attribute_text, has_tera, split, tags_named};
use crate::diag::Span;
use crate::face::Part;

/// A part of a face, with the tag that drew it.
pub struct WrittenPart<'a> {
    pub part: &'a Part,
    pub tag: StartTag,
}

/// Where the value of one property stands.
pub enum ValueSource {
    /// As plain text, in an attribute or in `style`.
    Plain(Span),
    /// Tera writes it, so it is shown and never replaced.
    ByTera(Span),
    /// A rule of a style sheet gives it, which only `style` can outdo.
    BySheet,
    Nowhere,
}

/// The value of a declaration in a tag's `style`.
fn in_style(tag: &StartTag, name: &str) -> Option<Span> {
    split(&tag.attribute("style")?.value, |c| c == ';').into_iter().rev().find_map(|declaration| {
        let value =
            declaration.text().strip_prefix(name)?.trim_start().strip_prefix(':')?.trim_start();
        let end = declaration.range.end;
        Some(declaration.source.span(end - value.len()..end))
    })
}

fn own_value(tag: &StartTag, name: &str) -> Option<Span> {
    in_style(tag, name).or_else(|| Some(tag.attribute(name)?.value.clone()))
}

impl WrittenPart<'_> {
    pub fn find(&self, name: &str) -> ValueSource {
        let in_style = in_style(&self.tag, name);
        let attribute = self.tag.attribute(if in_style.is_some() { "style" } else { name });
        let is_styled = self.part.styled.iter().any(|styled| styled == name);
        match (in_style, attribute) {
            (None, _) if is_styled => match self.tag.attribute("style") {
                Some(style) if has_tera(style.value.text()) => {
                    ValueSource::ByTera(style.value.clone())
                }
                _ => ValueSource::BySheet,
            },
            (in_style, Some(attribute)) => {
                let value = in_style.unwrap_or_else(|| attribute.value.clone());
                let is_plain = !attribute.is_conditional && !has_tera(value.text());
                if is_plain { ValueSource::Plain(value) } else { ValueSource::ByTera(value) }
            }
            // Tera has written the whole attribute.
            _ if self.part.attributes.iter().any(|it| it == name) => {
                ValueSource::ByTera(self.tag.span.clone())
            }
            _ => ValueSource::Nowhere,
        }
    }

    pub fn set(&self, name: &str, value: &str, changes: &mut Changes) -> Planned<()> {
        let mut value = attribute_text(&value.replace(';', ""));
        let is_css =
            in_style(&self.tag, name).is_some() || matches!(self.find(name), ValueSource::BySheet);
        if name == "font-size" && is_css {
            value += "px";
        }
        // Inkscape aligns flowed text by this property, which wins.
        if name == "text-anchor" && in_style(&self.tag, "text-align").is_some() {
            self.set("text-align", &value.replace("middle", "center"), changes)?;
        }
        match (self.find(name), self.tag.attribute("style")) {
            (ValueSource::Plain(old), _) => {
                changes.replace(&old, &value);
                self.set_in_spans(name, old.text(), &value, changes);
            }
            (ValueSource::ByTera(old), _) => {
                return Err(Refusal::read_only("Tera works this out", &old));
            }
            (ValueSource::BySheet, Some(style)) => {
                let separator = if style.value.text().trim_end().ends_with(';') { "" } else { ";" };
                changes.insert(
                    &style.value.source,
                    style.value.range.end,
                    &format!("{separator}{name}:{value}"),
                );
            }
            (ValueSource::BySheet, None) => {
                self.tag.add_attribute("style", &format!("{name}:{value}"), changes)
            }
            (ValueSource::Nowhere, _) => self.tag.add_attribute(name, &value, changes),
        }
        Ok(())
    }

    /// An editor repeats a text's style on each of its spans, where it would win.
    fn set_in_spans(&self, name: &str, old: &str, new: &str, changes: &mut Changes) {
        let spans =
            self.tag.element().map(|element| tags_named("tspan", &element)).unwrap_or_default();
        for value in spans.iter().filter_map(|span| own_value(span, name)) {
            if value.text() == old {
                changes.replace(&value, new);
            }
        }
    }
}
