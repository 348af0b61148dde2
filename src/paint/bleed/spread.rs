//! Carries the edge of a piece with any outline on into its bleed.

use std::collections::VecDeque;

use resvg::tiny_skia::{FillRule, Mask};

use super::trim_view::topped_up;
use crate::face::Face;
use crate::paint::canvas::{Canvas, area_within};
use crate::units::Mm;

/// How far inside the outline the colour is taken from, to be clear of slivers and smoothed edges.
const DEPTH: Mm = Mm(0.35);

/// Which pixels lie well inside the face's outline.
fn inside(canvas: &Canvas, face: &Face) -> Option<Vec<bool>> {
    const IS_SMOOTH: bool = false;
    let area = area_within(&face.shape.offset_cuts(face.size, -DEPTH))?;
    let mut mask = Mask::new(canvas.area.width(), canvas.area.height())?;
    mask.fill_path(&area, FillRule::Winding, IS_SMOOTH, canvas.transform());
    Some(mask.data().iter().map(|coverage| *coverage > 0).collect())
}

/// Tops up each pixel outside the face with the colour of the nearest one inside. The colours
/// spread a pixel at a time, from all the outline at once.
pub fn outwards(canvas: &mut Canvas, face: &Face) {
    let Some(mut is_reached) = inside(canvas, face) else { return };
    let width = canvas.area.width() as usize;
    let pixels = canvas.pixmap.pixels_mut();
    let count = pixels.len();
    let neighbours = |index: usize| {
        let column = index % width;
        let left = (column > 0).then(|| index - 1);
        let right = (column + 1 < width).then_some(index + 1);
        let below = Some(index + width).filter(|below| *below < count);
        [left, right, index.checked_sub(width), below].into_iter().flatten()
    };
    let is_on_rim =
        |index: &usize| is_reached[*index] && neighbours(*index).any(|next| !is_reached[next]);
    let rim = (0..count).filter(is_on_rim);
    let mut front: VecDeque<_> = rim.map(|index| (index, pixels[index])).collect();
    while let Some((index, colour)) = front.pop_front() {
        for next in neighbours(index) {
            if !is_reached[next] {
                is_reached[next] = true;
                pixels[next] = topped_up(pixels[next], colour);
                front.push_back((next, colour));
            }
        }
    }
}
