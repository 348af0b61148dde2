//! Warns of the rows that are read as cards, though a person would hesitate over them.

use super::copies::CopiesName;
use super::rows::{ListShape, has_total_label};
use super::words::COMMENT_MARKS;
use crate::diag::{Diagnostic, Spanned, listed};
use crate::load::list::cells::is_formula_error;
use crate::load::list::listing::{ListCell, ambiguous};
use crate::load::list::worksheet::WorksheetRow;

/// The most rows that one warning lists.
const MOST_LISTED: usize = 10;
/// In a list with fewer columns, a row of one cell is an ordinary card.
const FEWEST_COLUMNS_FOR_HEADINGS: usize = 3;
const IF_MEANT: &str = "to print it as it is, say `allow = [\"ambiguous-list\"]` in the deck";

/// One warning about all of these rows, if there are any. `what` follows "is" or "are".
fn about(rows: &[&WorksheetRow], what: &str, cure: &str) -> Option<Diagnostic> {
    let (last, earlier) = rows.split_last()?;
    let numbers =
        |rows: &[&WorksheetRow]| listed(rows.iter().map(|row| row.number.to_string()), MOST_LISTED);
    let message = match rows.len() {
        1 => format!("row {} is {what}, and is read as a card", last.number),
        2..=MOST_LISTED => format!(
            "rows {} and {} are {what}, and are read as cards",
            numbers(earlier),
            last.number
        ),
        _ => format!("rows {} are {what}, and are read as cards", numbers(rows)),
    };
    Some(ambiguous(&rows[0].record.span, message, format!("{cure}; {IF_MEANT}")))
}

/// Whether a row starts with a comment mark. `#1 Fan`, `#ff0000` and `#REF!` are no comments.
fn is_commented_out(row: &WorksheetRow) -> bool {
    let text = row.record.cells[0].text();
    let text = text.trim();
    let after_mark = COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    after_mark.is_some_and(|rest| !rest.starts_with(char::is_numeric))
        && text.parse::<svgtypes::Color>().is_err()
        && !is_formula_error(text)
}

/// Whether a row of one cell is set apart, by a blank row above it or by marks around it.
fn is_heading(row: &WorksheetRow) -> bool {
    let [cell] = &row.record.cells[..] else { return false };
    let text = cell.text();
    let text = text.trim();
    row.follows_gap || text.ends_with(':') || text.starts_with("--") || text.starts_with("==")
}

/// The number of the row from which a list only repeats what was filled down in advance, and leaves
/// out the first column of its cards.
fn first_spare_row(rows: &[WorksheetRow]) -> Option<usize> {
    let content = |row: &WorksheetRow| -> Vec<(usize, String)> {
        row.record.cells.iter().map(|cell| (cell.column, cell.text())).collect()
    };
    let last = rows.last()?;
    let repeated = content(last);
    let first_spare = rows.iter().rposition(|row| content(row) != repeated)? + 1;
    let (cards, spares) = rows.split_at(first_spare);
    let starts_earlier = |card: &WorksheetRow| card.record.cells[0].column < repeated[0].0;
    (spares.len() > 1 && cards.iter().all(starts_earlier)).then(|| spares[0].number)
}

/// The warnings about the rows that are read as cards. Each row is in one of them at most.
pub fn warnings(
    headers: &[Spanned<String>],
    shape: &ListShape,
    rows: &[WorksheetRow],
) -> Vec<Diagnostic> {
    let counts_copies: Vec<bool> =
        headers.iter().map(|header| CopiesName::of(&header.value) == CopiesName::Plain).collect();
    let is_no_copies = |cell: &ListCell| counts_copies[cell.column] && cell.number() == Some(0.0);
    let mut unjudged: Vec<&WorksheetRow> =
        rows.iter().filter(|row| !row.record.cells.iter().any(is_no_copies)).collect();
    let mut take = |is_doubtful: &dyn Fn(&WorksheetRow) -> bool| -> Vec<&WorksheetRow> {
        unjudged.extract_if(.., |row| is_doubtful(row)).collect()
    };
    let last_number = rows.last().map(|row| row.number);
    let first_spare = first_spare_row(rows);
    // What most rows of a list do is its style, as in a game of hashtags.
    let commented_rows = rows.iter().filter(|row| is_commented_out(row)).count();
    let has_rare_comments = commented_rows * 2 <= rows.len();
    let may_have_headings = shape.usual_width() >= FEWEST_COLUMNS_FOR_HEADINGS;

    let hidden = take(&|row| row.is_hidden);
    let comments = take(&|row| has_rare_comments && is_commented_out(row));
    let totals = take(&|row| {
        let is_last = Some(row.number) == last_number;
        has_total_label(&row.record) && (is_last || shape.may_be_total(&row.record))
    });
    let nameless = take(&|row| shape.is_nameless(&row.record));
    let spares = take(&|row| first_spare.is_some_and(|first| row.number >= first));
    let other_headers = take(&|row| {
        let header_words = shape.header_words_in(&row.record);
        header_words > 1 && header_words * 2 > row.record.cells.len()
    });
    let headings = take(&|row| may_have_headings && is_heading(row));

    let leave_out = "to leave a row out, delete it or give it 0 copies";
    let warnings = [
        about(&hidden, "hidden in the sheet, by hand or by a filter", leave_out),
        about(&comments, "marked like a comment", leave_out),
        about(&totals, "labelled like a total", "delete it"),
        about(&nameless, "nothing but numbers", "name each card, and delete sums and spare rows"),
        about(&spares, "alike and unnamed", "name each card, and delete spare rows"),
        about(&other_headers, "like another header", "give each table a sheet of its own"),
        about(&headings, "like a heading", "put headings in a column, beside their cards"),
    ];
    warnings.into_iter().flatten().collect()
}
