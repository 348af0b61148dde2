//! A kit's pages into a PDF file: of bitmaps with printpdf, or of shapes with krilla. lopdf then
//! adds what neither of them can write.

mod imported;
pub mod press;
mod printing;
mod raster;
mod vector;

use std::io::{self, Write};

use crate::game::PrintSettings;
use crate::kit::Kit;
use crate::paint::{self, ArtCoding, PaintMode, PaintPlan, Progress};
use crate::sheet::Page;

/// Draws the kit's faces, and writes its pages.
pub fn write(
    kit: &Kit,
    print: &PrintSettings,
    coding: ArtCoding,
    progress: &dyn Progress,
    out: &mut impl Write,
) -> io::Result<()> {
    let mode = if print.flatten {
        PaintMode::Flat
    } else if print.vector {
        PaintMode::Vector
    } else {
        PaintMode::Layered
    };
    let plan = PaintPlan::new(kit.pages.iter().flat_map(Page::placements), print.dpi, mode);
    let mut file = match mode {
        PaintMode::Vector => {
            vector::document(kit, &plan, paint::vector_patches(&plan, coding, progress)?)?
        }
        PaintMode::Layered | PaintMode::Flat => {
            let bitmaps = paint::bitmaps(&plan, coding, progress)?;
            raster::document(kit, &plan, bitmaps).map_err(io::Error::other)?
        }
    };
    imported::add_pages(&mut file, kit).map_err(io::Error::other)?;
    printing::set_preferences(&mut file, kit).map_err(io::Error::other)?;
    printing::set_boxes(&mut file, kit).map_err(io::Error::other)?;
    file.save_to(out)
}
