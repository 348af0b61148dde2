//! Pages into a PDF. printpdf builds it, and lopdf mends what printpdf gets wrong or lacks.

mod content;
mod finish;
mod fonts;
mod images;
mod vector;

use std::io::{self, Write};

use printpdf::{PdfDocument, PdfPage, PdfSaveOptions};

use crate::game::PrintSettings;
use crate::kit::Kit;
use crate::paint::{self, Bitmap, PaintMode, PaintPlan, Progress};
use crate::sheet::Page;
use content::Content;
use fonts::Fonts;

/// Draws the pages, and writes them.
pub fn write(
    kit: &Kit,
    print: &PrintSettings,
    progress: &dyn Progress,
    out: &mut impl Write,
) -> io::Result<()> {
    let style = match print {
        PrintSettings { flatten: true, .. } => PaintMode::Flat,
        PrintSettings { vector: true, .. } => PaintMode::Vector,
        _ => PaintMode::Layered,
    };
    let plan = PaintPlan::new(kit.pages.iter().flat_map(Page::pictures), print.dpi, style);
    let mut file = match style {
        PaintMode::Vector => vector::document(kit, &plan, paint::shapes(&plan, progress)?)?,
        _ => raster(kit, &plan, paint::bitmaps(&plan, progress)?).map_err(io::Error::other)?,
    };
    finish::set_preferences(&mut file, kit).map_err(io::Error::other)?;
    finish::set_boxes(&mut file, kit).map_err(io::Error::other)?;
    file.save_to(out)
}

/// `bitmaps` are those of the plan's plates, in order.
fn raster(kit: &Kit, plan: &PaintPlan, bitmaps: Vec<Bitmap>) -> lopdf::Result<lopdf::Document> {
    let mut document = PdfDocument::new(&kit.title);
    for (plate, bitmap) in bitmaps.into_iter().enumerate() {
        document.resources.xobjects.map.insert(images::id(plate), images::object(bitmap));
    }
    let mut fonts = Fonts::default();
    let mut plates_by_page = Vec::new();
    for (number, page) in kit.pages.iter().enumerate() {
        let content = Content::of(page, plan, &mut fonts);
        document.pages.push(PdfPage::new(
            printpdf::Mm(page.size.width.0 as f32),
            printpdf::Mm(page.size.height.0 as f32),
            content.ops,
        ));
        plates_by_page.push(content.plates);
        // printpdf's own ids come from a counter that the whole process shares.
        for name in &page.bookmarks {
            let id = printpdf::PageAnnotId(format!("{:06}", document.bookmarks.map.len()));
            document
                .bookmarks
                .map
                .insert(id, printpdf::PageAnnotation { name: name.clone(), page: number + 1 });
        }
    }
    // `secure` would drop the text operators, which printpdf has no names for.
    let options = PdfSaveOptions {
        optimize: false,
        secure: false,
        image_optimization: None,
        ..PdfSaveOptions::default()
    };
    let mut file = document.to_lopdf_document(&options, &mut Vec::new());
    drop(document);
    let fonts = fonts.embed(&mut file);
    finish::finish(&mut file, kit, &plates_by_page, fonts)?;
    Ok(file)
}
