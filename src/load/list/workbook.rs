//! What XLSX and ODS share: a ZIP archive of worksheets, each a sparse grid of stored cells.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::Range;

use zip::ZipArchive;

use super::listing::{CellContent, ListCell, Record, ShownAs};
use super::size;
use super::worksheet::{Worksheet, WorksheetRow};
use crate::diag::{Code, Diagnostic, Fallible, Source, Span, Spanned};
use crate::expr::{Value, value};
use crate::limits;
use crate::load::node::Node;
use crate::world::File;

/// What a workbook holds in one cell.
#[derive(Clone)]
pub enum StoredCell {
    Text(String),
    Value(Value),
    /// Text that is partly bold or italic, without and with the stars that say so.
    Emphasised {
        plain: String,
        starred: String,
    },
    /// A number, and the fraction or percentage that it is shown as.
    Formatted {
        number: Value,
        shown: String,
    },
    /// A formula that was saved without its result.
    Uncalculated,
}

/// Where a cell is, counted from 0. Addresses sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    pub row: u32,
    pub column: u32,
}

/// The cells of one worksheet that hold something.
pub type StoredCells = BTreeMap<CellAddress, StoredCell>;

/// One worksheet as its workbook stores it.
#[derive(Default)]
pub struct StoredWorksheet {
    pub cells: StoredCells,
    /// In order, and counted from 0.
    hidden_rows: Vec<Range<u32>>,
}

impl StoredWorksheet {
    pub fn new(cells: StoredCells) -> StoredWorksheet {
        StoredWorksheet { cells, hidden_rows: Vec::new() }
    }

    /// Marks rows as hidden. They lie below any that were marked before.
    pub fn hide_rows(&mut self, rows: Range<u32>) {
        self.hidden_rows.push(rows);
    }

    /// Gives a cell of text its bold and italic words, if it has any.
    pub fn emphasise(&mut self, address: CellAddress, starred: Option<String>) {
        if let Some(starred) = starred
            && let Some(cell) = self.cells.get_mut(&address)
            && let StoredCell::Text(plain) = cell
        {
            *cell = StoredCell::Emphasised { plain: std::mem::take(plain), starred };
        }
    }

    /// Puts pictures that lie over cells into them, if they are the cards' art: each in a row that
    /// holds something, and in a column that holds nothing from there down but has a header.
    pub fn place_pictures(&mut self, pictures: BTreeMap<CellAddress, String>, file: &File) {
        /// Besides its header, a column of pictures may hold a title or a group's name. The first
        /// of those lies fewer than this many filled rows above the last.
        const TOP_ROWS: usize = 3;
        let filled_rows: BTreeSet<u32> = self.cells.keys().map(|address| address.row).collect();
        let mut first_rows = BTreeMap::new();
        let mut last_rows = BTreeMap::new();
        for address in self.cells.keys() {
            first_rows.entry(address.column).or_insert(address.row);
            last_rows.insert(address.column, address.row);
        }
        for (address, path) in pictures {
            let is_free = |last: &u32| {
                let between = filled_rows.range(first_rows[&address.column]..*last);
                *last < address.row && between.take(TOP_ROWS).count() < TOP_ROWS
            };
            if filled_rows.contains(&address.row)
                && last_rows.get(&address.column).is_some_and(is_free)
            {
                self.cells.insert(address, StoredCell::picture(file, &path));
            }
        }
    }
}

/// A cell that is merged with those below it.
pub struct MergedCell {
    pub top: CellAddress,
    pub last_row: u32,
}

/// Adds up the text that a workbook has given. One long text can be shared by any number of cells,
/// so a small file could otherwise fill the memory.
#[derive(Default)]
pub struct SizeMeter {
    text_bytes: usize,
}

impl SizeMeter {
    /// Counts one more cell's text. Fails if the text so far, or `cell_count`, is too much.
    pub fn add(&mut self, text_bytes: usize, cell_count: usize, file: &File) -> Fallible<()> {
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        if self.text_bytes as u64 > limits::FILE_BYTES || cell_count > limits::LIST_CELLS {
            return Err(size::too_large(&file.start()));
        }
        Ok(())
    }
}

