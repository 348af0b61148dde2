//! Finds a worksheet's header among title rows, and turns headers into field names.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::words::{QUANTITY_NAMES, USUAL_NAMES};

/// A header is looked for in this many rows, and judged by as many below it.
pub const SEARCHED_ROWS: usize = 20;
/// Unicode's blocks of punctuation and symbols, from dashes and arrows to CJK brackets.
const SYMBOL_BLOCKS: Range<char> = '\u{2000}'..'\u{3040}';
/// A byte order mark, and the selectors that ask for a symbol as text or as an emoji.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{fe0e}', '\u{fe0f}'];

// The fewer usual names a row has, the more of the cells below it a header must stand over.
const COVERAGE_WITH_SEVERAL_NAMES: f64 = 0.3;
const COVERAGE_WITH_ONE_NAME: f64 = 0.6;
const COVERAGE_WITH_NO_NAME: f64 = 0.8;

fn is_word_break(c: char) -> bool {
    let is_punctuation = !c.is_alphanumeric() && (c.is_ascii() || SYMBOL_BLOCKS.contains(&c));
    is_punctuation || c.is_whitespace() || c.is_control() || INVISIBLE.contains(&c)
}

fn snake_case(text: &str) -> String {
    let lowercase = text.nfkc().collect::<String>().to_lowercase();
    let words: Vec<&str> = lowercase.split(is_word_break).filter(|word| !word.is_empty()).collect();
    words.join("_")
}

/// The field that a header stands for: `Card Name` is `card_name`, and `Adds.Food` is the key
/// `food` of the table `adds`.
pub fn field_path(header: &str) -> Vec<String> {
    if let Some((table, key)) = header.trim().split_once('.')
        && table.ends_with(char::is_alphabetic)
        && key.starts_with(char::is_alphabetic)
        && !key.contains('.')
    {
        return vec![snake_case(table), snake_case(key)];
    }
    vec![snake_case(header)]
}

/// Whether a field is named like the number of copies.
pub fn is_quantity(path: &[String]) -> bool {
    matches!(path, [name] if QUANTITY_NAMES.contains(&name.as_str()))
}

/// Whether this text is a header that many card lists have, such as `Name` or `Qty`.
pub fn is_usual_name(header: &str) -> bool {
    let path = field_path(header);
    is_quantity(&path) || matches!(&path[..], [name] if USUAL_NAMES.contains(&name.as_str()))
}

/// The text of a cell that is not blank.
pub struct CellText {
    pub column: usize,
    pub text: String,
}

/// Which row is the header, by its index.
#[derive(Debug, PartialEq, Eq)]
pub enum HeaderGuess {
    Certain(usize),
    Doubtful(usize),
    /// No row looks like a header.
    NotFound,
}

/// Whether no cell of the row is a bare number, as some of a card's usually are.
fn is_all_words(row: &[CellText]) -> bool {
    row.iter().all(|cell| {
        cell.text.contains(char::is_alphabetic) || !cell.text.contains(char::is_numeric)
    })
}

fn count_usual_names(row: &[CellText]) -> usize {
    row.iter().filter(|cell| is_usual_name(&cell.text)).count()
}

/// Of the cells in the rows below the one at `index`, the share that are in a column that it fills.
fn coverage(rows: &[Vec<CellText>], index: usize) -> f64 {
    let mut below = 0;
    let mut covered = 0;
    for cell in rows.iter().skip(index + 1).take(SEARCHED_ROWS).flatten() {
        below += 1;
        if rows[index].binary_search_by_key(&cell.column, |above| above.column).is_ok() {
            covered += 1;
        }
    }
    if below == 0 { 1.0 } else { f64::from(covered) / f64::from(below) }
}

/// Whether a row has usual names and stands over enough of the table. A line such as
/// "Title,My game" above the table has a usual name too, but covers little of it.
fn is_header_by_names(rows: &[Vec<CellText>], index: usize) -> bool {
    match count_usual_names(&rows[index]) {
        0 => false,
        1 => coverage(rows, index) > COVERAGE_WITH_ONE_NAME,
        _ => coverage(rows, index) > COVERAGE_WITH_SEVERAL_NAMES,
    }
}

fn could_be_header(rows: &[Vec<CellText>], index: usize) -> bool {
    is_header_by_names(rows, index)
        || (is_all_words(&rows[index]) && coverage(rows, index) >= COVERAGE_WITH_NO_NAME)
}

