//! Sets a table as strips, one for each row.

use std::sync::Arc;

use super::document::Passage;
use super::pictures::Illustration;
use super::prose::Prose;
use super::strip::{Keep, Measure, Strip};
use super::theme::{GREY_LINE, ProseStyle};
use super::typesetter::Typesetter;
use crate::diag::{Code, Diagnostic, Severity, excerpt};
use crate::sheet::{PageItem, Stroke};
use crate::text::{Align, Wrap};
use crate::units::{Mm, Point, Rect};

/// The font sizes of a cell, as shares of the body text's. A table takes the first that breaks no word.
const FONT_SCALES: [f64; 4] = [0.95, 0.85, 0.75, 0.65];
/// The gaps narrow so that they never take more than this share of the table's room.
const MOST_GAP_SHARE: f64 = 0.3;

/// A table that takes more than this share of its measure looks better if it takes all of it.
const NEARLY_FULL_SHARE: f64 = 0.6;
/// The space above and below what a cell holds, in ems.
const CELL_PADDING: f64 = 0.22;
const HEAD_LINE_WIDTH: Mm = Mm(0.3);

/// A cell's pictures, and its words below them.
struct Cell {
    pictures: Vec<Illustration>,
    pictures_width: Mm,
    words: Option<Prose>,
}

impl Cell {
    /// The width of its words, if their lines are wrapped between words to fit in `room`.
    fn words_width(&self, room: f32) -> f64 {
        let lines =
            self.words.iter().flat_map(|words| words.shaped.lines(room, Wrap::BetweenWords));
        lines.map(|line| line.extent()).fold(0.0, f32::max).into()
    }

    fn width(&self, room: f32) -> f64 {
        /// Keeps rounding from wrapping a line that just fits.
        const SPARE_MM: f64 = 0.05;
        self.words_width(room).max(self.pictures_width.0) + SPARE_MM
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
    /// The table runs across all the page's columns of text.
    is_wide: bool,
}

impl TableColumns<'_> {
    /// Whether a row has a word that is wider than its column.
    fn break_a_word(&self, row: &[Cell]) -> bool {
        row.iter().zip(&self.widths).any(|(cell, width)| cell.words_width(0.0) > width.0)
    }

    fn right(&self) -> Mm {
        self.widths.iter().fold(self.left, |right, width| right + *width + self.gap)
    }
}

impl Typesetter<'_> {
    /// The columns for some rows. If their words do not fit in a column of text, they run across
    /// the page.
    fn table_columns<'a>(
        &self,
        aligns: &'a [Align],
        rows: &[Vec<Cell>],
        mut measure: Measure,
    ) -> TableColumns<'a> {
        let count = aligns.len() as f64;
        let usual_gap = self.theme.size;
        let least: f64 = (0..aligns.len()).map(|column| widest_cell(rows, column, 0.0)).sum();
        let least_width = Mm(least) + usual_gap * count;
        let is_wide = self.may_span_columns(measure) && !least_width.fits_in(measure.width);
        if is_wide {
            measure.width = self.area.bounds.width;
        }
        let gap = usual_gap.min(measure.width * MOST_GAP_SHARE / count);
        let widths = column_widths(rows, aligns.len(), measure.width - gap * count);
        let mut columns = TableColumns { left: measure.left, gap, widths, aligns, is_wide };
        if columns.right() - measure.left > measure.width * NEARLY_FULL_SHARE {
            columns.gap += (measure.right() - columns.right()) / count;
        }
        columns
    }

    /// The cells and their columns, at the largest size that breaks no word.
    fn fitted_table<'a>(
        &mut self,
        aligns: &'a [Align],
        passages: &[Vec<Passage>],
        measure: Measure,
    ) -> (Vec<Vec<Cell>>, TableColumns<'a>) {
        let mut rows = self.cells_of_pictures(passages);
        let mut columns = self.table_columns(aligns, &rows, measure);
        for scale in FONT_SCALES {
            self.shape_words(&mut rows, passages, scale);
            columns = self.table_columns(aligns, &rows, measure);
            if !rows.iter().any(|row| columns.break_a_word(row)) {
                break;
            }
        }
        // The designer cannot mend the table of the contents page.
        let is_contents_page = !self.origin.parts.is_empty();
        if !is_contents_page && let Some(row) = rows.iter().find(|row| columns.break_a_word(row)) {
            let fault = Diagnostic::new(Code::TextOverflow, "this table is too wide for its words")
                .severity(Severity::Warning)
                .hint("split the table, or shorten its longest words");
            self.report_row(fault, row);
        }
        (rows, columns)
    }

    /// Sets a table that has a column for each of `aligns`. The first row is its head, unless it is
    /// blank.
    pub fn table(
        &mut self,
        aligns: &[Align],
        rows: &[Vec<Passage>],
        measure: Measure,
    ) -> Vec<Strip> {
        let (rows, columns) = self.fitted_table(aligns, rows, measure);
        let is_wide = columns.is_wide;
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
                let message = "a row of this table is taller than a page";
                let fault = Diagnostic::new(Code::TextOverflow, message)
                    .hint("split the row, or make it a list");
                self.report_row(fault, row);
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
        let padding = self.theme.size * CELL_PADDING;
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
        self.decorate_row(&mut strip, columns, is_head);
        strip
    }

    /// Draws the line below a row, and the tint behind it if it is the head.
    fn decorate_row(&self, row: &mut Strip, columns: &TableColumns, is_head: bool) {
        let area = Rect::between(columns.left, Mm::ZERO, columns.right(), row.height);
        if is_head && let Some(tint) = self.theme.tint() {
            row.items.insert(0, PageItem::Fill(area.corners().to_vec(), tint));
        }
        let line = if is_head {
            self.theme.line(HEAD_LINE_WIDTH)
        } else {
            Stroke { width: GREY_LINE.width / 2.0, ..GREY_LINE }
        };
        let from = Point::new(area.x, row.height);
        let to = Point::new(area.right(), row.height);
        row.items.push(PageItem::line(from, to, line));
    }

    /// Cells that have their pictures, and no words yet.
    fn cells_of_pictures(&self, rows: &[Vec<Passage>]) -> Vec<Vec<Cell>> {
        let cell = |passage: &Passage| {
            let pictures = self.illustrations(&passage.pictures, self.area.bounds.width);
            Cell { pictures_width: self.row_width(&pictures), pictures, words: None }
        };
        rows.iter().map(|row| row.iter().map(cell).collect()).collect()
    }

    fn shape_words(&mut self, rows: &mut [Vec<Cell>], passages: &[Vec<Passage>], scale: f64) {
        for (index, (row, passages)) in rows.iter_mut().zip(passages).enumerate() {
            let style =
                ProseStyle { is_bold: index == 0, line_height: 1.25, ..self.theme.sized(scale) };
            for (cell, passage) in row.iter_mut().zip(passages) {
                cell.words =
                    (!passage.phrases.is_empty()).then(|| self.prose(&passage.phrases, style));
            }
        }
    }

    fn report_row(&self, fault: Diagnostic, row: &[Cell]) {
        /// The row is found in the file by this many of its first characters.
        const SEARCH_LENGTH: usize = 20;
        let opening = match row.iter().find_map(|cell| cell.words.as_ref()) {
            Some(words) => excerpt(&words.shaped.text(), SEARCH_LENGTH).replace('…', ""),
            None => String::new(),
        };
        self.report(fault, &opening);
    }
}
