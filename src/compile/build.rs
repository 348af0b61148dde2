//! What a compile gives, and the checks that every output of it must pass.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Request, Scopes};
use crate::card_id::CardId;
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::face::{Destination, FaceRenderer, Piece, PieceRenderer};
use crate::game::{ChosenCard, Game, Language, Scope, Selection};
use crate::sheet::Placement;
use crate::units::Mm;
use crate::world::World;
use crate::{limits, rules};

/// A game, the faces of its selected cards, and all that is wrong with them.
pub struct Build {
    /// What was asked for.
    pub request: Request,
    pub scopes: Scopes,
    /// The selected cards that the destination takes, those with no copies too.
    pub chosen: Vec<ChosenCard>,
    /// The chosen cards that have copies to make, in file order.
    pub pieces: Vec<Piece>,
    /// Makes further faces on demand, such as those of the cards that the rulebook shows.
    pub renderer: PieceRenderer,
    /// Allowed warnings are among them, until `report` leaves them out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Build {
    /// Chooses the cards, and makes their faces. `diagnostics` holds what has been found so far.
    pub(super) fn new(
        request: Request,
        scopes: Scopes,
        renderer: PieceRenderer,
        diagnostics: Diagnostics,
    ) -> Build {
        let plain = &scopes.plain;
        if let Some(language) = &scopes.printed.language {
            let components = request.selection.components(&plain.game);
            diagnostics.extend(rules::missing_translations(plain, &components, language));
        }
        let mut chosen = request.selection.choose(plain, &diagnostics);
        chosen.retain(|card| request.destination.takes(plain.component_of(card.id).kind));
        let pieces = renderer.pieces(&chosen, &diagnostics);
        Build { request, scopes, chosen, pieces, renderer, diagnostics: diagnostics.into_vec() }
    }

    /// The same selection in another language. The game's files and art are not read again, and
    /// its rules, which see only the plain fields, are not tested again.
    pub fn translated(&self, language: &Language) -> Build {
        let scopes = Scopes::in_language(Arc::clone(&self.scopes.plain), Some(language));
        let face_renderer = Arc::clone(&self.renderer.face_renderer);
        let renderer = PieceRenderer::new(face_renderer, Arc::clone(&scopes.printed));
        Build::new(self.request.clone(), scopes, renderer, Diagnostics::default())
    }

    /// Narrows the build to a reprint: these copies of these cards, and no rulebook unless the
    /// selection names it.
    pub fn keep_for_reprint(&mut self, copies: &HashMap<CardId, usize>) {
        let selection = &mut self.request.selection;
        selection.is_reprint = true;
        self.pieces.retain(|piece| copies.contains_key(&piece.id));
        for piece in &mut self.pieces {
            let scope = &self.scopes.plain;
            let asked_for = selection.copies_of(scope.card(piece.id), scope);
            piece.copies = asked_for.unwrap_or(copies[&piece.id]);
        }
    }

    pub fn game(&self) -> &Game {
        self.scopes.game()
    }

    /// The cards in the language that is printed.
    pub fn scope(&self) -> &Scope {
        &self.scopes.printed
    }

    pub fn selection(&self) -> &Selection {
        &self.request.selection
    }

    pub fn face_renderer(&self) -> &FaceRenderer {
        &self.renderer.face_renderer
    }

    pub fn world(&self) -> &World {
        &self.face_renderer().world
    }

    /// Fails if the request names a player count, language, component or field that the game
    /// lacks. That is the mistake of whoever asked, and no fault of the game.
    pub fn check_request(&self) -> Fallible<()> {
        self.scopes.check_overrides()?;
        self.selection().check(&self.scopes.plain)
    }

    /// Whether all art decodes. With `Request::defers_decoding`, this decodes whatever has not been
    /// drawn yet. A compile without it then says what is wrong, and where.
    pub fn has_sound_art(&self) -> bool {
        self.face_renderer().has_sound_art()
    }

    /// A report on this game, with the diagnostics of the build or of something made from it.
    /// The warnings that the game allows are left out.
    pub fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        let rules = self.game().rules.iter().map(|rule| rule.name.clone()).collect();
        Report::new(&self.request.name, rules, self.game().without_allowed(diagnostics))
    }

    /// The pieces that a kit or an export is to hold. If there are too many copies, that is an
    /// error and none are given.
    pub fn pieces_within_limit(&self, diagnostics: &Diagnostics) -> &[Piece] {
        let copies: usize = self.pieces.iter().map(|piece| piece.copies).sum();
        if copies > limits::PIECES {
            let message = format!("that would be more than {} pieces", limits::PIECES);
            let hint = "lower --copies, or print a part with --only or --where";
            diagnostics.push(Diagnostic::limit(message).at(&self.game().info.span).hint(hint));
            return &[];
        }
        &self.pieces
    }

    /// Reports a selection that holds no copy of anything, unless an earlier error explains that.
    pub fn check_not_empty(&self, diagnostics: &Diagnostics) {
        if self.chosen.iter().any(|card| card.copies > 0) || diagnostics.has_errors() {
            return;
        }
        let error = Diagnostic::new(Code::NothingToPrint, "there is nothing to print");
        diagnostics.push(error.at(&self.game().info.span).hint(self.hint_for_nothing()));
    }

    /// How to get something to print, when none of the chosen cards has a copy.
    fn hint_for_nothing(&self) -> &'static str {
        let selection = self.selection();
        // Unlike `chosen`, these include the kinds that the destination does not take.
        let selected = selection.choose(&self.scopes.plain, &Diagnostics::default());
        let has_other_kinds = selected.iter().any(|card| card.copies > 0);
        let is_row = |card: &ChosenCard| !self.scope().component_of(card.id).kind.is_printed();
        if has_other_kinds && selected.iter().all(is_row) {
            "a table is never printed: to print its rows, make it a deck"
        } else if has_other_kinds && self.request.destination == Destination::Shop {
            "these shops take only decks; for other pieces, use `--shop pdfx` or `export png --bleed 3mm`"
        } else if has_other_kinds {
            "a box is only printed on paper: use `build`"
        } else if !selection.only.is_empty() || selection.filter.is_some() {
            "widen --only or --where"
        } else {
            "give the game some cards that have copies"
        }
    }
}

/// Reports the first picture that would take too much memory to draw.
pub fn check_pixels<'a>(
    mut pictures: impl Iterator<Item = &'a Placement>,
    game: &Game,
    diagnostics: &Diagnostics,
) {
    let pixels = |length: Mm| length / Mm::INCH * f64::from(game.print.dpi);
    let is_too_large = |picture: &&Placement| {
        let window = pixels(picture.window.width) * pixels(picture.window.height);
        let largest_effect = picture.face.largest_effect() * pixels(Mm(1.0)).powi(2);
        window.max(largest_effect) > limits::DRAWN_PIXELS as f64
    };
    if let Some(picture) = pictures.find(is_too_large) {
        let message = format!(
            "at {} dpi, a picture of {} takes more than {} megapixels",
            game.print.dpi,
            picture.window.size(),
            limits::DRAWN_PIXELS / 1_000_000
        );
        diagnostics.push(
            Diagnostic::limit(message)
                .at(&game.info.span)
                .hint("lower `dpi`, or --dpi if you gave that"),
        );
    }
}