/// Whether a text reads as a card's words do, and no header does: "Name a fruit." or "All lose 1".
fn is_sentence(text: &str) -> bool {
    const FEWEST_WORDS: usize = 3;
    let words: Vec<&str> = text.split_whitespace().collect();
    let has_figure = words.iter().any(|word| word.chars().all(|c| c.is_ascii_digit()));
    words.len() >= FEWEST_WORDS && (has_figure || text.trim().ends_with(['.', '?', '!']))
}

/// Whether the first row has no usual name, and has a sentence where the second row has one too.
fn starts_with_sentences(rows: &[Vec<CellText>]) -> bool {
    let [first, second, ..] = rows else { return false };
    let stands_over_sentence = |cell: &CellText| {
        second.iter().any(|below| below.column == cell.column && is_sentence(&below.text))
    };
    count_usual_names(first) == 0
        && first.iter().any(|cell| is_sentence(&cell.text) && stands_over_sentence(cell))
}

/// Finds the header among a worksheet's first rows. No row is blank, and the cells of each are in
/// the order of their columns.
pub fn find(rows: &[Vec<CellText>]) -> HeaderGuess {
    let mut searched = 0..rows.len().min(SEARCHED_ROWS);
    let index = match searched.find(|index| could_be_header(rows, *index)) {
        Some(0) if starts_with_sentences(rows) => return HeaderGuess::NotFound,
        Some(0) => return HeaderGuess::Certain(0),
        Some(index) => index,
        None if rows.first().is_some_and(|row| is_all_words(row)) => {
            return HeaderGuess::Certain(0);
        }
        None => return HeaderGuess::NotFound,
    };
    let header = &rows[index];
    let rows_above = &rows[..index];
    // Rows that are nearly as full as the header may be cards, or may be the real header.
    let is_title = |row: &Vec<CellText>| row.len() == 1 || row.len() * 2 <= header.len();
    let has_cards_above = rows_above.iter().any(|row| !is_title(row) && !is_all_words(row));
    let has_several_names = count_usual_names(header) > 1;
    if has_cards_above && !has_several_names {
        HeaderGuess::NotFound
    } else if is_header_by_names(rows, index)
        && (has_several_names || rows_above.iter().all(is_title))
    {
        HeaderGuess::Certain(index)
    } else {
        HeaderGuess::Doubtful(index)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn cells(line: &str) -> Vec<CellText> {
        let filled = line.split(',').enumerate().filter(|(_, text)| !text.is_empty());
        filled.map(|(column, text)| CellText { column, text: text.to_owned() }).collect()
    }

    fn header_of(csv: &str) -> HeaderGuess {
        find(&csv.lines().map(cells).collect::<Vec<_>>())
    }

    #[test]
    fn headers_become_names() {
        for (header, path) in [
            (" Card  Name ", "card_name"),
            ("Ilość", "ilość"),
            ("No.", "no"),
            ("Adds.Food", "adds/food"),
            ("Cost (£)", "cost_£"),
            ("名前", "名前"),
            ("नाम", "नाम"),
            ("v1.2", "v1_2"),
        ] {
            assert_eq!(field_path(header).join("/"), path);
        }
    }

    #[test]
    fn doubt_is_admitted() {
        assert_eq!(header_of(",name,cost\n0,Cog,2\n1,Hulk,3"), HeaderGuess::Certain(0));
        assert_eq!(header_of("name,2,3\nCog,1,1"), HeaderGuess::Certain(0));
        assert_eq!(
            header_of("Title,My game\nname,cost,kind,art\nCog,2,war,a\nHulk,3,war,b"),
            HeaderGuess::Certain(1)
        );
        assert_eq!(header_of("Flota\nnombre,valor\nCog,2"), HeaderGuess::Doubtful(1));
        assert_eq!(header_of("Cog,2\nHulk,3\nRaft,none\nYawl,4"), HeaderGuess::NotFound);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_header_is_found_below_any_titles(
            titles in prop::collection::vec("[A-Z][a-z0-9 ]{5,12}", 0..5),
            cards in prop::collection::vec("[a-z]{6},[0-9]{1,2},([a-z]{7})?,[0-9]", 1..30),
        ) {
            let lines = [titles.clone(), vec!["Name,Cost,Note,Qty".to_owned()], cards].concat();
            prop_assert_eq!(header_of(&lines.join("\n")), HeaderGuess::Certain(titles.len()));
        }
    }
}
