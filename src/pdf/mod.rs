//! Pages into a PDF. printpdf builds it, and lopdf mends what printpdf gets wrong or lacks.

mod content;
mod finish;
mod fonts;
mod images;
pub mod vector;

use std::io::{self, Write};

use printpdf::{PdfDocument, PdfPage, PdfSaveOptions};

use crate::kit::Kit;
use crate::paint::{Bitmap, Plan};
use content::Content;
use fonts::Fonts;

/// `bitmaps` are those of the plan's plates, in order.
pub fn write(
    kit: &Kit,
    plan: &Plan,
    bitmaps: Vec<Option<Bitmap>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut document = PdfDocument::new(&kit.title);
    for (plate, bitmap) in bitmaps.into_iter().enumerate() {
        let bitmap = bitmap.ok_or_else(|| io::Error::other("a picture is too large to draw"))?;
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
    finish::finish(&mut file, kit, &plates_by_page, fonts).map_err(io::Error::other)?;
    file.save_to(out)
}
