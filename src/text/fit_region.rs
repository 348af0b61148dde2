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
    let at = |scale, wrap| Setter { shaped, frame, region, scale, wrap };
    let fitting = |scale| Some(at(scale, Wrap::BetweenWords)).filter(|it| it.set(frame.y).fits());
    let least_scale = frame.least_scale.min(frame.most_scale);
    let setter = fitting(frame.most_scale)
        .or_else(|| largest_fitting(least_scale, frame.most_scale, fitting))
        .unwrap_or_else(|| at(least_scale, Wrap::Anywhere));
    let setting = setter.aligned();
    let mut block = TextBlock::default();
    for SetLine { line, gap, baseline } in &setting.lines {
        line.place(
            (gap.start, gap.end - gap.start),
            *baseline,
            frame.align,
            setter.scale,
            &mut block,
        );
    }
    let needed = if setting.is_too_wide { f32::INFINITY } else { setting.bottom - frame.y };
    FittedText { block, scale: setter.scale, overflow: (!setting.fits()).then_some(needed) }
}

/// The height that text needs at the frame's largest scale, if the frame may be of any height.
pub fn height_in_region(
    shaped: &ShapedText,
    frame: &TextFrame,
    region: &Region,
    wrap: Wrap,
) -> f32 {
    let frame = &TextFrame { height: f32::INFINITY, ..*frame };
    Setter { shaped, frame, region, scale: frame.most_scale, wrap }.set(frame.y).bottom - frame.y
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

struct SetLine<'a> {
    line: TextLine<'a>,
    gap: Gap,
    baseline: f32,
}

/// The lines that stand side by side on one baseline.
struct Row<'a> {
    lines: Vec<SetLine<'a>>,
    height: f32,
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
struct Setting<'a> {
    lines: Vec<SetLine<'a>>,
    /// Where the last row ends, or its ink if that is lower.
    bottom: f32,
    is_too_long: bool,
    is_too_wide: bool,
}

impl Setting<'_> {
    fn fits(&self) -> bool {
        !self.is_too_long && !self.is_too_wide
    }
}

fn width_of(gap: &Gap) -> f32 {
    gap.end - gap.start
}

