//! Reads a sheet as a plain grid of texts, with no header: the map of a board.

use super::choose::is_by_name;
use super::format::ListFileFormat;
use super::settings::ListSettings;
use super::{delimited, ods, xlsx};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::world::File;

/// A cell that is not blank. Its column and row count from 0, at the sheet's A1.
pub struct FilledCell {
    pub column: usize,
    pub row: usize,
    pub text: String,
}

/// The cells of one sheet of a file, row by row.
pub fn read(
    file: &File,
    format: ListFileFormat,
    sheet: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<FilledCell>> {
    let worksheets = match format {
        ListFileFormat::Delimited if !is_by_name(sheet) => {
            vec![delimited::read(file, &ListSettings::default(), diagnostics)?]
        }
        ListFileFormat::Xlsx => xlsx::read(file, sheet, diagnostics)?,
        ListFileFormat::Ods => ods::read(file, sheet, diagnostics)?,
        _ => Vec::new(),
    };
    let [worksheet] = &worksheets[..] else {
        return Err(Diagnostic::new(Code::BadValue, "a map is one sheet of cells")
            .hint("name a CSV or TSV file, or a sheet of a workbook, as in \"book.xlsx#Map\""));
    };
    // A spreadsheet program does not show a first line such as `sep=;`.
    let first_line = worksheet.start.source.text.lines().next().unwrap_or_default();
    let first_number = 1 + usize::from(delimited::declared_separator(first_line).is_some());
    let mut cells = Vec::new();
    for row in &worksheet.rows {
        cells.extend(row.record.cells.iter().map(|cell| FilledCell {
            column: cell.column,
            row: row.number.saturating_sub(first_number),
            text: cell.text().trim().to_owned(),
        }));
    }
    Ok(cells)
}
