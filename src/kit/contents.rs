//! The kit's first page: what to print, cut and glue. It is written as Markdown, and set like the
//! rulebook.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::binding::{pages_per_sheet, text_sheets};
use super::book::Book;
use super::making::Making;
use crate::diag::markdown_escaped;
use crate::face::Face;
use crate::game::{OwnWord, OwnWords, Scope, Sides, TranslatedText};
use crate::sheet::{BatchSheets, Flip, Imposition, PaperSheet};
use crate::units::paper_name;

/// What the contents page describes.
pub struct Contents<'a> {
    pub scope: &'a Scope,
    pub words: &'a OwnWords,
    /// A sentence for each icon pack that the game uses.
    pub credits: Vec<String>,
    pub imposition: &'a Imposition<'a>,
    /// The sheets that `split` has put into a file of their own.
    pub one_sided: &'a Imposition<'a>,
    pub flip: Option<Flip>,
    /// How many sheets the rulebook takes. They lie between the contents and the pieces.
    pub rulebook_sheets: usize,
}

/// The page numbers of a file's sheets at these indexes, after `earlier` others: "3" or "3–6, 9".
fn page_numbers(sheets: &[usize], earlier: usize, flip: Option<Flip>) -> String {
    let pages_per_sheet = pages_per_sheet(flip);
    let numbers = |run: &[usize]| {
        let first = (earlier + run[0]) * pages_per_sheet + 1;
        let last = first + run.len() * pages_per_sheet - 1;
        if first == last { first.to_string() } else { format!("{first}–{last}") }
    };
    let runs = sheets.chunk_by(|sheet, next| sheet + 1 == *next);
    Vec::from_iter(runs.map(numbers)).join(", ")
}

/// The name of a stock, in which no line can break within a weight such as "200–300 g/m²".
fn with_whole_weights(stock: &str) -> String {
    stock.replace('–', "–\u{2060}").replace(" g/m", "\u{a0}g/\u{2060}m")
}

/// A line of a Markdown table. A cell may have Markdown's emphasis, but cannot end the row.
fn table_row(cells: &[&str]) -> String {
    let in_cell = |text: &&str| text.replace("\\|", "|").replace('|', "\\|").replace('\n', " ");
    format!("| {} |\n", Vec::from_iter(cells.iter().map(in_cell)).join(" | "))
}

