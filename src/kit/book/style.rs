//! The sizes and styles that the rulebook's kinds of block share.

use svgtypes::Color;

use crate::sheet::Stroke;
use crate::units::Mm;

/// The font size of ordinary text, which is 10 points.
pub const BODY_SIZE: Mm = Mm(3.53);
/// The space above a paragraph.
pub const PARAGRAPH_SPACE: Mm = Mm(2.0);
/// The line that parts sections and the rows of tables, and outlines the picture of a piece.
pub const GREY_LINE: Stroke = Stroke {
    width: Mm(0.2),
    colour: Color { red: 170, green: 170, blue: 170, alpha: 255 },
    dashes: None,
};

/// The font of a paragraph, a heading or a table's cell, before any emphasis within it.
#[derive(Clone, Copy)]
pub struct ProseStyle {
    pub font_size: Mm,
    /// `None` for the standard font.
    pub family: Option<&'static str>,
    pub is_bold: bool,
}

impl ProseStyle {
    pub const BODY: ProseStyle = ProseStyle { font_size: BODY_SIZE, family: None, is_bold: false };
}
