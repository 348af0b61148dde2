//! Card lists in every format, into rows.

mod cells;
mod columns;
mod delimited;
mod header;
mod ods;
mod sheet;
mod tree;
mod workbook;

use super::entries::Row;
use super::fields::Schema;
use super::node::{Node, Table};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, Spanned, suggest};
use crate::game::FileName;
use crate::limits;
use crate::world::{File, World};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Toml,
    Delimited,
    Xlsx,
    Ods,
    Json,
    Yaml,
}

impl Format {
    fn of(name: &str) -> Option<Format> {
        Some(match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "toml" => Format::Toml,
            "csv" | "tsv" | "tab" | "txt" => Format::Delimited,
            "xlsx" | "xlsm" => Format::Xlsx,
            "ods" => Format::Ods,
            "json" => Format::Json,
            "yaml" | "yml" => Format::Yaml,
            _ => return None,
        })
    }
}

/// Splits "book.xlsx#Sheet" into the file and the part of it.
pub fn split_part(name: &str) -> (&str, Option<&str>) {
    let file_end =
        name.match_indices('#').map(|(at, _)| at).find(|at| Format::of(&name[..*at]).is_some());
    file_end.map_or((name, None), |at| (&name[..at], Some(&name[at + 1..])))
}

#[derive(Default)]
pub struct Settings {
    encoding: Option<Spanned<String>>,
    columns: Option<Vec<Spanned<String>>>,
    /// From 1.
    header_row: Option<usize>,
    copies_from: Option<Spanned<String>>,
    decimal: Option<char>,
}

impl Settings {
    pub fn read(table: &Table) -> Settings {
        let decimal = |node: &Node| match node.as_str() {
            Some(".") => Ok('.'),
            Some(",") => Ok(','),
            _ => Err(node.expected("a decimal mark", "\".\" or \",\"")),
        };
        Settings {
            encoding: table.optional("encoding", Node::spanned_text),
            columns: table.optional("columns", |node| {
                node.one_or_more()?.iter().map(Node::spanned_text).collect()
            }),
            header_row: table.optional("header_row", |node| node.whole(1..=limits::PIECES)),
            copies_from: table.optional("copies_from", Node::spanned_text),
            decimal: table.optional("decimal", decimal),
        }
    }
}

enum Cell {
    /// As it was typed. What it means depends on its column.
    Typed(Spanned<String>),
    Known(Node),
}

/// One card: its cells that are not blank, each with its column.
struct Record {
    span: Span,
    cells: Vec<(usize, Cell)>,
}

/// A list of any format, before its columns are understood.
struct Listing {
    headers: Vec<Spanned<String>>,
    records: Vec<Record>,
    /// Whether a comma between digits may be a decimal mark.
    allows_decimal_comma: bool,
}

#[derive(Default)]
pub struct List {
    pub rows: Vec<Row>,
    /// Every column's field, filled in or not, as its path.
    pub fields: Vec<Vec<String>>,
}

fn ambiguous(span: &Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::AmbiguousList, message).at(span).hint(hint)
}

/// The place in `names` of the sheet or list that is wanted. Without a choice, it is the first.
fn choose_part(
    file: &File,
    names: &[String],
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<usize> {
    let choices = || names.iter().map(String::as_str);
    let Some(wanted) = wanted else {
        if names.len() > 1 {
            let message = format!(
                "`{}` holds {} lists, and only the first, `{}`, is read",
                file.name,
                names.len(),
                names[0]
            );
            diagnostics.push(ambiguous(
                &file.start(),
                message,
                format!(
                    "name one after a `#`, as in `{}#{}`; {}",
                    file.address().1,
                    names[0],
                    suggest("", choices())
                ),
            ));
        }
        return Ok(0);
    };
    let exact = choices().position(|name| name == wanted);
    exact
        .or_else(|| {
            choices().position(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase())
        })
        .ok_or_else(|| {
            Diagnostic::new(
                Code::MissingFile,
                format!("`{}` has no sheet or list `{wanted}` with anything in it", file.name),
            )
            .hint(suggest(wanted, choices()))
        })
}

/// The rows of a list of tables, if every item is one.
pub fn rows(list: &Node, is_from_source: bool, diagnostics: &Diagnostics) -> Option<Vec<Row>> {
    let row = |node: &Node| {
        diagnostics.keep(node.members()).map(|members| Row {
            span: node.span.clone(),
            members: members.clone(),
            is_from_source,
        })
    };
    diagnostics.keep(list.list())?.iter().map(row).collect::<Vec<_>>().into_iter().collect()
}

fn toml_list(file: &File, diagnostics: &Diagnostics) -> Option<List> {
    let root = super::toml::parse(&diagnostics.keep(file.source())?, diagnostics)?;
    let table = Table::new(&root, super::keys::CARD_LIST, diagnostics)?;
    let rows = table.node("cards").map_or(Some(Vec::new()), |cards| rows(cards, true, diagnostics));
    rows.filter(|_| !table.has_failed()).map(|rows| List { rows, fields: Vec::new() })
}

pub fn read(
    world: &World,
    name: &FileName,
    settings: &Settings,
    schema: Option<&Schema>,
    diagnostics: &Diagnostics,
) -> Option<List> {
    let (file_name, part) = split_part(&name.value);
    let unknown = || {
        Diagnostic::new(
            Code::UnreadableFile,
            format!("`{file_name}` is not a kind of card list that can be read"),
        )
        .hint("save it as CSV, TSV, XLSX, ODS, JSON, YAML or TOML")
    };
    let file = world
        .find(file_name, std::slice::from_ref(&name.span.source.path))
        .and_then(|file| Ok((file, Format::of(file_name).ok_or_else(unknown)?)));
    let (file, format) = diagnostics.keep(file.map_err(|error| error.or_at(&name.span)))?;
    let from_sheet = |sheet: Fallible<sheet::Sheet>| sheet?.listing(settings, diagnostics);
    let listing = match format {
        Format::Toml | Format::Delimited if part.is_some() => {
            Err(Diagnostic::new(Code::BadValue, format!("`{file_name}` has no sheets"))
                .hint("remove the `#` and what follows it"))
        }
        Format::Toml => return toml_list(&file, diagnostics),
        Format::Delimited => from_sheet(delimited::read(&file, settings, diagnostics)),
        Format::Xlsx => from_sheet(workbook::xlsx(&file, part, diagnostics)),
        Format::Ods => from_sheet(ods::read(&file, part, diagnostics)),
        Format::Json => {
            tree::json(&file).and_then(|root| tree::listing(&file, root, part, diagnostics))
        }
        Format::Yaml => {
            tree::yaml(&file).and_then(|root| tree::listing(&file, root, part, diagnostics))
        }
    };
    diagnostics.keep(
        listing
            .and_then(|listing| columns::list(listing, settings, schema, diagnostics))
            .map_err(|error| error.or_at(&name.span)),
    )
}
