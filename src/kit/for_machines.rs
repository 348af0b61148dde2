//! A build's pieces for a die or a cutting machine, whose lines are kept apart from the print.

use std::sync::Arc;

use super::batches::batches;
use super::binding::{Kit, pages_per_sheet};
use super::sides;
use crate::compile::{Build, check_pixels};
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::face::Face;
use crate::game::Sides;
use crate::sheet::{
    CutOut, Flip, LabelSetter, Machine, MachineJob, MachineSetup, PieceCopy, ToolPath,
};
use crate::units::{Rect, Size};

/// The copies of one piece.
pub struct CutOutCopies {
    /// The index of its component in the game.
    pub component: usize,
    pub title: String,
    pub front: Arc<Face>,
    pub cut_out: CutOut,
    pub copies: usize,
}

fn labels(build: &Build) -> LabelSetter<'_> {
    LabelSetter::new(&build.face_renderer().fonts, build.scope().own_words())
}

/// Every piece of the build, in file order. A die's net and each half of a box are one piece.
pub fn cut_outs(build: &Build, diagnostics: &Diagnostics) -> Vec<CutOutCopies> {
    let labels = labels(build);
    let back_digest = |copy: &PieceCopy| copy.back.as_ref().map(|back| back.digest);
    let is_alike = |a: &PieceCopy, b: &PieceCopy| {
        Arc::ptr_eq(&a.front, &b.front)
            && back_digest(a) == back_digest(b)
            && a.is_faulty == b.is_faulty
    };
    let batches =
        batches(build, build.pieces_within_limit(diagnostics), &labels.words, diagnostics);
    let mut pieces = Vec::new();
    for batch in batches {
        for copies in batch.copies.chunk_by(is_alike) {
            pieces.push(CutOutCopies {
                component: batch.component,
                title: batch.title.clone(),
                front: Arc::clone(&copies[0].front),
                cut_out: CutOut::of(&batch, &copies[0], &labels),
                copies: copies.len(),
            });
        }
    }
    pieces
}

/// One sheet of a kit for a cutting machine.
pub struct CutSheet {
    /// The index of its front among the kit's pages.
    pub page: usize,
    /// An index into `CutterKit::cut_files`.
    pub cut_file: usize,
    /// The area that its pieces cover, with their bleed.
    pub printed_area: Rect,
}

/// The sheets to print, and the lines to cut them along.
pub struct CutterKit {
    pub kit: Kit,
    pub page: Size,
    pub sheets: Vec<CutSheet>,
    pub cut_files: Vec<Vec<ToolPath>>,
}

impl CutterKit {
    /// Lays out the build's pieces for a machine, and reports what it cannot cut.
    pub fn assemble(build: &Build, machine: Machine, diagnostics: &Diagnostics) -> CutterKit {
        let game = build.game();
        let print = &game.print;
        if machine == Machine::Cricut && print.sides == Sides::Back {
            let message = "a Cricut cuts by the fronts, and only backs are wanted";
            let error = Diagnostic::new(Code::BadLayout, message);
            diagnostics.push(error.at(&game.info.span).hint("use --sides front"));
        }
        let labels = labels(build);
        let batches =
            batches(build, build.pieces_within_limit(diagnostics), &labels.words, diagnostics);
        // A folded sheet is too thick for a blade, so its backs go on the reverse too.
        let has_backs = batches.iter().any(|batch| batch.prints_backs());
        let flip = sides::flip(print, &batches, false, diagnostics)
            .or(has_backs.then_some(Flip::LongEdge));
        let setup =
            MachineSetup { machine, print, flip: flip.unwrap_or(Flip::LongEdge), labels: &labels };
        let MachineJob { page, sheets, cut_files } = setup.lay_out(&batches, diagnostics);

        let count = sheets.len();
        let pages_per_sheet = if print.sides == Sides::Back { 1 } else { pages_per_sheet(flip) };
        let mut paper = Vec::new();
        let mut cut_sheets = Vec::new();
        for (index, sheet) in sheets.into_iter().enumerate() {
            let place = if print.reverse { count - 1 - index } else { index };
            let page = place * pages_per_sheet;
            cut_sheets.push(CutSheet {
                page,
                cut_file: sheet.cut_file,
                printed_area: sheet.printed_area,
            });
            paper.push(sheet.sheet);
        }
        cut_sheets.sort_by_key(|sheet| sheet.page);
        let kit = Kit::bind(game.info.title(), paper, print, flip, &labels);
        check_pixels(kit.pages.iter().flat_map(|page| page.placements()), game, diagnostics);
        CutterKit { kit, page, sheets: cut_sheets, cut_files }
    }
}
