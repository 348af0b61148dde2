//! How the rulebook looks: the `[rulebook]` table.

use svgtypes::Color;

use super::FileName;
use crate::diag::{Span, Spanned};
use crate::units::{Mm, Size};

/// The settings of `[rulebook]`. Whatever is `None` takes a default that suits the paper.
#[derive(Clone, Default)]
pub struct RulebookSettings {
    pub paper: Option<Size>,
    pub margin: Option<Mm>,
    pub has_two_columns: bool,
    /// The pages are laid two to a side of the kit's paper, to fold and staple.
    pub is_booklet: bool,
    /// The template of a first page that has no text of the rules.
    pub cover: Option<FileName>,
    /// The template that is drawn under every other page.
    pub page: Option<FileName>,
    pub font: Option<Spanned<String>>,
    pub heading_font: Option<Spanned<String>>,
    /// The font size of ordinary text.
    pub size: Option<Mm>,
    /// The colour of headings, lines and call-outs.
    pub colour: Option<Color>,
    /// Where the table is written, if the game has one.
    pub span: Option<Span>,
}

/// Whether a rulebook with this file name was made elsewhere, and is taken as it is.
pub fn is_pdf_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".pdf")
}