fn is_fraction_or_percentage(shown: &str) -> bool {
    shown.contains(['/', '%'])
        && shown.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "/%+-.,".contains(c))
}

impl StoredCell {
    /// A picture at `path` within the workbook, as the name by which a template can show it.
    pub fn picture(workbook: &File, path: &str) -> StoredCell {
        let (_, file_name) = workbook.address();
        StoredCell::Text(format!("{file_name}#{path}"))
    }

    /// A number that the worksheet displays as `shown`. `+2`, `1.50`, `1/3` and `5%` keep their
    /// spelling, but a format that rounds or adds a unit is dropped, so that the number stays exact.
    pub fn number_shown_as(number: f64, shown: &str) -> StoredCell {
        let value = value::number(number);
        if shown.parse() == Ok(number) && shown != value::text(&value) {
            StoredCell::Text(shown.to_owned())
        } else if is_fraction_or_percentage(shown) {
            let words: Vec<&str> = shown.split_whitespace().collect();
            StoredCell::Formatted { number: value, shown: words.join(" ") }
        } else {
            StoredCell::Value(value)
        }
    }

    /// The length of the cell's text, or 0 if it holds something else.
    pub fn text_bytes(&self) -> usize {
        match self {
            StoredCell::Text(text) | StoredCell::Emphasised { starred: text, .. } => text.len(),
            _ => 0,
        }
    }

    fn is_blank(&self) -> bool {
        matches!(self, StoredCell::Text(text) if text.trim().is_empty())
    }

    /// The cell as a diagnostic shows it, with nothing that could pass for a new row or column.
    fn on_one_line(&self) -> String {
        match self {
            StoredCell::Text(text)
            | StoredCell::Emphasised { plain: text, .. }
            | StoredCell::Formatted { shown: text, .. } => text.replace(['\n', '\r', '│'], " "),
            StoredCell::Value(value) => value::text(value),
            StoredCell::Uncalculated => "=…".to_owned(),
        }
    }

    fn shown_as(&self) -> Option<ShownAs> {
        match self {
            StoredCell::Emphasised { starred, .. } => Some(ShownAs::Emphasised(starred.clone())),
            StoredCell::Formatted { shown, .. } => Some(ShownAs::Formatted(shown.clone())),
            _ => None,
        }
    }

    fn into_content(self, span: Span) -> Fallible<CellContent> {
        match self {
            StoredCell::Text(text) | StoredCell::Emphasised { plain: text, .. } => {
                Ok(CellContent::Text(Spanned { value: text.replace("\r\n", "\n"), span }))
            }
            StoredCell::Value(value) | StoredCell::Formatted { number: value, .. } => {
                Ok(CellContent::Value(Node::scalar(value, &span)))
            }
            StoredCell::Uncalculated => {
                Err(Diagnostic::new(Code::BadValue, "this formula has no stored result")
                    .at(&span)
                    .hint("open the workbook in a spreadsheet program, and save it"))
            }
        }
    }
}

/// The error for a workbook that cannot be unpacked or parsed.
pub fn damaged(file: &File, why: impl Display) -> Diagnostic {
    let message = format!("cannot read the workbook `{}`: {why}", file.name);
    Diagnostic::new(Code::UnreadableFile, message)
        .at(&file.start())
        .hint("save it again as XLSX or ODS, without a password; a new ending does not convert it")
}

/// Opens a workbook's archive, if it unpacks to no more than the limit. Everything in it is
/// unpacked once to find out, since the sizes that an archive declares may be false.
pub fn open_archive(file: &File) -> Fallible<ZipArchive<Cursor<&[u8]>>> {
    let mut archive =
        ZipArchive::new(Cursor::new(&*file.bytes)).map_err(|error| damaged(file, error))?;
    let mut bytes_left = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let packed = archive.by_index(index).map_err(|error| damaged(file, error))?;
        let size = std::io::copy(&mut packed.take(bytes_left + 1), &mut std::io::sink())
            .map_err(|error| damaged(file, error))?;
        if size > bytes_left {
            let megabytes = limits::UNPACKED_BYTES / limits::MEGABYTE;
            let message = format!("`{}` unpacks to more than {megabytes} MB", file.name);
            let hint = "copy the cards to a new workbook without pictures, or save them as CSV";
            return Err(Diagnostic::limit(message).at(&file.start()).hint(hint));
        }
        bytes_left -= size;
    }
    Ok(archive)
}

