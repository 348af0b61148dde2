//! The bounds of what a glyph, an icon or a line draws.

use resvg::tiny_skia::Rect;

/// The box around some ink. Unlike a `Rect`, it may be empty, as it is for a space.
#[derive(Debug, Clone, Copy)]
pub(super) struct InkBounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl InkBounds {
    /// No ink. Its edges are inside out, so that a union with it changes nothing.
    pub const NONE: InkBounds = InkBounds {
        left: f32::INFINITY,
        top: f32::INFINITY,
        right: f32::NEG_INFINITY,
        bottom: f32::NEG_INFINITY,
    };

    pub fn of(rect: Rect) -> InkBounds {
        InkBounds { left: rect.left(), top: rect.top(), right: rect.right(), bottom: rect.bottom() }
    }

    pub fn union(self, other: InkBounds) -> InkBounds {
        InkBounds {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn moved(self, x: f32, y: f32) -> InkBounds {
        InkBounds {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    pub fn scaled(self, factor: f32) -> InkBounds {
        InkBounds {
            left: self.left * factor,
            top: self.top * factor,
            right: self.right * factor,
            bottom: self.bottom * factor,
        }
    }

    /// The bounds once they are turned a quarter to the left about the origin.
    pub fn turned_left(self) -> InkBounds {
        InkBounds { left: self.top, top: -self.right, right: self.bottom, bottom: -self.left }
    }

    /// The bounds as a rectangle, unless there is no ink.
    pub fn rect(self) -> Option<Rect> {
        Rect::from_ltrb(self.left, self.top, self.right, self.bottom)
    }
}
