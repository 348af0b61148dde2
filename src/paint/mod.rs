//! Faces into bitmaps. A layer that recurs across a deck is drawn and stored once.

mod bleed;
mod canvas;
mod encode;
mod flat;
mod glyphs;
mod plan;
mod resample;
mod shapes;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

pub use encode::{Bitmap, Colours, deflate};
pub use flat::Flattener;
pub use plan::{Plan, Style};
pub use shapes::Shapes;

use canvas::Canvas;
use plan::{Kind, Plate};
use resample::Resampler;

fn pixels(plate: &Plate, resampler: &Resampler) -> Option<Pixmap> {
    let mut canvas = Canvas::new(plate.grid, plate.area)?;
    plate.layers.iter().for_each(|layer| canvas.draw(layer, resampler));
    if plate.kind == Kind::Base {
        bleed::extend(&mut canvas, plate.face);
    }
    Some(canvas.pixmap)
}

fn bitmap(plate: &Plate, resampler: &Resampler) -> Option<Bitmap> {
    Some(match plate.kind {
        Kind::Tint(colour) => {
            let coverage = canvas::coverage(plate.layers, colour, plate.grid, plate.area)?;
            encode::tint(coverage, colour, plate)
        }
        _ => encode::picture(&pixels(plate, resampler)?, plate),
    })
}

/// Called as each plate is finished.
type OnDone<'a> = &'a (dyn Fn() + Sync);

fn each_plate<T: Send>(plan: &Plan, on_done: OnDone, make: fn(&Plate, &Resampler) -> T) -> Vec<T> {
    let resampler = Resampler::new(plan);
    let made = plan.plates.par_iter().with_max_len(1).map(|plate| make(plate, &resampler));
    made.inspect(|_| on_done()).collect()
}

/// A compressed bitmap for each plate of the plan.
pub fn bitmaps(plan: &Plan, on_done: OnDone) -> Vec<Option<Bitmap>> {
    each_plate(plan, on_done, bitmap)
}

/// What draws each plate of a plan in the vector style.
pub fn shapes(plan: &Plan, on_done: OnDone) -> Vec<Option<Shapes>> {
    each_plate(plan, on_done, shapes::of)
}
