//! Properties of imposition, over random sizes, papers and settings.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::diag::{Code, Diagnostics, Source};
use crate::face::Face;
use crate::game::{Marks, Orientation, PrintOptions, PrintSettings, Sides};
use crate::seeded;
use crate::text::FontBook;
use crate::units::{Mm, Point, Rect, Shape, Size};

const TOLERANCE: Mm = Mm(0.05);

fn length(range: std::ops::Range<u32>) -> impl Strategy<Value = Mm> {
    range.prop_map(|tenths| Mm(f64::from(tenths) / 10.0))
}

fn print() -> impl Strategy<Value = PrintSettings> {
    let paper = prop_oneof![
        Just(Size::mm(210.0, 297.0)),
        Just(Size::mm(215.9, 279.4)),
        (length(1000..4000), length(1000..4000)).prop_map(|(a, b)| Size::new(a, b))
    ];
    let orientation = prop::sample::select(
        &[Orientation::Auto, Orientation::Portrait, Orientation::Landscape][..],
    );
    let sides = prop::sample::select(&[Sides::Duplex, Sides::DuplexShort, Sides::Fold][..]);
    let marks = prop::sample::select(&[Marks::Edges, Marks::Crosses, Marks::Lines][..]);
    let some = || prop_oneof![Just(Mm::ZERO), length(1..50)];
    (paper, orientation, sides, marks, length(0..150), some(), some()).prop_map(
        |(paper, orientation, sides, marks, margin, gap, bleed)| PrintSettings {
            paper,
            orientation,
            sides,
            marks,
            margin,
            gap,
            bleed,
            ..PrintSettings::from(&[&PrintOptions::default()])
        },
    )
}

/// The sheets, or `None` if the pieces are refused as too large.
fn sheets(
    print: &PrintSettings,
    stock: Construction,
    slots: &[Slot],
    flip: Flip,
) -> Option<Vec<PaperSheet>> {
    let (diagnostics, span) = (Diagnostics::default(), Source::flag("test", ""));
    let fonts = FontBook::built_in();
    let batches =
        [Batch { name: "pieces".to_owned(), span: &span, print, stock, slots: slots.to_vec() }];
    let (sheets, _) = impose(&batches, flip, &LabelSetter::new(&fonts), &diagnostics);
    let errors = diagnostics.into_vec();
    assert!(
        errors.iter().all(|error| error.code == Code::BadLayout)
            && errors.is_empty() != sheets.is_empty()
    );
    errors.is_empty().then_some(sheets)
}

fn overlap(a: Rect, b: Rect) -> bool {
    let slack = Mm(0.001);
    a.x + slack < b.right()
        && b.x + slack < a.right()
        && a.y + slack < b.bottom()
        && b.y + slack < a.bottom()
}

fn on_page(picture: &Placement, on_piece: Point) -> Point {
    let mut point = resvg::tiny_skia::Point::from_xy(on_piece.x.0 as f32, on_piece.y.0 as f32);
    picture.transform().map_point(&mut point);
    Point::new(Mm(point.x.into()), Mm(point.y.into()))
}

