//! The back of the blank cards that fill a sheet's spare slots.

use std::collections::HashSet;
use std::sync::Arc;

use crate::compile::Build;
use crate::face::{Face, Piece};
use crate::paint;

/// The back that every card of a deck has, given the deck's selected `pieces`. It is `None` if the
/// backs differ, since a back may then give away something of its card, such as an answer.
///
/// Cards that are not selected count too, or a reprint of one card would put its back on blanks.
pub fn common_back(build: &Build, pieces: &[Piece]) -> Option<Arc<Face>> {
    let last = pieces.last()?;
    let printed_back = last.back.as_ref()?;
    // A template that cannot be run says nothing about the backs, and may be slow to fail again.
    if pieces.iter().any(|piece| piece.has_failed_template) {
        return None;
    }
    let model = build.renderer.back(last.id);
    let mut digests_seen = HashSet::from([model.digest]);
    for card in build.scope().present(last.id.component) {
        if !card.entry.has_back() {
            return None;
        }
        let back = build.renderer.back(card.id);
        if digests_seen.insert(back.digest) && !print_alike(&model, &back) {
            return None;
        }
    }
    Some(Arc::clone(printed_back))
}

/// Whether two faces that are made from different SVG still come out the same.
fn print_alike(a: &Arc<Face>, b: &Arc<Face>) -> bool {
    let looks = paint::tell_apart(&[Arc::clone(a), Arc::clone(b)]);
    looks[0] == looks[1]
}
