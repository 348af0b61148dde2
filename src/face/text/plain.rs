//! Lays out text that has no box: each line stands where its coordinates and its anchor put it.

use super::content::{TextContent, TextPosition};
use crate::face::state::DrawState;
use crate::text::{Font, ShapedText, TextBlock, TextLine, Wrap};

/// One line of one chunk.
struct ChunkLine<'a> {
    shaped: &'a ShapedText,
    line: TextLine<'a>,
    state: &'a DrawState<'a>,
    position: TextPosition,
    /// The line follows a line break, so it returns to the last `x` that was given.
    follows_break: bool,
}

impl ChunkLine<'_> {
    /// Whether this carries on from the text before it, so that the two are anchored as one.
    fn carries_on(&self) -> bool {
        self.position.x.is_none() && self.position.y.is_none() && !self.follows_break
    }
}

/// Places the glyphs of a text. `shaped` holds each of its chunks.
pub(super) fn lay_out(content: &TextContent, shaped: &[ShapedText]) -> TextBlock {
    let lines = chunk_lines(content, shaped);
    let mut block = TextBlock::default();
    let mut line_start = 0.0;
    let mut x = 0.0;
    let mut y = 0.0;
    for anchored in lines.chunk_by(|_, next| next.carries_on()) {
        let first = &anchored[0];
        line_start = first.position.x.unwrap_or(line_start);
        if first.position.x.is_some() || first.follows_break {
            x = line_start;
        }
        y = first.position.y.unwrap_or(y);
        x -= first.state.anchor_shift(total_width(anchored));
        for ChunkLine { shaped, line, state, position, .. } in anchored {
            x += position.dx;
            y += position.dy;
            let drop = baseline_drop(state.baseline, shaped.styles[0].font()) * state.font_size;
            line.place_at(shaped, x, y + drop, &mut block);
            x += line.width + line.trailing;
        }
    }
    block
}

/// Splits each chunk at its line breaks.
fn chunk_lines<'a>(content: &'a TextContent, shaped: &'a [ShapedText]) -> Vec<ChunkLine<'a>> {
    let mut lines = Vec::new();
    for (chunk, shaped) in content.chunks.iter().zip(shaped) {
        let state = &content.spans[chunk.span].state;
        for (index, line) in shaped.lines(f32::INFINITY, Wrap::BetweenWords).into_iter().enumerate()
        {
            let follows_break = index > 0;
            let position = if follows_break {
                TextPosition { dy: line.size * state.line_height(), ..TextPosition::default() }
            } else {
                chunk.position
            };
            lines.push(ChunkLine { shaped, line, state, position, follows_break });
        }
    }
    lines
}

/// The width of lines that stand side by side, from the first letter to the last.
fn total_width(lines: &[ChunkLine]) -> f32 {
    let advances = lines.iter().map(|part| part.position.dx + part.line.width + part.line.trailing);
    let leading_shift = lines.first().map_or(0.0, |first| first.position.dx);
    let trailing_space = lines.last().map_or(0.0, |last| last.line.trailing);
    advances.sum::<f32>() - leading_shift - trailing_space
}

/// How far below `y` the alphabetic baseline lies, in ems, for a value of `dominant-baseline`.
fn baseline_drop(baseline: &str, font: &Font) -> f32 {
    let ascent = font.metrics.ascent;
    match baseline {
        "middle" => font.metrics.x_height / 2.0,
        "central" => ascent - 0.5,
        "mathematical" => ascent / 2.0,
        "hanging" => font.metrics.cap_height,
        "text-before-edge" | "before-edge" | "text-top" => ascent,
        "text-after-edge" | "after-edge" | "text-bottom" | "ideographic" => ascent - 1.0,
        _ => 0.0,
    }
}
