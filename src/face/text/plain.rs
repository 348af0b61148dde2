//! Text with no box: each line stands where its coordinates and anchor put it.

use super::content::Content;
use crate::face::state::State;
use crate::text::{Font, ShapedText, TextBlock, TextLine, Wrap};

/// A line of one chunk.
struct Segment<'a> {
    shaped: &'a ShapedText,
    line: TextLine<'a>,
    state: &'a State<'a>,
    x: Option<f32>,
    y: Option<f32>,
    dx: f32,
    dy: f32,
    /// It follows a line break, so returns to the last `x`.
    is_new_line: bool,
}

/// How far below `y` the alphabetic baseline lies, in ems.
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

pub fn lay_out(content: &Content, shaped: &[ShapedText]) -> TextBlock {
    let mut segments = Vec::new();
    for (chunk, shaped) in content.chunks.iter().zip(shaped) {
        let state = &content.spans[chunk.span].state;
        for (number, line) in
            shaped.lines(f32::INFINITY, Wrap::BetweenWords).into_iter().enumerate()
        {
            let step = line.size * state.line_height();
            let first = Segment {
                shaped,
                line,
                state,
                x: chunk.x,
                y: chunk.y,
                dx: chunk.dx,
                dy: chunk.dy,
                is_new_line: false,
            };
            segments.push(if number == 0 {
                first
            } else {
                Segment { x: None, y: None, dx: 0.0, dy: step, is_new_line: true, ..first }
            });
        }
    }
    let mut block = TextBlock::default();
    let (mut margin, mut x, mut y) = (0.0, 0.0, 0.0);
    for anchored in
        segments.chunk_by(|_, next| next.x.is_none() && next.y.is_none() && !next.is_new_line)
    {
        let first = &anchored[0];
        margin = first.x.unwrap_or(margin);
        x = if first.x.is_some() || first.is_new_line { margin } else { x };
        y = first.y.unwrap_or(y);
        let advances =
            anchored.iter().map(|segment| segment.dx + segment.line.width + segment.line.trailing);
        let width = advances.sum::<f32>()
            - first.dx
            - anchored.last().map_or(0.0, |last| last.line.trailing);
        x -= match (first.state.anchor, first.state.is_right_to_left) {
            ("middle", _) => width / 2.0,
            ("end", false) | ("start", true) => width,
            _ => 0.0,
        };
        for Segment { shaped, line, state, dx, dy, .. } in anchored {
            (x, y) = (x + dx, y + dy);
            line.place_at(
                shaped,
                x,
                y + baseline_drop(state.baseline, shaped.styles[0].font()) * state.font_size,
                &mut block,
            );
            x += line.width + line.trailing;
        }
    }
    block
}
