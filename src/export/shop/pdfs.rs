//! The `pdf` files of `export shop`: a PDF for each deck, with a card to a page.

use std::sync::Arc;

use super::canvas::Shop;
use super::cards;
use crate::diag::{Fallible, keyword};
use crate::export::catalogue::{Catalogue, ExportComponent};
use crate::export::sink::Sink;
use crate::face::Face;
use crate::kit::{FileRole, Kit};
use crate::pdf;
use crate::sheet::{Page, PageItem, Placement, Rotation};
use crate::units::Point;

/// Writes `pdf/DECK.pdf` for each deck.
pub fn write(catalogue: &Catalogue, sink: &dyn Sink) -> Fallible<()> {
    let folder = keyword(&Shop::Pdf);
    for deck in catalogue.decks() {
        let title = format!("{}: {}", catalogue.title, deck.name);
        let kit =
            Kit { title, pages: pages(deck), flip: None, piece_count: 0, role: FileRole::Whole };
        let name = format!("{folder}/{}.pdf", deck.file_name);
        sink.put_with(&name, &|mut out| {
            pdf::write(&kit, &catalogue.print, catalogue.art_coding, sink, &mut out)
        })?;
    }
    Ok(())
}

/// A page for the front of every copy, each followed by one for its back if the deck has backs.
fn pages(deck: &ExportComponent) -> Vec<Page> {
    let rotations = cards::rotations(deck, Shop::Pdf);
    let backs = cards::backs(deck);
    let mut pages = Vec::new();
    for (index, piece) in deck.pieces.iter().enumerate() {
        for _ in 0..piece.copies {
            pages.push(page(deck, &piece.front, rotations.front));
            if let Some(back) = backs.get(index) {
                pages.push(page(deck, back, rotations.back));
            }
        }
    }
    pages
}

/// A page that is just large enough for one upright face and its bleed.
pub fn page(deck: &ExportComponent, face: &Arc<Face>, rotation: Rotation) -> Page {
    let trim = deck.size().portrait().at(Point::new(deck.bleed, deck.bleed));
    Page {
        items: vec![PageItem::Picture(Placement::whole(face, trim, rotation, deck.bleed))],
        trim: Some(trim),
        ..Page::new(trim.size().grown(deck.bleed), trim, String::new())
    }
}
