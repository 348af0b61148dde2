//! Faces into compressed bitmaps. A layer that recurs across a deck is drawn and stored once.

mod bleed;
mod canvas;
mod encode;
mod plan;
mod resample;

use rayon::prelude::*;

pub use encode::{Bitmap, Colours, deflate};
pub use plan::Plan;

use canvas::Canvas;
use plan::{Kind, Plate};
use resample::Resampler;

fn paint(plate: &Plate, resampler: &Resampler) -> Option<Bitmap> {
    if let Kind::Tint(colour) = plate.kind {
        return Some(encode::tint(
            canvas::coverage(plate.layers, colour, plate.grid, plate.area)?,
            colour,
            plate,
        ));
    }
    let mut canvas = Canvas::new(plate.grid, plate.area)?;
    plate.layers.iter().for_each(|layer| canvas.draw(layer, resampler));
    if plate.kind == Kind::Base {
        bleed::extend(&mut canvas, plate.face);
    }
    Some(encode::picture(&canvas.pixmap, plate))
}

/// A bitmap for each plate of the plan. `on_done` is called as each is finished.
pub fn bitmaps(plan: &Plan, on_done: &(dyn Fn() + Sync)) -> Vec<Option<Bitmap>> {
    let resampler = Resampler::new(
        plan.plates.iter().flat_map(|plate| plate.layers.iter().map(|layer| (layer, plate.grid))),
    );
    let finish = |plate: &Plate| {
        let bitmap = paint(plate, &resampler);
        on_done();
        bitmap
    };
    plan.plates.par_iter().with_max_len(1).map(finish).collect()
}
