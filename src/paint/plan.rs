//! Decides which layers are drawn together as one patch. A patch serves every face that has it, so
//! a deck's shared frame is drawn and stored once.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use resvg::tiny_skia::IntRect;
use svgtypes::Color;

use super::art::has_large_art;
use super::grid::PixelGrid;
use crate::face::{Face, Layer, LayerContent};
use crate::memo::Digest;
use crate::sheet::{Finish, Framing, Placement};
use crate::units::{Mm, Rect};

/// How faces are divided into patches.
#[derive(Clone, Copy, PartialEq)]
pub enum PaintMode {
    /// Layers that always appear together are one bitmap.
    Layered,
    /// Each face is one opaque bitmap.
    Flat,
    /// Each layer stays shapes or text, unless only a bitmap can show it.
    Vector,
}

/// How a patch is drawn and stored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PatchKind {
    /// The bottom of a face. It fills the window, so nothing above can open a seam.
    Base,
    /// A see-through bitmap, cropped to its layers.
    Overlay,
    /// The glyphs of one colour, as a single channel of coverage.
    Tint(Color),
    /// One layer, left as shapes or text.
    Shapes,
}

/// Neighbouring layers of a face that are drawn as one.
pub struct Patch<'a> {
    pub kind: PatchKind,
    pub layers: &'a [Layer],
    /// The first face that has it, for the size and shape that all such faces share.
    pub face: &'a Face,
    pub grid: PixelGrid,
    /// The pixels of the grid that it covers.
    pub area: IntRect,
    /// The patch belongs to one tile of a face that is printed in several.
    pub is_tile: bool,
    pub finish: Finish,
    /// How many different placements show it.
    pub uses: usize,
}

impl Patch<'_> {
    /// Where the patch lies on the piece.
    pub fn bounds(&self) -> Rect {
        self.grid.area_of(self.area)
    }

    /// Equal for patches that are drawn and stored alike, in any plan.
    pub fn digest(&self) -> Digest {
        let layers: Vec<Digest> = self.layers.iter().map(|layer| layer.digest).collect();
        let face = self.face;
        let lengths = [face.size.width.0, face.size.height.0, self.grid.across, self.grid.down];
        let area = format!("{:?} {:?}", self.kind, self.area);
        Digest::of(&(
            layers,
            lengths.map(f64::to_bits),
            &face.shape,
            area,
            self.is_tile,
            self.finish,
            self.uses > 1,
        ))
    }

    /// Whether what the patch leaves unpainted is stored as white, and not as clear.
    pub fn is_on_white(&self) -> bool {
        self.kind == PatchKind::Base && self.finish.is_on_paper
    }

    pub fn has_large_art(&self) -> bool {
        self.layers.iter().any(has_large_art)
    }

    /// Whether drawing the patch takes much longer than reading it from the cache.
    pub fn is_slow(&self) -> bool {
        /// Half a poker card at 300 dpi.
        const MANY_PIXELS: u64 = 400_000;
        let is_large = u64::from(self.area.width()) * u64::from(self.area.height()) > MANY_PIXELS;
        self.layers.iter().any(|layer| match &layer.content {
            LayerContent::Svg(fragment) => {
                is_large || fragment.needs_pixels || has_large_art(layer)
            }
            LayerContent::Glyphs(_) => false,
        })
    }

    /// Whether the patch shows one JPEG file and nothing else.
    pub fn is_photo(&self) -> bool {
        matches!(self.layers, [only] if only.is_photo)
    }
}

/// The patches that make up a set of placed faces.
pub struct PaintPlan<'a> {
    pub patches: Vec<Patch<'a>>,
    /// The indexes of each placement's patches, bottom first, by the placement's digest.
    by_placement: HashMap<Digest, Vec<usize>>,
}

/// Which placements show each layer. Layers that always appear together can share a bitmap.
#[derive(Default)]
struct Audiences {
    /// By the layer's digest and the placement's setting: a digest of the placements that show it.
    by_layer: HashMap<(Digest, Framing), Digest>,
}

impl Audiences {
    fn of<'a>(placements: impl Iterator<Item = &'a Placement>) -> Audiences {
        let mut showing = HashMap::<_, IndexSet<usize>>::new();
        for (index, placement) in placements.enumerate() {
            for layer in &placement.face.layers {
                showing.entry((layer.digest, placement.framing())).or_default().insert(index);
            }
        }
        let by_layer = showing
            .into_iter()
            .map(|(layer, placements)| (layer, Digest::of(placements.as_slice())))
            .collect();
        Audiences { by_layer }
    }

    /// Art is kept apart from its neighbours, so that it alone can be stored as JPEG.
    fn can_share_bitmap(&self, placement: &Placement, below: &Layer, above: &Layer) -> bool {
        let audience = |layer: &Layer| self.by_layer[&(layer.digest, placement.framing())];
        let is_art = |layer: &Layer| layer.is_photo || has_large_art(layer);
        audience(below) == audience(above) && !is_art(below) && !is_art(above)
    }
}

/// The colours of these layers, if they hold nothing but glyphs.
fn glyph_colours(layers: &[Layer]) -> Option<Vec<Color>> {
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

/// Whether a vector file would show the layer as resvg draws it. krilla has no filters or blends,
/// and clips a document to its viewBox where resvg draws on beyond it.
fn can_stay_shapes(layer: &Layer, window: Rect) -> bool {
    const ROUNDING: Mm = Mm(0.01);
    let LayerContent::Svg(fragment) = &layer.content else { return true };
    let Some((view, ink)) = fragment.view.zip(layer.bounds) else { return false };
    let view = view.grown(ROUNDING);
    let is_unclipped = view.x <= ink.x.max(window.x)
        && view.y <= ink.y.max(window.y)
        && view.right() >= ink.right().min(window.right())
        && view.bottom() >= ink.bottom().min(window.bottom());
    is_unclipped && !fragment.needs_pixels
}

/// A face's layers, divided as the mode asks.
struct Division<'a> {
    /// The bottom layers, which are drawn on white and carried on into the bleed.
    base: &'a [Layer],
    /// The other layers in groups, bottom first.
    above: Vec<&'a [Layer]>,
}

