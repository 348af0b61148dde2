//! Draws layers onto part of a piece's pixel grid.

use resvg::tiny_skia::{
    IntRect, Mask, Path, PathBuilder, Pixmap, PremultipliedColorU8, Rect, Transform,
};
use svgtypes::Color;

use super::art::{ArtVersion, LayerArt};
use super::grid::PixelGrid;
use super::{cut, glyphs};
use crate::face::{Layer, LayerContent, SvgFragment};
use crate::text::GlyphRun;
use crate::units::{Contour, Point};

/// Red, green, blue and alpha. The colours are premultiplied by the alpha.
type Pixel = [u8; 4];

const ALPHA: usize = 3;

/// A bitmap that covers one area of a piece's grid. It starts clear.
#[derive(Clone)]
pub struct Canvas {
    pub grid: PixelGrid,
    pub area: IntRect,
    pub pixmap: Pixmap,
    /// The piece is drawn on several canvases, of which this is one.
    pub is_tile: bool,
}

/// Straight lines through the points, in millimetres.
pub fn polyline(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x.0 as f32, first.y.0 as f32);
    for point in rest {
        path.line_to(point.x.0 as f32, point.y.0 as f32);
    }
    path.finish()
}

/// The area within some contours, in millimetres.
pub fn area_within(contours: &[Contour]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in contours.iter().filter_map(|contour| polyline(contour)) {
        path.push_path(&line);
        path.close();
    }
    path.finish()
}

/// How much of each pixel of `area` is covered by the layers' glyphs of one colour.
pub fn coverage(layers: &[Layer], colour: Color, grid: PixelGrid, area: IntRect) -> Option<Mask> {
    let mut mask = Mask::new(area.width(), area.height())?;
    for layer in layers {
        let LayerContent::Glyphs(lettering) = &layer.content else { continue };
        let transform = grid.onto_bitmap(area).pre_concat(lettering.transform);
        for (run, run_colour) in &lettering.runs {
            if *run_colour == colour {
                glyphs::cover(run, transform, &mut mask);
            }
        }
    }
    Some(mask)
}

/// The index in `area` of each pixel that a run touches, and how much of that pixel it covers.
pub fn glyph_coverage(
    run: &GlyphRun,
    onto_piece: Transform,
    grid: PixelGrid,
    area: IntRect,
) -> Vec<(usize, u8)> {
    let onto_grid = grid.transform().pre_concat(onto_piece);
    let inked = run.outline().and_then(|outline| {
        let bounds = outline.bounds().transform(onto_grid)?;
        bounds.outset(1.0, 1.0)?.round_out()
    });
    let Some(inked) = inked.and_then(|inked| inked.intersect(&area)) else { return Vec::new() };
    let Some(mut mask) = Mask::new(inked.width(), inked.height()) else { return Vec::new() };
    glyphs::cover(run, grid.onto_bitmap(inked).pre_concat(onto_piece), &mut mask);
    let mut covered = Vec::new();
    for (row, y) in mask.data().chunks(inked.width() as usize).zip(inked.y() - area.y()..) {
        let first = y as usize * area.width() as usize + (inked.x() - area.x()) as usize;
        covered.extend((first..).zip(row.iter().copied()).filter(|(_, coverage)| *coverage > 0));
    }
    covered
}

/// `channel` times `share`, where a share of 255 is the whole.
fn scaled(channel: u8, share: u8) -> u8 {
    ((u16::from(channel) * u16::from(share) + 127) / 255) as u8
}

/// Draws `above` over `pixel`.
fn blend(pixel: &mut Pixel, above: Pixel) {
    let showing_through = u8::MAX - above[ALPHA];
    *pixel = std::array::from_fn(|channel| {
        above[channel].saturating_add(scaled(pixel[channel], showing_through))
    });
}

/// Whether nothing of `row` would show through `above`, so that `above` can simply be copied.
fn can_replace(row: &[Pixel], above: &[Pixel]) -> bool {
    // With no early exit, the compiler tests many pixels at once.
    let mut is_hidden = true;
    for (below, above) in row.iter().zip(above) {
        is_hidden &= below[ALPHA] == 0 || above[ALPHA] == u8::MAX;
    }
    is_hidden
}

impl Canvas {
    /// `None` if the area is too large for a bitmap.
    pub fn new(grid: PixelGrid, area: IntRect) -> Option<Canvas> {
        Some(Canvas {
            grid,
            area,
            pixmap: Pixmap::new(area.width(), area.height())?,
            is_tile: false,
        })
    }

