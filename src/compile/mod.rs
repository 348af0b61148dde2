//! The one path from a game's files to its pieces: `compile(&World, &Request)` gives a `Build`.
//!
//! A kit, an export, a comparison and the preview are each a function of a `Build`. An earlier
//! revision is the same call on another `World`. Nothing here prints or writes.

mod build;
mod scopes;
#[cfg(test)]
mod tests;
mod whole_die;

use std::collections::HashSet;
use std::sync::Arc;

pub use build::{Build, check_pixels};
pub use scopes::Scopes;
pub use whole_die::WholeDie;

use crate::card_id::CardId;
use crate::diag::report::Report;
use crate::diag::{Checked, Diagnostics};
use crate::face::{Destination, FaceCache, FaceRenderer, PieceRenderer};
use crate::game::{Scope, Selection};
use crate::load::Overrides;
use crate::text::FontBook;
use crate::world::World;
use crate::{load, paint, rules};

/// What to make of a game. The default is every piece, for paper, as the game's own files say.
#[derive(Clone, Default)]
pub struct Request {
    /// What reports call the game. It is also the title of a game that gives itself none.
    pub name: String,
    /// The language, player count and print settings that replace the game's own.
    pub overrides: Overrides,
    pub selection: Selection,
    pub destination: Destination,
    /// Also use the fonts that are installed on this computer.
    pub uses_system_fonts: bool,
    /// Leave the game's rules untested, as when only the cards' looks are compared.
    pub skips_rules: bool,
    /// Leave large art undecoded, because drawing the pieces will decode it anyway. Whoever draws
    /// them must then ask `Build::has_sound_art` before keeping the result.
    pub defers_decoding: bool,
    /// Leave the pieces in the rulebook's pictures undrawn, as when nobody will see its pages.
    pub skips_piece_pictures: bool,
    /// Faces from an earlier compile, to use again where nothing has changed.
    pub face_cache: Option<Arc<FaceCache>>,
}

/// Reads a game's cards, without testing its rules or making its faces.
///
/// The game may have errors. It fails only if nothing of it could be read.
pub fn read(world: &World, request: &Request) -> Result<Checked<Scopes>, Report> {
    let diagnostics = Diagnostics::default();
    match load::load(world, &request.name, &request.overrides, &diagnostics) {
        Some(game) => {
            let diagnostics = game.without_allowed(diagnostics.into_vec());
            Ok(Checked { output: Scopes::new(game), diagnostics })
        }
        None => Err(Report::new(&request.name, Vec::new(), diagnostics.into_vec())),
    }
}

/// Reads a game, tests its rules, and makes the faces of the selected cards.
///
/// The build may have errors, and a face that could not be made is blank. It fails only if
/// nothing of the game could be read.
pub fn compile(world: &World, request: &Request) -> Result<Build, Report> {
    let loaded = read(world, request)?;
    let scopes = loaded.output;
    let diagnostics = Diagnostics::from(loaded.diagnostics.as_slice());

    let fonts = FontBook::new(Some(world), request.uses_system_fonts, &diagnostics);
    let cache = request.face_cache.clone();
    let mut face_renderer = FaceRenderer::new(world.clone(), fonts, request.destination, cache);
    face_renderer.defers_decoding = request.defers_decoding;
    let renderer = PieceRenderer::new(Arc::new(face_renderer), Arc::clone(&scopes.printed));

    let mut breaks_rules = HashSet::new();
    if !request.skips_rules {
        breaks_rules = test_rules(&scopes.plain, &renderer, &diagnostics);
    }
    let mut build = Build::new(request.clone(), scopes, renderer, diagnostics);
    for piece in &mut build.pieces {
        piece.is_faulty |= breaks_rules.contains(&piece.id);
    }
    Ok(build)
}

/// Returns the cards that break a rule.
fn test_rules(
    plain: &Scope,
    renderer: &PieceRenderer,
    diagnostics: &Diagnostics,
) -> HashSet<CardId> {
    let looks_of_backs = |cards: &[CardId]| {
        let backs: Vec<_> = cards.iter().map(|card| renderer.back(*card)).collect();
        paint::tell_apart(&backs)
    };
    rules::check(plain, &looks_of_backs, diagnostics)
}
