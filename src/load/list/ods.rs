//! OpenDocument spreadsheets.
//!
//! They are read with quick-xml, since calamine drops the text that a date or a percentage is shown
//! as, and fills a whole rectangle with cells before any limit can be applied.

use std::io::BufReader;

use indexmap::IndexMap;
use quick_xml::events::{BytesStart, Event};

use super::choose_part;
use super::sheet::Sheet;
use super::workbook::{self, Cells, Meter, Stored, damaged};
use crate::diag::{Diagnostics, Fallible};
use crate::world::File;

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    quick_xml::escape::unescape(&found.value).ok().map(String::from)
}

fn count(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

/// What a cell holds, given its start tag and the text that it shows.
fn stored(cell: &BytesStart, shown: &str) -> Option<Stored> {
    let number = attribute(cell, "office:value")
        .and_then(|number| number.parse::<f64>().ok())
        .filter(|number| number.is_finite());
    Some(match (attribute(cell, "office:value-type").as_deref(), number) {
        (Some("float" | "currency"), Some(number)) => workbook::shown_number(number, shown),
        (Some("boolean"), _) => {
            Stored::Value((attribute(cell, "office:boolean-value")? == "true").into())
        }
        _ if !shown.trim().is_empty() => Stored::Text(shown.to_owned()),
        (None, _) if attribute(cell, "table:formula").is_some() && shown.is_empty() => {
            Stored::Uncalculated
        }
        _ => Stored::Text(
            ["office:string-value", "office:date-value", "office:time-value", "office:value"]
                .into_iter()
                .find_map(|name| attribute(cell, name))?,
        ),
    })
}

/// Where the reading has got to.
#[derive(Default)]
struct Walk {
    sheets: IndexMap<String, Cells>,
    meter: Meter,
    /// The open sheet's cells that are merged downwards, each with its last row.
    merged: Vec<((u32, u32), u32)>,
    cell_count: usize,
    row: u32,
    column: u32,
    rows_repeated: u32,
    /// The open cell, and its paragraphs so far.
    cell: Option<(BytesStart<'static>, String)>,
    is_in_paragraph: bool,
    /// How deep inside a comment or a drawing it is.
    aside: usize,
}

impl Walk {
    fn write(&mut self, text: &str) {
        if let Some((_, shown)) =
            self.cell.as_mut().filter(|_| self.is_in_paragraph && self.aside == 0)
        {
            *shown += text;
        }
    }

    fn open(&mut self, element: &BytesStart) {
        const MOST_SPACES: u32 = 8;
        match element.name().as_ref() {
            name if self.aside > 0 || name == "office:annotation" || name.starts_with("draw:") => {
                self.aside += 1
            }
            "table:table" => {
                self.sheets
                    .insert(attribute(element, "table:name").unwrap_or_default(), Cells::new());
                self.row = 0;
            }
            "table:table-row" => {
                (self.column, self.rows_repeated) =
                    (0, count(element, "table:number-rows-repeated"))
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell = Some((element.to_owned(), String::new()))
            }
            "text:p" => self.is_in_paragraph = true,
            "text:s" => self.write(&" ".repeat(count(element, "text:c").min(MOST_SPACES) as usize)),
            "text:tab" => self.write("\t"),
            "text:line-break" => self.write("\n"),
            _ => {}
        }
    }

    fn close(&mut self, name: &str, file: &File) -> Fallible<()> {
        match name {
            _ if self.aside > 0 => self.aside -= 1,
            "text:p" => {
                self.write("\n");
                self.is_in_paragraph = false;
            }
            "table:table" => {
                if let Some((_, cells)) = self.sheets.last_mut() {
                    workbook::fill_merged(cells, &std::mem::take(&mut self.merged), file)?;
                }
            }
            "table:table-row" => self.row = self.row.saturating_add(self.rows_repeated),
            "table:table-cell" | "table:covered-table-cell" => {
                let (Some((cell, shown)), Some((_, cells))) =
                    (self.cell.take(), self.sheets.last_mut())
                else {
                    return Ok(());
                };
                let columns = self.column
                    ..self.column.saturating_add(count(&cell, "table:number-columns-repeated"));
                let shown = if shown == "\n" { " " } else { shown.trim_end_matches('\n') };
                let rows = if stored(&cell, shown).is_some() && !columns.is_empty() {
                    self.rows_repeated
                } else {
                    0
                };
                for place in (self.row..self.row.saturating_add(rows))
                    .flat_map(|row| columns.clone().map(move |column| (row, column)))
                {
                    self.cell_count += 1;
                    self.meter.add(shown.len(), self.cell_count.max(place.1 as usize), file)?;
                    cells.extend(stored(&cell, shown).map(|stored| (place, stored)));
                }
                let spanned = count(&cell, "table:number-rows-spanned").saturating_sub(1);
                let place = (self.row, self.column);
                self.merged.extend(
                    (spanned > 0 && rows > 0).then(|| (place, place.0.saturating_add(spanned))),
                );
                self.column = columns.end;
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn read(file: &File, wanted: Option<&str>, diagnostics: &Diagnostics) -> Fallible<Sheet> {
    let mut archive = workbook::open(file)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(
        archive.by_name("content.xml").map_err(|error| damaged(file, error))?,
    ));
    reader.config_mut().expand_empty_elements = true;
    let (mut walk, mut buffer) = (Walk::default(), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(|error| damaged(file, error))? {
            Event::Start(element) => walk.open(&element),
            Event::End(element) => walk.close(element.name().as_ref(), file)?,
            Event::Text(text) => walk.write(&text),
            Event::GeneralRef(name) => walk.write(
                &quick_xml::escape::unescape(&format!("&{};", &*name))
                    .map_err(|error| damaged(file, error))?,
            ),
            Event::Eof => break,
            _ => {}
        }
        buffer.clear();
    }
    walk.sheets.retain(|_, cells| !cells.is_empty());
    let place =
        choose_part(file, &walk.sheets.keys().cloned().collect::<Vec<_>>(), wanted, diagnostics)?;
    let (name, cells) = walk.sheets.swap_remove_index(place).unwrap_or_default();
    workbook::sheet(file, &name, cells)
}
