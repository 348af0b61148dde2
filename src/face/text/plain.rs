//! Lays out text that has no box: each line stands where its coordinates and its anchor put it.

use resvg::tiny_skia::Transform;

use super::content::{TextChunk, TextContent};
use super::on_path::{PathOverflow, PathText};
use super::set::{SetText, TextPart};
use super::spacing::{SpacedLine, in_line_space};
use crate::text::{ShapedText, TextBlock, TextLine, Wrap};

/// Places the glyphs of a text. `shaped` holds each of its chunks. Text on a path may shrink to
/// `least_scale`, and what still does not fit is returned too.
pub(super) fn lay_out(
    content: &TextContent,
    shaped: &[ShapedText],
    least_scale: f32,
) -> (SetText, Option<PathOverflow>) {
    let mut pen = Pen::new(content);
    let mut overflow = None;
    let chunks: Vec<(&TextChunk, &ShapedText)> = content.chunks.iter().zip(shaped).collect();
    for group in chunks.chunk_by(|(a, _), (b, _)| a.path.is_some() && a.path == b.path) {
        let (chunk, shaped) = group[0];
        let Some(path) = chunk.path else {
            pen.write_chunk(chunk, shaped);
            continue;
        };
        let text = PathText::new(&content.paths[path], group, content, least_scale);
        overflow = overflow.or(text.overflow());
        if let Some(end) = text.place(&mut pen.set_apart) {
            (pen.along, pen.across) = in_line_space(end.x, end.y, pen.is_vertical);
        }
    }
    (pen.finish(), overflow)
}

/// Writes straight lines. It works along and across them, so a column is a line like any other.
struct Pen<'c> {
    content: &'c TextContent<'c>,
    is_vertical: bool,
    /// No letter of the text has a place or a width of its own.
    has_only_whole_lines: bool,
    /// Maps the pen's coordinates to the element's.
    turn: Transform,
    along: f32,
    across: f32,
    /// Where the last line that was given a position starts. A line break returns there.
    line_start: f32,
    /// The letters that are only moved.
    straight: TextBlock,
    /// The letters that are turned or stretched.
    set_apart: SetText,
    /// All the letters of the straight lines, if some of them are turned or stretched.
    undistorted: TextBlock,
}

impl<'c> Pen<'c> {
    fn new(content: &'c TextContent<'c>) -> Pen<'c> {
        let is_vertical = content.state().text.is_vertical();
        Pen {
            content,
            is_vertical,
            has_only_whole_lines: content.marks.is_empty()
                && content.paths.is_empty()
                && content.spans.iter().all(|span| span.fixed_length.is_none()),
            turn: if is_vertical { Transform::from_rotate(90.0) } else { Transform::identity() },
            along: 0.0,
            across: 0.0,
            line_start: 0.0,
            straight: TextBlock::default(),
            set_apart: SetText::default(),
            undistorted: TextBlock::default(),
        }
    }

    fn write_chunk(&mut self, chunk: &TextChunk, shaped: &ShapedText) {
        let state = &self.content.spans[chunk.span].state;
        let position = chunk.position;
        let (along, across) = if self.is_vertical {
            (position.y, position.x.map(|x| -x))
        } else {
            (position.x, position.y)
        };
        self.line_start = along.unwrap_or(self.line_start);
        self.along = along.unwrap_or(self.along);
        self.across = across.unwrap_or(self.across);
        let (mut ahead, down) = in_line_space(position.dx, position.dy, self.is_vertical);
        self.across += down;

        for (index, line) in shaped.lines(f32::INFINITY, Wrap::BetweenWords).iter().enumerate() {
            if index > 0 {
                let direction = if state.text.has_columns_from_left() { -1.0 } else { 1.0 };
                self.along = self.line_start;
                self.across += line.size * state.line_height() * direction;
                ahead = 0.0;
            }
            if self.has_only_whole_lines {
                self.along -= state.text.anchor_shift(line.width - line.end_spacing());
                self.along += ahead;
                self.write_whole(line);
            } else {
                let spaced = SpacedLine::of(line, self.content);
                self.along += ahead - state.text.anchor_shift(spaced.width);
                self.write_one_by_one(&spaced);
            }
        }
    }

    fn write_whole(&mut self, line: &TextLine) {
        line.place_at(self.along, self.across, &mut self.straight);
        self.along += line.width + line.trailing;
    }

    fn write_one_by_one(&mut self, line: &SpacedLine) {
        let mut follows_on = false;
        let on_line = line
            .letters
            .iter()
            .filter(|spaced| !spaced.letter.is_space() || spaced.along < line.width);
        for (index, spaced) in on_line.enumerate() {
            let letter = spaced.letter;
            let x = self.along + spaced.along;
            let y = self.across + spaced.across;
            letter.place(x, y, 1.0, index > 0, &mut self.undistorted);
            let Some(distortion) = spaced.distortion(1.0) else {
                letter.place(x, y, 1.0, follows_on && !spaced.is_shifted, &mut self.straight);
                follows_on = letter.can_be_followed();
                continue;
            };
            let mut block = TextBlock::default();
            letter.place(0.0, 0.0, 1.0, false, &mut block);
            let transform = self.turn.pre_translate(x, y).pre_concat(distortion);
            self.set_apart.parts.push(TextPart { block, transform });
            follows_on = false;
        }
        let (ahead, down) = line.end;
        self.along += ahead;
        self.across += down;
    }

    fn finish(self) -> SetText {
        let mut text = self.set_apart;
        if !text.parts.is_empty() {
            text.straightened.insert(0, TextPart { block: self.undistorted, transform: self.turn });
        }
        text.parts.insert(0, TextPart { block: self.straight, transform: self.turn });
        text
    }
}
