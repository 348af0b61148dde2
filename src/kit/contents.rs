//! The kit's first page: what to print, cut and glue. It is written as Markdown, and set like the
//! rulebook.

use std::ops::Range;

use super::binding::{pages_per_sheet, text_sheets};
use super::book::Book;
use crate::diag::counted;
use crate::diag::markdown_escaped;
use crate::game::{Game, Sides};
use crate::sheet::{
    Batch, BatchSheets, Construction, Flip, Imposition, Net, PaperSheet, PrintedFaces,
};
use crate::units::paper_name;

/// What the contents page describes.
pub struct Contents<'a> {
    pub game: &'a Game,
    /// A sentence for each icon pack that the game uses.
    pub credits: Vec<String>,
    /// Every batch, also those that could not be laid out.
    pub batches: &'a [Batch<'a>],
    pub imposition: &'a Imposition<'a>,
    /// The sheets that `split` has put into a file of their own.
    pub one_sided: &'a Imposition<'a>,
    pub flip: Option<Flip>,
    /// How many sheets the rulebook takes. They lie between the contents and the pieces.
    pub rulebook_sheets: usize,
}

/// How to make a batch's pieces out of its sheets.
fn instruction(placed: &BatchSheets) -> &'static str {
    if placed.batch.faces == PrintedFaces::Folded {
        return "Fold each sheet on its dashes, glue it shut, and cut from the front.";
    }
    match placed.batch.construction {
        Construction::Cards => "Cut between the marks, from the front.",
        Construction::Tokens => "Cut on the outlines.",
        Construction::Board { .. } if placed.is_tiled => {
            "Trim each tile's top and left at the marks, and glue it onto the strip that names it. \
             Trim the rest."
        }
        Construction::Board { .. } => "Trim at the marks.",
        Construction::Net(Net::Standee) => {
            "Cut on the solid line. Fold at the head, glue the halves together, and splay the feet."
        }
        Construction::Net(Net::Die { .. }) => {
            "Cut on the solid line, fold on the dashes, and glue each tab behind the face that it meets."
        }
        Construction::Net(Net::BoxHalf { .. }) => {
            "Cut on the solid line, fold on the dashes, and glue the four tabs inside."
        }
        Construction::Net(Net::TuckBox { .. }) => {
            "Cut on the solid line, fold on the dashes, and glue the two tabs inside."
        }
    }
}

/// A component's name for people: "event_cards" becomes "Event cards".
fn display_name(name: &str) -> String {
    let mut name = name.replace('_', " ");
    if let Some(initial) = name.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    name
}

fn table_row(placed: &BatchSheets, pages: &str) -> String {
    let name = markdown_escaped(&display_name(&placed.batch.name));
    let count = placed.batch.copies.len();
    format!("| {pages} | **{name}** | {count} | {} |\n", instruction(placed))
}

/// The page numbers of a file's sheets at these indexes, such as "3" or "3–6".
fn page_numbers(sheets: Range<usize>, flip: Option<Flip>) -> String {
    let pages_per_sheet = pages_per_sheet(flip);
    let first = sheets.start * pages_per_sheet + 1;
    let last = sheets.end * pages_per_sheet;
    if first >= last { first.to_string() } else { format!("{first}–{last}") }
}

/// The same for sheets that need not follow one another, and that come after `earlier` others.
fn page_list(sheets: &[usize], earlier: usize, flip: Option<Flip>) -> String {
    let runs = sheets.chunk_by(|sheet, next| sheet + 1 == *next);
    let numbers =
        |run: &[usize]| page_numbers(earlier + run[0]..earlier + run[0] + run.len(), flip);
    Vec::from_iter(runs.map(numbers)).join(", ")
}

impl Contents<'_> {
    /// The sheets of the contents. Its page numbers depend on its own length, so it is set again
    /// if it takes more than one sheet.
    pub fn sheets(&self, book: &Book) -> Vec<PaperSheet> {
        let set = |sheet_count| text_sheets(book.contents(&self.markdown(sheet_count)), self.flip);
        let first_try = set(1);
        if first_try.len() == 1 { first_try } else { set(first_try.len()) }
    }

    /// The text, on the assumption that it takes `contents_sheets` sheets itself.
    fn markdown(&self, contents_sheets: usize) -> String {
        let first_piece_sheet = contents_sheets + self.rulebook_sheets;
        let name = markdown_escaped(&self.game.info.name);
        let players = self.players_phrase();
        let version = self.version_phrase();
        let sheets = counted(first_piece_sheet + self.imposition.sheets.len(), "sheet");
        let paper = paper_name(self.game.print.paper);
        let sides = self.sides_phrase();
        let other_file = match self.one_sided.sheets.len() {
            0 => String::new(),
            count => format!(" The one-sided file takes **{}** more.", counted(count, "sheet")),
        };
        let rulebook_pages = page_numbers(contents_sheets..first_piece_sheet, self.flip);
        let mut text = format!(
            "# {name}\n\n\
             A print-and-play kit{players}{version}.\n\n\
             ## Print\n\n\
             - It takes **{sheets}** of {paper} paper, printed {sides}.{other_file}\n\
             - Print at **100%** or \"actual size\", never \"fit to page\". \
               The ruler in each footer must measure 50 mm.\n\
             - Solid lines and the marks in the margins are for cutting. \
               Dashed lines are for folding.\n\n\
             ## Cut and glue\n\n\
             | Pages | Part | Pieces | What to do |\n\
             |--|--|--|--|\n\
             | {rulebook_pages} | **Rules** | | Read them. |\n"
        );
        for placed in &self.imposition.batches {
            text += &table_row(placed, &page_list(&placed.sheets, first_piece_sheet, self.flip));
        }
        for placed in &self.one_sided.batches {
            let pages = page_list(&placed.sheets, 0, None);
            text += &table_row(placed, &format!("one-sided {pages}"));
        }
        if !self.credits.is_empty() {
            text += "\n## Credits\n";
        }
        for credit in &self.credits {
            text += &format!("\n{}\n", markdown_escaped(credit));
        }
        text
    }

    fn players_phrase(&self) -> String {
        let info = &self.game.info;
        match (info.chosen_players, &info.player_range) {
            (Some(count), _) => format!(" for {}", counted(count as usize, "player")),
            (None, Some(range)) if range.start() < range.end() => {
                format!(" for {} to {} players", range.start(), range.end())
            }
            (None, Some(range)) => format!(" for {}", counted(*range.end() as usize, "player")),
            (None, None) => String::new(),
        }
    }

    fn version_phrase(&self) -> String {
        match &self.game.info.version {
            Some(version) => format!(", version {}", markdown_escaped(version)),
            None => String::new(),
        }
    }

    fn sides_phrase(&self) -> &'static str {
        match self.flip {
            Some(Flip::LongEdge) => "on **both sides**, flipped on the **long edge**",
            Some(Flip::ShortEdge) => "on **both sides**, flipped on the **short edge**",
            None if self.leaves_out_backs() => "on **one side**; this file has the fronts only",
            None => "on **one side**",
        }
    }

    fn leaves_out_backs(&self) -> bool {
        let mut copies = self.batches.iter().flat_map(|batch| &batch.copies);
        self.game.print.sides == Sides::Front && copies.any(|copy| copy.back.is_some())
    }
}
