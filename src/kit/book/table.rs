//! Sets a table as strips, one for each row.

use std::sync::Arc;

use svgtypes::Color;

use super::markdown::TableRow;
use super::prose::Prose;
use super::strip::Strip;
use super::style::{BODY_SIZE, GREY_LINE, ProseStyle};
use super::typesetter::Typesetter;
use crate::diag::{Code, Diagnostic, excerpt};
use crate::sheet::{PageItem, Stroke};
use crate::text::{Align, Wrap};
use crate::units::{Mm, Point};

/// The font size of a cell, as a share of the body text's.
const FONT_SCALE: f64 = 0.95;
const COLUMN_GAP: Mm = Mm(4.0);
/// The gaps narrow so that they never take more than this share of the table's room.
const MOST_GAP_SHARE: f64 = 0.3;
/// The space above and below the text of a row.
const PADDING: Mm = Mm(0.7);

/// The widths in millimetres that one column can make use of.
struct WidthRange {
    least: f64,
    /// The width at which no cell wraps.
    most: f64,
}

/// The longest line of a column's cells, if they are wrapped between words to fit in `room`.
fn longest_line(rows: &[Vec<Prose>], column: usize, room: f32) -> f64 {
    /// Keeps rounding from wrapping a line that just fits.
    const SPARE_MM: f64 = 0.05;
    let cells = rows.iter().filter_map(|row| row.get(column));
    let lines = cells.flat_map(|cell| cell.shaped.lines(room, Wrap::BetweenWords));
    f64::from(lines.map(|line| line.extent()).fold(0.0, f32::max)) + SPARE_MM
}

/// Shares out `room`. Each column gets its longest word, and the rest is shared by how much more
/// each could use. If the longest words do not fit, all the columns shrink alike.
fn column_widths(rows: &[Vec<Prose>], column_count: usize, room: Mm) -> Vec<Mm> {
    let equal_share = room.0 / column_count as f64;
    let mut ranges = Vec::new();
    for column in 0..column_count {
        let most = longest_line(rows, column, f32::INFINITY);
        // A short column is never wrapped to make room for a long one.
        let least = if most <= equal_share { most } else { longest_line(rows, column, 0.0) };
        ranges.push(WidthRange { least, most });
    }
    let total_least: f64 = ranges.iter().map(|range| range.least).sum();
    let total_most: f64 = ranges.iter().map(|range| range.most).sum();
    let more_wanted = (total_most - total_least).max(Mm::SLACK.0);
    let share_granted = ((room.0 - total_least) / more_wanted).clamp(0.0, 1.0);
    let shrink = (room.0 / total_least).min(1.0);
    ranges
        .iter()
        .map(|range| Mm((range.least + (range.most - range.least) * share_granted) * shrink))
        .collect()
}

/// Where the columns of a table lie.
struct TableColumns<'a> {
    left: Mm,
    gap: Mm,
    widths: Vec<Mm>,
    aligns: &'a [Align],
}

impl TableColumns<'_> {
    fn right(&self) -> Mm {
        self.widths.iter().fold(self.left - self.gap, |right, width| right + *width + self.gap)
    }

    /// One row's cells side by side, with a line below them.
    fn row_strip(&self, row: &[Prose], line_below: Stroke) -> Strip {
        let mut strip = Strip::default();
        let mut x = self.left;
        for ((cell, width), align) in row.iter().zip(&self.widths).zip(self.aligns) {
            let mut y = PADDING;
            for line in cell.strips(x, *width, *align) {
                let offset = Point::new(Mm::ZERO, y);
                strip.items.extend(line.items.into_iter().map(|item| item.moved(offset)));
                y += line.height;
            }
            strip.height = strip.height.max(y + PADDING);
            x += *width + self.gap;
        }
        let from = Point::new(self.left, strip.height);
        let to = Point::new(self.right(), strip.height);
        strip.items.push(PageItem::line(from, to, line_below));
        strip
    }
}

impl Typesetter<'_> {
    /// Sets a table that has a column for each of `aligns`. The first row is its head.
    pub fn table(&mut self, aligns: &[Align], rows: &[TableRow], left: Mm) -> Vec<Strip> {
        let rows = self.shape_cells(rows);
        let room = self.column.width - left;
        let gap = COLUMN_GAP.min(room * MOST_GAP_SHARE / aligns.len() as f64);
        let room_for_text = room - gap * (aligns.len() - 1) as f64;
        let widths = column_widths(&rows, aligns.len(), room_for_text);
        let columns = TableColumns { left, gap, widths, aligns };

        let mut strips = Vec::new();
        let mut head: Option<Arc<Strip>> = None;
        for (index, row) in rows.iter().enumerate() {
            let is_head = index == 0;
            let line_below = if is_head {
                Stroke { colour: Color::black(), ..GREY_LINE }
            } else {
                Stroke { width: GREY_LINE.width / 2.0, ..GREY_LINE }
            };
            let mut strip = columns.row_strip(row, line_below);
            strip.table_head = head.clone();
            // The head stays with the first two rows, and the last row with the one before it.
            let rows_after = rows.len() - 1 - index;
            strip.keeps_with_next = rows_after == 1 || (index <= 1 && rows_after > 0);

            let head_height = head.as_ref().map_or(Mm::ZERO, |head| head.height);
            if !(strip.height + head_height).fits_in(self.column.height) {
                self.report_tall_row(row);
            }
            if is_head {
                head = Some(Arc::new(strip.clone()));
            }
            strips.push(strip);
        }
        strips
    }

    fn shape_cells(&mut self, rows: &[TableRow]) -> Vec<Vec<Prose>> {
        let mut shaped_rows = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let style =
                ProseStyle { font_size: BODY_SIZE * FONT_SCALE, family: None, is_bold: index == 0 };
            shaped_rows.push(row.iter().map(|cell| self.prose(cell, style)).collect());
        }
        shaped_rows
    }

    fn report_tall_row(&self, row: &[Prose]) {
        /// The row is found in the file by this many of its first characters.
        const SEARCH_LENGTH: usize = 20;
        let opening = match row.first() {
            Some(cell) => excerpt(&cell.shaped.text(), SEARCH_LENGTH).replace('…', ""),
            None => String::new(),
        };
        let fault =
            Diagnostic::new(Code::TextOverflow, "a row of this table is taller than a page")
                .hint("split the row, or make it a list");
        self.report(fault, &opening);
    }
}
