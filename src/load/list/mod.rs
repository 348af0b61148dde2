//! Reads a card list, in any format, into rows.
//!
//! ```text
//! CSV, TSV ── delimited ─┬─▶ Worksheet ─▶ card_rows ─┬─▶ Listing ─▶ columns, interpret ─▶ rows
//! XLSX, ODS ─ xlsx, ods ─┘                           │
//! JSON, YAML, TOML ─▶ tree ──────────────────────────┘
//! ```
//!
//! A TOML list of `[[cards]]` needs none of these steps, since it is written as in a game file.
//! Whatever has to be guessed on the way is guessed in `judgement`.

mod card_rows;
mod cells;
mod choose;
mod columns;
mod delimited;
mod emphasis;
mod format;
mod interpret;
mod json;
mod judgement;
mod listing;
mod map;
mod ods;
mod settings;
mod size;
mod split;
mod tree;
mod workbook;
mod worksheet;
mod xlsx;
mod xml;
mod yaml;

pub use cells::cleaned as cleaned_cell;
pub use choose::EVERY_LIST;
pub use format::{ListFileFormat, split_list_name};
pub use judgement::header::{field_path, is_quantity};
pub use map::FilledCell;
pub use settings::{ListContext, ListSettings};
pub use split::{NO_SEPARATOR, SEPARATORS, SplitCell, SplitRows};

use std::sync::Arc;

use indexmap::IndexMap;

use super::entries::CardRow;
use super::node::{Member, Node, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Spanned};
use crate::game::{DelimitedList, FileName, SkippedRow};
use crate::world::{File, World};
use listing::Listing;
use worksheet::Worksheet;

/// The field that holds the name of a card's sheet or group.
const GROUP_FIELD: &str = "group";

/// The cards of one or more lists.
#[derive(Default)]
pub struct CardList {
    pub rows: Vec<CardRow>,
    /// The path of every column's field, even if no card fills it in.
    pub fields: Vec<Vec<String>>,
    /// The header of each field as it was typed.
    pub headers: IndexMap<String, Spanned<String>>,
    pub skipped_rows: Vec<SkippedRow>,
    pub delimited_lists: Vec<DelimitedList>,
}

