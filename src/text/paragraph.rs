//! A shaped paragraph, as the clusters that lines are made of.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::Level;

use super::block::Glyph;
use super::font::Font;
use super::ink::InkBounds;

/// Stands for an icon in a paragraph's text.
pub(super) const ICON: char = '\u{fffc}';

/// What a soft hyphen draws, and what a PDF gives as its text. Readers join a word that has this at
/// the end of a line, while not all of them know U+00AD.
pub(super) const HYPHEN: &str = "-";

/// What a cluster draws.
pub(super) enum ClusterBody {
    /// `glyphs` is a range of the paragraph's glyphs.
    Glyphs { font: Arc<Font>, size: f32, glyphs: Range<usize> },
    /// The caller's number for the icon.
    Icon(usize),
}

/// A letter with its accents, a ligature or an icon: the smallest unit that a line can end after.
pub(super) struct Cluster {
    /// The bytes of the paragraph's text that it stands for.
    pub text: Range<usize>,
    /// An index into the text's styles.
    pub style: usize,
    /// Its level in Unicode's bidirectional algorithm, which gives its direction.
    pub level: Level,
    pub body: ClusterBody,
    /// Its width, with letter and word spacing.
    pub advance: f32,
    /// Its width without any spacing.
    pub width: f32,
    /// Measured from the cluster's origin, at the left end of its baseline.
    pub ink: InkBounds,
    /// How far above the line lies the point that it turns about. That is its own baseline, or the
    /// middle of the column if it stands upright there.
    pub pivot_height: f32,
    /// The cluster stands upright in a column, and so is turned a quarter to the left in its line.
    pub is_upright: bool,
    /// Whether it is a space that takes no room at the end of a line.
    pub is_space: bool,
    /// A soft hyphen is drawn only at the end of a line.
    pub is_soft_hyphen: bool,
    pub can_break_after: bool,
}

/// A place in a paragraph that the caller wants to find again among its letters.
pub(super) struct Mark {
    /// The byte of the paragraph's text that it stands before.
    pub offset: usize,
    pub number: usize,
}

/// The text between two forced line breaks, shaped.
#[derive(Default)]
pub(super) struct Paragraph {
    pub text: String,
    /// In reading order.
    pub clusters: Vec<Cluster>,
    /// Each is placed from the origin of its cluster.
    pub glyphs: Vec<Glyph>,
    /// In the order of their offsets.
    pub marks: Vec<Mark>,
    pub is_right_to_left: bool,
    /// The indent of every line but the first.
    pub hanging_indent: f32,
}
