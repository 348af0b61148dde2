//! Short lines of text on a page: footers, tile names and instructions.

use std::cell::RefCell;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;

use super::page::PageItem;
use crate::face::{Lettering, LineStyle};
use crate::text::{FontBook, FontQuery, ShapedText, TextBlock, TextStyle, Wrap};
use crate::units::{Mm, Point};

/// A label that is too wide shrinks to no less than this share of its size.
const SMALLEST_SCALE: f32 = 0.05;

/// Which point of a label's baseline lies at its position.
#[derive(Clone, Copy)]
pub enum LabelAnchor {
    Start,
    Middle,
    End,
}

impl LabelAnchor {
    /// The share of the label's width that lies before the anchor.
    fn share_before(self) -> f32 {
        match self {
            LabelAnchor::Start => 0.0,
            LabelAnchor::Middle => 0.5,
            LabelAnchor::End => 1.0,
        }
    }
}

/// One line of text to be set.
pub struct Label<'a> {
    pub text: &'a str,
    pub font_size: Mm,
    pub position: Point,
    pub anchor: LabelAnchor,
    /// A label that would be wider shrinks to fit.
    pub max_width: Mm,
}

/// Sets labels in the standard font, and notes the characters that no font has.
pub struct LabelSetter<'a> {
    fonts: &'a FontBook,
    missing_characters: RefCell<IndexSet<char>>,
}

impl<'a> LabelSetter<'a> {
    pub fn new(fonts: &'a FontBook) -> LabelSetter<'a> {
        LabelSetter { fonts, missing_characters: RefCell::default() }
    }

    /// The characters that could not be set, in the order in which they were met.
    pub fn into_missing_characters(self) -> IndexSet<char> {
        self.missing_characters.into_inner()
    }

    pub(super) fn set(&self, label: &Label) -> PageItem {
        let font_stack = self.fonts.stack(&FontQuery::standard(false, false));
        let style = TextStyle::plain(font_stack, label.font_size.0 as f32);
        let shaped = ShapedText::plain(label.text, style, self.fonts);
        self.missing_characters.borrow_mut().extend(&shaped.missing);

        let mut block = TextBlock::default();
        let mut scale = 1.0;
        for line in shaped.lines(f32::INFINITY, Wrap::BetweenWords) {
            line.place_at(-line.width * label.anchor.share_before(), 0.0, &mut block);
            scale = (label.max_width.0 as f32 / line.width).clamp(SMALLEST_SCALE, 1.0);
        }
        let Point { x, y } = label.position;
        PageItem::Text(Lettering {
            transform: Transform::from_row(scale, 0.0, 0.0, scale, x.0 as f32, y.0 as f32),
            runs: block.runs.into_iter().map(|run| (run, LineStyle::COLOUR)).collect(),
        })
    }
}
