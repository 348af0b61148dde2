//! Fits text into a frame that shapes reach into, so that each line has a room of its own.

use super::block::TextBlock;
use super::fit::{FittedText, TextFrame, VerticalAlign, largest_fitting};
use super::line::TextLine;
use super::region::{Gap, Region, RegionShape};
use super::shape::ShapedText;
use super::wrap::{LineStart, SLACK, Wrap};

/// The place of a first line is looked for in steps of this share of a line.
const FINE_STEP: f32 = 0.125;
/// After this many steps past places where no line fits, each is longer than the last by a factor,
/// so that a shape of any height is soon passed.
const EVEN_SKIPS: usize = 400;
const STEP_GROWTH: f32 = 1.1;
const MOST_SKIPS: usize = 1_000;
/// How often a row is set again because its lines came out taller than was assumed.
const MOST_ROW_TRIES: usize = 4;
/// A gap is a sliver if it is narrower than this many ems, and than this share of the frame. Only
/// the last words of a paragraph go into one.
const SLIVER_EMS: f32 = 3.0;
const SLIVER_SHARE: f32 = 0.4;
/// A word that is too long is broken only in a gap of this share of the frame or more.
const BREAKING_SHARE: f32 = 0.6;
/// Text that is to lie in the middle or at the bottom is tried from this many heights, and the best
/// is then corrected this many times.
const START_TRIES: usize = 16;
const START_CORRECTIONS: usize = 4;

/// Sets text in a region of a frame, at the largest allowed scale at which it fits.
pub fn fit_in_region(shaped: &ShapedText, frame: &TextFrame, region: &Region) -> FittedText {
    let setter_at = |scale, wrap| Setter { shaped, frame, region, scale, wrap };
    let fitting = |scale| {
        let setter = setter_at(scale, Wrap::BetweenWords);
        setter.set(frame.y).fits().then_some(setter)
    };
    let least_scale = frame.least_scale.min(frame.most_scale);
    let setter = fitting(frame.most_scale)
        .or_else(|| largest_fitting(least_scale, frame.most_scale, fitting))
        .unwrap_or_else(|| setter_at(least_scale, Wrap::Anywhere));
    let layout = setter.aligned();
    let mut block = TextBlock::default();
    for PlacedLine { line, gap, baseline } in &layout.lines {
        line.place((gap.start, width_of(gap)), *baseline, frame.align, setter.scale, &mut block);
    }
    let needed = if layout.is_too_wide { f32::INFINITY } else { layout.bottom - frame.y };
    FittedText { block, scale: setter.scale, overflow: (!layout.fits()).then_some(needed) }
}

/// The height that text needs at the frame's largest scale, if the frame may be of any height.
pub fn height_in_region(
    shaped: &ShapedText,
    frame: &TextFrame,
    region: &Region,
    wrap: Wrap,
) -> f32 {
    let frame = &TextFrame { height: f32::INFINITY, ..*frame };
    let setter = Setter { shaped, frame, region, scale: frame.most_scale, wrap };
    setter.set(frame.y).bottom - frame.y
}

/// Sets one text at one scale. All lengths are in the frame's units.
#[derive(Clone, Copy)]
struct Setter<'a> {
    shaped: &'a ShapedText,
    frame: &'a TextFrame,
    region: &'a Region,
    scale: f32,
    wrap: Wrap,
}

/// A line, with the gap that it fills and the height that it stands at.
struct PlacedLine<'a> {
    line: TextLine<'a>,
    gap: Gap,
    baseline: f32,
}

/// The lines that stand side by side on one baseline.
struct LineRow<'a> {
    lines: Vec<PlacedLine<'a>>,
    height: f32,
    /// Where the next row begins, unless the text ends in this one.
    next: Option<LineStart>,
}

/// The font size of a row, and how far it reaches above and below its baseline.
#[derive(Clone, Copy, Default, PartialEq)]
struct RowReach {
    size: f32,
    above: f32,
    below: f32,
}

/// All the lines of a text, each in its place.
#[derive(Default)]
struct RegionLayout<'a> {
    lines: Vec<PlacedLine<'a>>,
    /// Where the last row ends, or its ink if that is lower.
    bottom: f32,
    is_too_long: bool,
    is_too_wide: bool,
}

impl RegionLayout<'_> {
    fn fits(&self) -> bool {
        !self.is_too_long && !self.is_too_wide
    }
}

fn width_of(gap: &Gap) -> f32 {
    gap.end - gap.start
}

