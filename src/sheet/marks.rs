//! The marks that show where to make straight cuts.

use super::page::{Page, PageItem};
use super::paper_sheet::Axis;
use super::stretch::Stretch;
use crate::face::LineStyle;
use crate::game::Marks;
use crate::units::{Mm, Point, Rect};

/// The space between a mark and the piece that it points at.
const CLEARANCE: Mm = Mm(0.5);
/// The length of each arm of the cross at a piece's corner.
const CROSS_ARM: Mm = Mm(1.5);
/// What is left of a mark is dropped if it is no longer than this.
const SHORTEST_MARK: Mm = Mm(0.2);
/// Edges that are closer than this share one cut.
const SAME_CUT: Mm = Mm(0.001);

/// Marks run at least this far into a margin that is wide enough.
const LEAST_REACH: Mm = Mm(2.1);

/// How far marks run into a margin of this width. The rest of the margin is for the footer.
pub fn reach_beside_footer(margin: Mm) -> Mm {
    const FOOTER_ROOM: Mm = Mm(7.7);
    const MOST_REACH: Mm = Mm(5.0);
    (margin - FOOTER_ROOM).max(LEAST_REACH).min(MOST_REACH).min(margin)
}

/// How far marks run into a margin that has no footer. A long mark outlasts the first cuts.
fn reach(margin: Mm) -> Mm {
    const UNPRINTABLE_EDGE: Mm = Mm(3.0);
    const MOST_REACH: Mm = Mm(15.0);
    (margin - UNPRINTABLE_EDGE).max(LEAST_REACH).min(MOST_REACH).min(margin)
}

/// A rectangle, measured for cuts that run in one direction.
struct CutExtents {
    /// At right angles to the cuts, so that a cut lies at each end.
    across: Stretch,
    along: Stretch,
}

impl CutExtents {
    fn of(rect: Rect, direction: Axis) -> CutExtents {
        let horizontal = Stretch::horizontal(rect);
        let vertical = Stretch::vertical(rect);
        match direction {
            Axis::Vertical => CutExtents { across: horizontal, along: vertical },
            Axis::Horizontal => CutExtents { across: vertical, along: horizontal },
        }
    }

    fn has_edge_at(&self, cut: Mm) -> bool {
        is_same_cut(self.across.start, cut) || is_same_cut(self.across.end, cut)
    }
}

fn is_same_cut(a: Mm, b: Mm) -> bool {
    (a - b).abs() < SAME_CUT
}

/// What is left of the marks once `gap` is taken out of them.
fn without(marks: Vec<Stretch>, gap: Stretch) -> Vec<Stretch> {
    let mut remains = Vec::new();
    for mark in marks {
        let before = Stretch::new(mark.start, mark.end.min(gap.start));
        let after = Stretch::new(mark.start.max(gap.end), mark.end);
        for part in [before, after] {
            if part.end > part.start + SHORTEST_MARK {
                remains.push(part);
            }
        }
    }
    remains
}

/// The cuts of one page that run in one direction.
struct ParallelCuts {
    pieces: Vec<CutExtents>,
    /// The block's area, along the cuts.
    content: Stretch,
    /// The page's content area, along the cuts.
    page_content: Stretch,
    inner_reach: Mm,
    /// The size of the page, along the cuts.
    page_length: Mm,
    /// The cuts run into the margin that has the footer.
    meets_footer: bool,
    bleed: Mm,
}

impl ParallelCuts {
    /// The position of each cut, in rising order.
    fn positions(&self) -> Vec<Mm> {
        let mut cuts: Vec<Mm> =
            self.pieces.iter().flat_map(|piece| [piece.across.start, piece.across.end]).collect();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        cuts.dedup_by(|a, b| is_same_cut(*a, *b));
        cuts
    }

    /// The parts of one cut that are drawn.
    fn marks(&self, cut: Mm, style: Marks) -> Vec<Stretch> {
        let Stretch { start, end } = self.content;
        let far_reach = if self.meets_footer { reach_beside_footer } else { reach };
        let is_first = is_same_cut(start, self.page_content.start);
        let is_last = is_same_cut(end, self.page_content.end);
        let before = if is_first { reach(start) } else { self.inner_reach };
        let after = if is_last { far_reach(self.page_length - end) } else { self.inner_reach };
        let line = Stretch::new(start - before, end + after);
        let in_margins =
            [Stretch::new(line.start, start - CLEARANCE), Stretch::new(end + CLEARANCE, line.end)];
        let marks = match style {
            Marks::None => Vec::new(),
            Marks::Edges => in_margins.to_vec(),
            Marks::Crosses => self.with_crosses(in_margins.to_vec(), cut),
            Marks::Lines => vec![line],
            Marks::Guides => return vec![line],
        };
        if self.bleed > Mm::ZERO { self.clear_of_bleed(marks, cut) } else { marks }
    }

    /// Adds a short mark through each corner that lies on the cut.
    fn with_crosses(&self, mut marks: Vec<Stretch>, cut: Mm) -> Vec<Stretch> {
        for piece in self.pieces.iter().filter(|piece| piece.has_edge_at(cut)) {
            for corner in [piece.along.start, piece.along.end] {
                let arms = Stretch::new(corner, corner).grown(CROSS_ARM).grown(self.bleed);
                marks = without(marks, arms);
                marks.push(arms);
            }
        }
        marks
    }

    /// Takes out the parts of the marks that would touch a piece or its bleed.
    fn clear_of_bleed(&self, mut marks: Vec<Stretch>, cut: Mm) -> Vec<Stretch> {
        for piece in &self.pieces {
            if piece.across.grown(self.bleed).contains(cut) {
                marks = without(marks, piece.along.grown(self.bleed).grown(CLEARANCE));
            }
        }
        marks
    }
}

/// Rectangles that lie together on a page.
pub struct MarkedBlock<'a> {
    pub pieces: &'a [Rect],
    /// The area that marks keep outside of, unless their style runs through it.
    pub area: Rect,
    /// How far marks run from a side of the area that has no margin beside it.
    pub inner_reach: Mm,
    pub bleed: Mm,
}

/// Marks each straight cut of a block once. With bleed, only a guide touches a piece or its
/// bleed.
pub fn add_marks(page: &mut Page, block: &MarkedBlock, style: Marks) {
    let MarkedBlock { pieces, area, inner_reach, bleed } = *block;
    let mut lines = Vec::new();
    for direction in [Axis::Vertical, Axis::Horizontal] {
        let cuts = ParallelCuts {
            pieces: pieces.iter().map(|piece| CutExtents::of(*piece, direction)).collect(),
            content: CutExtents::of(area, direction).along,
            page_content: CutExtents::of(page.content_area, direction).along,
            inner_reach,
            page_length: CutExtents::of(page.size.at_origin(), direction).along.end,
            meets_footer: page.has_footer_at_bottom() == (direction == Axis::Vertical),
            bleed,
        };
        for cut in cuts.positions() {
            let point = |along: Mm| match direction {
                Axis::Vertical => Point::new(cut, along),
                Axis::Horizontal => Point::new(along, cut),
            };
            for mark in cuts.marks(cut, style) {
                let start = mark.start.max(Mm::ZERO);
                let end = mark.end.min(cuts.page_length);
                if end > start {
                    lines.push(PageItem::line(point(start), point(end), LineStyle::Cut));
                }
            }
        }
    }
    let runs_over_art = style == Marks::Guides || (style != Marks::Edges && bleed == Mm::ZERO);
    page.items.extend(if runs_over_art { PageItem::cased(lines) } else { lines });
}