/// Repeats each merged cell on the cards that it spans. Rows that hold nothing else stay blank.
pub fn fill_merged(cells: &mut StoredCells, merged: &[MergedCell], file: &File) -> Fallible<()> {
    let filled_rows: BTreeSet<u32> = cells.keys().map(|address| address.row).collect();
    let mut meter = SizeMeter::default();
    let mut cell_count = cells.len();
    for &MergedCell { top, last_row } in merged {
        if top.row >= last_row {
            continue;
        }
        let Some(stored) = cells.get(&top).cloned() else { continue };
        for &row in filled_rows.range(top.row + 1..=last_row) {
            cell_count += 1;
            meter.add(stored.text_bytes(), cell_count, file)?;
            cells.insert(CellAddress { row, column: top.column }, stored.clone());
        }
    }
    Ok(())
}

/// A worksheet written out as text, a line to each row, so that diagnostics can show its cells.
struct Transcript {
    text: String,
    /// Where each cell stands in the text, in reading order.
    ranges: Vec<Range<usize>>,
}

impl Transcript {
    fn of(cells: &StoredCells, file: &File) -> Fallible<Transcript> {
        let mut text = String::new();
        let mut ranges = Vec::new();
        let mut previous = CellAddress::default();
        for (address, stored) in cells {
            let is_too_low = address.row as usize > limits::LIST_CELLS;
            if is_too_low || text.len() as u64 > limits::UNPACKED_BYTES {
                return Err(size::too_large(&file.start()));
            }
            let current_column = if address.row == previous.row { previous.column } else { 0 };
            text += &"\n".repeat((address.row - previous.row) as usize);
            text += &Source::CELL_BREAK.repeat((address.column - current_column) as usize);
            let start = text.len();
            text += &stored.on_one_line();
            ranges.push(start..text.len());
            previous = *address;
        }
        Ok(Transcript { text, ranges })
    }
}

/// Gathers the cells of the worksheet called `name` into rows.
pub fn worksheet(file: &File, name: &str, sheet: StoredWorksheet) -> Fallible<Worksheet> {
    let StoredWorksheet { mut cells, hidden_rows } = sheet;
    let is_hidden = |row: u32| {
        let nearest = hidden_rows.get(hidden_rows.partition_point(|rows| rows.end <= row));
        nearest.is_some_and(|rows| rows.contains(&row))
    };
    cells.retain(|_, stored| !stored.is_blank());
    let Transcript { text, ranges } = Transcript::of(&cells, file)?;
    let source = Source::of_worksheet(file.name.clone(), file.path.clone(), name, text);
    let mut rows: Vec<WorksheetRow> = Vec::new();
    for ((address, stored), range) in cells.into_iter().zip(ranges) {
        let number = address.row as usize + 1;
        let shown_as = stored.shown_as().map(Box::new);
        let content = stored.into_content(source.span(range.clone()))?;
        let cell = ListCell { column: address.column as usize, content, shown_as };
        match rows.last_mut() {
            Some(row) if row.number == number => row.record.cells.push(cell),
            _ => {
                size::check_rows(rows.len(), cell.span())?;
                let span = source.span(source.line_around(range.start));
                let record = Record { span, cells: vec![cell] };
                let row = WorksheetRow::new(number, record, rows.last());
                rows.push(WorksheetRow { is_hidden: is_hidden(address.row), ..row });
            }
        }
    }
    Ok(Worksheet { name: Some(name.to_owned()), start: source.start(), rows, separator: None })
}
