//! The `[print]` table, and a component's own `print`.

use super::keys::Keys;
use super::node::{Node, Table};
use crate::diag::Diagnostics;
use crate::game::PrintOptions;
use crate::limits;
use crate::units::parse_paper;

pub fn read(node: &Node, keys: Keys, diagnostics: &Diagnostics) -> PrintOptions {
    let Some(table) = Table::new(node, keys, diagnostics) else { return PrintOptions::default() };
    let sheets = PrintOptions {
        paper: table.optional("paper", |node| node.size_by(parse_paper)),
        orientation: table.optional("orientation", Node::keyword),
        sides: table.optional("sides", Node::keyword),
        margin: table.optional("margin", Node::distance),
        gap: table.optional("gap", Node::distance),
        bleed: table.optional("bleed", Node::distance),
        marks: table.optional("marks", Node::keyword),
        overlap: table.optional("overlap", Node::distance),
        blanks: table.optional("blanks", Node::boolean),
        own_sheets: table.optional("own_sheets", Node::boolean),
        ink: table.optional("ink", Node::keyword),
        ..PrintOptions::default()
    };
    if !table.takes("dpi") {
        return sheets;
    }
    PrintOptions {
        back_offset: table.optional("back_offset", Node::point),
        dpi: table.optional("dpi", |node| node.whole(limits::DPI)),
        vector: table.optional("vector", Node::boolean),
        flatten: table.optional("flatten", Node::boolean),
        reverse: table.optional("reverse", Node::boolean),
        ..sheets
    }
}
