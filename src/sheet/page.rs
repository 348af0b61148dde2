//! One side of a sheet, as a list of things to draw.

use std::sync::Arc;

use resvg::tiny_skia::Transform;
use svgtypes::Color;

use crate::face::{Face, Layer, Lettering, LineStyle};
use crate::memo::Digest;
use crate::units::{Mm, Point, Rect, Size};

/// Clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rotation {
    None,
    Right,
    Half,
    Left,
}

impl Rotation {
    const ALL: [Rotation; 4] = [Rotation::None, Rotation::Right, Rotation::Half, Rotation::Left];

    pub fn minus(self, other: Rotation) -> Rotation {
        Rotation::ALL[(4 + self as usize - other as usize) % 4]
    }

    pub fn transform(self) -> Transform {
        let (cos, sin) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][self as usize];
        Transform::from_row(cos, sin, -sin, cos, 0.0, 0.0)
    }

    pub fn apply(self, size: Size) -> Size {
        if matches!(self, Rotation::Right | Rotation::Left) { size.turned() } else { size }
    }
}

#[derive(Clone)]
pub struct Placement {
    pub face: Arc<Face>,
    /// Where the whole trimmed piece lies on the page, once it is turned.
    pub bounds: Rect,
    pub turn: Rotation,
    /// The part that is printed, on the piece: with its bleed, or one tile of it.
    pub window: Rect,
}

impl Placement {
    /// How far inside a curved or slanted outline bleed reads its colour, clear of the smoothed edge.
    pub const EDGE_DEPTH: Mm = Mm(0.25);

    pub fn whole(face: &Arc<Face>, bounds: Rect, turn: Rotation, bleed: Mm) -> Placement {
        Placement {
            face: Arc::clone(face),
            bounds,
            turn,
            window: face.size.at_origin().grown(bleed),
        }
    }

    /// The face by itself.
    pub fn alone(face: &Arc<Face>, bleed: Mm) -> Placement {
        Placement::whole(face, face.size.at_origin(), Rotation::None, bleed)
    }

    /// What makes one layer's pixels the same on two faces.
    pub fn setting(&self) -> [u64; 6] {
        let (window, size) = (self.window, self.face.size);
        [window.x, window.y, window.width, window.height, size.width, size.height]
            .map(|length| length.0.to_bits())
    }

    /// Equal for placements that show the same pixels.
    pub fn digest(&self) -> Digest {
        Digest::of(&(self.face.digest, self.setting()))
    }

    /// How many layers from the bottom must be drawn as one, so that bleed extends their joint edge.
    pub fn layers_at_edge(&self) -> usize {
        let face = &self.face;
        let reaches_edge = |layer: &Layer| {
            layer.bounds.is_some_and(|bounds| {
                bounds
                    .corners()
                    .iter()
                    .any(|corner| face.shape.depth(face.size, *corner) <= Placement::EDGE_DEPTH)
            })
        };
        let has_bleed = self.window.x < Mm::ZERO;
        face.layers
            .iter()
            .rposition(|layer| has_bleed && reaches_edge(layer))
            .map_or(0, |last| last + 1)
    }

    pub fn scale(&self) -> f64 {
        self.bounds.width / self.turn.apply(self.face.size).width
    }

