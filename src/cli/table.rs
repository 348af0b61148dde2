//! Tables and bar charts for a terminal.

use unicode_width::UnicodeWidthStr;

use super::terminal::defused;
use crate::diag::printable;

const BAR_CELLS: usize = 36;

/// A column of numbers is set to the right, and any other to the left.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let column = |place: usize| rows.iter().filter_map(move |row| row.get(place));
    let is_number = |cell: &str| cell.trim().trim_end_matches('%').parse::<f64>().is_ok();
    let measure = |place: usize| {
        let body = || {
            column(place).skip(usize::from(rows.len() > 1)).filter(|cell| !cell.trim().is_empty())
        };
        (
            column(place).map(|cell| cell.width()).max().unwrap_or(0),
            body().next().is_some() && body().all(|cell| is_number(cell)),
        )
    };
    let columns: Vec<(usize, bool)> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(measure).collect();
    let line = |row: &Vec<std::borrow::Cow<str>>| {
        let cells = row.iter().zip(&columns).map(|(cell, (width, is_right))| {
            let padding = " ".repeat(width - cell.width());
            if *is_right { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
        });
        defused(cells.collect::<Vec<_>>().join("  ").trim_end()) + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// Rows of a label, a figure, and a bar as long as the amount.
pub fn bars(rows: &[(String, String, f64)]) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = rows.iter().map(|(.., amount)| *amount).fold(f64::MIN_POSITIVE, f64::max);
    let row = |(label, figure, amount): &(String, String, f64)| {
        let eighths = (amount / most * (BAR_CELLS * 8) as f64).ceil() as usize;
        vec![label.clone(), figure.clone(), "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]]
    };
    aligned(&rows.iter().map(row).collect::<Vec<_>>())
}
