//! A whole page as a picture, for the preview.

use std::collections::HashMap;

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, Mask, Paint, Pixmap, PixmapPaint, StrokeDash, Transform,
};
use svgtypes::Color;

use super::canvas::{Canvas, area_within, polyline};
use super::flat::FlatImage;
use super::flatten::Flattener;
use super::grid::PixelGrid;
use crate::face::Lettering;
use crate::sheet::{Page, PageItem, PlacedImport, Placement, Stroke};
use crate::units::{Mm, Point};

/// A face at the resolution that it has on the page.
struct DrawnFace {
    image: FlatImage,
    /// From the image's pixels to millimetres on the piece.
    onto_piece: Transform,
}

impl DrawnFace {
    fn of(placement: &Placement, page_dpi: u32) -> Option<DrawnFace> {
        let dpi = (f64::from(page_dpi) * placement.scale()).ceil() as u32;
        let grid = PixelGrid::new(placement.face.size, dpi);
        let onto_piece = grid.onto_piece(grid.covering(placement.window)?)?;
        Some(DrawnFace { image: Flattener::alone(placement, dpi)?, onto_piece })
    }
}

fn paint(Color { red, green, blue, alpha }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn draw_line(pixmap: &mut Pixmap, points: &[Point], stroke: Stroke, onto_pixmap: Transform) {
    let Some(path) = polyline(points) else { return };
    let dashes = stroke.dashes.map(|dashes| dashes.map(|length| length.0 as f32).to_vec());
    let pen = tiny_skia::Stroke {
        width: stroke.width.0 as f32,
        dash: dashes.and_then(|dashes| StrokeDash::new(dashes, 0.0)),
        ..tiny_skia::Stroke::default()
    };
    pixmap.stroke_path(&path, &paint(stroke.colour), &pen, onto_pixmap, None);
}

fn draw_fill(pixmap: &mut Pixmap, corners: &[Point], colour: Color, onto_pixmap: Transform) {
    if let Some(path) = polyline(corners) {
        pixmap.fill_path(&path, &paint(colour), FillRule::Winding, onto_pixmap, None);
    }
}

fn draw_text(pixmap: &mut Pixmap, lettering: &Lettering, onto_pixmap: Transform) {
    let transform = onto_pixmap.pre_concat(lettering.transform);
    for (run, colour) in &lettering.runs {
        if let Some(outline) = run.outline() {
            pixmap.fill_path(&outline, &paint(*colour), FillRule::Winding, transform, None);
        }
    }
}

/// A grey block where a page of a PDF lies, since nothing here can draw one.
fn draw_stand_in(pixmap: &mut Pixmap, import: &PlacedImport, onto_pixmap: Transform) {
    const INSET: Mm = Mm(10.0);
    let grey = Color::new_rgb(225, 225, 225);
    let corners = import.page.size.at_origin().grown(-INSET).corners();
    let transform = onto_pixmap.pre_concat(import.transform);
    draw_fill(pixmap, &corners, grey, transform);
}

/// The pixels of the page that a placement may paint, if it has a clip.
fn clip_mask(placement: &Placement, page: &Pixmap, onto_pixmap: Transform) -> Option<Mask> {
    const IS_SMOOTH: bool = false;
    placement.clip?;
    let outline = area_within(&placement.contours())?;
    let mut mask = Mask::new(page.width(), page.height())?;
    let transform = onto_pixmap.pre_concat(placement.transform());
    mask.fill_path(&outline, FillRule::Winding, IS_SMOOTH, transform);
    Some(mask)
}

/// Draws a page. `None` if it or one of its faces is too large to draw.
pub fn page(page: &Page, dpi: u32) -> Option<FlatImage> {
    let grid = PixelGrid::new(page.size, dpi);
    let onto_pixmap = grid.transform();
    let mut pixmap = Canvas::new(grid, grid.covering(page.size.at_origin())?)?.pixmap;
    let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    let mut drawn_faces = HashMap::new();
    for item in &page.items {
        match item {
            PageItem::Picture(placement) => {
                let key = (placement.digest(), placement.bounds.width.0.to_bits());
                let drawn = drawn_faces.entry(key).or_insert_with(|| DrawnFace::of(placement, dpi));
                let DrawnFace { image, onto_piece } = drawn.as_ref()?;
                let transform =
                    onto_pixmap.pre_concat(placement.transform()).pre_concat(*onto_piece);
                let mask = clip_mask(placement, &pixmap, onto_pixmap);
                pixmap.draw_pixmap(0, 0, image.pixmap.as_ref(), &smooth, transform, mask.as_ref());
            }
            PageItem::Line(points, stroke) => draw_line(&mut pixmap, points, *stroke, onto_pixmap),
            PageItem::Fill(corners, colour) => {
                draw_fill(&mut pixmap, corners, *colour, onto_pixmap)
            }
            PageItem::Import(import) => draw_stand_in(&mut pixmap, import, onto_pixmap),
            PageItem::Text(lettering) => draw_text(&mut pixmap, lettering, onto_pixmap),
        }
    }
    Some(FlatImage { pixmap, is_opaque: true })
}
