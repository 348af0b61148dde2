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

pub use format::split_list_name;
pub use settings::ListSettings;

use super::entries::CardRow;
use super::fields::FieldSchema;
use super::node::{Node, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::game::FileName;
use crate::world::{File, World};
use format::ListFileFormat;
use listing::Listing;
use worksheet::Worksheet;

/// The cards that one file lists.
#[derive(Default)]
pub struct CardList {
    pub rows: Vec<CardRow>,
    /// The path of every column's field, even if no card fills it in.
    pub fields: Vec<Vec<String>>,
}

/// The rows of a TOML array of cards, if every item is a table. Each item that is not is reported.
pub fn toml_rows(
    list: &Node,
    is_from_source: bool,
    diagnostics: &Diagnostics,
) -> Option<Vec<CardRow>> {
    let items = diagnostics.ok_or_record(list.list())?;
    let mut rows = Vec::new();
    for item in items {
        if let Some(members) = diagnostics.ok_or_record(item.members()) {
            rows.push(CardRow {
                span: item.span.clone(),
                members: members.clone(),
                is_from_source,
            });
        }
    }
    (rows.len() == items.len()).then_some(rows)
}

fn read_toml(file: &File, diagnostics: &Diagnostics) -> Option<CardList> {
    let source = diagnostics.ok_or_record(file.source())?;
    let root = super::toml::parse(&source, diagnostics)?;
    let table = TableReader::new(&root, super::keys::CARD_LIST, diagnostics)?;
    let rows = match table.node("cards") {
        Some(cards) => toml_rows(cards, true, diagnostics)?,
        None => Vec::new(),
    };
    if table.has_failed() {
        return None;
    }
    Some(CardList { rows, fields: Vec::new() })
}

fn interpreted(
    listing: &Listing,
    settings: &ListSettings,
    schema: Option<&FieldSchema>,
    diagnostics: &Diagnostics,
) -> Fallible<CardList> {
    let columns = columns::identify(listing, settings, schema)?;
    let rows = interpret::rows(listing, &columns, settings, diagnostics);
    let fields = columns.into_iter().filter(|column| !column.is_copies).map(|column| column.path);
    Ok(CardList { rows, fields: fields.collect() })
}

/// Reads the list that a deck's `source` names, such as `cards.xlsx#Base set`. `schema` has the
/// deck's declared fields, which decide what some cells mean.
pub fn read(
    world: &World,
    name: &FileName,
    settings: &ListSettings,
    schema: Option<&FieldSchema>,
    diagnostics: &Diagnostics,
) -> Option<CardList> {
    let at_name = |error: Diagnostic| error.or_at(&name.span);
    let (file_name, wanted) = split_list_name(&name.value);
    let beside = std::slice::from_ref(&name.span.source.path);
    let file = diagnostics.ok_or_record(world.find(file_name, beside).map_err(at_name))?;
    let format = ListFileFormat::of(file_name).ok_or_else(|| format::unknown(file_name));
    let format = diagnostics.ok_or_record(format.map_err(at_name))?;

    let from_worksheet = |worksheet: Worksheet| worksheet.into_listing(settings, diagnostics);
    let from_tree = |root: Node| tree::listing(&file, root, wanted, diagnostics);
    let listing = match format {
        ListFileFormat::Toml | ListFileFormat::Delimited if wanted.is_some() => {
            Err(Diagnostic::new(Code::BadValue, format!("`{file_name}` has no sheets"))
                .hint("remove the `#` and what follows it"))
        }
        ListFileFormat::Toml => return read_toml(&file, diagnostics),
        ListFileFormat::Delimited => {
            delimited::read(&file, settings, diagnostics).and_then(from_worksheet)
        }
        ListFileFormat::Xlsx => xlsx::read(&file, wanted, diagnostics).and_then(from_worksheet),
        ListFileFormat::Ods => ods::read(&file, wanted, diagnostics).and_then(from_worksheet),
        ListFileFormat::Json => json::parse(&file).and_then(from_tree),
        ListFileFormat::Yaml => yaml::parse(&file).and_then(from_tree),
    };
    let list = listing.and_then(|listing| interpreted(&listing, settings, schema, diagnostics));
    diagnostics.ok_or_record(list.map_err(at_name))
}
