//! A shop's PNG files, and the `quantities.csv` that says how many of each card to order.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::canvas::Shop;
use super::cards;
use crate::diag::{Fallible, csv_text, keyword};
use crate::export::catalogue::{Catalogue, ExportComponent};
use crate::export::pictures::{FaceFile, write_as_png};
use crate::export::sink::Sink;
use crate::face::Face;
use crate::sheet::Rotation;

const COLUMNS: [&str; 5] = ["deck", "name", "copies", "front", "back"];

/// Writes the fronts and backs of every deck, and the list of them, into the shop's folder.
pub fn write(catalogue: &Catalogue, shop: Shop, sink: &dyn Sink) -> Fallible<()> {
    let folder = keyword(&shop);
    let dpi = catalogue.print.dpi;
    let mut files = IndexMap::<String, FaceFile>::new();
    // Notes a file unless an earlier card shares it, and returns its path as the list gives it.
    let mut add_file = |name: &str, title, face: &Arc<Face>, rotation: Rotation| {
        files.entry(name.to_owned()).or_insert_with(|| FaceFile {
            name: format!("{folder}/{name}"),
            title,
            placement: shop.placement(face, dpi),
            rotation,
        });
        format!("{name}.png")
    };

    let mut rows = vec![COLUMNS.map(str::to_owned).to_vec()];
    for deck in catalogue.decks() {
        let rotations = cards::rotations(deck, shop);
        let backs = cards::backs(deck);
        let back_names = back_names(deck, &backs);
        for (index, piece) in deck.pieces.iter().enumerate() {
            let title = piece.name.as_str();
            let front_name = format!("{}/fronts/{}", deck.file_name, piece.file_name);
            let front = add_file(&front_name, title, &piece.front, rotations.front);
            let back = match backs.get(index) {
                Some(back) => add_file(&back_names[index], title, back, rotations.back),
                None => String::new(),
            };
            let copies = piece.copies.to_string();
            rows.push(vec![deck.name.clone(), piece.name.clone(), copies, front, back]);
        }
    }

    let files: Vec<FaceFile> = files.into_values().collect();
    write_as_png(&files, dpi, sink)?;
    sink.put(&format!("{folder}/quantities.csv"), csv_text(rows).as_bytes())
}

/// The file of each card's back, without an extension. A back that several cards share is one
/// file, which is named after the first of them, or after the deck if all of them share it.
fn back_names(deck: &ExportComponent, backs: &[Arc<Face>]) -> Vec<String> {
    let mut first_cards = HashMap::new();
    for (back, piece) in backs.iter().zip(&deck.pieces) {
        first_cards.entry(back.digest).or_insert(&piece.file_name);
    }
    let has_one_back = first_cards.len() == 1;
    let mut names = Vec::new();
    for back in backs {
        let stem = if has_one_back { &deck.file_name } else { first_cards[&back.digest] };
        names.push(format!("{}/backs/{stem}_back", deck.file_name));
    }
    names
}
