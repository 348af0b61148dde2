//! Reads a card list, in any format, into rows.
//!
//! ```text
//! CSV, TSV ── delimited ─┬─▶ Worksheet ─┬─▶ Listing ─▶ columns, interpret ─▶ rows
//! XLSX, ODS ─ xlsx, ods ─┘              │
//! JSON, YAML ─ json, yaml ─▶ tree ──────┘
//! ```
//!
//! A TOML list needs none of these steps, since its cards are written as in a game file.

mod cells;
mod choose;
mod columns;
mod delimited;
mod format;
mod header;
mod interpret;
mod json;
mod listing;
mod ods;
mod settings;
mod size;
mod split;
mod tree;
mod workbook;
mod worksheet;
mod xlsx;
mod yaml;

pub use format::split_part;
pub use settings::Settings;

use super::entries::Row;
use super::fields::Schema;
use super::node::{Node, Table};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::game::FileName;
use crate::world::{File, World};
use format::ListFormat;
use listing::Listing;
use worksheet::Worksheet;

/// The cards that one file lists.
#[derive(Default)]
// RENAME CardList
pub struct List {
    pub rows: Vec<Row>,
    /// The path of every column's field, even if no card fills it in.
    pub fields: Vec<Vec<String>>,
}

/// The rows of a TOML array of cards, if every item is a table. Each item that is not is reported.
// RENAME toml_rows
pub fn rows(list: &Node, is_from_source: bool, diagnostics: &Diagnostics) -> Option<Vec<Row>> {
    let items = diagnostics.keep(list.list())?;
    let mut rows = Vec::new();
    for item in items {
        if let Some(members) = diagnostics.keep(item.members()) {
            rows.push(Row { span: item.span.clone(), members: members.clone(), is_from_source });
        }
    }
    (rows.len() == items.len()).then_some(rows)
}

fn read_toml(file: &File, diagnostics: &Diagnostics) -> Option<List> {
    let source = diagnostics.keep(file.source())?;
    let root = super::toml::parse(&source, diagnostics)?;
    let table = Table::new(&root, super::keys::CARD_LIST, diagnostics)?;
    let rows = match table.node("cards") {
        Some(cards) => rows(cards, true, diagnostics)?,
        None => Vec::new(),
    };
    if table.has_failed() {
        return None;
    }
    Some(List { rows, fields: Vec::new() })
}

fn interpreted(
    listing: &Listing,
    settings: &Settings,
    schema: Option<&Schema>,
    diagnostics: &Diagnostics,
) -> Fallible<List> {
    let columns = columns::identify(listing, settings, schema)?;
    let rows = interpret::rows(listing, &columns, settings, diagnostics);
    let fields = columns.into_iter().filter(|column| !column.is_copies).map(|column| column.path);
    Ok(List { rows, fields: fields.collect() })
}

/// Reads the list that a deck's `source` names, such as `cards.xlsx#Base set`. `schema` has the
/// deck's declared fields, which decide what some cells mean.
pub fn read(
    world: &World,
    name: &FileName,
    settings: &Settings,
    schema: Option<&Schema>,
    diagnostics: &Diagnostics,
) -> Option<List> {
    let at_name = |error: Diagnostic| error.or_at(&name.span);
    let (file_name, wanted) = split_part(&name.value);
    let beside = std::slice::from_ref(&name.span.source.path);
    let file = diagnostics.keep(world.find(file_name, beside).map_err(at_name))?;
    let format = ListFormat::of(file_name).ok_or_else(|| format::unknown(file_name));
    let format = diagnostics.keep(format.map_err(at_name))?;

    let from_worksheet = |worksheet: Worksheet| worksheet.into_listing(settings, diagnostics);
    let from_tree = |root: Node| tree::listing(&file, root, wanted, diagnostics);
    let listing = match format {
        ListFormat::Toml | ListFormat::Delimited if wanted.is_some() => {
            Err(Diagnostic::new(Code::BadValue, format!("`{file_name}` has no sheets"))
                .hint("remove the `#` and what follows it"))
        }
        ListFormat::Toml => return read_toml(&file, diagnostics),
        ListFormat::Delimited => {
            delimited::read(&file, settings, diagnostics).and_then(from_worksheet)
        }
        ListFormat::Xlsx => xlsx::read(&file, wanted, diagnostics).and_then(from_worksheet),
        ListFormat::Ods => ods::read(&file, wanted, diagnostics).and_then(from_worksheet),
        ListFormat::Json => json::parse(&file).and_then(from_tree),
        ListFormat::Yaml => yaml::parse(&file).and_then(from_tree),
    };
    let list = listing.and_then(|listing| interpreted(&listing, settings, schema, diagnostics));
    diagnostics.keep(list.map_err(at_name))
}
