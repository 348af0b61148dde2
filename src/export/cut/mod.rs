//! `export cut`: the sheets to print, and for each different one the lines to cut and to score.

mod dxf;
mod svg;

use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::sink::Sink;
use crate::diag::{Fallible, csv_text};
use crate::kit::CutterKit;
use crate::paint;
use crate::pdf;
use crate::sheet::{Machine, Page, PageItem, Rotation, cut_file_name};
use crate::units::{Point, Rect, Size, rounded};

/// Writes `NAME.pdf`, the cut files, and `sheets.csv`, which says which file cuts which page.
pub fn write(catalogue: &Catalogue, machine: Machine, name: &str, sink: &dyn Sink) -> Fallible<()> {
    let Some(cutter_kit) = catalogue.cutter_kit.as_ref().filter(|it| !it.sheets.is_empty()) else {
        return Ok(());
    };
    let CutterKit { kit, page, sheets, cut_files, .. } = cutter_kit;
    let print = &catalogue.print;
    sink.put_with(&format!("{name}.pdf"), &|mut out| {
        pdf::write(kit, print, print.quality.into(), sink, &mut out)
    })?;
    for (index, paths) in cut_files.iter().enumerate() {
        let stem = cut_file_name(index);
        sink.put(&format!("{stem}.svg"), svg::document(paths, *page).as_bytes())?;
        sink.put(&format!("{stem}.dxf"), dxf::document(paths, *page).as_bytes())?;
    }
    let mut rows = vec![["page", "cut_file", "width_mm", "height_mm"].map(str::to_owned).to_vec()];
    for sheet in sheets {
        let Size { width, height } = sheet.printed_area.size();
        rows.push(vec![
            (sheet.page + 1).to_string(),
            cut_file_name(sheet.cut_file),
            rounded(width.0, 2),
            rounded(height.0, 2),
        ]);
    }
    sink.put("sheets.csv", csv_text(rows).as_bytes())?;

    // A Cricut's own program must do the printing, since it adds the marks. It takes no PDF.
    if machine == Machine::Cricut {
        sink.expect(sheets.len());
        sheets.par_iter().try_for_each(|sheet| {
            let picture =
                paint::page(&cropped(&kit.pages[sheet.page], sheet.printed_area), print.dpi);
            let png = picture.and_then(|picture| picture.png(Some(print.dpi)));
            sink.step();
            sink.put_picture(&format!("page-{}.png", sheet.page + 1), png.as_deref())
        })?;
    }
    Ok(())
}

/// One area of a page, as a page of its own.
fn cropped(page: &Page, area: Rect) -> Page {
    let items: Vec<PageItem> = page.items.clone();
    let mut part = Page { items, ..Page::new(area.size(), area.size().at_origin(), String::new()) };
    part.place_all(Rotation::None, Point::default().minus(area.corner()));
    part
}
