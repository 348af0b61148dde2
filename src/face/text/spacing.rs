//! Spaces out the letters of one line, as their own shifts and any `textLength` ask.

use resvg::tiny_skia::Transform;

use super::content::{FixedLength, TextContent};
use crate::text::{Letter, TextLine};

/// A letter, measured from the start of its line.
pub struct SpacedLetter<'a> {
    pub letter: Letter<'a>,
    /// How far along the line it starts, and how far below the line it stands.
    pub along: f32,
    pub across: f32,
    /// In degrees, to the right.
    angle: f32,
    /// The factor by which it is widened.
    stretch: f32,
    advance: f32,
    /// The letter does not simply follow the letter before it.
    pub is_shifted: bool,
}

impl SpacedLetter<'_> {
    pub fn width(&self) -> f32 {
        self.letter.width() * self.stretch
    }

    /// How the letter is turned and stretched, if it is, once it has been scaled by `scale`.
    pub fn distortion(&self, scale: f32) -> Option<Transform> {
        if self.angle == 0.0 && self.stretch == 1.0 {
            return None;
        }
        let turn = Transform::from_rotate_at(self.angle, 0.0, -self.letter.pivot_height() * scale);
        Some(turn.pre_scale(self.stretch, 1.0))
    }
}

/// The letters of a line from left to right, and then the spaces at its end.
pub struct SpacedLine<'a> {
    pub letters: Vec<SpacedLetter<'a>>,
    /// From the line's start to the end of its last letter.
    pub width: f32,
    /// Where the pen is left, along the line and across it.
    pub end: (f32, f32),
}

impl<'a> SpacedLine<'a> {
    pub fn of(line: &TextLine<'a>, content: &TextContent) -> SpacedLine<'a> {
        let unspaced = |letter: Letter<'a>| SpacedLetter {
            letter,
            along: 0.0,
            across: 0.0,
            angle: 0.0,
            stretch: 1.0,
            advance: letter.advance(),
            is_shifted: false,
        };
        let mut letters: Vec<SpacedLetter> = line.letters().into_iter().map(unspaced).collect();
        let last_printing = letters.iter().rposition(|spaced| !spaced.letter.is_space());
        let printing = last_printing.map_or(0, |index| index + 1);
        let length_of = |spaced: &SpacedLetter| content.spans[spaced.letter.style()].fixed_length;
        for group in letters[..printing].chunk_by_mut(|a, b| length_of(a) == length_of(b)) {
            if let Some(fixed) = length_of(&group[0]) {
                bring_to_length(group, fixed);
            }
        }

        let is_vertical = content.state().text.is_vertical();
        let mut along = 0.0;
        let mut across = 0.0;
        for spaced in &mut letters {
            for mark in spaced.letter.marks().map(|mark| content.marks[mark]) {
                let (ahead, down) = in_line_space(mark.dx, mark.dy, is_vertical);
                along += ahead;
                across += down;
                spaced.is_shifted |= ahead != 0.0 || down != 0.0;
            }
            spaced.angle = spaced.letter.first_mark().map_or(0.0, |mark| content.marks[mark].angle);
            spaced.along = along;
            spaced.across = across;
            along += spaced.advance;
        }
        let width = letters[..printing].last().map_or(0.0, |last| last.along + last.width());
        SpacedLine { letters, width, end: (along, across) }
    }
}

/// A shift as a distance along a line and one across it. A column is a line that is turned a
/// quarter to the right.
pub fn in_line_space(x: f32, y: f32, is_vertical: bool) -> (f32, f32) {
    if is_vertical { (y, -x) } else { (x, y) }
}

fn bring_to_length(letters: &mut [SpacedLetter], fixed: FixedLength) {
    let natural: f32 = letters.iter().map(SpacedLetter::width).sum();
    let gaps = letters.len() - 1;
    let stretch = Some(fixed.length / natural).filter(|stretch| stretch.is_normal());
    for (index, spaced) in letters.iter_mut().enumerate() {
        if fixed.stretches_letters {
            spaced.stretch = stretch.unwrap_or(1.0);
        }
        spaced.advance = spaced.width();
        if !fixed.stretches_letters && index < gaps {
            spaced.advance += (fixed.length - natural) / gaps as f32;
        }
    }
}
