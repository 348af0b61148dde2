//! Draws the patches of a plan, in parallel.

use std::io;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::bleed;
use super::canvas::Canvas;
use super::plan::{PaintPlan, Patch, PatchKind};
use super::resample::Resampler;

/// Is told how much drawing there is to do, and as each step of it is done.
pub trait Progress: Sync {
    /// Adds this many steps to those that are expected.
    fn expect(&self, steps: usize);
    fn step(&self);
}

/// The error for a picture that could not be drawn or encoded.
pub fn too_large() -> io::Error {
    io::Error::other("a picture is too large to draw")
}

/// A patch's pixels. Those of a base are carried on into the bleed.
pub fn pixels(patch: &Patch, resampler: &Resampler) -> Option<Pixmap> {
    let mut canvas = Canvas::new(patch.grid, patch.area)?;
    for layer in patch.layers {
        canvas.draw(layer, resampler);
    }
    if patch.kind == PatchKind::Base {
        bleed::extend(&mut canvas, patch.face);
    }
    Some(canvas.pixmap)
}

/// What `make` gives for each patch, in the plan's order.
pub fn each_patch<T: Send>(
    plan: &PaintPlan,
    progress: &dyn Progress,
    make: fn(&Patch, &Resampler) -> Option<T>,
) -> io::Result<Vec<T>> {
    progress.expect(plan.patches.len());
    let resampler = Resampler::new(plan);
    plan.patches
        .par_iter()
        // Patches differ a thousandfold in cost, so the threads take them one at a time.
        .with_max_len(1)
        .map(|patch| make(patch, &resampler))
        .inspect(|_| progress.step())
        .collect::<Option<_>>()
        .ok_or_else(too_large)
}
