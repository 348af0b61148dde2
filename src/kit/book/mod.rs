//! The rulebook: Markdown run through Tera, and flowed over pages by the cards' text engine.

mod markdown;
mod pictures;
mod set;
mod table;
mod text;

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Diagnostics, Source};
use crate::face::{FaceRenderer, PieceRenderer};
use crate::game::{FileName, Scope};
use crate::sheet::{Page, PageItem, Rotation};
use crate::units::{Mm, Point, Rect};
use set::Setter;
pub use text::rulebook_text;

pub struct Book<'a, 's> {
    pub renderer: &'a FaceRenderer,
    pub scope: &'s Scope,
    pub faces: &'a PieceRenderer,
    pub diagnostics: &'a Diagnostics,
}

/// A slice across the column that a page never ends inside: a line, a table's row, a row of pictures.
#[derive(Clone, Default)]
struct Strip {
    /// Dropped at the top of a page.
    space_above: Mm,
    height: Mm,
    /// Placed from the strip's top left.
    items: Vec<PageItem>,
    keeps_with_next: bool,
    /// A table's head, which is repeated if this row starts a page.
    head: Option<Arc<Strip>>,
}

fn paginate(strips: Vec<Strip>, blank: impl Fn() -> Page, column: Rect) -> Vec<Page> {
    let (mut pages, mut page, mut y) = (Vec::new(), blank(), Mm::ZERO);
    let place =
        |strip: &Strip, page: &mut Page, y: &mut Mm| {
            *y += if *y > Mm::ZERO { strip.space_above } else { Mm::ZERO };
            page.items.extend(strip.items.iter().map(|item| {
                item.clone().placed(Rotation::None, Point::new(column.x, column.y + *y))
            }));
            *y += strip.height;
        };
    for kept in strips.split_inclusive(|strip| !strip.keeps_with_next) {
        let together =
            kept.iter().fold(Mm::ZERO, |height, strip| height + strip.space_above + strip.height);
        for (number, strip) in kept.iter().enumerate() {
            let needed = if number == 0 && together.fits_in(column.height) {
                together
            } else {
                strip.space_above + strip.height
            };
            if y > Mm::ZERO && !(y + needed).fits_in(column.height) {
                pages.push(std::mem::replace(&mut page, blank()));
                y = Mm::ZERO;
                strip
                    .head
                    .iter()
                    .filter(|_| number == 0)
                    .for_each(|head| place(head, &mut page, &mut y));
            }
            place(strip, &mut page, &mut y);
        }
    }
    pages.push(page);
    pages
}

impl Book<'_, '_> {
    /// `source` is the file that the Markdown came from, for its pictures and its errors.
    fn pages(&self, markdown: &str, source: &Arc<Source>, name: &str) -> Vec<Page> {
        const WIDEST: Mm = Mm(168.0);
        const NARROWEST: Mm = Mm(40.0);
        let print = &self.scope.game.print;
        let size = print.paper.portrait();
        let margin = (size.width * 0.085).max(print.margin);
        let side = margin.max((size.width - WIDEST) / 2.0);
        let column =
            Rect::between(side, margin, size.width - side, size.height - margin.max(Mm(16.0)));
        if column.width.min(column.height) < NARROWEST {
            let error = Diagnostic::new(
                Code::BadLayout,
                format!("paper of {size} is too small for a rulebook"),
            );
            self.diagnostics.push(
                error.at(&source.start()).hint(
                    "use larger `paper`, and give small paper to the components that want it",
                ),
            );
            return Vec::new();
        }
        let strips =
            Setter::new(self, source, column.size()).blocks(&markdown::parse(markdown), Mm::ZERO);
        let mut pages = paginate(strips, || Page::new(size, column, name.to_lowercase()), column);
        pages[0].bookmarks.push(name.to_owned());
        pages
    }

    pub fn contents(&self, markdown: &str) -> Vec<Page> {
        self.pages(markdown, &self.scope.game.about.span.source, "Contents")
    }

    pub fn rulebook(&self, name: &FileName) -> Vec<Page> {
        let text = rulebook_text(&self.renderer.world, self.scope, name, self.diagnostics);
        text.map_or(Vec::new(), |(markdown, source)| self.pages(&markdown, &source, "Rules"))
    }
}
