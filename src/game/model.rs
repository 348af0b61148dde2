//! A whole game, and how its components and piles are found by name.

use std::sync::Arc;

use super::{Component, Entry, GameInfo, Pile, PrintSettings, Rule};
use crate::diag::{Code, Diagnostic, Fallible, suggest};

/// Everything that a game file and its card lists say.
pub struct Game {
    pub info: GameInfo,
    /// The settings of the flags and of `[print]`. Each component has its own as well.
    pub print: PrintSettings,
    /// The decks, tokens, boards and boxes in file order, and after them the tables.
    pub components: Vec<Component>,
    pub piles: Vec<Pile>,
    pub rules: Vec<Rule>,
}

impl Game {
    /// Whether an error has kept any entry from being read.
    pub fn is_incomplete(&self) -> bool {
        self.components.iter().any(|component| component.is_incomplete)
    }

    /// The same game with other entries in one component. It has no rules, which are slow to copy.
    pub fn with_entries(&self, component: usize, entries: Vec<Arc<Entry>>) -> Game {
        let mut components = self.components.clone();
        components[component].entries = entries;
        Game {
            info: self.info.clone(),
            print: self.print.clone(),
            components,
            piles: self.piles.clone(),
            rules: Vec::new(),
        }
    }

    /// The components that are not tables. Each has the same index as in `components`.
    pub fn printed_components(&self) -> &[Component] {
        let count = self.components.partition_point(|component| component.kind.is_printed());
        &self.components[..count]
    }

    /// The index in `components` of one that is no table.
    pub fn printed_component_named(&self, name: &str) -> Fallible<usize> {
        let index = self.component_named(name)?;
        if self.components[index].kind.is_printed() {
            return Ok(index);
        }
        let message = format!("`{name}` is a table, which has no pieces");
        Err(Diagnostic::new(Code::UnknownComponent, message).hint("name a deck, or make it one"))
    }

    /// The index of a component or a table in `components`.
    pub fn component_named(&self, name: &str) -> Fallible<usize> {
        self.component_names().position(|known| known == name).ok_or_else(|| {
            Diagnostic::new(Code::UnknownComponent, format!("there is no component `{name}`"))
                .hint(suggest(name, self.component_names()))
        })
    }

    /// Finds a component or a pile to draw cards from. Gives the index of the component that has
    /// the cards, and the index of the pile if the name is a pile's.
    pub fn deck_named(&self, name: &str) -> Fallible<(usize, Option<usize>)> {
        if let Some(pile) = self.pile_names().position(|known| known == name) {
            return Ok((self.piles[pile].component, Some(pile)));
        }
        let component = self.component_named(name).map_err(|error| {
            error.hint(suggest(name, self.component_names().chain(self.pile_names())))
        })?;
        Ok((component, None))
    }

    fn component_names(&self) -> impl Iterator<Item = &str> {
        self.components.iter().map(|component| component.name.as_str())
    }

    fn pile_names(&self) -> impl Iterator<Item = &str> {
        self.piles.iter().map(|pile| pile.name.as_str())
    }
}