impl<'a> Setter<'a> {
    /// Sets the text from the height `start` down. What has no room follows below the frame.
    fn set(&self, start: f32) -> Setting<'a> {
        let frame_bottom = self.frame.y + self.frame.height;
        let line_step = self.shaped.styles[0].size * self.scale * self.frame.line_height;
        let mut containers: Vec<_> = self.region.containers.iter().map(Some).collect();
        if containers.is_empty() {
            containers.push(None);
        }
        let mut setting = Setting { bottom: start, ..Setting::default() };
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
                        next = self.add_row(row, y, &mut setting);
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
        setting.is_too_long = next.is_some();
        self.add_rest(next, &mut setting);
        setting
    }

    /// Adds a row whose top is at `top`, and returns where the next one begins.
    fn add_row(&self, row: Row<'a>, top: f32, setting: &mut Setting<'a>) -> Option<LineStart> {
        setting.bottom = top + row.height;
        for set in row.lines {
            setting.bottom = setting.bottom.max(set.baseline + set.line.ink.bottom * self.scale);
            setting.is_too_wide |= !self.has_room(&set.line, &set.gap);
            setting.lines.push(set);
        }
        row.next
    }

    /// Adds the lines that found no room, as wide as the frame and below it.
    fn add_rest(&self, mut next: Option<LineStart>, setting: &mut Setting<'a>) {
        let frame_bottom = Some(self.frame.y + self.frame.height).filter(|it| it.is_finite());
        while let Some(start) = next {
            let top = frame_bottom.unwrap_or(setting.bottom).max(setting.bottom);
            let (line, after) =
                self.shaped.line_at(start, self.frame.width / self.scale, self.wrap);
            let size = line.size * self.scale;
            let lines =
                vec![SetLine { line, gap: self.whole(), baseline: self.baseline(top, size) }];
            next = self.add_row(
                Row { lines, height: size * self.frame.line_height, next: after },
                top,
                setting,
            );
        }
    }

    fn whole(&self) -> Gap {
        self.frame.x..self.frame.x + self.frame.width
    }

    fn has_room(&self, line: &TextLine, gap: &Gap) -> bool {
        // Wrapping has used the slack once already.
        line.extent() * self.scale <= width_of(gap) * SLACK * SLACK
    }

    fn is_in_frame(&self, row: &Row) -> bool {
        let TextFrame { y, height, .. } = *self.frame;
        row.lines.iter().all(|SetLine { line, baseline, .. }| {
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
    fn row(&self, start: LineStart, top: f32, container: Option<&RegionShape>) -> Option<Row<'a>> {
        let (first_word, _) = self.shaped.line_at(start, 0.0, Wrap::BetweenWords);
        let mut reach = self.reach_with(RowReach::default(), &first_word);
        for _ in 0..MOST_ROW_TRIES {
            let baseline = self.baseline(top, reach.size);
            let band = baseline - reach.above..baseline + reach.below;
            let mut gaps = self.region.gaps(container, &band, self.whole());
            if first_word.is_right_to_left() {
                gaps.reverse();
            }
            let row = self.fill(self.usable(gaps), start, baseline, reach.size)?;
            let needed =
                row.lines.iter().fold(reach, |reach, set| self.reach_with(reach, &set.line));
            if needed == reach {
                return Some(row);
            }
            reach = needed;
        }
        None
    }

    /// The gaps that a row may use. Of two that are about as wide, the first is the widest.
    fn usable(&self, gaps: Vec<Gap>) -> Vec<Gap> {
        const ABOUT: f32 = 0.98;
        if self.region.fills_every_gap {
            return gaps;
        }
        let most = gaps.iter().map(width_of).fold(0.0, f32::max);
        Vec::from_iter(gaps.into_iter().find(|gap| width_of(gap) >= most * ABOUT))
    }

    /// Puts a line into each gap that has room for a word, up to the end of the paragraph.
    fn fill(&self, gaps: Vec<Gap>, start: LineStart, baseline: f32, size: f32) -> Option<Row<'a>> {
        let sliver = (SLIVER_EMS * size).min(SLIVER_SHARE * self.frame.width);
        let mut row =
            Row { lines: Vec::new(), height: size * self.frame.line_height, next: Some(start) };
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
            // A line that is too wide for the whole frame will find no better place.
            if gap == self.whole()
                || (self.has_room(&line, &gap) && (width >= sliver || ends_paragraph))
            {
                row.lines.push(SetLine { line, gap, baseline });
                row.next = next;
                if ends_paragraph {
                    break;
                }
            }
        }
        (!row.lines.is_empty()).then_some(row)
    }

    /// How far a setting lies above where the frame's alignment wants it.
    fn misplacement(&self, setting: &Setting) -> f32 {
        let (Some(first), Some(last)) = (setting.lines.first(), setting.lines.last()) else {
            return 0.0;
        };
        let TextFrame { y, height, vertical, .. } = *self.frame;
        if vertical == VerticalAlign::Bottom {
            return y + height - setting.bottom;
        }
        let cap_height =
            self.shaped.styles[0].font().metrics.cap_height * first.line.size * self.scale;
        y + height / 2.0 - f32::midpoint(first.baseline - cap_height, last.baseline)
    }

    /// The setting that lies nearest to where the frame's alignment wants it. Moving text changes
    /// its lines, so that is found by trying.
    fn aligned(&self) -> Setting<'a> {
        let mut best = self.set(self.frame.y);
        let is_moved = matches!(self.frame.vertical, VerticalAlign::Middle | VerticalAlign::Bottom);
        if !is_moved || !best.fits() || self.region.containers.len() > 1 {
            return best;
        }
        for attempt in 1..START_TRIES + START_CORRECTIONS {
            let start = match attempt.checked_sub(START_TRIES) {
                None => self.frame.y + self.frame.height * attempt as f32 / START_TRIES as f32,
                // Each correction is more careful than the last, in case that one changed the lines.
                Some(done) => self.first_top(&best) + self.misplacement(&best) / (done + 1) as f32,
            };
            let setting = self.set(start);
            if setting.fits() && self.misplacement(&setting).abs() < self.misplacement(&best).abs()
            {
                best = setting;
            }
        }
        best
    }

    /// The top of a setting's first row.
    fn first_top(&self, setting: &Setting) -> f32 {
        let top_of = |set: &SetLine| set.baseline - self.baseline(0.0, set.line.size * self.scale);
        setting.lines.first().map_or(self.frame.y, top_of)
    }
}