fn is_inside_margins(art: Rect, page: &Page, margin: Mm) -> bool {
    let inner = page.size.at_origin().grown(-margin + Mm(0.001));
    inner.x <= art.x
        && inner.y <= art.y
        && art.right() <= inner.right()
        && art.bottom() <= inner.bottom()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_copy_is_placed_once_with_its_back_behind_it(
        print in print(), width in length(150..1500), height in length(150..1500), has_back in prop::collection::vec(prop::bool::weighted(0.8), 1..40),
    ) {
        let size = Size::new(width, height);
        let face = || Face::blank(size, Shape::Square);
        let slots: Vec<Slot> = has_back.iter().map(|has_back| Slot { front: face(), back: has_back.then(face), is_faulty: false }).collect();
        let flip = if print.sides == Sides::DuplexShort { Flip::ShortEdge } else { Flip::LongEdge };
        let Some(sheets) = sheets(&print, Construction::Cards, &slots, flip) else { return Ok(()) };

        for page in sheets.iter().flat_map(|sheet| [Some(&sheet.front), sheet.back.as_ref()]).flatten() {
            let art: Vec<Rect> = page.pictures().map(|picture| picture.bounds.grown(print.bleed)).collect();
            prop_assert!(!art.is_empty());
            for (number, own) in art.iter().enumerate() {
                prop_assert!(is_inside_margins(*own, page, print.margin));
                prop_assert!(art[..number].iter().all(|other| !overlap(*own, *other)));
                for item in page.items.iter().filter(|_| print.bleed > Mm::ZERO) {
                    let PageItem::Line(ends, _) = item else { continue };
                    prop_assert!(!overlap(Size::default().at(ends[0]).union(Size::default().at(ends[1])).grown(Mm(0.01)), *own));
                }
            }
        }
        let places = |face: &Arc<Face>| {
            let sides = sheets.iter().enumerate().flat_map(|(number, sheet)| [(number, false, Some(&sheet.front)), (number, true, sheet.back.as_ref())]);
            let pictures = sides.flat_map(|(number, is_back, page)| page.into_iter().flat_map(move |page| page.pictures().map(move |picture| (number, is_back, page.size, picture))));
            pictures.filter(|(.., picture)| Arc::ptr_eq(&picture.face, face)).collect::<Vec<_>>()
        };
        for slot in &slots {
            let [(sheet, false, page, front)] = places(&slot.front)[..] else { panic!("a front is not placed exactly once") };
            prop_assert_eq!(front.turn.apply(front.bounds.size()), size);
            let Some(face) = &slot.back else { continue };
            let [(back_sheet, is_on_reverse, _, back)] = places(face)[..] else { panic!("a back is not placed exactly once") };
            prop_assert_eq!((back_sheet, is_on_reverse), (sheet, print.sides != Sides::Fold));

            // Turned over sideways, a card has its back's top left behind its front's top right.
            let sideways = |point: Point| Point::new(page.width - point.x, point.y);
            let head_over_heels = |point: Point| Point::new(point.x, page.height - point.y);
            let lines_up = |through_paper: &dyn Fn(Point) -> Point| size.at_origin().corners().into_iter().all(|corner| {
                let (seen, wanted) = (through_paper(on_page(back, corner)), on_page(front, Point::new(width - corner.x, corner.y)));
                (seen.x - wanted.x).abs() < TOLERANCE && (seen.y - wanted.y).abs() < TOLERANCE
            });
            let turns_on_vertical_edge = (print.sides == Sides::Duplex) == (page.height >= page.width);
            prop_assert!(match print.sides {
                Sides::Fold => lines_up(&sideways) || lines_up(&head_over_heels),
                _ if turns_on_vertical_edge => lines_up(&sideways),
                _ => lines_up(&head_over_heels),
            }, "a back misses its front");
        }
    }

    #[test]
    fn tiles_cover_a_board_at_true_size_on_the_fewest_pages(print in print(), width in length(4100..9000), height in length(1000..9000), cell in length(200..900)) {
        let (size, overlap) = (Size::new(width, height), print.overlap);
        let cells = (0..(width / cell) as usize).map(|column| Size::new(cell, height).at(Point::new(cell * column as f64, Mm::ZERO))).collect();
        let slot = Slot { front: Face::blank(size, Shape::Square), back: None, is_faulty: false };
        let sheets = sheets(&print, Construction::Board(cells), &[slot], Flip::LongEdge).unwrap();

        let needed = |length: Mm, side: Mm| ((length - overlap) / (side - print.margin * 2.0 - overlap) - 1e-9).ceil().max(1.0) as usize;
        let fewest = grid::pages(&print).into_iter().map(|page| needed(width, page.width) * needed(height, page.height)).min();
        prop_assert_eq!(Some(sheets.len()), fewest);
        let mut area = 0.0;
        for page in sheets.iter().map(|sheet| &sheet.front) {
            let (picture, map) = (page.pictures().next().unwrap(), page.tile.unwrap());
            prop_assert_eq!(picture.bounds.size(), size);
            prop_assert!(is_inside_margins(picture.window.moved(picture.bounds.corner()), page, print.margin));
            let hidden = |is_last: bool| if is_last { Mm::ZERO } else { overlap };
            area += (picture.window.width - hidden(map.column + 1 == map.columns)).0 * (picture.window.height - hidden(map.row + 1 == map.rows)).0;
        }
        prop_assert!((area - width.0 * height.0).abs() < 0.01);
    }
}
