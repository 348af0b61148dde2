//! The model: a game as its files describe it, with the place of every value.

mod board;
mod card;
mod component;
mod kind;
mod language;
mod pile;
mod print;
mod rule;
mod scope;
mod selection;

use std::ops::RangeInclusive;

pub use board::{Board, BoardCell, BoardGrid, Track, size_members};
pub use card::{Card, FormerCard};
pub use component::{Component, Copies, Entry, Field, FileName, TuckBox};
pub use kind::ComponentKind;
pub use language::Language;
pub use pile::{Pack, PackPart, Pile};
pub use print::{Ink, Marks, Orientation, PrintOptions, PrintSettings, Sides};
pub use rule::{Bound, Measure, Rule, RuleField, RuleTest, Trend};
pub use scope::Scope;
pub use selection::{ChosenCard, Selection};

use crate::diag::{Code, Diagnostic, Fallible, Span, suggest};
use crate::expr::{Value, value};

/// The `[game]` and `[vars]` tables, which everything else may refer to.
pub struct GameInfo {
    pub name: String,
    pub version: Option<String>,
    pub player_range: Option<RangeInclusive<u32>>,
    /// The count asked for with `--players`.
    pub chosen_players: Option<u32>,
    /// The first is that of the plain fields.
    pub languages: Vec<Language>,
    /// The language asked for with `--lang`, unless it is that of the plain fields.
    pub chosen_language: Option<Language>,
    pub rulebook: Option<FileName>,
    pub vars: Value,
    pub vars_span: Span,
    /// The file's name, if the game is only a card list.
    pub bare_list: Option<String>,
    pub span: Span,
}

impl GameInfo {
    /// The value of `players` outside rules: the most, unless one count was chosen.
    pub fn players(&self) -> Option<u32> {
        self.chosen_players.or(self.player_range.as_ref().map(|range| *range.end()))
    }

    /// The counts that a rule is tested for.
    pub fn player_counts(&self) -> Vec<u32> {
        match &self.player_range {
            Some(range) => range.clone().collect(),
            None => self.chosen_players.into_iter().collect(),
        }
    }

    /// The languages that fields may be translated into.
    pub fn translations(&self) -> impl Iterator<Item = &Language> {
        let undeclared = self.chosen_language.as_ref().filter(|_| self.languages.is_empty());
        self.languages.iter().skip(1).chain(undeclared)
    }

    /// The member of `table` that `name` is a translation of.
    pub fn translated_field<'a>(&self, name: &'a str, table: &Value) -> Option<&'a str> {
        let mut bases = self.translations().filter_map(|language| language.base_of(name));
        bases.find(|base| value::member(table, base).is_some())
    }

    /// `game`, `vars` and, if the game has a count, `players`.
    pub fn globals(&self, players: Option<u32>, language: Option<&Language>) -> Value {
        let code = |language: &Language| Value::from(language.to_string());
        let range = |range: &RangeInclusive<u32>| {
            value::table([("min", Value::from(*range.start())), ("max", Value::from(*range.end()))])
        };
        let game = value::table([
            ("name", Value::from(self.name.as_str())),
            ("version", self.version.as_deref().map_or_else(Value::none, Value::from)),
            ("players", self.player_range.as_ref().map_or_else(Value::none, range)),
            ("languages", value::list(self.languages.iter().map(code))),
            ("language", language.or(self.languages.first()).map_or_else(Value::none, code)),
        ]);
        let players = players.map(|count| ("players", Value::from(count)));
        let vars = language.map_or_else(|| self.vars.clone(), |own| own.applied(&self.vars));
        value::table([("game", game), ("vars", vars)].into_iter().chain(players))
    }

    /// The name and version, for footers and titles.
    pub fn title(&self) -> String {
        match &self.version {
            Some(version) => format!("{} {version}", self.name),
            None => self.name.clone(),
        }
    }
}

pub struct Game {
    pub about: GameInfo,
    pub print: PrintSettings,
    /// In file order.
    pub components: Vec<Component>,
    pub piles: Vec<Pile>,
    pub rules: Vec<Rule>,
}

impl Game {
    /// Whether an error has kept any entry from being read.
    pub fn is_incomplete(&self) -> bool {
        self.components.iter().any(|component| component.is_incomplete)
    }

    /// The place of a component in `components`.
    pub fn component_named(&self, name: &str) -> Fallible<usize> {
        self.components.iter().position(|component| component.name == name).ok_or_else(|| {
            let names = self.components.iter().map(|component| component.name.as_str());
            Diagnostic::new(Code::UnknownComponent, format!("there is no component `{name}`"))
                .hint(suggest(name, names))
        })
    }

    /// What can be drawn from: a component, or a pile and the component that it is made of.
    pub fn deck_named(&self, name: &str) -> Fallible<(usize, Option<usize>)> {
        match self.piles.iter().position(|pile| pile.name == name) {
            Some(pile) => Ok((self.piles[pile].from, Some(pile))),
            None => {
                self.component_named(name).map(|component| (component, None)).map_err(|error| {
                    let names = self
                        .components
                        .iter()
                        .map(|component| &component.name)
                        .chain(self.piles.iter().map(|pile| &pile.name));
                    error.hint(suggest(name, names.map(String::as_str)))
                })
            }
        }
    }
}
