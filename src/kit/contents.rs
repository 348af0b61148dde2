//! The kit's first page: what to print, cut and glue. It is written as Markdown, and set like the
//! rulebook.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::binding::{pages_per_sheet, text_sheets};
use super::book::Book;
use super::instructions::Instructions;
use crate::diag::markdown_escaped;
use crate::face::Face;
use crate::game::{OwnWord, OwnWords, Scope, Sides, TranslatedText};
use crate::sheet::{BatchSheets, Flip, Imposition, PaperSheet};
use crate::units::paper_name;

/// What the contents page describes.
pub struct ContentsPage<'a> {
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

impl ContentsPage<'_> {
    /// The sheets of the contents. Its page numbers depend on its own length, so it is set again
    /// if it takes more than one sheet.
    pub fn sheets(&self, book: &Book) -> Vec<PaperSheet> {
        let parts: Vec<Arc<Face>> =
            self.parts().map(|placed| placed.batch.copies[0].front.clone()).collect();
        let set = |sheet_count| {
            text_sheets(book.contents(&self.markdown(sheet_count), &parts), self.flip)
        };
        let first_try = set(1);
        if first_try.len() <= 1 { first_try } else { set(first_try.len()) }
    }

    /// The batches that the table lists: those of the main file, and then those of the other.
    fn parts(&self) -> impl Iterator<Item = &BatchSheets<'_>> {
        self.imposition.batches.iter().chain(&self.one_sided.batches)
    }

    fn instructions(&self, placed: &BatchSheets) -> Instructions {
        Instructions::of(placed, &self.scope.game.components[placed.batch.component])
    }

    fn in_language(&self, text: &TranslatedText) -> Option<String> {
        text.in_language(self.scope.language.as_ref()).map(markdown_escaped)
    }

    fn stock(&self, placed: &BatchSheets) -> String {
        let component = &self.scope.game.components[placed.batch.component];
        let stated = self.in_language(&component.stock);
        let usual = self.words.get(self.instructions(placed).stock);
        with_whole_weights(stated.as_deref().unwrap_or(usual))
    }

    /// A list of the pages to print on each stock, if there are several. A sheet that is shared
    /// goes by the first part on it.
    fn stock_needed(&self, first_piece_sheet: usize) -> String {
        let plain = self.words.get(OwnWord::PlainPaper).to_owned();
        let mut by_stock = IndexMap::from([(plain, Vec::from_iter(0..first_piece_sheet))]);
        let mut counted = HashSet::new();
        for placed in &self.imposition.batches {
            for sheet in &placed.sheets {
                if counted.insert(*sheet) {
                    by_stock.entry(self.stock(placed)).or_default().push(first_piece_sheet + sheet);
                }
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
        let sheet_count = first_piece_sheet + self.imposition.sheets.len();
        let mut text = format!("# {}\n\n", markdown_escaped(&self.scope.game.info.name));
        text += &format!("{}\n\n", self.subtitle());

        text += &format!("## {}\n\n", word(OwnWord::Print));
        text += &format!("- {}", self.paper_needed(sheet_count));
        text += &format!("{}\n", self.stock_needed(first_piece_sheet));
        text += &format!("- {}\n", word(OwnWord::TrueSize));
        text += &format!("- {}\n\n", word(OwnWord::Lines));

        text += &format!("## {}\n\n", word(OwnWord::Make));
        text += &format!("{}\n\n", self.tools_needed());
        text += &self.parts_table(contents_sheets);

        if !self.credits.is_empty() {
            text += &format!("\n## {}\n", word(OwnWord::Credits));
        }
        for credit in &self.credits {
            text += &format!("\n{}\n", markdown_escaped(credit));
        }
        text
    }

    /// A table with a row for the rulebook, and one for each batch.
    fn parts_table(&self, contents_sheets: usize) -> String {
        let word = |word| self.words.get(word);
        let first_piece_sheet = contents_sheets + self.rulebook_sheets;
        let mut text = table_row(&[
            "",
            word(OwnWord::Pages),
            word(OwnWord::Part),
            word(OwnWord::Pieces),
            word(OwnWord::Stock),
            word(OwnWord::WhatToDo),
        ]);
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
        let instructions = self.instructions(placed);
        let steps =
            Vec::from_iter(instructions.steps.iter().map(|step| self.words.get(*step))).join(" ");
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
        let shares_a_sheet =
            |other: &&BatchSheets| other.sheets.iter().any(|sheet| placed.sheets.contains(sheet));
        let is_alone = file.batches.iter().filter(shares_a_sheet).count() == 1;
        let sheets = self.words.sheets(placed.sheets.len());
        if is_alone { sheets } else { self.words.fill(OwnWord::Shared, &[("sheets", &sheets)]) }
    }

    /// Such as "A print-and-play kit · 2 to 4 players · version 1.0".
    fn subtitle(&self) -> String {
        let info = &self.scope.game.info;
        let mut parts = vec![self.words.get(OwnWord::Kit).to_owned()];
        if info.chosen_players.is_none()
            && let Some(range) = &info.player_range
            && range.start() < range.end()
        {
            parts.push(
                self.words
                    .fill(OwnWord::PlayerRange, &[("min", range.start()), ("max", range.end())]),
            );
        } else if let Some(count) = info.players() {
            parts.push(self.words.players(count));
        }
        if let Some(version) = info.version.as_deref() {
            let version = markdown_escaped(version);
            parts.push(self.words.fill(OwnWord::Version, &[("version", &version)]));
        }
        parts.join(" · ")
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

    /// The sentence that lists the tools. It is empty if nothing is to be made.
    fn tools_needed(&self) -> String {
        let mut tools = IndexSet::new();
        for placed in self.parts() {
            tools.extend(self.instructions(placed).tools);
        }
        if self.is_booklet() {
            tools.insert(OwnWord::Stapler);
        }
        let names = Vec::from_iter(tools.into_iter().map(|tool| self.words.get(tool))).join("; ");
        if names.is_empty() {
            names
        } else {
            self.words.fill(OwnWord::ToolsNeeded, &[("tools", &names)])
        }
    }
}