impl<'a> Division<'a> {
    fn of(placement: &'a Placement, mode: PaintMode, audiences: &Audiences) -> Division<'a> {
        let layers = placement.face.layers.as_slice();
        match mode {
            PaintMode::Flat => Division { base: layers, above: Vec::new() },
            PaintMode::Vector => {
                let (base, rest) = layers.split_at(placement.layers_at_edge());
                Division { base, above: rest.chunks(1).collect() }
            }
            PaintMode::Layered => Division::by_audience(placement, audiences),
        }
    }

    fn by_audience(placement: &'a Placement, audiences: &Audiences) -> Division<'a> {
        let layers = placement.face.layers.as_slice();
        let can_share =
            |below: &Layer, above: &Layer| audiences.can_share_bitmap(placement, below, above);
        let bottom_group = layers.chunk_by(can_share).next().unwrap_or_default();
        let (base, rest) = layers.split_at(bottom_group.len().max(placement.layers_at_edge()));
        let mut above = Vec::new();
        for group in rest.chunk_by(can_share) {
            if glyph_colours(group).is_some() {
                // Text alone is cheapest a box at a time, without the blank space between boxes.
                above.extend(group.chunks(1));
            } else {
                above.push(group);
            }
        }
        Division { base, above }
    }
}

/// The patches that a group of layers above the base becomes: one, or one for each colour of text.
fn kinds_above_base(layers: &[Layer], window: Rect, mode: PaintMode) -> Vec<PatchKind> {
    if mode == PaintMode::Vector && can_stay_shapes(&layers[0], window) {
        return vec![PatchKind::Shapes];
    }
    match glyph_colours(layers) {
        Some(colours) => colours.into_iter().map(PatchKind::Tint).collect(),
        None => vec![PatchKind::Overlay],
    }
}

/// The pixels of the window that these layers can paint on.
fn inked_area(layers: &[Layer], grid: PixelGrid, window: IntRect) -> Option<IntRect> {
    let bounds = layers.iter().filter_map(|layer| layer.bounds).reduce(Rect::union)?;
    window.intersect(&grid.covering(bounds)?)
}

/// Adds one placement's patches to those of the plan, and returns their indexes, bottom first.
fn add_patches<'a>(
    patches: &mut IndexMap<Digest, Patch<'a>>,
    placement: &'a Placement,
    division: Division<'a>,
    dpi: u32,
    mode: PaintMode,
) -> Vec<usize> {
    let face = &*placement.face;
    let grid = PixelGrid::new(face.size, dpi);
    let Some(window) = grid.covering(placement.window) else { return Vec::new() };

    let is_tile = !face.size.fits_in(placement.window.size());
    let finish = placement.finish;
    let mut indexes = Vec::new();
    let mut add = |layers: &'a [Layer], area: IntRect, kinds: &[PatchKind]| {
        let digests: Vec<Digest> = layers.iter().map(|layer| layer.digest).collect();
        for (position, &kind) in kinds.iter().enumerate() {
            let is_base = kind == PatchKind::Base;
            let key = Digest::of(&(&digests, placement.framing(), &face.shape, is_base, position));
            let entry = patches.entry(key);
            indexes.push(entry.index());
            let patch =
                entry.or_insert(Patch { kind, layers, face, grid, area, is_tile, finish, uses: 0 });
            patch.uses += 1;
        }
    };
    if !division.base.is_empty() {
        add(division.base, window, &[PatchKind::Base]);
    }
    for layers in division.above {
        if let Some(area) = inked_area(layers, grid, window) {
            add(layers, area, &kinds_above_base(layers, placement.window, mode));
        }
    }
    indexes
}

impl<'a> PaintPlan<'a> {
    pub fn new(
        placements: impl Iterator<Item = &'a Placement>,
        dpi: u32,
        mode: PaintMode,
    ) -> PaintPlan<'a> {
        let distinct: IndexMap<Digest, &Placement> =
            placements.map(|placement| (placement.digest(), placement)).collect();
        let audiences = match mode {
            PaintMode::Layered => Audiences::of(distinct.values().copied()),
            PaintMode::Flat | PaintMode::Vector => Audiences::default(),
        };
        let mut patches = IndexMap::new();
        let mut by_placement = HashMap::new();
        for (digest, placement) in distinct {
            let division = Division::of(placement, mode, &audiences);
            by_placement.insert(digest, add_patches(&mut patches, placement, division, dpi, mode));
        }
        PaintPlan { patches: patches.into_values().collect(), by_placement }
    }

    /// Tests now whether the art decodes, so that `Build::has_sound_art` will find it known.
    pub fn test_art(&self) {
        let mut pictures = IndexMap::new();
        for layer in self.patches.iter().flat_map(|patch| patch.layers) {
            if let LayerContent::Svg(fragment) = &layer.content {
                pictures.extend(fragment.bitmaps.iter().map(|(art, _)| (art.digest, art)));
            }
        }
        pictures.values().par_bridge().all(|art| art.is_sound());
    }

    /// The indexes in `patches` of those that make up a placement, bottom first.
    pub fn patches_of(&self, placement: &Placement) -> &[usize] {
        &self.by_placement[&placement.digest()]
    }
}
