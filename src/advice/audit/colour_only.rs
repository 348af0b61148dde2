//! Finds kinds of card that only colour tells apart, and that then look alike to some players.
//!
//! One card is drawn once for each kind, with all else the same. Two kinds merge if their pictures
//! plainly differ in full colour, and nowhere differ enough to other eyes.

use std::sync::Arc;

use super::colour::{Light, Vision};
use crate::advice::columns::{Column, DeckTable, Role};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, listed};
use crate::face::{Face, PieceRenderer};
use crate::game::{ChosenCard, Entry};
use crate::paint::{FlatImage, Flattener, PaintMode, dpi_within};
use crate::sheet::Placement;
use crate::units::Mm;

/// Faces are compared at this resolution, unless a side would have more pixels than this.
const DPI: u32 = 100;
const MOST_PIXELS: u32 = 1000;
/// The most kinds of one field, and the most fields, that are compared.
const MOST_KINDS: usize = 12;
const MOST_FIELDS: usize = 8;
/// Colours that are this far apart in CIELAB are meant to differ.
const PLAIN_DIFFERENCE: f32 = 25.0;
/// Two pictures differ if more than this many pixels do, which is about a square millimetre.
const STRAY_PIXELS: usize = 12;
/// For each vision, how far apart colours must be for a player to tell them at a glance.
const VISIONS: [(Vision, f32, &str); 3] = [
    (Vision::Deuteranopia, 16.0, "to colour-blind players"),
    (Vision::Protanopia, 16.0, "to colour-blind players"),
    (Vision::Grey, 8.0, "in a grey print"),
];

/// The first card of the deck as it would be if it were of each kind. It takes from a card of that
/// kind every field that goes with the kind, such as its symbol.
fn stand_ins(deck: &DeckTable, column: &Column) -> Vec<Arc<Entry>> {
    let groups = column.groups();
    // Where most kinds have one card, whatever that card shows tells its kind.
    let are_kinds_single = groups.len() * 2 > deck.cards.len();
    let is_same_within = |other: &Column, cards: &[usize]| {
        cards.iter().all(|card| other.cells[*card] == other.cells[cards[0]])
    };
    let goes_with_kind = |other: &&Column| {
        are_kinds_single || groups.values().all(|cards| is_same_within(other, cards))
    };
    let following: Vec<&Column> = deck.columns.iter().filter(goes_with_kind).collect();
    let base = &deck.cards[groups[0][0]].entry;
    let stand_in = |cards: &Vec<usize>| {
        let model = &deck.cards[cards[0]].entry;
        let mut entry = Entry { front: model.front.clone(), ..Entry::clone(base) };
        for field in following.iter().map(|column| column.field()) {
            entry.fields.shift_remove(field);
            if let Some(given) = model.fields.get(field) {
                entry.fields.insert(field.to_owned(), given.clone());
            }
        }
        Arc::new(entry)
    };
    groups.values().map(stand_in).collect()
}

/// The front of each of these entries, if they were added to the deck.
fn fronts(deck: &DeckTable, added: Vec<Arc<Entry>>, build: &Build) -> Vec<Arc<Face>> {
    let existing = &deck.component.entries;
    let chosen: Vec<ChosenCard> = (existing.len()..existing.len() + added.len())
        .map(|index| ChosenCard { id: CardId { component: deck.index, index }, copies: 1 })
        .collect();
    let entries = [&existing[..], &added].concat();
    let game = Arc::new(deck.scope.game.with_entries(deck.index, entries));
    let scope = Arc::new(deck.scope.with_changed(&game, deck.index));
    let renderer = PieceRenderer::new(Arc::clone(&build.renderer.face_renderer), scope);
    renderer.pieces(&chosen, &Diagnostics::default()).into_iter().map(|piece| piece.front).collect()
}

/// To whom or where two pictures that plainly differ look alike, such as "in a grey print".
fn where_alike(first: &FlatImage, second: &FlatImage) -> Vec<&'static str> {
    let pixels = first.pixmap().pixels().iter().zip(second.pixmap().pixels());
    let changed: Vec<_> = pixels
        .filter(|(first, second)| first != second)
        .map(|(first, second)| (Light::of(*first), Light::of(*second)))
        .collect();
    let differs = |vision, least: f32| {
        let mut far_apart =
            changed.iter().filter(|(first, second)| first.difference(*second, vision) >= least);
        far_apart.nth(STRAY_PIXELS).is_some()
    };
    if !differs(Vision::Full, PLAIN_DIFFERENCE) {
        return Vec::new();
    }
    let mut phrases = Vec::new();
    for (vision, least, phrase) in VISIONS {
        if !differs(vision, least) {
            phrases.push(phrase);
        }
    }
    phrases.dedup();
    phrases
}

