//! Reads decks and tokens, whose entries are the rows of a card list.

use super::entries::{self, CardRow, EntrySettings};
use super::fields::FieldSchema;
use super::loader::Loader;
use super::node::{Node, TableReader};
use super::slots::WrittenSlots;
use super::usage::FieldUsage;
use super::{keys, list};
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::game::{Component, StatedSlots};
use crate::limits;
use crate::units::{Shape, Size};

/// The size of a piece whose own is left out or wrong.
const POKER: Size = Size::mm(63.5, 88.9);

/// Fills in a deck from its table.
pub fn read_deck(loader: &Loader, table: &TableReader, component: &mut Component) {
    let size = table.optional("size", Node::size);
    read_listed(loader, table, size.unwrap_or(POKER), "cards", component);
}

/// Fills in a set of tokens from its table.
pub fn read_tokens(loader: &Loader, table: &TableReader, component: &mut Component) {
    component.shape = table.optional("shape", Node::shape).unwrap_or(Shape::Square);
    let size = table.required("size", |node| node.size_of_shape(component.shape));
    read_listed(loader, table, size.unwrap_or(POKER), "pieces", component);
}

/// Reads what decks and tokens have in common. `inline_key` is the key of the entries that are
/// written in the game file itself.
fn read_listed(
    loader: &Loader,
    table: &TableReader,
    size: Size,
    inline_key: &str,
    component: &mut Component,
) {
    let slots = WrittenSlots::read(table, loader.diagnostics);
    let mut settings = entry_settings(loader, table, size, slots.as_headers());
    component.hand = table.optional("hand", |node| node.whole(0..=limits::PIECES as u32));
    check_source_keys(table);

    let source_rows = read_source(loader, table, component, &mut settings);
    let inline_rows = match table.node(inline_key) {
        Some(node) => list::toml_rows(node, false, loader.diagnostics),
        None => Some(Vec::new()),
    };
    let has_rows = [&source_rows, &inline_rows].into_iter().flatten().any(|rows| !rows.is_empty());
    let is_filter_broken = table.has("where") && settings.filter.is_none();
    component.is_incomplete = source_rows.is_none()
        || inline_rows.is_none()
        || is_filter_broken
        // The key that gives the rows may be the one that is misspelt.
        || (table.has_failed() && !has_rows);

    // Without its `where`, there is no telling which rows of the source belong here.
    let mut rows = if is_filter_broken { Vec::new() } else { source_rows.unwrap_or_default() };
    rows.extend(inline_rows.unwrap_or_default());
    entries::read(loader, rows, settings, component);
    component.slots = slots.checked(component, loader.diagnostics);
    if component.entries.is_empty() && !component.is_incomplete {
        loader.diagnostics.push(no_entries(component, table, inline_key, has_rows));
    }
}

fn entry_settings(
    loader: &Loader,
    table: &TableReader,
    size: Size,
    slots: StatedSlots,
) -> EntrySettings {
    let read_schema = |members| FieldSchema::read(members, loader.info, loader.diagnostics);
    EntrySettings {
        size: if table.is_true("landscape") { size.landscape() } else { size },
        front: table.optional("template", Node::spanned_text),
        back: table.optional("back", entries::back_template).flatten(),
        defaults: table.optional("defaults", Node::members).cloned().unwrap_or_default(),
        schema: table.optional("fields", Node::members).map(read_schema),
        filter: table.optional("where", Node::expression),
        slots,
        header_fields: Vec::new(),
    }
}

/// Reports each key that says how to read a `source`, if there is none.
fn check_source_keys(table: &TableReader) {
    if table.has("source") {
        return;
    }
    for key in keys::SOURCE.iter().map(|key| key.name) {
        if let Some(node) = table.node(key) {
            let error = node.bad_value(format!("`{key}` is about a `source`, and there is none"));
            table.fail(error.hint(format!("add `source`, or remove `{key}`")));
        }
    }
}

/// The rows of the component's `source`, or `None` if it has one that cannot be read. What else the
/// source tells is added to the component and to `settings`.
fn read_source(
    loader: &Loader,
    table: &TableReader,
    component: &mut Component,
    settings: &mut EntrySettings,
) -> Option<Vec<CardRow>> {
    let list_settings = list::ListSettings::read(table);
    let Some(names) = table.optional("source", |node| node.read_each(Node::spanned_text)) else {
        return Some(Vec::new());
    };
    let context = list::ListContext {
        settings: list_settings,
        schema: settings.schema.as_ref(),
        usage: FieldUsage::of(loader, &component.name, table, settings),
    };
    // Only here is it known which component a warning about a list belongs to.
    let about_lists = Diagnostics::default();
    let mut whole = list::CardList::default();
    let mut is_complete = true;
    for name in &names {
        match list::read(loader.world, name, &context, &about_lists) {
            Some(list) => whole.append(list),
            None => is_complete = false,
        }
        // The limit on entries refuses these rows already.
        if whole.rows.len() > limits::PIECES {
            break;
        }
    }
    let reported = about_lists.into_vec().into_iter();
    loader.diagnostics.extend(reported.filter(|found| !component.allowed.covers(found)));

    settings.header_fields = whole.fields;
    component.headers = whole.headers;
    component.skipped_rows = whole.skipped_rows;
    is_complete.then_some(whole.rows)
}

fn no_entries(
    component: &Component,
    table: &TableReader,
    inline_key: &str,
    has_rows: bool,
) -> Diagnostic {
    let hint = if has_rows {
        "its `where` picks no row of the source".to_owned()
    } else if table.has("source") {
        "its list has no cards: add some, each on a row below the header".to_owned()
    } else {
        format!("give it `{inline_key}` or a `source`")
    };
    Diagnostic::new(Code::EmptyComponent, format!("`{}` has no {inline_key}", component.name))
        .at(&component.span)
        .hint(hint)
}
