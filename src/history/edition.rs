//! A game's cards at one time: now, at a git revision, or as they were last printed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::excerpt;
use crate::expr::{Value, value};
use crate::face::{Face, Piece};
use crate::game::{Card, Entry};
use crate::kit::rulebook_digest;
use crate::memo::Digest;
use crate::paint;

/// The most characters of a card's title.
pub const LONGEST_TITLE: usize = 80;

/// A card, as it is in one edition.
#[derive(Clone)]
pub struct EditionCard {
    /// The name of its component.
    pub component: String,
    /// Its name in the plain language, so that a new translation leaves it the same card.
    pub name: Option<String>,
    /// Its fields in the language of the edition.
    pub fields: Value,
    /// Its fields before translation, if the edition is a translation.
    pub original: Option<Value>,
    pub copies: usize,
    /// Equal for cards that print alike. `None` if it has no copies, or the build did not select it.
    pub look: Option<Digest>,
    /// Equal for cards that are made from the same things. See `Piece::inputs`.
    pub inputs: Option<Digest>,
    /// The faces to draw, if `look` has not been computed yet.
    pub faces: Vec<Arc<Face>>,
    /// Where it lies on the net of a die or a standee. It prints anew if that changes.
    pub place: Option<Digest>,
    /// Its id in the build, if the build selected it. A print record has none.
    pub chosen_id: Option<CardId>,
}

impl EditionCard {
    fn of(build: &Build, card: &Card, piece: Option<&Piece>, is_chosen: bool) -> EditionCard {
        let scope = build.scope();
        let component = scope.component_of(card.id);
        let name = if component.kind.is_listed() {
            Entry::name_in(&card.entry.values())
        } else {
            Some(card.entry.label.clone())
        };
        let place = component.folded_die().map(|_| {
            let first = scope.die_faces(card.id.component).position(|face| face.id == card.id);
            Digest::of_bytes(format!("{} {}", first.unwrap_or(0), card.copies).as_bytes())
        });
        let place = place.or(component.is_standee.then(|| Digest::of_bytes(b"standee")));
        let inputs = piece.and_then(|piece| piece.inputs);
        EditionCard {
            place,
            component: component.name.clone(),
            name,
            fields: scope.fields(card),
            original: scope.language.is_some().then(|| card.entry.values()),
            copies: scope.printed_copies(card),
            look: None,
            inputs: inputs
                .map(|inputs| place.map_or(inputs, |place| Digest::of_parts(&[inputs, place]))),
            faces: piece.into_iter().flat_map(Piece::faces).cloned().collect(),
            chosen_id: is_chosen.then_some(card.id),
        }
    }

    /// Its fields before any translation.
    pub fn plain_fields(&self) -> &Value {
        self.original.as_ref().unwrap_or(&self.fields)
    }

    /// What to call the card. One with no name is known by its fields, or else by its component.
    pub fn title(&self) -> String {
        let description = || Some(value::text(&self.fields)).filter(|text| !text.is_empty());
        let title = Entry::name_in(&self.fields)
            .or_else(|| self.name.clone())
            .or_else(description)
            .unwrap_or_else(|| self.component.clone());
        excerpt(&title, LONGEST_TITLE)
    }
}

/// Every card of a game at one time, and its rulebook.
#[derive(Default)]
pub struct Edition {
    pub cards: Vec<EditionCard>,
    /// A digest of the rulebook's text, if there is a rulebook.
    pub rulebook: Option<Digest>,
}

impl Edition {
    /// Only the build's pieces have faces, and so only they will have a look.
    pub fn of(build: &Build) -> Edition {
        let chosen: HashSet<CardId> = build.chosen.iter().map(|card| card.id).collect();
        let pieces: HashMap<CardId, &Piece> =
            build.pieces.iter().map(|piece| (piece.id, piece)).collect();
        let mut cards = Vec::new();
        for card in build.scope().all_cards() {
            let piece = pieces.get(&card.id).copied();
            cards.push(EditionCard::of(build, card, piece, chosen.contains(&card.id)));
        }
        Edition { cards, rulebook: rulebook_digest(build) }
    }

    fn faces(&self) -> impl Iterator<Item = &Arc<Face>> {
        self.cards.iter().flat_map(|card| &card.faces)
    }
}

/// Gives its look to each card that has faces.
pub fn compute_looks(old: &mut Edition, new: &mut Edition) {
    // A face that both editions have need not be drawn: its own digest serves as its look.
    let old_faces: HashSet<Digest> = old.faces().map(|face| face.digest).collect();
    let new_faces: HashSet<Digest> = new.faces().map(|face| face.digest).collect();
    let is_shared =
        |face: &Arc<Face>| old_faces.contains(&face.digest) && new_faces.contains(&face.digest);
    let looks = paint::looks(old.faces().chain(new.faces()).filter(|face| !is_shared(face)));

    for card in old.cards.iter_mut().chain(&mut new.cards) {
        let mut face_looks: Vec<Digest> = std::mem::take(&mut card.faces)
            .iter()
            .map(|face| looks.get(&face.digest).copied().unwrap_or(face.digest))
            .collect();
        if !face_looks.is_empty() {
            face_looks.extend(card.place);
            card.look = Some(Digest::of_parts(&face_looks));
        }
    }
}
