//! The fields whose values a template shows as pictures.

use indexmap::IndexMap;
use serde::Serialize;

use super::start_tag::{has_tera, tags_named};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::expr::value;
use crate::game::Slot;

/// What a template writes before and after a field's value, as in `art/{{ art }}.png`.
#[derive(Clone, Default, Serialize)]
pub struct ArtLink {
    pub prefix: String,
    pub suffix: String,
}

/// The field that an `href` shows, and the plain text around it. An icon's does not count.
fn link_in(href: &str, build: &Build, component: usize) -> Option<(String, ArtLink)> {
    let (prefix, rest) = href.split_once("{{")?;
    let (_, suffix) = rest.split_once("}}")?;
    if has_tera(prefix) || has_tera(suffix) || prefix.starts_with("icons/") {
        return None;
    }
    let field = field_in(href, build, component)?;
    Some((field, ArtLink { prefix: prefix.to_owned(), suffix: suffix.to_owned() }))
}

/// The field that the first `{{ }}` of a text starts with.
pub fn field_in(text: &str, build: &Build, component: usize) -> Option<String> {
    let (_, after_braces) = text.split_once("{{")?;
    let expression = after_braces.trim_start_matches(['-', ' ']);
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let name = expression.split(|c| !is_in_name(c)).next()?;
    let of_slot = |slot, usual: &str| {
        let fields = build.renderer.assignment(component).fields(slot);
        Some(fields.first().map_or(usual, String::as_str).to_owned())
    };
    match name.trim_start_matches("card.") {
        "usual.art" => of_slot(Slot::Art, "art"),
        "usual.focus" => of_slot(Slot::Focus, "focus"),
        field => {
            let sample = &build.game().components[component].sample;
            value::member(sample, field).map(|_| field.to_owned())
        }
    }
}

/// The fields whose values the component's first template shows as pictures.
pub fn links(build: &Build, component: usize) -> IndexMap<String, ArtLink> {
    let mut links = IndexMap::new();
    let printed = build.game().printed_components().get(component);
    if printed.is_none_or(|printed| printed.entries.is_empty()) {
        return links;
    }
    for source in build.renderer.template_sources(CardId { component, index: 0 }) {
        for image in tags_named("image", &source.span(0..source.text.len())) {
            if let Some((field, link)) = link_in(image.attribute_value("href"), build, component) {
                links.entry(field).or_insert(link);
            }
        }
    }
    for field in build.renderer.assignment(component).fields(Slot::Art) {
        links.entry(field.clone()).or_default();
    }
    links
}