/// The indexes of each two faces that differ, though not in their words.
fn pairs_with_same_words(faces: &[Arc<Face>]) -> Vec<(usize, usize)> {
    let words = |face: &Face| face.texts.iter().map(|text| text.words.clone()).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for (second, later) in faces.iter().enumerate() {
        for (first, earlier) in faces[..second].iter().enumerate() {
            if earlier.digest != later.digest && words(earlier) == words(later) {
                pairs.push((first, second));
            }
        }
    }
    pairs
}

fn pictures_of(faces: &[Arc<Face>]) -> Option<Vec<FlatImage>> {
    let placements: Vec<Placement> =
        faces.iter().map(|face| Placement::alone(face, Mm::ZERO)).collect();
    let dpi = dpi_within(faces[0].size, DPI, MOST_PIXELS);
    let flattener = Flattener::new(placements.iter(), dpi, PaintMode::Flat);
    placements.iter().map(|placement| flattener.draw(placement)).collect()
}

/// The finding about a column, if any of its kinds merge. `faces` has a front for each kind.
fn of_column(deck: &DeckTable, column: &Column, faces: &[Arc<Face>]) -> Option<Diagnostic> {
    let pairs = pairs_with_same_words(faces);
    if pairs.is_empty() {
        return None;
    }
    let pictures = pictures_of(faces)?;

    let groups = column.groups();
    let kinds: Vec<&String> = groups.keys().collect();
    let mut merged = Vec::new();
    let mut cards = Vec::new();
    for (first, second) in pairs {
        let phrases = where_alike(&pictures[first], &pictures[second]);
        if !phrases.is_empty() {
            let phrases = phrases.join(" and ");
            merged.push(format!(
                "\"{}\" and \"{}\" look alike {phrases}",
                kinds[first], kinds[second]
            ));
            cards.extend([groups[second][0], groups[first][0]]);
        }
    }
    let message = format!(
        "only colour shows `{}` in `{}`, and {}",
        column.name(),
        deck.component.name,
        merged.first()?
    );
    let mut finding = Diagnostic::new(Code::ColourOnly, message)
        .at(deck.span_of(cards[0], column))
        .hint("give each kind a symbol or a word too, or make one colour much darker");
    if merged.len() > 1 {
        finding = finding.note(listed(merged.split_off(1), MOST_KINDS));
    }
    finding.card_ids = cards.iter().map(|card| deck.cards[*card].id).collect();
    Some(finding)
}

/// The columns that sort the cards into a few kinds, each in a way of its own.
fn kind_columns<'a>(deck: &'a DeckTable) -> Vec<&'a Column> {
    let sorts_cards =
        |column: &&Column| !column.is_computed && (2..=MOST_KINDS).contains(&column.groups().len());
    let candidates = deck.with_role(Role::Label).chain(deck.with_role(Role::Number));
    let mut columns: Vec<&Column> = Vec::new();
    for column in candidates.filter(sorts_cards) {
        // A colour that goes with a kind sorts the cards alike, and would be reported twice.
        let sorts_alike = |other: &&Column| other.groups().values().eq(column.groups().values());
        if columns.len() < MOST_FIELDS && !columns.iter().any(sorts_alike) {
            columns.push(column);
        }
    }
    columns
}

/// A finding for each field of a deck that has kinds which only colour tells apart.
pub fn of_deck(deck: &DeckTable, build: &Build) -> Vec<Diagnostic> {
    let columns = kind_columns(deck);
    if columns.is_empty() || !deck.component.kind.is_printed() {
        return Vec::new();
    }
    let entries = columns.iter().flat_map(|column| stand_ins(deck, column)).collect();
    let faces = fronts(deck, entries, build);
    let mut rest = &faces[..];
    let mut findings = Vec::new();
    for column in columns {
        let Some(column_faces) = rest.split_off(..column.groups().len()) else { break };
        findings.extend(of_column(deck, column, column_faces));
    }
    findings
}
