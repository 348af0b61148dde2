//! The picture of a six-sided die, as Tabletop Simulator lays it out: three rows of three cells.

use std::sync::Arc;

use crate::face::Face;
use crate::paint::{FlatImage, Flattener, dpi_within};
use crate::sheet::{Placement, Rotation};
use crate::units::{Mm, Size};

const PICTURE_PIXELS: u32 = 2048;
const CELL_PIXELS: u32 = 692;
/// The pixels across a face. The rest of its cell shows on the die's rounded edges.
const FACE_PIXELS: u32 = 614;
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

/// A face with as much bleed as fills its cell.
fn with_bleed(face: &Arc<Face>) -> Option<FlatImage> {
    let dpi = dpi_within(face.size, u32::MAX, FACE_PIXELS);
    let side = Mm::INCH * (f64::from(CELL_PIXELS) / f64::from(dpi));
    let window = Size::new(side, side).around(face.size.at_origin().centre());
    Flattener::alone(&Placement { window, ..Placement::alone(face, Mm::ZERO) }, dpi)
}

/// The picture of a die with these six faces, or `None` if a face cannot be drawn.
pub fn picture(faces: &[Arc<Face>]) -> Option<FlatImage> {
    let mut picture = FlatImage::white(PICTURE_PIXELS, PICTURE_PIXELS)?;
    picture.fill_like_corner_of(&with_bleed(faces.first()?)?);
    for (face, (column, row, turn)) in faces.iter().zip(CELLS) {
        let cell = with_bleed(face)?.turned(turn)?;
        picture.lay_around(&cell, MIDDLES[column], MIDDLES[row]);
    }
    Some(picture)
}
