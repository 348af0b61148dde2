//! Cut marks.

use super::{Page, PageItem};
use crate::face::LineStyle;
use crate::game::Marks;
use crate::units::{Mm, Point, Rect};

/// Between a mark and the art that it points at.
const CLEARANCE: Mm = Mm(0.5);
const CROSS_ARM: Mm = Mm(1.5);

/// How far marks run into a margin. The rest is for the footer.
pub fn reach(band: Mm) -> Mm {
    (band - Mm(7.7)).max(Mm(2.1)).min(Mm(5.0)).min(band)
}

type Stretch = (Mm, Mm);

/// A rectangle's extent across the cuts, and along them.
fn extents(rect: Rect, is_vertical: bool) -> (Stretch, Stretch) {
    let (across, down) = ((rect.x, rect.right()), (rect.y, rect.bottom()));
    if is_vertical { (across, down) } else { (down, across) }
}

fn is_at(a: Mm, b: Mm) -> bool {
    (a - b).abs() < Mm(0.001)
}

fn without(stretches: Vec<Stretch>, (from, to): Stretch) -> Vec<Stretch> {
    stretches
        .into_iter()
        .flat_map(|(start, end)| [(start, end.min(from)), (start.max(to), end)])
        .filter(|(start, end)| *end > *start + Mm(0.2))
        .collect()
}

/// Marks each straight cut around `pieces` once. With bleed, no mark touches the art.
pub fn add_marks(page: &mut Page, pieces: &[Rect], style: Marks, bleed: Mm) {
    for is_vertical in [true, false].into_iter().filter(|_| style != Marks::None) {
        let pieces: Vec<_> = pieces.iter().map(|piece| extents(*piece, is_vertical)).collect();
        let ((_, (start, end)), (_, (_, length))) =
            (extents(page.used, is_vertical), extents(page.size.at_origin(), is_vertical));
        let (outer_start, outer_end) = (start - reach(start), end + reach(length - end));
        let mut cuts: Vec<Mm> = pieces.iter().flat_map(|((near, far), _)| [*near, *far]).collect();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        cuts.dedup_by(|a, b| is_at(*a, *b));
        for cut in cuts {
            let touching = || {
                pieces
                    .iter()
                    .filter(|((near, far), _)| is_at(*near, cut) || is_at(*far, cut))
                    .map(|(_, along)| *along)
            };
            let mut stretches = match style {
                Marks::Lines => vec![(outer_start, outer_end)],
                _ => vec![(outer_start, start - CLEARANCE), (end + CLEARANCE, outer_end)],
            };
            if style == Marks::Crosses {
                for corner in touching().flat_map(|(first, last)| [first, last]) {
                    let arms = (corner - CROSS_ARM - bleed, corner + CROSS_ARM + bleed);
                    stretches = [without(stretches, arms), vec![arms]].concat();
                }
            }
            if bleed > Mm::ZERO {
                let crossed = pieces
                    .iter()
                    .filter(|((near, far), _)| (*near - bleed..=*far + bleed).contains(&cut));
                stretches =
                    crossed.map(|(_, along)| *along).fold(stretches, |stretches, (first, last)| {
                        without(stretches, (first - bleed - CLEARANCE, last + bleed + CLEARANCE))
                    });
            }
            let point = |along: Mm| {
                if is_vertical { Point::new(cut, along) } else { Point::new(along, cut) }
            };
            let on_paper = stretches
                .into_iter()
                .map(|(from, to)| (from.max(Mm::ZERO), to.min(length)))
                .filter(|(from, to)| to > from);
            page.items.extend(
                on_paper.map(|(from, to)| PageItem::line(point(from), point(to), LineStyle::Cut)),
            );
        }
    }
}
