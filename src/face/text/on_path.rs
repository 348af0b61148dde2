//! Lays out text along a curve, where it shrinks until every letter is on it.

use resvg::tiny_skia::{Point, Transform};

use super::content::{TextChunk, TextContent, TextPath};
use super::set::{SetText, TextPart};
use super::spacing::{SpacedLetter, SpacedLine, in_line_space};
use crate::text::{ShapedText, TextBlock, Wrap};

/// A letter still counts as on a path if it is off by this share of the path's length.
const SLACK: f32 = 1e-4;

/// Text that does not fit its path even at its smallest. Lengths are in user units.
pub struct PathOverflow {
    pub scale: f32,
    pub lost_letters: usize,
    pub text_length: f32,
    pub path_length: f32,
}

/// One chunk's letters, and the distance along the path that they are anchored at.
struct AnchoredLine<'a> {
    line: SpacedLine<'a>,
    anchor: f32,
    /// Where the line starts at full size, from the anchor.
    start: f32,
    /// How far below the path the line runs.
    drop: f32,
}

impl AnchoredLine<'_> {
    fn printing_letters(&self) -> impl Iterator<Item = &SpacedLetter<'_>> {
        self.line.letters.iter().filter(|spaced| !spaced.letter.is_space())
    }

    /// The distance along the path of a letter's middle.
    fn middle_of(&self, spaced: &SpacedLetter, scale: f32) -> f32 {
        self.anchor + (self.start + spaced.along + spaced.width() / 2.0) * scale
    }

    /// As in SVG, a letter is drawn if its middle is on the path. On a loop, it is drawn unless it
    /// has come all the way round.
    fn is_on(&self, path: &TextPath, spaced: &SpacedLetter, scale: f32) -> bool {
        let curve = &path.curve;
        let origin = if curve.is_closed { self.anchor + self.start * scale } else { 0.0 };
        let share = (self.middle_of(spaced, scale) - origin) / curve.length;
        (-SLACK..=1.0 + SLACK).contains(&share)
    }

    /// The largest scale at which the whole line is on the path. It may be negative.
    fn fitting_scale(&self, path: &TextPath) -> f32 {
        let length = path.curve.length;
        if path.curve.is_closed {
            return length / self.line.width;
        }
        let end = self.start + self.line.width;
        let before = if self.start < 0.0 { self.anchor / -self.start } else { f32::INFINITY };
        let after = if end > 0.0 { (length - self.anchor) / end } else { f32::INFINITY };
        before.min(after)
    }
}

/// The text of one `<textPath>`.
pub(super) struct PathText<'a> {
    path: &'a TextPath,
    lines: Vec<AnchoredLine<'a>>,
    scale: f32,
}

impl<'a> PathText<'a> {
    /// Measures the chunks that follow one path, and shrinks them to no less than `least_scale` if
    /// a letter would fall off.
    pub fn new(
        path: &'a TextPath,
        chunks: &[(&TextChunk, &'a ShapedText)],
        content: &TextContent,
        least_scale: f32,
    ) -> PathText<'a> {
        let is_vertical = content.state().text.is_vertical();
        let mut lines = Vec::new();
        let mut drop = 0.0;
        for &(chunk, shaped) in chunks {
            let position = chunk.position;
            let given = if is_vertical { position.y } else { position.x };
            let (ahead, down) = in_line_space(position.dx, position.dy, is_vertical);
            drop += down;
            for line in shaped.lines(f32::INFINITY, Wrap::BetweenWords) {
                let line = SpacedLine::of(&line, content);
                let start = -content.spans[chunk.span].state.text.anchor_shift(line.width);
                let anchor = path.start_offset + given.unwrap_or(0.0) + ahead;
                let (_, further_down) = line.end;
                lines.push(AnchoredLine { line, anchor, start, drop });
                drop += further_down;
            }
        }
        let mut text = PathText { path, lines, scale: 1.0 };
        if text.overflow().is_some() {
            let fitting =
                text.lines.iter().map(|line| line.fitting_scale(path)).fold(1.0, f32::min);
            text.scale = fitting.max(least_scale);
        }
        text
    }

    pub fn overflow(&self) -> Option<PathOverflow> {
        let lost_of = |line: &AnchoredLine| {
            let letters = line.printing_letters();
            letters.filter(|spaced| !line.is_on(self.path, spaced, self.scale)).count()
        };
        let lost_letters = self.lines.iter().map(lost_of).sum();
        (lost_letters > 0).then(|| PathOverflow {
            scale: self.scale,
            lost_letters,
            text_length: self.lines.iter().map(|line| line.line.width * self.scale).sum(),
            path_length: self.path.curve.length,
        })
    }

    /// Adds the letters that are on the path to `text`. Returns the point where the last one ends.
    pub fn place(&self, text: &mut SetText) -> Option<Point> {
        let scale = self.scale;
        let mut end = None;
        for line in &self.lines {
            let mut straight: Option<TextPart> = None;
            for spaced in &line.line.letters {
                if !line.is_on(self.path, spaced, scale) {
                    continue;
                }
                let frame = self.path.curve.frame_at(line.middle_of(spaced, scale));
                let half_width = spaced.width() * scale / 2.0;
                let origin = frame.pre_translate(-half_width, line.drop + spaced.across * scale);
                let distortion = spaced.distortion(scale).unwrap_or(Transform::identity());
                let mut block = TextBlock::default();
                spaced.letter.place(0.0, 0.0, scale, false, &mut block);
                text.parts.push(TextPart { block, transform: origin.pre_concat(distortion) });

                let along = spaced.along * scale;
                let straight = straight.get_or_insert_with(|| TextPart {
                    block: TextBlock::default(),
                    transform: Transform::from_translate(origin.tx - along, origin.ty),
                });
                spaced.letter.place(along, 0.0, scale, true, &mut straight.block);
                end = Some(Point::from_xy(frame.tx + 2.0 * half_width, frame.ty));
            }
            text.straightened.extend(straight);
        }
        end
    }
}
