//! Splits CSV or TSV text into rows and cells, and works out which separator it uses.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::judgement::header::{SEARCHED_ROWS, is_usual_name};
use crate::limits;

/// On a tie the earlier separator wins, since a cell is likelier to hold a comma than a tab.
pub const SEPARATORS: [u8; 4] = *b"\t;,|";
/// A control character that splits nothing, for a list of one column.
pub const NO_SEPARATOR: u8 = 0x1f;
/// How much of a cell the parser hands over at a time.
const BUFFER_BYTES: usize = 1024;

/// One cell of delimited text.
#[derive(Clone)]
pub struct SplitCell {
    /// The text without the quotes around it.
    pub text: String,
    /// The bytes that spell the cell, with its quotes.
    pub range: Range<usize>,
    /// The cell's opening quote is never closed, and has swallowed later lines.
    pub is_unclosed: bool,
    is_last_in_row: bool,
}

/// The rows of delimited text, with blank lines left out. No row is empty, and one with too many
/// columns is cut off just past the limit.
pub struct SplitRows<'a> {
    text: &'a str,
    /// The next byte to read.
    offset: usize,
    separator: u8,
    parser: csv_core::Reader,
    buffer: [u8; BUFFER_BYTES],
}

/// Whether a cell opens with a quote but does not end with the closing one.
fn has_open_quote(spelling: &str) -> bool {
    let is_closed = || {
        spelling.len() > 1
            && spelling.ends_with('"')
            && spelling.matches('"').count().is_multiple_of(2)
    };
    spelling.starts_with('"') && !is_closed()
}

impl SplitRows<'_> {
    /// Reads `text` from the byte `offset` on.
    pub fn new(text: &str, offset: usize, separator: u8) -> SplitRows<'_> {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        SplitRows { text, offset, separator, parser, buffer: [0; BUFFER_BYTES] }
    }

    fn skip_blank_lines(&mut self) {
        let rest = self.text[self.offset..].trim_start_matches('\n');
        self.offset = self.text.len() - rest.len();
    }

    /// The parser would take a quote after a space as part of the text.
    fn skip_spaces_before_quote(&mut self) {
        let rest = self.text[self.offset..].trim_start_matches(' ');
        if rest.starts_with('"') {
            self.offset = self.text.len() - rest.len();
        }
    }

    fn next_cell(&mut self) -> Option<SplitCell> {
        self.skip_spaces_before_quote();
        let start = self.offset;
        let mut unquoted = Vec::new();
        let is_last_in_row = loop {
            let input = &self.text.as_bytes()[self.offset..];
            let (result, read, written) = self.parser.read_field(input, &mut self.buffer);
            self.offset += read;
            unquoted.extend(&self.buffer[..written]);
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };

        let consumed = &self.text[start..self.offset];
        let terminator = if is_last_in_row { '\n' } else { char::from(self.separator) };
        let spelling = consumed.strip_suffix(terminator).unwrap_or(consumed).trim_end();
        let is_open = has_open_quote(spelling);
        // A cell such as `"Go," she said` was not quoted for CSV's sake, so it keeps its quotes.
        let text = if is_open {
            spelling.to_owned()
        } else {
            String::from_utf8_lossy(&unquoted).into_owned()
        };
        Some(SplitCell {
            text,
            range: start..start + spelling.len(),
            is_unclosed: is_open && spelling.contains('\n'),
            is_last_in_row,
        })
    }
}

impl Iterator for SplitRows<'_> {
    type Item = Vec<SplitCell>;

    fn next(&mut self) -> Option<Vec<SplitCell>> {
        self.skip_blank_lines();
        let mut row = Vec::new();
        while let Some(cell) = self.next_cell() {
            let is_last = cell.is_last_in_row;
            row.push(cell);
            if is_last || row.len() > limits::LIST_COLUMNS {
                break;
            }
        }
        (!row.is_empty()).then_some(row)
    }
}

/// How well a separator splits the first rows. Greater is better, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SeparatorScore {
    /// Some row splits into cells of which one is a usual header, such as `name`.
    reveals_header: bool,
    /// The most rows that split into the same number of cells.
    even_rows: usize,
}

/// `None` if the text does not seem to be split by this separator at all.
fn score(text: &str, separator: u8, is_in_first_line: bool) -> Option<SeparatorScore> {
    let rows: Vec<_> = SplitRows::new(text, 0, separator).take(SEARCHED_ROWS * 2).collect();
    let split_rows: Vec<_> = rows.iter().filter(|row| row.len() > 1).collect();
    let reveals_header =
        split_rows.iter().any(|row| row.iter().any(|cell| is_usual_name(&cell.text)));
    // In a list of one column, a few cells may hold a separator as punctuation.
    let is_punctuation = !reveals_header && !is_in_first_line && split_rows.len() * 2 <= rows.len();
    if is_punctuation {
        return None;
    }
    let rows_of_width = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let even_rows = split_rows.iter().map(|row| rows_of_width(row.len())).max()?;
    Some(SeparatorScore { reveals_header, even_rows })
}

/// Whether the first line is the header of a single column, and no title above a wider header.
fn is_one_column(text: &str) -> bool {
    let is_separator = |c: char| u8::try_from(c).is_ok_and(|byte| SEPARATORS.contains(&byte));
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let first_line = lines.next().unwrap_or_default().trim_start();
    let second_line = lines.next().unwrap_or_default();
    let headers_below = second_line.split(is_separator).filter(|cell| is_usual_name(cell)).count();
    is_usual_name(first_line) && !first_line.contains(is_separator) && headers_below < 2
}

/// The separator that splits most of the first rows into equally many cells.
pub fn likeliest_separator(text: &str) -> u8 {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    if is_one_column(text) {
        return NO_SEPARATOR;
    }
    let mut best_separator = NO_SEPARATOR;
    let mut best_score = None;
    for separator in SEPARATORS {
        let is_in_first_line = first_line.as_bytes().contains(&separator);
        // Bars also part the items within a cell, so they count only if the first line has one.
        if separator == b'|' && !is_in_first_line {
            continue;
        }
        let score = score(text, separator, is_in_first_line);
        if score > best_score {
            best_separator = separator;
            best_score = score;
        }
    }
    best_separator
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn written_cells_read_back(
            cards in prop::collection::vec(prop::array::uniform3("x[a é,;\t\"\n|]{0,6}x"), 1..6),
            separator_index in 0..3usize,
        ) {
            let separator = SEPARATORS[separator_index];
            let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            writer.write_record(["Name", "Text", "Note"]).unwrap();
            for card in &cards {
                writer.write_record(card).unwrap();
            }
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read: Vec<Vec<String>> = SplitRows::new(&text, 0, likeliest_separator(&text))
                .skip(1)
                .map(|row| row.into_iter().map(|cell| cell.text).collect())
                .collect();
            prop_assert_eq!(read, cards.into_iter().map(Vec::from).collect::<Vec<_>>());
        }
    }
}
