//! Decks as print shops take them: pictures of an exact size, or a PDF with a card to a page.

mod canvas;
mod cards;
mod pdfs;
mod pdfx;
mod pngs;

pub use canvas::Shop;
pub use pdfx::PressSettings;

use indexmap::IndexSet;

use super::catalogue::{Catalogue, ExportComponent};
use super::sink::Sink;
use crate::compile::check_pixels;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::game::Game;
use crate::sheet::Placement;
use crate::units::Mm;

/// The bleed that print shops ask for: an eighth of an inch.
pub const BLEED: Mm = Mm(Mm::INCH.0 / 8.0);
/// A bleed that is this near to `BLEED` counts as the same.
const BLEED_TOLERANCE: Mm = Mm(0.01);

/// Writes a folder of files for each of the shops. Returns what the designer must know of them.
pub fn write(
    catalogue: &Catalogue,
    shops: &[Shop],
    press: Option<&PressSettings>,
    sink: &dyn Sink,
) -> Fallible<Vec<String>> {
    let mut notes = IndexSet::new();
    for shop in shops {
        match (shop, press) {
            (Shop::Pdf, _) => pdfs::write(catalogue, sink)?,
            (Shop::TheGameCrafter | Shop::MakePlayingCards, _) => {
                pngs::write(catalogue, *shop, sink)?
            }
            (Shop::Pdfx | Shop::DriveThruCards, Some(press)) => {
                notes.extend(pdfx::write(catalogue, *shop, press, sink)?);
            }
            (Shop::Pdfx | Shop::DriveThruCards, None) => {}
        }
    }
    Ok(Vec::from_iter(notes))
}

/// Reports what a shop may refuse, and cards that are too large to draw.
pub fn check(catalogue: &Catalogue, shops: &[Shop], game: &Game, diagnostics: &Diagnostics) {
    if game.print.dpi < Shop::STATED_DPI {
        diagnostics.push(low_resolution(game));
    }
    for deck in &catalogue.components {
        let is_for = |shop: Shop| shops.contains(&shop) && shop.takes(deck.kind);
        let has_shop_bleed = (deck.bleed - BLEED).abs() < BLEED_TOLERANCE;
        let is_as_stated = Shop::DriveThruCards.lists(deck.size()) && has_shop_bleed;
        if is_for(Shop::DriveThruCards) && !is_as_stated {
            diagnostics.push(unknown_at_drive_thru(deck));
        }
        if is_for(Shop::TheGameCrafter) && !Shop::TheGameCrafter.lists(deck.size()) {
            diagnostics.push(unknown_at_game_crafter(deck, game.print.dpi));
        }
        let fronts: Vec<Placement> =
            deck.pieces.iter().map(|piece| Placement::alone(&piece.front, deck.bleed)).collect();
        check_pixels(fronts.iter(), game, diagnostics);
    }
}

fn low_resolution(game: &Game) -> Diagnostic {
    let dpi = game.print.dpi;
    let message = format!("shops print at {} dpi, and these files are {dpi}", Shop::STATED_DPI);
    Diagnostic::new(Code::LowResolution, message).at(&game.info.span).hint("leave out --dpi")
}

fn unknown_at_drive_thru(deck: &ExportComponent) -> Diagnostic {
    let page = deck.size().portrait().grown(deck.bleed);
    let message =
        format!("`{}` has pages of {page}, which is no size known at DriveThruCards", deck.name);
    Diagnostic::new(Code::ShopSize, message)
        .at(&deck.span)
        .note("its poker cards have pages of 2.75 × 3.75 in, with 1/8 in of bleed")
        .hint("compare that with the shop's template, or leave the deck out with --only")
}

fn unknown_at_game_crafter(deck: &ExportComponent, dpi: u32) -> Diagnostic {
    let size = deck.size();
    let canvas = Shop::TheGameCrafter.canvas(size, dpi);
    let message = format!("`{}` is {size}, which is no size known at The Game Crafter", deck.name);
    Diagnostic::new(Code::ShopSize, message)
        .at(&deck.span)
        .note(format!("its pictures are {} × {} pixels", canvas.width, canvas.height))
        .hint("compare that with the shop's template, or leave the deck out with --only")
}
