//! Judges which column holds the number of copies.

use super::header::{field_path, is_quantity};
use super::words::{
    CARD_WORDS, DECK_WORDS, DOUBTFUL_NAMES, JOINING_WORDS, LEADING_QUANTITY_WORDS, NUMBER_WORDS,
    QUANTITY_WORDS,
};
use crate::diag::{Diagnostic, Diagnostics, Fallible, Severity, Spanned};
use crate::load::list::listing::{Listing, ambiguous};

/// A column with a doubtful name and a larger number holds money or years.
const MOST_LIKELY_COPIES: f64 = 100.0;

/// How surely a header means the number of copies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CopiesName {
    Plain,
    Doubtful,
    Other,
}

/// A header with spaces between its words, since `CardCount` is two words and `#` is one.
fn with_words_apart(header: &str) -> String {
    let mut spaced = String::new();
    for c in header.replace('#', " number ").chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

impl CopiesName {
    pub fn of(header: &str) -> CopiesName {
        let name = field_path(&with_words_apart(header)).join("_");
        let words: Vec<&str> = name.split('_').collect();
        let known = [QUANTITY_WORDS, NUMBER_WORDS, CARD_WORDS, DECK_WORDS, JOINING_WORDS];
        let is_known = |word: &&str| known.iter().any(|list| list.contains(word));
        if !words.iter().all(is_known) {
            let starts_like_copies = LEADING_QUANTITY_WORDS.contains(&words[0]);
            return if starts_like_copies { CopiesName::Doubtful } else { CopiesName::Other };
        }
        let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
        let is_bare_number = has(NUMBER_WORDS) && !has(CARD_WORDS);
        if has(QUANTITY_WORDS) || (has(NUMBER_WORDS) && has(DECK_WORDS)) {
            CopiesName::Plain
        } else if is_bare_number || DOUBTFUL_NAMES.contains(&name.as_str()) {
            CopiesName::Doubtful
        } else {
            CopiesName::Other
        }
    }
}

/// What a column holds, from top to bottom. A cell that is no whole number from 0 is `None`.
fn counts(listing: &Listing, column: usize) -> Vec<Option<f64>> {
    let cells = listing.records.iter().filter_map(|record| record.cell(column));
    let is_count = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    cells.map(|cell| cell.number().filter(is_count)).collect()
}

fn has_digits(listing: &Listing, column: usize) -> bool {
    let mut cells = listing.records.iter().filter_map(|record| record.cell(column));
    cells.any(|cell| cell.text().contains(char::is_numeric))
}

/// Whether numbers count the rows, also if some rows were deleted or sorted, or if the count starts
/// again for each suit.
fn is_numbering(numbers: &[f64]) -> bool {
    const FEWEST_SHUFFLED: usize = 8;
    let steps = numbers.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
    let mut distinct = numbers.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let is_each_different = distinct.len() == numbers.len() && numbers.len() >= FEWEST_SHUFFLED;
    steps * 2 >= numbers.len() || is_each_different
}

/// Whether a person would wonder if a column with a doubtful name counts copies.
fn may_be_copies(counts: &[Option<f64>]) -> bool {
    let Some(numbers) = counts.iter().copied().collect::<Option<Vec<f64>>>() else { return false };
    numbers.iter().any(|number| *number != 1.0)
        && numbers.iter().all(|number| *number <= MOST_LIKELY_COPIES)
        && !is_numbering(&numbers)
}

fn doubt(header: &Spanned<String>) -> Diagnostic {
    let name = header.value.trim();
    let message = format!("`{name}` may be the number of copies, and is read as a field");
    let hint = format!(
        "if it counts copies, say `copies_from = {name:?}` in the deck; \
         if not, declare it under `fields`, or give it a name that says what it counts"
    );
    ambiguous(&header.span, message, hint)
}

/// The column that has one of the quantity names, if any does. Two such are an error.
fn quantity_column(headers: &[Spanned<String>]) -> Fallible<Option<usize>> {
    let mut quantities =
        (0..headers.len()).filter(|index| is_quantity(&field_path(&headers[*index].value)));
    let Some(first) = quantities.next() else { return Ok(None) };
    let Some(second) = quantities.next() else { return Ok(Some(first)) };
    let first = &headers[first];
    let second = &headers[second];
    let message =
        format!("both `{}` and `{}` could be the number of copies", first.value, second.value);
    let hint = format!("say which in the deck: `copies_from = \"{}\"`", first.value);
    Err(ambiguous(&second.span, message, hint).severity(Severity::Error))
}

/// The index of the column of copies. If there is none, each that might be gets a warning.
/// `is_field` tells whether the game declares or uses a name.
pub fn find(
    listing: &Listing,
    is_field: impl Fn(&str) -> bool,
    diagnostics: &Diagnostics,
) -> Fallible<Option<usize>> {
    if let Some(column) = quantity_column(&listing.headers)? {
        return Ok(Some(column));
    }
    let mut plain = Vec::new();
    let mut doubtful = Vec::new();
    for (column, header) in listing.headers.iter().enumerate() {
        let name = CopiesName::of(&header.value);
        if name == CopiesName::Other || is_field(&listing.field_path(column)[0]) {
            continue;
        }
        let counts = counts(listing, column);
        let numbers = counts.iter().flatten().count();
        match name {
            CopiesName::Plain if numbers > 0 && numbers == counts.len() => plain.push(column),
            CopiesName::Plain if has_digits(listing, column) => doubtful.push(column),
            CopiesName::Doubtful if may_be_copies(&counts) => doubtful.push(column),
            _ => {}
        }
    }
    if let [column] = plain[..] {
        return Ok(Some(column));
    }
    for column in plain.into_iter().chain(doubtful) {
        diagnostics.push(doubt(&listing.headers[column]));
    }
    Ok(None)
}
