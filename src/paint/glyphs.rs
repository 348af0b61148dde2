//! Text into coverage. A glyph is drawn once for each size and place within a pixel, and then copied.

use std::cell::RefCell;
use std::collections::HashMap;

use resvg::tiny_skia::{FillRule, IntRect, Mask, Path, Point, Transform};

use crate::memo::Digest;
use crate::text::GlyphRun;

/// Places within a pixel. Baselines recur, so they can afford to be finer.
const STEPS_ACROSS: f32 = 8.0;
const STEPS_DOWN: f32 = 64.0;
/// Larger glyphs seldom recur, in pixels to the em.
const LARGEST_EM: f32 = 160.0;
const KEPT_GLYPHS: usize = 20_000;
const KEPT_STRIKES: usize = 200;

/// A font, and its transform from ems to pixels.
type Strike = (Digest, [u32; 4]);
/// A glyph's coverage, and where that lies from the whole pixel of its origin.
type Stamp = Option<(Mask, IntRect)>;
/// By glyph, and by its place within a pixel.
type Stamps = HashMap<(u16, u8, u8), Stamp>;

thread_local! {
    static STRIKES: RefCell<HashMap<Strike, Stamps>> = RefCell::default();
}

fn stamp(outline: &Path, transform: Transform) -> Stamp {
    let path = outline.clone().transform(transform)?;
    let area = path.bounds().round_out()?;
    let mut mask = Mask::new(area.width(), area.height())?;
    let to_corner = Transform::from_translate(-area.x() as f32, -area.y() as f32);
    mask.fill_path(&path, FillRule::Winding, true, to_corner);
    Some((mask, area))
}

fn press(stamp: &Mask, at: IntRect, onto: &mut Mask) -> Option<()> {
    let shared = at.intersect(&IntRect::from_xywh(0, 0, onto.width(), onto.height())?)?;
    let (stride, length) = (onto.width() as usize, shared.width() as usize);
    for y in shared.top()..shared.bottom() {
        let from = (y - at.y()) as usize * stamp.width() as usize + (shared.x() - at.x()) as usize;
        let row = &mut onto.data_mut()[y as usize * stride + shared.x() as usize..][..length];
        for (covered, more) in row.iter_mut().zip(&stamp.data()[from..]) {
            *covered = covered.saturating_add(*more);
        }
    }
    Some(())
}

/// `transform` leads from the run's units to the mask's pixels.
pub fn cover(run: &GlyphRun, transform: Transform, mask: &mut Mask) {
    let em = Transform { tx: 0.0, ty: 0.0, ..transform }.pre_scale(run.size, run.size);
    let linear = [em.sx, em.ky, em.kx, em.sy];
    if !linear.iter().all(|scale| scale.abs() <= LARGEST_EM) {
        run.outline().inspect(|path| mask.fill_path(path, FillRule::Winding, true, transform));
        return;
    }
    STRIKES.with_borrow_mut(|strikes| {
        let strike = (run.font.digest, linear.map(f32::to_bits));
        if strikes.len() > KEPT_STRIKES
            || strikes.values().map(HashMap::len).sum::<usize>() > KEPT_GLYPHS
        {
            strikes.clear();
        }
        let stamps = strikes.entry(strike).or_default();
        for glyph in &run.glyphs {
            let mut origin = Point::from_xy(glyph.x, glyph.y);
            transform.map_point(&mut origin);
            let split = |at: f32, steps: f32| {
                let nearest = (at * steps).round();
                ((nearest / steps).floor() as i32, nearest.rem_euclid(steps) as u8)
            };
            let ((x, across), (y, down)) =
                (split(origin.x, STEPS_ACROSS), split(origin.y, STEPS_DOWN));
            let draw = || {
                let within = em
                    .post_translate(f32::from(across) / STEPS_ACROSS, f32::from(down) / STEPS_DOWN);
                stamp(run.font.outline(glyph.id)?, within)
            };
            let Some((stamp, area)) = stamps.entry((glyph.id, across, down)).or_insert_with(draw)
            else {
                continue;
            };
            let corner = (area.x().saturating_add(x), area.y().saturating_add(y));
            IntRect::from_xywh(corner.0, corner.1, area.width(), area.height())
                .and_then(|at| press(stamp, at, mask));
        }
    });
}
