//! Finds the pictures of an XLSX file, each as its path within the file.

use std::collections::{BTreeMap, HashMap};

use super::package::{Package, XmlStep, attribute};
use crate::diag::Fallible;
use crate::load::list::workbook::CellAddress;

const METADATA: &str = "xl/metadata.xml";
const RICH_VALUE_LINKS: &str = "xl/richData/richValueRel.xml";
const PICTURE_KEY: &str = "_rvRel:LocalImageIdentifier";

/// For each kind of rich value, which of its values is a picture's number, if any is.
fn picture_positions(package: &mut Package) -> Fallible<Vec<Option<usize>>> {
    let mut positions = Vec::new();
    let mut keys = Vec::new();
    package.walk("xl/richData/rdrichvaluestructure.xml", |step| match step {
        XmlStep::Start("k", key) => keys.push(attribute(key, "n").unwrap_or_default()),
        XmlStep::End("s") => positions.push(keys.drain(..).position(|key| key == PICTURE_KEY)),
        _ => {}
    })?;
    Ok(positions)
}

/// The number of each rich value's picture, if it has one.
fn picture_numbers(package: &mut Package) -> Fallible<Vec<Option<usize>>> {
    let positions = picture_positions(package)?;
    let mut numbers = Vec::new();
    let mut position = None;
    let mut values: Vec<String> = Vec::new();
    package.walk("xl/richData/rdrichvalue.xml", |step| match step {
        XmlStep::Start("rv", element) => {
            position = attribute(element, "s").and_then(|kind| *item(&positions, &kind)?);
            values.clear();
        }
        XmlStep::Start("v", _) => values.push(String::new()),
        XmlStep::Text(text) => {
            if let Some(value) = values.last_mut() {
                *value += text.trim();
            }
        }
        XmlStep::End("rv") => numbers.push(position.and_then(|at| values.get(at)?.parse().ok())),
        _ => {}
    })?;
    Ok(numbers)
}

/// The item at an index that is given as text.
fn item<'a, T>(items: &'a [T], index: &str) -> Option<&'a T> {
    items.get(index.parse::<usize>().ok()?)
}

/// The pictures that Excel has placed in cells, by a cell's `vm` attribute.
///
/// `vm` counts the workbook's value metadata from 1. That leads to a rich value, which holds the
/// number of a link to the picture.
pub fn in_cells(package: &mut Package) -> Fallible<HashMap<usize, String>> {
    let mut metadata = Vec::new();
    let mut is_about_values = false;
    package.walk(METADATA, |step| match step {
        XmlStep::Start("valueMetadata", _) => is_about_values = true,
        XmlStep::Start("rc", record) if is_about_values => metadata.extend(attribute(record, "v")),
        _ => {}
    })?;
    let rich_values = package.attributes(METADATA, "rvb", "i")?;
    let numbers = picture_numbers(package)?;
    let link_ids = package.attributes(RICH_VALUE_LINKS, "rel", "id")?;
    let links = package.links(RICH_VALUE_LINKS)?;
    let picture_of = |record: &String| {
        let rich_value = item(&rich_values, record)?;
        let number = (*item(&numbers, rich_value)?)?;
        links.get(link_ids.get(number)?).cloned()
    };
    let mut pictures = HashMap::new();
    for (vm, record) in (1..).zip(&metadata) {
        if let Some(picture) = picture_of(record) {
            pictures.insert(vm, picture);
        }
    }
    Ok(pictures)
}

/// The pictures of a worksheet's drawing, by the cell in which each has its top left corner. Google
/// Sheets saves the pictures in its cells like this.
pub fn over_cells(package: &mut Package, drawing: &str) -> Fallible<BTreeMap<CellAddress, String>> {
    let links = package.links(drawing)?;
    let mut pictures = BTreeMap::new();
    let mut anchor = None;
    let mut cell = CellAddress::default();
    let mut last_number = 0;
    package.walk(drawing, |step| match step {
        XmlStep::Text(text) => last_number = text.trim().parse().unwrap_or(last_number),
        XmlStep::End("col") => cell.column = last_number,
        XmlStep::End("row") => cell.row = last_number,
        XmlStep::End("from") => anchor = Some(cell),
        XmlStep::Start("blip", blip) => {
            let path = attribute(blip, "embed").and_then(|id| links.get(&id).cloned());
            pictures.extend(anchor.take().zip(path));
        }
        _ => {}
    })?;
    Ok(pictures)
}
