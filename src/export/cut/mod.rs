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
use crate::sheet::{Machine, Page, Rotation, cut_file_name};
use crate::units::{Point, Rect, Size, rounded};

/// Writes `NAME.pdf`, the cut files, and `sheets.csv`, which says which file cuts which page.
pub fn write(catalogue: &Catalogue, machine: Machine, name: &str, sink: &dyn Sink) -> Fallible<()> {
    let Some(cutter_kit) = &catalogue.cutter_kit else { return Ok(()) };
    let CutterKit { kit, page, sheets, cut_files } = cutter_kit;
    if sheets.is_empty() {
        return Ok(());
    }
    let print = &catalogue.print;
    sink.put_with(&format!("{name}.pdf"), &|mut out| {
        pdf::write(kit, print, print.quality.into(), sink, &mut out)
    })?;
    for (index, paths) in cut_files.iter().enumerate() {
        let stem = cut_file_name(index);
        sink.put(&format!("{stem}.svg"), svg::document(paths, *page).as_bytes())?;
        sink.put(&format!("{stem}.dxf"), dxf::document(paths, *page).as_bytes())?;
    }
    sink.put("sheets.csv", sheet_list(cutter_kit).as_bytes())?;

    // A Cricut's own program must do the printing, since it adds the marks. It takes no PDF.
    if machine == Machine::Cricut {
        write_pngs(cutter_kit, print.dpi, sink)?;
    }
    Ok(())
}

/// The text of `sheets.csv`.
fn sheet_list(cutter_kit: &CutterKit) -> String {
    const COLUMNS: [&str; 4] = ["page", "cut_file", "width_mm", "height_mm"];
    const DECIMALS: usize = 2;
    let mut rows = vec![COLUMNS.map(str::to_owned).to_vec()];
    for sheet in &cutter_kit.sheets {
        let Size { width, height } = sheet.printed_area.size();
        rows.push(vec![
            (sheet.page + 1).to_string(),
            cut_file_name(sheet.cut_file),
            rounded(width.0, DECIMALS),
            rounded(height.0, DECIMALS),
        ]);
    }
    csv_text(rows)
}

/// Writes the printed area of each sheet's front as `page-N.png`.
fn write_pngs(cutter_kit: &CutterKit, dpi: u32, sink: &dyn Sink) -> Fallible<()> {
    let CutterKit { kit, sheets, .. } = cutter_kit;
    sink.expect(sheets.len());
    sheets.par_iter().try_for_each(|sheet| {
        let page = cropped(&kit.pages[sheet.page], sheet.printed_area);
        let png = paint::page(&page, dpi).and_then(|picture| picture.png(Some(dpi)));
        sink.step();
        sink.put_picture(&format!("page-{}.png", sheet.page + 1), png.as_deref())
    })
}

/// One area of a page, as a page of its own.
fn cropped(page: &Page, area: Rect) -> Page {
    let mut part = Page::new(area.size(), area.size().at_origin(), String::new());
    part.items = page.items.clone();
    part.place_all(Rotation::None, Point::default().minus(area.corner()));
    part
}
