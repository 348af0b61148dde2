//! Fills the sliver between a side of the trim and a background that stops a hair short of it.
//!
//! A sliver has one width for some way along the side. That tells it from the gap beside a circle
//! or a slanted band, which only passes near the side and is left alone.

use super::step::{NARROWEST_BACKGROUND, is_step};
use super::trim_view::{Spot, TrimView};
use crate::sheet::Placement;
use crate::units::Mm;

/// A sliver keeps its width for at least this far, or for a third of a short side.
const SHORTEST: Mm = Mm(6.0);
/// Widths that differ by less than this many pixels are the same.
const SAME_WIDTH: f64 = 0.1;
/// The edge of a picture is moved to a whole pixel, by up to this much of one.
const ROUNDING: f64 = 0.5;

/// The gap at one position along a side.
#[derive(Clone, Copy)]
struct RimGap {
    /// In pixels, of which one that is partly painted counts as a part.
    width: f64,
    /// The first pixel that is fully painted.
    source: Spot,
}

fn gap_at(view: &TrimView, along: usize) -> Option<RimGap> {
    let alpha = |inward: usize| view.alpha(Spot::new(along, inward));
    let reach = view.whole_pixels(Placement::WIDEST_SLIVER) + 1;
    let outside = alpha(0);
    let inside = (0..=reach).map(alpha).max()?;
    let depth = (0..=reach).find(|inward| alpha(*inward) == inside)?;
    let further = depth + view.pixels(NARROWEST_BACKGROUND).max(1.0) as usize;
    if !is_step(outside, inside, alpha(further)) {
        return None;
    }
    let unpainted = |inward: usize| f64::from(inside - alpha(inward)) / f64::from(inside);
    Some(RimGap { width: (0..depth).map(unpainted).sum(), source: Spot::new(along, depth) })
}

/// The width of the widest sliver among these neighbouring gaps, if they hold any.
fn sliver_width(gaps: &[RimGap], view: &TrimView) -> Option<f64> {
    let shortest = view.whole_pixels(SHORTEST).min(view.length() / 3).max(1);
    let widest = view.pixels(Placement::WIDEST_SLIVER) + ROUNDING;
    let even_width = |stretch: &[RimGap]| {
        let width = stretch[0].width;
        let is_even = stretch.iter().all(|gap| (gap.width - width).abs() < SAME_WIDTH);
        (is_even && width <= widest).then_some(width)
    };
    gaps.windows(shortest).filter_map(even_width).reduce(f64::max)
}

/// Fills the slivers along the view's side.
pub fn fill(view: &mut TrimView) {
    let gaps: Vec<Option<RimGap>> = (0..view.length()).map(|along| gap_at(view, along)).collect();
    for neighbours in gaps.split(Option::is_none) {
        let neighbours: Vec<RimGap> = neighbours.iter().flatten().copied().collect();
        let Some(width) = sliver_width(&neighbours, view) else { continue };
        // Where the gap widens into a rounded corner it is left, so that the corner keeps its shape.
        for &RimGap { source, .. } in neighbours.iter().filter(|gap| gap.width <= width + ROUNDING)
        {
            let line: Vec<Spot> =
                (0..=source.inward).map(|inward| Spot { inward, ..source }).collect();
            let Some(paint) = view.edge_paint(&line) else { continue };
            for spot in line {
                view.top_up(spot, paint);
            }
        }
    }
}
