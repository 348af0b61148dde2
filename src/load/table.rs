//! Reads a table of `[tables]`: rows of data that are looked up by a key, and never printed.

use std::collections::HashMap;

use super::deck;
use super::loader::Loader;
use super::node::{Node, TableReader};
use super::slots::{field_named, unknown_field};
use crate::diag::{Code, Diagnostic};
use crate::expr::value;
use crate::game::Component;

/// The fields that are the key of a table which names none, in order of preference.
const USUAL_KEYS: [&str; 2] = ["id", "name"];

/// Fills in a table from its keys.
pub fn read(loader: &Loader, keys: &TableReader, table: &mut Component) {
    deck::read_rows(loader, keys, table);
    let stated = keys.optional("key", Node::spanned_text);
    table.key = match &stated {
        Some(stated) => field_named(&stated.value, table),
        None => USUAL_KEYS.iter().find_map(|key| field_named(key, table)),
    };
    if let Some(stated) = stated
        && table.key.is_none()
        && !table.is_incomplete
    {
        loader.diagnostics.push(unknown_field(&stated, table));
        table.is_incomplete = true;
    }
    loader.diagnostics.extend(repeated_keys(table));
}

/// An error for each row whose key an earlier row has too, since only one could be looked up.
fn repeated_keys(table: &Component) -> Vec<Diagnostic> {
    let Some(key) = &table.key else { return Vec::new() };
    let mut first_spans = HashMap::new();
    let mut errors = Vec::new();
    for field in table.entries.iter().filter_map(|row| row.fields.get(key)) {
        let text = value::text(&field.value);
        if let Some(earlier) = first_spans.get(&text) {
            let message = format!("two rows of `{}` have the {key} \"{text}\"", table.name);
            let error = Diagnostic::new(Code::DuplicateName, message)
                .at(&field.span)
                .see(earlier, "the other one")
                .hint("change one of them, or name another field as the table's `key`");
            errors.push(error);
        } else {
            first_spans.insert(text, field.span.clone());
        }
    }
    errors
}
