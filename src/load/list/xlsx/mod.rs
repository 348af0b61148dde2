//! Reads worksheets of an Excel workbook.

mod extras;
mod package;
mod pictures;

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use ssfmt::{DateSystem, FormatOptions};

use super::choose::{choose_lists, is_by_name};
use super::size;
use super::workbook::{
    self, CellAddress, MergedCell, SizeMeter, StoredCell, StoredCells, StoredWorksheet, damaged,
};
use super::worksheet::Worksheet;
use crate::diag::{Diagnostics, Fallible};
use crate::expr::value;
use crate::limits;
use crate::world::File;
use package::Package;

/// The format of a date whose cell has none.
const ISO_DATE: &str = "yyyy-mm-dd";
/// How many cells it takes to recognise the summary that Apple Numbers adds.
const SUMMARY_CELLS: usize = 4;

/// An open XLSX file.
struct ExcelWorkbook<'a> {
    file: &'a File,
    book: Xlsx<Cursor<&'a [u8]>>,
    package: Package<'a>,
    format_options: FormatOptions,
}

fn address((row, column): (u32, u32)) -> CellAddress {
    CellAddress { row, column }
}

/// A number with its cell's format, such as `0.00`. A date or a percentage becomes the text that
/// the worksheet shows, since that is what the designer typed.
fn formatted_number(
    number: f64,
    is_date: bool,
    format: Option<&str>,
    options: &FormatOptions,
) -> StoredCell {
    if let Some(format) = format
        && format != "General"
        && let Ok(shown) = ssfmt::format(number, format, options)
    {
        if !shown.is_empty() && (is_date || format.ends_with('%')) {
            return StoredCell::Text(shown);
        }
        return StoredCell::number_shown_as(number, &shown);
    }
    StoredCell::Value(value::number(number))
}

/// `None` for an empty cell.
fn stored_cell(
    data: &DataRef,
    format: Option<&str>,
    options: &FormatOptions,
) -> Option<StoredCell> {
    Some(match data {
        DataRef::Empty => return None,
        DataRef::Int(whole) => formatted_number(*whole as f64, false, format, options),
        DataRef::Float(real) => formatted_number(*real, false, format, options),
        DataRef::DateTime(date) => {
            formatted_number(date.as_f64(), true, format.or(Some(ISO_DATE)), options)
        }
        DataRef::Bool(truth) => StoredCell::Value((*truth).into()),
        DataRef::SharedString(text) => StoredCell::Text((*text).to_owned()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            StoredCell::Text(text.clone())
        }
        DataRef::Error(error) => StoredCell::Text(error.to_string()),
    })
}

/// Whether these first cells are those of the sheet that Apple Numbers puts in front of an export.
/// In any language it has a note about Numbers, and a table of names in Numbers and in Excel.
fn is_export_summary(cells: &StoredCells) -> bool {
    let naming = |program: &str| {
        let names =
            |cell: &&StoredCell| matches!(cell, StoredCell::Text(text) if text.contains(program));
        cells.values().filter(names).count()
    };
    naming("Numbers") > 2 && naming("Excel") > 0
}

