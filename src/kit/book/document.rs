//! A Markdown text, as the blocks that the rulebook can set.

use indexmap::IndexMap;

use crate::diag::Diagnostic;
use crate::expr::{IconCall, RichStyle};
use crate::text::Align;

/// Where text stands against its line.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Normal,
    Raised,
    Lowered,
}

/// How a phrase differs from the text around it.
#[derive(Clone, Default, PartialEq)]
pub struct PhraseStyle {
    pub rich: RichStyle,
    pub is_struck: bool,
    pub script: Script,
    /// Set on the number of a footnote, to the note's index.
    pub note: Option<usize>,
}

/// A part of a paragraph, a heading or a table's cell.
#[derive(Clone)]
pub enum Phrase {
    Text(String, PhraseStyle),
    Icon(IconCall, PhraseStyle),
    LineBreak,
}

impl Phrase {
    pub fn plain(text: impl Into<String>) -> Phrase {
        Phrase::Text(text.into(), PhraseStyle::default())
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Phrase::Text(text, _) => text.trim().is_empty(),
            Phrase::Icon(..) => false,
            Phrase::LineBreak => true,
        }
    }
}

/// A picture as it is written: `![name](target "title")`.
pub struct PictureLink {
    /// An art file, `diagram:TEMPLATE`, `card:COMPONENT` or `back:COMPONENT`.
    pub target: String,
    /// The name of the piece to show, or the caption of any other picture.
    pub name: String,
    /// The picture's width, its caption, or both.
    pub title: String,
    /// Where the link starts in the Markdown.
    pub offset: usize,
}

/// The side of a paragraph at which a small picture stands.
#[derive(Clone, Copy, PartialEq)]
pub enum PictureSide {
    Left,
    Right,
}

/// The words and the pictures of a paragraph or of a table's cell.
#[derive(Default)]
pub struct Passage {
    /// Empty if there are only pictures.
    pub phrases: Vec<Phrase>,
    pub pictures: Vec<PictureLink>,
    /// Set if there are words, and one picture that comes before or after them all.
    pub side: Option<PictureSide>,
}

/// Where the text is told to go on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    Column,
    Page,
}

/// A part of the text that takes the whole width of the column.
pub enum MarkdownBlock {
    Heading {
        /// 1 for the largest heading.
        level: usize,
        phrases: Vec<Phrase>,
    },
    Paragraph(Passage),
    List {
        /// `None` for a list with bullets.
        first_number: Option<u64>,
        items: Vec<Vec<MarkdownBlock>>,
    },
    Quote(Vec<MarkdownBlock>),
    CallOut {
        title: Vec<Phrase>,
        blocks: Vec<MarkdownBlock>,
    },
    Table {
        /// How each column is aligned.
        aligns: Vec<Align>,
        /// The head is the first row.
        rows: Vec<Vec<Passage>>,
    },
    /// A line across the column.
    Divider,
    Break(Break),
    TableOfContents,
}

/// A whole parsed text.
#[derive(Default)]
pub struct Document {
    pub blocks: Vec<MarkdownBlock>,
    /// The footnotes by their labels, in the order of their numbers.
    pub notes: IndexMap<String, Vec<MarkdownBlock>>,
    /// A warning for each thing that is not set, with its offset in the Markdown.
    pub unset: Vec<(Diagnostic, usize)>,
}
