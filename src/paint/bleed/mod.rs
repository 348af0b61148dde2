//! Where a template stops at the trim, its edge is carried on into the bleed.
//!
//! A background often leaves small gaps inside the trim: a `sliver` along a side, or the notch of a
//! rounded `corner`. Those are filled first, or the bleed beyond them would be white.

mod corner;
mod rim;
mod sliver;
mod spread;
mod step;
mod trim_view;

use resvg::tiny_skia::{IntRect, PremultipliedColorU8};

use super::canvas::Canvas;
use crate::face::Face;
use crate::units::Shape;
use rim::Rim;
use trim_view::{TrimSide, TrimView, topped_up};

/// Tops up each pixel that is not opaque with the colour that `edge_for` gives for its `x` and `y`.
fn top_up_all(canvas: &mut Canvas, edge_for: impl Fn(i32, i32) -> PremultipliedColorU8) {
    let area = canvas.area;
    let rows = canvas.pixmap.pixels_mut().chunks_mut(area.width() as usize);
    for (row, y) in rows.zip(area.y()..) {
        for (pixel, x) in row.iter_mut().zip(area.x()..) {
            if !pixel.is_opaque() {
                *pixel = topped_up(*pixel, edge_for(x, y));
            }
        }
    }
}

/// Slivers come first, so that a rounded background then reaches the sides beside each notch.
fn fill_gaps(canvas: &mut Canvas, trim: IntRect) {
    for side in TrimSide::ALL {
        sliver::fill(&mut TrimView::new(canvas, trim, side));
    }
    for side in TrimSide::ALL {
        corner::fill(&mut TrimView::new(canvas, trim, side));
    }
}

/// Fills whatever the face has left clear outside its trim with the colour of the nearest edge.
/// A canvas that has no bleed is left as it is.
pub fn extend(canvas: &mut Canvas, face: &Face, fills_gaps: bool) {
    let Some(trim) = canvas.grid.covering(face.size.at_origin()) else { return };
    if trim.contains(&canvas.area) {
        return;
    }
    if matches!(face.shape, Shape::Polygon(_)) {
        spread::outwards(canvas, face);
    } else if face.shape.is_rectangle() {
        if fills_gaps {
            fill_gaps(canvas, trim);
        }
        let drawn = canvas.clone();
        top_up_all(canvas, |x, y| {
            drawn.pixel(x.clamp(0, trim.right() - 1), y.clamp(0, trim.bottom() - 1))
        });
    } else {
        let drawn = canvas.clone();
        let rim = Rim::of(&drawn, face, fills_gaps);
        top_up_all(canvas, |x, y| rim.colour_for(x, y));
    }
}
