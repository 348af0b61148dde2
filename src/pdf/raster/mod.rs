//! A PDF whose faces are bitmaps, built with printpdf.

mod content;
mod fonts;
mod images;
mod text;
mod tidy;

use std::collections::HashMap;

use printpdf::{PageAnnotId, PageAnnotation, PdfDocument, PdfPage, PdfSaveOptions};

use crate::kit::Kit;
use crate::paint::{Bitmap, PaintPlan};
use content::PageContent;
use fonts::Type3Fonts;
use images::ImageId;

/// `bitmaps` are those of the plan's patches, in the same order.
pub fn document(
    kit: &Kit,
    plan: &PaintPlan,
    bitmaps: Vec<Bitmap>,
) -> lopdf::Result<lopdf::Document> {
    let mut document = PdfDocument::new(&kit.title);
    let objects = &mut document.resources.xobjects.map;
    let mut insets = HashMap::new();
    for (index, mut bitmap) in bitmaps.into_iter().enumerate() {
        if let Some(mut inset) = bitmap.inset.take() {
            objects.insert(ImageId::Inset(index).name(), images::inset_object(&mut inset));
            insets.insert(index, inset);
        }
        objects.insert(ImageId::Patch(index).name(), images::object(bitmap));
    }
    let mut fonts = Type3Fonts::default();
    let mut images_by_page = Vec::new();
    for (index, page) in kit.pages.iter().enumerate() {
        let content = PageContent::of(page, plan, &insets, &mut fonts);
        let width = printpdf::Mm(page.size.width.0 as f32);
        let height = printpdf::Mm(page.size.height.0 as f32);
        document.pages.push(PdfPage::new(width, height, content.operations));
        images_by_page.push(content.images);
        for name in &page.bookmarks {
            add_bookmark(&mut document, name, index + 1);
        }
    }

    let options = PdfSaveOptions {
        optimize: false,
        // `secure` would drop the text operators, which printpdf has no names for.
        secure: false,
        image_optimization: None,
        ..PdfSaveOptions::default()
    };
    let mut file = document.to_lopdf_document(&options, &mut Vec::new());
    drop(document);
    let fonts = fonts.embed(&mut file);
    tidy::set_page_resources(&mut file, &images_by_page, fonts)?;
    tidy::set_identity(&mut file, &kit.title)?;
    Ok(file)
}

/// printpdf's own ids for bookmarks come from a counter that the whole process shares, which would
/// make a file depend on those written before it.
fn add_bookmark(document: &mut PdfDocument, name: &str, page_number: usize) {
    let bookmarks = &mut document.bookmarks.map;
    let id = PageAnnotId(format!("{:06}", bookmarks.len()));
    bookmarks.insert(id, PageAnnotation { name: name.to_owned(), page: page_number });
}
