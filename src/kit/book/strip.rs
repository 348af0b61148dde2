//! Strips of set text, and how they are stacked on pages.

use std::sync::Arc;

use crate::sheet::PageItem;
use crate::units::{Mm, Point, Rect};

/// A slice across the column that a page never ends inside: a line of text, a row of a table, or a
/// row of pictures.
#[derive(Clone, Default)]
pub struct Strip {
    /// The space before the strip, which is dropped at the top of a page.
    pub space_above: Mm,
    pub height: Mm,
    /// What is drawn, measured from the strip's top left.
    pub items: Vec<PageItem>,
    /// A page should not end after this strip.
    pub keeps_with_next: bool,
    /// For a row of a table, the table's head, which is repeated if this row starts a page.
    pub table_head: Option<Arc<Strip>>,
}

/// The strips, with `space` above the first of them.
pub fn with_space_above(mut strips: Vec<Strip>, space: Mm) -> Vec<Strip> {
    if let Some(first) = strips.first_mut() {
        first.space_above = space;
    }
    strips
}

/// Fills the column of one page after another.
struct Paginator {
    column: Rect,
    full_pages: Vec<Vec<PageItem>>,
    current_page: Vec<PageItem>,
    /// How much of the current page's column is taken.
    filled: Mm,
}

impl Paginator {
    /// An empty page has room for anything, since a fresh one would do no better.
    fn has_room_for(&self, height: Mm) -> bool {
        self.filled <= Mm::ZERO || (self.filled + height).fits_in(self.column.height)
    }

    fn start_page(&mut self) {
        self.full_pages.push(std::mem::take(&mut self.current_page));
        self.filled = Mm::ZERO;
    }

    fn add(&mut self, strip: &Strip) {
        if self.filled > Mm::ZERO {
            self.filled += strip.space_above;
        }
        let top_left = Point::new(self.column.x, self.column.y + self.filled);
        self.current_page.extend(strip.items.iter().map(|item| item.clone().moved(top_left)));
        self.filled += strip.height;
    }

    /// Adds strips that belong together. They go on one page, unless they are taller than a page.
    fn add_group(&mut self, group: &[Strip]) {
        let group_height =
            group.iter().fold(Mm::ZERO, |height, strip| height + strip.space_above + strip.height);
        for (index, strip) in group.iter().enumerate() {
            let is_first = index == 0;
            let needed = if is_first && group_height.fits_in(self.column.height) {
                group_height
            } else {
                strip.space_above + strip.height
            };
            if !self.has_room_for(needed) {
                self.start_page();
                if is_first && let Some(head) = &strip.table_head {
                    self.add(head);
                }
            }
            self.add(strip);
        }
    }
}

/// Stacks the strips in `column`, and returns the items of each page. There is at least one page.
pub fn paginate(strips: &[Strip], column: Rect) -> Vec<Vec<PageItem>> {
    let mut paginator =
        Paginator { column, full_pages: Vec::new(), current_page: Vec::new(), filled: Mm::ZERO };
    for group in strips.split_inclusive(|strip| !strip.keeps_with_next) {
        paginator.add_group(group);
    }
    let mut pages = paginator.full_pages;
    pages.push(paginator.current_page);
    pages
}