    /// From millimetres on the piece to the canvas's pixels.
    pub fn transform(&self) -> Transform {
        self.grid.onto_bitmap(self.area)
    }

    /// Where a pixel of the grid is among the canvas's own, if it is on the canvas.
    pub fn index_of(&self, x: i32, y: i32) -> Option<usize> {
        let area = self.area;
        let is_inside =
            (area.left()..area.right()).contains(&x) && (area.top()..area.bottom()).contains(&y);
        is_inside.then(|| (y - area.y()) as usize * area.width() as usize + (x - area.x()) as usize)
    }

    /// A pixel of the grid. One that is off the canvas is clear.
    pub fn pixel(&self, x: i32, y: i32) -> PremultipliedColorU8 {
        let index = self.index_of(x, y);
        index.map_or(PremultipliedColorU8::TRANSPARENT, |index| self.pixmap.pixels()[index])
    }

    /// Each row of the pixels within `area`, which must lie inside the canvas.
    fn rows(&mut self, area: IntRect) -> impl Iterator<Item = &mut [Pixel]> {
        let left = (area.x() - self.area.x()) as usize;
        let top = (area.y() - self.area.y()) as usize;
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        pixels
            .chunks_mut(self.area.width() as usize)
            .skip(top)
            .take(area.height() as usize)
            .map(move |row| &mut row[left..][..area.width() as usize])
    }

    /// Lays a finished patch, which covers `area`, over what is on the canvas.
    pub fn lay(&mut self, patch: &Pixmap, area: IntRect) {
        let patch_rows = patch.data().as_chunks().0.chunks(area.width() as usize);
        for (row, patch_row) in self.rows(area).zip(patch_rows) {
            if can_replace(row, patch_row) {
                row.copy_from_slice(patch_row);
            } else {
                for (pixel, above) in row.iter_mut().zip(patch_row) {
                    blend(pixel, *above);
                }
            }
        }
    }

    /// Draws runs of glyphs that have one colour and lie within `area`.
    fn draw_runs(&mut self, runs: &[(GlyphRun, Color)], onto_piece: Transform, area: IntRect) {
        let Some(mut mask) = Mask::new(area.width(), area.height()) else { return };
        let transform = self.grid.onto_bitmap(area).pre_concat(onto_piece);
        for (run, _) in runs {
            glyphs::cover(run, transform, &mut mask);
        }
        let Color { red, green, blue, alpha } = runs[0].1;
        let mask_rows = mask.data().chunks(area.width() as usize);
        for (row, mask_row) in self.rows(area).zip(mask_rows) {
            for (pixel, &covered) in row.iter_mut().zip(mask_row) {
                if covered > 0 {
                    let alpha = scaled(alpha, covered);
                    blend(pixel, [red, green, blue, u8::MAX].map(|channel| scaled(channel, alpha)));
                }
            }
        }
    }

    /// Draws those of a layer's glyphs that have a wanted colour.
    pub fn draw_glyphs(&mut self, layer: &Layer, is_wanted: impl Fn(Color) -> bool) {
        let LayerContent::Glyphs(lettering) = &layer.content else { return };
        let inked = layer.bounds.and_then(|bounds| self.grid.covering(bounds));
        let Some(area) = inked.and_then(|inked| inked.intersect(&self.area)) else { return };
        for runs in lettering.runs.chunk_by(|(_, a), (_, b)| a == b) {
            if is_wanted(runs[0].1) {
                self.draw_runs(runs, lettering.transform, area);
            }
        }
    }

    /// Draws a layer of shapes and art. `None` if its art is too large for a bitmap.
    pub fn draw_svg(
        &mut self,
        fragment: &SvgFragment,
        art: &LayerArt,
        version: ArtVersion,
    ) -> Option<()> {
        if let LayerArt::Plain(pixels, area) = art {
            self.lay(&pixels.pixmap(version)?, *area);
        } else if let Some(tree) = art.tree(fragment, version) {
            let transform = self.transform().pre_concat(fragment.transform);
            let whole =
                Rect::from_xywh(0.0, 0.0, self.area.width() as f32, self.area.height() as f32)?;
            let tree = cut::cut_to_canvas(&tree, transform, whole, self.is_tile).unwrap_or(tree);
            resvg::render(&tree, transform, &mut self.pixmap.as_mut());
        }
        Some(())
    }
}
