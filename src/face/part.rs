//! The elements of a face that a designer can point at.

use std::sync::Arc;

use resvg::tiny_skia::{Rect, Transform};

use crate::card_id::CardId;
use crate::diag::{Source, Span};
use crate::units::Size;

/// A text, a picture, a shape, a column or a row, as it was drawn.
pub struct Part {
    /// Where its element starts, in the template's output.
    pub offset: usize,
    /// The name of its element. A column or a row is a `g`.
    pub name: String,
    /// Its text, or the name of its picture.
    pub words: String,
    /// The box round the part, in its own units.
    pub bounds: Rect,
    /// Maps those units to millimetres on the piece.
    pub transform: Transform,
    /// A column or a row places the part.
    pub is_in_flow: bool,
    /// Where all of its picture lies, of which `bounds` shows a part.
    pub picture: Option<Rect>,
    pub font_size: f32,
    /// Those of `STYLES` that the part has or inherits, with their values.
    pub styles: Vec<(&'static str, String)>,
    /// The names of its attributes.
    pub attributes: Vec<String>,
    /// The properties that the part takes from CSS, and not from an attribute.
    pub styled: Vec<String>,
}

impl Part {
    /// The properties that the workbench can set.
    pub const STYLES: [&str; 8] = [
        "font-family",
        "font-size",
        "font-weight",
        "font-style",
        "text-anchor",
        "data-valign",
        "fill",
        "stroke",
    ];
}

/// The parts of one face, and the template that drew them.
pub struct FaceParts {
    /// The card that the face shows. On the back of a two-faced card, that is the other entry.
    pub card: CardId,
    pub size: Size,
    /// The face is a side or an end of a box.
    pub is_narrow_panel: bool,
    /// The template's main file.
    pub template: Arc<Source>,
    /// Where the game names that file, unless it is the default.
    pub named_at: Option<Span>,
    /// Maps the template's units to millimetres on the piece.
    pub root_transform: Transform,
    /// From the bottom up, each with the place in a file that wrote it.
    pub parts: Vec<(Part, Span)>,
}
