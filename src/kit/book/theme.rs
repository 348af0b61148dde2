//! The fonts, sizes and colours that the rulebook's kinds of block share.

use svgtypes::Color;

use crate::game::{Ink, RulebookSettings, Scope};
use crate::sheet::Stroke;
use crate::text::Hyphenation;
use crate::units::Mm;

/// The line that parts the rows of tables, and outlines the picture of a piece.
pub const GREY_LINE: Stroke = Stroke {
    width: Mm(0.2),
    colour: Color { red: 170, green: 170, blue: 170, alpha: 255 },
    dashes: None,
};
const USUAL_COLOUR: Color = Color { red: 24, green: 78, blue: 119, alpha: 255 };
const USUAL_HEADING_FONT: &str = "Barlow Condensed";
/// The colour of captions and footers.
pub const MUTED: Color = Color { red: 85, green: 85, blue: 85, alpha: 255 };

/// The look of one text.
#[derive(Clone)]
pub struct Theme {
    /// The font size of ordinary text.
    pub size: Mm,
    /// `None` for the standard font.
    pub font: Option<String>,
    pub heading_font: String,
    pub colour: Color,
    pub hyphenation: Option<Hyphenation>,
    is_low_ink: bool,
}

/// The font of a paragraph, a heading or a table's cell, before any emphasis within it.
#[derive(Clone, Copy)]
pub struct ProseStyle {
    pub font_size: Mm,
    /// The distance between baselines, as a multiple of the font size.
    pub line_height: f32,
    pub has_heading_font: bool,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_hyphenated: bool,
    pub colour: Color,
}

impl Theme {
    /// The look that a game asks for, on a page of this width.
    pub fn new(settings: &RulebookSettings, scope: &Scope, page_width: Mm) -> Theme {
        const WIDEST_SMALL_PAGE: Mm = Mm(160.0);
        const USUAL_POINTS: f64 = 10.5;
        const NARROW_COLUMN_POINTS: f64 = 9.5;
        let is_narrow = settings.has_two_columns || page_width <= WIDEST_SMALL_PAGE;
        let points = if is_narrow { NARROW_COLUMN_POINTS } else { USUAL_POINTS };
        let language = scope.printed_language().map_or("en".to_owned(), ToString::to_string);
        let heading_font = settings.heading_font.as_ref().map(|font| font.value.as_str());
        Theme {
            size: settings.size.unwrap_or(Mm::POINT * points),
            font: settings.font.as_ref().map(|font| font.value.clone()),
            heading_font: heading_font.unwrap_or(USUAL_HEADING_FONT).to_owned(),
            colour: settings.colour.unwrap_or(USUAL_COLOUR),
            hyphenation: Hyphenation::of(&language),
            is_low_ink: scope.game.print.ink == Ink::Low,
        }
    }

    /// The style of a paragraph.
    pub fn body(&self) -> ProseStyle {
        ProseStyle {
            font_size: self.size,
            line_height: 1.32,
            has_heading_font: false,
            is_bold: false,
            is_italic: false,
            is_hyphenated: true,
            colour: Color::black(),
        }
    }

    /// Text at this multiple of the ordinary size, whose words are never broken.
    pub fn sized(&self, scale: f64) -> ProseStyle {
        ProseStyle { font_size: self.size * scale, is_hyphenated: false, ..self.body() }
    }

    /// Text at this multiple of the ordinary size, in the font and the colour of headings.
    pub fn display(&self, scale: f64) -> ProseStyle {
        ProseStyle {
            line_height: 1.15,
            has_heading_font: true,
            is_bold: true,
            colour: self.colour,
            ..self.sized(scale)
        }
    }

    /// The space above a paragraph, from which all other spaces follow.
    pub fn space(&self) -> Mm {
        self.size * 0.57
    }

    /// A solid line in the colour of headings.
    pub fn line(&self, width: Mm) -> Stroke {
        Stroke { width, colour: self.colour, dashes: None }
    }

    /// A pale form of the colour, to lie under text. With low ink there is none.
    pub fn tint(&self) -> Option<Color> {
        const STRENGTH: f64 = 0.1;
        let pale = |channel: u8| u8::MAX - (f64::from(u8::MAX - channel) * STRENGTH) as u8;
        let Color { red, green, blue, .. } = self.colour;
        (!self.is_low_ink).then(|| Color::new_rgb(pale(red), pale(green), pale(blue)))
    }
}
