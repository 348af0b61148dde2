//! Short lines of text on a page: footers, tile names and instructions.

use std::cell::RefCell;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;

use super::PageItem;
use crate::face::{Lettering, LineStyle};
use crate::text::{FontBook, FontQuery, ShapedText, TextBlock, TextStyle, Wrap};
use crate::units::{Mm, Point};
pub struct LabelSetter<'a> {
    pub fonts: &'a FontBook,
    /// The characters in labels that no font has.
    pub missing: RefCell<IndexSet<char>>,
}

impl<'a> LabelSetter<'a> {
    pub fn new(fonts: &'a FontBook) -> LabelSetter<'a> {
        LabelSetter { fonts, missing: RefCell::default() }
    }

    /// `anchor` is how far along the text `at` lies, from 0 to 1. It shrinks to fit in `room`.
    pub fn label(&self, text: &str, size: Mm, at: Point, anchor: f32, room: Mm) -> PageItem {
        let shaped = ShapedText::plain(
            text,
            TextStyle::plain(self.fonts.stack(&FontQuery::standard(false, false)), size.0 as f32),
            self.fonts,
        );
        self.missing.borrow_mut().extend(&shaped.missing);
        let mut block = TextBlock::default();
        let mut scale = 1.0;
        for line in shaped.lines(f32::INFINITY, Wrap::BetweenWords) {
            line.place_at(&shaped, -line.width * anchor, 0.0, &mut block);
            scale = (room.0 as f32 / line.width).clamp(0.05, 1.0);
        }
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, at.x.0 as f32, at.y.0 as f32);
        PageItem::Text(Lettering {
            transform,
            runs: block.runs.into_iter().map(|run| (run, LineStyle::COLOUR)).collect(),
        })
    }
}
