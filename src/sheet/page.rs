//! One side of a sheet, as a list of things to draw.

use std::fmt::Debug;
use std::sync::Arc;

use resvg::tiny_skia::Transform;
use svgtypes::Color;

use super::imported::PlacedImport;
use super::placement::Placement;
use super::rotation::Rotation;
use crate::face::{CROSS_COLOUR, CROSS_WIDTH, Face, Lettering, LineStyle};
use crate::memo::Digest;
use crate::units::{Mm, Point, Rect, Size};

/// A margin this wide keeps the footer clear of the edge that printers cannot reach.
pub const SAFE_MARGIN: Mm = Mm(10.0);

/// How a line on a page is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub width: Mm,
    pub colour: Color,
    /// The lengths of a dash and of the gap after it, or `None` for a solid line.
    pub dashes: Option<[Mm; 2]>,
}

impl From<LineStyle> for Stroke {
    fn from(style: LineStyle) -> Stroke {
        Stroke { width: LineStyle::WIDTH, colour: LineStyle::COLOUR, dashes: style.dashes() }
    }
}

/// One thing that is drawn on a page.
#[derive(Clone)]
pub enum PageItem {
    Picture(Placement),
    /// Straight lines from each point to the next.
    Line(Vec<Point>, Stroke),
    /// A filled polygon, by its corners.
    Fill(Vec<Point>, Color),
    /// Text whose transform leads to millimetres on the page, and not on a piece.
    Text(Lettering),
    /// A page of another PDF file.
    Import(PlacedImport),
}

/// A digest of some points, and of how the shape that they describe is drawn.
fn shape_digest(points: &[Point], style: &dyn Debug) -> Digest {
    let coordinates: Vec<_> =
        points.iter().map(|point| [point.x.0, point.y.0].map(f64::to_bits)).collect();
    Digest::of(&(coordinates, format!("{style:?}")))
}

impl PageItem {
    /// All of a face, with no bleed.
    pub fn trimmed_face(face: &Arc<Face>, bounds: Rect, turn: Rotation) -> PageItem {
        PageItem::Picture(Placement::whole(face, bounds, turn, Mm::ZERO))
    }

    /// One straight line.
    pub fn line(from: Point, to: Point, stroke: impl Into<Stroke>) -> PageItem {
        PageItem::Line(vec![from, to], stroke.into())
    }

    /// A line through the corners and back to the first.
    pub fn outline(mut corners: Vec<Point>, stroke: impl Into<Stroke>) -> PageItem {
        if let Some(&first) = corners.first() {
            corners.push(first);
        }
        PageItem::Line(corners, stroke.into())
    }

    /// Lines that may run over art, each on a white casing that shows it on dark colours.
    pub(super) fn cased(lines: Vec<PageItem>) -> Vec<PageItem> {
        let mut items: Vec<PageItem> = lines.iter().filter_map(PageItem::casing).collect();
        items.extend(lines);
        items
    }

    /// The white line to lie under this item, if it is a line.
    pub(super) fn casing(&self) -> Option<PageItem> {
        let PageItem::Line(points, stroke) = self else { return None };
        let stroke = Stroke { width: LineStyle::CASING_WIDTH, colour: Color::white(), ..*stroke };
        Some(PageItem::Line(points.clone(), stroke))
    }

    /// The red diagonals that cross out a faulty piece.
    pub(super) fn fault_cross(bounds: Rect) -> [PageItem; 2] {
        let stroke = Stroke { width: CROSS_WIDTH, colour: CROSS_COLOUR, dashes: None };
        let [top_left, top_right, bottom_right, bottom_left] = bounds.corners();
        [
            PageItem::line(top_left, bottom_right, stroke),
            PageItem::line(top_right, bottom_left, stroke),
        ]
    }

    fn digest(&self) -> Digest {
        match self {
            PageItem::Picture(placement) => shape_digest(
                &placement.bounds.corners(),
                &(placement.digest(), placement.turn, placement.clip),
            ),
            PageItem::Line(points, stroke) => shape_digest(points, stroke),
            PageItem::Fill(corners, colour) => shape_digest(corners, colour),
            PageItem::Text(lettering) => lettering.digest(),
            PageItem::Import(import) => shape_digest(&[], &(import.page.digest, import.transform)),
        }
    }

