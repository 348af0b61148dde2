//! A PDF of shapes and real text, built with krilla.

mod convert;
mod faces;
mod text;

use std::io;

use krilla::destination::XyzDestination;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings, geom};
use rayon::prelude::*;

use crate::kit::Kit;
use crate::paint::{PaintPlan, VectorPatch, deflate};
use crate::sheet::{Page, PageItem};
use crate::units::Mm;
use faces::FaceWriter;

/// `patches` are those of the plan, in the same order.
pub fn document(
    kit: &Kit,
    plan: &PaintPlan,
    patches: Vec<VectorPatch>,
) -> io::Result<lopdf::Document> {
    // krilla writes on one thread. Meanwhile the others test the art that went in undecoded.
    let bytes = rayon::in_place_scope(|scope| {
        scope.spawn(|_| plan.test_art());
        file_bytes(kit, FaceWriter::new(plan, patches))
    })?;
    let mut file = lopdf::Document::load_mem(&bytes).map_err(io::Error::other)?;
    compress_streams(&mut file);
    Ok(file)
}

/// Compresses the streams that krilla has left plain, on every thread.
fn compress_streams(file: &mut lopdf::Document) {
    const ZLIB_LEVEL: u32 = 6;
    file.objects.par_iter_mut().for_each(|(_, object)| {
        if let Ok(stream) = object.as_stream_mut()
            && !stream.dict.has(b"Filter")
        {
            stream.dict.set("Filter", "FlateDecode");
            stream.set_content(deflate(&stream.content, ZLIB_LEVEL));
        }
    });
}

fn file_bytes(kit: &Kit, mut faces: FaceWriter) -> io::Result<Vec<u8>> {
    let mut document = Document::new_with(SerializeSettings {
        compress_content_streams: false,
        enable_tagging: false,
        xmp_metadata: false,
        ..SerializeSettings::default()
    });
    let creator = env!("CARGO_PKG_NAME").to_owned();
    document.set_metadata(Metadata::new().title(kit.title.clone()).creator(creator));

    let mut bookmarks = Outline::new();
    for (index, page) in kit.pages.iter().enumerate() {
        add_page(&mut document, page, &mut faces)?;
        for name in &page.bookmarks {
            let top = XyzDestination::new(index, geom::Point::from_xy(0.0, 0.0));
            bookmarks.push_child(OutlineNode::new(name.clone(), top));
        }
    }
    if kit.pages.iter().any(|page| !page.bookmarks.is_empty()) {
        document.set_outline(bookmarks);
    }
    document.finish().map_err(|error| io::Error::other(format!("{error:?}; try without --vector")))
}

fn add_page(document: &mut Document, page: &Page, faces: &mut FaceWriter) -> io::Result<()> {
    let width = page.size.width.points() as f32;
    let height = page.size.height.points() as f32;
    let settings = PageSettings::from_wh(width, height)
        .ok_or_else(|| io::Error::other("a page has no size"))?;
    let mut pdf_page = document.start_page_with(settings);
    let mut surface = pdf_page.surface();
    let points_per_mm = Mm(1.0).points() as f32;
    surface.push_transform(&geom::Transform::from_scale(points_per_mm, points_per_mm));
    for item in &page.items {
        draw(item, faces, &mut surface);
    }
    surface.pop();
    Ok(())
}

fn draw(item: &PageItem, faces: &mut FaceWriter, surface: &mut Surface) {
    match item {
        PageItem::Picture(placement) => faces.draw(placement, surface),
        PageItem::Text(lettering) => faces.text.draw(lettering, surface),
        // `pdf::imported` adds it to the finished file.
        PageItem::Import(_) => {}
        PageItem::Fill(corners, colour) => {
            surface.set_fill(Some(convert::fill(*colour)));
            if let Some(path) = convert::polyline(corners, true) {
                surface.draw_path(&path);
            }
        }
        PageItem::Line(points, stroke) => {
            surface.set_fill(None);
            surface.set_stroke(Some(convert::stroke(*stroke)));
            let is_closed = points.len() > 2 && points.first() == points.last();
            if let Some(path) = convert::polyline(points, is_closed) {
                surface.draw_path(&path);
            }
            surface.set_stroke(None);
        }
    }
}
