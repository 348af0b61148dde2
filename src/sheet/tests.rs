//! Properties of imposition, over random sizes, papers and settings.

use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::diag::{Code, Diagnostics, Source};
use crate::face::Face;
use crate::game::{Marks, Orientation, Packing, PrintOptions, PrintSettings, Sides};
use crate::seeded;
use crate::text::FontBook;
use crate::units::{Mm, Point, Rect, Shape, Size};

/// How far a back may miss its front, since transforms are in single precision.
const TOLERANCE: Mm = Mm(0.05);
/// Edges that are this close count as touching.
const ROUNDING: Mm = Mm(0.001);

fn length(tenths_of_mm: Range<u32>) -> impl Strategy<Value = Mm> {
    tenths_of_mm.prop_map(|tenths| Mm(f64::from(tenths) / 10.0))
}

fn size(widths: Range<u32>, heights: Range<u32>) -> impl Strategy<Value = Size> {
    (length(widths), length(heights)).prop_map(|(width, height)| Size::new(width, height))
}

prop_compose! {
    fn two_sided_settings()(
        paper in prop_oneof![
            Just(Size::mm(210.0, 297.0)),
            Just(Size::mm(215.9, 279.4)),
            size(1000..4000, 1000..4000),
        ],
        orientation in select(&[Orientation::Auto, Orientation::Portrait, Orientation::Landscape]),
        sides in select(&[Sides::Duplex, Sides::DuplexShort, Sides::Fold]),
        marks in select(&[Marks::Edges, Marks::Crosses, Marks::Lines]),
        margin in length(0..150),
        gap in prop_oneof![Just(Mm::ZERO), length(1..50)],
        bleed in prop_oneof![Just(Mm::ZERO), length(1..50)],
    ) -> PrintSettings {
        let defaults = PrintSettings::from(&[&PrintOptions::default()]);
        PrintSettings { paper, orientation, sides, marks, margin, gap, bleed, ..defaults }
    }
}

fn blank_copy(size: Size, has_back: bool) -> PieceCopy {
    let face = || Face::blank(size, Shape::Square);
    PieceCopy { front: face(), back: has_back.then(face), is_faulty: false }
}

/// The sheets of one batch, or `None` if its pieces are refused as too large.
fn sheets(
    print: &PrintSettings,
    construction: Construction,
    faces: PrintedFaces,
    copies: &[PieceCopy],
) -> Option<Vec<PaperSheet>> {
    sheets_of_batches(print, faces, vec![(construction, copies)])
}

fn sheets_of_batches(
    print: &PrintSettings,
    faces: PrintedFaces,
    batches: Vec<(Construction, &[PieceCopy])>,
) -> Option<Vec<PaperSheet>> {
    let diagnostics = Diagnostics::default();
    let fonts = FontBook::built_in();
    let span = Source::flag("test", "");
    let batch = |(construction, copies): (Construction, &[PieceCopy])| Batch {
        name: "pieces".to_owned(),
        title: "Pieces".to_owned(),
        component: 0,
        stock: None,
        span: &span,
        print,
        construction,
        faces,
        copies: copies.to_vec(),
        back_of_blanks: None,
    };
    let batches: Vec<Batch> = batches.into_iter().map(batch).collect();
    let flip = if print.sides == Sides::DuplexShort { Flip::ShortEdge } else { Flip::LongEdge };
    let sheets =
        impose(&batches, flip, &LabelSetter::new(&fonts, Default::default()), &diagnostics).sheets;
    let errors = diagnostics.into_vec();
    assert!(errors.iter().all(|error| error.code == Code::BadLayout));
    assert!(!errors.is_empty() || !sheets.is_empty());
    errors.is_empty().then_some(sheets)
}

/// Whether two areas overlap by more than rounding.
fn collide(a: Rect, b: Rect) -> bool {
    a.grown(-ROUNDING).overlaps(b)
}

fn is_inside_margins(area: Rect, page: &Page, margin: Mm) -> bool {
    let inner = page.size.at_origin().grown(-margin + ROUNDING);
    inner.x <= area.x
        && inner.y <= area.y
        && area.right() <= inner.right()
        && area.bottom() <= inner.bottom()
}

