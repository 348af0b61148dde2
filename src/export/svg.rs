//! A face as an SVG document that needs no other file: art is embedded, and text is outlines.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use resvg::tiny_skia::{Path, Transform};
use resvg::usvg::{Indent, WriteOptions};

use crate::diag::{printable, xml_escaped};
use crate::face::{Lettering, path_data};
use crate::memo::Digest;
use crate::paint::VectorPatch;
use crate::sheet::Placement;
use crate::units::{Mm, rounded};

/// One plate.
pub enum Part {
    Markup(String),
    Text(Arc<Lettering>),
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> String {
    format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})")
}

fn millimetres(length: Mm) -> String {
    rounded(length.0, 4)
}

fn text(words: &str) -> String {
    xml_escaped(&printable(words)).into_owned()
}

pub fn parts(shapes: Vec<VectorPatch>) -> Vec<Part> {
    let part = |shapes: VectorPatch| match shapes {
        VectorPatch::Text(lettering) => Part::Text(lettering),
        VectorPatch::Tree(tree, transform) => {
            // Its ids must differ from those of a face's other parts, and be the same in every export.
            let plain = WriteOptions { indent: Indent::None, ..WriteOptions::default() };
            let mut whole = tree.to_string(&plain);
            if whole.contains(" id=") {
                let id_prefix = Some(format!("p{:.8}-", Digest::of(&whole).to_string()));
                whole = tree.to_string(&WriteOptions { id_prefix, ..plain });
            }
            let inside =
                whole.split_once('>').and_then(|(_, rest)| rest.trim_end().strip_suffix("</svg>"));
            Part::Markup(format!(
                "<g transform=\"{}\">{}</g>\n",
                matrix(transform),
                inside.unwrap_or_default()
            ))
        }
    };
    shapes.into_par_iter().map(part).collect()
}

/// Each outline is stored once, in `glyphs`, by its font and its place there.
fn lettering<'a>(own: &'a Lettering, glyphs: &mut IndexMap<(Digest, u16), &'a Path>) -> String {
    let words: Vec<&str> = own.runs.iter().map(|(run, _)| run.text.as_str()).collect();
    let mut markup = format!(
        "<g role=\"img\" aria-label=\"{}\" transform=\"{}\">",
        text(&words.join(" ")),
        matrix(own.transform)
    );
    for (run, colour) in &own.runs {
        let svgtypes::Color { red, green, blue, alpha } = colour;
        let opacity = rounded(f64::from(*alpha) / 255.0, 3);
        let _ = write!(
            markup,
            "<g fill=\"#{red:02x}{green:02x}{blue:02x}\" fill-opacity=\"{opacity}\">"
        );
        for glyph in &run.glyphs {
            let Some(outline) = run.font.outline(glyph.id) else { continue };
            let (number, _) = glyphs.insert_full((run.font.digest, glyph.id), outline);
            let place = matrix(Transform::from_row(run.size, 0.0, 0.0, run.size, glyph.x, glyph.y));
            let _ = write!(markup, "<use xlink:href=\"#glyph{number}\" transform=\"{place}\"/>");
        }
        markup += "</g>";
    }
    markup + "</g>\n"
}

/// Its units are millimetres, from the top left of the trim.
pub fn document<'a>(
    picture: &Placement,
    title: &str,
    parts: impl Iterator<Item = &'a Part>,
) -> String {
    let mut glyphs = IndexMap::new();
    let body: String = parts
        .map(|part| match part {
            Part::Markup(markup) => markup.clone(),
            Part::Text(own) => lettering(own, &mut glyphs),
        })
        .collect();
    let outlines = glyphs.values().enumerate();
    let outlines: String = outlines
        .map(|(number, outline)| {
            format!("<path id=\"glyph{number}\" d=\"{}\"/>\n", path_data(outline))
        })
        .collect();
    let window = picture.window;
    let corners = picture.face.shape.outline(window);
    let corners = corners.iter().map(|at| format!("{},{}", millimetres(at.x), millimetres(at.y)));
    let (corners, title) = (corners.collect::<Vec<_>>().join(" "), text(title));
    let [x, y, width, height] = [window.x, window.y, window.width, window.height].map(millimetres);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"{x} {y} {width} {height}\">\n\
         <title>{title}</title>\n\
         <defs>\n<clipPath id=\"piece\"><polygon points=\"{corners}\"/></clipPath>\n{outlines}</defs>\n\
         <g clip-path=\"url(#piece)\">\n<polygon points=\"{corners}\" fill=\"#fff\"/>\n{body}</g>\n</svg>\n"
    )
}
