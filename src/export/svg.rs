//! A face as an SVG document that needs no other file: art is embedded, and text is outlines.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use resvg::tiny_skia::{Path, Transform};

use super::svg_tree::tree_group;
use crate::diag::{printable, xml_escaped};
use crate::face::Lettering;
use crate::memo::Digest;
use crate::paint::VectorPatch;
use crate::sheet::Placement;
use crate::text::{matrix, path_data};
use crate::units::{self, Mm, rounded};

/// A patch that is ready to go into any document that shows it.
pub enum SvgPatch {
    /// Shapes and art, as a finished `<g>` element.
    Markup(String),
    /// Text, which is written anew for each document, since each numbers its own glyphs.
    Text(Arc<Lettering>),
}

/// The outlines that one document uses, by their font and their id in it. The outline at index N
/// is stored once, with the id `glyphN`.
type GlyphOutlines<'a> = IndexMap<(Digest, u16), &'a Path>;

/// Turns each patch into markup once, however many faces share it.
pub fn patches(patches: Vec<VectorPatch>) -> Vec<SvgPatch> {
    let convert = |patch: VectorPatch| match patch {
        VectorPatch::Text(lettering) => SvgPatch::Text(lettering),
        VectorPatch::Tree(tree, transform) => SvgPatch::Markup(tree_group(&tree, transform)),
    };
    patches.into_par_iter().map(convert).collect()
}

/// The document for a face that is made of these patches, the lowest first. Its units are
/// millimetres, from the top left of the trim.
pub fn document<'a>(
    placement: &Placement,
    title: &str,
    patches: impl Iterator<Item = &'a SvgPatch>,
) -> String {
    let mut outlines = GlyphOutlines::new();
    let mut body = String::new();
    for patch in patches {
        match patch {
            SvgPatch::Markup(markup) => body += markup,
            SvgPatch::Text(lettering) => body += &text_group(lettering, &mut outlines),
        }
    }
    let glyphs = glyph_definitions(&outlines);
    let outline = units::path_data(&placement.contours());
    let paper = if placement.finish.is_on_paper {
        format!("<path d=\"{outline}\" fill=\"#fff\"/>\n")
    } else {
        String::new()
    };
    let title = escaped(title);
    let window = placement.window;
    let [x, y, width, height] = [window.x, window.y, window.width, window.height].map(millimetres);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"{x} {y} {width} {height}\">\n\
         <title>{title}</title>\n\
         <defs>\n\
         <clipPath id=\"piece\"><path d=\"{outline}\"/></clipPath>\n\
         {glyphs}</defs>\n\
         <g clip-path=\"url(#piece)\">\n\
         {paper}{body}</g>\n\
         </svg>\n"
    )
}

/// A `<g>` element with a `<use>` for each glyph, labelled with its words for screen readers. The
/// glyphs' outlines are added to `outlines`.
fn text_group<'a>(lettering: &'a Lettering, outlines: &mut GlyphOutlines<'a>) -> String {
    let words: Vec<&str> = lettering.runs.iter().map(|(run, _)| run.text.as_str()).collect();
    let label = escaped(&words.join(" "));
    let transform = matrix(lettering.transform);
    let mut markup = format!("<g role=\"img\" aria-label=\"{label}\" transform=\"{transform}\">");
    for (run, colour) in &lettering.runs {
        let svgtypes::Color { red, green, blue, alpha } = colour;
        let opacity = rounded(f64::from(*alpha) / 255.0, 3);
        // Writing to a string does not fail.
        let _ = write!(
            markup,
            "<g fill=\"#{red:02x}{green:02x}{blue:02x}\" fill-opacity=\"{opacity}\">"
        );
        for glyph in &run.glyphs {
            let Some(outline) = run.font.outline(glyph.id) else { continue };
            let (index, _) = outlines.insert_full((run.font.digest, glyph.id), outline);
            let position =
                matrix(Transform::from_row(run.size, 0.0, 0.0, run.size, glyph.x, glyph.y));
            let _ = write!(markup, "<use xlink:href=\"#glyph{index}\" transform=\"{position}\"/>");
        }
        markup += "</g>";
    }
    markup + "</g>\n"
}

fn glyph_definitions(outlines: &GlyphOutlines) -> String {
    let mut markup = String::new();
    for (index, outline) in outlines.values().enumerate() {
        markup += &format!("<path id=\"glyph{index}\" d=\"{}\"/>\n", path_data(outline));
    }
    markup
}

fn millimetres(length: Mm) -> String {
    const DECIMALS: usize = 4;
    rounded(length.0, DECIMALS)
}

/// A designer's text, made safe for an element or an attribute.
fn escaped(text: &str) -> String {
    xml_escaped(&printable(text)).into_owned()
}
