//! The card list that a deck's `source` names.

use super::Loader;
use super::entries::Row;
use super::node::{Node, Table};
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::game::FileName;

/// The rows of a list of tables, and whether every item was one.
pub fn rows(list: &Node, is_from_source: bool, diagnostics: &Diagnostics) -> Option<Vec<Row>> {
    let row = |node: &Node| {
        diagnostics.keep(node.members()).map(|members| Row {
            span: node.span.clone(),
            members: members.clone(),
            is_from_source,
        })
    };
    diagnostics.keep(list.list())?.iter().map(row).collect::<Vec<_>>().into_iter().collect()
}

pub fn read(loader: &Loader, name: &FileName) -> Option<Vec<Row>> {
    let diagnostics = loader.diagnostics;
    if !name.value.to_lowercase().ends_with(".toml") {
        let error = Diagnostic::new(
            Code::UnreadableFile,
            format!("`{}` is not a TOML card list", name.value),
        );
        diagnostics.push(error.at(&name.span).hint("name a .toml file of [[cards]] tables"));
        return None;
    }
    let source = loader
        .world
        .find(&name.value, std::slice::from_ref(&name.span.source.path))
        .and_then(|file| file.source());
    let root = super::toml::parse(
        &diagnostics.keep(source.map_err(|error| error.or_at(&name.span)))?,
        diagnostics,
    )?;
    let table = Table::new(&root, &["cards"], diagnostics)?;
    let cards =
        table.node("cards").map_or(Some(Vec::new()), |cards| rows(cards, true, diagnostics));
    cards.filter(|_| !table.has_failed())
}
