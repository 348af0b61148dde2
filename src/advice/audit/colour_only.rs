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

const DPI: u32 = 100;
const MOST_PIXELS: u32 = 1000;
/// The most kinds of one field, and the most fields, that are compared.
const MOST_KINDS: usize = 12;
const MOST_FIELDS: usize = 8;
/// Colours that are this far apart in CIELAB are meant to differ.
const PLAIN_DIFFERENCE: f32 = 25.0;
/// Two pictures differ if this many pixels do, which is about a square millimetre.
const FEWEST_PIXELS: usize = 12;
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
    let goes_with_kind = |other: &&Column| {
        are_kinds_single
            || groups
                .values()
                .all(|cards| cards.iter().all(|card| other.cells[*card] == other.cells[cards[0]]))
    };
    let following: Vec<&Column> = deck.columns.iter().filter(goes_with_kind).collect();
    let base = &deck.cards[groups[0][0]].entry;
    let stand_in = |cards: &Vec<usize>| {
        let model = &deck.cards[cards[0]].entry;
        let mut entry = Entry { front: model.front.clone(), ..Entry::clone(base) };
        for field in following.iter().map(|column| column.field()) {
            entry.fields.shift_remove(field);
            entry
                .fields
                .extend(model.fields.get(field).map(|given| (field.to_owned(), given.clone())));
        }
        Arc::new(entry)
    };
    groups.values().map(stand_in).collect()
}

/// The front of each of these entries, if they were added to the deck.
fn fronts(deck: &DeckTable, added: Vec<Arc<Entry>>, build: &Build) -> Vec<Arc<Face>> {
    let own = &deck.component.entries;
    let chosen: Vec<ChosenCard> = (own.len()..own.len() + added.len())
        .map(|index| ChosenCard { id: CardId { component: deck.index, index }, copies: 1 })
        .collect();
    let game = Arc::new(deck.scope.game.with_entries(deck.index, [&own[..], &added].concat()));
    let scope = Arc::new(deck.scope.with_changed(&game, deck.index));
    let renderer = PieceRenderer::new(Arc::clone(&build.renderer.face_renderer), scope);
    renderer.pieces(&chosen, &Diagnostics::default()).into_iter().map(|piece| piece.front).collect()
}

/// Where two pictures that plainly differ look alike, in words.
fn merges(first: &FlatImage, second: &FlatImage) -> Vec<&'static str> {
    let pixels = first.pixmap().pixels().iter().zip(second.pixmap().pixels());
    let changed: Vec<_> = pixels
        .filter(|(own, other)| own != other)
        .map(|(own, other)| (Light::of(*own), Light::of(*other)))
        .collect();
    let differs = |vision, least: f32| {
        changed
            .iter()
            .filter(|(own, other)| own.difference(*other, vision) >= least)
            .nth(FEWEST_PIXELS)
            .is_some()
    };
    if !differs(Vision::Full, PLAIN_DIFFERENCE) {
        return Vec::new();
    }
    let mut places: Vec<&str> = VISIONS
        .iter()
        .filter(|(vision, least, _)| !differs(*vision, *least))
        .map(|it| it.2)
        .collect();
    places.dedup();
    places
}

fn of_column(deck: &DeckTable, column: &Column, faces: &[Arc<Face>]) -> Option<Diagnostic> {
    let words = |face: &Face| face.texts.iter().map(|text| text.words.clone()).collect::<Vec<_>>();
    let pairs = (0..faces.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let could_merge = |(first, second): &(usize, usize)| {
        faces[*first].digest != faces[*second].digest
            && words(&faces[*first]) == words(&faces[*second])
    };
    let pairs: Vec<(usize, usize)> = pairs.filter(could_merge).collect();
    pairs.first()?;
    let placements: Vec<Placement> =
        faces.iter().map(|face| Placement::alone(face, Mm::ZERO)).collect();
    let flattener = Flattener::new(
        placements.iter(),
        dpi_within(faces[0].size, DPI, MOST_PIXELS),
        PaintMode::Flat,
    );
    let pictures: Vec<FlatImage> =
        placements.iter().map(|it| flattener.draw(it)).collect::<Option<_>>()?;

    let groups = column.groups();
    let kinds: Vec<&String> = groups.keys().collect();
    let mut merged = Vec::new();
    let mut cards = Vec::new();
    for (first, second) in pairs {
        let places = merges(&pictures[first], &pictures[second]);
        if !places.is_empty() {
            merged.push(format!(
                "\"{}\" and \"{}\" look alike {}",
                kinds[first],
                kinds[second],
                places.join(" and ")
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

pub fn of_deck(deck: &DeckTable, build: &Build) -> Vec<Diagnostic> {
    let sorts_cards =
        |column: &&Column| !column.is_computed && (2..=MOST_KINDS).contains(&column.groups().len());
    let labels = deck.with_role(Role::Label).chain(deck.with_role(Role::Number));
    let mut columns: Vec<&Column> = Vec::new();
    for column in labels.filter(sorts_cards) {
        // A colour that goes with a kind sorts the cards alike, and would be reported twice.
        if columns.len() < MOST_FIELDS
            && columns.iter().all(|other| !other.groups().values().eq(column.groups().values()))
        {
            columns.push(column);
        }
    }
    if columns.is_empty() || !deck.component.kind.is_printed() {
        return Vec::new();
    }
    let faces =
        fronts(deck, columns.iter().flat_map(|column| stand_ins(deck, column)).collect(), build);
    let mut rest = &faces[..];
    let mut findings = Vec::new();
    for column in columns {
        let Some(own) = rest.split_off(..column.groups().len()) else { break };
        findings.extend(of_column(deck, column, own));
    }
    findings
}
