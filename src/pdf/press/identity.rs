//! What makes a file PDF/X-1a: the boxes of its pages, its output intent and its information.

use std::io;

use pdf_writer::types::{OutputIntentSubtype, TrappingStatus};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Date, Filter, Name, Ref, TextStr};
use time::OffsetDateTime;

use super::content::StoredContent;
use super::file::FileWriter;
use super::job::PressJob;
use crate::paint::deflate;
use crate::sheet::Page;
use crate::units::{Mm, Rect};

const STANDARD: &str = "PDF/X-1a:2003";

/// An area of a page in points, with y upwards.
fn page_box(area: Rect, page: &Page) -> pdf_writer::Rect {
    let points = |length: Mm| ((length.points() * 1e3).round() / 1e3) as f32;
    let top = page.size.height;
    pdf_writer::Rect::new(
        points(area.x),
        points(top - area.bottom()),
        points(area.right()),
        points(top - area.y),
    )
}

fn date(time: OffsetDateTime) -> Date {
    let day = Date::new(time.year() as u16).month(time.month().into()).day(time.day());
    day.hour(time.hour())
        .minute(time.minute())
        .second(time.second())
        .utc_offset_hour(0)
        .utc_offset_minute(0)
}

/// Writes the pages, and returns the id of their list.
fn write_pages(
    job: &PressJob,
    contents: &[StoredContent],
    file: &mut FileWriter,
) -> io::Result<Ref> {
    let list = file.new_id();
    let mut ids = Vec::new();
    for &index in job.order {
        let page = &job.pages[index].page;
        let whole = page_box(page.size.at_origin(), page);
        let id = file.new_id();
        file.put_with(id, |object| {
            let mut writer = object.page(id);
            writer.parent(list).media_box(whole).bleed_box(whole);
            writer.trim_box(page.trim.map_or(whole, |trim| page_box(trim, page)));
            writer
                .contents(contents[index].operations)
                .pair(Name(b"Resources"), contents[index].resources);
        })?;
        ids.push(id);
    }
    file.put_with(list, |object| {
        object.pages(list).count(ids.len() as i32).kids(ids);
    })?;
    Ok(list)
}

/// Ends the file. `contents` are those of the job's pages.
pub fn finish(job: &PressJob, contents: &[StoredContent], mut file: FileWriter) -> io::Result<()> {
    const ZLIB_LEVEL: u32 = 4;
    const INKS: i32 = 4;
    let pages = write_pages(job, contents, &mut file)?;
    let profile = file.new_id();
    let catalog = file.new_id();
    let info = file.new_id();
    file.put_with(profile, |object| {
        object
            .icc_profile(profile, &deflate(&job.press.icc, ZLIB_LEVEL))
            .n(INKS)
            .filter(Filter::FlateDecode);
    })?;
    file.put_with(catalog, |object| {
        let mut catalog = object.indirect(catalog).start::<Catalog>();
        catalog.pages(pages);
        let mut intents = catalog.output_intents();
        let mut intent = intents.push();
        intent.subtype(OutputIntentSubtype::PDFX).dest_output_profile(profile);
        intent
            .output_condition_identifier(TextStr(job.press.condition))
            .info(TextStr(&job.press.description));
    })?;
    file.put_with(info, |object| {
        let mut info = object.indirect(info).start::<DocumentInfo>();
        info.title(TextStr(&job.title)).creator(TextStr(env!("CARGO_PKG_NAME")));
        info.creation_date(date(job.time)).modified_date(date(job.time));
        info.trapped(TrappingStatus::NotTrapped).pair(Name(b"GTS_PDFXVersion"), TextStr(STANDARD));
    })?;
    file.finish(catalog, info)
}
