//! Decides which layers are drawn together. Each bitmap, or plate, serves every face that has it.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use resvg::tiny_skia::IntRect;
use svgtypes::Color;

use super::bleed::SAMPLE_DEPTH;
use super::canvas::PixelGrid;
use crate::face::{Content, Face, Layer};
use crate::memo::Digest;
use crate::sheet::Placement;
use crate::units::{Mm, Rect};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Opaque, and as large as the window, so nothing above it can open a seam.
    Base,
    /// Cropped to its layers, and see-through.
    Overlay,
    /// The glyphs of one colour, as one channel.
    Tint(Color),
}

pub struct Plate<'a> {
    pub kind: Kind,
    pub layers: &'a [Layer],
    pub face: &'a Face,
    pub grid: PixelGrid,
    pub area: IntRect,
    /// How many different pictures show it.
    pub uses: usize,
}

impl Plate<'_> {
    /// Where it lies on the piece.
    pub fn bounds(&self) -> Rect {
        self.grid.area_of(self.area)
    }

    pub fn is_photo(&self) -> bool {
        matches!(self.layers, [only] if only.is_photo)
    }
}

pub struct Plan<'a> {
    pub plates: Vec<Plate<'a>>,
    by_picture: HashMap<Digest, Vec<usize>>,
}

/// What makes one layer's pixels the same on two faces.
fn setting(picture: &Placement) -> [u64; 6] {
    let (window, size) = (picture.window, picture.face.size);
    [window.x, window.y, window.width, window.height, size.width, size.height]
        .map(|length| length.0.to_bits())
}

fn key(picture: &Placement) -> Digest {
    Digest::of(&(picture.face.digest, setting(picture)))
}

/// How many layers from the bottom must be drawn as one, so that bleed extends their joint edge.
fn layers_at_edge(picture: &Placement) -> usize {
    let face = &picture.face;
    let reaches_edge = |layer: &Layer| {
        layer.bounds.is_some_and(|bounds| {
            bounds
                .corners()
                .iter()
                .any(|corner| face.shape.depth(face.size, *corner) <= SAMPLE_DEPTH)
        })
    };
    let has_bleed = picture.window.x < Mm::ZERO;
    face.layers
        .iter()
        .rposition(|layer| has_bleed && reaches_edge(layer))
        .map_or(0, |last| last + 1)
}

/// The colours of layers that are all glyphs.
fn tints(layers: &[Layer]) -> Option<Vec<Color>> {
    let mut colours = Vec::new();
    for layer in layers {
        let Content::Glyphs(lettering) = &layer.content else { return None };
        for (_, colour) in &lettering.runs {
            if !colours.contains(colour) {
                colours.push(*colour);
            }
        }
    }
    Some(colours)
}

/// A picture's layers in runs, bottom first. `company` is equal for layers that always appear together.
fn runs<'a>(picture: &'a Placement, company: impl Fn(&Layer) -> Digest) -> Vec<&'a [Layer]> {
    let layers = &picture.face.layers[..];
    let together = |a: &Layer, b: &Layer| company(a) == company(b) && !a.is_photo && !b.is_photo;
    let base =
        layers.chunk_by(together).next().map_or(0, <[Layer]>::len).max(layers_at_edge(picture));
    let (base, rest) = layers.split_at(base);
    // Text alone is cheapest a box at a time, without the blank space between boxes.
    let split = |run: &'a [Layer]| run.chunks(if tints(run).is_some() { 1 } else { run.len() });
    std::iter::once(base).chain(rest.chunk_by(together).flat_map(split)).collect()
}

impl<'a> Plan<'a> {
    /// With `flatten`, each face is one opaque plate.
    pub fn new(pictures: impl Iterator<Item = &'a Placement>, dpi: u32, flatten: bool) -> Plan<'a> {
        let pictures: IndexMap<Digest, &Placement> =
            pictures.map(|picture| (key(picture), picture)).collect();
        let mut users = HashMap::<_, IndexSet<usize>>::new();
        for (number, picture) in pictures.values().enumerate() {
            for layer in &picture.face.layers {
                users.entry((layer.digest, setting(picture))).or_default().insert(number);
            }
        }
        let company: HashMap<_, Digest> =
            users.into_iter().map(|(layer, users)| (layer, Digest::of(users.as_slice()))).collect();

        let mut plates = IndexMap::<Digest, Plate>::new();
        let mut by_picture = HashMap::new();
        for (key, picture) in pictures {
            let (face, grid) = (&*picture.face, PixelGrid::new(picture.face.size, dpi));
            let runs = if flatten {
                vec![&face.layers[..]]
            } else {
                runs(picture, |layer| company[&(layer.digest, setting(picture))])
            };
            let mut own = Vec::new();
            for (number, layers) in
                runs.into_iter().enumerate().filter(|(_, layers)| !layers.is_empty())
            {
                let window = grid.covering(picture.window);
                let (kinds, area) = match tints(layers) {
                    _ if number == 0 => (vec![Kind::Base], window),
                    tints => {
                        let inked = layers
                            .iter()
                            .filter_map(|layer| layer.bounds)
                            .reduce(Rect::union)
                            .and_then(|bounds| grid.covering(bounds));
                        (
                            tints.map_or(vec![Kind::Overlay], |tints| {
                                tints.into_iter().map(Kind::Tint).collect()
                            }),
                            window.zip(inked).and_then(|(window, inked)| window.intersect(&inked)),
                        )
                    }
                };
                let digests: Vec<Digest> = layers.iter().map(|layer| layer.digest).collect();
                for (nth, (kind, area)) in
                    kinds.into_iter().filter_map(|kind| Some((kind, area?))).enumerate()
                {
                    let entry = plates.entry(Digest::of(&(
                        &digests,
                        setting(picture),
                        face.shape,
                        number == 0,
                        nth,
                    )));
                    own.push(entry.index());
                    entry.or_insert(Plate { kind, layers, face, grid, area, uses: 0 }).uses += 1;
                }
            }
            by_picture.insert(key, own);
        }
        Plan { plates: plates.into_values().collect(), by_picture }
    }

    /// The places in `plates` of a picture's plates, bottom first.
    pub fn plates_of(&self, picture: &Placement) -> &[usize] {
        &self.by_picture[&key(picture)]
    }
}
