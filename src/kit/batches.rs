//! Groups a build's pieces into the batches that imposition lays out.

use super::{blanks, sides};
use crate::compile::{Build, WholeDie};
use crate::diag::{Diagnostics, counted};
use crate::face::Piece;
use crate::game::{BoxStyle, Card, ComponentKind, Die, OwnWord, OwnWords, Scope};
use crate::sheet::{Batch, Construction, Net, PieceCopy, PrintedFaces};
use crate::units::Mm;

/// One batch for each component that has pieces, in file order. Each variant of a board has its own,
/// and so has each half of a two-piece box.
pub fn batches<'a>(
    build: &'a Build,
    pieces: &[Piece],
    words: &OwnWords,
    diagnostics: &Diagnostics,
) -> Vec<Batch<'a>> {
    let is_board = |piece: &Piece| build.scope().card(piece.id).entry.board.is_some();
    pieces
        .chunk_by(|a, b| a.id.component == b.id.component && !is_board(a))
        .flat_map(|pieces| with_tray(batch(build, pieces, words, diagnostics), words))
        .collect()
}

/// The batch, followed by that of its trays if it is of lids. A tray's bottom is its box's back.
fn with_tray<'a>(mut batch: Batch<'a>, words: &OwnWords) -> Vec<Batch<'a>> {
    let Construction::Net(Net::BoxHalf { depth, .. }) = batch.construction else {
        return vec![batch];
    };
    let tray = |lid: &PieceCopy| Some(PieceCopy { front: lid.back.clone()?, ..lid.clone() });
    let trays = Batch {
        name: format!("{} (tray)", batch.name),
        title: words.about(OwnWord::Tray, &batch.title),
        construction: Construction::Net(Net::BoxHalf { depth, narrow_panels: Vec::new() }),
        copies: batch.copies.iter().filter_map(tray).collect(),
        back_of_blanks: None,
        ..batch
    };
    batch.name += " (lid)";
    batch.title = words.about(OwnWord::Lid, &batch.title);
    vec![batch, trays]
}

/// The title of a component, followed by what tells this variant from the others if it is a board.
fn title(scope: &Scope, card: &Card, words: &OwnWords) -> String {
    let component = scope.component_of(card.id);
    let label = if card.entry.board.is_some() { card.entry.label.as_str() } else { "" };
    let mut variant = label.strip_prefix(&component.name).unwrap_or_default().to_owned();
    if let Some(players) = card.entry.variant_players() {
        variant =
            variant.replacen(&counted(players as usize, "player"), &words.players(players), 1);
    }
    scope.title_of(component) + &variant
}

fn batch<'a>(
    build: &'a Build,
    pieces: &[Piece],
    words: &OwnWords,
    diagnostics: &Diagnostics,
) -> Batch<'a> {
    let scope = build.scope();
    let first = &pieces[0];
    let entry = &scope.card(first.id).entry;
    let component = scope.component_of(first.id);
    let name = if entry.board.is_some() { &entry.label } else { &component.name };
    let faces = sides::printed_faces(scope, pieces);
    let is_sticker = component.die.is_some() && component.folded_die().is_none();
    let may_back_blanks = component.print.blanks && faces != PrintedFaces::Fronts;
    let (construction, copies) = match component.folded_die() {
        Some(die) => die_net(die, build.whole_die(pieces, diagnostics)),
        None => (construction(scope, first), pieces.iter().flat_map(copies).collect()),
    };
    Batch {
        name: name.clone(),
        title: title(scope, scope.card(first.id), words),
        component: first.id.component,
        stock: component.stock.plain.as_deref().or(is_sticker.then_some("labels")),
        span: &component.span,
        print: &component.print,
        construction,
        faces,
        copies,
        back_of_blanks: if may_back_blanks { blanks::common_back(build, pieces) } else { None },
    }
}

/// The net of a die, and a copy for each time that it is printed.
fn die_net(die: Die, whole: WholeDie) -> (Construction, Vec<PieceCopy>) {
    let WholeDie { faces, copies, is_faulty } = whole;
    let copy = PieceCopy { front: faces[0].clone(), back: None, is_faulty };
    (Construction::Net(Net::Die { solid: die.solid, edge: die.edge, faces }), vec![copy; copies])
}

fn construction(scope: &Scope, piece: &Piece) -> Construction {
    let component = scope.component_of(piece.id);
    match component.kind {
        ComponentKind::Deck | ComponentKind::Table => Construction::Cards,
        ComponentKind::Tokens if component.is_standee => Construction::Net(Net::Standee),
        ComponentKind::Tokens | ComponentKind::Dice => Construction::Tokens,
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
    piece.fronts().take(piece.copies).map(|front| PieceCopy {
        front: front.clone(),
        back: piece.back.clone(),
        is_faulty: piece.is_faulty,
    })
}
