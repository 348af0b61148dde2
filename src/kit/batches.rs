//! Groups a build's pieces into the batches that imposition lays out.

use std::iter;

use super::{blanks, sides};
use crate::compile::Build;
use crate::face::Piece;
use crate::game::{ComponentKind, Scope};
use crate::sheet::{Batch, Construction, PieceCopy, PrintedFaces};
use crate::units::Mm;

/// One batch for each component that has pieces, or for each variant of a board, in file order.
pub fn batches<'a>(build: &'a Build, pieces: &[Piece]) -> Vec<Batch<'a>> {
    let is_board = |piece: &Piece| build.scope().card(piece.id).entry.board.is_some();
    pieces
        .chunk_by(|a, b| a.id.component == b.id.component && !is_board(a))
        .map(|pieces| batch(build, pieces))
        .collect()
}

fn batch<'a>(build: &'a Build, pieces: &[Piece]) -> Batch<'a> {
    let scope = build.scope();
    let first = &pieces[0];
    let entry = &scope.card(first.id).entry;
    let component = scope.component_of(first.id);
    let name = if entry.board.is_some() { &entry.label } else { &component.name };
    let faces = sides::printed_faces(scope, pieces);
    let may_back_blanks = component.print.blanks && faces != PrintedFaces::Fronts;
    Batch {
        name: name.clone(),
        span: &component.span,
        print: &component.print,
        construction: construction(scope, first),
        faces,
        copies: pieces.iter().flat_map(copies).collect(),
        back_of_blanks: if may_back_blanks { blanks::common_back(build, pieces) } else { None },
    }
}

fn construction(scope: &Scope, piece: &Piece) -> Construction {
    let component = scope.component_of(piece.id);
    match component.kind {
        ComponentKind::Deck | ComponentKind::Table => Construction::Cards,
        ComponentKind::Tokens => Construction::Tokens,
        ComponentKind::Board => {
            let cells = match &scope.card(piece.id).entry.board {
                Some(board) => board.all_cells().map(|cell| cell.bounds).collect(),
                None => Vec::new(),
            };
            Construction::Board { cells }
        }
        ComponentKind::Box => Construction::Box {
            depth: component.tuck_box.as_ref().map_or(Mm::ZERO, |tuck_box| tuck_box.depth),
            narrow_panels: piece.narrow_panels.clone(),
        },
    }
}

fn copies(piece: &Piece) -> impl Iterator<Item = PieceCopy> {
    let copy = PieceCopy {
        front: piece.front.clone(),
        back: piece.back.clone(),
        is_faulty: piece.is_faulty,
    };
    iter::repeat_n(copy, piece.copies)
}
