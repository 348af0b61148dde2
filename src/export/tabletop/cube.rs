//! The picture of a six-sided die, as Tabletop Simulator lays it out: three rows of three cells.

use std::sync::Arc;

use crate::face::Face;
use crate::paint::{FlatImage, Flattener, dpi_within};
use crate::sheet::{Placement, Rotation};
use crate::units::{Mm, Size};

const SIDE: u32 = 2048;
/// The pixels across a face. The rest of its cell shows on the die's rounded edges.
const FACE: u32 = 614;
/// The column and row of each face's cell, and how the face is turned in it.
const CELLS: [(usize, usize, Rotation); 6] = [
    (0, 2, Rotation::Half),
    (0, 1, Rotation::None),
    (1, 2, Rotation::None),
    (1, 1, Rotation::None),
    (2, 1, Rotation::None),
    (2, 2, Rotation::Half),
];
/// The middle of each column and row, in pixels.
const MIDDLES: [u32; 3] = [334, 1024, 1714];

/// A face with as much bleed as fills a square of `pixels`.
fn with_bleed(face: &Arc<Face>, pixels: u32) -> Option<FlatImage> {
    let dpi = dpi_within(face.size, u32::MAX, FACE);
    let side = Mm::INCH * (f64::from(pixels) / f64::from(dpi));
    let window = Size::new(side, side).around(face.size.at_origin().centre());
    Flattener::alone(&Placement { window, ..Placement::alone(face, Mm::ZERO) }, dpi)
}

/// `None` if a face cannot be drawn.
pub fn picture(faces: &[Arc<Face>]) -> Option<FlatImage> {
    const CELL: u32 = 692;
    let mut picture = FlatImage::white(SIDE, SIDE)?;
    picture.fill_like_corner_of(&with_bleed(faces.first()?, CELL)?);
    for (face, (column, row, turn)) in faces.iter().zip(CELLS) {
        let cell = with_bleed(face, CELL)?.turned(turn)?;
        picture.lay_around(&cell, MIDDLES[column], MIDDLES[row]);
    }
    Some(picture)
}