    /// From millimetres on the piece to millimetres on the page.
    pub fn transform(&self) -> Transform {
        let (size, centre) = (self.face.size, self.bounds.centre());
        let scale = self.scale() as f32;
        let centred = Transform::from_translate(centre.x.0 as f32, centre.y.0 as f32)
            .pre_concat(self.turn.transform())
            .pre_scale(scale, scale);
        centred.pre_translate(-size.width.0 as f32 / 2.0, -size.height.0 as f32 / 2.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub width: Mm,
    pub colour: Color,
    pub dashes: Option<[Mm; 2]>,
}

impl From<LineStyle> for Stroke {
    fn from(style: LineStyle) -> Stroke {
        Stroke { width: LineStyle::WIDTH, colour: LineStyle::COLOUR, dashes: style.dashes() }
    }
}

#[derive(Clone)]
pub enum PageItem {
    Picture(Placement),
    Line(Vec<Point>, Stroke),
    Fill(Vec<Point>, Color),
    /// Its transform leads to the page.
    Text(Lettering),
}

impl PageItem {
    pub fn line(from: Point, to: Point, stroke: impl Into<Stroke>) -> PageItem {
        PageItem::Line(vec![from, to], stroke.into())
    }

    pub fn outline(mut corners: Vec<Point>, stroke: impl Into<Stroke>) -> PageItem {
        corners.extend(corners.first().copied());
        PageItem::Line(corners, stroke.into())
    }

    fn digest(&self) -> Digest {
        let of = |points: &[Point], style: &dyn std::fmt::Debug| {
            let places: Vec<_> =
                points.iter().map(|at| [at.x.0, at.y.0].map(f64::to_bits)).collect();
            Digest::of(&(places, format!("{style:?}")))
        };
        match self {
            PageItem::Picture(own) => of(&own.bounds.corners(), &(own.digest(), own.turn)),
            PageItem::Line(points, stroke) => of(points, stroke),
            PageItem::Fill(corners, colour) => of(corners, colour),
            PageItem::Text(lettering) => lettering.digest(),
        }
    }

    /// The item turned about the origin, and then moved.
    pub fn placed(self, turn: Rotation, by: Point) -> PageItem {
        let place = |point: Point| {
            let turned = [
                point,
                Point::new(-point.y, point.x),
                Point::new(-point.x, -point.y),
                Point::new(point.y, -point.x),
            ];
            turned[turn as usize].moved(by)
        };
        match self {
            PageItem::Picture(picture) => {
                let (size, centre) =
                    (turn.apply(picture.bounds.size()), place(picture.bounds.centre()));
                PageItem::Picture(Placement {
                    bounds: size.around(centre),
                    turn: picture.turn.minus(Rotation::None.minus(turn)),
                    ..picture
                })
            }
            PageItem::Line(points, stroke) => {
                PageItem::Line(points.into_iter().map(place).collect(), stroke)
            }
            PageItem::Fill(points, colour) => {
                PageItem::Fill(points.into_iter().map(place).collect(), colour)
            }
            PageItem::Text(text) => PageItem::Text(Lettering {
                transform: text
                    .transform
                    .post_concat(turn.transform())
                    .post_translate(by.x.0 as f32, by.y.0 as f32),
                ..text
            }),
        }
    }
}

/// Which tile of a board a page holds.
#[derive(Debug, Clone, Copy)]
pub struct TileMap {
    pub columns: usize,
    pub rows: usize,
    pub column: usize,
    pub row: usize,
}

pub struct Page {
    pub size: Size,
    /// Bottom first.
    pub items: Vec<PageItem>,
    /// The area that pieces take. Marks and the footer go outside it.
    pub used: Rect,
    /// What the footer says is on it.
    pub caption: String,
    pub tile: Option<TileMap>,
    pub bookmarks: Vec<String>,
    /// Set if the page is one piece, for a shop to cut.
    pub trim: Option<Rect>,
}

impl Page {
    pub fn new(size: Size, used: Rect, caption: String) -> Page {
        Page {
            size,
            items: Vec::new(),
            used,
            caption,
            tile: None,
            bookmarks: Vec::new(),
            trim: None,
        }
    }

    /// Equal for pages that look the same.
    pub fn digest(&self) -> Digest {
        let items: Vec<Digest> = self.items.iter().map(PageItem::digest).collect();
        Digest::of(&(items, self.size.width.0.to_bits(), self.size.height.0.to_bits()))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Placement> {
        self.items.iter().filter_map(|item| {
            if let PageItem::Picture(picture) = item { Some(picture) } else { None }
        })
    }

    pub fn place_all(&mut self, turn: Rotation, by: Point) {
        self.items =
            std::mem::take(&mut self.items).into_iter().map(|item| item.placed(turn, by)).collect();
    }
}
