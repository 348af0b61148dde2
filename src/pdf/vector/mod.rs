//! Pages into a PDF of shapes and real text, with krilla.

mod faces;
mod letters;

use std::io;

use krilla::destination::XyzDestination;
use krilla::geom::{self, PathBuilder};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};
use resvg::tiny_skia::Transform;
use svgtypes::Color;

use crate::kit::Kit;
use crate::paint::{PaintPlan, VectorPatch};
use crate::sheet::{self, PageItem};
use crate::units::{Mm, Point};
use faces::Faces;

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> geom::Transform {
    geom::Transform::from_row(sx, ky, kx, sy, tx, ty)
}

fn fill(Color { red, green, blue, alpha }: Color) -> Fill {
    Fill {
        paint: krilla::color::rgb::Color::new(red, green, blue).into(),
        opacity: NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE),
        ..Fill::default()
    }
}

fn stroke(stroke: sheet::Stroke) -> Stroke {
    let dash = |dashes: [Mm; 2]| StrokeDash {
        array: dashes.map(|length| length.0 as f32).to_vec(),
        offset: 0.0,
    };
    Stroke {
        paint: fill(stroke.colour).paint,
        width: stroke.width.0 as f32,
        dash: stroke.dashes.map(dash),
        ..Stroke::default()
    }
}

fn path(points: &[Point], is_closed: bool) -> Option<geom::Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x.0 as f32, first.y.0 as f32);
    rest.iter().for_each(|point| path.line_to(point.x.0 as f32, point.y.0 as f32));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn draw(item: &PageItem, faces: &mut Faces, surface: &mut Surface) {
    match item {
        PageItem::Picture(picture) => faces.draw(picture, surface),
        PageItem::Text(lettering) => faces.letters.draw(lettering, surface),
        PageItem::Fill(corners, colour) => {
            surface.set_fill(Some(fill(*colour)));
            path(corners, true).inspect(|path| surface.draw_path(path));
        }
        PageItem::Line(line, style) => {
            surface.set_fill(None);
            surface.set_stroke(Some(stroke(*style)));
            path(line, line.len() > 2 && line.first() == line.last())
                .inspect(|path| surface.draw_path(path));
            surface.set_stroke(None);
        }
    }
}

fn bytes(kit: &Kit, mut faces: Faces) -> io::Result<Vec<u8>> {
    let mut document = Document::new_with(SerializeSettings {
        enable_tagging: false,
        xmp_metadata: false,
        ..SerializeSettings::default()
    });
    document.set_metadata(
        Metadata::new().title(kit.title.clone()).creator(env!("CARGO_PKG_NAME").to_owned()),
    );
    let mut outline = Outline::new();
    for (number, page) in kit.pages.iter().enumerate() {
        let (width, height) = (page.size.width.points(), page.size.height.points());
        let settings = PageSettings::from_wh(width as f32, height as f32)
            .ok_or_else(|| io::Error::other("a page has no size"))?;
        let mut sheet = document.start_page_with(settings);
        let mut surface = sheet.surface();
        let per_mm = Mm(1.0).points() as f32;
        surface.push_transform(&geom::Transform::from_scale(per_mm, per_mm));
        page.items.iter().for_each(|item| draw(item, &mut faces, &mut surface));
        surface.pop();
        for name in &page.bookmarks {
            let top = XyzDestination::new(number, geom::Point::from_xy(0.0, 0.0));
            outline.push_child(OutlineNode::new(name.clone(), top));
        }
    }
    if kit.pages.iter().any(|page| !page.bookmarks.is_empty()) {
        document.set_outline(outline);
    }
    document.finish().map_err(|error| io::Error::other(format!("{error:?}; try without --vector")))
}

/// `shapes` are those of the plan's plates, in order.
pub fn document(
    kit: &Kit,
    plan: &PaintPlan,
    shapes: Vec<VectorPatch>,
) -> io::Result<lopdf::Document> {
    lopdf::Document::load_mem(&bytes(kit, Faces::new(plan, shapes))?).map_err(io::Error::other)
}
