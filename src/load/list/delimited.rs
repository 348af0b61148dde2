//! Reads a CSV or TSV file as a worksheet.

use std::sync::Arc;

use super::listing::{CellContent, ListCell, Record, ambiguous};
use super::settings::ListSettings;
use super::size;
use super::split::{SplitCell, SplitRows, likeliest_separator};
use super::worksheet::{Worksheet, WorksheetRow};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Span, Spanned, counted};
use crate::limits;
use crate::world::File;

/// XLSX and ODS files are ZIP archives.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const HTML_START: &str = "<!doctype html";

fn refuse_workbook(file: &File) -> Fallible<()> {
    if file.bytes.starts_with(ZIP_SIGNATURE) || file.bytes.starts_with(XLS_SIGNATURE) {
        let message = format!("`{}` is a workbook, not text", file.name);
        let hint = if file.bytes.starts_with(XLS_SIGNATURE) {
            "open it in a spreadsheet program, and save it as XLSX or CSV"
        } else {
            "give it its own ending, .xlsx or .ods, or save it as CSV"
        };
        return Err(Diagnostic::new(Code::UnreadableFile, message).hint(hint));
    }
    Ok(())
}

fn refuse_web_page(source: &Arc<Source>) -> Fallible<()> {
    let start = source.text.trim_start().get(..HTML_START.len());
    if start.is_some_and(|start| start.eq_ignore_ascii_case(HTML_START)) {
        return Err(Diagnostic::new(Code::UnreadableFile, "this is a web page, not a list")
            .at(&source.start())
            .hint("a private online sheet exports its sign-in page; download the CSV by hand"));
    }
    Ok(())
}

/// The separator that a line such as `sep=;` names. Excel obeys such a first line too.
pub fn declared_separator(line: &str) -> Option<u8> {
    match line.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, ..] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

fn check_row(cells: &[SplitCell], row_span: &Span) -> Fallible<()> {
    if let Some(cell) = cells.iter().find(|cell| cell.is_unclosed) {
        let message = "this quote is never closed, so it takes in the rows below";
        return Err(Diagnostic::new(Code::Syntax, message)
            .at(&row_span.source.span(cell.range.clone()))
            .hint("put the whole cell in quotes, and double each quote inside it"));
    }
    if cells.len() > limits::LIST_COLUMNS {
        let message = format!("this row has more than {} columns", limits::LIST_COLUMNS);
        let hint = "give each card a row and each field a column, and delete the other columns";
        return Err(Diagnostic::limit(message).at(row_span).hint(hint));
    }
    Ok(())
}

/// A warning, if two stray quotes seem to have made one cell of several rows. Then each of its lines
/// is as wide as the row above, and no separator in it has a space after it, as one in prose would.
fn swallowed_rows_warning(
    cells: &[SplitCell],
    row: &Span,
    separator: char,
    above: &WorksheetRow,
) -> Option<Diagnostic> {
    let cell =
        cells.iter().find(|cell| cell.text.contains('\n') && cell.text.contains(separator))?;
    let is_prose = cell.text.contains(&format!("{separator} "));
    if is_prose || row.text().lines().any(|line| line.split(separator).count() != above.width) {
        return None;
    }
    let rows = counted(cell.text.matches('\n').count(), "row");
    let message = format!("this quote is closed by another further down, and takes in {rows}");
    let hint = "put each cell that holds a quote in quotes, and double the quote inside it: \
                `\"a 6\"\" nail\"`";
    Some(ambiguous(&row.source.span(cell.range.start..cell.range.start + 1), message, hint))
}

/// The cells of a row that hold something. A Markdown code fence, as around a list that was pasted
/// from a chat, counts as a blank row.
fn filled_cells(row: Vec<SplitCell>, source: &Arc<Source>) -> Vec<ListCell> {
    let is_code_fence = row.len() == 1 && row[0].text.starts_with("```");
    if is_code_fence {
        return Vec::new();
    }
    let mut cells = Vec::new();
    for (column, cell) in row.into_iter().enumerate() {
        if !cell.text.trim().is_empty() {
            let text = Spanned { value: cell.text, span: source.span(cell.range) };
            cells.push(ListCell::new(column, CellContent::Text(text)));
        }
    }
    cells
}

/// Reads the file, in whatever encoding and with whatever separator it was saved.
pub fn read(
    file: &File,
    settings: &ListSettings,
    diagnostics: &Diagnostics,
) -> Fallible<Worksheet> {
    refuse_workbook(file)?;
    let source = file.source_in_any_encoding(settings.encoding.as_ref(), diagnostics)?;
    refuse_web_page(&source)?;

    let first_line = source.text.lines().next().unwrap_or_default();
    let declared = declared_separator(first_line);
    let start = if declared.is_some() { first_line.len() } else { 0 };
    let separator = declared.unwrap_or_else(|| likeliest_separator(&source.text));

    let mut rows = Vec::new();
    let mut cell_count = 0;
    // A cell of several lines is still in one row, so row numbers fall behind line numbers.
    let mut line_breaks_in_cells = 0;
    for row in SplitRows::new(&source.text, start, separator) {
        let width = row.len();
        let span = source.span(row[0].range.start..row[width - 1].range.end);
        check_row(&row, &span)?;
        let number = span.line() - line_breaks_in_cells;
        line_breaks_in_cells += span.text().matches('\n').count();

        if let Some(above) = rows.last() {
            diagnostics.extend(swallowed_rows_warning(&row, &span, separator.into(), above));
        }

        let cells = filled_cells(row, &source);
        cell_count += cells.len();
        size::check_rows(rows.len(), &span)?;
        size::check_cells(cell_count, &span)?;
        if !cells.is_empty() {
            let row = WorksheetRow::new(number, Record { span, cells }, rows.last());
            rows.push(WorksheetRow { width, ..row });
        }
    }
    Ok(Worksheet { name: None, start: source.start(), rows, separator: Some(separator) })
}
