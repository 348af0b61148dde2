//! Reads decks, tokens and the rows of tables, whose entries are the rows of a card list.

use super::entries::{self, CardRow, EntrySettings};
use super::fields::FieldSchema;
use super::loader::Loader;
use super::node::{Node, TableReader};
use super::slots::WrittenSlots;
use super::usage::FieldUsage;
use super::{keys, list, outline};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::game::{Component, FileName};
use crate::limits;
use crate::units::{Shape, Size};

/// The size of a piece whose own is left out or wrong.
const POKER: Size = Size::mm(63.5, 88.9);

/// Fills in a deck from its table.
pub fn read_deck(loader: &Loader, table: &TableReader, component: &mut Component) {
    let size = laid_down(table, table.optional("size", Node::size));
    let rounded = table.optional("corner_radius", |node| rounded_shape(node, size));
    component.shape = rounded.unwrap_or(Shape::Square);
    read_pieces(loader, table, size, "cards", component);
}

/// Fills in a set of tokens from its table.
pub fn read_tokens(loader: &Loader, table: &TableReader, component: &mut Component) {
    let named = table.optional("shape", Node::shape).unwrap_or(Shape::Square);
    let size = laid_down(table, table.required("size", |node| node.size_of_shape(&named)));
    component.is_standee = table.is_true("standee");
    check_one_shape(table, &named, component.is_standee);
    let rounded = table.optional("corner_radius", |node| rounded_shape(node, size));
    let drawn = table.optional("outline", |node| drawn_shape(loader, node, size));
    component.shape = drawn.or(rounded).unwrap_or(named);
    read_pieces(loader, table, size, "pieces", component);
}

/// Fills in the faces of a die, which have no size yet.
pub fn read_die_faces(loader: &Loader, table: &TableReader, component: &mut Component) {
    read_drawn_entries(loader, table, row_settings(loader, table), "faces", component);
}

/// The size of a piece, on its long side if the table asks for that.
fn laid_down(table: &TableReader, size: Option<Size>) -> Size {
    let size = size.unwrap_or(POKER);
    if table.is_true("landscape") { size.landscape() } else { size }
}

fn rounded_shape(node: &Node, size: Size) -> Fallible<Shape> {
    let radius = node.distance()?;
    let largest = size.portrait().width / 2.0;
    if !radius.fits_in(largest) {
        let error = node.bad_value(format!("corners of {radius} do not fit on {size}"));
        return Err(error.hint(format!("make the radius at most {largest}")));
    }
    Ok(Shape::Rounded(radius))
}

fn drawn_shape(loader: &Loader, node: &Node, size: Size) -> Fallible<Shape> {
    let beside = [node.span.source.path.clone()];
    let name = node.text()?;
    let file = match loader.world.find_picture(&name, &beside) {
        Ok(Some(file)) => Ok(file),
        Ok(None) => loader.world.find(&name, &beside),
        Err(error) => Err(error),
    };
    file.and_then(|file| outline::read(&file, size)).map_err(|error| error.or_at(&node.span))
}

/// Reports a token that is given its shape in more than one way.
fn check_one_shape(table: &TableReader, named: &Shape, is_standee: bool) {
    let is_given = |key: &&str| table.has(key) && (*key != "shape" || *named != Shape::Square);
    let mut keys = ["shape", "outline", "corner_radius"].into_iter().filter(is_given);
    let reason = if is_standee {
        "a standee is a rectangle, since it folds along its top".to_owned()
    } else {
        let Some(first) = keys.next() else { return };
        format!("`{first}` gives this token its shape already")
    };
    for key in keys {
        if let Some(node) = table.node(key) {
            table.fail(node.bad_value(&reason).hint(format!("remove `{key}`")));
        }
    }
}

/// Fills in the rows of one of `[tables]`.
pub fn read_rows(loader: &Loader, table: &TableReader, component: &mut Component) {
    let settings = EntrySettings { has_only_fields: true, ..row_settings(loader, table) };
    read_entries(loader, table, settings, "rows", component);
}

/// Reads what decks and tokens have in common.
fn read_pieces(
    loader: &Loader,
    table: &TableReader,
    size: Size,
    inline_key: &str,
    component: &mut Component,
) {
    let settings = EntrySettings {
        size,
        back: table.optional("back", entries::back_template).flatten(),
        back_from: table.optional("back_from", Node::spanned_text),
        ..row_settings(loader, table)
    };
    component.hand = table.optional("hand", |node| node.whole(0..=limits::PIECES as u32));
    read_drawn_entries(loader, table, settings, inline_key, component);
}

/// Reads entries that have a template, and the slots of the built-in ones.
fn read_drawn_entries(
    loader: &Loader,
    table: &TableReader,
    settings: EntrySettings,
    inline_key: &str,
    component: &mut Component,
) {
    let slots = WrittenSlots::read(table, loader.diagnostics);
    let settings = EntrySettings {
        front: table.optional("template", Node::spanned_text),
        slots: slots.as_headers(),
        ..settings
    };
    read_entries(loader, table, settings, inline_key, component);
    component.slots = slots.checked(component, loader.diagnostics);
}

/// Reads the entries of the source, and those that the game file itself has under `inline_key`.
fn read_entries(
    loader: &Loader,
    table: &TableReader,
    mut settings: EntrySettings,
    inline_key: &str,
    component: &mut Component,
) {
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
    if component.entries.is_empty() && !component.is_incomplete {
        loader.diagnostics.push(no_entries(component, table, inline_key, has_rows));
    }
}

/// What pieces and the rows of a table alike may be told.
fn row_settings(loader: &Loader, table: &TableReader) -> EntrySettings {
    let read_schema = |members| FieldSchema::read(members, loader.info, loader.diagnostics);
    EntrySettings {
        defaults: table.optional("defaults", Node::members).cloned().unwrap_or_default(),
        schema: table.optional("fields", Node::members).map(read_schema),
        filter: table.optional("where", Node::expression),
        ..EntrySettings::default()
    }
}

/// Reports each key that says how to read a `source`, if there is none.
fn check_source_keys(table: &TableReader) {
    if table.has("source") {
        return;
    }
    let source_keys = keys::SOURCE.iter().map(|key| key.name).chain(["copies_from"]);
    for key in source_keys.filter(|key| table.takes(key)) {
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
        has_copies: !settings.has_only_fields,
        usage: FieldUsage::of(loader, &component.name, table, settings),
    };
    // Only here is it known which component a warning about a list belongs to.
    let about_lists = Diagnostics::default();
    let mut whole = list::CardList::default();
    let mut is_complete = true;
    for name in &names {
        if let Some(error) = not_yet_fetched(loader, name) {
            about_lists.push(error);
            is_complete = false;
            continue;
        }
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
    component.delimited_lists = whole.delimited_lists;
    is_complete.then_some(whole.rows)
}

/// The error for a list that `[downloads]` names and that is not there.
fn not_yet_fetched(loader: &Loader, name: &FileName) -> Option<Diagnostic> {
    let (file_name, _) = list::split_list_name(&name.value);
    if !loader.downloads.iter().any(|download| download.file.value == file_name) {
        return None;
    }
    let error = loader.world.find(file_name, &[]).err()?;
    if error.code != Code::MissingFile {
        return None;
    }
    Some(error.at(&name.span).hint("run `deckpress fetch` to download it, and commit the file"))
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
