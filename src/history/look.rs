//! Whether two pieces print alike is decided by their pixels, so an edit that changes only how a
//! template is written costs no paper.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::Edition;
use crate::face::Face;
use crate::memo::Digest;
use crate::paint::{Flattener, Style, dpi_within};
use crate::sheet::Placement;
use crate::units::Mm;

// Print records hold looks, so a change to anything in this file marks every card as changed.
const DPI: u32 = 150;
const MOST_PIXELS: u32 = 4096;

fn drawn(pictures: &[Placement], dpi: u32) -> Vec<(Digest, Digest)> {
    let flattener = Flattener::new(pictures.iter(), dpi, Style::Flat);
    let look = |picture: &Placement| {
        let Face { digest, size, shape, .. } = &*picture.face;
        let pixels = flattener.draw(picture).map_or(*digest, |flat| flat.digest());
        let facts = format!("{:.2} {:.2} {} {pixels}", size.width.0, size.height.0, shape.name());
        (*digest, Digest::of_bytes(facts.as_bytes()))
    };
    pictures.par_iter().map(look).collect()
}

/// Gives each item that has faces its look. A face that both editions share need not be drawn.
pub fn settle(old: &mut Edition, new: &mut Edition) {
    let digests = |edition: &Edition| -> HashSet<Digest> {
        edition.items.iter().flat_map(|item| &item.faces).map(|face| face.digest).collect()
    };
    let mut known: HashSet<Digest> = &digests(old) & &digests(new);
    let mut by_dpi = BTreeMap::<u32, Vec<Placement>>::new();
    let faces = old.items.iter().chain(&new.items).flat_map(|item| &item.faces);
    for face in faces.filter(|face| known.insert(face.digest)) {
        let dpi = dpi_within(face.size, DPI, MOST_PIXELS);
        by_dpi.entry(dpi).or_default().push(Placement::alone(face, Mm::ZERO));
    }
    let looks: HashMap<Digest, Digest> =
        by_dpi.iter().flat_map(|(dpi, own)| drawn(own, *dpi)).collect();
    for item in old.items.iter_mut().chain(&mut new.items).filter(|item| !item.faces.is_empty()) {
        let faces = std::mem::take(&mut item.faces);
        let all =
            faces.iter().map(|face| looks.get(&face.digest).unwrap_or(&face.digest).to_string());
        item.look = Some(Digest::of_bytes(all.collect::<String>().as_bytes()));
    }
}
