//! A PDF/X-1a:2003 file. printpdf's own mode for that does not conform, and lopdf holds a whole file
//! in memory, so this one is written with pdf-writer, an object at a time.

mod content;
mod file;
mod glyphs;
mod identity;
mod images;
mod job;

use std::collections::BTreeMap;
use std::io::{self, Write};

use indexmap::IndexMap;
use pdf_writer::Content;

use crate::memo::Digest;
use crate::paint::Progress;
use crate::press::{ColourArea, SplitFace};
use content::PageWriter;
use file::FileWriter;
use glyphs::GlyphForms;

pub use job::{PressJob, PressPage};

/// The main colours of each of a job's pages, each with the area that it covers.
pub type PageColours = Vec<Vec<ColourArea>>;

/// Each different face of a job, by the digest of its placement.
fn split_faces(job: &PressJob) -> IndexMap<Digest, SplitFace> {
    let mut placements = IndexMap::new();
    for placement in job.pages.iter().flat_map(|side| side.page.placements()) {
        placements.insert(placement.digest(), placement);
    }
    let split = |(digest, placement)| (digest, SplitFace::of(placement, job.press));
    placements.into_iter().map(split).collect()
}

/// Writes the file, and returns the colours that its pages have before they are separated.
pub fn write(
    job: &PressJob,
    progress: &dyn Progress,
    out: &mut dyn Write,
) -> io::Result<PageColours> {
    let faces = split_faces(job);
    let bases = faces.values().map(|face| (face.base.digest(), &face.base)).collect();

    let mut file = FileWriter::new(out)?;
    let images = images::write_images(&bases, job, progress, &mut file)?;
    let mut glyphs = GlyphForms::default();
    let mut contents = Vec::new();
    let mut colours = Vec::new();
    for page in job.pages {
        let writer = PageWriter {
            faces: &faces,
            images: &images,
            press: job.press,
            glyphs: &mut glyphs,
            file: &mut file,
            content: Content::new(),
            shown: BTreeMap::new(),
        };
        contents.push(writer.write(page)?);
        let mut page_colours = Vec::new();
        for placement in page.page.placements() {
            let face = &faces[&placement.digest()];
            page_colours.extend_from_slice(&images[&face.base.digest()].colours);
            page_colours.extend_from_slice(&face.text_colours);
        }
        colours.push(page_colours);
    }
    glyphs.write(&mut file)?;
    identity::finish(job, &contents, file)?;
    Ok(colours)
}
