//! The `[game]` and `[vars]` tables.

use std::ops::RangeInclusive;

use super::node::{Node, Table};
use super::{Overrides, keys};
use crate::diag::{Diagnostics, Fallible};
use crate::expr::value;
use crate::game::{GameInfo, Language};
use crate::limits;

fn player_range(node: &Node, diagnostics: &Diagnostics) -> Option<RangeInclusive<u32>> {
    let count = |node: &Node| node.whole(1..=limits::PLAYERS);
    if node.number().is_ok() {
        return diagnostics.keep(count(node)).map(|count| count..=count);
    }
    diagnostics.keep(
        node.members().map_err(|_| node.expected("a range of players", "{ min = 2, max = 4 }")),
    )?;
    let table = Table::new(node, keys::PLAYERS, diagnostics)?;
    let (min, max) = table.required("min", count).zip(table.required("max", count))?;
    if min > max {
        table.fail(
            node.bad(format!("the least number of players, {min}, is above the most, {max}"))
                .hint("swap `min` and `max`"),
        );
    }
    Some(min.min(max)..=max.max(min))
}

fn languages(node: &Node) -> Fallible<Vec<Language>> {
    let mut all = Vec::new();
    for node in node.one_or_more()? {
        let language = node.text()?.parse().map_err(|why: String| node.refused(&why))?;
        if all.contains(&language) {
            return Err(node.bad(format!("`{language}` is listed twice")).hint("remove one"));
        }
        all.push(language);
    }
    Ok(all)
}

pub fn read(
    root: &Table,
    default_name: &str,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> GameInfo {
    let table = root.node("game").and_then(|node| Table::new(node, keys::GAME, diagnostics));
    let table = table.as_ref();
    let vars = root
        .optional("vars", |node| node.members().map(|_| node.value()))
        .unwrap_or_else(|| value::table::<String>([]));
    let languages =
        table.and_then(|table| table.optional("languages", languages)).unwrap_or_default();
    GameInfo {
        name: table
            .and_then(|table| table.optional("name", Node::label))
            .unwrap_or_else(|| default_name.to_owned()),
        version: table.and_then(|table| table.optional("version", Node::label)),
        player_range: table.and_then(|table| player_range(table.node("players")?, diagnostics)),
        chosen_players: overrides.players,
        bare_list: None,
        chosen_language: overrides.language.as_ref().and_then(|chosen| {
            let declared = languages.iter().find(|declared| *declared == chosen);
            (languages.first() != Some(chosen)).then(|| declared.unwrap_or(chosen).clone())
        }),
        languages,
        rulebook: table.and_then(|table| table.optional("rulebook", Node::spanned_text)),
        vars: value::padded(&vars, &value::merged([&vars])),
        vars_span: root.node("vars").map_or(root.span, |node| &node.span).clone(),
        span: table.map_or_else(|| root.span.source.start(), |table| table.span.clone()),
    }
}
