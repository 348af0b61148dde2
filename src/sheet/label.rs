//! Short lines of text on a page: footers, tile names and instructions.

use std::cell::RefCell;

use indexmap::IndexSet;
use resvg::tiny_skia::Transform;

use super::page::PageItem;
use crate::face::{Lettering, LineStyle};
use crate::game::{OwnWord, OwnWords};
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
    pub words: OwnWords,
    missing_characters: RefCell<IndexSet<char>>,
}

impl<'a> LabelSetter<'a> {
    pub fn new(fonts: &'a FontBook, words: OwnWords) -> LabelSetter<'a> {
        LabelSetter { fonts, words, missing_characters: RefCell::default() }
    }

    /// The characters that could not be set, in the order in which they were met.
    pub fn into_missing_characters(self) -> IndexSet<char> {
        self.missing_characters.into_inner()
    }

    /// The word "glue" on a tab, whose corners run from one end of its fold to the other.
    pub(super) fn glue_on(&self, [from, first, last, to]: [Point; 4]) -> PageItem {
        const LARGEST_FONT: Mm = Mm(2.8);
        /// The most of the tab's depth that the font's size takes.
        const DEPTH_SHARE: f64 = 0.55;
        /// The most of the fold's length that the word takes.
        const LENGTH_SHARE: f64 = 0.45;
        /// How far the baseline lies below the middle of the letters, in ems.
        const BASELINE_DROP: f64 = 0.25;
        let fold_middle = from.towards(to, 0.5);
        let tip_middle = first.towards(last, 0.5);
        let font_size = LARGEST_FONT.min(tip_middle.minus(fold_middle).length() * DEPTH_SHARE);
        let mut label = self.lettering(&Label {
            text: self.words.get(OwnWord::Glue),
            font_size,
            position: Point::new(Mm::ZERO, font_size * BASELINE_DROP),
            anchor: LabelAnchor::Middle,
            max_width: to.minus(from).length() * LENGTH_SHARE,
        });
        let Point { x, y } = fold_middle.towards(tip_middle, 0.5);
        let upright_angle = (to.minus(from).angle().to_degrees() + 90.0).rem_euclid(180.0) - 90.0;
        let turned = label.transform.post_rotate(upright_angle as f32);
        label.transform = turned.post_translate(x.0 as f32, y.0 as f32);
        PageItem::Text(label)
    }

    pub(super) fn set(&self, label: &Label) -> PageItem {
        PageItem::Text(self.lettering(label))
    }

    fn lettering(&self, label: &Label) -> Lettering {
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
        Lettering {
            transform: Transform::from_row(scale, 0.0, 0.0, scale, x.0 as f32, y.0 as f32),
            runs: block.runs.into_iter().map(|run| (run, LineStyle::COLOUR)).collect(),
        }
    }
}