impl<'a> Setter<'a> {
    /// Sets the text from the height `start` down. What has no room follows below the frame.
    fn set(&self, start: f32) -> RegionLayout<'a> {
        let frame_bottom = self.frame.y + self.frame.height;
        let line_step = self.shaped.styles[0].size * self.scale * self.frame.line_height;
        let mut containers: Vec<_> = self.region.containers.iter().map(Some).collect();
        if containers.is_empty() {
            containers.push(None);
        }
        let mut layout = RegionLayout { bottom: start, ..RegionLayout::default() };
        let mut next = Some(LineStart::default());
        let mut skips = 0;
        for container in containers {
            let bounds = container.and_then(RegionShape::bounds);
            let mut y = bounds.map_or(start, |bounds| bounds.top().max(start));
            let bottom = bounds.map_or(frame_bottom, |bounds| bounds.bottom().min(frame_bottom));
            let mut step = line_step * FINE_STEP;
            while let Some(line_start) = next
                && y < bottom
                && skips < MOST_SKIPS
            {
                match self.row(line_start, y, container).filter(|row| self.is_in_frame(row)) {
                    Some(row) => {
                        step = row.height;
                        next = self.add_row(row, y, &mut layout);
                    }
                    None => {
                        skips += 1;
                        if skips > EVEN_SKIPS {
                            step *= STEP_GROWTH;
                        }
                    }
                }
                y += step;
            }
        }
        layout.is_too_long = next.is_some();
        self.add_rest(next, &mut layout);
        layout
    }

    /// Adds a row whose top is at `top`, and returns where the next one begins.
    fn add_row(
        &self,
        row: LineRow<'a>,
        top: f32,
        layout: &mut RegionLayout<'a>,
    ) -> Option<LineStart> {
        layout.bottom = top + row.height;
        for placed in row.lines {
            layout.bottom =
                layout.bottom.max(placed.baseline + placed.line.ink.bottom * self.scale);
            layout.is_too_wide |= !self.has_room(&placed.line, &placed.gap);
            layout.lines.push(placed);
        }
        row.next
    }

    /// Adds the lines that found no room, as wide as the frame and below it.
    fn add_rest(&self, mut next: Option<LineStart>, layout: &mut RegionLayout<'a>) {
        let frame_bottom =
            Some(self.frame.y + self.frame.height).filter(|bottom| bottom.is_finite());
        while let Some(start) = next {
            let top = frame_bottom.unwrap_or(layout.bottom).max(layout.bottom);
            let (line, after) =
                self.shaped.line_at(start, self.frame.width / self.scale, self.wrap);
            let size = line.size * self.scale;
            let baseline = self.baseline(top, size);
            let row = LineRow {
                lines: vec![PlacedLine { line, gap: self.whole_width(), baseline }],
                height: size * self.frame.line_height,
                next: after,
            };
            next = self.add_row(row, top, layout);
        }
    }

    fn whole_width(&self) -> Gap {
        self.frame.x..self.frame.x + self.frame.width
    }

    fn has_room(&self, line: &TextLine, gap: &Gap) -> bool {
        // Wrapping has used the slack once already.
        line.extent() * self.scale <= width_of(gap) * SLACK * SLACK
    }

    fn is_in_frame(&self, row: &LineRow) -> bool {
        let TextFrame { y, height, .. } = *self.frame;
        row.lines.iter().all(|PlacedLine { line, baseline, .. }| {
            baseline + line.ink.top * self.scale >= y
                && baseline + line.ink.bottom.max(0.0) * self.scale <= y + height * SLACK
        })
    }

    /// The baseline of a row of this font size. As in CSS, half of the leading goes above the em.
    fn baseline(&self, top: f32, size: f32) -> f32 {
        top + size * (self.ascent() + (self.frame.line_height - 1.0) / 2.0)
    }

    fn ascent(&self) -> f32 {
        self.shaped.styles[0].font().metrics.ascent
    }

    /// The reach of a row once it also holds this line: its em, and all ink beyond that.
    fn reach_with(&self, reach: RowReach, line: &TextLine) -> RowReach {
        let size = reach.size.max(line.size * self.scale);
        RowReach {
            size,
            above: reach.above.max(size * self.ascent()).max(-line.ink.top * self.scale),
            below: reach.below.max(size * (1.0 - self.ascent())).max(line.ink.bottom * self.scale),
        }
    }

    /// The row whose top is at `top`, unless no words fit there. Its room depends on its height,
    /// and its height on what has room.
    fn row(
        &self,
        start: LineStart,
        top: f32,
        container: Option<&RegionShape>,
    ) -> Option<LineRow<'a>> {
        let (first_word, _) = self.shaped.line_at(start, 0.0, Wrap::BetweenWords);
        let mut reach = self.reach_with(RowReach::default(), &first_word);
        for _ in 0..MOST_ROW_TRIES {
            let baseline = self.baseline(top, reach.size);
            let band = baseline - reach.above..baseline + reach.below;
            let mut gaps = self.region.gaps(container, &band, self.whole_width());
            if first_word.is_right_to_left() {
                gaps.reverse();
            }
            let row = self.fill(self.usable(gaps), start, baseline, reach.size)?;
            let needed =
                row.lines.iter().fold(reach, |reach, placed| self.reach_with(reach, &placed.line));
            if needed == reach {
                return Some(row);
            }
            reach = needed;
        }
        None
    }

    /// The gaps that a row may use: all of them, or only the widest. Of two that are about as wide,
    /// that is the first.
    fn usable(&self, gaps: Vec<Gap>) -> Vec<Gap> {
        const ABOUT_AS_WIDE: f32 = 0.98;
        if self.region.fills_every_gap {
            return gaps;
        }
        let widest = gaps.iter().map(width_of).fold(0.0, f32::max);
        Vec::from_iter(gaps.into_iter().find(|gap| width_of(gap) >= widest * ABOUT_AS_WIDE))
    }

    /// Puts a line into each gap that has room for a word, up to the end of the paragraph.
    fn fill(
        &self,
        gaps: Vec<Gap>,
        start: LineStart,
        baseline: f32,
        size: f32,
    ) -> Option<LineRow<'a>> {
        let sliver = (SLIVER_EMS * size).min(SLIVER_SHARE * self.frame.width);
        let mut row =
            LineRow { lines: Vec::new(), height: size * self.frame.line_height, next: Some(start) };
        for gap in gaps {
            let Some(start) = row.next else { break };
            let width = width_of(&gap);
            let wrap = if width < BREAKING_SHARE * self.frame.width {
                Wrap::BetweenWords
            } else {
                self.wrap
            };
            let (line, next) = self.shaped.line_at(start, width / self.scale, wrap);
            let ends_paragraph = line.ends_paragraph;
            let suits_gap = self.has_room(&line, &gap) && (width >= sliver || ends_paragraph);
            // A line that is too wide for the whole frame will find no better place.
            if suits_gap || gap == self.whole_width() {
                row.lines.push(PlacedLine { line, gap, baseline });
                row.next = next;
                if ends_paragraph {
                    break;
                }
            }
        }
        (!row.lines.is_empty()).then_some(row)
    }

    /// How far a layout lies above where the frame's alignment wants it.
    fn misplacement(&self, layout: &RegionLayout) -> f32 {
        let (Some(first), Some(last)) = (layout.lines.first(), layout.lines.last()) else {
            return 0.0;
        };
        let TextFrame { y, height, vertical, .. } = *self.frame;
        if vertical == VerticalAlign::Bottom {
            return y + height - layout.bottom;
        }
        let cap_height =
            self.shaped.styles[0].font().metrics.cap_height * first.line.size * self.scale;
        y + height / 2.0 - f32::midpoint(first.baseline - cap_height, last.baseline)
    }

    /// The layout that lies nearest to where the frame's alignment wants it. Moving text changes
    /// its lines, so that is found by trying.
    fn aligned(&self) -> RegionLayout<'a> {
        let mut best = self.set(self.frame.y);
        let is_moved = matches!(self.frame.vertical, VerticalAlign::Middle | VerticalAlign::Bottom);
        if !is_moved || !best.fits() || self.region.containers.len() > 1 {
            return best;
        }
        for attempt in 1..START_TRIES + START_CORRECTIONS {
            let start = if attempt < START_TRIES {
                self.frame.y + self.frame.height * attempt as f32 / START_TRIES as f32
            } else {
                // Each correction is more careful than the last, in case that one changed the lines.
                let corrections = attempt - START_TRIES + 1;
                self.first_top(&best) + self.misplacement(&best) / corrections as f32
            };
            let layout = self.set(start);
            if layout.fits() && self.misplacement(&layout).abs() < self.misplacement(&best).abs() {
                best = layout;
            }
        }
        best
    }

    /// The top of a layout's first row.
    fn first_top(&self, layout: &RegionLayout) -> f32 {
        let top_of = |placed: &PlacedLine| {
            placed.baseline - self.baseline(0.0, placed.line.size * self.scale)
        };
        layout.lines.first().map_or(self.frame.y, top_of)
    }
}
