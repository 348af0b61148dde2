//! The kit's first page: what to print, cut and glue.

use std::fmt::Write;
use std::ops::Range;

use crate::diag::counted;
use crate::expr::markdown_escaped;
use crate::game::{Game, Sides};
use crate::sheet::{Batch, BatchSheets, Construction, Flip, PaperSheet};
use crate::units::paper_name;

pub struct Plan<'a> {
    pub game: &'a Game,
    pub batches: &'a [Batch<'a>],
    pub sections: &'a [BatchSheets],
    pub flip: Option<Flip>,
    pub rulebook_sheets: usize,
    pub piece_sheets: usize,
}

fn task(batch: &Batch, section: &BatchSheets) -> &'static str {
    match batch.stock {
        _ if section.is_folded => {
            "Fold each sheet on its dashes, glue it shut, and cut from the front."
        }
        Construction::Board(_) if section.is_tiled => {
            "Trim each tile's top and left at the marks, and glue it onto the strip that names it. Trim the rest."
        }
        Construction::Board(_) => "Trim at the marks.",
        Construction::Cards => "Cut between the marks, from the front.",
        Construction::Tokens => "Cut on the outlines.",
        Construction::Box(..) => {
            "Cut on the solid line, fold on the dashes, and glue the two tabs inside."
        }
    }
}

impl Plan<'_> {
    fn pages(&self, sheets: Range<usize>) -> String {
        let per_sheet = if self.flip.is_some() { 2 } else { 1 };
        match (sheets.start * per_sheet + 1, sheets.end * per_sheet) {
            (first, last) if first >= last => first.to_string(),
            (first, last) => format!("{first}–{last}"),
        }
    }

    fn markdown(&self, own_sheets: usize) -> String {
        let (about, print) = (&self.game.about, &self.game.print);
        let first_piece = own_sheets + self.rulebook_sheets;
        let players = match (about.chosen_players, &about.player_range) {
            (Some(count), _) => format!(" for {}", counted(count as usize, "player")),
            (None, Some(range)) if range.start() < range.end() => {
                format!(" for {} to {} players", range.start(), range.end())
            }
            (None, Some(range)) => format!(" for {}", counted(*range.end() as usize, "player")),
            (None, None) => String::new(),
        };
        let sides = match self.flip {
            Some(Flip::LongEdge) => "on **both sides**, flipped on the **long edge**",
            Some(Flip::ShortEdge) => "on **both sides**, flipped on the **short edge**",
            None if print.sides == Sides::Front
                && self
                    .batches
                    .iter()
                    .flat_map(|batch| &batch.slots)
                    .any(|slot| slot.back.is_some()) =>
            {
                "on **one side**; this file has the fronts only"
            }
            None => "on **one side**",
        };
        let version = about
            .version
            .as_ref()
            .map_or(String::new(), |version| format!(", version {}", markdown_escaped(version)));
        let mut text = format!(
            "# {}\n\nA print-and-play kit{players}{version}.\n\n## Print\n\n\
             - It takes **{}** of {} paper, printed {sides}.\n\
             - Print at **100%** or \"actual size\", never \"fit to page\". The ruler in each footer must measure 50 mm.\n\
             - Solid lines and the marks in the margins are for cutting. Dashed lines are for folding.\n\n\
             ## Cut and glue\n\n| Pages | Part | Pieces | What to do |\n|--|--|--|--|\n| {} | **Rules** | | Read them. |\n",
            markdown_escaped(&about.name),
            counted(first_piece + self.piece_sheets, "sheet"),
            paper_name(print.paper),
            self.pages(own_sheets..first_piece),
        );
        for section in self.sections {
            let batch = &self.batches[section.batch];
            let pages =
                self.pages(first_piece + section.sheets.start..first_piece + section.sheets.end);
            let mut name = batch.name.replace('_', " ");
            name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            let _ = writeln!(
                text,
                "| {pages} | **{}** | {} | {} |",
                markdown_escaped(&name),
                batch.slots.len(),
                task(batch, section)
            );
        }
        text
    }

    /// The page numbers depend on the list's own length, so it is set again if that was misjudged.
    pub fn sheets(&self, set: impl Fn(&str) -> Vec<PaperSheet>) -> Vec<PaperSheet> {
        let guess = set(&self.markdown(1));
        if guess.len() == 1 { guess } else { set(&self.markdown(guess.len())) }
    }
}
