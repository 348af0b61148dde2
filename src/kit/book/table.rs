//! Sets a table as strips, one for each row.

use std::sync::Arc;

use super::document::Passage;
use super::pictures::Illustration;
use super::prose::Prose;
use super::strip::{Keep, Measure, Strip};
use super::theme::{GREY_LINE, ProseStyle};
use super::typesetter::Typesetter;
use crate::diag::{Code, Diagnostic, excerpt};
use crate::sheet::{PageItem, Stroke};
use crate::text::{Align, Wrap};
use crate::units::{Mm, Point, Rect};

/// The font size of a cell, as a share of the body text's.
const FONT_SCALE: f64 = 0.95;
/// The gaps narrow so that they never take more than this share of the table's room.
const MOST_GAP_SHARE: f64 = 0.3;

/// A cell's pictures, and its words below them.
struct Cell {
    pictures: Vec<Illustration>,
    pictures_width: Mm,
    words: Option<Prose>,
}

impl Cell {
    /// Its width if its lines are wrapped between words to fit in `room`.
    fn width(&self, room: f32) -> f64 {
        /// Keeps rounding from wrapping a line that just fits.
        const SPARE_MM: f64 = 0.05;
        let lines =
            self.words.iter().flat_map(|words| words.shaped.lines(room, Wrap::BetweenWords));
        let longest_line = f64::from(lines.map(|line| line.extent()).fold(0.0, f32::max));
        longest_line.max(self.pictures_width.0) + SPARE_MM
    }
}

/// The widths in millimetres that one column can make use of.
struct WidthRange {
    least: f64,
    /// The width at which no cell wraps.
    most: f64,
}

fn widest_cell(rows: &[Vec<Cell>], column: usize, room: f32) -> f64 {
    rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width(room)).fold(0.0, f64::max)
}

/// Shares out `room`. Each column gets its longest word, and the rest is shared by how much more
/// each could use. If the longest words do not fit, all the columns shrink alike.
fn column_widths(rows: &[Vec<Cell>], column_count: usize, room: Mm) -> Vec<Mm> {
    let equal_share = room.0 / column_count as f64;
    let mut ranges = Vec::new();
    for column in 0..column_count {
        let most = widest_cell(rows, column, f32::INFINITY);
        // A short column is never wrapped to make room for a long one.
        let least = if most <= equal_share { most } else { widest_cell(rows, column, 0.0) };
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

/// Where the columns of a table lie. Half a gap lies outside the first and the last.
struct TableColumns<'a> {
    left: Mm,
    gap: Mm,
    widths: Vec<Mm>,
    aligns: &'a [Align],
}

impl TableColumns<'_> {
    fn right(&self) -> Mm {
        self.widths.iter().fold(self.left, |right, width| right + *width + self.gap)
    }
}

