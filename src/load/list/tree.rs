//! JSON and YAML: an array of cards, an object of cards, or one list under a key.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use saphyr_parser::{Event, ScalarStyle};

use super::sheet::check_size;
use super::{Cell, Listing, Record, cells, choose_part, header};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Source, Span, Spanned};
use crate::expr::{Value, value};
use crate::limits;
use crate::load::node::{Content, Member, Members, Node};
use crate::world::File;

fn syntax(span: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(span).hint(
        "look for a missing or stray quote, comma or bracket, and in YAML for uneven indentation",
    )
}

fn insert(members: &mut Members, name: String, member: Member) -> Fallible<()> {
    let key = member.key.clone();
    match members.insert(name.clone(), member) {
        Some(first) => Err(syntax(&key, format!("duplicate key `{name}`"))
            .see(&first.key, "first given here")
            .hint("give each key once")),
        None => Ok(()),
    }
}

fn json_node(parsed: &ast::Value, source: &Arc<Source>) -> Fallible<Node> {
    let span = source.span(parsed.start()..parsed.end());
    let content = match parsed {
        ast::Value::StringLit(text) => Content::Scalar(text.value.as_ref().into()),
        ast::Value::NumberLit(digits) => {
            Content::Scalar(match (digits.value.parse::<i64>(), digits.value.parse::<f64>()) {
                (Ok(whole), _) => whole.into(),
                (_, Ok(real)) if real.abs() < 1e15 => value::number(real),
                _ => digits.value.into(),
            })
        }
        ast::Value::BooleanLit(truth) => Content::Scalar(truth.value.into()),
        ast::Value::NullKeyword(_) => Content::Scalar(Value::none()),
        ast::Value::Array(array) => Content::List(
            array.elements.iter().map(|item| json_node(item, source)).collect::<Fallible<_>>()?,
        ),
        ast::Value::Object(object) => {
            let mut members = Members::new();
            for property in &object.properties {
                let member = Member::new(
                    source.span(property.name.start()..property.name.end()),
                    json_node(&property.value, source)?,
                );
                insert(&mut members, property.name.as_str().to_owned(), member)?;
            }
            Content::Table(members)
        }
    };
    Ok(Node { span, content })
}

pub fn json(file: &File) -> Fallible<Node> {
    let source = file.source()?;
    check_size(0, source.text.matches(',').count() / 2, || source.start())?;
    let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
    let parsed = jsonc_parser::parse_to_ast(&source.text, &Default::default(), &options);
    let parsed = parsed.map_err(|error| {
        syntax(&source.span(error.range().start..error.range().end), error.kind().to_string())
    })?;
    parsed.value.map_or_else(
        || Ok(Node { span: source.start(), content: Content::List(Vec::new()) }),
        |root| json_node(&root, &source),
    )
}

/// A YAML collection that is still being read.
struct Open {
    start: usize,
    anchor: usize,
    is_table: bool,
    items: Vec<Node>,
    /// How many nodes had been made when it started.
    nodes_before: usize,
}

fn yaml_table(items: Vec<Node>) -> Fallible<Members> {
    let (mut members, mut merged) = (Members::new(), Members::new());
    let mut items = items.into_iter();
    while let Some((key, node)) = items.next().zip(items.next()) {
        match value::text(&key.value()) {
            name if name == "<<" => node
                .one_or_more()?
                .iter()
                .rev()
                .try_for_each(|base| base.members().map(|base| merged.extend(base.clone())))?,
            name => insert(&mut members, name, Member::new(key.span, node))?,
        }
    }
    merged.extend(members);
    Ok(merged)
}

/// `no` and `007` stay as they were typed, whatever YAML 1.1 made of them.
fn yaml_scalar(text: &str, style: ScalarStyle) -> Value {
    match text {
        _ if style != ScalarStyle::Plain => text.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::none(),
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => cells::number_or_text(text, false),
    }
}

