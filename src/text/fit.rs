//! Fits text into a frame: wrap, then shrink, then break long words, and say if that is not enough.

use super::block::TextBlock;
use super::line::{Align, TextLine};
use super::shape::ShapedText;
use super::wrap::{SLACK, Wrap};

/// How many times the range of scales is halved. Seven leaves the scale within 1/128 of that range
/// of the largest that fits.
const SHRINK_STEPS: usize = 7;

/// Where the lines stand in the height of their frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
    /// The first baseline is at the frame's `y`, and the text may be of any height.
    FromBaseline,
}

/// A box for text, with its top left at `x` and `y`, and how to set the text in it.
#[derive(Debug, Clone, Copy)]
pub struct TextFrame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub align: Align,
    pub vertical: VerticalAlign,
    /// Each line goes above the one before, as in turned text whose columns run left to right.
    pub stacks_upward: bool,
    /// The height of a line, as a multiple of its font size.
    pub line_height: f32,
    /// The smallest factor that the text's size may be scaled by.
    pub least_scale: f32,
    /// The factor that the text's size is scaled by if it fits so.
    pub most_scale: f32,
}

/// Text that is set in a frame.
pub struct FittedText {
    pub block: TextBlock,
    /// The factor that the text's size was scaled by.
    pub scale: f32,
    /// The height that the text needs, if it does not fit. It is infinite if the frame is too narrow.
    pub overflow: Option<f32>,
}

/// Sets text in a frame, at the largest allowed scale at which it fits.
pub fn fit(shaped: &ShapedText, frame: &TextFrame) -> FittedText {
    let least_scale = frame.least_scale.min(frame.most_scale);
    let fitting = |scale| WrappedText::fitting(shaped, frame, scale);
    let wrapped = fitting(frame.most_scale)
        .or_else(|| largest_fitting(least_scale, frame.most_scale, fitting))
        .unwrap_or_else(|| WrappedText::new(shaped, frame, least_scale, Wrap::Anywhere));
    wrapped.place(frame)
}

/// Searches by halves for the largest scale below `too_large` at which `fitting` gives a layout.
/// There is none if it gives none at `least`.
pub fn largest_fitting<T>(
    mut least: f32,
    mut too_large: f32,
    mut fitting: impl FnMut(f32) -> Option<T>,
) -> Option<T> {
    let mut best = fitting(least)?;
    for _ in 0..SHRINK_STEPS {
        let middle = f32::midpoint(least, too_large);
        match fitting(middle) {
            Some(layout) => {
                best = layout;
                least = middle;
            }
            None => too_large = middle,
        }
    }
    Some(best)
}

/// The width and the height of text that is scaled by `scale` and wrapped to a width of `room`.
pub fn measure(
    shaped: &ShapedText,
    room: f32,
    line_height: f32,
    scale: f32,
    wrap: Wrap,
) -> (f32, f32) {
    let wrapped =
        WrappedText::of_lines(shaped, shaped.lines(room / scale, wrap), line_height, scale);
    let width = wrapped.lines.iter().map(TextLine::extent).fold(0.0, f32::max);
    let height = wrapped.height.max(wrapped.inked.bottom - wrapped.inked.top);
    (width * scale, height * scale)
}

/// Stacks lines one under another. Returns each line's baseline, measured from the top of the first
/// line, and the height of them all.
pub fn stack_lines(shaped: &ShapedText, lines: &[TextLine], line_height: f32) -> (Vec<f32>, f32) {
    // As in CSS, half of the leading goes above the em. These are multiples of the font size.
    let above_baseline = shaped.styles[0].font().metrics.ascent + (line_height - 1.0) / 2.0;
    let below_baseline = line_height - above_baseline;
    let mut baselines = Vec::with_capacity(lines.len());
    let mut height = 0.0;
    for line in lines {
        height += line.size * line_height;
        baselines.push(height - line.size * below_baseline);
    }
    (baselines, height)
}

/// A top and a bottom, measured from the top of the first line.
#[derive(Clone, Copy)]
struct VerticalExtent {
    top: f32,
    bottom: f32,
}

/// The text wrapped for one scale. Its measures are at full size.
struct WrappedText<'a> {
    scale: f32,
    /// From top to bottom. There is always one.
    lines: Vec<TextLine<'a>>,
    baselines: Vec<f32>,
    /// The sum of the line heights.
    height: f32,
    /// From the first line's capitals to the last baseline, which is what the eye centres.
    core: VerticalExtent,
    /// The core, and all ink beyond it.
    inked: VerticalExtent,
}

impl<'a> WrappedText<'a> {
    fn new(shaped: &'a ShapedText, frame: &TextFrame, scale: f32, wrap: Wrap) -> WrappedText<'a> {
        let mut lines = shaped.lines(frame.width / scale, wrap);
        if frame.stacks_upward {
            lines.reverse();
        }
        WrappedText::of_lines(shaped, lines, frame.line_height, scale)
    }

    fn of_lines(
        shaped: &ShapedText,
        lines: Vec<TextLine<'a>>,
        line_height: f32,
        scale: f32,
    ) -> WrappedText<'a> {
        let (baselines, height) = stack_lines(shaped, &lines, line_height);
        let cap_height = shaped.styles[0].font().metrics.cap_height * lines[0].size;
        let core =
            VerticalExtent { top: baselines[0] - cap_height, bottom: baselines[lines.len() - 1] };
        let mut inked = core;
        for (line, baseline) in lines.iter().zip(&baselines) {
            inked.top = inked.top.min(baseline + line.ink.top);
            inked.bottom = inked.bottom.max(baseline + line.ink.bottom);
        }
        WrappedText { scale, lines, baselines, height, core, inked }
    }

    /// The text wrapped between words, if it fits the frame at this scale.
    fn fitting(shaped: &'a ShapedText, frame: &TextFrame, scale: f32) -> Option<WrappedText<'a>> {
        let wrapped = WrappedText::new(shaped, frame, scale, Wrap::BetweenWords);
        wrapped.overflow(frame).is_none().then_some(wrapped)
    }

    /// The value for [`FittedText::overflow`].
    fn overflow(&self, frame: &TextFrame) -> Option<f32> {
        // Wrapping has used the slack once already.
        let widest_allowed = frame.width * SLACK * SLACK;
        if self.lines.iter().any(|line| line.extent() * self.scale > widest_allowed) {
            return Some(f32::INFINITY);
        }
        let needed = (self.inked.bottom - self.inked.top) * self.scale;
        let is_limited = frame.vertical != VerticalAlign::FromBaseline;
        (is_limited && needed > frame.height * SLACK).then_some(needed)
    }

    /// How far the top of the first line lies below the frame's `y`, at full size.
    fn top_offset(&self, frame: &TextFrame) -> f32 {
        let room = frame.height / self.scale;
        let aligned = match frame.vertical {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => (room - self.core.top - self.core.bottom) / 2.0,
            VerticalAlign::Bottom => room - self.height,
            VerticalAlign::FromBaseline => return -self.baselines[0],
        };
        // The ink stays inside the frame. If it is too tall for that, it runs out at the bottom.
        aligned.min(room - self.inked.bottom).max(-self.inked.top)
    }

    fn place(&self, frame: &TextFrame) -> FittedText {
        let top = self.top_offset(frame);
        let mut block = TextBlock::default();
        for (line, baseline) in self.lines.iter().zip(&self.baselines) {
            let y = frame.y + (top + baseline) * self.scale;
            line.place((frame.x, frame.width), y, frame.align, self.scale, &mut block);
        }
        FittedText { block, scale: self.scale, overflow: self.overflow(frame) }
    }
}
