//! Decks as print shops take them: pictures of an exact size, and a PDF with a card to a page.

use std::collections::HashMap;
use std::sync::Arc;

use clap::ValueEnum;
use resvg::tiny_skia::IntRect;

use super::catalogue::ExportComponent;
use super::pictures::{Picture, write_pngs};
use super::{Catalogue, Sink};
use crate::compile::check_pixels;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, csv_text, keyword};
use crate::face::Face;
use crate::game::Game;
use crate::kit::Kit;
use crate::paint::PixelGrid;
use crate::pdf;
use crate::sheet::{Page, PageItem, Placement, Rotation};
use crate::units::{Mm, Point, Size};

/// Upright cards, and the pixels that The Game Crafter wants for them.
const GAME_CRAFTER: [(Size, (u32, u32)); 11] = [
    (Size::mm(63.5, 88.9), (825, 1125)),
    (Size::mm(63.0, 88.0), (825, 1125)),
    (Size::mm(57.15, 88.9), (750, 1125)),
    (Size::mm(56.0, 87.0), (750, 1125)),
    (Size::mm(44.45, 63.5), (600, 825)),
    (Size::mm(69.85, 120.65), (900, 1500)),
    (Size::mm(63.5, 63.5), (825, 825)),
    (Size::mm(70.0, 70.0), (900, 900)),
    (Size::mm(88.9, 88.9), (1125, 1125)),
    (Size::mm(88.9, 139.7), (1125, 1725)),
    (Size::mm(50.8, 88.9), (675, 1125)),
];

/// The one size at MakePlayingCards that does not follow from its bleed.
const MAKE_PLAYING_CARDS: [(Size, (u32, u32)); 1] = [(Size::mm(63.0, 88.0), (816, 1110))];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Shop {
    /// PNG files for The Game Crafter
    #[value(alias = "tgc")]
    TheGameCrafter,
    /// PNG files for MakePlayingCards
    #[value(alias = "mpc")]
    MakePlayingCards,
    /// A PDF for each deck, with a card to a page
    Pdf,
}

impl Shop {
    /// The resolution at which the shops state their sizes.
    pub const STATED_DPI: u32 = 300;

    fn listed_canvas(self, card: Size) -> Option<(u32, u32)> {
        let is_near = |a: Mm, b: Mm| (a - b).abs() < Mm(0.1);
        let sizes: &[_] =
            if self == Shop::TheGameCrafter { &GAME_CRAFTER } else { &MAKE_PLAYING_CARDS };
        let card = card.portrait();
        let found = sizes
            .iter()
            .find(|(own, _)| is_near(own.width, card.width) && is_near(own.height, card.height));
        found.map(|(_, pixels)| *pixels)
    }

    /// The pixels of an upright card with its bleed.
    fn canvas(self, card: Size, dpi: u32) -> (u32, u32) {
        let both_sides = if self == Shop::TheGameCrafter { 75 } else { 72 };
        let (width, height) = self.listed_canvas(card).unwrap_or_else(|| {
            let (width, height) = PixelGrid::pixels(card.portrait(), Shop::STATED_DPI);
            (width + both_sides, height + both_sides)
        });
        ((width * dpi).div_ceil(Shop::STATED_DPI), (height * dpi).div_ceil(Shop::STATED_DPI))
    }

    /// The card in the middle of the canvas, never scaled. An odd pixel goes right or below.
    fn placement(self, face: &Arc<Face>, dpi: u32) -> Placement {
        let (narrow, long) = self.canvas(face.size, dpi);
        let (width, height) =
            if face.size.is_landscape() { (long, narrow) } else { (narrow, long) };
        let trim = PixelGrid::pixels(face.size, dpi);
        let before = |canvas: u32, trim: u32| -(canvas.saturating_sub(trim) as i32 / 2);
        let area = IntRect::from_xywh(before(width, trim.0), before(height, trim.1), width, height);
        let alone = Placement::alone(face, Mm::ZERO);
        let window = area.map_or(alone.window, |area| PixelGrid::new(face.size, dpi).area_of(area));
        Placement { window, ..alone }
    }
}

pub fn check_for_shops(
    catalogue: &Catalogue,
    shops: &[Shop],
    game: &Game,
    diagnostics: &Diagnostics,
) {
    if game.print.dpi < Shop::STATED_DPI {
        let message = format!(
            "shops print at {} dpi, and these files are {}",
            Shop::STATED_DPI,
            game.print.dpi
        );
        diagnostics.push(
            Diagnostic::new(Code::LowResolution, message)
                .at(&game.about.span)
                .hint("leave out --dpi"),
        );
    }
    for deck in &catalogue.components {
        let (shop, size) = (Shop::TheGameCrafter, deck.size());
        if shops.contains(&shop) && shop.listed_canvas(size).is_none() {
            let (width, height) = shop.canvas(size, game.print.dpi);
            let message =
                format!("`{}` is {size}, which is no size known at The Game Crafter", deck.name);
            diagnostics.push(
                Diagnostic::new(Code::ShopSize, message)
                    .at(&deck.span)
                    .note(format!("its pictures are {width} × {height} pixels"))
                    .hint(
                        "compare that with the shop's template, or leave the deck out with --only",
                    ),
            );
        }
        let largest = Placement::alone(&deck.pieces[0].front, deck.bleed);
        check_pixels(std::iter::once(&largest), game, diagnostics);
    }
}

