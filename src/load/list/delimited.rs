//! CSV and TSV, in whatever encoding and with whatever separator they were saved.

use std::ops::Range;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::header::{SEARCHED_ROWS, is_usual_name};
use super::sheet::{Line, Sheet, check_size};
use super::{Cell, Record, Settings, ambiguous};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Spanned};
use crate::limits;
use crate::world::File;

/// On a tie the first wins, since a cell is likelier to hold a comma than a tab.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// Splits nothing, for a list of one column.
const NO_SEPARATOR: u8 = 0x1f;

fn decode_as(name: &Spanned<String>, bytes: &[u8]) -> Fallible<String> {
    let label = name.value.trim().to_lowercase();
    let code_page = label
        .trim_start_matches(|c: char| !c.is_ascii_digit())
        .parse()
        .ok()
        .and_then(|number: u16| oem_cp::code_table::DECODING_TABLE_CP_MAP.get(&number));
    match (Encoding::for_label_no_replacement(label.as_bytes()), code_page) {
        (Some(encoding), _) => match encoding.decode(bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Diagnostic::new(
                Code::UnreadableFile,
                format!("the list is not in {}", encoding.name()),
            )
            .at(&name.span)
            .hint("remove `encoding` to have it guessed")),
        },
        (None, Some(table)) if Encoding::for_bom(bytes).is_none() => {
            Ok(table.decode_string_lossy(bytes))
        }
        (None, Some(_)) => Ok(UTF_8.decode(bytes).0.into_owned()),
        (None, None) => {
            Err(Diagnostic::new(Code::BadValue, format!("there is no encoding `{}`", name.value))
                .at(&name.span)
                .hint("use one like utf-8, windows-1252, cp850, macintosh or shift_jis"))
        }
    }
}

fn decode(file: &File, settings: &Settings, diagnostics: &Diagnostics) -> Fallible<Arc<Source>> {
    let bytes = &*file.bytes;
    let zeros_at = |parity: usize| {
        bytes.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count() * 4 > bytes.len()
    };
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Diagnostic::new(
            Code::UnreadableFile,
            format!("`{}` is a workbook, not text", file.name),
        )
        .hint("give it its own ending, or save it as CSV"));
    }
    let source = match &settings.encoding {
        Some(name) => file.source_of(&decode_as(name, bytes)?),
        None if Encoding::for_bom(bytes).is_some() => file.source()?,
        None if zeros_at(0) || zeros_at(1) => file.source_of(&if zeros_at(1) { UTF_16LE } else { UTF_16BE }.decode(bytes).0),
        None => file.source().unwrap_or_else(|_| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            let guess = detector.guess(None, Utf8Detection::Deny);
            let source = file.source_of(&guess.decode(bytes).0);
            let (at, name) = (source.text.find(|c: char| !c.is_ascii()).unwrap_or(0), guess.name().to_lowercase());
            let hint = format!("if this line reads right, say `encoding = \"{name}\"` in the deck; if not, try cp850 or macintosh; or save it as UTF-8");
            diagnostics.push(ambiguous(&source.span(at..at + 3), format!("this list is not UTF-8, and its encoding is guessed to be {name}"), hint));
            source
        }),
    };
    if source
        .text
        .trim_start()
        .get(..14)
        .is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html"))
    {
        return Err(Diagnostic::new(Code::UnreadableFile, "this is a web page, not a list")
            .at(&source.start())
            .hint("a private online sheet exports its sign-in page; download the CSV by hand"));
    }
    Ok(source)
}

/// A cell's text and bytes. It is unclosed if its opening quote swallowed later lines.
struct Field {
    text: String,
    range: Range<usize>,
    is_unclosed: bool,
}

/// The records of `text` from byte `start`, with blank lines left out.
fn records(text: &str, mut at: usize, separator: u8) -> impl Iterator<Item = Vec<Field>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = [0; 1024];
    let mut next_field = move |is_first: bool| {
        at = text.len() - text[at..].trim_start_matches(|c| is_first && c == '\n').len();
        // The parser would take a quote after a space as part of the text.
        let unspaced = text[at..].trim_start_matches(' ');
        at = if unspaced.starts_with('"') { text.len() - unspaced.len() } else { at };
        let (start, mut bytes) = (at, Vec::new());
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer);
            at += read;
            bytes.extend(&buffer[..written]);
            let ReadFieldResult::Field { record_end } = result else {
                if result == ReadFieldResult::End { return None } else { continue }
            };
            let raw = text[start..at]
                .strip_suffix(if record_end { '\n' } else { char::from(separator) })
                .unwrap_or(&text[start..at])
                .trim_end();
            let is_open = raw.starts_with('"')
                && !(raw.len() > 1
                    && raw.ends_with('"')
                    && raw.matches('"').count().is_multiple_of(2));
            // `"Go," she said` is as it was typed, and keeps its quotes.
            let own =
                if is_open { raw.to_owned() } else { String::from_utf8_lossy(&bytes).into_owned() };
            return Some((
                Field {
                    text: own,
                    range: start..start + raw.len(),
                    is_unclosed: is_open && raw.contains('\n'),
                },
                record_end,
            ));
        }
    };
    std::iter::from_fn(move || {
        let mut fields = Vec::new();
        while let Some((field, is_last)) = next_field(fields.is_empty()) {
            fields.push(field);
            if is_last || fields.len() > limits::LIST_COLUMNS {
                break;
            }
        }
        Some(fields).filter(|fields| !fields.is_empty())
    })
}