impl ExcelWorkbook<'_> {
    fn open(file: &File) -> Fallible<ExcelWorkbook<'_>> {
        // calamine puts no limit on what it unpacks, so the archive is measured first.
        let package = Package::open(file)?;
        let book = Xlsx::new(Cursor::new(&*file.bytes)).map_err(|error| damaged(file, error))?;
        let date_system =
            if book.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let format_options = FormatOptions { date_system, ..Default::default() };
        Ok(ExcelWorkbook { file, book, package, format_options })
    }

    /// The names of the worksheets that hold something, or that cannot be read.
    fn worksheet_names(&mut self, includes_hidden: bool) -> Vec<String> {
        let mut names = Vec::new();
        for tab in self.book.sheets_metadata() {
            let is_offered = includes_hidden || tab.visible == SheetVisible::Visible;
            if tab.typ == SheetType::WorkSheet && is_offered {
                names.push(tab.name.clone());
            }
        }
        let is_left_out = |cells: StoredCells| {
            cells.is_empty() || (!includes_hidden && is_export_summary(&cells))
        };
        names.retain(|name| !self.cells(name, SUMMARY_CELLS).is_ok_and(is_left_out));
        names
    }

    /// The first `most` cells of a worksheet that hold something.
    fn cells(&mut self, name: &str, most: usize) -> Fallible<StoredCells> {
        let mut cells = self.cells_with_values(name, most)?;
        self.add_uncalculated(&mut cells, name, most.min(limits::LIST_CELLS))?;
        Ok(cells)
    }

    fn cells_with_values(&mut self, name: &str, most: usize) -> Fallible<StoredCells> {
        let file = self.file;
        let unreadable = |error| damaged(file, error);
        let mut cells = StoredCells::new();
        let mut meter = SizeMeter::default();
        let mut reader = self.book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some((cell, style_id)) = reader.next_cell_with_style_id().map_err(unreadable)?
            && cells.len() < most
        {
            let format = reader
                .styles()
                .get(style_id)
                .and_then(|style| style.number_format.as_ref())
                .map(|format| format.format_code.as_str());
            if let Some(stored) = stored_cell(cell.get_value(), format, &self.format_options) {
                meter.add(stored.text_bytes(), cells.len(), file)?;
                cells.insert(address(cell.get_position()), stored);
            }
        }
        Ok(cells)
    }

    /// Adds the formulas that have no stored result, until there are `most` cells.
    fn add_uncalculated(
        &mut self,
        cells: &mut StoredCells,
        name: &str,
        most: usize,
    ) -> Fallible<()> {
        let file = self.file;
        let unreadable = |error| damaged(file, error);
        let mut reader = self.book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(formula) = reader.next_formula().map_err(unreadable)?
            && cells.len() < most
        {
            if !formula.get_value().is_empty() {
                cells.entry(address(formula.get_position())).or_insert(StoredCell::Uncalculated);
            }
        }
        Ok(())
    }

    fn merged_cells(&mut self, name: &str) -> Fallible<Vec<MergedCell>> {
        let areas =
            self.book.merge_cells_by_sheet_name(name).map_err(|error| damaged(self.file, error))?;
        let merged = areas
            .iter()
            .map(|area| MergedCell { top: address(area.start), last_row: address(area.end).row });
        Ok(merged.collect())
    }

    fn worksheet(&mut self, name: &str) -> Fallible<Worksheet> {
        let mut sheet = StoredWorksheet::new(self.cells(name, usize::MAX)?);
        if let Some(path) = self.package.worksheet_path(name)? {
            extras::add(&mut self.package, &path, &mut sheet, self.file)?;
        }
        workbook::fill_merged(&mut sheet.cells, &self.merged_cells(name)?, self.file)?;
        workbook::worksheet(self.file, name, sheet)
    }
}

/// The names of the visible worksheets that hold something.
pub fn worksheet_names(file: &File) -> Fallible<Vec<String>> {
    Ok(ExcelWorkbook::open(file)?.worksheet_names(false))
}

/// Reads the `wanted` worksheets. A hidden one is read only if it is asked for by name.
pub fn read(
    file: &File,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<Worksheet>> {
    let mut book = ExcelWorkbook::open(file)?;
    let names = book.worksheet_names(is_by_name(wanted));
    let mut worksheets = Vec::new();
    let mut cell_count = 0;
    for name in choose_lists(file, &names, wanted, diagnostics)? {
        let worksheet = book.worksheet(name)?;
        cell_count += worksheet.rows.iter().map(|row| row.record.cells.len()).sum::<usize>();
        size::check_cells(cell_count, &worksheet.start)?;
        worksheets.push(worksheet);
    }
    Ok(worksheets)
}
