//! Lays the rulebook's pages two to a side, so that the sheets fold into a booklet.

use crate::face::LineStyle;
use crate::sheet::{Flip, Page, PageItem, PaperSheet, Purpose, Rotation};
use crate::units::{Mm, Point, Size};

/// The size of one half of a sheet that is folded across its longer side.
pub fn half_of(paper: Size) -> Size {
    let sheet = paper.landscape();
    Size::new(sheet.width / 2.0, sheet.height)
}

/// How far a page is reduced to fit in a room. It is never enlarged.
pub fn scale_to_fit(page: Size, room: Size) -> f64 {
    (room.width / page.width).min(room.height / page.height).min(1.0)
}

/// One side of a sheet, with a page against each side of its fold.
fn spread(paper: Size, pages: [Option<Page>; 2], caption: &str) -> Page {
    /// A page that leaves more of its half of the sheet free gets a line to trim along.
    const MOST_UNTRIMMED: Mm = Mm(12.0);
    let half = half_of(paper);
    let sheet = paper.landscape();
    let mut side = Page {
        purpose: Purpose::Unmarked,
        ..Page::new(sheet, sheet.at_origin(), caption.to_owned())
    };
    for (page, is_left) in pages.into_iter().zip([true, false]) {
        let Some(page) = page else { continue };
        let scale = scale_to_fit(page.size, half);
        let size = page.size.scaled(scale);
        let x = if is_left { half.width - size.width } else { half.width };
        let bounds = size.at(Point::new(x, (half.height - size.height) / 2.0));
        for item in page.items {
            side.items.push(item.scaled(scale).moved(bounds.corner()));
        }
        side.bookmarks.extend(page.bookmarks);
        if (half.width - size.width).min(bounds.y) > MOST_UNTRIMMED && !is_left {
            // The line is left open along the fold.
            let outer_edges = bounds.corners().to_vec();
            side.items.push(PageItem::Line(outer_edges, LineStyle::Cut.into()));
        }
    }
    side
}

/// The sheets of a booklet, the outermost first. A file that is not turned over cannot make one, so
/// there the pages lie in reading order.
pub fn booklet_sheets(pages: Vec<Page>, paper: Size, flip: Option<Flip>) -> Vec<PaperSheet> {
    const PAGES_PER_SIDE: usize = 2;
    const PAGES_PER_SHEET: usize = 4;
    let caption = pages.first().map(|page| page.caption.clone()).unwrap_or_default();
    let per_sheet = if flip.is_some() { PAGES_PER_SHEET } else { PAGES_PER_SIDE };
    let count = pages.len().next_multiple_of(per_sheet);
    let mut pages: Vec<Option<Page>> = pages.into_iter().map(Some).collect();
    pages.resize_with(count, || None);
    let mut side = |left: usize, right: usize| {
        spread(paper, [pages[left].take(), pages[right].take()], &caption)
    };
    let mut sheets = Vec::new();
    let Some(flip) = flip else {
        for left in (0..count).step_by(PAGES_PER_SIDE) {
            sheets.push(PaperSheet::new(side(left, left + 1), None));
        }
        return sheets;
    };
    for first in (0..count / 2).step_by(2) {
        let outside = side(count - 1 - first, first);
        let mut inside = side(first + 1, count - 2 - first);
        // The leaves turn about the fold, which runs along the sheet's short edge.
        if flip == Flip::LongEdge {
            inside.place_all(Rotation::Half, Point::new(inside.size.width, inside.size.height));
        }
        sheets.push(PaperSheet::new(outside, Some(inside)));
    }
    sheets
}
