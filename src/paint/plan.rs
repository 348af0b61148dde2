//! Decides which layers are drawn together. Each bitmap, or plate, serves every face that has it.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use resvg::tiny_skia::IntRect;
use svgtypes::Color;

use super::canvas::PixelGrid;
use crate::face::{Face, Layer, LayerContent};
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
    /// One layer, left as shapes or text.
    Shapes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PaintMode {
    Layered,
    /// Each face is one opaque plate.
    Flat,
    /// Only what has to be a bitmap is one.
    Vector,
}
pub struct Patch<'a> {
    pub kind: Kind,
    pub layers: &'a [Layer],
    pub face: &'a Face,
    pub grid: PixelGrid,
    pub area: IntRect,
    /// How many different pictures show it.
    pub uses: usize,
}

impl Patch<'_> {
    /// Where it lies on the piece.
    pub fn bounds(&self) -> Rect {
        self.grid.area_of(self.area)
    }

    pub fn is_photo(&self) -> bool {
        matches!(self.layers, [only] if only.is_photo)
    }
}
pub struct PaintPlan<'a> {
    pub plates: Vec<Patch<'a>>,
    by_picture: HashMap<Digest, Vec<usize>>,
}

/// The colours of layers that are all glyphs.
fn tints(layers: &[Layer]) -> Option<Vec<Color>> {
    let mut colours = Vec::new();
    for layer in layers {
        let LayerContent::Glyphs(lettering) = &layer.content else { return None };
        for (_, colour) in &lettering.runs {
            if !colours.contains(colour) {
                colours.push(*colour);
            }
        }
    }
    Some(colours)
}

/// krilla clips a document to its viewBox, where resvg draws on beyond it.
fn can_stay_shapes(layer: &Layer, window: Rect) -> bool {
    let LayerContent::Svg(fragment) = &layer.content else { return true };
    let is_unclipped = |(view, ink): (Rect, Rect)| {
        let view = view.grown(Mm(0.01));
        view.x <= ink.x.max(window.x)
            && view.y <= ink.y.max(window.y)
            && view.right() >= ink.right().min(window.right())
            && view.bottom() >= ink.bottom().min(window.bottom())
    };
    !fragment.needs_pixels && fragment.view.zip(layer.bounds).is_some_and(is_unclipped)
}

/// A picture's layers in runs, bottom first. `company` is equal for layers that always appear together.
fn runs<'a>(picture: &'a Placement, company: impl Fn(&Layer) -> Digest) -> Vec<&'a [Layer]> {
    let layers = &picture.face.layers[..];
    let together = |a: &Layer, b: &Layer| company(a) == company(b) && !a.is_photo && !b.is_photo;
    let base =
        layers.chunk_by(together).next().map_or(0, <[Layer]>::len).max(picture.layers_at_edge());
    let (base, rest) = layers.split_at(base);
    // Text alone is cheapest a box at a time, without the blank space between boxes.
    let split = |run: &'a [Layer]| run.chunks(if tints(run).is_some() { 1 } else { run.len() });
    std::iter::once(base).chain(rest.chunk_by(together).flat_map(split)).collect()
}

impl<'a> PaintPlan<'a> {
    pub fn new(
        pictures: impl Iterator<Item = &'a Placement>,
        dpi: u32,
        style: PaintMode,
    ) -> PaintPlan<'a> {
        let pictures: IndexMap<Digest, &Placement> =
            pictures.map(|picture| (picture.digest(), picture)).collect();
        let mut users = HashMap::<_, IndexSet<usize>>::new();
        for (number, picture) in
            pictures.values().enumerate().filter(|_| style == PaintMode::Layered)
        {
            for layer in &picture.face.layers {
                users.entry((layer.digest, picture.setting())).or_default().insert(number);
            }
        }
        let company: HashMap<_, Digest> =
            users.into_iter().map(|(layer, users)| (layer, Digest::of(users.as_slice()))).collect();

        let mut plates = IndexMap::<Digest, Patch>::new();
        let mut by_picture = HashMap::new();
        for (key, picture) in pictures {
            let (face, grid) = (&*picture.face, PixelGrid::new(picture.face.size, dpi));
            let runs = match style {
                PaintMode::Layered => {
                    runs(picture, |layer| company[&(layer.digest, picture.setting())])
                }
                PaintMode::Flat => vec![&face.layers[..]],
                PaintMode::Vector => {
                    let (base, rest) = face.layers.split_at(picture.layers_at_edge());
                    std::iter::once(base).chain(rest.chunks(1)).collect()
                }
            };
            let mut own = Vec::new();
            for (number, layers) in
                runs.into_iter().enumerate().filter(|(_, layers)| !layers.is_empty())
            {
                let window = grid.covering(picture.window);
                let kinds = match number {
                    0 => vec![Kind::Base],
                    _ if style == PaintMode::Vector
                        && can_stay_shapes(&layers[0], picture.window) =>
                    {
                        vec![Kind::Shapes]
                    }
                    _ => tints(layers).map_or(vec![Kind::Overlay], |tints| {
                        tints.into_iter().map(Kind::Tint).collect()
                    }),
                };
                let inked = || {
                    let bounds = layers.iter().filter_map(|layer| layer.bounds);
                    window?.intersect(&grid.covering(bounds.reduce(Rect::union)?)?)
                };
                let area = if number == 0 { window } else { inked() };
                let digests: Vec<Digest> = layers.iter().map(|layer| layer.digest).collect();
                for (nth, (kind, area)) in
                    kinds.into_iter().filter_map(|kind| Some((kind, area?))).enumerate()
                {
                    let entry = plates.entry(Digest::of(&(
                        &digests,
                        picture.setting(),
                        face.shape,
                        number == 0,
                        nth,
                    )));
                    own.push(entry.index());
                    entry.or_insert(Patch { kind, layers, face, grid, area, uses: 0 }).uses += 1;
                }
            }
            by_picture.insert(key, own);
        }
        PaintPlan { plates: plates.into_values().collect(), by_picture }
    }

    /// The places in `plates` of a picture's plates, bottom first.
    pub fn plates_of(&self, picture: &Placement) -> &[usize] {
        &self.by_picture[&picture.digest()]
    }
}