impl CardList {
    /// Adds the cards of another list after these.
    pub fn append(&mut self, other: CardList) {
        self.rows.extend(other.rows);
        self.fields.extend(other.fields);
        for (field, header) in other.headers {
            self.headers.entry(field).or_insert(header);
        }
        self.skipped_rows.extend(other.skipped_rows);
        self.delimited_lists.extend(other.delimited_lists);
    }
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

/// Reads a TOML file of `[[cards]]`.
fn toml_cards(root: &Node, diagnostics: &Diagnostics) -> Option<CardList> {
    let table = TableReader::new(root, super::keys::CARD_LIST, diagnostics)?;
    let rows = match table.node("cards") {
        Some(cards) => toml_rows(cards, true, diagnostics)?,
        None => Vec::new(),
    };
    (!table.has_failed()).then(|| CardList { rows, ..CardList::default() })
}

fn interpreted(
    listing: Listing,
    context: &ListContext,
    diagnostics: &Diagnostics,
) -> Fallible<CardList> {
    let columns = columns::identify(&listing, context, diagnostics)?;
    let rows = interpret::rows(&listing, &columns, &context.settings, diagnostics);
    let mut list = CardList { rows, ..CardList::default() };
    if let Some(delimited) = &listing.delimited {
        let fields = columns.iter().map(|column| column.path.clone()).collect();
        list.delimited_lists.push(DelimitedList { fields, ..delimited.clone() });
    }
    for column in columns.into_iter().filter(|column| !column.is_copies) {
        if let [field] = &column.path[..] {
            list.headers.insert(field.clone(), column.header.clone());
        }
        list.fields.push(column.path);
    }
    if let Some(group) = listing.group.filter(|_| context.admits(GROUP_FIELD)) {
        for row in &mut list.rows {
            let node = Node::scalar(group.as_str().into(), &row.span);
            let member = Member::new(row.span.clone(), node);
            row.members.entry(GROUP_FIELD.to_owned()).or_insert(member);
        }
    }
    list.skipped_rows = listing.skipped_rows;
    Ok(list)
}

fn open(world: &World, name: &str, beside: &[String]) -> Fallible<(Arc<File>, ListFileFormat)> {
    let file = world.find(name, beside)?;
    if file.is_lfs_pointer() {
        let message = format!("`{}` is a Git LFS pointer, not the card list", file.name);
        let error = Diagnostic::new(Code::UnreadableFile, message).at(&file.start());
        return Err(error.hint("run `git lfs pull`"));
    }
    Ok((file, ListFileFormat::of(name).ok_or_else(|| format::unknown(name))?))
}

/// The names of a workbook's visible sheets, or of the lists under a file's keys. A file that is
/// just one list has none, and so has one that cannot be read.
pub fn list_names(file: &File) -> Vec<String> {
    let from_tree = |root: Node| tree::list_names(&root);
    let names = match ListFileFormat::of(&file.path) {
        Some(ListFileFormat::Xlsx) => xlsx::worksheet_names(file).ok(),
        Some(ListFileFormat::Ods) => ods::worksheet_names(file).ok(),
        Some(ListFileFormat::Json) => json::parse(file).ok().map(from_tree),
        Some(ListFileFormat::Yaml) => yaml::parse(file).ok().map(from_tree),
        Some(ListFileFormat::Toml) => {
            let source = file.source().ok();
            let root =
                source.and_then(|source| super::toml::parse(&source, &Diagnostics::default()));
            root.filter(super::bare_list::is_foreign_list).map(from_tree)
        }
        Some(ListFileFormat::Delimited) | None => None,
    };
    names.unwrap_or_default()
}

/// Reads the sheet that a board's `map` names.
pub fn filled_cells(
    world: &World,
    name: &FileName,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<FilledCell>> {
    let (file_name, sheet) = split_list_name(&name.value);
    open(world, file_name, std::slice::from_ref(&name.span.source.path))
        .and_then(|(file, format)| map::read(&file, format, sheet, diagnostics))
        .map_err(|error| error.or_at(&name.span))
}

/// Reads one list that a deck's `source` names, such as `cards.xlsx#Base set`.
pub fn read(
    world: &World,
    name: &FileName,
    context: &ListContext,
    diagnostics: &Diagnostics,
) -> Option<CardList> {
    let at_name = |error: Diagnostic| error.or_at(&name.span);
    let (file_name, wanted) = split_list_name(&name.value);
    let beside = std::slice::from_ref(&name.span.source.path);
    let (file, format) =
        diagnostics.ok_or_record(open(world, file_name, beside).map_err(at_name))?;

    let from_worksheet = |mut worksheet: Worksheet| {
        if wanted != Some(EVERY_LIST) {
            worksheet.name = None;
        }
        card_rows::listing(worksheet, context, diagnostics)
    };
    let from_worksheets = |all: Vec<Worksheet>| all.into_iter().map(from_worksheet).collect();
    let from_tree = |root: Node| tree::listings(&file, root, wanted, diagnostics);
    let listings = match format {
        ListFileFormat::Delimited if choose::is_by_name(wanted) => {
            Err(Diagnostic::new(Code::BadValue, format!("`{file_name}` has no sheets"))
                .hint("remove the `#` and what follows it"))
        }
        ListFileFormat::Delimited => delimited::read(&file, &context.settings, diagnostics)
            .and_then(|worksheet| from_worksheets(vec![worksheet])),
        ListFileFormat::Toml => {
            let root = super::toml::parse(&diagnostics.ok_or_record(file.source())?, diagnostics)?;
            if wanted.is_none() && !super::bare_list::is_foreign_list(&root) {
                return toml_cards(&root, diagnostics);
            }
            from_tree(root)
        }
        ListFileFormat::Xlsx => xlsx::read(&file, wanted, diagnostics).and_then(from_worksheets),
        ListFileFormat::Ods => ods::read(&file, wanted, diagnostics).and_then(from_worksheets),
        ListFileFormat::Json => json::parse(&file).and_then(from_tree),
        ListFileFormat::Yaml => yaml::parse(&file).and_then(from_tree),
    };
    let mut list = CardList::default();
    for listing in diagnostics.ok_or_record(listings.map_err(at_name))? {
        let cards = interpreted(listing, context, diagnostics).map_err(at_name);
        list.append(diagnostics.ok_or_record(cards)?);
    }
    Some(list)
}
