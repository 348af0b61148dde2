//! Reads worksheets of an OpenDocument workbook.
//!
//! It is read with quick-xml, since calamine drops the text that a date or a percentage is shown
//! as, and fills a whole rectangle with cells before any limit can be applied.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::BufReader;

use indexmap::IndexMap;
use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;

use super::choose::{choose_lists, is_by_name};
use super::emphasis::{Emphasis, EmphasisedText};
use super::workbook::{
    self, CellAddress, MergedCell, SizeMeter, StoredCell, StoredWorksheet, damaged,
};
use super::worksheet::Worksheet;
use super::xml::{self, XmlEvent};
use crate::diag::{Diagnostics, Fallible};
use crate::world::File;

/// A run of spaces is stored as a count, which could be huge. It is cut to this length.
const MOST_SPACES: u32 = 8;
/// Where a cell that shows no text may have its value.
const VALUE_ATTRIBUTES: [&str; 4] =
    ["office:string-value", "office:date-value", "office:time-value", "office:value"];

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    unescape(&attribute.value).ok().map(String::from)
}

/// The value of an attribute that counts repeats, spans or spaces. It is 1 unless given.
fn count_attribute(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

/// What a cell holds, given its start tag and the text that it shows. `None` for an empty cell.
fn stored_cell(tag: &BytesStart, shown: &str) -> Option<StoredCell> {
    let value_type = attribute(tag, "office:value-type");
    let number = attribute(tag, "office:value")
        .and_then(|number| number.parse::<f64>().ok())
        .filter(|number| number.is_finite());
    match (value_type.as_deref(), number) {
        (Some("float" | "currency"), Some(number)) => {
            Some(StoredCell::number_shown_as(number, shown))
        }
        (Some("boolean"), _) => {
            let is_true = attribute(tag, "office:boolean-value")? == "true";
            Some(StoredCell::Value(is_true.into()))
        }
        _ if !shown.trim().is_empty() => Some(StoredCell::Text(shown.to_owned())),
        (None, _) if attribute(tag, "table:formula").is_some() && shown.is_empty() => {
            Some(StoredCell::Uncalculated)
        }
        _ => {
            VALUE_ATTRIBUTES.into_iter().find_map(|name| attribute(tag, name)).map(StoredCell::Text)
        }
    }
}

/// A cell whose end tag has not been reached.
struct OpenCell {
    tag: BytesStart<'static>,
    /// The paragraphs so far, each ended by a line break.
    paragraphs: String,
    /// The same text, with how each part is set.
    emphasised: EmphasisedText,
}

impl OpenCell {
    /// One empty paragraph counts as a space, which tells a formula whose result is empty text
    /// from one that has no result.
    fn shown(&self) -> &str {
        if self.paragraphs == "\n" { " " } else { self.paragraphs.trim_end_matches('\n') }
    }
}

/// What the styles at the start of `content.xml` say, by their names.
#[derive(Default)]
struct Styles {
    /// The name of the style that is being read.
    open_name: String,
    emphases: HashMap<String, Emphasis>,
    of_hidden_worksheets: HashSet<String>,
}

impl Styles {
    fn take_in(&mut self, name: &str, element: &BytesStart) {
        let says =
            |name: &str, value: &str| attribute(element, name).is_some_and(|given| given == value);
        match name {
            "style:style" => self.open_name = attribute(element, "style:name").unwrap_or_default(),
            "style:text-properties" => {
                let is_bold = says("fo:font-weight", "bold") || says("fo:font-weight", "700");
                let is_italic = says("fo:font-style", "italic");
                self.emphases.insert(self.open_name.clone(), Emphasis { is_bold, is_italic });
            }
            "style:table-properties" if says("table:display", "false") => {
                self.of_hidden_worksheets.insert(self.open_name.clone());
            }
            _ => {}
        }
    }
}

/// Collects the cells of every worksheet from the tags and text of `content.xml`.
#[derive(Default)]
struct CellCollector {
    /// By name. The last is the one that is being read.
    worksheets: IndexMap<String, StoredWorksheet>,
    hidden_worksheets: HashSet<String>,
    styles: Styles,
    /// How each open span is set.
    spans: Vec<Emphasis>,
    /// The paths of the pictures in the worksheet that is being read.
    pictures: BTreeMap<CellAddress, String>,
    /// The merged cells of the worksheet that is being read.
    merged: Vec<MergedCell>,
    meter: SizeMeter,
    /// The cells of all worksheets so far.
    cell_count: usize,
    /// The address of the cell that is open, or comes next.
    address: CellAddress,
    /// How many identical rows the open row stands for.
    row_repeats: u32,
    open_cell: Option<OpenCell>,
    is_in_paragraph: bool,
    /// How many elements are open within a comment or a drawing, whose text is not the cell's.
    skipped_depth: usize,
}

impl CellCollector {
    fn add_text(&mut self, text: &str) {
        if self.is_in_paragraph
            && self.skipped_depth == 0
            && let Some(cell) = &mut self.open_cell
        {
            cell.paragraphs += text;
            cell.emphasised.push(text, self.spans.last().copied().unwrap_or_default());
        }
    }

    fn start_element(&mut self, element: &BytesStart) {
        let name = element.name();
        let name: &str = name.as_ref();
        self.styles.take_in(name, element);
        if name == "draw:image"
            && self.open_cell.is_some()
            && let Some(path) = attribute(element, "xlink:href")
            && path.starts_with("Pictures/")
        {
            self.pictures.entry(self.address).or_insert(path);
        }
        if self.skipped_depth > 0 || name == "office:annotation" || name.starts_with("draw:") {
            self.skipped_depth += 1;
            return;
        }
        match name {
            "table:table" => self.start_worksheet(element),
            "table:table-row" => self.start_row(element),
            "table:table-cell" | "table:covered-table-cell" => {
                self.open_cell = Some(OpenCell {
                    tag: element.to_owned(),
                    paragraphs: String::new(),
                    emphasised: EmphasisedText::default(),
                });
            }
            "text:p" => self.is_in_paragraph = true,
            "text:span" => {
                let style = attribute(element, "text:style-name").unwrap_or_default();
                self.spans.push(self.styles.emphases.get(&style).copied().unwrap_or_default());
            }
            "text:s" => {
                let spaces = count_attribute(element, "text:c").min(MOST_SPACES);
                self.add_text(&" ".repeat(spaces as usize));
            }
            "text:tab" => self.add_text("\t"),
            "text:line-break" => self.add_text("\n"),
            _ => {}
        }
    }

    fn start_worksheet(&mut self, element: &BytesStart) {
        let name = attribute(element, "table:name").unwrap_or_default();
        let style = attribute(element, "table:style-name").unwrap_or_default();
        if self.styles.of_hidden_worksheets.contains(&style) {
            self.hidden_worksheets.insert(name.clone());
        }
        self.worksheets.insert(name, StoredWorksheet::default());
        self.address.row = 0;
    }

    fn start_row(&mut self, element: &BytesStart) {
        self.address.column = 0;
        self.row_repeats = count_attribute(element, "table:number-rows-repeated");
        if attribute(element, "table:visibility").is_some_and(|visibility| visibility != "visible")
            && let Some((_, sheet)) = self.worksheets.last_mut()
        {
            let first = self.address.row;
            sheet.hide_rows(first..first.saturating_add(self.row_repeats));
        }
    }

    fn end_element(&mut self, name: &str, file: &File) -> Fallible<()> {
        if self.skipped_depth > 0 {
            self.skipped_depth -= 1;
            return Ok(());
        }
        match name {
            "text:p" => {
                self.add_text("\n");
                self.is_in_paragraph = false;
            }
            "table:table" => {
                if let Some((_, sheet)) = self.worksheets.last_mut() {
                    sheet.place_pictures(std::mem::take(&mut self.pictures), file);
                    let merged = std::mem::take(&mut self.merged);
                    workbook::fill_merged(&mut sheet.cells, &merged, file)?;
                }
            }
            "text:span" => {
                self.spans.pop();
            }
            "table:table-row" => {
                self.address.row = self.address.row.saturating_add(self.row_repeats);
            }
            "table:table-cell" | "table:covered-table-cell" => self.end_cell(file)?,
            _ => {}
        }
        Ok(())
    }

    /// Stores the open cell at every address that it is repeated at.
    fn end_cell(&mut self, file: &File) -> Fallible<()> {
        let Some(cell) = self.open_cell.take() else { return Ok(()) };
        let Some((_, sheet)) = self.worksheets.last_mut() else { return Ok(()) };
        let first = self.address;
        let column_repeats = count_attribute(&cell.tag, "table:number-columns-repeated");
        let columns = first.column..first.column.saturating_add(column_repeats);
        self.address.column = columns.end;

        let shown = cell.shown();
        let Some(stored) = stored_cell(&cell.tag, shown) else { return Ok(()) };
        if columns.is_empty() || self.row_repeats == 0 {
            return Ok(());
        }
        let starred = cell.emphasised.with_stars();
        for row in first.row..first.row.saturating_add(self.row_repeats) {
            for column in columns.clone() {
                self.cell_count += 1;
                // The blank cells to the left cost memory too, once the row is written out as text.
                self.meter.add(shown.len(), self.cell_count.max(column as usize), file)?;
                let address = CellAddress { row, column };
                sheet.cells.insert(address, stored.clone());
                sheet.emphasise(address, starred.clone());
            }
        }
        let rows_below = count_attribute(&cell.tag, "table:number-rows-spanned").saturating_sub(1);
        if rows_below > 0 {
            let last_row = first.row.saturating_add(rows_below);
            self.merged.push(MergedCell { top: first, last_row });
        }
        Ok(())
    }
}

fn collect_cells(file: &File) -> Fallible<CellCollector> {
    let mut archive = workbook::open_archive(file)?;
    let content = archive.by_name("content.xml").map_err(|error| damaged(file, error))?;
    let reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut collector = CellCollector::default();
    xml::walk(reader, file, |event| {
        match event {
            XmlEvent::Start(tag) => collector.start_element(&tag),
            XmlEvent::End(tag) => collector.end_element(tag.name().as_ref(), file)?,
            XmlEvent::Text(text) => collector.add_text(text),
        }
        Ok(())
    })?;
    Ok(collector)
}

/// The worksheets that hold something, by name.
fn filled_worksheets(
    file: &File,
    includes_hidden: bool,
) -> Fallible<IndexMap<String, StoredWorksheet>> {
    let CellCollector { mut worksheets, hidden_worksheets, .. } = collect_cells(file)?;
    worksheets.retain(|name, sheet| {
        !sheet.cells.is_empty() && (includes_hidden || !hidden_worksheets.contains(name))
    });
    Ok(worksheets)
}

/// The names of the visible worksheets that hold something.
pub fn worksheet_names(file: &File) -> Fallible<Vec<String>> {
    Ok(filled_worksheets(file, false)?.into_keys().collect())
}

/// Reads the `wanted` worksheets. A hidden one is read only if it is asked for by name.
pub fn read(
    file: &File,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<Worksheet>> {
    let mut worksheets = filled_worksheets(file, is_by_name(wanted))?;
    let names: Vec<String> = worksheets.keys().cloned().collect();
    let chosen = choose_lists(file, &names, wanted, diagnostics)?.iter();
    let read = |name: &String| {
        workbook::worksheet(file, name, worksheets.swap_remove(name).unwrap_or_default())
    };
    chosen.map(read).collect()
}
