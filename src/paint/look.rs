//! The look of a face: a digest of its pixels.
//!
//! Two faces print alike if they have the same look, however differently their SVG is written.
//! Print records store looks, so a change to this file changes the look of every printed card.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::flatten::Flattener;
use super::grid::dpi_within;
use super::plan::PaintMode;
use crate::cache;
use crate::face::Face;
use crate::memo::Digest;
use crate::sheet::Placement;
use crate::units::Mm;

/// The resolution at which faces are compared.
const DPI: u32 = 150;
/// A face whose longer side would have more pixels than this is compared at a lower resolution.
const MOST_PIXELS: u32 = 4096;

fn cache_key(face: &Face) -> (&'static str, Digest) {
    ("look", face.digest)
}

/// A face that cannot be drawn has its own digest as its look, and so is like no other.
fn look_of(placement: &Placement, flattener: &Flattener) -> Digest {
    let face = &placement.face;
    let Some(image) = flattener.draw(placement) else { return face.digest };
    let size = face.size;
    let pixels = image.digest();
    let facts =
        format!("{:.2} {:.2} {} {pixels}", size.width.0, size.height.0, face.shape.identity());
    let look = Digest::of_bytes(facts.as_bytes());
    cache::put(&cache_key(face), &look);
    look
}

/// Draws each different face once, and returns its look under the face's own digest.
pub fn looks<'a>(faces: impl Iterator<Item = &'a Arc<Face>>) -> HashMap<Digest, Digest> {
    let mut seen = HashSet::new();
    let mut looks = HashMap::new();
    let mut by_dpi = BTreeMap::<u32, Vec<Placement>>::new();
    for face in faces.filter(|face| seen.insert(face.digest)) {
        if let Some(look) = cache::get(&cache_key(face)) {
            looks.insert(face.digest, look);
        } else {
            let dpi = dpi_within(face.size, DPI, MOST_PIXELS);
            by_dpi.entry(dpi).or_default().push(Placement::alone(face, Mm::ZERO));
        }
    }
    for (dpi, placements) in by_dpi {
        let flattener = Flattener::new(placements.iter(), dpi, PaintMode::Flat);
        let keyed_look =
            |placement: &Placement| (placement.face.digest, look_of(placement, &flattener));
        looks.par_extend(placements.par_iter().map(keyed_look));
    }
    looks
}

/// A digest for each face, equal for those that print alike. Nothing is drawn if they are all one
/// and the same face.
pub fn tell_apart(faces: &[Arc<Face>]) -> Vec<Digest> {
    if faces.iter().all(|face| face.digest == faces[0].digest) {
        return faces.iter().map(|face| face.digest).collect();
    }
    let looks = looks(faces.iter());
    faces.iter().map(|face| looks[&face.digest]).collect()
}
