//! A sheet of paper, and where things lie once it is turned over or folded.

use super::page::Page;
use super::rotation::Rotation;
use crate::units::{Rect, Size};

/// What is printed on one sheet of paper.
pub struct PaperSheet {
    pub front: Page,
    /// The reverse side, or `None` if nothing is on it.
    pub back: Option<Page>,
    /// The paper is fed in with its fronts printed already, so `front` holds the pieces' backs.
    pub is_turned_over: bool,
}

impl PaperSheet {
    /// A sheet that starts as blank paper.
    pub fn new(front: Page, back: Option<Page>) -> PaperSheet {
        PaperSheet { front, back, is_turned_over: false }
    }
}

/// The edge of the paper that a two-sided sheet is turned over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flip {
    LongEdge,
    ShortEdge,
}

impl Flip {
    /// The line that a page of this size turns about.
    pub(super) fn axis(self, page: Size) -> Axis {
        match self {
            Flip::LongEdge if page.is_landscape() => Axis::Horizontal,
            Flip::LongEdge => Axis::Vertical,
            Flip::ShortEdge if page.is_landscape() => Axis::Vertical,
            Flip::ShortEdge => Axis::Horizontal,
        }
    }
}

/// The direction of a line on a page: a cut, a fold, or the line that the sheet is turned about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    /// Where the back of a piece goes: its front's bounds, mirrored in the middle of the page.
    pub fn bounds_behind(self, page: Size, front: Rect) -> Rect {
        match self {
            Axis::Vertical => Rect { x: page.width - front.right(), ..front },
            Axis::Horizontal => Rect { y: page.height - front.bottom(), ..front },
        }
    }

    /// How a back must be turned to be upright when the cut piece is turned over sideways. The
    /// back's picture is never mirrored.
    pub fn turn_behind(self, front: Rotation) -> Rotation {
        match self {
            Axis::Vertical => front.reversed(),
            Axis::Horizontal => front.reversed().plus(Rotation::Half),
        }
    }
}
