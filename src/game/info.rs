//! What holds for a game as a whole: its name, players, languages, rulebook and variables.

use std::ops::RangeInclusive;

use super::{FileName, Language, ReplacedWords, RulebookSettings, Wording};
use crate::diag::{AllowedWarnings, Span};
use crate::expr::{Value, value};

/// The `[game]` and `[vars]` tables, which everything else may refer to.
#[derive(Clone)]
pub struct GameInfo {
    pub name: String,
    pub version: Option<String>,
    /// From the fewest players to the most, if the game file says.
    pub player_range: Option<RangeInclusive<u32>>,
    /// The count asked for with `--players`.
    pub chosen_players: Option<u32>,
    /// The declared languages. The first is that of the plain fields.
    pub languages: Vec<Language>,
    /// The language asked for with `--lang`, unless it is that of the plain fields.
    pub chosen_language: Option<Language>,
    /// A Markdown file or a PDF.
    pub rulebook: Option<FileName>,
    pub rulebook_settings: RulebookSettings,
    pub replaced_words: ReplacedWords,
    /// The warnings that are not reported anywhere in the game.
    pub allowed: AllowedWarnings,
    /// The `[vars]` table, before any translation.
    pub vars: Value,
    pub vars_span: Span,
    pub wording: Wording,
    /// The file's name, if the game is only a card list.
    pub bare_list: Option<String>,
    /// The `[game]` table, or else the start of the file.
    pub span: Span,
}

impl GameInfo {
    /// The value of `players` outside rules: the most, unless one count was chosen.
    pub fn players(&self) -> Option<u32> {
        let most = self.player_range.as_ref().map(|range| *range.end());
        self.chosen_players.or(most)
    }

    /// The player counts that a rule is tested for.
    pub fn player_counts(&self) -> Vec<u32> {
        match &self.player_range {
            Some(range) => range.clone().collect(),
            None => Vec::from_iter(self.chosen_players),
        }
    }

    /// The languages that fields may be translated into. In a game that declares none, that is the
    /// one which `--lang` asks for.
    pub fn translations(&self) -> impl Iterator<Item = &Language> {
        let translations = match self.languages.split_first() {
            Some((_plain, declared)) => declared,
            None => self.chosen_language.as_slice(),
        };
        translations.iter()
    }

    /// The member of `table` that `name` is a translation of: `text`, given `text_de`.
    pub fn translated_field<'a>(&self, name: &'a str, table: &Value) -> Option<&'a str> {
        self.translations()
            .filter_map(|language| language.base_of(name))
            .find(|base| value::member(table, base).is_some())
    }

    /// A table of `game`, `vars` and, if there is a count, `players`.
    pub fn globals(&self, players: Option<u32>, language: Option<&Language>) -> Value {
        let vars = match language {
            Some(language) => language.applied(&self.vars),
            None => self.vars.clone(),
        };
        let mut globals = vec![("game", self.value(language)), ("vars", vars)];
        if let Some(count) = players {
            globals.push(("players", Value::from(count)));
        }
        value::table(globals)
    }

    /// `game`, as templates see it when this translation, or else the plain fields, is printed.
    fn value(&self, translation: Option<&Language>) -> Value {
        let code = |language: &Language| Value::from(language.to_string());
        let printed_language = translation.or(self.languages.first());
        value::table([
            ("name", Value::from(self.name.as_str())),
            ("version", self.version.as_deref().map_or_else(Value::none, Value::from)),
            ("players", self.player_range.as_ref().map_or_else(Value::none, range_value)),
            ("languages", value::list(self.languages.iter().map(code))),
            ("language", printed_language.map_or_else(Value::none, code)),
        ])
    }

    /// The name and version, for footers and titles.
    pub fn title(&self) -> String {
        match &self.version {
            Some(version) => format!("{} {version}", self.name),
            None => self.name.clone(),
        }
    }
}

fn range_value(range: &RangeInclusive<u32>) -> Value {
    value::table([("min", Value::from(*range.start())), ("max", Value::from(*range.end()))])
}
