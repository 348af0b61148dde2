//! Fits text into a box: wrap, then shrink, then break long words, and say if that is not enough.

use super::line::SLACK;
use super::{Align, ShapedText, TextBlock, TextLine, Wrap};

/// Leaves the size within 1/128 of its range of the largest that fits.
const SHRINK_STEPS: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
    /// The first baseline is at the frame's `y`, and the text may be of any height.
    FromBaseline,
}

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
    /// As a multiple of the font size.
    pub line_height: f32,
    /// The range that the text's size may be scaled in.
    pub least_scale: f32,
    pub most_scale: f32,
}

pub struct Fitted {
    pub block: TextBlock,
    pub scale: f32,
    /// The height that the text needs, if it does not fit. It is infinite if the box is too narrow.
    pub overflow: Option<f32>,
}

/// Each line's baseline, measured from the top of the first line, and the bottom of the last.
pub fn stack(shaped: &ShapedText, lines: &[TextLine], line_height: f32) -> (Vec<f32>, f32) {
    let above = shaped.styles[0].font().metrics.ascent + (line_height - 1.0) / 2.0;
    let mut top = 0.0;
    let baseline = |line: &TextLine| {
        top += line.size * line_height;
        top - line.size * (line_height - above)
    };
    (lines.iter().map(baseline).collect(), top)
}

/// The text wrapped at one scale. Its measures are at full size.
struct Attempt<'a> {
    scale: f32,
    lines: Vec<TextLine<'a>>,
    baselines: Vec<f32>,
    height: f32,
    /// From the first line's capitals to the last baseline, which is what the eye centres.
    core: (f32, f32),
    /// The core, and all ink beyond it.
    reach: (f32, f32),
}

impl<'a> Attempt<'a> {
    fn new(shaped: &'a ShapedText, frame: &TextFrame, scale: f32, wrap: Wrap) -> Attempt<'a> {
        let mut lines = shaped.lines(frame.width / scale, wrap);
        if frame.stacks_upward {
            lines.reverse();
        }
        let (baselines, height) = stack(shaped, &lines, frame.line_height);
        let core = (
            baselines[0] - shaped.styles[0].font().metrics.cap_height * lines[0].size,
            baselines[lines.len() - 1],
        );
        let reach = lines.iter().zip(&baselines).fold(core, |(top, bottom), (line, baseline)| {
            (top.min(baseline + line.ink.top), bottom.max(baseline + line.ink.bottom))
        });
        Attempt { scale, lines, baselines, height, core, reach }
    }

    fn overflow(&self, frame: &TextFrame) -> Option<f32> {
        let needed = (self.reach.1 - self.reach.0) * self.scale;
        if self.lines.iter().any(|line| line.extent() * self.scale > frame.width * SLACK * SLACK) {
            Some(f32::INFINITY)
        } else {
            (frame.vertical != VerticalAlign::FromBaseline && needed > frame.height * SLACK)
                .then_some(needed)
        }
    }

    fn place(&self, shaped: &ShapedText, frame: &TextFrame) -> Fitted {
        let room = frame.height / self.scale;
        let inside = |top: f32| top.min(room - self.reach.1).max(-self.reach.0);
        let top = match frame.vertical {
            VerticalAlign::Top => inside(0.0),
            VerticalAlign::Middle => inside((room - self.core.0 - self.core.1) / 2.0),
            VerticalAlign::Bottom => inside(room - self.height),
            VerticalAlign::FromBaseline => -self.baselines[0],
        };
        let mut block = TextBlock::default();
        for (line, baseline) in self.lines.iter().zip(&self.baselines) {
            line.place(
                shaped,
                (frame.x, frame.width),
                frame.y + (top + baseline) * self.scale,
                frame.align,
                self.scale,
                &mut block,
            );
        }
        Fitted { block, scale: self.scale, overflow: self.overflow(frame) }
    }
}

pub fn fit(shaped: &ShapedText, frame: &TextFrame) -> Fitted {
    let fitting = |scale: f32| {
        Some(Attempt::new(shaped, frame, scale, Wrap::BetweenWords))
            .filter(|attempt| attempt.overflow(frame).is_none())
    };
    let least = frame.least_scale.min(frame.most_scale);
    let shrunk = || {
        let (mut best, mut too_large) = (fitting(least)?, frame.most_scale);
        for _ in 0..SHRINK_STEPS {
            let middle = f32::midpoint(best.scale, too_large);
            match fitting(middle) {
                Some(attempt) => best = attempt,
                None => too_large = middle,
            }
        }
        Some(best)
    };
    fitting(frame.most_scale)
        .or_else(shrunk)
        .unwrap_or_else(|| Attempt::new(shaped, frame, least, Wrap::Anywhere))
        .place(shaped, frame)
}
