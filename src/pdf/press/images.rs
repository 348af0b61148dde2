//! The bitmaps of a file for a press.

use std::collections::HashMap;
use std::io;

use indexmap::IndexMap;
use pdf_writer::types::Predictor;
use pdf_writer::{Chunk, Filter, Finish, Name, Ref};
use rayon::prelude::*;

use super::file::FileWriter;
use super::job::PressJob;
use crate::memo::Digest;
use crate::paint::{Flattener, PaintMode, Progress, deflate, too_large, up_filtered};
use crate::press::{ColourArea, Plates};
use crate::sheet::Placement;
use crate::units::Rect;

/// A bitmap that is in the file.
pub struct StoredImage {
    pub id: Ref,
    /// Where the bitmap lies on the piece.
    pub bounds: Rect,
    /// Its main colours, before they were separated.
    pub colours: Vec<ColourArea>,
}

/// An image object. It is lossless, since JPEG would move inks past their limit.
fn image_object(id: Ref, plates: &Plates) -> Chunk {
    const QUICKEST_USEFUL_LEVEL: u32 = 2;
    const INKS: i32 = 4;
    let rows = up_filtered(plates.inks.as_flattened(), plates.width as usize * INKS as usize);
    let samples = deflate(&rows, QUICKEST_USEFUL_LEVEL);
    let mut chunk = Chunk::new();
    let mut image = chunk.image_xobject(id, &samples);
    image.width(plates.width as i32).height(plates.height as i32).bits_per_component(8);
    image.color_space_name(Name(b"DeviceCMYK"));
    image.filter(Filter::FlateDecode);
    image.decode_parms().predictor(Predictor::PngOptimum).colors(INKS).columns(plates.width as i32);
    image.finish();
    chunk
}

/// Draws, separates and writes each different bitmap. Only a few are held at a time.
pub fn write_images(
    bases: &IndexMap<Digest, &Placement>,
    job: &PressJob,
    progress: &dyn Progress,
    file: &mut FileWriter,
) -> io::Result<HashMap<Digest, StoredImage>> {
    const AT_ONCE_PER_THREAD: usize = 4;
    let flattener = Flattener::new(bases.values().copied(), job.dpi, PaintMode::Layered);
    let numbered: Vec<_> =
        bases.iter().map(|(digest, base)| (*digest, *base, file.new_id())).collect();
    let mut images = HashMap::new();
    progress.expect(numbered.len());
    for batch in numbered.chunks(rayon::current_num_threads() * AT_ONCE_PER_THREAD) {
        let draw = |&(digest, base, id): &(Digest, &Placement, Ref)| {
            let plates = Plates::of(base, &flattener, job.dpi, job.press)?;
            let object = image_object(id, &plates);
            progress.step();
            let colours = plates.colours.into_main_colours();
            Some((digest, StoredImage { id, bounds: plates.bounds, colours }, object))
        };
        let drawn: Option<Vec<_>> = batch.par_iter().with_max_len(1).map(draw).collect();
        for (digest, image, object) in drawn.ok_or_else(too_large)? {
            file.put(image.id, &object)?;
            images.insert(digest, image);
        }
    }
    Ok(images)
}
