//! Groups a build's pieces into the batches that imposition lays out.

use std::iter;

use super::{blanks, sides};
use crate::compile::Build;
use crate::face::Piece;
use crate::game::{BoxStyle, ComponentKind, Scope};
use crate::sheet::{Batch, Construction, Net, PieceCopy, PrintedFaces};
use crate::units::Mm;

/// One batch for each component that has pieces, in file order. Each variant of a board has its own,
/// and so has each half of a two-piece box.
pub fn batches<'a>(build: &'a Build, pieces: &[Piece]) -> Vec<Batch<'a>> {
    let is_board = |piece: &Piece| build.scope().card(piece.id).entry.board.is_some();
    pieces
        .chunk_by(|a, b| a.id.component == b.id.component && !is_board(a))
        .flat_map(|pieces| with_tray(batch(build, pieces)))
        .collect()
}

/// The batch, followed by that of its trays if it is of lids. A tray's bottom is its box's back.
fn with_tray(mut batch: Batch) -> Vec<Batch> {
    let Construction::Net(Net::BoxHalf { depth, .. }) = batch.construction else {
        return vec![batch];
    };
    let tray = |lid: &PieceCopy| Some(PieceCopy { front: lid.back.clone()?, ..lid.clone() });
    let trays = Batch {
        name: format!("{} (tray)", batch.name),
        construction: Construction::Net(Net::BoxHalf { depth, narrow_panels: Vec::new() }),
        copies: batch.copies.iter().filter_map(tray).collect(),
        back_of_blanks: None,
        ..batch
    };
    batch.name += " (lid)";
    vec![batch, trays]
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
        ComponentKind::Tokens if component.is_standee => Construction::Net(Net::Standee),
        ComponentKind::Tokens => Construction::Tokens,
        ComponentKind::Board => {
            let cells = match &scope.card(piece.id).entry.board {
                Some(board) => board.all_cells().map(|cell| cell.bounds).collect(),
                None => Vec::new(),
            };
            Construction::Board { cells }
        }
        ComponentKind::Box => {
            let game_box = component.game_box.as_ref();
            let depth = game_box.map_or(Mm::ZERO, |game_box| game_box.depth);
            let narrow_panels = piece.narrow_panels.clone();
            Construction::Net(match game_box.map(|game_box| game_box.style) {
                Some(BoxStyle::TwoPiece) => Net::BoxHalf { depth, narrow_panels },
                Some(BoxStyle::Tuck) | None => Net::TuckBox { depth, narrow_panels },
            })
        }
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
