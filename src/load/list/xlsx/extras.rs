//! What calamine does not tell of a worksheet: hidden rows, bold and italic words, and pictures.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use super::package::{Package, XmlStep, attribute};
use super::pictures;
use crate::diag::Fallible;
use crate::load::list::emphasis::{Emphasis, EmphasisedText};
use crate::load::list::workbook::{CellAddress, StoredCell, StoredWorksheet};
use crate::world::File;

/// Gathers the runs of a shared or an inline string.
#[derive(Default)]
struct StringReader {
    text: EmphasisedText,
    emphasis: Emphasis,
    is_in_text: bool,
    /// A Japanese word's reading is stored beside it, and is no part of the cell.
    is_in_reading: bool,
}

fn is_true(value: &str) -> bool {
    matches!(value, "1" | "true")
}

impl StringReader {
    fn take_in(&mut self, step: &XmlStep) {
        let is_on = |element| attribute(element, "val").is_none_or(|value| is_true(&value));
        match *step {
            XmlStep::Start("b", element) => self.emphasis.is_bold = is_on(element),
            XmlStep::Start("i", element) => self.emphasis.is_italic = is_on(element),
            XmlStep::End("r") => self.emphasis = Emphasis::default(),
            XmlStep::Start("t", _) => self.is_in_text = true,
            XmlStep::End("t") => self.is_in_text = false,
            XmlStep::Start("rPh", _) => self.is_in_reading = true,
            XmlStep::End("rPh") => self.is_in_reading = false,
            XmlStep::Text(text) if self.is_in_text && !self.is_in_reading => {
                self.text.push(text, self.emphasis);
            }
            _ => {}
        }
    }

    /// The string so far with its stars, if it needs any. The reader starts afresh.
    fn finish(&mut self) -> Option<String> {
        // Excel writes a carriage return in this way.
        Some(std::mem::take(self).text.with_stars()?.replace("_x000D_", ""))
    }
}

/// The shared strings that have bold or italic words, by their indices.
fn starred_strings(package: &mut Package) -> Fallible<HashMap<usize, String>> {
    let mut strings = HashMap::new();
    let mut reader = StringReader::default();
    let mut index = 0;
    package.walk("xl/sharedStrings.xml", |step| {
        reader.take_in(&step);
        if let XmlStep::End("si") = step {
            strings.extend(reader.finish().map(|starred| (index, starred)));
            index += 1;
        }
    })?;
    Ok(strings)
}

/// The column of a cell such as `AB12`, counted from 0.
fn column_of(element: &BytesStart) -> Option<u32> {
    let mut number: u32 = 0;
    for letter in attribute(element, "r")?.bytes().take_while(u8::is_ascii_uppercase) {
        number = number.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)?;
    }
    number.checked_sub(1)
}

fn number_attribute<T: std::str::FromStr>(element: &BytesStart, name: &str) -> Option<T> {
    attribute(element, name)?.parse().ok()
}

/// Adds the hidden rows, the emphasis and the pictures of the worksheet at `path` to its cells.
pub fn add(
    package: &mut Package,
    path: &str,
    sheet: &mut StoredWorksheet,
    file: &File,
) -> Fallible<()> {
    let shared = starred_strings(package)?;
    let cell_pictures = pictures::in_cells(package)?;
    let mut address = CellAddress::default();
    let mut is_shared_string = false;
    let mut inline = StringReader::default();
    let mut drawing = None;
    package.walk(path, |step| {
        inline.take_in(&step);
        match step {
            XmlStep::Start("row", row) => {
                let number = number_attribute::<u32>(row, "r");
                address.row = number.map_or(address.row, |number| number.saturating_sub(1));
                address.column = 0;
                if attribute(row, "hidden").is_some_and(|hidden| is_true(&hidden)) {
                    sheet.hide_rows(address.row..address.row.saturating_add(1));
                }
            }
            XmlStep::End("row") => address.row = address.row.saturating_add(1),
            XmlStep::Start("c", cell) => {
                address.column = column_of(cell).unwrap_or(address.column);
                is_shared_string = attribute(cell, "t").is_some_and(|kind| kind == "s");
                let picture = number_attribute(cell, "vm").and_then(|vm| cell_pictures.get(&vm));
                if let Some((picture, stored)) = picture.zip(sheet.cells.get_mut(&address)) {
                    *stored = StoredCell::picture(file, picture);
                }
            }
            XmlStep::Text(index) if is_shared_string => {
                let starred = index.trim().parse().ok().and_then(|index| shared.get(&index));
                sheet.emphasise(address, starred.cloned());
            }
            XmlStep::End("c") => {
                sheet.emphasise(address, inline.finish());
                is_shared_string = false;
                address.column = address.column.saturating_add(1);
            }
            XmlStep::Start("drawing", element) => drawing = attribute(element, "id"),
            _ => {}
        }
    })?;
    if let Some(id) = drawing
        && let Some(drawing) = package.links(path)?.get(&id)
    {
        sheet.place_pictures(pictures::over_cells(package, drawing)?, file);
    }
    Ok(())
}
