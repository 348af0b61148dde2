//! Works out which part of a picture a canvas needs, and at what size.

use resvg::tiny_skia::{IntRect, Rect};

use super::sole::PlainArt;
use crate::face::{RasterArt, SvgFragment};
use crate::memo::Digest;
use crate::paint::grid::PixelGrid;

/// One picture, or a part of it, at one size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scaling {
    pub art: Digest,
    /// The bits of a `SourceArea`'s left, top, width and height, or `None` for the whole picture.
    pub crop: Option<[u64; 4]>,
    pub width: u32,
    pub height: u32,
}

/// One place where a layer shows raster art.
pub struct Showing<'a> {
    pub art: &'a RasterArt,
    /// The pixels of the grid that the whole picture takes.
    pub width: u32,
    pub height: u32,
    /// The picture is neither turned nor slanted, so its pixels can lie on those of the grid.
    pub is_upright: bool,
}

/// Where a part lies in the whole of a scaled picture, in pixels.
#[derive(Clone, Copy)]
pub struct PicturePart {
    pub whole_width: u32,
    pub whole_height: u32,
    pub bounds: IntRect,
}

/// The `crop` of a `Scaling` that takes what lies between these edges.
fn crop_between(left: f64, top: f64, right: f64, bottom: f64) -> [u64; 4] {
    [left, top, right - left, bottom - top].map(f64::to_bits)
}

/// Each place where a layer shows raster art, in the order of its `bitmaps`.
pub fn showings(fragment: &SvgFragment, grid: PixelGrid) -> impl Iterator<Item = Showing<'_>> {
    fragment.bitmaps.iter().map(move |(art, onto_piece)| {
        let onto_grid = grid.transform().pre_concat(*onto_piece);
        let scaled = |pixels: u32, scale: f32| (pixels as f32 * scale).round().max(1.0) as u32;
        Showing {
            art,
            width: scaled(art.width, onto_grid.sx.hypot(onto_grid.ky)),
            height: scaled(art.height, onto_grid.kx.hypot(onto_grid.sy)),
            is_upright: !onto_grid.has_skew(),
        }
    })
}

/// Each different picture of a layer, at the size of its largest showing but never above its own.
pub fn whole_scalings(fragment: &SvgFragment, grid: PixelGrid) -> Vec<(&RasterArt, Scaling)> {
    let mut scalings = indexmap::IndexMap::new();
    for Showing { art, width, height, .. } in showings(fragment, grid) {
        let nothing = Scaling { art: art.digest, crop: None, width: 0, height: 0 };
        let (_, scaling) = scalings.entry(art.digest).or_insert((art, nothing));
        scaling.width = scaling.width.max(width.min(art.width));
        scaling.height = scaling.height.max(height.min(art.height));
    }
    scalings.into_values().collect()
}

/// The part of a very large picture that a canvas shows, at the resolution of the grid. `None` if
/// the picture is best given whole.
pub fn cut_scaling(
    fragment: &SvgFragment,
    art: &RasterArt,
    grid: PixelGrid,
    canvas: IntRect,
) -> Option<(Scaling, PicturePart)> {
    /// A smaller picture is quick enough to give whole to every tile.
    const FEWEST_PIXELS: u64 = 4_000_000;
    /// Pixels beyond the canvas that smoothing may read.
    const MARGIN: f32 = 4.0;
    let mut of_this_art = std::iter::zip(showings(fragment, grid), &fragment.bitmaps)
        .filter(|(showing, _)| showing.art.digest == art.digest);
    let (Showing { width, height, .. }, (_, onto_piece)) = of_this_art.next()?;
    let pixels = |width: u32, height: u32| u64::from(width) * u64::from(height);
    if of_this_art.next().is_some()
        || fragment.has_patterns_or_filters()
        || pixels(art.width, art.height) < FEWEST_PIXELS
        || pixels(width, height) < 2 * pixels(canvas.width(), canvas.height())
    {
        return None;
    }
    let across = f64::from(art.width) / f64::from(width);
    let down = f64::from(art.height) / f64::from(height);
    let onto_grid = grid.transform().pre_concat(*onto_piece).pre_scale(across as f32, down as f32);
    let seen = canvas.to_rect().transform(onto_grid.invert()?)?.outset(MARGIN, MARGIN)?;
    // Of a picture that lies off the canvas, one pixel will do.
    let part = seen
        .round_out()?
        .intersect(&IntRect::from_xywh(0, 0, width, height)?)
        .or(IntRect::from_xywh(0, 0, 1, 1))?;

    let left = f64::from(part.left()) * across;
    let top = f64::from(part.top()) * down;
    let right = (f64::from(part.right()) * across).min(art.width.into());
    let bottom = (f64::from(part.bottom()) * down).min(art.height.into());
    let crop = Some(crop_between(left, top, right, bottom));
    let scaling = Scaling { art: art.digest, crop, width: part.width(), height: part.height() };
    Some((scaling, PicturePart { whole_width: width, whole_height: height, bounds: part }))
}

/// The pixels of the canvas that a plain picture fills, and the part of the picture that goes there.
pub fn plain_scaling(
    art: &RasterArt,
    plain: PlainArt,
    grid: PixelGrid,
    canvas: IntRect,
) -> Option<(Scaling, IntRect)> {
    let visible: Rect = plain.visible.transform(grid.transform())?.intersect(&canvas.to_rect())?;
    let edges = [visible.left(), visible.top(), visible.right(), visible.bottom()];
    let [left, top, right, bottom] = edges.map(|edge| edge.round() as i32);
    let area = IntRect::from_ltrb(left, top, right, bottom)?;

    // The edges have moved to whole pixels, which may be a little beyond the picture's own.
    let onto_art = grid.transform().pre_concat(plain.onto_piece).invert()?;
    let whole = Rect::from_xywh(0.0, 0.0, art.width as f32, art.height as f32)?;
    let part = area.to_rect().transform(onto_art)?.intersect(&whole)?;
    let crop = Some(crop_between(
        part.left().into(),
        part.top().into(),
        part.right().into(),
        part.bottom().into(),
    ));
    Some((Scaling { art: art.digest, crop, width: area.width(), height: area.height() }, area))
}
