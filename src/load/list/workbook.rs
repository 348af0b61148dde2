//! XLSX, and what it shares with ODS.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::sheet::{Line, Sheet, check_size};
use super::{Cell, Record, choose_part};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Spanned};
use crate::expr::{Value, value};
use crate::limits;
use crate::load::node::Node;
use crate::world::File;

#[derive(Clone)]
pub enum Stored {
    Text(String),
    Value(Value),
    /// A formula that was saved without its result.
    Uncalculated,
}

/// By row and column, from 0.
pub type Cells = BTreeMap<(u32, u32), Stored>;

pub fn damaged(file: &File, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(
        Code::UnreadableFile,
        format!("cannot read the workbook `{}`: {why}", file.name),
    )
    .at(&file.start())
    .hint("save it again, without a password")
}

/// Unpacks every part once, since the sizes that an archive declares may be false.
pub fn open(file: &File) -> Fallible<zip::ZipArchive<Cursor<&[u8]>>> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(&*file.bytes)).map_err(|error| damaged(file, error))?;
    let mut room = limits::UNPACKED_BYTES;
    for place in 0..archive.len() {
        let part = archive.by_index(place).map_err(|error| damaged(file, error))?;
        let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink())
            .map_err(|error| damaged(file, error))?;
        room = room.checked_sub(size).ok_or_else(|| {
            Diagnostic::limit(format!(
                "`{}` unpacks to more than {} MB",
                file.name,
                limits::UNPACKED_BYTES >> 20
            ))
            .at(&file.start())
        })?;
    }
    Ok(archive)
}

/// Counts what a sheet has given so far. One long text can be shared by any number of cells.
#[derive(Default)]
pub struct Meter(usize);

impl Meter {
    pub fn add(&mut self, text_bytes: usize, cells: usize, file: &File) -> Fallible<()> {
        self.0 = self.0.saturating_add(text_bytes);
        check_size(0, if self.0 as u64 > limits::FILE_BYTES { usize::MAX } else { cells }, || {
            file.start()
        })
    }
}

/// Writes the cells out as text, a line to each row, so that diagnostics can show them.
pub fn sheet(file: &File, name: &str, cells: Cells) -> Fallible<Sheet> {
    let cells: Vec<_> = cells
        .into_iter()
        .filter(|(_, stored)| !matches!(stored, Stored::Text(text) if text.trim().is_empty()))
        .collect();
    let (mut text, mut ranges, mut pen) = (String::new(), Vec::new(), (0, 0));
    for ((row, column), stored) in &cells {
        check_size(
            0,
            if *row as usize > limits::LIST_CELLS || text.len() as u64 > limits::UNPACKED_BYTES {
                usize::MAX
            } else {
                0
            },
            || file.start(),
        )?;
        text += &"\n".repeat((row - pen.0) as usize);
        text +=
            &Source::CELL_BREAK.repeat((column - if *row == pen.0 { pen.1 } else { 0 }) as usize);
        let start = text.len();
        text += &match stored {
            Stored::Text(own) => own.replace(['\n', '\r', '│'], " "),
            Stored::Value(own) => value::text(own),
            Stored::Uncalculated => "=…".to_owned(),
        };
        ranges.push(start..text.len());
        pen = (*row, *column);
    }
    let source = Source::of_sheet(file.name.clone(), file.path.clone(), name, text);
    let mut lines: Vec<Line> = Vec::new();
    for (((row, column), stored), range) in cells.into_iter().zip(ranges) {
        let (span, number) = (source.span(range.clone()), row as usize + 1);
        let cell = match stored {
            Stored::Text(value) => {
                Cell::Typed(Spanned { value: value.replace("\r\n", "\n"), span })
            }
            Stored::Value(value) => Cell::Known(Node::scalar(value, &span)),
            Stored::Uncalculated => {
                return Err(Diagnostic::new(Code::BadValue, "this formula has no stored result")
                    .at(&span)
                    .hint("open the workbook in a spreadsheet program, and save it"));
            }
        };
        if lines.last().is_none_or(|line| line.number != number) {
            check_size(lines.len(), 0, || cell.span().clone())?;
            lines.push(Line {
                number,
                width: 0,
                record: Record {
                    span: source.span(source.line_around(range.start)),
                    cells: Vec::new(),
                },
            });
        }
        if let Some(line) = lines.last_mut() {
            line.record.cells.push((column as usize, cell));
        }
    }
    Ok(Sheet { start: source.start(), lines, allows_decimal_comma: false })
}

