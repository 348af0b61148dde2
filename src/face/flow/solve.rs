//! Places the children of a flow, and shrinks its texts together until all fits.

use resvg::tiny_skia::Rect;

use super::flexbox::place_once;
use super::overflow::{Overflow, overflow};
use super::tree::{ChildArea, Flow, TextSetting};
use crate::text::{Wrap, largest_fitting};

/// A text grows once its shapes call for this many times its height.
const GROWTH_SLACK: f32 = 1.00005;

/// A flow whose children have been given their areas.
pub struct Solution {
    pub setting: TextSetting,
    /// The flow's own area, which is at the origin.
    pub area: ChildArea,
    pub overflow: Option<Overflow>,
}

/// Places the children of a flow, with its texts as large as will fit and at most at `most_scale`.
pub fn solve(flow: &mut Flow, most_scale: f32) -> Solution {
    let least_scale = flow.texts().iter().map(|text| text.least_scale).fold(most_scale, f32::min);
    let mut attempt = |scale, wrap| place(flow, TextSetting { scale, wrap });
    let largest = attempt(most_scale, Wrap::BetweenWords);
    if largest.overflow.is_none() {
        return largest;
    }
    let fitting = |scale| attempt(scale, Wrap::BetweenWords).overflow.is_none().then_some(scale);
    match largest_fitting(least_scale, most_scale, fitting) {
        Some(scale) => attempt(scale, Wrap::BetweenWords),
        None => attempt(least_scale, Wrap::Anywhere),
    }
}

/// Places the children with one setting. A text that meets a shape grows, which moves the others,
/// so they are placed again until none does.
fn place(flow: &mut Flow, setting: TextSetting) -> Solution {
    const MOST_ROUNDS: usize = 12;
    let origin = flow.origin();
    flow.visit_texts(origin, &mut |text, _| text.least_height = 0.0);
    let mut area = ChildArea::default();
    for _ in 0..MOST_ROUNDS {
        area = place_once(flow, setting);
        let mut has_grown = false;
        flow.visit_texts(origin, &mut |text, ChildArea { x, y, width, height }| {
            let bounds = Rect::from_xywh(x, y, width, height);
            let needed = bounds.and_then(|bounds| text.put_in(bounds, setting.scale, setting.wrap));
            if let Some(needed) = needed
                && needed > height * GROWTH_SLACK
            {
                has_grown |= needed > text.least_height;
                text.least_height = text.least_height.max(needed);
            }
        });
        if !has_grown {
            break;
        }
    }
    Solution { setting, area, overflow: overflow(flow, area, setting) }
}
