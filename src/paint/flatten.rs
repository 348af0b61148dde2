//! Whole faces as pictures. A plate that recurs is drawn once, and kept until its last use.

use std::sync::{Arc, Mutex};

use resvg::tiny_skia::{FillRule, Mask, Pixmap};

use super::canvas::{Canvas, PixelGrid};
use super::plan::{Kind, PaintMode, PaintPlan};
use super::resample::Resampler;
use super::{FlatImage, pixels, polyline};
use crate::sheet::Placement;
use crate::units::Shape;

/// Past this, plates are drawn again rather than kept.
const KEPT_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Kept {
    pixmap: Option<Arc<Pixmap>>,
    uses: usize,
}

pub struct Flattener<'a> {
    plan: PaintPlan<'a>,
    resampler: Resampler,
    kept: Vec<Mutex<Kept>>,
    kept_bytes: Mutex<usize>,
    dpi: u32,
}

/// Clears what lies outside a round or six-sided piece.
fn cut_out(canvas: &mut Canvas, picture: &Placement) -> Option<()> {
    let outline = polyline(&picture.face.shape.outline(picture.window))?;
    let mut mask = Mask::new(canvas.area.width(), canvas.area.height())?;
    mask.fill_path(&outline, FillRule::Winding, true, canvas.transform());
    for [red, green, blue, alpha] in canvas.pixmap.data_mut().as_chunks_mut().0 {
        [red, green, blue].into_iter().for_each(|own| *own = own.saturating_add(!*alpha));
        *alpha = u8::MAX;
    }
    canvas.pixmap.apply_mask(&mask);
    Some(())
}

impl<'a> Flattener<'a> {
    pub fn new(
        pictures: impl Iterator<Item = &'a Placement>,
        dpi: u32,
        style: PaintMode,
    ) -> Flattener<'a> {
        let plan = PaintPlan::new(pictures, dpi, style);
        let kept = plan.plates.iter().map(|_| Mutex::default()).collect();
        Flattener { resampler: Resampler::new(&plan), plan, kept, kept_bytes: Mutex::new(0), dpi }
    }

    /// A picture that shares nothing with any other.
    pub fn alone(picture: &Placement, dpi: u32) -> Option<FlatImage> {
        Flattener::new(std::iter::once(picture), dpi, PaintMode::Flat).draw(picture)
    }

    fn plate(&self, number: usize) -> Option<Arc<Pixmap>> {
        let plate = &self.plan.plates[number];
        let mut kept = self.kept[number].lock().ok()?;
        let before = kept.pixmap.take();
        let freed = before.as_ref().map_or(0, |pixmap| pixmap.data().len());
        let pixmap = before.or_else(|| pixels(plate, &self.resampler).map(Arc::new))?;
        kept.uses += 1;
        let mut bytes = self.kept_bytes.lock().ok()?;
        *bytes -= freed;
        if kept.uses < plate.uses && *bytes + pixmap.data().len() <= KEPT_BYTES {
            *bytes += pixmap.data().len();
            kept.pixmap = Some(Arc::clone(&pixmap));
        }
        Some(pixmap)
    }

    pub fn draw(&self, picture: &Placement) -> Option<FlatImage> {
        let grid = PixelGrid::new(picture.face.size, self.dpi);
        let mut canvas = Canvas::new(grid, grid.covering(picture.window)?)?;
        for &number in self.plan.plates_of(picture) {
            let plate = &self.plan.plates[number];
            match plate.kind {
                Kind::Tint(colour) => {
                    plate.layers.iter().for_each(|layer| canvas.write(layer, |own| own == colour))
                }
                _ => canvas.lay(&*self.plate(number)?, plate.area),
            }
        }
        let is_opaque = picture.face.shape == Shape::Square;
        if !is_opaque {
            cut_out(&mut canvas, picture)?;
        }
        Some(FlatImage { pixmap: canvas.pixmap, is_opaque })
    }
}