/// The separator that splits most of the first rows into equally many cells.
fn separator(text: &str) -> u8 {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    if is_usual_name(first_line) && !first_line.bytes().any(|byte| SEPARATORS.contains(&byte)) {
        return NO_SEPARATOR;
    }
    let evenness = |separator: &u8| {
        let rows: Vec<Vec<Field>> = records(text, 0, *separator).take(SEARCHED_ROWS * 2).collect();
        let alike = |row: &Vec<Field>| rows.iter().filter(|other| other.len() == row.len()).count();
        let has_header = rows
            .iter()
            .any(|row| row.len() > 1 && row.iter().any(|field| is_usual_name(&field.text)));
        let split = || rows.iter().filter(|row| row.len() > 1);
        // In a list of one column, a few cells may hold a separator as punctuation.
        let is_stray = !has_header
            && !first_line.as_bytes().contains(separator)
            && split().count() * 2 <= rows.len();
        split().map(|row| (has_header, alike(row))).max().filter(|_| !is_stray)
    };
    let is_first_in_header = |separator: &u8| first_line.as_bytes().contains(separator);
    let likely = SEPARATORS
        .into_iter()
        .rev()
        .filter(|separator| *separator != b'|' || is_first_in_header(separator));
    likely
        .filter(|separator| evenness(separator).is_some())
        .max_by_key(evenness)
        .unwrap_or(NO_SEPARATOR)
}

pub fn read(file: &File, settings: &Settings, diagnostics: &Diagnostics) -> Fallible<Sheet> {
    let source = decode(file, settings, diagnostics)?;
    let text = &source.text;
    let first_line = text.lines().next().unwrap_or_default();
    let (start, separator) = match first_line.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, ..] if separator.is_ascii() => {
            (first_line.len(), *separator)
        }
        _ => (0, separator(text)),
    };
    let (mut lines, mut cell_count) = (Vec::new(), 0);
    // A cell of several lines is still one row.
    let mut lines_within_cells = 0;
    for fields in records(text, start, separator) {
        let span = source.span(fields[0].range.start..fields[fields.len() - 1].range.end);
        if let Some(field) = fields.iter().find(|field| field.is_unclosed) {
            let error = Diagnostic::new(
                Code::Syntax,
                "this quote is never closed, so it takes in the rows below",
            );
            return Err(error
                .at(&source.span(field.range.clone()))
                .hint("put the whole cell in quotes, and double each quote inside it"));
        }
        if fields.len() > limits::LIST_COLUMNS {
            return Err(Diagnostic::limit(format!(
                "this row has more than {} columns",
                limits::LIST_COLUMNS
            ))
            .at(&span));
        }
        let number = span.line() - lines_within_cells;
        lines_within_cells += span.text().matches('\n').count();
        let width = fields.len();
        let is_fence = width == 1 && fields[0].text.starts_with("```");
        let filled = fields
            .into_iter()
            .enumerate()
            .filter(|(_, field)| !field.text.trim().is_empty() && !is_fence);
        let cells: Vec<_> = filled
            .map(|(column, field)| {
                (column, Cell::Typed(Spanned { value: field.text, span: source.span(field.range) }))
            })
            .collect();
        cell_count += cells.len();
        check_size(lines.len(), cell_count, || span.clone())?;
        lines.extend((!cells.is_empty()).then_some(Line {
            number,
            width,
            record: Record { span, cells },
        }));
    }
    Ok(Sheet { start: source.start(), lines, allows_decimal_comma: separator != b',' })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn written_cells_read_back(cards in prop::collection::vec(prop::array::uniform3("x[a é,;\t\"\n|]{0,6}x"), 1..6), choice in 0..3usize) {
            let mut writer = csv::WriterBuilder::new().delimiter(SEPARATORS[choice]).from_writer(Vec::new());
            writer.write_record(["Name", "Text", "Note"]).unwrap();
            cards.iter().for_each(|card| writer.write_record(card).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read: Vec<Vec<String>> = records(&text, 0, separator(&text)).skip(1).map(|fields| fields.into_iter().map(|field| field.text).collect()).collect();
            prop_assert_eq!(read, cards.into_iter().map(Vec::from).collect::<Vec<_>>());
        }
    }
}
