//! A whole page as a picture, for the preview.

use std::collections::HashMap;

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, Paint, Pixmap, PixmapPaint, StrokeDash, Transform,
};
use svgtypes::Color;

use super::canvas::{Canvas, PixelGrid};
use super::{FlatImage, Flattener, polyline};
use crate::sheet::{Page, PageItem, Placement, Stroke};

fn paint(Color { red, green, blue, alpha }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn pen(stroke: Stroke) -> tiny_skia::Stroke {
    let dashes = stroke.dashes.map(|dashes| dashes.map(|length| length.0 as f32).to_vec());
    tiny_skia::Stroke {
        width: stroke.width.0 as f32,
        dash: dashes.and_then(|dashes| StrokeDash::new(dashes, 0.0)),
        ..tiny_skia::Stroke::default()
    }
}

/// A face's pixels, and the transform from them to millimetres on the piece.
fn drawn(picture: &Placement, page_dpi: u32) -> Option<(FlatImage, Transform)> {
    let dpi = (f64::from(page_dpi) * picture.scale()).ceil() as u32;
    let grid = PixelGrid::new(picture.face.size, dpi);
    let onto_piece = grid.onto_piece(grid.covering(picture.window)?)?;
    Some((Flattener::alone(picture, dpi)?, onto_piece))
}

/// Draws a line, a fill or a text.
fn trace(pixmap: &mut Pixmap, item: &PageItem, to_pixels: Transform) -> Option<()> {
    match item {
        PageItem::Line(points, style) => pixmap.stroke_path(
            &polyline(points)?,
            &paint(style.colour),
            &pen(*style),
            to_pixels,
            None,
        ),
        PageItem::Fill(corners, colour) => pixmap.fill_path(
            &polyline(corners)?,
            &paint(*colour),
            FillRule::Winding,
            to_pixels,
            None,
        ),
        PageItem::Text(lettering) => {
            let place = to_pixels.pre_concat(lettering.transform);
            for (run, colour) in &lettering.runs {
                let Some(outline) = run.outline() else { continue };
                pixmap.fill_path(&outline, &paint(*colour), FillRule::Winding, place, None);
            }
        }
        PageItem::Picture(_) => {}
    }
    Some(())
}

pub fn page(page: &Page, dpi: u32) -> Option<FlatImage> {
    let grid = PixelGrid::new(page.size, dpi);
    let mut canvas = Canvas::new(grid, grid.covering(page.size.at_origin())?)?;
    let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    let mut faces = HashMap::new();
    for item in &page.items {
        if let PageItem::Picture(picture) = item {
            let key = (picture.digest(), picture.bounds.width.0.to_bits());
            let (face, onto_piece) =
                faces.entry(key).or_insert_with(|| drawn(picture, dpi)).as_ref()?;
            let place = grid.transform().pre_concat(picture.transform()).pre_concat(*onto_piece);
            canvas.pixmap.draw_pixmap(0, 0, face.pixmap.as_ref(), &smooth, place, None);
        }
        trace(&mut canvas.pixmap, item, grid.transform());
    }
    Some(FlatImage { pixmap: canvas.pixmap, is_opaque: true })
}
