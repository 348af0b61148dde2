//! Glyphs that have colours of their own, such as emoji. Each becomes a picture file, so that every
//! output can show it as it shows art.

mod colr;
mod composite;
mod gradient;

use resvg::tiny_skia::Rect;
use resvg::usvg::{self, Options, Tree};
use rustybuzz::Face;
use rustybuzz::ttf_parser::{self, GlyphId, RasterImageFormat};

use crate::memo::Digest;

/// A glyph as a picture.
pub struct ColourGlyph {
    /// The bytes of an SVG or a PNG file. In an SVG file, `currentColor` is the text's colour.
    pub file: Vec<u8>,
    pub digest: Digest,
    /// The area that the picture fills, in ems from the glyph's origin, with y pointing down.
    pub bounds: Rect,
}

impl ColourGlyph {
    /// The picture of a glyph, from whichever of the font's tables has the finest one.
    pub(super) fn of(face: &Face, glyph: GlyphId) -> Option<ColourGlyph> {
        let drawing = colr::drawing(face, glyph).or_else(|| svg_drawing(face, glyph));
        drawing.and_then(|drawing| of_drawing(&drawing, face)).or_else(|| of_bitmap(face, glyph))
    }

    fn new(file: Vec<u8>, bounds: Rect) -> ColourGlyph {
        ColourGlyph { digest: Digest::of_bytes(&file), file, bounds }
    }
}

/// Whether a font has any table of colour glyphs.
pub(super) fn has_colour_tables(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.svg.is_some() || tables.sbix.is_some() || tables.cbdt.is_some()
}

/// A glyph of the font's `SVG` table, which keeps several glyphs in one document.
fn svg_drawing(face: &Face, glyph: GlyphId) -> Option<String> {
    let data = face.glyph_svg_image(glyph)?.data;
    let bytes = usvg::decompress_svgz(data).unwrap_or_else(|_| data.to_vec());
    let text = String::from_utf8(bytes).ok()?;
    let document = roxmltree::Document::parse(&text).ok()?;
    let root = document.root_element();
    // The document is no viewport here, so that it clips nothing above the baseline.
    let after_name = text[root.range()].strip_prefix("<svg")?;
    let (inside, _end_tag) = after_name.rsplit_once("</svg")?;
    Some(format!("<defs><g{inside}</g></defs><use href=\"#glyph{}\"/>", glyph.0))
}

/// The picture of `drawing`, which is SVG elements in the font's units, with y pointing down.
fn of_drawing(drawing: &str, face: &Face) -> Option<ColourGlyph> {
    let document =
        |size: &str| format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>{drawing}</svg>");
    let unbounded = document("width=\"1\" height=\"1\"");
    // usvg's own resolver would open any path that a font names.
    let mut options = Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    let tree = Tree::from_str(&unbounded, &options).ok()?;
    if !tree.root().has_children() {
        return None;
    }
    let ink = tree.root().stroke_bounding_box().to_non_zero_rect()?;

    let view = format!("viewBox=\"{} {} {} {}\"", ink.x(), ink.y(), ink.width(), ink.height());
    let em = face.units_per_em() as f32;
    let bounds = Rect::from_xywh(ink.x() / em, ink.y() / em, ink.width() / em, ink.height() / em)?;
    Some(ColourGlyph::new(document(&view).into_bytes(), bounds))
}

/// The largest PNG that the font has for a glyph.
fn of_bitmap(face: &Face, glyph: GlyphId) -> Option<ColourGlyph> {
    let image = face.glyph_raster_image(glyph, u16::MAX)?;
    if image.format != RasterImageFormat::PNG {
        return None;
    }
    let em = f32::from(image.pixels_per_em);
    let width = f32::from(image.width) / em;
    let height = f32::from(image.height) / em;
    let mut left = f32::from(image.x) / em;
    let mut bottom = f32::from(image.y) / em;
    // An `sbix` picture is placed from the corner of the glyph's outline, if it has one.
    if face.tables().sbix.is_some()
        && let Some(outline) = face.glyph_bounding_box(glyph)
    {
        left += f32::from(outline.x_min) / face.units_per_em() as f32;
        bottom += f32::from(outline.y_min) / face.units_per_em() as f32;
    }
    let bounds = Rect::from_xywh(left, -bottom - height, width, height)?;
    Some(ColourGlyph::new(image.data.to_vec(), bounds))
}
