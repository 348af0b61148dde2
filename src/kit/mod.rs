//! The whole kit as pages: contents, rulebook and sheets, in the order in which they print.

mod book;
mod contents;

pub use book::rulebook_text;

use crate::compile::{Build, check_pixels};
use crate::diag::{Checked, Code, Diagnostic, Diagnostics, Severity};
use crate::face::{self, Piece};
use crate::game::{ComponentKind, Game, PrintSettings, Scope, Sides};

use crate::sheet::{
    self, Batch, Construction, Flip, LabelSetter, Page, PaperSheet, Rotation, Slot,
};
use crate::units::{Mm, Point};

pub struct Kit {
    pub title: String,
    pub pages: Vec<Page>,
    /// Set if the pages are to be printed on both sides.
    pub flip: Option<Flip>,
    pub pieces: usize,
}

/// Groups the pieces that are laid out together: those of a component, or one variant of a board.
fn batches<'s>(scope: &'s Scope, pieces: &[Piece]) -> Vec<Batch<'s>> {
    let batch = |pieces: &[Piece]| {
        let first = &pieces[0];
        let entry = &scope.card(first.id).entry;
        let component = scope.component_of(first.id);
        let stock = match component.kind {
            ComponentKind::Deck => Construction::Cards,
            ComponentKind::Tokens => Construction::Tokens,
            ComponentKind::Board => {
                let cells = entry.board.iter().flat_map(|board| board.all_cells());
                Construction::Board(cells.map(|cell| cell.bounds).collect())
            }
            ComponentKind::Box => {
                let depth = component.tuck_box.as_ref().map_or(Mm::ZERO, |tuck_box| tuck_box.depth);
                Construction::Box(depth, first.narrow_panels.clone())
            }
        };
        let name = if entry.board.is_some() { &entry.label } else { &component.name };
        let copies = |piece: &Piece| {
            vec![
                Slot {
                    front: piece.front.clone(),
                    back: piece.back.clone(),
                    is_faulty: piece.is_faulty
                };
                piece.copies
            ]
        };
        Batch {
            name: name.clone(),
            span: &component.span,
            print: &component.print,
            stock,
            slots: pieces.iter().flat_map(copies).collect(),
        }
    };
    pieces
        .chunk_by(|a, b| a.id.component == b.id.component && scope.card(a.id).entry.board.is_none())
        .map(batch)
        .collect()
}

/// How the file is to be turned over, if any of it is two-sided.
fn flip(print: &PrintSettings, batches: &[Batch], diagnostics: &Diagnostics) -> Option<Flip> {
    let flip_of = |sides: Sides| match sides {
        Sides::Duplex => Some(Flip::LongEdge),
        Sides::DuplexShort => Some(Flip::ShortEdge),
        _ => None,
    };
    let backed = || batches.iter().filter(|batch| batch.has_backs());
    let asked =
        flip_of(print.sides).or_else(|| backed().find_map(|batch| flip_of(batch.print.sides)));
    for batch in batches.iter().filter(|batch| {
        flip_of(batch.print.sides).is_some_and(|own| asked.is_some_and(|asked| own != asked))
    }) {
        let error = Diagnostic::new(
            Code::BadLayout,
            format!("`{}` flips on one edge, and the rest of the game on the other", batch.name),
        );
        diagnostics.push(
            error
                .at(batch.span)
                .hint("a printer flips a whole file one way: set `sides` once, under [print]"),
        );
    }
    asked.or_else(|| {
        backed().any(|batch| batch.print.sides == Sides::Auto).then_some(Flip::LongEdge)
    })
}

/// Pages of text as sheets, on both sides if the file is two-sided.
fn bound(pages: Vec<Page>, flip: Option<Flip>) -> Vec<PaperSheet> {
    let mut pages = pages.into_iter();
    let mut sheets = Vec::new();
    while let Some(front) = pages.next() {
        let mut back = flip.and_then(|_| pages.next());
        // Flipped on the short edge, the page would be upside down to someone turning it like a book.
        if let Some(page) = back.as_mut().filter(|_| flip == Some(Flip::ShortEdge)) {
            page.place_all(Rotation::Half, Point::new(page.size.width, page.size.height));
        }
        sheets.push(PaperSheet { front, back });
    }
    sheets
}

impl Kit {
    /// Numbers the pages and puts them in printing order. In a two-sided file every sheet has two.
    fn bind(
        title: String,
        sheets: Vec<PaperSheet>,
        print: &PrintSettings,
        flip: Option<Flip>,
        labels: &LabelSetter,
    ) -> Kit {
        let backs_only = print.sides == Sides::Back;
        let per_sheet = if flip.is_some() && !backs_only { 2 } else { 1 };
        let total = sheets.len() * per_sheet;
        let sides = |(number, PaperSheet { front, back }): (usize, PaperSheet)| {
            let is_back_wanted = flip.is_some() || backs_only;
            let blank = || Page::new(front.size, front.used, "nothing on this side".to_owned());
            let mut back = is_back_wanted.then(|| back.unwrap_or_else(blank));
            if let Some(page) = &mut back {
                sheet::add_footer(page, &title, (number + 1) * per_sheet, total, labels);
                page.place_all(Rotation::None, print.back_offset);
                page.bookmarks.extend(front.bookmarks.iter().filter(|_| backs_only).cloned());
            }
            let mut front = (!backs_only).then_some(front);
            front.iter_mut().for_each(|page| {
                sheet::add_footer(page, &title, number * per_sheet + 1, total, labels)
            });
            [front, back]
        };
        let mut sheets: Vec<_> = sheets.into_iter().enumerate().map(sides).collect();
        if print.reverse {
            sheets.reverse();
        }
        Kit {
            pages: sheets.into_iter().flatten().flatten().collect(),
            flip: flip.filter(|_| per_sheet == 2),
            pieces: 0,
            title,
        }
    }

