//! Where a part's attribute or style is written, and how to give it another value.

use super::changes::Changes;
use super::refusal::{Planned, Refusal};
use super::start_tag::{Attribute, StartTag, attribute_text, has_tera, split, tags_named};
use crate::diag::Span;
use crate::face::Part;
use crate::memo::Digest;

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

/// The value of a declaration in a tag's `style`. Of two for one property, the later counts.
fn in_style(tag: &StartTag, name: &str) -> Option<Span> {
    let declarations = split(&tag.attribute("style")?.value, |c| c == ';');
    declarations.iter().rev().find_map(|declaration| {
        let after_name = declaration.text().strip_prefix(name)?.trim_start();
        let value = after_name.strip_prefix(':')?.trim_start();
        let end = declaration.range.end;
        Some(declaration.source.span(end - value.len()..end))
    })
}

/// The value that a tag gives a property, in its `style` or else as an attribute.
fn value_in_tag(tag: &StartTag, name: &str) -> Option<Span> {
    in_style(tag, name).or_else(|| Some(tag.attribute(name)?.value.clone()))
}

impl<'a> WrittenPart<'a> {
    /// A part with the tag that starts at `place`, unless the tag was put together by Tera.
    pub fn read(part: &'a Part, place: &Span) -> Option<WrittenPart<'a>> {
        let tag = StartTag::read(place).filter(|tag| tag.name == part.name)?;
        Some(WrittenPart { part, tag })
    }

    /// A digest of the part's tag, by which the page says what it has seen.
    pub fn stamp(&self) -> Digest {
        Digest::of(self.tag.span.text())
    }

    /// Whether CSS gives the part this property.
    pub fn is_styled(&self, name: &str) -> bool {
        self.part.styled.iter().any(|styled| styled == name)
    }

    /// Where the value of one of the part's properties or attributes is written.
    pub fn source_of(&self, name: &str) -> ValueSource {
        let written_in = |attribute: &Attribute, value: Span| {
            let is_plain = !attribute.is_conditional && !has_tera(value.text());
            if is_plain { ValueSource::Plain(value) } else { ValueSource::ByTera(value) }
        };
        let style = self.tag.attribute("style");
        if let Some(style) = style
            && let Some(value) = in_style(&self.tag, name)
        {
            return written_in(style, value);
        }
        if self.is_styled(name) {
            return match style {
                Some(style) if has_tera(style.value.text()) => {
                    ValueSource::ByTera(style.value.clone())
                }
                _ => ValueSource::BySheet,
            };
        }
        if let Some(attribute) = self.tag.attribute(name) {
            return written_in(attribute, attribute.value.clone());
        }
        if self.part.attributes.iter().any(|drawn| drawn == name) {
            // Tera has written the whole attribute.
            return ValueSource::ByTera(self.tag.span.clone());
        }
        ValueSource::Nowhere
    }

    /// Gives a property another value, in the place where that takes effect.
    pub fn set(&self, name: &str, value: &str, changes: &mut Changes) -> Planned<()> {
        let mut value = attribute_text(&value.replace(';', ""));
        let source = self.source_of(name);
        let is_css = in_style(&self.tag, name).is_some() || matches!(source, ValueSource::BySheet);
        if name == "font-size" && is_css {
            value += "px";
        }
        // Inkscape aligns flowed text by this property, which wins.
        if name == "text-anchor" && in_style(&self.tag, "text-align").is_some() {
            self.set("text-align", &value.replace("middle", "center"), changes)?;
        }
        match source {
            ValueSource::Plain(old) => {
                changes.replace(&old, &value);
                self.set_in_spans(name, old.text(), &value, changes);
            }
            ValueSource::ByTera(old) => {
                return Err(Refusal::read_only("Tera works this out", &old));
            }
            ValueSource::BySheet => self.add_to_style(&format!("{name}:{value}"), changes),
            ValueSource::Nowhere => self.tag.add_attribute(name, &value, changes),
        }
        Ok(())
    }

    fn add_to_style(&self, declaration: &str, changes: &mut Changes) {
        if let Some(Attribute { value: style, .. }) = self.tag.attribute("style") {
            let separator = if style.text().trim_end().ends_with(';') { "" } else { ";" };
            changes.insert(&style.source, style.range.end, &format!("{separator}{declaration}"));
        } else {
            self.tag.add_attribute("style", declaration, changes);
        }
    }

    /// Changes a text's old value on its `<tspan>`s too. A drawing program repeats it there, where
    /// it would win.
    fn set_in_spans(&self, name: &str, old: &str, new: &str, changes: &mut Changes) {
        let Some(element) = self.tag.element() else { return };
        for span in tags_named("tspan", &element) {
            if let Some(value) = value_in_tag(&span, name)
                && value.text() == old
            {
                changes.replace(&value, new);
            }
        }
    }
}
