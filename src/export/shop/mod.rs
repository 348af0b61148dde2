//! Decks as print shops take them: pictures of an exact size, or a PDF with a card to a page.

mod canvas;
mod cards;
mod pdfs;
mod pngs;

pub use canvas::Shop;

use super::catalogue::{Catalogue, ExportComponent};
use super::sink::Sink;
use crate::compile::check_pixels;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible};
use crate::game::Game;
use crate::sheet::Placement;

/// Writes a folder of files for each of the shops.
pub fn write(catalogue: &Catalogue, shops: &[Shop], sink: &dyn Sink) -> Fallible<()> {
    for shop in shops {
        match shop {
            Shop::Pdf => pdfs::write(catalogue, sink)?,
            Shop::TheGameCrafter | Shop::MakePlayingCards => pngs::write(catalogue, *shop, sink)?,
        }
    }
    Ok(())
}

/// Reports what a shop may refuse, and cards that are too large to draw.
pub fn check(catalogue: &Catalogue, shops: &[Shop], game: &Game, diagnostics: &Diagnostics) {
    if game.print.dpi < Shop::STATED_DPI {
        diagnostics.push(low_resolution(game));
    }
    for deck in &catalogue.components {
        if shops.contains(&Shop::TheGameCrafter) && !Shop::TheGameCrafter.lists(deck.size()) {
            diagnostics.push(unknown_at_game_crafter(deck, game.print.dpi));
        }
        // A deck's cards are all of one size, so the first stands for the rest.
        let first_card = Placement::alone(&deck.pieces[0].front, deck.bleed);
        check_pixels(std::iter::once(&first_card), game, diagnostics);
    }
}

fn low_resolution(game: &Game) -> Diagnostic {
    let dpi = game.print.dpi;
    let message = format!("shops print at {} dpi, and these files are {dpi}", Shop::STATED_DPI);
    Diagnostic::new(Code::LowResolution, message).at(&game.info.span).hint("leave out --dpi")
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
