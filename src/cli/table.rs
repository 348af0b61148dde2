//! Tables and bar charts for a terminal.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::terminal::defused;
use crate::diag::printable;

/// The length of a chart's longest bar, in characters.
const LONGEST_BAR: usize = 36;
const COLUMN_GAP: &str = "  ";

/// A row's cells, made safe to print.
type PrintableRow<'a> = Vec<Cow<'a, str>>;

/// How the cells of one column are padded.
struct ColumnLayout {
    /// In the terminal's character cells, of which a wide letter takes two.
    width: usize,
    is_right_aligned: bool,
}

/// The rows as lines whose columns line up. A column of numbers is set to the right, and any other
/// to the left. The lines are safe to print, whatever the cells hold.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let rows: Vec<PrintableRow> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let columns: Vec<_> = (0..column_count).map(|index| ColumnLayout::of(&rows, index)).collect();

    let mut text = String::new();
    for row in &rows {
        let cells: Vec<String> =
            row.iter().zip(&columns).map(|(cell, column)| column.padded(cell)).collect();
        text += &defused(cells.join(COLUMN_GAP).trim_end());
        text.push('\n');
    }
    text
}

/// The text with two spaces before each line.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// A bar chart. Each row gives a label, the figure to print, and the amount that its bar shows.
pub fn bars(rows: &[(String, String, f64)]) -> String {
    // It is never zero, since each amount is divided by it.
    let largest = rows.iter().map(|(.., amount)| *amount).fold(f64::MIN_POSITIVE, f64::max);
    let mut cells = Vec::new();
    for (label, figure, amount) in rows {
        cells.push(vec![label.clone(), figure.clone(), bar(amount / largest)]);
    }
    aligned(&cells)
}

/// A bar of this fraction of the longest, rounded up to an eighth of a character.
fn bar(fraction: f64) -> String {
    const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (fraction * (LONGEST_BAR * 8) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}

impl ColumnLayout {
    fn of(rows: &[PrintableRow], index: usize) -> ColumnLayout {
        let cells = rows.iter().filter_map(|row| row.get(index));
        let width = cells.clone().map(|cell| cell.width()).max().unwrap_or(0);
        // The first of several rows may be a header, so it has no say in the alignment.
        let header_rows = if rows.len() > 1 { 1 } else { 0 };
        let mut filled = cells.skip(header_rows).filter(|cell| !cell.trim().is_empty()).peekable();
        let is_right_aligned = filled.peek().is_some() && filled.all(|cell| is_number(cell));
        ColumnLayout { width, is_right_aligned }
    }

    fn padded(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width - cell.width());
        if self.is_right_aligned { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
    }
}

/// Whether a cell holds a number or a percentage.
fn is_number(cell: &str) -> bool {
    cell.trim().trim_end_matches('%').parse::<f64>().is_ok()
}
