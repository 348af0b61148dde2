//! Text into coverage. A glyph is drawn once for each size and position within a pixel, as a
//! stamp, and is then copied.

use std::cell::RefCell;
use std::collections::HashMap;

use resvg::tiny_skia::{FillRule, IntRect, Mask, Path, Point, Transform};

use crate::memo::Digest;
use crate::text::GlyphRun;

/// How many positions across a pixel a glyph may start at.
const STEPS_ACROSS: f32 = 8.0;
/// How many positions down a pixel. A line's glyphs share one baseline, so these can be finer.
const STEPS_DOWN: f32 = 64.0;
/// The largest glyphs that are stamped, in pixels to the em. Larger ones seldom recur.
const LARGEST_EM: f32 = 160.0;
/// A thread forgets all its stamps once it has more stamps, or more strikes, than these.
const MOST_STAMPS: usize = 20_000;
const MOST_STRIKES: usize = 200;

/// A font at one size and angle.
#[derive(PartialEq, Eq, Hash)]
struct Strike {
    font: Digest,
    /// The bits of the four numbers that scale and turn ems into pixels.
    em_to_pixels: [u32; 4],
}

/// A glyph of a strike, at one position within a pixel.
#[derive(PartialEq, Eq, Hash)]
struct StampKey {
    glyph: u16,
    steps_across: u8,
    steps_down: u8,
}

/// A glyph's coverage.
struct Stamp {
    mask: Mask,
    /// Where the mask lies, from the pixel that holds the glyph's origin.
    area: IntRect,
}

/// The stamp is `None` for a blank glyph.
type Stamps = HashMap<StampKey, Option<Stamp>>;

thread_local! {
    /// Each thread keeps its own stamps, so that drawing text takes no lock.
    static STRIKES: RefCell<HashMap<Strike, Stamps>> = RefCell::default();
}

impl Stamp {
    fn draw(outline: &Path, transform: Transform) -> Option<Stamp> {
        let path = outline.clone().transform(transform)?;
        let area = path.bounds().round_out()?;
        let mut mask = Mask::new(area.width(), area.height())?;
        let onto_mask = Transform::from_translate(-area.x() as f32, -area.y() as f32);
        mask.fill_path(&path, FillRule::Winding, true, onto_mask);
        Some(Stamp { mask, area })
    }

    /// Adds the glyph's coverage to `target`, with its origin in the pixel at `x` and `y`.
    /// Returns `None` if none of it falls there.
    fn press(&self, x: i32, y: i32, target: &mut Mask) -> Option<()> {
        let left = self.area.x().saturating_add(x);
        let top = self.area.y().saturating_add(y);
        let placed = IntRect::from_xywh(left, top, self.area.width(), self.area.height())?;
        let shared =
            placed.intersect(&IntRect::from_xywh(0, 0, target.width(), target.height())?)?;

        let stamp_width = self.mask.width() as usize;
        let target_width = target.width() as usize;
        for row in shared.top()..shared.bottom() {
            let stamp_start = (row - top) as usize * stamp_width + (shared.x() - left) as usize;
            let target_start = row as usize * target_width + shared.x() as usize;
            let target_row = &mut target.data_mut()[target_start..][..shared.width() as usize];
            for (covered, more) in target_row.iter_mut().zip(&self.mask.data()[stamp_start..]) {
                *covered = covered.saturating_add(*more);
            }
        }
        Some(())
    }
}

/// A coordinate as a whole pixel, and the nearest of that pixel's `steps` positions.
fn pixel_and_step(coordinate: f32, steps: f32) -> (i32, u8) {
    let nearest = (coordinate * steps).round();
    let pixel = (nearest / steps).floor() as i32;
    (pixel, nearest.rem_euclid(steps) as u8)
}

fn stamp_run(
    run: &GlyphRun,
    transform: Transform,
    em: Transform,
    stamps: &mut Stamps,
    mask: &mut Mask,
) {
    for glyph in &run.glyphs {
        let mut origin = Point::from_xy(glyph.x, glyph.y);
        transform.map_point(&mut origin);
        let (x, steps_across) = pixel_and_step(origin.x, STEPS_ACROSS);
        let (y, steps_down) = pixel_and_step(origin.y, STEPS_DOWN);
        let draw = || {
            let across = f32::from(steps_across) / STEPS_ACROSS;
            let down = f32::from(steps_down) / STEPS_DOWN;
            Stamp::draw(run.font.outline(glyph.id)?, em.post_translate(across, down))
        };
        let key = StampKey { glyph: glyph.id, steps_across, steps_down };
        if let Some(stamp) = stamps.entry(key).or_insert_with(draw) {
            stamp.press(x, y, mask);
        }
    }
}

/// Adds a run's coverage to the mask. `transform` leads from the run's units to the mask's pixels.
pub fn cover(run: &GlyphRun, transform: Transform, mask: &mut Mask) {
    let em = Transform { tx: 0.0, ty: 0.0, ..transform }.pre_scale(run.size, run.size);
    let em_to_pixels = [em.sx, em.ky, em.kx, em.sy];
    if !em_to_pixels.iter().all(|scale| scale.abs() <= LARGEST_EM) {
        if let Some(outline) = run.outline() {
            mask.fill_path(&outline, FillRule::Winding, true, transform);
        }
        return;
    }
    STRIKES.with_borrow_mut(|strikes| {
        let stamp_count: usize = strikes.values().map(HashMap::len).sum();
        if strikes.len() > MOST_STRIKES || stamp_count > MOST_STAMPS {
            strikes.clear();
        }
        let strike = Strike { font: run.font.digest, em_to_pixels: em_to_pixels.map(f32::to_bits) };
        stamp_run(run, transform, em, strikes.entry(strike).or_default(), mask);
    });
}
