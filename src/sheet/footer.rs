//! The footer: what a page is, and a ruler that shows whether it was printed at true size.
//!
//! A footer is drawn with its baseline at y = 0, and then moved into a margin.

use super::label::{Label, LabelAnchor, LabelSetter};
use super::marks;
use super::page::{Page, PageItem, Purpose, TilePosition};
use super::rotation::Rotation;
use crate::face::LineStyle;
use crate::game::OwnWord;
use crate::units::{Mm, Point, Size};

pub const FONT_SIZE: Mm = Mm(2.6);
/// How far the text and the ruler stand above the baseline.
const HEIGHT: Mm = Mm(2.0);
/// The paper that is left clear at each end of the footer.
const END_MARGIN: Mm = Mm(10.0);
/// The space between the footer and the ends of the cut marks.
const MARK_CLEARANCE: Mm = Mm(0.6);
/// How far the baseline is from the paper's edge, if the margin allows.
const USUAL_EDGE_DISTANCE: Mm = Mm(7.0);
/// A page whose margins are narrower than this has no footer.
const LEAST_MARGIN: Mm = Mm(5.5);

const RULER_MM: u32 = 50;
/// The room that is kept before the ruler for its label.
const RULER_LABEL_ROOM: Mm = Mm(13.0);
/// A footer has a ruler only if it is longer than this.
const LEAST_LENGTH_FOR_RULER: Mm = Mm(120.0);

/// A ruler that ends at `right`, with its label before it.
fn ruler(right: Mm, labels: &LabelSetter) -> Vec<PageItem> {
    const TICK_STEP_MM: usize = 5;
    const LONG_TICK_STEP_MM: u32 = 10;
    const LABEL_GAP: Mm = Mm(1.5);
    let left = right - Mm(RULER_MM.into());
    let on_baseline = |x: Mm| Point::new(x, Mm::ZERO);
    let mut items = Vec::new();
    for millimetre in (0..=RULER_MM).step_by(TICK_STEP_MM) {
        let x = left + Mm(millimetre.into());
        let is_long = millimetre.is_multiple_of(LONG_TICK_STEP_MM);
        let height = if is_long { HEIGHT } else { HEIGHT / 2.0 };
        items.push(PageItem::line(on_baseline(x), Point::new(x, -height), LineStyle::Cut));
    }
    items.push(PageItem::line(on_baseline(left), on_baseline(right), LineStyle::Cut));
    items.push(labels.set(&Label {
        text: &format!("{RULER_MM} mm"),
        font_size: FONT_SIZE,
        position: on_baseline(left - LABEL_GAP),
        anchor: LabelAnchor::End,
        max_width: Mm(10.0),
    }));
    items
}

/// Draws a board's tiles as small squares, with this page's tile filled in. Returns the width that
/// the map takes, with the gap after it.
fn add_tile_map(items: &mut Vec<PageItem>, map: TilePosition, max_height: Mm, bottom: Mm) -> Mm {
    const MAX_WIDTH: Mm = Mm(30.0);
    const LARGEST_SQUARE: Mm = Mm(2.5);
    const GAP_AFTER: Mm = Mm(2.0);
    let side =
        (max_height / map.rows as f64).min(MAX_WIDTH / map.columns as f64).min(LARGEST_SQUARE);
    let square = |column: usize, row: usize| {
        let x = END_MARGIN + side * column as f64;
        let y = bottom - side * (map.rows - row) as f64;
        Size::new(side, side).at(Point::new(x, y)).corners().to_vec()
    };
    for row in 0..map.rows {
        for column in 0..map.columns {
            items.push(PageItem::outline(square(column, row), LineStyle::Cut));
        }
    }
    items.push(PageItem::Fill(square(map.column, map.row), LineStyle::COLOUR));
    side * map.columns as f64 + GAP_AFTER
}

/// Adds the footer of page `number` of `total`.
pub fn add_footer(page: &mut Page, title: &str, number: usize, total: usize, labels: &LabelSetter) {
    if page.purpose == Purpose::Unmarked {
        return;
    }
    let is_cut = page.purpose == Purpose::Cutting;
    let bottom_margin = page.size.height - page.content_area.bottom();
    let right_margin = page.size.width - page.content_area.right();
    let is_at_bottom = page.has_footer_at_bottom();
    let margin = if is_at_bottom { bottom_margin } else { right_margin };
    if margin < LEAST_MARGIN {
        return;
    }
    let free_margin = margin - marks::reach_beside_footer(margin) - MARK_CLEARANCE;
    let edge_distance = (free_margin - HEIGHT).min(USUAL_EDGE_DISTANCE);
    let length = if is_at_bottom { page.size.width } else { page.size.height };

    let mut items = Vec::new();
    let mut left = END_MARGIN;
    let mut right = length - END_MARGIN;
    if let Some(map) = page.tile {
        // The map may hang below the baseline, until it is this near to the paper's edge.
        const MAP_EDGE_DISTANCE: Mm = Mm(4.5);
        let below_baseline = (edge_distance - MAP_EDGE_DISTANCE).max(Mm::ZERO);
        let max_height = free_margin - edge_distance + below_baseline;
        left += add_tile_map(&mut items, map, max_height, below_baseline);
    }
    if is_cut && right - left > LEAST_LENGTH_FOR_RULER {
        items.extend(ruler(right, labels));
        right = right - Mm(RULER_MM.into()) - RULER_LABEL_ROOM;
    }
    let page_of = labels.words.fill(OwnWord::PageOf, &[("page", &number), ("count", &total)]);
    let mut parts = vec![title, &page.caption, &page_of];
    if is_cut {
        parts.push(labels.words.get(OwnWord::PrintAt100));
    }
    items.push(labels.set(&Label {
        text: &parts.join("  ·  "),
        font_size: FONT_SIZE,
        position: Point::new(left, Mm::ZERO),
        anchor: LabelAnchor::Start,
        max_width: right - left,
    }));

    let (turn, origin) = if is_at_bottom {
        (Rotation::None, Point::new(Mm::ZERO, page.size.height - edge_distance))
    } else {
        (Rotation::Left, Point::new(page.size.width - edge_distance, page.size.height))
    };
    page.items.extend(items.into_iter().map(|item| item.placed(turn, origin)));
}
