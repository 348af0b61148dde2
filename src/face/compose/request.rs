//! What goes into composing an SVG document, and what comes out.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;
use svgtypes::Color;

use crate::diag::Fallible;
use crate::face::art_request::ArtDependency;
use crate::face::fault::Fault;
use crate::face::geometry::Extent;
use crate::face::guide_line::GuideLine;
use crate::face::languages::Languages;
use crate::face::layers::Layer;
use crate::face::lettering::{FaceText, Lettering};
use crate::face::part::Part;
use crate::face::rendered::GroupFontSize;
use crate::units::{Mm, Shape, Size};
use crate::world::File;

/// The outline along which a piece is cut.
#[derive(Clone, Copy)]
pub struct Trim<'a> {
    pub size: Size,
    pub shape: &'a Shape,
    /// How far text should keep from the outline.
    pub safe_distance: Mm,
}

/// For the name of an art file, gives the paths of the files beside which it is looked for.
type SearchPaths<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// For a link such as `card:units/Scout`, and the longer side at which it is shown if that is known,
/// gives a picture of the piece. For any other link it gives `None`.
pub type PiecePictures<'a> = &'a dyn Fn(&str, Option<Mm>) -> Option<Fallible<Arc<File>>>;

/// How an SVG document is to be composed: as a face of a piece, or as art.
pub struct SvgRequest<'a> {
    /// The piece that the document is fitted onto. Art has none, and keeps its own size.
    pub trim: Option<Trim<'a>>,
    pub beside: SearchPaths<'a>,
    /// Whether the template spells an id, even if this document has no element with it.
    pub is_in_template: &'a dyn Fn(&str) -> bool,
    /// Only the rulebook's templates can show pieces.
    pub piece_pictures: PiecePictures<'a>,
    /// Whether `Composition::parts` is wanted, which takes time.
    pub notes_parts: bool,
    /// The id of the one element that art is to show, if it is not to show them all.
    pub sprite: Option<&'a str>,
    /// The largest font size for each group of `data-same-size` boxes.
    pub size_caps: &'a [GroupFontSize],
    /// The colour that `currentColor` stands for in art. A face has none.
    pub art_colour: Option<Color>,
    pub languages: &'a Languages,
    /// How deep in art the document is: 0 for a face, 1 for art that a face shows, and so on.
    pub depth: usize,
}

impl<'a> SvgRequest<'a> {
    /// A request for a face.
    pub fn for_piece(
        trim: Trim<'a>,
        beside: SearchPaths<'a>,
        size_caps: &'a [GroupFontSize],
        languages: &'a Languages,
    ) -> SvgRequest<'a> {
        SvgRequest {
            trim: Some(trim),
            beside,
            is_in_template: &|_| false,
            piece_pictures: &|_, _| None,
            notes_parts: false,
            sprite: None,
            size_caps,
            art_colour: None,
            languages,
            depth: 0,
        }
    }

    /// A request for SVG art, which always comes out as one layer.
    pub fn for_art(
        beside: SearchPaths<'a>,
        colour: Color,
        depth: usize,
        languages: &'a Languages,
    ) -> SvgRequest<'a> {
        SvgRequest {
            trim: None,
            beside,
            is_in_template: &|_| false,
            piece_pictures: &|_, _| None,
            notes_parts: false,
            sprite: None,
            size_caps: &[],
            art_colour: Some(colour),
            languages,
            depth,
        }
    }

    pub fn is_art(&self) -> bool {
        self.trim.is_none()
    }
}

/// The layers of an SVG document, with all that was learnt in making them.
#[derive(Default)]
pub struct Composition {
    /// The bottom layer comes first.
    pub layers: Vec<Layer>,
    /// The text that has a position on the piece, however it is drawn.
    pub words: Vec<Arc<Lettering>>,
    /// The texts on the piece that are meant to be read.
    pub texts: Vec<FaceText>,
    pub guide_lines: Vec<GuideLine>,
    pub parts: Vec<Part>,
    /// Maps the document's units to millimetres on the piece.
    pub root_transform: Transform,
    pub faults: Vec<Fault>,
    /// The font size that each `data-same-size` box came to.
    pub fitted_sizes: Vec<GroupFontSize>,
    /// The size that the document gives itself, or else that of its viewBox.
    pub natural_size: Extent,
    /// The number of elements drawn, counting those in art and each copy that `<use>` makes.
    pub element_count: usize,
    pub dependencies: IndexSet<ArtDependency>,
    /// An element that is drawn has a blend mode. One in SVG art does not count, since art is
    /// drawn apart and so blends only with itself.
    pub has_blend: bool,
    /// An element is shown or left out by its `systemLanguage`.
    pub depends_on_language: bool,
}

impl Composition {
    /// The composition of a document that cannot be drawn at all.
    pub fn failed(fault: Fault) -> Composition {
        Composition { faults: vec![fault], ..Composition::default() }
    }
}
