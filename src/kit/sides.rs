//! What `sides` means: which faces each component prints, and how the file is turned over.

use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::face::Piece;
use crate::game::{ComponentKind, PrintSettings, Scope, Sides};
use crate::sheet::{Batch, Flip, PrintedFaces};

/// Which faces of `pieces` go on their sheets. The pieces are of one component.
pub fn printed_faces(scope: &Scope, pieces: &[Piece]) -> PrintedFaces {
    let id = pieces[0].id;
    let component = scope.component_of(id);
    match component.kind {
        ComponentKind::Tokens if component.is_standee => return PrintedFaces::Fronts,
        ComponentKind::Deck | ComponentKind::Tokens => {}
        // A board is one-sided, and the back of a box, like a standee's, is a part of its net.
        ComponentKind::Board | ComponentKind::Dice | ComponentKind::Box | ComponentKind::Table => {
            return PrintedFaces::Fronts;
        }
    }
    // The game's own `back` is a file of the reverse of every sheet, so the sheets are laid out
    // with both their sides. A component's own `back` applies to its sheets alone.
    let wants_only_backs =
        component.print.sides == Sides::Back && scope.game.print.sides != Sides::Back;
    if wants_only_backs && scope.present(id.component).any(|card| card.entry.has_back()) {
        return PrintedFaces::Backs;
    }
    if pieces.iter().all(|piece| piece.back.is_none()) {
        return PrintedFaces::Fronts;
    }
    match component.print.sides {
        Sides::Front => PrintedFaces::Fronts,
        Sides::Fold => PrintedFaces::Folded,
        Sides::Auto | Sides::Back | Sides::Duplex | Sides::DuplexShort => PrintedFaces::BothSides,
    }
}

/// The flip that a setting names, if it names one.
fn named_flip(sides: Sides) -> Option<Flip> {
    match sides {
        Sides::Duplex => Some(Flip::LongEdge),
        Sides::DuplexShort => Some(Flip::ShortEdge),
        Sides::Auto | Sides::Front | Sides::Back | Sides::Fold => None,
    }
}

/// How the file is to be turned over, if any of it is two-sided. The game's setting decides, or
/// else that of the first component with backs. A component that disagrees is reported.
pub fn flip(
    print: &PrintSettings,
    batches: &[Batch],
    has_booklet: bool,
    diagnostics: &Diagnostics,
) -> Option<Flip> {
    let sides_with_backs =
        batches.iter().filter(|batch| batch.prints_backs()).map(|batch| batch.print.sides);
    let named = named_flip(print.sides).or_else(|| sides_with_backs.clone().find_map(named_flip));
    let Some(flip) = named else {
        let booklet_sides = has_booklet.then_some(print.sides);
        return sides_with_backs
            .chain(booklet_sides)
            .any(|sides| sides == Sides::Auto)
            .then_some(Flip::LongEdge);
    };
    for batch in batches {
        if named_flip(batch.print.sides).is_some_and(|wanted| wanted != flip) {
            diagnostics.push(flips_the_other_way(batch));
        }
    }
    Some(flip)
}

fn flips_the_other_way(batch: &Batch) -> Diagnostic {
    let message =
        format!("`{}` flips on one edge, and the rest of the game on the other", batch.name);
    Diagnostic::new(Code::BadLayout, message)
        .at(batch.span)
        .hint("a printer flips a whole file one way: remove this component's `sides`, and set it once, under [print]")
}
