//! The forms of export: what each asks of a compile, what it checks, and what it writes.

use super::catalogue::Catalogue;
use super::cut;
use super::pictures::{self, Background};
use super::shop::{self, PressSettings, Shop};
use super::sink::Sink;
use super::tabletop::{self, Address};
use crate::compile::{Build, Request};
use crate::diag::{Checked, Diagnostics, Fallible, listed};
use crate::face::Destination;
use crate::game::{Ink, Sides};
use crate::kit::CutterKit;
use crate::sheet::Machine;
use crate::units::Mm;

/// The bleed that hides how far a cutting machine strays.
const CUTTER_BLEED: Mm = Mm(1.0);

/// A form of export, with the choices that only it has.
pub enum Export {
    Png(Background),
    Svg(Background),
    /// For Tabletop Simulator. Without an address, it finds the pictures in the export's folder.
    Tabletop(Option<Address>),
    /// A folder of files for each of these print shops. The settings are there if any takes CMYK.
    Shops(Vec<Shop>, Option<PressSettings>),
    /// Sheets to print, and the files by which a machine cuts them.
    Cut(Machine),
}

impl Export {
    /// Sets the request's destination, and the print settings that the destination needs.
    ///
    /// A game's own settings are for the designer's printer, so a shop, a tabletop or a clear
    /// picture has its own in their place. A flag still wins, except that a tabletop never has bleed.
    pub fn adapt_request(&self, request: &mut Request) {
        let print = &mut request.overrides.print;
        match self {
            Export::Png(background) | Export::Svg(background) => {
                request.destination = Destination::Paper;
                if *background == Background::Clear {
                    print.bleed.get_or_insert(Mm::ZERO);
                }
            }
            Export::Tabletop(_) => {
                request.destination = Destination::Tabletop;
                print.ink.get_or_insert(Ink::Full);
                print.bleed = Some(Mm::ZERO);
            }
            Export::Cut(_) => {
                request.destination = Destination::Cutter;
                print.bleed.get_or_insert(CUTTER_BLEED);
            }
            Export::Shops(shops, _) => {
                let has_die_lines = shops.contains(&Shop::Pdfx);
                request.destination =
                    if has_die_lines { Destination::Press } else { Destination::Shop };
                print.ink.get_or_insert(Ink::Full);
                print.bleed.get_or_insert(shop::BLEED);
                print.dpi.get_or_insert(Shop::STATED_DPI);
                let is_vector = *print.vector.get_or_insert(false);
                // Shops refuse transparency, or flatten it their own way.
                print.flatten.get_or_insert(!is_vector);
            }
        }
    }

    /// Lists what is to be written, and checks that it can be.
    pub fn catalogue(&self, build: &Build) -> Checked<Catalogue> {
        let diagnostics = Diagnostics::from(build.diagnostics.as_slice());
        let mut catalogue = Catalogue::of(build, &diagnostics);
        let game = build.game();
        match self {
            Export::Png(_) | Export::Svg(_) => pictures::check(&catalogue, game, &diagnostics),
            Export::Cut(machine) => {
                catalogue.cutter_kit = Some(CutterKit::assemble(build, *machine, &diagnostics));
            }
            Export::Shops(shops, _) => shop::check(&catalogue, shops, game, &diagnostics),
            Export::Tabletop(_) => {}
        }
        diagnostics.into_checked(catalogue)
    }

    /// Draws and writes the files. A file that stands for the whole game is called `name`. Returns
    /// what the drawing has shown that the designer must know, a line each.
    pub fn write(
        &self,
        catalogue: &Catalogue,
        name: &str,
        sink: &dyn Sink,
    ) -> Fallible<Vec<String>> {
        match self {
            Export::Png(background) => pictures::write_pngs(catalogue, *background, sink)?,
            Export::Svg(background) => pictures::write_svgs(catalogue, *background, sink)?,
            Export::Shops(shops, press) => {
                return shop::write(catalogue, shops, press.as_ref(), sink);
            }
            Export::Cut(machine) => cut::write(catalogue, *machine, name, sink)?,
            Export::Tabletop(address) => {
                let address = address.clone().unwrap_or_else(|| Address::Folder(sink.folder()));
                tabletop::write(catalogue, name, &address, sink)?;
            }
        }
        Ok(Vec::new())
    }

    /// What the designer must know before handing the files on, a line each.
    pub fn caveats(&self, catalogue: &Catalogue, is_whole_game: bool) -> Vec<String> {
        const MOST_NAMED: usize = 12;
        let mut lines = Vec::new();
        if !catalogue.left_out.is_empty() {
            let left_out = listed(catalogue.left_out.iter().cloned(), MOST_NAMED);
            lines.push(format!("Left out: {left_out}. `export png` writes every piece."));
        }
        let has_backs =
            catalogue.cutter_kit.as_ref().is_some_and(|cutter| cutter.kit.flip.is_some());
        if matches!(self, Export::Cut(Machine::Cricut)) && has_backs {
            let cause = "A Cricut's program places the fronts itself";
            lines.push(format!("{cause}, so the PDF's backs will not lie behind them."));
        } else if has_backs && catalogue.print.sides == Sides::Fold {
            lines.push(
                "A folded sheet is too thick to cut, so backs are on the reverse.".to_owned(),
            );
        }
        if matches!(self, Export::Tabletop(_)) && !is_whole_game {
            lines.push("The saved object holds only the chosen pieces.".to_owned());
        }
        if matches!(self, Export::Tabletop(None)) {
            let advice = "host them, and give --base-url";
            lines.push(format!("Other players cannot see pictures on this computer: {advice}."));
        }
        lines
    }

    /// Whether files that an earlier export left in the folder could be taken for this one's.
    ///
    /// A designer may export a few pictures again on purpose, and keep the rest. But a shop's
    /// list must agree with the files beside it.
    pub fn warns_of_leftovers(&self, is_whole_game: bool) -> bool {
        is_whole_game || matches!(self, Export::Shops(..) | Export::Cut(_))
    }
}
