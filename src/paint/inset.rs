//! Stores a bitmap that mixes a painting with text or shapes: the painting as JPEG, and all else
//! without loss.
//!
//! The bitmap is judged in small blocks, against a key drawing in which the painting is one flat
//! colour. A block where the key differs from the bitmap shows the painting, and if the key is also
//! smooth there, no sharp edge crosses it. Those blocks are laid over the lossless bitmap as a
//! clipped JPEG, and are blanked beneath it so that they cost nothing twice.

use std::ops::Range;

use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use super::encode::{self, Rgb};

/// The side of a block, in pixels. JPEG's own blocks line up with it.
const BLOCK: usize = 16;
/// How far round a block must be free of edges too, so that the JPEG may overlap its neighbours.
const MARGIN: usize = 2;
/// How far the lossless bitmap reaches under the JPEG, so that no viewer shows a seam.
const UNDERLAP: usize = 3;
/// The largest step between neighbours in the key drawing that is a gradient and not an edge.
const GENTLE_STEP: u8 = 4;
/// How far each of the JPEG's windows reaches past its blocks.
const WINDOW_OVERLAP: usize = 1;
/// With fewer blocks of painting than this, a second picture would save nothing.
const FEWEST_BLOCKS: usize = 16;

/// A rectangle of a bitmap's pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PixelBox {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

/// The continuous-tone parts of a bitmap.
#[derive(Serialize, Deserialize)]
pub struct Inset {
    pub jpeg: Vec<u8>,
    /// The part of the bitmap that the JPEG covers.
    pub bounds: PixelBox,
    /// The JPEG shows only within these. They overlap a little, so that no seam opens between them.
    pub windows: Vec<PixelBox>,
}

impl PixelBox {
    pub fn width(&self) -> usize {
        self.right - self.left
    }

    pub fn height(&self) -> usize {
        self.bottom - self.top
    }

    /// The indexes of its pixels in a bitmap of this width, a row at a time.
    fn rows(self, width: usize) -> impl Iterator<Item = Range<usize>> {
        (self.top..self.bottom).map(move |y| y * width + self.left..y * width + self.right)
    }

    fn union(self, other: PixelBox) -> PixelBox {
        PixelBox {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// Which blocks of a bitmap show only painting.
struct PaintingMap {
    width: usize,
    height: usize,
    /// A list for each row of blocks.
    is_painting: Vec<Vec<bool>>,
}

/// Whether no sharp edge crosses an area of the key drawing, whose rows have `width` pixels.
fn is_smooth(key: &[[u8; 4]], width: usize, area: PixelBox) -> bool {
    let is_gentle = |a: &[[u8; 4]], b: &[[u8; 4]]| {
        let steps = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b));
        steps.max().unwrap_or(0) <= GENTLE_STEP
    };
    let mut row_above = None;
    for row in area.rows(width).map(|row| &key[row]) {
        if !is_gentle(row, &row[1..]) || row_above.is_some_and(|above| !is_gentle(above, row)) {
            return false;
        }
        row_above = Some(row);
    }
    true
}

impl PaintingMap {
    fn of(pixmap: &Pixmap, key: &Pixmap, is_opaque: bool) -> PaintingMap {
        let width = pixmap.width() as usize;
        let height = pixmap.height() as usize;
        let pixels = pixmap.data().as_chunks::<4>().0;
        let key = key.data().as_chunks::<4>().0;
        let mut blocks = PaintingMap { width, height, is_painting: Vec::new() };
        for row in 0..height.div_ceil(BLOCK) {
            let is_painting = |column: usize| {
                let block = blocks.pixels_of(column..column + 1, row, 0);
                let surround = blocks.pixels_of(column..column + 1, row, MARGIN);
                let is_solid =
                    |row: Range<usize>| pixels[row].iter().all(|pixel| pixel[3] == u8::MAX);
                block.rows(width).all(|row| pixels[row.clone()] != key[row])
                    && is_smooth(key, width, surround)
                    && (is_opaque || surround.rows(width).all(is_solid))
            };
            let row = (0..width.div_ceil(BLOCK)).map(is_painting).collect();
            blocks.is_painting.push(row);
        }
        blocks
    }