/// Asserts that no face or its bleed touches a margin or another face, nor, with bleed, a line.
fn assert_faces_are_clear(page: &Page, print: &PrintSettings) {
    let areas: Vec<Rect> =
        page.placements().map(|placement| placement.bounds.grown(print.bleed)).collect();
    assert!(!areas.is_empty());
    for (index, area) in areas.iter().enumerate() {
        assert!(is_inside_margins(*area, page, print.margin));
        assert!(areas[..index].iter().all(|other| !collide(*area, *other)));
    }
    if print.bleed == Mm::ZERO {
        return;
    }
    for item in &page.items {
        let PageItem::Line(ends, _) = item else { continue };
        let line = Size::default().at(ends[0]).union(Size::default().at(ends[1]));
        assert!(areas.iter().all(|area| !collide(line.grown(Mm(0.01)), *area)));
    }
}

/// Whether cuts right across the paper, and then across each part, free every card.
fn comes_apart(cards: &[Rect]) -> bool {
    let parts_at = |extent: fn(&Rect) -> (Mm, Mm), cut: Mm| {
        let (before, after): (Vec<Rect>, Vec<Rect>) =
            cards.iter().partition(|card| extent(card).1 < cut + ROUNDING);
        let is_clean = after.iter().all(|card| extent(card).0 > cut - ROUNDING);
        (is_clean && !after.is_empty()).then_some([before, after])
    };
    let parts = cards.iter().find_map(|card| {
        let upright = parts_at(|rect| (rect.x, rect.right()), card.right());
        upright.or_else(|| parts_at(|rect| (rect.y, rect.bottom()), card.bottom()))
    });
    cards.len() == 1 || parts.is_some_and(|parts| parts.iter().all(|part| comes_apart(part)))
}

fn assert_no_line_crosses(page: &Page, cards: &[Rect]) {
    for item in &page.items {
        let PageItem::Line(ends, _) = item else { continue };
        let line = Rect::around_all(ends.iter().copied()).grown(Mm(0.01));
        assert!(cards.iter().all(|card| !collide(line, card.grown(Mm(-0.1)))));
    }
}

/// Whether the outline of one face's bleed has a corner or its middle within that of another.
fn reaches_into(face: &Placement, other: &Placement) -> bool {
    if !collide(face.bounds.grown(-face.window.x), other.bounds.grown(-other.window.x)) {
        return false;
    }
    let onto_other = other.transform().invert().unwrap().pre_concat(face.transform());
    let mut points = face.face.shape.outline(face.window);
    points.push(face.window.centre());
    points.into_iter().any(|Point { x, y }| {
        let mut point = resvg::tiny_skia::Point::from_xy(x.0 as f32, y.0 as f32);
        onto_other.map_point(&mut point);
        let in_window =
            Point::new(Mm(point.x.into()) - other.window.x, Mm(point.y.into()) - other.window.y);
        other.face.shape.depth(other.window.size(), in_window) > TOLERANCE
    })
}

/// Where a face was found among the sheets.
struct Sighting<'a> {
    sheet_index: usize,
    is_on_reverse: bool,
    page: Size,
    placement: &'a Placement,
}

impl Sighting<'_> {
    fn on_page(&self, on_piece: Point) -> Point {
        let mut point = resvg::tiny_skia::Point::from_xy(on_piece.x.0 as f32, on_piece.y.0 as f32);
        self.placement.transform().map_point(&mut point);
        Point::new(Mm(point.x.into()), Mm(point.y.into()))
    }
}

/// Finds a face, which must have been placed exactly once.
fn find<'a>(sheets: &'a [PaperSheet], face: &Arc<Face>) -> Sighting<'a> {
    let mut sightings = Vec::new();
    for (sheet_index, sheet) in sheets.iter().enumerate() {
        for (page, is_on_reverse) in [(Some(&sheet.front), false), (sheet.back.as_ref(), true)] {
            let Some(page) = page else { continue };
            for placement in page.placements().filter(|placed| Arc::ptr_eq(&placed.face, face)) {
                sightings.push(Sighting { sheet_index, is_on_reverse, page: page.size, placement });
            }
        }
    }
    assert_eq!(sightings.len(), 1, "a face is not placed exactly once");
    sightings.remove(0)
}

