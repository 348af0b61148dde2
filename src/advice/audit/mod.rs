//! Advice on a game: what is likely a mistake, though it breaks no rule.
//!
//! `wording` and `balance` read the cards' fields, and `legibility` and `colour_only` their pixels.
//! Advice that is often wrong gets ignored, so each check leaves out the doubtful cases.

mod balance;
mod colour;
mod colour_only;
mod contrast;
mod curve;
mod legibility;
mod wording;

use std::collections::HashSet;

pub use legibility::LegibilityCache;

use super::columns::DeckTable;
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, cut_short};

/// The most findings of one kind about one component.
const MOST_FINDINGS: usize = 20;

/// Whether a build has cards that were not read as they are written. Advice on those would mislead.
pub fn is_misread(build: &Build) -> bool {
    let is_field_error = |diagnostic: &Diagnostic| {
        diagnostic.is_error()
            && matches!(diagnostic.code, Code::UnknownField | Code::MissingField | Code::BadValue)
    };
    build.game().is_incomplete() || build.diagnostics.iter().any(is_field_error)
}

/// The advice on the cards of a build, including what its game allows. Once `is_cancelled` gives
/// true, the remaining checks are skipped.
pub fn audit(
    build: &Build,
    cache: &LegibilityCache,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Vec<Diagnostic> {
    let game = build.game();
    let chosen: HashSet<CardId> = build.chosen.iter().map(|card| card.id).collect();
    let mut advice = Vec::new();
    for index in build.selection().components(game) {
        let mut kinds = vec![legibility::of_component(build, index, cache, is_cancelled)];
        if game.components[index].kind.is_listed() && !is_cancelled() {
            let deck = DeckTable::of(build.scope(), index, build.world());
            kinds.extend([
                wording::misspelt_values(&deck),
                wording::misspelt_words(&deck),
                wording::rewordings(&deck),
                wording::twins(&deck),
                balance::dominated(&deck),
                balance::cost_outliers(&deck),
                colour_only::of_deck(&deck, build),
            ]);
        }
        for mut findings in kinds {
            findings.retain(|finding| finding.card_ids.iter().any(|id| chosen.contains(id)));
            advice.extend(cut_short(findings, MOST_FINDINGS));
        }
    }
    advice
}
