//! Where a template stops at the trim, its edge is carried on into the bleed.

use resvg::tiny_skia::{IntRect, PremultipliedColorU8};

use super::canvas::Canvas;
use super::grid::PixelGrid;
use crate::face::Face;
use crate::sheet::Placement;
use crate::units::{Mm, Point, Shape};

/// Adds as much of `edge` to `drawn` as makes it equally opaque, so that any bleed which the
/// template draws itself stays as it is.
fn topped_up(drawn: PremultipliedColorU8, edge: PremultipliedColorU8) -> PremultipliedColorU8 {
    let lacking = u16::from(edge.alpha().saturating_sub(drawn.alpha()));
    let edge_alpha = u16::from(edge.alpha().max(1));
    let mix =
        |drawn: u8, edge: u8| drawn.saturating_add((u16::from(edge) * lacking / edge_alpha) as u8);
    PremultipliedColorU8::from_rgba(
        mix(drawn.red(), edge.red()),
        mix(drawn.green(), edge.green()),
        mix(drawn.blue(), edge.blue()),
        mix(drawn.alpha(), edge.alpha()),
    )
    .unwrap_or(drawn)
}

/// The pixel at the piece's edge that gives its colour to the pixel at `x` and `y`. For a pixel
/// well inside the piece, that is the pixel itself.
fn edge_pixel(x: i32, y: i32, face: &Face, grid: PixelGrid, trim: IntRect) -> (i32, i32) {
    if face.shape == Shape::Square {
        return (x.clamp(0, trim.right() - 1), y.clamp(0, trim.bottom() - 1));
    }
    let point =
        Point::new(Mm((f64::from(x) + 0.5) / grid.across), Mm((f64::from(y) + 0.5) / grid.down));
    let depth = face.shape.depth(face.size, point);
    if depth >= Placement::EDGE_DEPTH {
        return (x, y);
    }
    // Depth falls evenly along a line from the centre, so this share of the way from the centre to
    // the point is just inside the outline.
    let centre = face.size.at_origin().centre();
    let centre_depth = face.shape.depth(face.size, centre);
    let share = ((centre_depth - Placement::EDGE_DEPTH) / (centre_depth - depth)).min(1.0);
    let pixel_along =
        |from: Mm, to: Mm, per_mm: f64| ((from + (to - from) * share).0 * per_mm).floor() as i32;
    (pixel_along(centre.x, point.x, grid.across), pixel_along(centre.y, point.y, grid.down))
}

/// Fills whatever the face has left clear outside its trim with the colour of the nearest edge.
pub fn extend(canvas: &mut Canvas, face: &Face) {
    let grid = canvas.grid;
    let area = canvas.area;
    let Some(trim) = grid.covering(face.size.at_origin()) else { return };
    if trim.contains(&area) {
        return;
    }
    let drawn = canvas.pixmap.clone();
    let rows = canvas.pixmap.pixels_mut().chunks_mut(area.width() as usize);
    for (row, y) in rows.zip(area.y()..) {
        for (pixel, x) in row.iter_mut().zip(area.x()..) {
            if pixel.is_opaque() {
                continue;
            }
            let (edge_x, edge_y) = edge_pixel(x, y, face, grid, trim);
            if (edge_x, edge_y) != (x, y)
                && let Some(edge) =
                    drawn.pixel((edge_x - area.x()) as u32, (edge_y - area.y()) as u32)
            {
                *pixel = topped_up(*pixel, edge);
            }
        }
    }
}
