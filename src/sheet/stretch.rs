//! A range of lengths along one direction.

use crate::units::{Mm, Rect};

/// A part of a straight line, by the distances of its two ends along that line.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub start: Mm,
    pub end: Mm,
}

impl Stretch {
    pub fn new(start: Mm, end: Mm) -> Stretch {
        Stretch { start, end }
    }

    /// A rectangle's extent from left to right.
    pub fn horizontal(rect: Rect) -> Stretch {
        Stretch::new(rect.x, rect.right())
    }

    /// A rectangle's extent from top to bottom.
    pub fn vertical(rect: Rect) -> Stretch {
        Stretch::new(rect.y, rect.bottom())
    }

    /// This stretch with `length` added at each end.
    pub fn grown(self, length: Mm) -> Stretch {
        Stretch::new(self.start - length, self.end + length)
    }

    /// Whether `position` lies within the stretch or at one of its ends.
    pub fn contains(self, position: Mm) -> bool {
        (self.start..=self.end).contains(&position)
    }

    /// The position in the stretch that is nearest to `position`.
    pub fn clamp(self, position: Mm) -> Mm {
        position.max(self.start).min(self.end)
    }
}
