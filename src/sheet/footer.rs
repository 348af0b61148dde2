//! The footer: what a page is, and a ruler that shows whether it was printed at true size.

use super::page::TileMap;
use super::{LabelSetter, Page, PageItem, Rotation, marks};
use crate::face::LineStyle;
use crate::units::{Mm, Point, Size};

const TEXT_SIZE: Mm = Mm(2.6);
const HEIGHT: Mm = Mm(2.0);
const SIDE_MARGIN: Mm = Mm(10.0);
const RULER_MM: u32 = 50;
/// The least strip of paper that has room for a footer.
const LEAST_BAND: Mm = Mm(5.5);
/// One that keeps the footer clear of the edge that printers cannot reach.
pub const GOOD_BAND: Mm = Mm(10.0);

fn ruler(right: Mm, labels: &LabelSetter) -> Vec<PageItem> {
    let left = right - Mm(RULER_MM.into());
    let tick = |mm: u32| {
        let x = left + Mm(mm.into());
        PageItem::line(
            Point::new(x, Mm::ZERO),
            Point::new(x, -HEIGHT * if mm.is_multiple_of(10) { 1.0 } else { 0.5 }),
            LineStyle::Cut,
        )
    };
    let base =
        PageItem::line(Point::new(left, Mm::ZERO), Point::new(right, Mm::ZERO), LineStyle::Cut);
    let name = labels.label(
        &format!("{RULER_MM} mm"),
        TEXT_SIZE,
        Point::new(left - Mm(1.5), Mm::ZERO),
        1.0,
        Mm(10.0),
    );
    (0..=RULER_MM).step_by(5).map(tick).chain([base, name]).collect()
}

/// The board's tiles, with this one filled in, and the width that they take.
fn assembly_map(map: TileMap, height: Mm, bottom: Mm) -> (Vec<PageItem>, Mm) {
    let side = (height / map.rows as f64).min(Mm(30.0) / map.columns as f64).min(Mm(2.5));
    let square = |column: usize, row: usize| {
        Size::new(side, side)
            .at(Point::new(
                SIDE_MARGIN + side * column as f64,
                bottom - side * (map.rows - row) as f64,
            ))
            .corners()
            .to_vec()
    };
    let outlines = (0..map.rows).flat_map(|row| {
        (0..map.columns).map(move |column| PageItem::outline(square(column, row), LineStyle::Cut))
    });
    (
        outlines.chain([PageItem::Fill(square(map.column, map.row), LineStyle::COLOUR)]).collect(),
        side * map.columns as f64 + Mm(2.0),
    )
}

/// Writes along the bottom, or up the side where that has more room, as it has on Letter.
pub fn add_footer(page: &mut Page, title: &str, number: usize, total: usize, labels: &LabelSetter) {
    let (below, beside) =
        (page.size.height - page.used.bottom(), page.size.width - page.used.right());
    let is_below = below >= GOOD_BAND || below >= beside;
    let (band, length) =
        if is_below { (below, page.size.width) } else { (beside, page.size.height) };
    if band < LEAST_BAND {
        return;
    }
    let clear = band - marks::reach(band) - Mm(0.6);
    let from_edge = (clear - HEIGHT).min(Mm(7.0));
    let mut items = Vec::new();
    let (mut left, mut right) = (SIDE_MARGIN, length - SIDE_MARGIN);
    if let Some(map) = page.tile {
        let drop = (from_edge - Mm(4.5)).max(Mm::ZERO);
        let (map, width) = assembly_map(map, clear - from_edge + drop, drop);
        items.extend(map);
        left += width;
    }
    if right - left > Mm(120.0) {
        items.extend(ruler(right, labels));
        right = right - Mm(RULER_MM.into()) - Mm(13.0);
    }
    let text =
        format!("{title}  ·  {}  ·  page {number} of {total}  ·  print at 100%", page.caption);
    items.push(labels.label(&text, TEXT_SIZE, Point::new(left, Mm::ZERO), 0.0, right - left));
    let (turn, origin) = match is_below {
        true => (Rotation::None, Point::new(Mm::ZERO, page.size.height - from_edge)),
        false => (Rotation::Left, Point::new(page.size.width - from_edge, page.size.height)),
    };
    page.items.extend(items.into_iter().map(|item| item.placed(turn, origin)));
}