impl Typesetter<'_> {
    /// Sets a table that has a column for each of `aligns`. The first row is its head, unless it is
    /// blank. A table whose words do not fit in a column of text runs across the page.
    pub fn table(
        &mut self,
        aligns: &[Align],
        rows: &[Vec<Passage>],
        mut measure: Measure,
    ) -> Vec<Strip> {
        let rows = self.shape_cells(rows);
        let count = aligns.len() as f64;
        let usual_gap = self.theme.size;
        let least: f64 = (0..aligns.len()).map(|column| widest_cell(&rows, column, 0.0)).sum();
        let is_wide = self.area.columns > 1
            && self.is_outermost(measure)
            && !(Mm(least) + usual_gap * count).fits_in(measure.width);
        if is_wide {
            measure.width = self.area.bounds.width;
        }
        let gap = usual_gap.min(measure.width * MOST_GAP_SHARE / count);
        let widths = column_widths(&rows, aligns.len(), measure.width - gap * count);
        let mut columns = TableColumns { left: measure.left, gap, widths, aligns };
        // A table that nearly fills its measure looks better if it does so wholly.
        if columns.right() - measure.left > measure.width * 0.6 {
            columns.gap += (measure.right() - columns.right()) / count;
        }

        let mut strips = Vec::new();
        let mut head: Option<Arc<Strip>> = None;
        for (index, row) in rows.iter().enumerate() {
            let is_head = index == 0;
            if is_head && row.iter().all(|cell| cell.words.is_none() && cell.pictures.is_empty()) {
                continue;
            }
            let mut strip =
                Strip { is_wide, table_head: head.clone(), ..self.row(row, &columns, is_head) };
            // The head stays with the first two rows, and the last row with the one before it.
            let rows_after = rows.len() - 1 - index;
            if rows_after == 1 || (index <= 1 && rows_after > 0) {
                strip.keep = if is_head { Keep::Always } else { Keep::IfItFits };
            }
            let head_height = head.as_ref().map_or(Mm::ZERO, |head| head.height);
            if !(strip.height + head_height).fits_in(self.area.bounds.height) {
                self.report_tall_row(row);
            }
            if is_head {
                head = Some(Arc::new(strip.clone()));
            }
            strips.push(strip);
        }
        if let Some(last) = strips.last_mut() {
            last.height += self.theme.space() / 2.0;
        }
        strips
    }

    /// One row's cells side by side, with a line below them.
    fn row(&mut self, row: &[Cell], columns: &TableColumns, is_head: bool) -> Strip {
        let padding = self.theme.size * 0.22;
        let mut cells = Vec::new();
        let mut left = columns.left + columns.gap / 2.0;
        for ((cell, width), align) in row.iter().zip(&columns.widths).zip(columns.aligns) {
            let measure = Measure { left, width: *width };
            let mut parts = self.picture_rows(&cell.pictures, measure, *align);
            for picture in &mut parts {
                picture.height += padding / 2.0;
            }
            parts.extend(cell.words.iter().flat_map(|words| words.strips(measure, *align)));
            cells.push(Strip::stacked(parts));
            left += *width + columns.gap;
        }
        // Words stand level with the middle of a picture in another cell.
        let is_centred = row.iter().any(|cell| !cell.pictures.is_empty() && cell.words.is_none());
        let tallest = cells.iter().map(|cell| cell.height).fold(Mm::ZERO, Mm::max);
        let mut strip = Strip::default();
        for cell in cells {
            let spare = if is_centred { tallest - cell.height } else { Mm::ZERO };
            strip.lay(cell, padding + spare / 2.0);
        }
        strip.height += padding;
        let area = Rect::between(columns.left, Mm::ZERO, columns.right(), strip.height);
        if let Some(tint) = self.theme.tint().filter(|_| is_head) {
            strip.items.insert(0, PageItem::Fill(area.corners().to_vec(), tint));
        }
        let line = match is_head {
            true => self.theme.line(Mm(0.3)),
            false => Stroke { width: GREY_LINE.width / 2.0, ..GREY_LINE },
        };
        let [from, to] = [area.x, area.right()].map(|x| Point::new(x, strip.height));
        strip.items.push(PageItem::line(from, to, line));
        strip
    }

    fn shape_cells(&mut self, rows: &[Vec<Passage>]) -> Vec<Vec<Cell>> {
        let mut shaped_rows = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let style = ProseStyle {
                is_bold: index == 0,
                line_height: 1.25,
                ..self.theme.sized(FONT_SCALE)
            };
            let mut cells = Vec::new();
            for passage in row {
                let pictures = self.illustrations(&passage.pictures, self.area.bounds.width);
                let words =
                    (!passage.phrases.is_empty()).then(|| self.prose(&passage.phrases, style));
                cells.push(Cell { pictures_width: self.row_width(&pictures), pictures, words });
            }
            shaped_rows.push(cells);
        }
        shaped_rows
    }

    fn report_tall_row(&self, row: &[Cell]) {
        /// The row is found in the file by this many of its first characters.
        const SEARCH_LENGTH: usize = 20;
        let opening = match row.iter().find_map(|cell| cell.words.as_ref()) {
            Some(words) => excerpt(&words.shaped.text(), SEARCH_LENGTH).replace('…', ""),
            None => String::new(),
        };
        let fault =
            Diagnostic::new(Code::TextOverflow, "a row of this table is taller than a page")
                .hint("split the row, or make it a list");
        self.report(fault, &opening);
    }
}
