//! Reads a board, which has an entry for each combination of its matrix: a variant.

mod cells;
mod grid;
mod layout;
mod network;
mod ring;
mod track;
mod variant;

use super::keys;
use super::loader::{Loader, NamedTable};
use super::matrix;
use super::node::{Members, Node, TableReader, fields_of};
use super::placeholders::NodeTemplate;
use crate::diag::{Diagnostic, Diagnostics, Fallible, counted};
use crate::expr::{Value, value};
use crate::game::{Component, ComponentKind, Copies, Entry};
use crate::limits;
pub use variant::VariantReader;

/// Fills in a board. If any variant cannot be read, the board has none and stays incomplete.
pub fn read(loader: &Loader, named: NamedTable, table: &TableReader, component: &mut Component) {
    let defaults = table.optional("defaults", Node::members).cloned().unwrap_or_default();
    let combinations = if table.has(matrix::KEY) {
        table.optional(matrix::KEY, variant_combinations)
    } else {
        Some(vec![Members::new()])
    };
    let Some(combinations) = combinations else { return };

    let mut entries = Vec::new();
    for combination in &combinations {
        let Some(entry) = read_variant(loader, named, &defaults, combination) else { return };
        entries.push(entry);
    }
    let fields: Vec<Value> = entries.iter().map(Entry::values).collect();
    component.sample = value::merged(&fields);
    component.entries = entries.into_iter().map(Into::into).collect();
    component.is_incomplete = false;
}

fn variant_combinations(matrix: &Node) -> Fallible<Vec<Members>> {
    let combinations = matrix::combinations(matrix)?;
    if combinations.len() > limits::BOARD_VARIANTS {
        let message = format!("a board has more than {} variants", limits::BOARD_VARIANTS);
        let hint = "every combination of its lists counts, so shorten or remove one of them";
        return Err(Diagnostic::limit(message).at(&matrix.span).hint(hint));
    }
    Ok(combinations)
}

/// Reads the board's table for one combination, which is empty if the board has no matrix.
fn read_variant(
    loader: &Loader,
    named: NamedTable,
    defaults: &Members,
    combination: &Members,
) -> Option<Entry> {
    let diagnostics = loader.diagnostics;
    let players = combination
        .get("players")
        .and_then(|member| diagnostics.ok_or_record(member.node.whole(1..=limits::PLAYERS)));
    let globals = loader.info.globals(players.or(loader.info.players()), None);
    let variables = variables(defaults, combination, &globals);
    let reader = VariantReader { variables, world: loader.world, diagnostics };

    let node = if combination.is_empty() {
        named.node.clone()
    } else {
        filled_in(named.node, &reader, diagnostics)?
    };
    let table = TableReader::new(&node, keys::of_component(ComponentKind::Board), diagnostics)?;
    let (mut board, size) = layout::board(&reader, &table)?;
    board.players = players;

    let filled_defaults = table.optional("defaults", Node::members).cloned().unwrap_or_default();
    let copies = table.optional("copies", |node| reader.whole(node, 0..=limits::PIECES as i64));
    Some(Entry {
        span: node.span.clone(),
        label: variant_label(named.name, combination, players),
        fields: fields_of(filled_defaults.iter().chain(combination)),
        copies: Copies::Fixed(copies.unwrap_or(1) as u32),
        size,
        front: table.optional("template", Node::spanned_text),
        back: None,
        back_entry: None,
        board: Some(board),
        is_faulty: false,
    })
}

/// A table of every name that a variant's expressions can use. A global wins over a field.
fn variables(defaults: &Members, combination: &Members, globals: &Value) -> Value {
    let fields = defaults.iter().chain(combination);
    let fields = fields.map(|(name, member)| (name.as_str(), member.node.value()));
    let globals = value::members(globals).map(|(name, global)| (name, global.clone()));
    value::table(fields.chain(globals))
}

/// The board's table with every `{{ }}` in it filled in.
fn filled_in(board: &Node, reader: &VariantReader, diagnostics: &Diagnostics) -> Option<Node> {
    match NodeTemplate::compile(board, &reader.names()) {
        Ok(template) => diagnostics.ok_or_record(template.fill(&|name| reader.lookup(name))),
        Err(errors) => {
            diagnostics.extend(errors);
            None
        }
    }
}

/// What messages call a variant, such as "map (3 players, side north)".
fn variant_label(board_name: &str, combination: &Members, players: Option<u32>) -> String {
    if combination.is_empty() {
        return board_name.to_owned();
    }
    let mut traits = Vec::new();
    for (name, member) in combination {
        traits.push(match players {
            Some(count) if name == "players" => counted(count as usize, "player"),
            _ => format!("{name} {}", value::text(&member.node.value())),
        });
    }
    format!("{board_name} ({})", traits.join(", "))
}
