//! Judges which rows below the header are plainly no cards: repeated headers, totals and filler.

use std::collections::HashMap;

use super::header::field_path;
use super::words::{ID_NAMES, TOTAL_WORDS, UNUSED_CELLS};
use crate::diag::Spanned;
use crate::game::SkipReason;
use crate::load::list::cells::is_formula_error;
use crate::load::list::listing::{ListCell, Record};
use crate::load::list::worksheet::WorksheetRow;

/// One row's figure is no sum.
const FEWEST_SUMMED: usize = 2;

/// What a list's columns are like, which its rows are judged against.
pub struct ListShape {
    /// Each column's header, trimmed and in lower case.
    headers: Vec<String>,
    is_id: Vec<bool>,
    /// Whether most of the rows that have words fill the column in.
    is_usually_filled: Vec<bool>,
}

fn loosely(text: &str) -> String {
    text.trim().to_lowercase()
}

/// Whether a cell shows what a formula or a check box shows in a row that nobody has filled in.
fn is_unused(cell: &ListCell) -> bool {
    let text = loosely(&cell.text());
    let is_zero = text.contains('0') && text.chars().all(|c| "0.,%$€£ ".contains(c));
    is_zero || UNUSED_CELLS.contains(&text.as_str()) || is_formula_error(cell.text().trim())
}

/// Whether a row starts with a word such as "Total".
pub fn has_total_label(record: &Record) -> bool {
    TOTAL_WORDS.contains(&field_path(&record.cells[0].text())[0].as_str())
}

impl ListShape {
    pub fn of(headers: &[Spanned<String>], rows: &[WorksheetRow]) -> ListShape {
        let is_id = |header: &Spanned<String>| {
            let name = &field_path(&header.value)[0];
            ID_NAMES.contains(&name.as_str()) && (!name.is_empty() || header.value.trim() == "#")
        };
        let mut shape = ListShape {
            headers: headers.iter().map(|header| loosely(&header.value)).collect(),
            is_id: headers.iter().map(is_id).collect(),
            is_usually_filled: Vec::new(),
        };
        let mut filled = vec![0; headers.len()];
        let mut worded_rows = 0;
        for row in rows.iter().filter(|row| shape.has_words(&row.record.cells)) {
            worded_rows += 1;
            for cell in &row.record.cells {
                filled[cell.column] += 1;
            }
        }
        shape.is_usually_filled = filled.iter().map(|count| count * 2 > worded_rows).collect();
        shape
    }

    /// Whether any of the cells holds something that could name or describe a card.
    fn has_words(&self, cells: &[ListCell]) -> bool {
        let is_figure = |cell: &ListCell| cell.number().is_some() || is_unused(cell);
        cells.iter().any(|cell| !self.is_id[cell.column] && !is_figure(cell))
    }

    /// Whether a row has figures where the cards have theirs, and lacks the words that they have.
    pub fn is_nameless(&self, record: &Record) -> bool {
        !self.has_words(&record.cells)
            && record.cells.iter().all(|cell| self.is_usually_filled[cell.column])
    }

    /// How many columns most cards fill in.
    pub fn usual_width(&self) -> usize {
        self.is_usually_filled.iter().filter(|is_filled| **is_filled).count()
    }

    /// How many of a row's cells say what some header says.
    pub fn header_words_in(&self, record: &Record) -> usize {
        record.cells.iter().filter(|cell| self.headers.contains(&loosely(&cell.text()))).count()
    }

    /// A card may well be called "Name", so one cell is not enough.
    fn repeats_header(&self, record: &Record) -> bool {
        let repeats = |cell: &ListCell| self.headers[cell.column] == loosely(&cell.text());
        record.cells.len() > 1 && record.cells.iter().all(repeats)
    }

    fn is_filler(&self, record: &Record) -> bool {
        self.is_nameless(record)
            && record.cells.iter().all(|cell| self.is_id[cell.column] || is_unused(cell))
    }

    /// Whether a row has nothing but figures, after a label if it has one. No total has an id.
    fn may_be_total(&self, record: &Record) -> bool {
        let figures = &record.cells[usize::from(has_total_label(record))..];
        !self.has_words(figures) && !figures.iter().any(|cell| self.is_id[cell.column])
    }
}

/// The sum of each column over some cards.
#[derive(Default)]
struct ColumnSums {
    by_column: HashMap<usize, f64>,
    cards: usize,
}

impl ColumnSums {
    fn add(&mut self, record: &Record) {
        self.cards += 1;
        for cell in &record.cells {
            *self.by_column.entry(cell.column).or_default() += cell.number().unwrap_or(0.0);
        }
    }

    /// Whether a row holds these sums: one of them if it is labelled, and else nothing but them.
    fn are_in(&self, record: &Record) -> bool {
        const ROUNDING: f64 = 1e-6;
        let is_sum = |cell: &ListCell| {
            let sum = self.by_column.get(&cell.column);
            let pair = cell.number().zip(sum);
            pair.is_some_and(|(number, sum)| number != 0.0 && (number - sum).abs() < ROUNDING)
        };
        let rest_fits = has_total_label(record)
            || record.cells.iter().all(|cell| is_sum(cell) || is_unused(cell));
        self.cards >= FEWEST_SUMMED && record.cells.iter().any(is_sum) && rest_fits
    }
}

/// For each row, why it is no card, or `None` if it is one.
pub fn skip_reasons(shape: &ListShape, rows: &[WorksheetRow]) -> Vec<Option<SkipReason>> {
    let mut reasons = vec![None; rows.len()];
    let mut whole_list = ColumnSums::default();
    let mut section = ColumnSums::default();
    // Where cards go by a number alone, one whose number is 0 or a sum is a card too.
    let mut has_nameless_cards = false;
    for (index, row) in rows.iter().enumerate() {
        let record = &row.record;
        let is_above_header =
            rows.get(index + 1).is_some_and(|next| shape.repeats_header(&next.record));
        let is_total = shape.may_be_total(record)
            && (has_total_label(record) || !has_nameless_cards)
            && (section.are_in(record) || whole_list.are_in(record));
        if shape.repeats_header(record) {
            reasons[index] = Some(SkipReason::RepeatedHeader);
            section = ColumnSums::default();
        } else if is_total {
            reasons[index] = Some(SkipReason::Total);
            section = ColumnSums::default();
        } else if is_above_header && row.follows_gap && record.cells.len() == 1 {
            reasons[index] = Some(SkipReason::Title);
        } else if shape.is_filler(record) {
            reasons[index] = Some(SkipReason::Filler);
        } else {
            has_nameless_cards |= !shape.has_words(&record.cells);
            whole_list.add(record);
            section.add(record);
        }
    }
    if has_nameless_cards {
        for reason in &mut reasons {
            reason.take_if(|reason| *reason == SkipReason::Filler);
        }
    }
    reasons
}
