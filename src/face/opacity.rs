//! Where a layer hides whatever lies below it.

use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::imageops;
use resvg::tiny_skia::{Pixmap, Point, Rect, Transform};
use resvg::usvg::{ImageKind, Tree};

use super::raster::RasterArt;

const CELLS_PER_MM: f32 = 4.0;
/// A larger layer has coarser cells, so that it has no more than this many along a side.
const MOST_CELLS: f32 = 1024.0;
/// The least alpha through which nothing can be read.
const OPAQUE_ALPHA: u8 = 242;
/// A bitmap is shrunk to this many pixels along a side before it is looked at.
const THUMBNAIL_PIXELS: u32 = 1024;
const CELLS_PER_WORD: usize = u64::BITS as usize;

/// A coarse grid over a layer, with a bit for each cell that the layer fills with opaque paint.
pub struct OpacityMap {
    /// Maps millimetres on the piece to cells.
    to_cells: Transform,
    columns: usize,
    rows: usize,
    bits: Vec<u64>,
}

impl OpacityMap {
    /// Draws the part of a tree that lies in `area`. `to_piece` maps its units to millimetres.
    pub fn of(tree: &Tree, to_piece: Transform, area: Rect) -> Option<OpacityMap> {
        let scale = CELLS_PER_MM.min(MOST_CELLS / area.width().max(area.height()));
        let to_cells = Transform::from_scale(scale, scale).pre_translate(-area.x(), -area.y());
        let [columns, rows] =
            [area.width(), area.height()].map(|side| (side * scale).ceil() as u32);
        let mut pixmap = Pixmap::new(columns, rows)?;
        resvg::render(tree, to_cells.pre_concat(to_piece), &mut pixmap.as_mut());

        let mut bits = vec![0; pixmap.pixels().len().div_ceil(CELLS_PER_WORD)];
        for (index, pixel) in pixmap.pixels().iter().enumerate() {
            let bit = u64::from(pixel.alpha() >= OPAQUE_ALPHA);
            bits[index / CELLS_PER_WORD] |= bit << (index % CELLS_PER_WORD);
        }
        Some(OpacityMap { to_cells, columns: columns as usize, rows: rows as usize, bits })
    }

    /// Whether the layer is opaque at a point on the piece.
    pub fn hides(&self, mut point: Point) -> bool {
        self.to_cells.map_point(&mut point);
        let column = point.x as usize;
        let row = point.y as usize;
        if point.x < 0.0 || point.y < 0.0 || column >= self.columns || row >= self.rows {
            return false;
        }
        let index = row * self.columns + column;
        let word = self.bits[index / CELLS_PER_WORD];
        (word >> (index % CELLS_PER_WORD)) & 1 == 1
    }
}

/// A small PNG that has a bitmap's shape and is clear where it is.
pub fn thumbnail(art: &RasterArt) -> Option<ImageKind> {
    let shrink = art.width.max(art.height).div_ceil(THUMBNAIL_PIXELS);
    let pixels = art.decode()?;
    let width = art.width.div_ceil(shrink);
    let height = art.height.div_ceil(shrink);
    let small = imageops::thumbnail(&pixels, width, height);
    let mut png = Vec::new();
    small.write_with_encoder(PngEncoder::new(&mut png)).ok()?;
    Some(ImageKind::PNG(Arc::new(png)))
}
