//! Strips of set text.

use std::sync::Arc;

use super::document::Break;
use crate::sheet::PageItem;
use crate::units::{Mm, Point};

/// The part of a column's width that a block is set in.
#[derive(Clone, Copy)]
pub struct Measure {
    pub left: Mm,
    pub width: Mm,
}

impl Measure {
    pub fn whole(width: Mm) -> Measure {
        Measure { left: Mm::ZERO, width }
    }

    pub fn right(self) -> Mm {
        self.left + self.width
    }

    /// Whether a block in this measure lies in no list or quote.
    pub fn is_outermost(self) -> bool {
        self.left == Mm::ZERO
    }

    /// The measure with this much taken off each side.
    pub fn inset(self, left: Mm, right: Mm) -> Measure {
        const NARROWEST: Mm = Mm(5.0);
        Measure { left: self.left + left, width: (self.width - left - right).max(NARROWEST) }
    }
}

/// How firmly a strip stays in one column with the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    #[default]
    No,
    /// Unless what is kept together is taller than a column.
    IfItFits,
    /// Even then, as a heading does.
    Always,
}

/// What a strip has to do with the table of contents. Headings are counted from 0.
#[derive(Clone, Copy)]
pub enum ContentsLink {
    /// The strip starts this heading.
    Heading(usize),
    /// The strip lists this heading, whose page number is to be set at the right of this measure.
    Entry(usize, Measure),
}

/// A slice across the column that a column never ends inside: a line of text, a row of a table, or
/// a row of pictures.
#[derive(Clone, Default)]
pub struct Strip {
    /// The space before the strip, which is dropped at the top of a column.
    pub space_above: Mm,
    pub height: Mm,
    /// What is drawn, measured from the strip's top left.
    pub items: Vec<PageItem>,
    pub keep: Keep,
    /// The strip runs across all the page's columns.
    pub is_wide: bool,
    pub break_before: Option<Break>,
    /// For a row of a table, the table's head, which is repeated if this row starts a column.
    pub table_head: Option<Arc<Strip>>,
    /// The indexes of the footnotes that the strip refers to.
    pub notes: Vec<usize>,
    /// The headings that the strip starts or lists, each with its distance from the strip's top.
    pub contents_links: Vec<(ContentsLink, Mm)>,
}

impl Strip {
    /// One strip that has these, one below another.
    pub fn stacked(strips: Vec<Strip>) -> Strip {
        let mut whole = Strip::default();
        for (index, strip) in strips.into_iter().enumerate() {
            let space = if index == 0 { Mm::ZERO } else { strip.space_above };
            whole.lay(strip, whole.height + space);
        }
        whole
    }

    /// Draws another strip on this one, which grows to hold it.
    pub fn lay(&mut self, other: Strip, top: Mm) {
        let offset = Point::new(Mm::ZERO, top);
        self.items.extend(other.items.into_iter().map(|item| item.moved(offset)));
        self.notes.extend(other.notes);
        for (link, y) in other.contents_links {
            self.contents_links.push((link, y + top));
        }
        self.height = self.height.max(top + other.height);
    }
}

/// The height of strips that lie one below another.
pub fn height_of(strips: &[Strip]) -> Mm {
    let all = strips.iter().fold(Mm::ZERO, |sum, strip| sum + strip.space_above + strip.height);
    all - strips.first().map_or(Mm::ZERO, |first| first.space_above)
}

/// The strips, with `space` above the first of them.
pub fn with_space_above(mut strips: Vec<Strip>, space: Mm) -> Vec<Strip> {
    if let Some(first) = strips.first_mut() {
        first.space_above = space;
    }
    strips
}

/// The strips, each kept at least this firmly with what follows it.
pub fn kept(mut strips: Vec<Strip>, keep: Keep) -> Vec<Strip> {
    for strip in &mut strips {
        strip.keep = strip.keep.max(keep);
    }
    strips
}
