//! What the page must know to change one face: its template and its parts.

use indexmap::IndexMap;
use resvg::tiny_skia::Rect;
use serde::Serialize;

use super::geometry::Geometry;
use super::operation::FaceOfCard;
use super::properties::{ValueSource, WrittenPart};
use super::refusal::Planned;
use super::template;
use crate::compile::Build;
use crate::diag::excerpt;
use crate::face::Part;
use crate::memo::Digest;
use crate::world::is_built_in;

/// The most characters of a template that the page is shown for one value.
const LONGEST_QUOTE: usize = 120;
/// The most characters of a part's text that the page names the part by.
const LONGEST_LABEL: usize = 30;

/// The parts of one face, from the bottom up.
#[derive(Serialize)]
pub struct Layout {
    /// The name of its template.
    template: String,
    is_built_in: bool,
    parts: Vec<PartView>,
}

#[derive(Serialize)]
struct PartView {
    index: usize,
    stamp: Digest,
    /// The name of its element.
    name: String,
    words: String,
    /// Its file and line.
    place: String,
    /// Its left, top, width and height, in its own units.
    bounds: [f32; 4],
    /// Maps those units to millimetres on the piece, as SVG's `matrix` does.
    matrix: [f32; 6],
    /// A column or a row places it.
    is_in_flow: bool,
    can_resize: [bool; 2],
    /// Where all of its picture lies, of which `bounds` shows a part.
    picture: Option<[f32; 4]>,
    font_size: f32,
    /// The value of each style that the page can set.
    styles: IndexMap<&'static str, String>,
    /// What the template says for the properties that Tera works out.
    from_tera: IndexMap<String, String>,
}

fn as_box(area: Rect) -> [f32; 4] {
    [area.x(), area.y(), area.width(), area.height()]
}

impl PartView {
    fn new(index: usize, written: &WrittenPart) -> PartView {
        let WrittenPart { part, tag } = written;
        let mut from_tera = IndexMap::new();
        let attribute_names = tag.attributes.iter().map(|attribute| attribute.name.as_str());
        for name in attribute_names.chain(Part::STYLES) {
            if let ValueSource::ByTera(text) = written.source_of(name) {
                from_tera.insert(name.to_owned(), excerpt(text.text(), LONGEST_QUOTE));
            }
        }
        let mut styles: IndexMap<_, _> = part.styles.iter().cloned().collect();
        // A colour that cannot be read is shown as it was typed, so that it can be mended.
        for name in ["fill", "stroke"] {
            if let ValueSource::Plain(text) = written.source_of(name) {
                styles.insert(name, text.text().to_owned());
            }
        }
        let to_piece = part.transform;
        PartView {
            index,
            stamp: written.stamp(),
            name: part.name.clone(),
            words: excerpt(&part.words, LONGEST_LABEL),
            place: tag.span.file_and_line(),
            bounds: as_box(part.bounds),
            matrix: [to_piece.sx, to_piece.ky, to_piece.kx, to_piece.sy, to_piece.tx, to_piece.ty],
            is_in_flow: part.is_in_flow,
            can_resize: Geometry::of(written).can_resize().map(|can| can && !part.is_in_flow),
            picture: part.picture.map(as_box),
            font_size: part.font_size,
            styles,
            from_tera,
        }
    }
}

impl Layout {
    pub fn of(build: &Build, face: &FaceOfCard) -> Planned<Layout> {
        let (_, drawn) = template::parts_of(build, face)?;
        let mut parts = Vec::new();
        for (index, (part, place)) in drawn.parts.iter().enumerate() {
            if let Some(written) = WrittenPart::read(part, place) {
                parts.push(PartView::new(index, &written));
            }
        }
        Ok(Layout {
            template: drawn.template.name.clone(),
            is_built_in: is_built_in(&drawn.template.path),
            parts,
        })
    }
}