/// A card that lies on its side is stood up, so that its back is upright when it is turned over.
fn turns(deck: &ExportComponent) -> (Rotation, Rotation) {
    if deck.size().is_landscape() {
        (Rotation::Right, Rotation::Left)
    } else {
        (Rotation::None, Rotation::None)
    }
}

/// Each card's back, if any card has one. Those without get a blank one.
fn backs(deck: &ExportComponent) -> Vec<Option<Arc<Face>>> {
    let blank = deck.has_backs().then(|| deck.blank_face());
    deck.pieces.iter().map(|item| item.back.clone().or_else(|| blank.clone())).collect()
}

/// Each card's back, and its file. A back that cards share is one file.
fn back_files(deck: &ExportComponent) -> Vec<Option<(Arc<Face>, String)>> {
    let (backs, folder, mut owners) = (backs(deck), &deck.file_name, HashMap::new());
    for (back, item) in backs.iter().flatten().zip(&deck.pieces) {
        owners.entry(back.digest).or_insert(&item.file_name);
    }
    let named = |back: Arc<Face>| {
        let owner = if owners.len() == 1 { folder } else { owners[&back.digest] };
        (back, format!("{folder}/backs/{owner}_back"))
    };
    backs.into_iter().map(|back| back.map(named)).collect()
}

fn pictures(catalogue: &Catalogue, shop: Shop, sink: &dyn Sink) -> Fallible<()> {
    let (folder, dpi) = (keyword(&shop), catalogue.print.dpi);
    let mut pictures = indexmap::IndexMap::new();
    let mut rows = vec![["deck", "name", "copies", "front", "back"].map(str::to_owned).to_vec()];
    for deck in &catalogue.components {
        let (front_turn, back_turn) = turns(deck);
        for (item, back) in deck.pieces.iter().zip(back_files(deck)) {
            let front = format!("{}/fronts/{}", deck.file_name, item.file_name);
            let behind = back.as_ref().map(|(face, name)| (face, name, back_turn));
            for (face, name, turn) in [(&item.front, &front, front_turn)].into_iter().chain(behind)
            {
                pictures.entry(name.clone()).or_insert_with(|| Picture {
                    file_name: format!("{folder}/{name}"),
                    title: &item.name,
                    placement: shop.placement(face, dpi),
                    turn,
                });
            }
            let back = back.map_or(String::new(), |(_, name)| name + ".png");
            rows.push(vec![
                deck.name.clone(),
                item.name.clone(),
                item.copies.to_string(),
                front + ".png",
                back,
            ]);
        }
    }
    write_pngs(&pictures.into_values().collect::<Vec<_>>(), dpi, sink)?;
    sink.put(&format!("{folder}/quantities.csv"), Ok(csv_text(rows).as_bytes()))
}

/// Every copy, front and then back.
fn pages(deck: &ExportComponent) -> Vec<Page> {
    let (front_turn, back_turn) = turns(deck);
    let trim = deck.size().portrait().at(Point::new(deck.bleed, deck.bleed));
    let page = |face: &Arc<Face>, turn: Rotation| Page {
        items: vec![PageItem::Picture(Placement::whole(face, trim, turn, deck.bleed))],
        trim: Some(trim),
        ..Page::new(trim.size().grown(deck.bleed), trim, String::new())
    };
    let mut pages = Vec::new();
    for (item, back) in deck.pieces.iter().zip(backs(deck)) {
        for _ in 0..item.copies {
            pages.push(page(&item.front, front_turn));
            pages.extend(back.as_ref().map(|back| page(back, back_turn)));
        }
    }
    pages
}

fn pdfs(catalogue: &Catalogue, sink: &dyn Sink) -> Fallible<()> {
    catalogue.components.iter().try_for_each(|deck| {
        let title = format!("{}: {}", catalogue.title, deck.name);
        let kit = Kit { title, pages: pages(deck), flip: None, pieces: 0 };
        let mut bytes = Vec::new();
        let written = pdf::write(&kit, &catalogue.print, sink, &mut bytes);
        sink.put(
            &format!("{}/{}.pdf", keyword(&Shop::Pdf), deck.file_name),
            written.map(|()| &bytes[..]),
        )
    })
}

pub fn shop(catalogue: &Catalogue, shops: &[Shop], sink: &dyn Sink) -> Fallible<()> {
    shops.iter().try_for_each(|shop| match shop {
        Shop::Pdf => pdfs(catalogue, sink),
        _ => pictures(catalogue, *shop, sink),
    })
}