impl Contents<'_> {
    /// The sheets of the contents. Its page numbers depend on its own length, so it is set again
    /// if it takes more than one sheet.
    pub fn sheets(&self, book: &Book) -> Vec<PaperSheet> {
        let parts: Vec<Arc<Face>> =
            self.parts().map(|it| it.batch.copies[0].front.clone()).collect();
        let set = |sheet_count| {
            text_sheets(book.contents(&self.markdown(sheet_count), &parts), self.flip)
        };
        let first_try = set(1);
        if first_try.len() <= 1 { first_try } else { set(first_try.len()) }
    }

    fn parts(&self) -> impl Iterator<Item = &BatchSheets<'_>> {
        self.imposition.batches.iter().chain(&self.one_sided.batches)
    }

    fn making(&self, placed: &BatchSheets) -> Making {
        Making::of(placed, &self.scope.game.components[placed.batch.component])
    }

    fn in_language(&self, text: &TranslatedText) -> Option<String> {
        text.in_language(self.scope.language.as_ref()).map(markdown_escaped)
    }

    fn stock(&self, placed: &BatchSheets) -> String {
        let own = self.in_language(&self.scope.game.components[placed.batch.component].stock);
        with_whole_weights(own.as_deref().unwrap_or(self.words.get(self.making(placed).stock)))
    }

    /// A list of the pages to print on each stock, if there are several. A sheet that is shared
    /// goes by the first part on it.
    fn stock_needed(&self, first_piece_sheet: usize) -> String {
        let plain = self.words.get(OwnWord::PlainPaper).to_owned();
        let mut by_stock = IndexMap::from([(plain, Vec::from_iter(0..first_piece_sheet))]);
        let mut counted = HashSet::new();
        for placed in &self.imposition.batches {
            for sheet in placed.sheets.iter().filter(|sheet| counted.insert(**sheet)) {
                by_stock.entry(self.stock(placed)).or_default().push(first_piece_sheet + sheet);
            }
        }
        if by_stock.len() == 1 {
            return String::new();
        }
        let mut items = String::new();
        for (stock, mut indexes) in by_stock {
            indexes.sort_unstable();
            let pages = page_numbers(&indexes, 0, self.flip);
            let sheets = self.words.sheets(indexes.len());
            let fillings =
                [("pages", &pages as _), ("sheets", &sheets as _), ("stock", &stock as _)];
            items += &format!("\n  - {}", self.words.fill(OwnWord::StockNeeded, &fillings));
        }
        items
    }

    fn is_booklet(&self) -> bool {
        self.scope.game.info.rulebook_settings.is_booklet && self.flip.is_some()
    }

    /// The text, on the assumption that it takes `contents_sheets` sheets itself.
    fn markdown(&self, contents_sheets: usize) -> String {
        let word = |word| self.words.get(word);
        let first_piece_sheet = contents_sheets + self.rulebook_sheets;
        let mut text = format!(
            "# {}\n\n{}\n\n## {}\n\n- {}{}\n- {}\n- {}\n\n## {}\n\n{}\n\n",
            markdown_escaped(&self.scope.game.info.name),
            self.subtitle(),
            word(OwnWord::Print),
            self.paper_needed(first_piece_sheet + self.imposition.sheets.len()),
            self.stock_needed(first_piece_sheet),
            word(OwnWord::TrueSize),
            word(OwnWord::Lines),
            word(OwnWord::Make),
            self.tools_needed(),
        );
        let [pages, part, pieces, stock, what_to_do] =
            [OwnWord::Pages, OwnWord::Part, OwnWord::Pieces, OwnWord::Stock, OwnWord::WhatToDo]
                .map(word);
        text += &table_row(&["", pages, part, pieces, stock, what_to_do]);
        text += "|:-:|--|--|--:|--|--|\n";
        text += &self.rulebook_row(contents_sheets);
        for (index, placed) in self.parts().enumerate() {
            let pages = if index < self.imposition.batches.len() {
                page_numbers(&placed.sheets, first_piece_sheet, self.flip)
            } else {
                let pages = page_numbers(&placed.sheets, 0, None);
                self.words.fill(OwnWord::InOtherFile, &[("pages", &pages)])
            };
            text += &self.part_row(index, placed, &pages);
        }
        if !self.credits.is_empty() {
            text += &format!("\n## {}\n", word(OwnWord::Credits));
        }
        for credit in &self.credits {
            text += &format!("\n{}\n", markdown_escaped(credit));
        }
        text
    }

    fn rulebook_row(&self, contents_sheets: usize) -> String {
        let word = |word| self.words.get(word);
        let sheets = Vec::from_iter(0..self.rulebook_sheets);
        table_row(&[
            "",
            &page_numbers(&sheets, contents_sheets, self.flip),
            &format!("**{}**", word(OwnWord::Rules)),
            "",
            &format!("{}<br>{}", self.words.sheets(sheets.len()), word(OwnWord::PlainPaper)),
            word(if self.is_booklet() { OwnWord::MakeBooklet } else { OwnWord::ReadRules }),
        ])
    }

    /// The row of the batch at this index among the parts.
    fn part_row(&self, index: usize, placed: &BatchSheets, pages: &str) -> String {
        let component = &self.scope.game.components[placed.batch.component];
        let making = self.making(placed);
        let steps = Vec::from_iter(making.steps.iter().map(|step| self.words.get(*step))).join(" ");
        table_row(&[
            &format!("![](part:{index} \"12mm\")"),
            pages,
            &format!("**{}**", markdown_escaped(placed.batch.title.trim())),
            &placed.batch.copies.len().to_string(),
            &format!("{}<br>{}", self.sheets_of(index, placed), self.stock(placed)),
            &self.in_language(&component.instruction).unwrap_or(steps),
        ])
    }

    /// How many sheets the batch at this index lies on, and whether others lie on them too.
    fn sheets_of(&self, index: usize, placed: &BatchSheets) -> String {
        let is_in_main_file = index < self.imposition.batches.len();
        let file = if is_in_main_file { self.imposition } else { self.one_sided };
        let shares =
            |other: &&BatchSheets| other.sheets.iter().any(|it| placed.sheets.contains(it));
        let sheets = self.words.sheets(placed.sheets.len());
        match file.batches.iter().filter(shares).count() {
            1 => sheets,
            _ => self.words.fill(OwnWord::Shared, &[("sheets", &sheets)]),
        }
    }

    /// Such as "A print-and-play kit · 2 to 4 players · version 1.0".
    fn subtitle(&self) -> String {
        let info = &self.scope.game.info;
        let players = match (info.chosen_players, &info.player_range) {
            (None, Some(range)) if range.start() < range.end() => Some(
                self.words
                    .fill(OwnWord::PlayerRange, &[("min", range.start()), ("max", range.end())]),
            ),
            _ => info.players().map(|count| self.words.players(count)),
        };
        let version = info.version.as_deref().map(markdown_escaped);
        let version =
            version.map(|version| self.words.fill(OwnWord::Version, &[("version", &version)]));
        let parts = [Some(self.words.get(OwnWord::Kit).to_owned()), players, version];
        Vec::from_iter(parts.into_iter().flatten()).join(" · ")
    }

    fn paper_needed(&self, sheet_count: usize) -> String {
        let print = &self.scope.game.print;
        let sides = self.words.get(match self.flip {
            Some(Flip::LongEdge) => OwnWord::LongEdge,
            Some(Flip::ShortEdge) => OwnWord::ShortEdge,
            None => OwnWord::OneSide,
        });
        let sheets = self.words.sheets(sheet_count);
        let paper = paper_name(print.paper);
        let fillings = [("sheets", &sheets as _), ("paper", &paper as _), ("sides", &sides as _)];
        let mut sentences = vec![self.words.fill(OwnWord::PaperNeeded, &fillings)];
        let mut copies = self.parts().flat_map(|placed| &placed.batch.copies);
        if print.sides == Sides::Front && copies.any(|copy| copy.back.is_some()) {
            sentences.push(self.words.get(OwnWord::FrontsOnly).to_owned());
        }
        if !self.one_sided.sheets.is_empty() {
            let sheets = self.words.sheets(self.one_sided.sheets.len());
            sentences.push(self.words.fill(OwnWord::OtherFile, &[("sheets", &sheets)]));
        }
        sentences.join(" ")
    }

    /// It is empty if nothing is to be made.
    fn tools_needed(&self) -> String {
        let stapler = self.is_booklet().then_some(OwnWord::Stapler);
        let tools: IndexSet<OwnWord> =
            self.parts().flat_map(|it| self.making(it).tools).chain(stapler).collect();
        let names = Vec::from_iter(tools.into_iter().map(|tool| self.words.get(tool))).join("; ");
        if names.is_empty() {
            names
        } else {
            self.words.fill(OwnWord::ToolsNeeded, &[("tools", &names)])
        }
    }
}
