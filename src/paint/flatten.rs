//! Lays a face's patches into one picture. A patch that recurs is drawn once, and is kept until the
//! last face that shows it has been drawn.

use std::sync::Arc;

use resvg::tiny_skia::{FillRule, Mask, Pixmap};

use super::art::Resampler;
use super::canvas::{Canvas, area_within};
use super::draw;
use super::flat::FlatImage;
use super::grid::PixelGrid;
use super::plan::{PaintMode, PaintPlan, PatchKind};
use super::reuse::{Reuse, Weighty};
use crate::sheet::Placement;

/// The most memory for patches that wait for their next use. Any beyond it are drawn again.
const MOST_KEPT_BYTES: usize = 128 << 20;

impl Weighty for Pixmap {
    fn bytes(&self) -> usize {
        self.data().len()
    }
}

/// Draws the faces of a known set of placements, from any thread.
pub struct Flattener<'a> {
    plan: PaintPlan<'a>,
    resampler: Resampler,
    /// The pixels of the plan's patches, by their indexes.
    patches: Reuse<usize, Pixmap>,
    dpi: u32,
}

fn put_on_white(canvas: &mut Canvas) {
    for [red, green, blue, alpha] in canvas.pixmap.data_mut().as_chunks_mut().0 {
        let paper = u8::MAX - *alpha;
        for channel in [red, green, blue] {
            *channel = channel.saturating_add(paper);
        }
        *alpha = u8::MAX;
    }
}

/// Clears what lies outside the outline of a piece that is no rectangle.
fn cut_out(canvas: &mut Canvas, placement: &Placement) -> Option<()> {
    const IS_SMOOTH: bool = true;
    let outline = area_within(&placement.contours())?;
    let mut mask = Mask::new(canvas.area.width(), canvas.area.height())?;
    mask.fill_path(&outline, FillRule::Winding, IS_SMOOTH, canvas.transform());
    canvas.pixmap.apply_mask(&mask);
    Some(())
}

impl<'a> Flattener<'a> {
    pub fn new(
        placements: impl Iterator<Item = &'a Placement>,
        dpi: u32,
        mode: PaintMode,
    ) -> Flattener<'a> {
        let plan = PaintPlan::new(placements, dpi, mode);
        let mut resampler = Resampler::exact();
        let mut patches = Reuse::new(MOST_KEPT_BYTES);
        for (index, patch) in plan.patches.iter().enumerate() {
            draw::announce(patch, &mut resampler);
            patches.expect(index, patch.uses);
        }
        Flattener { plan, resampler, patches, dpi }
    }

    /// Draws one placement, which shares nothing with any other.
    pub fn alone(placement: &Placement, dpi: u32) -> Option<FlatImage> {
        Flattener::new(std::iter::once(placement), dpi, PaintMode::Flat).draw(placement)
    }

    /// The pixels of the patch at this index in the plan. Each call counts as one use of it.
    fn patch_pixels(&self, index: usize) -> Option<Arc<Pixmap>> {
        let patch = &self.plan.patches[index];
        self.patches.take(&index, || Some(draw::pixels(patch, &self.resampler, false)?.pixmap))
    }

    /// Draws one of the placements that the flattener was made for.
    pub fn draw(&self, placement: &Placement) -> Option<FlatImage> {
        let grid = PixelGrid::new(placement.face.size, self.dpi);
        let mut canvas = Canvas::new(grid, grid.covering(placement.window)?)?;
        for &index in self.plan.patches_of(placement) {
            let patch = &self.plan.patches[index];
            if let PatchKind::Tint(tint) = patch.kind {
                // Stamping the glyphs again is quicker than laying a bitmap of them.
                for layer in patch.layers {
                    canvas.draw_glyphs(layer, |colour| colour == tint);
                }
            } else {
                canvas.lay(&*self.patch_pixels(index)?, patch.area);
            }
        }
        let is_rectangle = placement.is_rectangle();
        let is_on_paper = placement.finish.is_on_paper;
        if !is_rectangle {
            if is_on_paper {
                put_on_white(&mut canvas);
            }
            cut_out(&mut canvas, placement)?;
        }
        Some(FlatImage { pixmap: canvas.pixmap, is_opaque: is_rectangle && is_on_paper })
    }
}
