//! A project around a designer's own card list.
//!
//! `draft` reads the list through game files that are only in memory. `sheets` and `look` make a
//! `plan` for each sheet, and `game_text` writes the game file from those.

mod draft;
mod game_text;
mod look;
mod plan;
mod reading;
mod sheets;

use std::path::Path;

use super::project::{CopiedFile, NewProject};
use crate::diag::{Diagnostic, counted};
use crate::world::{FONTS_FOLDER, TEMPLATES_FOLDER};
use draft::Draft;
use look::BuiltInLook;
use plan::{WorksheetPlan, WorksheetUse};

/// A project, and what its maker is to be told about it.
pub struct ListProject {
    pub project: NewProject,
    /// The list's path from the project's folder.
    pub list_path: String,
    /// For each sheet, its name and what became of it.
    pub sheets: Vec<[String; 2]>,
    /// The warnings that reading the list gave. Declaring its fields may silence some of them.
    pub doubts: Vec<Diagnostic>,
}

impl ListProject {
    /// The project for a folder of this name. It fails with the list's errors if that has no cards.
    pub fn new(
        folder_name: &str,
        list: &Path,
        worksheet: Option<&str>,
    ) -> Result<ListProject, Vec<Diagnostic>> {
        let draft = Draft::beside(list).map_err(|error| vec![error])?;
        let mut sheets = sheets::read(&draft, worksheet)?;
        keep_what_builds(&draft, &mut sheets);

        let rules = game_text::of_suggested(&draft.rules_for(&game_text::of("", &sheets)));
        let mut project =
            NewProject::with_game_file(folder_name, |title| game_text::of(title, &sheets) + &rules);
        let game_folder = format!("data/{}", project.game_name);
        for (path, original) in draft.files_needed_by(&game_text::of("", &sheets)) {
            let top = path.split_once('/').map(|(top, _)| top);
            let is_at_root = matches!(top, Some(FONTS_FOLDER | TEMPLATES_FOLDER));
            let path = if is_at_root { path } else { format!("{game_folder}/{path}") };
            project.copied_files.push(CopiedFile { path, original });
        }
        let printed =
            sheets.iter().filter(|sheet| !matches!(sheet.purpose, WorksheetUse::LeftOut(_)));
        Ok(ListProject {
            project,
            list_path: format!("{game_folder}/{}", draft.list_name),
            doubts: printed.flat_map(|sheet| sheet.doubts.clone()).collect(),
            sheets: sheets.iter().map(summary).collect(),
        })
    }
}

/// Gives the plain card to each deck that it prints with fewer errors than its look does.
fn keep_what_builds(draft: &Draft, sheets: &mut [WorksheetPlan]) {
    let with_looks = draft.errors_by_component(&game_text::of("", sheets));
    let mut looks = Vec::new();
    for (index, sheet) in sheets.iter_mut().enumerate() {
        if let WorksheetUse::Deck(deck) = &mut sheet.purpose
            && with_looks.contains_key(&sheet.key)
        {
            looks.push((index, std::mem::replace(&mut deck.look, BuiltInLook::Plain)));
        }
    }
    if looks.is_empty() {
        return;
    }
    let with_plain_cards = draft.errors_by_component(&game_text::of("", sheets));
    for (index, look) in looks {
        let WorksheetPlan { key, purpose, .. } = &mut sheets[index];
        if let WorksheetUse::Deck(deck) = purpose
            && with_plain_cards.get(key) >= with_looks.get(key)
        {
            deck.look = look;
        }
    }
}

fn summary(sheet: &WorksheetPlan) -> [String; 2] {
    let key = &sheet.key;
    let outcome = match &sheet.purpose {
        WorksheetUse::Deck(deck) => {
            let entries = counted(deck.entries, "entry");
            let copies = counted(deck.copies, "copy");
            format!("the deck `{key}`: {entries}, {copies}, on {}", deck.look.front())
        }
        WorksheetUse::Table(table) => {
            format!("the table `{key}`: {}, which are not printed", counted(table.rows, "row"))
        }
        WorksheetUse::LeftOut(reason) => format!("left out: {reason}"),
    };
    [sheet.name.clone(), outcome]
}
