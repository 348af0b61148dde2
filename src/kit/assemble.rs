//! Makes the kit of a build, and reports what keeps it from printing well.

use indexmap::IndexSet;

use super::batches::batches;
use super::binding::{Kit, text_sheets};
use super::book::{Book, booklet_sheets};
use super::contents::ContentsPage;
use super::sides;
use super::split::{self, FileBatches, FileRole};
use crate::compile::{Build, check_pixels};
use crate::diag::{Checked, Code, Diagnostic, Diagnostics, Severity};
use crate::face;
use crate::game::{Game, OwnWords, Sides};
use crate::sheet::{
    self, Batch, Flip, Imposition, LabelSetter, Page, PaperSheet, Placement, Purpose,
};
use crate::units::{Mm, Point, Size};

impl Kit {
    /// Lays out the build's pieces and its rulebook, as one kit for each file. The diagnostics
    /// start with the build's own.
    pub fn assemble(build: &Build) -> Checked<Vec<Kit>> {
        let diagnostics = Diagnostics::from(build.diagnostics.as_slice());
        let kits = lay_out(build, &diagnostics);
        diagnostics.into_checked(kits)
    }

    /// Like `assemble`, but it also lays out each translation, and adds what is wrong only there.
    pub fn assemble_in_every_language(build: &Build) -> Checked<Vec<Kit>> {
        let diagnostics = Diagnostics::from(build.diagnostics.as_slice());
        let kits = lay_out(build, &diagnostics);
        for language in build.game().info.translations() {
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
        diagnostics.into_checked(kits)
    }
}

fn lay_out(build: &Build, diagnostics: &Diagnostics) -> Vec<Kit> {
    let game = build.game();
    let labels = LabelSetter::new(&build.face_renderer().fonts, build.scope().own_words());
    let prints_rulebook = game.info.rulebook.is_some() && build.selection().wants_rulebook();
    if !prints_rulebook {
        build.check_not_empty(diagnostics);
    }

    let batches =
        batches(build, build.pieces_within_limit(diagnostics), &labels.words, diagnostics);
    let has_booklet = prints_rulebook && game.info.rulebook_settings.is_booklet;
    let flip = sides::flip(&game.print, &batches, has_booklet, diagnostics);
    let (main, apart) = split::into_files(batches, &game.print, has_booklet && flip.is_some());
    let flip = flip.filter(|_| main.role != FileRole::OneSided);
    let impose = |batches| {
        let mut imposition =
            sheet::impose(batches, flip.unwrap_or(Flip::LongEdge), &labels, diagnostics);
        add_bookmarks(&mut imposition);
        imposition
    };
    let imposition = impose(&main.batches);
    let one_sided = impose(&apart.batches);
    check_wanted_backs_exist(build, &main.batches, diagnostics);

    let mut sheets =
        contents_and_rulebook(build, &labels.words, &imposition, &one_sided, flip, diagnostics);
    sheets.extend(imposition.sheets);
    let bind = |file: &FileBatches, sheets, flip| Kit {
        piece_count: file.batches.iter().map(|batch| batch.copies.len()).sum(),
        role: file.role,
        ..Kit::bind(game.info.title(), sheets, &game.print, flip, &labels)
    };
    let mut kits = vec![bind(&main, sheets, flip)];
    if !one_sided.sheets.is_empty() && game.print.sides != Sides::Back {
        kits.push(bind(&apart, one_sided.sheets, None));
    }
    check_pages(&kits, labels, game, diagnostics);
    kits
}

/// Reports what shows only once the pages are bound.
fn check_pages(kits: &[Kit], labels: LabelSetter, game: &Game, diagnostics: &Diagnostics) {
    let pages: Vec<&Page> = kits.iter().flat_map(|kit| &kit.pages).collect();
    check_back_offset(&pages, game, diagnostics);
    check_pixels(pages.iter().flat_map(|page| page.placements()), game, diagnostics);
    check_label_glyphs(labels, game, diagnostics);
}

/// Gives each batch a bookmark on its first sheet.
fn add_bookmarks(imposition: &mut Imposition) {
    for placed in &imposition.batches {
        let first_sheet = &mut imposition.sheets[placed.sheets[0]];
        first_sheet.front.bookmarks.push(placed.batch.title.clone());
    }
}

/// The sheets that come before the pieces. Only a whole game with a rulebook has a contents page.
fn contents_and_rulebook(
    build: &Build,
    words: &OwnWords,
    imposition: &Imposition,
    one_sided: &Imposition,
    flip: Option<Flip>,
    diagnostics: &Diagnostics,
) -> Vec<PaperSheet> {
    let game = build.game();
    let Some(file_name) = &game.info.rulebook else { return Vec::new() };
    if !build.selection().wants_rulebook() {
        return Vec::new();
    }
    let book = Book::new(build, diagnostics);
    let pages = book.rulebook(file_name);
    let rulebook = if game.info.rulebook_settings.is_booklet {
        booklet_sheets(pages, game.print.paper, flip)
    } else {
        text_sheets(pages, flip)
    };
    if !build.selection().is_whole_game() {
        return rulebook;
    }
    let contents = ContentsPage {
        scope: build.scope(),
        words,
        credits: build.renderer.lexicon.credits().iter().map(|credit| credit.text()).collect(),
        imposition,
        one_sided,
        flip,
        rulebook_sheets: rulebook.len(),
    };
    let mut sheets = contents.sheets(&book);
    sheets.extend(rulebook);
    sheets
}

/// Reports a file of backs that would be empty, unless an earlier error explains that.
fn check_wanted_backs_exist(build: &Build, batches: &[Batch], diagnostics: &Diagnostics) {
    let game = build.game();
    let is_up_to_date = build.selection().is_reprint && batches.is_empty();
    let lacks_backs = !is_up_to_date && !batches.iter().any(Batch::prints_backs);
    if game.print.sides == Sides::Back && lacks_backs && !diagnostics.has_errors() {
        let message = "only backs are wanted, and nothing has a back";
        let error = Diagnostic::new(Code::NothingToPrint, message)
            .at(&game.info.span)
            .hint("give a deck a `back`, or print the fronts");
        diagnostics.push(error);
    }
}

/// How far a face sticks out over the edge of its page. A board's tile shows only part of its
/// face, and never does.
fn overhang(placement: &Placement, page: Size) -> Mm {
    let is_whole = placement.face.size.fits_in(placement.window.size());
    if !is_whole {
        return Mm::ZERO;
    }
    let bounds = placement.bounds;
    let beyond_edges =
        [-bounds.x, -bounds.y, bounds.right() - page.width, bounds.bottom() - page.height];
    beyond_edges.into_iter().fold(Mm::ZERO, Mm::max)
}

/// Reports backs that `back_offset` pushes off the paper, as it is applied after the layout.
fn check_back_offset(pages: &[&Page], game: &Game, diagnostics: &Diagnostics) {
    if game.print.back_offset == Point::default() {
        return;
    }
    let mut worst = Mm::ZERO;
    for page in pages.iter().filter(|page| matches!(page.purpose, Purpose::Cutting)) {
        for placement in page.placements() {
            worst = worst.max(overhang(placement, page.size));
        }
    }
    if !worst.fits_in(Mm::ZERO) {
        let message = format!("`back_offset` moves backs {worst} off the paper");
        let error = Diagnostic::new(Code::BadLayout, message)
            .at(&game.info.span)
            .hint("measure it again with `deckpress calibrate`, or widen `margin`");
        diagnostics.push(error);
    }
}

/// Warns of characters in the game's title or a component's name that no font has.
fn check_label_glyphs(labels: LabelSetter, game: &Game, diagnostics: &Diagnostics) {
    let warning_for = |characters: &IndexSet<char>| {
        face::missing_glyphs(characters)
            .severity(Severity::Warning)
            .at(&game.info.span)
            .note("it is needed only for the pages' footers")
    };
    let mut missing = labels.into_missing_characters();
    let warning = warning_for(&missing);
    missing.retain(|character| !game.allows_in(&components_named_with(*character, game), &warning));
    if !missing.is_empty() {
        diagnostics.push(warning_for(&missing));
    }
}

/// The components whose footers need a character for their names. There are none if the game's
/// title needs it.
fn components_named_with(character: char, game: &Game) -> Vec<usize> {
    if game.info.title().contains(character) {
        return Vec::new();
    }
    let indexes = 0..game.components.len();
    indexes.filter(|index| game.components[*index].name.contains(character)).collect()
}
