//! Reads the `[game]` and `[vars]` tables.

use std::ops::RangeInclusive;

use super::node::{Node, TableReader, values_of};
use super::overrides::Overrides;
use super::{allow, keys};
use crate::diag::{AllowedWarnings, Diagnostics, Fallible};
use crate::expr::{Value, value};
use crate::game::{GameInfo, Language, ReplacedWords, RulebookSettings, Wording};
use crate::limits;

/// Reads what holds for the whole game. Whatever is left out or wrong takes its default.
pub fn read(
    root: &TableReader,
    default_name: &str,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> GameInfo {
    let table = root.node("game").and_then(|node| TableReader::new(node, keys::GAME, diagnostics));
    let mut info = GameInfo {
        name: default_name.to_owned(),
        version: None,
        player_range: None,
        chosen_players: overrides.players,
        languages: Vec::new(),
        chosen_language: None,
        rulebook: None,
        rulebook_settings: RulebookSettings::default(),
        replaced_words: ReplacedWords::new(),
        allowed: AllowedWarnings::default(),
        vars: vars(root),
        vars_span: root.node("vars").map_or(root.span, |node| &node.span).clone(),
        wording: Wording::default(),
        bare_list: None,
        span: root.span.source.start(),
    };
    if let Some(table) = table {
        info.span = table.span.clone();
        info.languages = table.optional("languages", languages).unwrap_or_default();
        if let Some(name) = table.optional("name", Node::label) {
            info.name = name;
        }
        info.version = table.optional("version", Node::label);
        info.player_range = table.node("players").and_then(|node| player_range(node, diagnostics));
        info.rulebook = table.optional("rulebook", Node::spanned_text);
        info.allowed = allow::read(&table);
    }
    if let Some(chosen) = &overrides.language {
        info.chosen_language = as_translation(chosen, &info.languages);
    }
    info
}

/// The value of `vars`. Each table in a list is given the keys of all, as cards are.
fn vars(root: &TableReader) -> Value {
    let vars = match root.optional("vars", Node::members) {
        Some(members) => values_of(members),
        None => value::table::<String>([]),
    };
    value::padded(&vars, &value::merged([&vars]))
}

/// Reads one count, or a table of `min` and `max`.
fn player_range(node: &Node, diagnostics: &Diagnostics) -> Option<RangeInclusive<u32>> {
    let player_count = |node: &Node| node.whole(1..=limits::PLAYERS);
    if node.number().is_ok() {
        let count = diagnostics.ok_or_record(player_count(node))?;
        return Some(count..=count);
    }
    if node.members().is_err() {
        diagnostics.push(node.expected("a range of players", "{ min = 2, max = 4 }"));
        return None;
    }

    let table = TableReader::new(node, keys::PLAYERS, diagnostics)?;
    let min = table.required("min", player_count);
    let max = table.required("max", player_count);
    let (min, max) = min.zip(max)?;
    if min > max {
        let message = format!("the least number of players, {min}, is above the most, {max}");
        table.fail(node.bad_value(message).hint("swap `min` and `max`"));
        return Some(max..=min);
    }
    Some(min..=max)
}

fn languages(node: &Node) -> Fallible<Vec<Language>> {
    let mut languages = Vec::new();
    for item in node.one_or_more()? {
        let code = item.text()?;
        let language = code.parse::<Language>().map_err(|complaint| item.refused(&complaint))?;
        if languages.contains(&language) {
            return Err(item.bad_value(format!("`{language}` is listed twice")).hint("remove one"));
        }
        languages.push(language);
    }
    Ok(languages)
}

/// The chosen language as the game spells it, or `None` if it is that of the plain fields.
fn as_translation(chosen: &Language, declared: &[Language]) -> Option<Language> {
    if declared.first() == Some(chosen) {
        return None;
    }
    let as_declared = declared.iter().find(|language| *language == chosen);
    Some(as_declared.unwrap_or(chosen).clone())
}
