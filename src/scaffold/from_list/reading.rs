//! One sheet of a card list, as a game would read it.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use crate::diag::Diagnostic;
use crate::diag::toml_text;
use crate::expr::value;
use crate::game::{Component, ComponentKind, Game};

/// The name of the one deck or table in a draft that reads a sheet.
const COMPONENT: &str = "sheet";

/// One sheet, read as a deck or as a table.
pub struct Reading {
    pub game: Arc<Game>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Reading {
    /// Reads `source` as a component of this kind. `keys` are further lines for its table.
    pub fn of(draft: &Draft, kind: ComponentKind, source: &str, keys: &str) -> Reading {
        // A game needs something to print.
        let game_file = format!(
            "[{}.{COMPONENT}]\nsource = {}\n{keys}\n[boards.spare]\nsize = \"poker\"",
            kind.section(),
            toml_text::string(source)
        );
        let read = draft.read(&game_file);
        Reading {
            game: read.output.expect("the draft is sound TOML"),
            diagnostics: read.diagnostics,
        }
    }

    pub fn component(&self) -> &Component {
        let mut components = self.game.components.iter();
        components.find(|component| component.name == COMPONENT).expect("the draft names it so")
    }

    pub fn entry_count(&self) -> usize {
        self.component().entries.len()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        value::members(&self.component().sample).map(|(field, _)| field)
    }

    /// The value of a field in each entry that has it.
    pub fn texts(&self, field: &str) -> Vec<String> {
        let given = self.component().entries.iter().filter_map(|entry| entry.fields.get(field));
        given.map(|field| value::text(&field.value)).collect()
    }

    /// Whether every row has a value of its own in a field.
    pub fn is_key(&self, field: &str) -> bool {
        let distinct: HashSet<String> = self.texts(field).into_iter().collect();
        distinct.len() == self.entry_count()
    }

    pub fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    /// The copies and the printed values of each entry.
    pub fn contents(&self) -> Vec<(u32, String)> {
        let entries = self.component().entries.iter();
        entries.map(|entry| (entry.copies.at(None), value::text(&entry.values()))).collect()
    }
}