    pub fn calibration(print: &PrintSettings, labels: &LabelSetter) -> Kit {
        let flip = if print.sides == Sides::DuplexShort { Flip::ShortEdge } else { Flip::LongEdge };
        let [front, back] = sheet::calibration(print, flip, labels);
        Kit::bind(
            "Calibration".to_owned(),
            vec![PaperSheet { front, back: Some(back) }],
            print,
            (print.sides != Sides::Front).then_some(flip),
            labels,
        )
    }

    /// The offset is applied after the layout, so it can push backs over the paper's edge.
    fn check_offset(&self, game: &Game, diagnostics: &Diagnostics) {
        let offset = game.print.back_offset;
        let overhang = |page: &Page| {
            let whole = page.pictures().filter(|one| one.face.size.fits_in(one.window.size()));
            whole
                .map(|one| one.bounds)
                .flat_map(|at| {
                    [
                        Mm::ZERO - at.x,
                        Mm::ZERO - at.y,
                        at.right() - page.size.width,
                        at.bottom() - page.size.height,
                    ]
                })
                .fold(Mm::ZERO, Mm::max)
        };
        let worst = self.pages.iter().map(overhang).fold(Mm::ZERO, Mm::max);
        if offset.x.abs().max(offset.y.abs()) > Mm::ZERO && !worst.fits_in(Mm::ZERO) {
            let message = format!("`back_offset` moves backs {worst} off the paper");
            let error = Diagnostic::new(Code::BadLayout, message).at(&game.about.span);
            diagnostics
                .push(error.hint("measure it again with `deckpress calibrate`, or widen `margin`"));
        }
    }

    /// Lays out the build's pieces and its rulebook.
    pub fn assemble(build: &Build) -> Checked<Kit> {
        let diagnostics = Diagnostics::from(build.diagnostics.as_slice());
        let kit = Kit::lay_out(build, &diagnostics);
        diagnostics.about(kit)
    }

    /// Like `assemble`, but it also lays out each translation, and adds what is wrong only there.
    pub fn assemble_in_every_language(build: &Build) -> Checked<Kit> {
        let diagnostics = Diagnostics::from(build.diagnostics.as_slice());
        let kit = Kit::lay_out(build, &diagnostics);
        for language in build.game().about.translations() {
            for mut diagnostic in Kit::assemble(&build.translated(language)).diagnostics {
                if diagnostics.contains(&diagnostic) {
                    continue;
                }
                if diagnostic.code != Code::MissingTranslation {
                    diagnostic.message += &format!(" (in `{language}`)");
                }
                diagnostics.push(diagnostic);
            }
        }
        diagnostics.about(kit)
    }

    fn lay_out(build: &Build, diagnostics: &Diagnostics) -> Kit {
        let game = build.game();
        let scope = build.scope();
        let selection = build.selection();
        let print = &game.print;
        let labels = LabelSetter::new(&build.face_renderer().fonts);
        if game.about.rulebook.is_none() || !selection.wants_rulebook() {
            build.check_not_empty(diagnostics);
        }
        let pieces = build.pieces_within_limit(diagnostics);
        let batches = batches(scope, pieces);
        let flip = flip(print, &batches, diagnostics);
        let (mut sheets, sections) =
            sheet::impose(&batches, flip.unwrap_or(Flip::LongEdge), &labels, diagnostics);
        for section in &sections {
            let batch = &batches[section.batch];
            // A component's own `sides = "back"` prints its backs in place of its fronts.
            for sheet in sheets[section.sheets.clone()]
                .iter_mut()
                .filter(|_| batch.print.sides == Sides::Back && print.sides != Sides::Back)
            {
                sheet.back.take().into_iter().for_each(|back| sheet.front = back);
            }
            sheets[section.sheets.start].front.bookmarks.push(batch.name.clone());
        }
        let is_up_to_date = selection.is_reprint && pieces.is_empty();
        let has_no_backs = !is_up_to_date && !batches.iter().any(Batch::has_backs);
        if print.sides == Sides::Back && has_no_backs && !diagnostics.has_errors() {
            diagnostics.push(
                Diagnostic::new(
                    Code::NothingToPrint,
                    "only backs are wanted, and nothing has a back",
                )
                .at(&game.about.span)
                .hint("give a deck a `back`, or print the fronts"),
            );
        }

        let book = book::Book {
            renderer: build.face_renderer(),
            scope,
            faces: &build.renderer,
            diagnostics,
        };
        let mut text = Vec::new();
        if let Some(name) = game.about.rulebook.as_ref().filter(|_| selection.wants_rulebook()) {
            text = bound(book.rulebook(name), flip);
            if selection.is_whole_game() {
                let plan = contents::Plan {
                    game,
                    batches: &batches,
                    sections: &sections,
                    flip,
                    rulebook_sheets: text.len(),
                    piece_sheets: sheets.len(),
                };
                text.splice(0..0, plan.sheets(|markdown| bound(book.contents(markdown), flip)));
            }
        }
        text.append(&mut sheets);
        let kit = Kit {
            pieces: batches.iter().map(|batch| batch.slots.len()).sum(),
            ..Kit::bind(game.about.title(), text, print, flip, &labels)
        };
        kit.check_offset(game, diagnostics);
        check_pixels(kit.pages.iter().flat_map(Page::pictures), game, diagnostics);
        if let Some(missing) = Some(labels.missing.take()).filter(|missing| !missing.is_empty()) {
            diagnostics.push(
                face::missing_glyphs(&missing)
                    .severity(Severity::Warning)
                    .at(&game.about.span)
                    .note("it is needed only for the pages' footers"),
            );
        }
        kit
    }
}
