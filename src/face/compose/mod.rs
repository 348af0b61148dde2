//! Splits an SVG document into layers.
//!
//! Each run of shapes, each picture and each text is a layer, except inside a group that must be
//! composited as one. Cards of one deck then have most of their layers in common, and each distinct
//! layer is painted once.
//!
//! A `Composer` walks the document. Its methods are grouped in files by the elements that they
//! draw, and those for text are in `face::text`.

mod check;
mod composer;
mod conditions;
mod covers;
mod crop;
mod definitions;
mod elements;
mod extent;
mod guide;
mod hidden_text;
mod image;
mod layers;
mod links;
mod malformed;
mod parts;
mod position;
mod request;
mod reuse;
mod runaway;
mod sprite;
mod unsupported;

use bumpalo::Bump;
use roxmltree::{Document, ParsingOptions};

pub(super) use composer::Composer;
pub(super) use crop::is_focus;
pub use request::{Composition, PiecePictures, SvgRequest, Trim};

use super::css::{Cascade, Variables};
use super::fault::Fault;
use super::renderer::FaceRenderer;
use crate::limits;
use composer::Layering;

/// How many XML nodes are allowed for each element, since text and comments are nodes too.
const NODES_PER_ELEMENT: u32 = 4;

/// Splits `svg` into layers. If it cannot be read, the result has a fault and no layers.
pub fn compose(renderer: &FaceRenderer, svg: &str, request: &SvgRequest) -> Composition {
    // Tera tags above the `<?xml` line leave blank lines, which XML forbids there.
    let trimmed = svg.trim_start();
    let mut composition = match parse(trimmed) {
        Ok(document) => compose_document(renderer, &document, &Bump::new(), request),
        Err(roxmltree::Error::NodesLimitReached) => {
            Composition::failed(Fault::new(composer::too_many_elements(), 0))
        }
        Err(error) => Composition::failed(malformed::malformed(trimmed, &error)),
    };
    let trimmed_bytes = svg.len() - trimmed.len();
    for fault in &mut composition.faults {
        fault.offset += trimmed_bytes;
    }
    for part in &mut composition.parts {
        part.offset += trimmed_bytes;
    }
    composition
}

fn parse(svg: &str) -> Result<Document<'_>, roxmltree::Error> {
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: NODES_PER_ELEMENT * limits::SVG_ELEMENTS as u32,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(svg, options)
}

fn compose_document<'a>(
    renderer: &'a FaceRenderer,
    document: &'a Document<'a>,
    arena: &'a Bump,
    request: &'a SvgRequest<'a>,
) -> Composition {
    if request.is_art() {
        return walk(renderer, document, arena, request, Layering::OneLayer);
    }
    // A blend mode mixes with all that lies below it, so a face that has one must be one layer.
    // Only the walk resolves the CSS and follows the links that tell whether it has.
    let split = walk(renderer, document, arena, request, Layering::Split);
    if split.has_blend {
        walk(renderer, document, arena, request, Layering::OneLayer)
    } else {
        split
    }
}

/// Draws a document from its root element down.
fn walk<'a>(
    renderer: &'a FaceRenderer,
    document: &'a Document<'a>,
    arena: &'a Bump,
    request: &'a SvgRequest<'a>,
    layering: Layering,
) -> Composition {
    let cascade = Cascade::new(document, arena);
    let root = cascade.resolve(document.root_element(), Variables::default());
    match Composer::new(renderer, request, &root, cascade, layering) {
        Ok(mut composer) => {
            composer.draw_root(root);
            composer.output
        }
        Err(diagnostic) => Composition::failed(Fault::new(diagnostic, root.offset())),
    }
}
