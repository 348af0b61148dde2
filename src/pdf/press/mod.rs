//! A PDF/X-1a:2003 file. printpdf's own mode for that does not conform, and lopdf holds a whole file
//! in memory, so this one is written with pdf-writer, an object at a time.

mod content;
mod file;
mod identity;
mod images;
mod job;

use std::collections::BTreeMap;
use std::io::{self, Write};

use indexmap::IndexMap;
use pdf_writer::Content;

use crate::memo::Digest;
use crate::paint::{Progress, Rgb};
use crate::press::SplitFace;
use crate::sheet::Placement;
use content::{Glyphs, PageWriter};
use file::FileWriter;

pub use job::{PressJob, PressPage};

/// The main colours of each of a job's pages, each with the area that it covers.
pub type PageColours = Vec<Vec<(Rgb, f64)>>;

/// Writes the file, and returns the colours that its pages have before they are separated.
pub fn write(
    job: &PressJob,
    progress: &dyn Progress,
    out: &mut dyn Write,
) -> io::Result<PageColours> {
    let placements = job.pages.iter().flat_map(|it| it.page.placements());
    let placements: IndexMap<Digest, &Placement> = placements.map(|it| (it.digest(), it)).collect();
    let faces: IndexMap<Digest, SplitFace> =
        placements.into_iter().map(|(digest, it)| (digest, SplitFace::of(it, job.press))).collect();
    let bases = faces.values().map(|face| (face.base.digest(), &face.base)).collect();

    let mut file = FileWriter::new(out)?;
    let images = images::write_images(&bases, job, progress, &mut file)?;
    let mut glyphs = Glyphs::default();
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
        let of_face = |placement: &Placement| {
            let face = &faces[&placement.digest()];
            images[&face.base.digest()].colours.iter().chain(&face.text_colours).copied()
        };
        colours.push(page.page.placements().flat_map(of_face).collect());
    }
    glyphs.write(&mut file)?;
    identity::finish(job, &contents, file)?;
    Ok(colours)
}