/// Whether the back's top left is behind the front's top right, and so on for each corner, once the
/// paper is turned over or folded.
fn is_behind(back: &Sighting, front: &Sighting, sides: Sides) -> bool {
    let page = front.page;
    let piece = front.placement.face.size;
    let lines_up = |through_paper: &dyn Fn(Point) -> Point| {
        piece.at_origin().corners().into_iter().all(|corner| {
            let seen = through_paper(back.on_page(corner));
            let wanted = front.on_page(Point::new(piece.width - corner.x, corner.y));
            (seen.x - wanted.x).abs() < TOLERANCE && (seen.y - wanted.y).abs() < TOLERANCE
        })
    };
    let sideways = lines_up(&|point| Point::new(page.width - point.x, point.y));
    let head_over_heels = lines_up(&|point| Point::new(point.x, page.height - point.y));
    if sides == Sides::Fold {
        return sideways || head_over_heels;
    }
    let turns_on_upright_edge = (sides == Sides::Duplex) == (page.height >= page.width);
    if turns_on_upright_edge { sideways } else { head_over_heels }
}

fn fewest_tiles(board: Size, print: &PrintSettings) -> Option<usize> {
    let tiles_along = |length: Mm, page_side: Mm| {
        let step = page_side - print.margin * 2.0 - print.overlap;
        ((length - print.overlap) / step - 1e-9).ceil().max(1.0) as usize
    };
    grid::page_sizes(print)
        .into_iter()
        .map(|page| tiles_along(board.width, page.width) * tiles_along(board.height, page.height))
        .min()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_copy_is_placed_once_with_its_back_behind_it(
        print in two_sided_settings(),
        size in size(150..1500, 150..1500),
        have_backs in prop::collection::vec(prop::bool::weighted(0.8), 1..40),
    ) {
        let copies: Vec<_> = have_backs.iter().map(|has| blank_copy(size, *has)).collect();
        let is_folded = print.sides == Sides::Fold;
        let faces = if is_folded { PrintedFaces::Folded } else { PrintedFaces::BothSides };
        let Some(sheets) = sheets(&print, Construction::Cards, faces, &copies) else {
            return Ok(());
        };

        for sheet in &sheets {
            assert_faces_are_clear(&sheet.front, &print);
            if let Some(back) = &sheet.back {
                assert_faces_are_clear(back, &print);
            }
        }
        for copy in &copies {
            let front = find(&sheets, &copy.front);
            prop_assert!(!front.is_on_reverse);
            prop_assert_eq!(front.placement.turn.turn_size(front.placement.bounds.size()), size);
            let Some(back) = &copy.back else { continue };
            let back = find(&sheets, back);
            prop_assert_eq!(back.sheet_index, front.sheet_index);
            prop_assert_eq!(back.is_on_reverse, !is_folded);
            prop_assert!(is_behind(&back, &front, print.sides), "a back misses its front");
        }
    }

    #[test]
    fn nested_pieces_keep_apart_with_their_backs_behind_them(
        print in two_sided_settings(),
        across in length(100..600),
        shape in select(vec![Shape::Circle, Shape::Hex, Shape::HexFlat]),
        count in 1..60usize,
    ) {
        let face = || Face::blank(shape.bounds(across), shape.clone());
        let copy = |_| PieceCopy { front: face(), back: Some(face()), is_faulty: false };
        let copies: Vec<_> = (0..count).map(copy).collect();
        let faces = if print.sides == Sides::Fold { PrintedFaces::Folded } else { PrintedFaces::BothSides };
        let Some(in_grid) = sheets(&print, Construction::Tokens, faces, &copies) else {
            return Ok(());
        };
        let print = PrintSettings { packing: Packing::Tight, ..print };
        let sheets = sheets(&print, Construction::Tokens, faces, &copies).unwrap();
        prop_assert!(sheets.len() <= in_grid.len());

        for page in sheets.iter().map(|sheet| &sheet.front) {
            let placements: Vec<&Placement> = page.placements().collect();
            for (index, placement) in placements.iter().enumerate() {
                prop_assert!(is_inside_margins(placement.bounds.grown(print.bleed), page, print.margin));
                prop_assert!(placements[..index].iter().all(|other| !reaches_into(placement, other)));
            }
        }
        for copy in &copies {
            let front = find(&sheets, &copy.front);
            let back = find(&sheets, copy.back.as_ref().unwrap());
            prop_assert_eq!(back.sheet_index, front.sheet_index);
            prop_assert!(is_behind(&back, &front, print.sides), "a back misses its front");
        }
    }

    #[test]
    fn sizes_that_share_a_sheet_come_apart_with_straight_cuts(
        print in two_sided_settings(),
        edge_bleed in prop_oneof![Just(Mm::ZERO), length(1..40)],
        kinds in prop::collection::vec((size(100..900, 100..900), 1..25usize, any::<bool>()), 2..6),
    ) {
        prop_assume!(print.sides != Sides::Fold);
        let copies = |(size, count, has_back): &(Size, usize, bool)| {
            (0..*count).map(|_| blank_copy(*size, *has_back)).collect()
        };
        let decks: Vec<Vec<PieceCopy>> = kinds.iter().map(copies).collect();
        let sheets_of = |print: &PrintSettings| {
            let decks = decks.iter().map(|copies| (Construction::Cards, &copies[..]));
            sheets_of_batches(print, PrintedFaces::BothSides, decks.collect())
        };
        let Some(in_grid) = sheets_of(&print) else { return Ok(()) };
        let print = PrintSettings { packing: Packing::Tight, edge_bleed, ..print };
        let sheets = sheets_of(&print).unwrap();
        prop_assert!(sheets.len() <= in_grid.len());

        for sheet in &sheets {
            assert_faces_are_clear(&sheet.front, &print);
            let cards: Vec<Rect> = sheet.front.placements().map(|card| card.bounds).collect();
            prop_assert!(comes_apart(&cards), "no straight cut parts these cards");
            assert_no_line_crosses(&sheet.front, &cards);
        }
        for copy in decks.iter().flatten() {
            let front = find(&sheets, &copy.front);
            let Some(back) = &copy.back else { continue };
            let back = find(&sheets, back);
            prop_assert_eq!(back.sheet_index, front.sheet_index);
            prop_assert!(is_behind(&back, &front, print.sides), "a back misses its front");
        }
    }

    #[test]
    fn tiles_cover_a_board_at_true_size_on_the_fewest_pages(
        print in two_sided_settings(),
        size in size(4100..9000, 1000..9000),
        cell_width in length(200..900),
    ) {
        let cell = Size::new(cell_width, size.height);
        let cells = (0..(size.width / cell_width) as usize)
            .map(|column| cell.at(Point::new(cell_width * column as f64, Mm::ZERO)))
            .collect();
        let board = Construction::Board { cells };
        let copies = [blank_copy(size, false)];
        let sheets = sheets(&print, board, PrintedFaces::Fronts, &copies).unwrap();
        prop_assert_eq!(Some(sheets.len()), fewest_tiles(size, &print));

        let glue_strip = |is_last: bool| if is_last { Mm::ZERO } else { print.overlap };
        let mut visible_area = 0.0;
        for page in sheets.iter().map(|sheet| &sheet.front) {
            let Placement { bounds, window, .. } = *page.placements().next().unwrap();
            let map = page.tile.unwrap();
            prop_assert_eq!(bounds.size(), size);
            prop_assert!(is_inside_margins(window.moved(bounds.corner()), page, print.margin));
            let width = window.width - glue_strip(map.column + 1 == map.columns);
            let height = window.height - glue_strip(map.row + 1 == map.rows);
            visible_area += width.0 * height.0;
        }
        prop_assert!((visible_area - size.width.0 * size.height.0).abs() < 0.01);
    }
}
