//! Lays a face's patches into one picture. A patch that recurs is drawn once, and is kept until the
//! last face that shows it has been drawn.

use std::sync::{Arc, Mutex};

use resvg::tiny_skia::{FillRule, Mask, Pixmap};

use super::canvas::{Canvas, polyline};
use super::draw;
use super::flat::FlatImage;
use super::grid::PixelGrid;
use super::plan::{PaintMode, PaintPlan, PatchKind};
use super::resample::Resampler;
use crate::sheet::Placement;
use crate::units::Shape;

/// The most memory for patches that wait for their next use. Any beyond it are drawn again.
const MOST_KEPT_BYTES: usize = 256 << 20;

/// One patch, between its uses.
#[derive(Default)]
struct KeptPatch {
    pixmap: Option<Arc<Pixmap>>,
    /// How many times it has been used so far.
    uses: usize,
}

/// Draws the faces of a known set of placements, from any thread.
pub struct Flattener<'a> {
    plan: PaintPlan<'a>,
    resampler: Resampler,
    /// One for each of the plan's patches.
    kept: Vec<Mutex<KeptPatch>>,
    kept_bytes: Mutex<usize>,
    dpi: u32,
}

/// Puts a round or six-sided piece on white, and clears what lies outside its outline.
fn cut_out(canvas: &mut Canvas, placement: &Placement) -> Option<()> {
    let outline = polyline(&placement.face.shape.outline(placement.window))?;
    let mut mask = Mask::new(canvas.area.width(), canvas.area.height())?;
    mask.fill_path(&outline, FillRule::Winding, true, canvas.transform());
    for [red, green, blue, alpha] in canvas.pixmap.data_mut().as_chunks_mut().0 {
        let paper = u8::MAX - *alpha;
        for channel in [red, green, blue] {
            *channel = channel.saturating_add(paper);
        }
        *alpha = u8::MAX;
    }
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
        let kept = plan.patches.iter().map(|_| Mutex::default()).collect();
        Flattener { resampler: Resampler::new(&plan), plan, kept, kept_bytes: Mutex::new(0), dpi }
    }

    /// Draws one placement, which shares nothing with any other.
    pub fn alone(placement: &Placement, dpi: u32) -> Option<FlatImage> {
        Flattener::new(std::iter::once(placement), dpi, PaintMode::Flat).draw(placement)
    }

    /// The pixels of the patch at this index in the plan. Each call counts as one use of it.
    fn patch_pixels(&self, index: usize) -> Option<Arc<Pixmap>> {
        let patch = &self.plan.patches[index];
        let mut kept = self.kept[index].lock().ok()?;
        let was_kept = kept.pixmap.is_some();
        let pixmap = match kept.pixmap.take() {
            Some(pixmap) => pixmap,
            None => Arc::new(draw::pixels(patch, &self.resampler)?),
        };
        kept.uses += 1;

        let size = pixmap.data().len();
        let mut kept_bytes = self.kept_bytes.lock().ok()?;
        if was_kept {
            *kept_bytes -= size;
        }
        if kept.uses < patch.uses && *kept_bytes + size <= MOST_KEPT_BYTES {
            *kept_bytes += size;
            kept.pixmap = Some(Arc::clone(&pixmap));
        }
        Some(pixmap)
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
        let is_opaque = placement.face.shape == Shape::Square;
        if !is_opaque {
            cut_out(&mut canvas, placement)?;
        }
        Some(FlatImage { pixmap: canvas.pixmap, is_opaque })
    }
}
