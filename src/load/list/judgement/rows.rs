//! Judges which rows below the header are plainly no cards: repeated headers, totals and filler.

use std::collections::{HashMap, HashSet};

use super::header::field_path;
use super::words::{
    CARD_WORDS, DECK_WORDS, DIVIDER_MARKS, ID_NAMES, JOINING_WORDS, TOTAL_QUALIFIERS, TOTAL_WORDS,
    UNUSED_CELLS,
};
use crate::diag::Spanned;
use crate::game::{Entry, SkipReason};
use crate::load::list::cells::{is_formula_error, loosely, yes_or_no};
use crate::load::list::listing::{ListCell, Record};
use crate::load::list::worksheet::WorksheetRow;

/// One row's figure is no sum.
const FEWEST_SUMMED: usize = 2;

/// What a list's columns are like, which its rows are judged against.
pub struct ListShape {
    /// Each column's header, trimmed and in lower case.
    headers: Vec<String>,
    /// The same, to look a word up in.
    header_words: HashSet<String>,
    is_id: Vec<bool>,
    /// The column that names the cards. There `7`, `-` and `False` are names too.
    name_column: Option<usize>,
    /// Whether most of the rows that have words fill the column in.
    is_usually_filled: Vec<bool>,
}

fn is_dashes(cell: &ListCell) -> bool {
    cell.text().trim().chars().all(|c| DIVIDER_MARKS.contains(c))
}

/// Whether a cell shows what a formula or a check box shows in a row that nobody has filled in.
fn is_unused(cell: &ListCell) -> bool {
    let text = loosely(&cell.text());
    let is_zero = text.contains('0') && text.chars().all(|c| "0.,%$€£ ".contains(c));
    is_zero
        || is_dashes(cell)
        || UNUSED_CELLS.contains(&text.as_str())
        || is_formula_error(cell.text().trim())
}

/// Whether a row starts with a label such as "Total" or "Total: 52 cards".
pub fn has_total_label(record: &Record) -> bool {
    let label = field_path(&record.cells[0].text()).join("_");
    let known = [TOTAL_WORDS, TOTAL_QUALIFIERS, CARD_WORDS, DECK_WORDS, JOINING_WORDS];
    let is_known = |word: &str| {
        word.chars().all(char::is_numeric) || known.iter().any(|list| list.contains(&word))
    };
    label.split('_').any(|word| TOTAL_WORDS.contains(&word)) && label.split('_').all(is_known)
}

impl ListShape {
    pub fn of(headers: &[Spanned<String>], rows: &[WorksheetRow]) -> ListShape {
        let is_id = |header: &Spanned<String>| {
            let name = &field_path(&header.value)[0];
            ID_NAMES.contains(&name.as_str()) && (!name.is_empty() || header.value.trim() == "#")
        };
        let mut shape = ListShape {
            headers: headers.iter().map(|header| loosely(&header.value)).collect(),
            header_words: headers.iter().map(|header| loosely(&header.value)).collect(),
            is_id: headers.iter().map(is_id).collect(),
            name_column: None,
            is_usually_filled: Vec::new(),
        };
        shape.name_column = shape.find_name_column(rows);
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

    /// The column that is headed like a name, or else the first in which any card has a word.
    fn find_name_column(&self, rows: &[WorksheetRow]) -> Option<usize> {
        let is_name =
            |header: &String| Entry::NAME_FIELDS.contains(&field_path(header)[0].as_str());
        if let Some(column) = self.headers.iter().position(is_name) {
            return Some(column);
        }
        let could_be_name =
            |cell: &&ListCell| self.is_word(cell) && yes_or_no(cell.text().trim()).is_none();
        let records = rows.iter().map(|row| &row.record);
        let cards =
            records.filter(|record| !has_total_label(record) && !self.repeats_header(record));
        cards.flat_map(|card| &card.cells).filter(could_be_name).map(|cell| cell.column).min()
    }

    fn is_word(&self, cell: &ListCell) -> bool {
        !self.is_id[cell.column] && cell.number().is_none() && !is_unused(cell)
    }

    /// Whether any of the cells holds something that could name or describe a card.
    fn has_words(&self, cells: &[ListCell]) -> bool {
        let is_name = |cell: &ListCell| {
            Some(cell.column) == self.name_column && !is_formula_error(cell.text().trim())
        };
        let is_divider = cells.len() > 1 && cells.iter().all(is_dashes);
        !is_divider && cells.iter().any(|cell| is_name(cell) || self.is_word(cell))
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
        let is_header_word = |cell: &&ListCell| self.header_words.contains(&loosely(&cell.text()));
        record.cells.iter().filter(is_header_word).count()
    }

    /// Whether a row is the header again. A card may be called "Name", so one cell is not enough.
    fn repeats_header(&self, record: &Record) -> bool {
        let repeats = |cell: &ListCell| self.headers[cell.column] == loosely(&cell.text());
        record.cells.len() > 1 && record.cells.iter().all(repeats)
    }

    fn is_filler(&self, record: &Record) -> bool {
        self.is_nameless(record)
            && record.cells.iter().all(|cell| self.is_id[cell.column] || is_unused(cell))
    }

    /// Whether a row has nothing but figures, after a label if it has one. No total has an id.
    pub fn may_be_total(&self, record: &Record) -> bool {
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
