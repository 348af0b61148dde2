//! Faces into bitmaps. A layer that recurs across a deck is drawn and stored once.

mod bleed;
mod canvas;
mod encode;
mod flat;
mod flatten;
mod glyphs;
mod look;
mod page;
mod plan;
mod resample;
mod shapes;

use std::io;

use rayon::prelude::*;
use resvg::tiny_skia::{Path, PathBuilder, Pixmap};

pub use canvas::{PixelGrid, dpi_within};
pub use encode::{Bitmap, Colours, deflate};
pub use flat::{FlatImage, too_large};
pub use flatten::Flattener;
pub use look::{looks, tell_apart};
pub use page::page;
pub use plan::{PaintMode, PaintPlan};
pub use shapes::VectorPatch;

use crate::units::Point;
use canvas::Canvas;
use plan::{Kind, Patch};
use resample::Resampler;

/// Told how much drawing there is to do, and as each part of it is done.
pub trait Progress: Sync {
    fn expect(&self, steps: usize);
    fn step(&self);
}

fn polyline(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x.0 as f32, first.y.0 as f32);
    rest.iter().for_each(|point| path.line_to(point.x.0 as f32, point.y.0 as f32));
    path.finish()
}

fn pixels(plate: &Patch, resampler: &Resampler) -> Option<Pixmap> {
    let mut canvas = Canvas::new(plate.grid, plate.area)?;
    plate.layers.iter().for_each(|layer| canvas.draw(layer, resampler));
    if plate.kind == Kind::Base {
        bleed::extend(&mut canvas, plate.face);
    }
    Some(canvas.pixmap)
}

fn bitmap(plate: &Patch, resampler: &Resampler) -> Option<Bitmap> {
    Some(match plate.kind {
        Kind::Tint(colour) => {
            let coverage = canvas::coverage(plate.layers, colour, plate.grid, plate.area)?;
            encode::tint(coverage, colour, plate)
        }
        _ => encode::picture(&pixels(plate, resampler)?, plate),
    })
}

fn each_plate<T: Send>(
    plan: &PaintPlan,
    progress: &dyn Progress,
    make: fn(&Patch, &Resampler) -> Option<T>,
) -> io::Result<Vec<T>> {
    progress.expect(plan.plates.len());
    let resampler = Resampler::new(plan);
    let made = plan.plates.par_iter().with_max_len(1).map(|plate| make(plate, &resampler));
    made.inspect(|_| progress.step()).collect::<Option<_>>().ok_or_else(too_large)
}

/// A compressed bitmap for each plate of the plan.
pub fn bitmaps(plan: &PaintPlan, progress: &dyn Progress) -> io::Result<Vec<Bitmap>> {
    each_plate(plan, progress, bitmap)
}

/// What draws each plate of a plan in the vector style.
pub fn shapes(plan: &PaintPlan, progress: &dyn Progress) -> io::Result<Vec<VectorPatch>> {
    each_plate(plan, progress, shapes::of)
}
