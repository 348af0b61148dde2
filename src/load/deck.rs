//! Decks and tokens.

use clap::ValueEnum;

use super::entries::{self, Shared};
use super::fields::Schema;
use super::list::{self, List};
use super::node::{Node, Table};
use super::{Loader, Named, keys};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::game::{Component, ComponentKind};
use crate::limits;
use crate::units::{Shape, Size};

const POKER: Size = Size::mm(63.5, 88.9);

#[derive(Clone, Copy, ValueEnum)]
pub enum ShapeWord {
    #[value(alias = "rectangle")]
    Square,
    #[value(alias = "round")]
    Circle,
    #[value(alias = "hexagon")]
    Hex,
    HexFlat,
}

pub fn shape(node: &Node) -> Fallible<Shape> {
    Ok(match node.keyword()? {
        ShapeWord::Square => Shape::Square,
        ShapeWord::Circle => Shape::Circle,
        ShapeWord::Hex => Shape::Hex,
        ShapeWord::HexFlat => Shape::HexFlat,
    })
}

/// One length measures a hexagon across its flats.
pub fn shaped_size(node: &Node, shape: Shape) -> Fallible<Size> {
    node.size().map(|size| if size.width == size.height { shape.bounds(size.width) } else { size })
}

pub fn read(loader: &Loader, named: Named, kind: ComponentKind) -> Component {
    let diagnostics = loader.diagnostics;
    let is_deck = matches!(kind, ComponentKind::Deck);
    let (keys, inline_key) = if is_deck { (keys::DECK, "cards") } else { (keys::TOKENS, "pieces") };
    let table = Table::new(named.node, keys, diagnostics);
    let mut component = loader.component(named, kind, table.as_ref());
    let Some(table) = table else { return component };

    let size = if is_deck {
        table.optional("size", Node::size)
    } else {
        component.shape = table.optional("shape", shape).unwrap_or(Shape::Square);
        table.required("size", |node| shaped_size(node, component.shape))
    };
    let size = size.unwrap_or(POKER);
    let mut shared = Shared {
        size: if table.optional("landscape", Node::boolean) == Some(true) {
            size.landscape()
        } else {
            size
        },
        front: table.optional("template", Node::spanned_text),
        back: table.optional("back", entries::optional_template).flatten(),
        defaults: table.optional("defaults", Node::members).cloned().unwrap_or_default(),
        schema: table
            .optional("fields", Node::members)
            .map(|members| Schema::read(members, loader.about, diagnostics)),
        filter: table.optional("where", Node::expression),
        listed_fields: Vec::new(),
    };
    component.hand = table.optional("hand", |node| node.whole(0..=limits::PIECES as u32));
    for (key, node) in keys::SOURCE.iter().filter_map(|key| Some((key.name, table.node(key.name)?)))
    {
        if table.node("source").is_none() {
            table.fail(
                node.bad(format!("`{key}` is about a `source`, and there is none"))
                    .hint(format!("add `source`, or remove `{key}`")),
            );
        }
    }

    let settings = list::Settings::read(&table);
    let read =
        |name| list::read(loader.world, &name, &settings, shared.schema.as_ref(), diagnostics);
    let listed = table.optional("source", Node::spanned_text).map_or(Some(List::default()), read);
    let (listed, fields) = listed.map(|list| (list.rows, list.fields)).unzip();
    shared.listed_fields = fields.unwrap_or_default();
    let inline = table
        .node(inline_key)
        .map_or(Some(Vec::new()), |node| list::rows(node, false, diagnostics));
    let lost_filter = table.node("where").is_some() && shared.filter.is_none();
    let has_rows = [&listed, &inline].into_iter().flatten().any(|rows| !rows.is_empty());
    component.is_incomplete =
        listed.is_none() || inline.is_none() || lost_filter || (table.has_failed() && !has_rows);
    let rows = listed.filter(|_| !lost_filter).into_iter().chain(inline).flatten().collect();
    entries::read(loader, rows, &mut shared, &mut component);
    if component.entries.is_empty() && !component.is_incomplete {
        let hint = if has_rows {
            "its `where` picks no row of the source".to_owned()
        } else {
            format!("give it `{inline_key}` or a `source`")
        };
        diagnostics.push(
            Diagnostic::new(
                Code::EmptyComponent,
                format!("`{}` has no {inline_key}", component.name),
            )
            .at(named.key)
            .hint(hint),
        );
    }
    component
}