    /// The item turned about the origin, and then moved by `offset`.
    pub fn placed(self, turn: Rotation, offset: Point) -> PageItem {
        let map_point = |point: Point| turn.turn_point(point).moved(offset);
        let map_transform = |transform: Transform| {
            transform
                .post_concat(turn.transform())
                .post_translate(offset.x.0 as f32, offset.y.0 as f32)
        };
        match self {
            PageItem::Picture(placement) => {
                let size = turn.turn_size(placement.bounds.size());
                let centre = map_point(placement.bounds.centre());
                PageItem::Picture(Placement {
                    bounds: size.around(centre),
                    turn: placement.turn.plus(turn),
                    ..placement
                })
            }
            PageItem::Line(points, stroke) => {
                PageItem::Line(points.into_iter().map(map_point).collect(), stroke)
            }
            PageItem::Fill(corners, colour) => {
                PageItem::Fill(corners.into_iter().map(map_point).collect(), colour)
            }
            PageItem::Text(lettering) => PageItem::Text(Lettering {
                transform: map_transform(lettering.transform),
                ..lettering
            }),
            PageItem::Import(import) => PageItem::Import(PlacedImport {
                transform: map_transform(import.transform),
                ..import
            }),
        }
    }

    /// The item enlarged or reduced about the origin.
    pub fn scaled(mut self, factor: f64) -> PageItem {
        let scale = |point: &mut Point| *point = Point::default().towards(*point, factor);
        let scale_transform = |transform: &mut Transform| {
            *transform = transform.post_scale(factor as f32, factor as f32);
        };
        match &mut self {
            PageItem::Picture(Placement { bounds, .. }) => {
                let corner = Point::new(bounds.x * factor, bounds.y * factor);
                *bounds = bounds.size().scaled(factor).at(corner);
            }
            PageItem::Line(points, stroke) => {
                points.iter_mut().for_each(scale);
                stroke.width = stroke.width * factor;
            }
            PageItem::Fill(corners, _) => corners.iter_mut().for_each(scale),
            PageItem::Text(lettering) => scale_transform(&mut lettering.transform),
            PageItem::Import(import) => scale_transform(&mut import.transform),
        }
        self
    }

    /// The item moved by `offset`.
    pub fn moved(self, offset: Point) -> PageItem {
        self.placed(Rotation::None, offset)
    }
}

/// Which tile of a board a page holds, counting from 0, and how many tiles there are each way.
#[derive(Debug, Clone, Copy)]
pub struct TilePosition {
    pub columns: usize,
    pub rows: usize,
    pub column: usize,
    pub row: usize,
}

/// What a page is for, which decides its footer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The page must print at true size, so its footer has a ruler.
    Cutting,
    Reading,
    /// The page has no footer. The rulebook numbers its own pages, and a cutter needs clear
    /// margins.
    Unmarked,
}

/// One side of a sheet of paper.
pub struct Page {
    pub purpose: Purpose,
    pub size: Size,
    /// What is drawn, from the bottom up.
    pub items: Vec<PageItem>,
    /// The area that pieces or text may take. Marks and the footer go outside it.
    pub content_area: Rect,
    /// What the footer says is on the page.
    pub caption: String,
    /// Set if the page holds one tile of a board.
    pub tile: Option<TilePosition>,
    /// The titles of the PDF bookmarks that lead here.
    pub bookmarks: Vec<String>,
    /// Where a shop is to cut, if the page is a single piece.
    pub trim: Option<Rect>,
}

impl Page {
    /// A page with nothing on it.
    pub fn new(size: Size, content_area: Rect, caption: String) -> Page {
        Page {
            purpose: Purpose::Cutting,
            size,
            items: Vec::new(),
            content_area,
            caption,
            tile: None,
            bookmarks: Vec::new(),
            trim: None,
        }
    }

    /// Whether the footer goes along the bottom. It goes up the right side where the bottom margin
    /// is narrow and that side has more room, as it has on Letter.
    pub(super) fn has_footer_at_bottom(&self) -> bool {
        let bottom_margin = self.size.height - self.content_area.bottom();
        let right_margin = self.size.width - self.content_area.right();
        bottom_margin >= SAFE_MARGIN || bottom_margin >= right_margin
    }

    /// A digest that is equal for pages that look the same.
    pub fn digest(&self) -> Digest {
        let items: Vec<Digest> = self.items.iter().map(PageItem::digest).collect();
        Digest::of(&(items, self.size.width.0.to_bits(), self.size.height.0.to_bits()))
    }

    /// The faces on the page, from the bottom up.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.items.iter().filter_map(|item| match item {
            PageItem::Picture(placement) => Some(placement),
            _ => None,
        })
    }

    /// Turns every item about the origin, and then moves it by `offset`.
    pub fn place_all(&mut self, turn: Rotation, offset: Point) {
        let items = std::mem::take(&mut self.items);
        self.items = items.into_iter().map(|item| item.placed(turn, offset)).collect();
    }
}
