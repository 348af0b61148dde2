//! Turns Markdown into pages with one column of text.

use std::sync::Arc;

use super::markdown::{self, Block};
use super::strip::paginate;
use super::text::rulebook_text;
use super::typesetter::Typesetter;
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, Source};
use crate::expr::Vocabulary;
use crate::game::FileName;
use crate::sheet::Page;
use crate::units::{Mm, Rect, Size};

/// The margins as a share of the page's width, unless `margin` asks for more.
const MARGIN_SHARE: f64 = 0.085;
/// The bottom margin is at least this, to hold the footer.
const LEAST_BOTTOM_MARGIN: Mm = Mm(16.0);
/// Longer lines would be hard to read.
const WIDEST_COLUMN: Mm = Mm(168.0);
/// Paper is refused if its column is narrower or shorter than this.
const SMALLEST_COLUMN: Mm = Mm(40.0);

/// Makes a kit's pages of text, on the game's paper and with its fonts and cards.
pub struct Book<'a> {
    build: &'a Build,
    diagnostics: &'a Diagnostics,
}

/// The area of a page that text fills.
fn column(page: Size, least_margin: Mm) -> Rect {
    let margin = (page.width * MARGIN_SHARE).max(least_margin);
    let side_margin = margin.max((page.width - WIDEST_COLUMN) / 2.0);
    let bottom_margin = margin.max(LEAST_BOTTOM_MARGIN);
    Rect::between(side_margin, margin, page.width - side_margin, page.height - bottom_margin)
}

impl<'a> Book<'a> {
    pub fn new(build: &'a Build, diagnostics: &'a Diagnostics) -> Book<'a> {
        Book { build, diagnostics }
    }

    /// The pages of the kit's contents. Any fault in them is blamed on the game file.
    pub fn contents(&self, markdown: &str) -> Vec<Page> {
        let blocks = markdown::parse(markdown, &Vocabulary::default());
        self.pages(&blocks, &self.build.game().info.span.source, "Contents")
    }

    /// The pages of the rulebook, or none if its text has an error.
    pub fn rulebook(&self, name: &FileName) -> Vec<Page> {
        match rulebook_text(self.build, name, self.diagnostics) {
            Some((markdown, source)) => {
                let blocks = markdown::parse(&markdown, &self.build.renderer.lexicon.vocabulary);
                self.pages(&blocks, &source, "Rules")
            }
            None => Vec::new(),
        }
    }

    /// `source` is the file that the Markdown came from, for its pictures and its errors. `title`
    /// is for the bookmark and the footers.
    fn pages(&self, blocks: &[Block], source: &Arc<Source>, title: &str) -> Vec<Page> {
        let print = &self.build.game().print;
        let size = print.paper.portrait();
        let column = column(size, print.margin);
        if column.width.min(column.height) < SMALLEST_COLUMN {
            let message = format!("paper of {size} is too small for a rulebook");
            let error = Diagnostic::new(Code::BadLayout, message)
                .at(&source.start())
                .hint("use larger `paper`, and give small paper to the components that want it");
            self.diagnostics.push(error);
            return Vec::new();
        }
        let mut typesetter = Typesetter::new(self.build, source, column.size(), self.diagnostics);
        let strips = typesetter.blocks(blocks, Mm::ZERO);

        let mut pages = Vec::new();
        for items in paginate(&strips, column) {
            pages.push(Page { items, ..Page::new(size, column, title.to_lowercase()) });
        }
        pages[0].bookmarks.push(title.to_owned());
        pages
    }
}
