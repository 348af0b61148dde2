//! Where a template stops at the trim, its edge is carried on into the bleed.

use resvg::tiny_skia::PremultipliedColorU8;

use super::canvas::Canvas;
use crate::face::Face;
use crate::sheet::Placement;
use crate::units::{Mm, Point, Shape};

/// Adds as much of `edge` as makes `drawn` equally opaque, so bleed that is drawn already stays as it is.
fn topped_up(drawn: PremultipliedColorU8, edge: PremultipliedColorU8) -> PremultipliedColorU8 {
    let lacking = u16::from(edge.alpha().saturating_sub(drawn.alpha()));
    let mix = |own: u8, other: u8| {
        own.saturating_add((u16::from(other) * lacking / u16::from(edge.alpha().max(1))) as u8)
    };
    PremultipliedColorU8::from_rgba(
        mix(drawn.red(), edge.red()),
        mix(drawn.green(), edge.green()),
        mix(drawn.blue(), edge.blue()),
        mix(drawn.alpha(), edge.alpha()),
    )
    .unwrap_or(drawn)
}

pub fn extend(canvas: &mut Canvas, face: &Face) {
    let (grid, area, middle) = (canvas.grid, canvas.area, face.size.at_origin().centre());
    let Some(trim) = grid.covering(face.size.at_origin()).filter(|trim| !trim.contains(&area))
    else {
        return;
    };
    let inside = |x: i32, y: i32| {
        if face.shape == Shape::Square {
            return (x.clamp(0, trim.right() - 1), y.clamp(0, trim.bottom() - 1));
        }
        let point = Point::new(
            Mm((f64::from(x) + 0.5) / grid.across),
            Mm((f64::from(y) + 0.5) / grid.down),
        );
        // Depth falls evenly along a line from the middle, so this is where that line nears the outline.
        let [here, deepest] = [point, middle].map(|point| face.shape.depth(face.size, point));
        let share = ((deepest - Placement::EDGE_DEPTH) / (deepest - here)).min(1.0);
        let along = |from: Mm, to: Mm, per_mm: f64| {
            ((from + (to - from) * share).0 * per_mm).floor() as i32
        };
        if here >= Placement::EDGE_DEPTH {
            (x, y)
        } else {
            (along(middle.x, point.x, grid.across), along(middle.y, point.y, grid.down))
        }
    };
    let drawn = canvas.pixmap.clone();
    for (at, pixel) in
        canvas.pixmap.pixels_mut().iter_mut().enumerate().filter(|(_, pixel)| !pixel.is_opaque())
    {
        let (x, y) = (
            area.x() + (at % area.width() as usize) as i32,
            area.y() + (at / area.width() as usize) as i32,
        );
        let (from_x, from_y) = inside(x, y);
        if let Some(edge) = drawn
            .pixel((from_x - area.x()) as u32, (from_y - area.y()) as u32)
            .filter(|_| (from_x, from_y) != (x, y))
        {
            *pixel = topped_up(*pixel, edge);
        }
    }
}
