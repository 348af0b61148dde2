//! Fills the notch between a corner of the trim and a background whose corner is rounded.
//!
//! The notch is known by its shape, so it does not matter how the SVG made it. It is small, it is
//! hollower than a triangle, and the background runs on along both sides beyond it. A corner that
//! is cut straight across or scooped out is part of the design, and so is the gap beside a badge.

use resvg::tiny_skia::PremultipliedColorU8;

use super::step::is_step;
use super::trim_view::{Spot, TrimView};
use crate::sheet::Placement;
use crate::units::Mm;

/// The largest radius of a rounded corner.
const LARGEST_RADIUS: Mm = Mm(15.0);
/// A notch no longer than this is filled whatever its shape, since it has too few pixels to judge.
const TINY: Mm = Mm(1.5);
/// Beyond a notch, the background runs on at least this far along both sides.
const LEAST_RUN: Mm = Mm(2.0);
/// Along one of them it runs this far, or a third of a short side. A badge or a square of a
/// chequered pattern does not.
const LONG_RUN: Mm = Mm(10.0);
/// A rounded notch fills at most this share of the triangle between its ends and the corner.
const MOST_OF_TRIANGLE: f64 = 0.92;
/// The smoothing of a slanted edge reaches this many pixels into the paint.
const SMOOTHING: usize = 2;

/// The unpainted part of the view's corner.
struct Notch {
    /// A pixel belongs to the background if its alpha is above this.
    threshold: u8,
    /// For each row from the side inward, how many of its pixels are unpainted.
    rows: Vec<usize>,
    /// The same for each column.
    columns: Vec<usize>,
}

impl Notch {
    /// Measures the notch. `None` if the corner is painted, or the background does not close
    /// round it.
    fn find(view: &TrimView) -> Option<Notch> {
        let limit = view.whole_pixels(LARGEST_RADIUS);
        let alpha = |along: usize, inward: usize| view.alpha(Spot::new(along, inward));
        let outside = alpha(0, 0);
        let on_this_side = (0..limit).map(|along| alpha(along, 0)).max()?;
        let on_other_side = (0..limit).map(|inward| alpha(0, inward)).max()?;
        let inside = on_this_side.min(on_other_side);
        let threshold = outside.midpoint(inside);

        // A background that fades away towards the corner has no edge to continue.
        let edge = (0..limit).find(|step| alpha(*step, *step) > threshold)?;
        let just_outside = edge.saturating_sub(SMOOTHING);
        let before_edge = alpha(just_outside, just_outside);
        let past_edge = alpha(edge + 1, edge + 1).min(inside);
        if !is_step(before_edge, inside, past_edge) {
            return None;
        }

        let row = |inward: usize| (0..limit).find(|along| alpha(*along, inward) > threshold);
        let column = |along: usize| (0..limit).find(|inward| alpha(along, *inward) > threshold);
        let rows = (0..column(0)?).map(row).collect::<Option<_>>()?;
        let columns = (0..row(0)?).map(column).collect::<Option<_>>()?;
        Some(Notch { threshold, rows, columns })
    }

    /// Whether the background runs on along both sides of the trim, and a long way along one.
    fn is_in_background(&self, view: &TrimView) -> bool {
        let width = self.columns.len();
        let height = self.rows.len();
        let is_painted = |along, inward| view.alpha(Spot::new(along, inward)) > self.threshold;
        let run_along = (width..).take_while(|along| is_painted(*along, 0)).count();
        let run_inward = (height..).take_while(|inward| is_painted(0, *inward)).count();
        let long_run = view.whole_pixels(LONG_RUN).min(view.length() / 3);
        run_along.min(run_inward) >= view.whole_pixels(LEAST_RUN)
            && run_along.max(run_inward) >= long_run
    }

    fn is_rounded(&self, view: &TrimView) -> bool {
        let width = self.columns.len();
        let height = self.rows.len();
        if width.max(height) <= view.whole_pixels(TINY) {
            return true;
        }
        // Where slivers have been filled, the notch ends in a step. The curve lies inside those.
        let step = |lengths: &[usize]| lengths.last().map_or(0, |last| last.saturating_sub(1));
        let left = step(&self.rows);
        let top = step(&self.columns);
        let highest_step = view.whole_pixels(Placement::WIDEST_SLIVER) + SMOOTHING;
        if left.max(top) > highest_step {
            return false;
        }
        let area: usize = self.rows.iter().skip(top).map(|row| row.saturating_sub(left)).sum();
        // A line through the ends of the first row and column meets the sides half a pixel later.
        let leg = |pixels: usize| pixels as f64 + 0.5;
        let triangle = leg(width.saturating_sub(left)) * leg(height.saturating_sub(top)) / 2.0;
        area as f64 <= triangle * MOST_OF_TRIANGLE
    }

    /// The pixels of the notch and of its smoothed edge, which trails off along the sides.
    fn spots(&self) -> Vec<Spot> {
        let length = |lengths: &[usize], index: usize| lengths.get(index).copied().unwrap_or(0);
        let mut spots = Vec::new();
        for inward in 0..self.rows.len() * 2 + SMOOTHING {
            for along in 0..self.columns.len() * 2 + SMOOTHING {
                if along < length(&self.rows, inward) + SMOOTHING
                    || inward < length(&self.columns, along) + SMOOTHING
                {
                    spots.push(Spot::new(along, inward));
                }
            }
        }
        spots
    }

    /// The paint of the edge on the way from `start` towards the centre of the curve.
    fn paint_for(&self, start: Spot, view: &TrimView) -> Option<PremultipliedColorU8> {
        let across = self.columns.len().saturating_sub(start.along);
        let down = self.rows.len().saturating_sub(start.inward);
        let steps = across.max(down).max(1);
        let after = |step: usize| {
            Spot::new(start.along + across * step / steps, start.inward + down * step / steps)
        };
        let edge =
            (0..=steps + SMOOTHING).find(|step| view.alpha(after(*step)) > self.threshold)?;
        // `max_by_key` takes the last of equals, so going backwards makes the nearest win.
        let painted =
            (edge..=edge + SMOOTHING).rev().max_by_key(|step| view.alpha(after(*step)))?;
        view.edge_paint(&(0..=painted).map(after).collect::<Vec<_>>())
    }
}

/// Fills the notch at the view's corner, if it is that of a rounded corner.
pub fn fill(view: &mut TrimView) {
    let Some(notch) = Notch::find(view) else { return };
    if !notch.is_in_background(view) || !notch.is_rounded(view) {
        return;
    }
    // Every paint is found first, so that none is taken from a pixel that has just been filled.
    let with_paint = |spot: Spot| Some((spot, notch.paint_for(spot, view)?));
    let fills: Vec<_> = notch.spots().into_iter().filter_map(with_paint).collect();
    for (spot, paint) in fills {
        view.top_up(spot, paint);
    }
}