pub fn yaml(file: &File) -> Fallible<Node> {
    let source = file.source()?;
    // The parser counts characters, and spans count bytes.
    let wide: Vec<(usize, usize)> = source
        .text
        .char_indices()
        .enumerate()
        .filter(|(_, (_, c))| !c.is_ascii())
        .map(|(count, (at, c))| (count + 1, at + c.len_utf8()))
        .collect();
    let byte = |count: usize| {
        wide[..wide.partition_point(|(after, _)| *after <= count)]
            .last()
            .map_or(count, |(after, at)| at + count - after)
    };
    let mut open =
        vec![Open { start: 0, anchor: 0, is_table: false, items: Vec::new(), nodes_before: 0 }];
    let (mut anchors, mut nodes) = (HashMap::<usize, (Node, usize)>::new(), 0);
    for event in saphyr_parser::Parser::new_from_str(&source.text) {
        let (event, place) = event.map_err(|error| {
            syntax(
                &source.span(byte(error.marker().index())..byte(error.marker().index() + 1)),
                error.info(),
            )
        })?;
        let (span, before) =
            (source.span(byte(place.start.index())..byte(place.end.index())), nodes);
        let (node, anchor, before) = match event {
            Event::Scalar(text, style, anchor, _) => {
                (Node::scalar(yaml_scalar(&text, style), &span), anchor, before)
            }
            Event::Alias(anchor) => {
                let (node, size) = anchors
                    .get(&anchor)
                    .ok_or_else(|| syntax(&span, "this alias refers to itself"))?;
                nodes += size;
                check_size(0, nodes, || span.clone())?;
                (node.clone(), 0, before)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _)
                if open.len() <= limits::NESTING =>
            {
                open.push(Open {
                    start: span.range.start,
                    anchor,
                    is_table: matches!(event, Event::MappingStart(..)),
                    items: Vec::new(),
                    nodes_before: nodes,
                });
                continue;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                return Err(Diagnostic::limit(format!(
                    "this is nested more than {} deep",
                    limits::NESTING
                ))
                .at(&span));
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { start, anchor, is_table, items, nodes_before }) = open.pop() else {
                    continue;
                };
                let content = if is_table {
                    Content::Table(yaml_table(items)?)
                } else {
                    Content::List(items)
                };
                (Node { span: source.span(start..span.range.end), content }, anchor, nodes_before)
            }
            _ => continue,
        };
        nodes += 1;
        if anchor != 0 {
            nodes += nodes - before;
            anchors.insert(anchor, (node.clone(), (nodes - before) / 2));
        }
        let rows =
            open.last().map_or(0, |parent| parent.items.len() / (1 + usize::from(parent.is_table)));
        check_size(rows, nodes / 2, || span)?;
        if let Some(parent) = open.last_mut() {
            parent.items.push(node);
        }
    }
    // Several documents are a card each.
    let mut documents: Vec<Node> = open
        .swap_remove(0)
        .items
        .into_iter()
        .filter(|document| {
            document.as_str().is_some() || !matches!(document.content, Content::Scalar(_))
        })
        .collect();
    Ok(if documents.len() == 1 {
        documents.swap_remove(0)
    } else {
        Node { span: source.start(), content: Content::List(documents) }
    })
}

/// The cards, each with the key that it stood under, if any.
fn cards(
    file: &File,
    root: Node,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<(Option<Spanned<String>>, Node)>> {
    let is_cards = |node: &Node| {
        node.list()
            .is_ok_and(|items| items.iter().any(|item| matches!(item.content, Content::Table(_))))
    };
    match root.content {
        Content::List(cards) if wanted.is_none() => {
            Ok(cards.into_iter().map(|card| (None, card)).collect())
        }
        Content::Table(mut members)
            if wanted.is_some() || members.values().any(|member| is_cards(&member.node)) =>
        {
            members.retain(|_, member| {
                is_cards(&member.node)
                    || (wanted.is_some() && matches!(member.node.content, Content::Table(_)))
            });
            let place = choose_part(
                file,
                &members.keys().cloned().collect::<Vec<_>>(),
                wanted,
                diagnostics,
            )?;
            members
                .swap_remove_index(place)
                .map_or(Ok(Vec::new()), |(_, member)| cards(file, member.node, None, diagnostics))
        }
        Content::Table(members) => Ok(members
            .into_iter()
            .map(|(value, member)| (Some(Spanned { value, span: member.key }), member.node))
            .collect()),
        _ => Err(root
            .bad("this is not a list of cards")
            .hint("write an array of cards, an object of cards, or one list under a key")),
    }
}

pub fn listing(
    file: &File,
    root: Node,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Listing> {
    // Keys that make one name are one column, unless a card has both.
    let mut headers = IndexMap::<Vec<String>, Spanned<String>>::new();
    let mut records = Vec::new();
    for (key, card) in cards(file, root, wanted, diagnostics)? {
        let Content::Table(mut members) = card.content else {
            return Err(card
                .bad(format!("expected a card, found {}", value::quoted(&card.value())))
                .hint("write each card as an object of fields"));
        };
        let has = |wanted: &str| members.keys().any(|own| own.eq_ignore_ascii_case(wanted));
        let home =
            if has("name") || has("title") { (!has("id")).then_some("id") } else { Some("name") };
        let span = key.as_ref().map_or(card.span.clone(), |key| {
            key.span.source.span(key.span.range.start..card.span.range.end)
        });
        if let Some((home, key)) = home.zip(key) {
            members.shift_insert(
                0,
                home.to_owned(),
                Member::new(key.span.clone(), Node::scalar(key.value.into(), &key.span)),
            );
        }
        let mut cells: Vec<(usize, Cell)> = Vec::new();
        for (name, member) in members {
            let entry = headers.entry(header::field_path(&name));
            let column = entry.index();
            let first = entry.or_insert(Spanned { value: name.clone(), span: member.key.clone() });
            if cells.iter().any(|(own, _)| *own == column) {
                return Err(syntax(
                    &member.key,
                    format!("`{name}` and `{}` become one name", first.value),
                )
                .hint("rename one of them"));
            }
            check_size(
                records.len(),
                if column > limits::LIST_COLUMNS { usize::MAX } else { 0 },
                || member.key.clone(),
            )?;
            cells.push((column, Cell::Known(member.node)));
        }
        records.push(Record { span, cells });
    }
    Ok(Listing { headers: headers.into_values().collect(), records, allows_decimal_comma: false })
}