    /// The pixels of some blocks in one row, and `margin` more on each side that the bitmap has.
    fn pixels_of(&self, columns: Range<usize>, row: usize, margin: usize) -> PixelBox {
        PixelBox {
            left: (columns.start * BLOCK).saturating_sub(margin),
            top: (row * BLOCK).saturating_sub(margin),
            right: (columns.end * BLOCK + margin).min(self.width),
            bottom: ((row + 1) * BLOCK + margin).min(self.height),
        }
    }

    /// The column and row of each block of painting.
    fn painted(&self) -> impl Iterator<Item = (usize, usize)> {
        self.is_painting.iter().enumerate().flat_map(|(row, blocks)| {
            (0..blocks.len()).filter(|column| blocks[*column]).map(move |column| (column, row))
        })
    }

    /// The blocks of painting as few rectangles: runs along a row, joined to equal runs above them.
    fn windows(&self, margin: usize) -> Vec<PixelBox> {
        let mut windows: Vec<PixelBox> = Vec::new();
        for (row, blocks) in self.is_painting.iter().enumerate() {
            let mut column = 0;
            for run in blocks.chunk_by(|a, b| a == b) {
                let area = self.pixels_of(column..column + run.len(), row, margin);
                column += run.len();
                if !run[0] {
                    continue;
                }
                let is_just_above = |window: &&mut PixelBox| {
                    window.left == area.left
                        && window.right == area.right
                        && window.bottom >= area.top
                };
                match windows.iter_mut().rev().find(is_just_above) {
                    Some(window) => window.bottom = area.bottom,
                    None => windows.push(area),
                }
            }
        }
        windows
    }

    /// A block, less a strip along each side beyond which the lossless bitmap shows.
    fn hidden_part(&self, column: usize, row: usize) -> PixelBox {
        let shows = |across: isize, down: isize| {
            let row = self.is_painting.get(row.wrapping_add_signed(down));
            row.and_then(|row| row.get(column.wrapping_add_signed(across))) == Some(&false)
        };
        let strip = |is_needed: bool| if is_needed { UNDERLAP } else { 0 };
        let shows_beside = |across: isize| (-1..=1).any(|down| shows(across, down));
        let block = self.pixels_of(column..column + 1, row, 0);
        let left = (block.left + strip(shows_beside(-1))).min(block.right);
        let top = block.top + strip(shows(0, -1));
        let right = block.right.saturating_sub(strip(shows_beside(1))).max(left);
        let bottom = block.bottom.saturating_sub(strip(shows(0, 1)));
        PixelBox { left, top, right, bottom }
    }
}

/// Moves the painting out of `colours`, which are the plain colours of `pixmap`, into a JPEG.
/// Returns `None`, and changes nothing, if there is too little of it.
pub fn extract(
    colours: &mut [Rgb],
    pixmap: &Pixmap,
    key: &Pixmap,
    is_opaque: bool,
    quality: u8,
) -> Option<Inset> {
    let blocks = PaintingMap::of(pixmap, key, is_opaque);
    if blocks.painted().count() < FEWEST_BLOCKS {
        return None;
    }
    let windows = blocks.windows(WINDOW_OVERLAP);
    let bounds = windows.iter().copied().reduce(PixelBox::union)?;
    let cropped: Vec<Rgb> =
        bounds.rows(blocks.width).flat_map(|row| &colours[row]).copied().collect();
    let jpeg = encode::jpeg(
        cropped.as_flattened(),
        bounds.width() as u32,
        bounds.height() as u32,
        quality,
    )?;

    for (column, row) in blocks.painted() {
        let hidden = blocks.hidden_part(column, row);
        let colour = colours[row * BLOCK * blocks.width + column * BLOCK];
        for pixels in hidden.rows(blocks.width) {
            colours[pixels].fill(colour);
        }
    }
    Some(Inset { jpeg, bounds, windows })
}