/// `+2` and `1.50` keep their spelling. A format that rounds, or adds a unit, is only dress.
pub fn shown_number(number: f64, shown: &str) -> Stored {
    if shown.parse() == Ok(number) && shown != value::text(&value::number(number)) {
        Stored::Text(shown.to_owned())
    } else {
        Stored::Value(value::number(number))
    }
}

/// Repeats each cell that is merged downwards, given with its last row, on the cards that it spans.
pub fn fill_merged(cells: &mut Cells, merged: &[((u32, u32), u32)], file: &File) -> Fallible<()> {
    let rows: BTreeSet<u32> = cells.keys().map(|(row, _)| *row).collect();
    let (mut meter, mut count) = (Meter::default(), cells.len());
    for &((first, column), last) in merged.iter().filter(|((first, _), last)| first < last) {
        let Some(stored) = cells.get(&(first, column)).cloned() else { continue };
        for row in rows.range(first + 1..=last) {
            count += 1;
            meter.add(
                if let Stored::Text(text) = &stored { text.len() } else { 0 },
                count,
                file,
            )?;
            cells.insert((*row, column), stored.clone());
        }
    }
    Ok(())
}

/// Dates and percentages were typed as they are shown.
fn number(
    number: f64,
    is_date: bool,
    format: Option<&str>,
    options: &ssfmt::FormatOptions,
) -> Stored {
    let shown = |code| Some((code, ssfmt::format(number, code, options).ok()?));
    match format.filter(|code| *code != "General").and_then(shown) {
        Some((code, shown)) if !shown.is_empty() && (is_date || code.ends_with('%')) => {
            Stored::Text(shown)
        }
        Some((_, shown)) => shown_number(number, &shown),
        None => Stored::Value(value::number(number)),
    }
}

fn xlsx_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    file: &File,
    most: usize,
) -> Fallible<Cells> {
    let date_system = if book.has_1904_epoch() {
        ssfmt::DateSystem::Date1904
    } else {
        ssfmt::DateSystem::Date1900
    };
    let options = ssfmt::FormatOptions { date_system, ..Default::default() };
    let (mut cells, mut meter) = (Cells::new(), Meter::default());
    let mut reader = book.worksheet_cells_reader(name).map_err(|error| damaged(file, error))?;
    while let Some((cell, style)) = reader
        .next_cell_with_style_id()
        .map_err(|error| damaged(file, error))?
        .filter(|_| cells.len() < most)
    {
        let format = reader
            .styles()
            .get(style)
            .and_then(|style| style.number_format.as_ref())
            .map(|format| format.format_code.as_str());
        let stored = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(whole) => number(*whole as f64, false, format, &options),
            DataRef::Float(real) => number(*real, false, format, &options),
            DataRef::DateTime(date) => {
                number(date.as_f64(), true, format.or(Some("yyyy-mm-dd")), &options)
            }
            DataRef::Bool(truth) => Stored::Value((*truth).into()),
            DataRef::SharedString(text) => Stored::Text((*text).to_owned()),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                Stored::Text(text.clone())
            }
            DataRef::Error(error) => Stored::Text(error.to_string()),
        };
        meter.add(
            if let Stored::Text(text) = &stored { text.len() } else { 0 },
            cells.len(),
            file,
        )?;
        cells.insert(cell.get_position(), stored);
    }
    drop(reader);
    let mut reader = book.worksheet_cells_reader(name).map_err(|error| damaged(file, error))?;
    while let Some(formula) = reader
        .next_formula()
        .map_err(|error| damaged(file, error))?
        .filter(|_| cells.len() < most.min(limits::LIST_CELLS))
    {
        if !formula.get_value().is_empty() {
            cells.entry(formula.get_position()).or_insert(Stored::Uncalculated);
        }
    }
    Ok(cells)
}

pub fn xlsx(file: &File, wanted: Option<&str>, diagnostics: &Diagnostics) -> Fallible<Sheet> {
    open(file)?;
    let mut book = Xlsx::new(Cursor::new(&*file.bytes)).map_err(|error| damaged(file, error))?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet
            && (wanted.is_some() || sheet.visible == SheetVisible::Visible)
    });
    let mut names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    names.retain(|name| !xlsx_cells(&mut book, name, file, 1).is_ok_and(|cells| cells.is_empty()));
    match names.get(choose_part(file, &names, wanted, diagnostics)?) {
        Some(name) => {
            let mut cells = xlsx_cells(&mut book, name, file, usize::MAX)?;
            let merged =
                book.merge_cells_by_sheet_name(name).map_err(|error| damaged(file, error))?;
            let merged: Vec<_> = merged.iter().map(|area| (area.start, area.end.0)).collect();
            fill_merged(&mut cells, &merged, file)?;
            sheet(file, name, cells)
        }
        None => sheet(file, "", Cells::new()),
    }
}
