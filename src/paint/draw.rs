//! Draws the patches of a plan, in parallel.

use std::io;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::art::{ArtVersion, Resampler};
use super::bleed;
use super::canvas::Canvas;
use super::plan::{PaintPlan, Patch, PatchKind};
use crate::face::LayerContent;

/// A progress bar: it is given the number of steps to expect, and then each finished step.
pub trait Progress: Sync {
    /// Adds this many steps to those that are expected.
    fn expect(&self, steps: usize);
    fn step(&self);
}

/// The error for a picture that could not be drawn or encoded.
pub fn too_large() -> io::Error {
    io::Error::other("a picture is too large to draw, or its file has changed meanwhile")
}

/// The pixels of one patch.
pub struct DrawnPatch {
    pub pixmap: Pixmap,
    pub has_continuous_art: bool,
    /// The same drawing with `ArtVersion::Key`, if that was asked for and would differ.
    pub key: Option<Pixmap>,
}

/// Tells the resampler of the art that one call of `pixels` for this patch will need.
pub fn announce(patch: &Patch, resampler: &mut Resampler) {
    for layer in patch.layers {
        resampler.expect(layer, patch.grid, patch.area);
    }
}

/// Draws a patch. A base is carried on into the bleed.
pub fn pixels(patch: &Patch, resampler: &Resampler, wants_key: bool) -> Option<DrawnPatch> {
    let mut canvas = Canvas { is_tile: patch.is_tile, ..Canvas::new(patch.grid, patch.area)? };
    let mut key: Option<Canvas> = None;
    let mut has_continuous_art = false;
    for layer in patch.layers {
        let LayerContent::Svg(fragment) = &layer.content else {
            for canvas in std::iter::once(&mut canvas).chain(&mut key) {
                canvas.draw_glyphs(layer, |_| true);
            }
            continue;
        };
        let art = resampler.art_of(layer, fragment, patch.grid, patch.area)?;
        has_continuous_art |= art.has_continuous_art();
        // The two drawings are the same up to the first painting.
        if wants_key && has_continuous_art {
            key.get_or_insert_with(|| canvas.clone()).draw_svg(fragment, &art, ArtVersion::Key)?;
        }
        canvas.draw_svg(fragment, &art, ArtVersion::True)?;
    }
    if patch.kind == PatchKind::Base {
        for canvas in std::iter::once(&mut canvas).chain(&mut key) {
            bleed::extend(canvas, patch.face, patch.finish.fills_gaps);
        }
    }
    Some(DrawnPatch { pixmap: canvas.pixmap, has_continuous_art, key: key.map(|key| key.pixmap) })
}

/// What `make` gives for each patch, in the plan's order.
pub fn each_patch<T: Send>(
    plan: &PaintPlan,
    progress: &dyn Progress,
    make: impl Fn(&Patch) -> Option<T> + Sync,
) -> io::Result<Vec<T>> {
    progress.expect(plan.patches.len());
    plan.patches
        .par_iter()
        // Patches differ a thousandfold in cost, so the threads take them one at a time.
        .with_max_len(1)
        .map(&make)
        .inspect(|_| progress.step())
        .collect::<Option<_>>()
        .ok_or_else(too_large)
}
