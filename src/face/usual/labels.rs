//! What a built-in template prints before the value of a field that has no slot.

use std::collections::HashMap;
use std::sync::Arc;

use super::assignment::Assignment;
use super::columns::texts_of;
use crate::diag::{Code, Diagnostic, Severity};
use crate::game::{Component, ComponentKind, Entry};
use crate::text::FontBook;

/// What a header may hold that no font need have: line breaks, and the parts that join emoji.
const INVISIBLE: [char; 5] = ['\n', '\t', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];

/// The headers of a component's card lists, by field. One that no font can draw is left out.
#[derive(Default)]
pub struct Labels(HashMap<String, String>);

impl Labels {
    pub fn of(component: &Component, fonts: &FontBook) -> Labels {
        let can_draw = |header: &str| fonts.can_show(&header.replace(INVISIBLE, ""));
        let mut labels = HashMap::new();
        for (field, header) in &component.headers {
            if can_draw(&header.value) {
                let spaced = header.value.replace(['\n', '_'], " ");
                labels.insert(field.clone(), spaced.trim().trim_end_matches(':').to_owned());
            }
        }
        Labels(labels)
    }

    /// The label of a field. Without a header to show, it is the field's name.
    pub fn get(&self, field: &str, component: &Component) -> String {
        match self.0.get(field) {
            Some(label) => label.clone(),
            None if component.headers.contains_key(field) => String::new(),
            None => field.replace('_', " "),
        }
    }

    /// A warning for each header that a built-in card would print, and no font can draw.
    pub fn warnings(&self, component: &Component, assignment: &Assignment) -> Vec<Diagnostic> {
        let is_built_in = |entry: &Arc<Entry>| {
            entry.front.as_ref().is_none_or(|front| front.value.starts_with("builtin/"))
        };
        if component.kind != ComponentKind::Deck || !component.entries.iter().any(is_built_in) {
            return Vec::new();
        }
        let mut warnings = Vec::new();
        for (field, header) in &component.headers {
            let is_printed =
                assignment.is_among_others(field) && texts_of(field, component).next().is_some();
            if is_printed && !self.0.contains_key(field) {
                let message = format!(
                    "no font can draw the header `{}`, so its values print without a label",
                    header.value.trim()
                );
                let warning = Diagnostic::new(Code::MissingGlyph, message)
                    .severity(Severity::Warning)
                    .at(&header.span)
                    .hint("put a font that has it in `fonts/`, or write the header in words");
                warnings.push(warning);
            }
        }
        warnings.retain(|warning| !component.allowed.covers(warning));
        warnings
    }
}
