//! Finds the text that is hidden by what is drawn after it.
//!
//! A cover is what is drawn after a text, up to the next text or the end of its layer. Most covers
//! are whole layers, and like those they recur across a deck and are looked at only once.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{Point, Rect, Transform};

use crate::diag::{Code, Diagnostic, counted, excerpt};
use crate::face::fault::QUOTED_CHARS;
use crate::face::fragment::SvgFragment;
use crate::face::lettering::TextInk;
use crate::face::markup::{MarkupPosition, OpenTag};

/// A letter is tested at this many points across its box, and as many down.
const SAMPLES_PER_SIDE: u8 = 4;
/// A letter is lost if this share of those points is hidden.
const LOST_SHARE: f32 = 0.75;
/// A text cannot be read either if most of its letters have this share hidden.
const SLICED_SHARE: f32 = 0.5;
/// Anything lower than this share of a text's tallest letter is a punctuation mark.
const MARK_HEIGHT: f32 = 0.3;
/// Covers are filed by the squares of this side, in millimetres, that they reach into.
const SQUARE_SIDE: f32 = 40.0;
/// Among more covers than this, as on a board, it is quicker to look each letter up by its square.
const MOST_COMPARED_COVERS: usize = 64;

/// A text that something may yet be drawn over.
pub struct WatchedText {
    pub ink: TextInk,
    pub words: String,
    /// The byte offset of its element.
    pub offset: usize,
    /// The text is faint or may run off the piece, so it is a pattern that need only show in part.
    pub is_ornament: bool,
}

/// Something that is drawn after some of the texts.
pub struct Cover {
    /// How many texts lie below it.
    pub texts_below: usize,
    pub fragment: Arc<SvgFragment>,
}

/// Where the cover that is being drawn starts.
pub struct CoverStart<'a> {
    pub position: MarkupPosition,
    /// The elements that were open there.
    pub open_tags: Vec<OpenTag<'a>>,
    /// How many elements had painted until there.
    pub painted: usize,
}

/// The texts and the covers of one face.
#[derive(Default)]
pub struct Covers<'a> {
    pub texts: Vec<WatchedText>,
    pub covers: Vec<Cover>,
    /// `None` before the first text, and while something is drawn that does not count as a cover.
    pub start: Option<CoverStart<'a>>,
    /// How many of the open elements do not count as covers.
    pub pauses: usize,
}

impl Covers<'_> {
    /// Each text that has hidden letters, with a warning.
    pub fn hidden_texts(&self) -> Vec<(&WatchedText, Diagnostic)> {
        if self.covers.is_empty() {
            return Vec::new();
        }
        let by_square = self.by_square();
        let mut hidden_texts = Vec::new();
        for (index, text) in self.texts.iter().enumerate() {
            if !self.may_be_covered(index) {
                continue;
            }
            let is_hidden = |point: Point| {
                let near = by_square.get(&square_at(point.x, point.y)).into_iter().flatten();
                let mut above = near.rev().take_while(|cover| cover.texts_below > index);
                above.any(|cover| cover.fragment.hides(point))
            };
            let mut letters = Vec::new();
            for (bounds, to_piece) in text.ink.boxes() {
                let hidden = samples(bounds, to_piece).filter(|point| is_hidden(*point)).count();
                let hidden_share = hidden as f32 / f32::from(SAMPLES_PER_SIDE.pow(2));
                letters.push(LetterCoverage { height: bounds.height(), hidden_share });
            }
            if let Some(warning) = warning_if_unreadable(text, &letters) {
                hidden_texts.push((text, warning));
            }
        }
        hidden_texts
    }

    /// For each square of the piece, the covers that reach into it, from the bottom up.
    fn by_square(&self) -> HashMap<(i32, i32), Vec<&Cover>> {
        let mut by_square = HashMap::<_, Vec<&Cover>>::new();
        for cover in &self.covers {
            for square in cover.fragment.painted_area().into_iter().flat_map(squares_of) {
                by_square.entry(square).or_default().push(cover);
            }
        }
        by_square
    }

    /// Whether a later cover may reach a text. Mostly none does, and no letter need be looked at.
    fn may_be_covered(&self, index: usize) -> bool {
        let first_above = self.covers.partition_point(|cover| cover.texts_below <= index);
        let above = &self.covers[first_above..];
        if above.is_empty() {
            return false;
        }
        if above.len() > MOST_COMPARED_COVERS {
            return true;
        }
        let Some(area) = self.texts[index].ink.area() else { return true };
        let mut painted = above.iter().filter_map(|cover| cover.fragment.painted_area());
        painted.any(|painted| painted.intersect(&area).is_some())
    }
}

/// How much of one letter is hidden.
struct LetterCoverage {
    height: f32,
    hidden_share: f32,
}

/// A warning, if so much of a text is hidden that it cannot be read.
fn warning_if_unreadable(text: &WatchedText, letters: &[LetterCoverage]) -> Option<Diagnostic> {
    let is_lost = |letter: &&LetterCoverage| letter.hidden_share >= LOST_SHARE;
    let lost = letters.iter().filter(is_lost).count();
    let count = counted(letters.len(), "letter");
    if lost > 0 && lost == letters.len() {
        return Some(covered(text, "hidden").note(format!("{lost} of its {count} cannot be seen")));
    }
    if text.is_ornament {
        return None;
    }
    // A line that strikes a text through may well hide a hyphen.
    let tallest = letters.iter().map(|letter| letter.height).fold(0.0, f32::max);
    let loses_a_letter =
        letters.iter().filter(is_lost).any(|letter| letter.height > tallest * MARK_HEIGHT);
    let sliced = letters.iter().filter(|letter| letter.hidden_share >= SLICED_SHARE).count();
    let is_mostly_sliced = sliced * 3 > letters.len() * 2;
    let note = if loses_a_letter {
        format!("{lost} of its {count} cannot be seen")
    } else if is_mostly_sliced {
        format!("{sliced} of its {count} are cut in half")
    } else {
        return None;
    };
    Some(covered(text, "partly hidden").note(note))
}

fn square_at(x: f32, y: f32) -> (i32, i32) {
    ((x / SQUARE_SIDE).floor() as i32, (y / SQUARE_SIDE).floor() as i32)
}

fn squares_of(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let (left, top) = square_at(area.left(), area.top());
    let (right, bottom) = square_at(area.right(), area.bottom());
    (left..=right).flat_map(move |column| (top..=bottom).map(move |row| (column, row)))
}

/// Points on the piece that are spread evenly over a letter's box.
fn samples(bounds: Rect, to_piece: Transform) -> impl Iterator<Item = Point> {
    let share = |step: u8| (f32::from(step) + 0.5) / f32::from(SAMPLES_PER_SIDE);
    (0..SAMPLES_PER_SIDE * SAMPLES_PER_SIDE).map(move |index| {
        let x = bounds.x() + bounds.width() * share(index % SAMPLES_PER_SIDE);
        let y = bounds.y() + bounds.height() * share(index / SAMPLES_PER_SIDE);
        let mut point = Point::from_xy(x, y);
        to_piece.map_point(&mut point);
        point
    })
}

fn covered(text: &WatchedText, extent: &str) -> Diagnostic {
    let quoted = excerpt(&text.words, QUOTED_CHARS);
    let message = format!("\"{quoted}\" is {extent} by what is drawn after it");
    Diagnostic::new(Code::CoveredText, message).hint(
        "write the text later in the template, so that it lies on top, or move the two apart; \
             if it is meant to be hidden, add data-allow=\"covered-text\"",
    )
}
