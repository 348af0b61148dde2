//! Finds the cards in parsed JSON or YAML: an array of cards, an object of cards, or one list
//! under a key.

use indexmap::IndexMap;

use super::choose::choose_list;
use super::listing::{CellContent, ListCell, Listing, Record};
use super::{header, size};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span, Spanned};
use crate::expr::value;
use crate::limits;
use crate::load::node::{Member, Members, Node, NodeContent};
use crate::world::File;

/// What should be a card, with the key that it stands under if it is in an object of cards.
struct KeyedCard {
    key: Option<Spanned<String>>,
    node: Node,
}

/// The first spelling of each column's key, by the field that it stands for. Keys that make one
/// name, such as `Cost` and `cost`, are one column.
type HeadersByField = IndexMap<Vec<String>, Spanned<String>>;

/// The error for JSON or YAML that is not well formed.
pub fn syntax_error(span: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(span).hint(
        "look for a missing or stray quote, comma or bracket, and in YAML for uneven indentation",
    )
}

/// Adds a member to an object. It is an error if the object has that key already.
pub fn insert_once(members: &mut Members, name: String, member: Member) -> Fallible<()> {
    if let Some(first) = members.get(&name) {
        return Err(syntax_error(&member.key, format!("duplicate key `{name}`"))
            .see(&first.key, "first given here")
            .hint("give each key once"));
    }
    members.insert(name, member);
    Ok(())
}

fn is_object(node: &Node) -> bool {
    matches!(node.content, NodeContent::Table(_))
}

fn is_array_of_cards(node: &Node) -> bool {
    matches!(&node.content, NodeContent::List(items) if items.iter().any(is_object))
}

fn find_cards(
    file: &File,
    root: Node,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<KeyedCard>> {
    match root.content {
        NodeContent::List(items) if wanted.is_none() => {
            Ok(items.into_iter().map(|node| KeyedCard { key: None, node }).collect())
        }
        NodeContent::Table(members) => {
            let has_lists = members.values().any(|member| is_array_of_cards(&member.node));
            if wanted.is_some() || has_lists {
                return cards_under_key(file, members, wanted, diagnostics);
            }
            let cards = members.into_iter().map(|(name, member)| KeyedCard {
                key: Some(Spanned { value: name, span: member.key }),
                node: member.node,
            });
            Ok(cards.collect())
        }
        _ => Err(root
            .bad_value("this is not a list of cards")
            .hint("write an array of cards, an object of cards, or one list under a key")),
    }
}

/// The cards under the `wanted` key, or else under the first key that has an array of cards.
fn cards_under_key(
    file: &File,
    mut members: Members,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<KeyedCard>> {
    members.retain(|_, member| {
        is_array_of_cards(&member.node) || (wanted.is_some() && is_object(&member.node))
    });
    let names: Vec<String> = members.keys().cloned().collect();
    let index = choose_list(file, &names, wanted, diagnostics)?;
    match members.swap_remove_index(index) {
        Some((_, member)) => find_cards(file, member.node, None, diagnostics),
        None => Ok(Vec::new()),
    }
}

/// Makes the key that a card stands under its first field: its `name` if it has no name or title,
/// or else its `id` if it has none.
fn add_key_as_field(members: &mut Members, key: Spanned<String>) {
    let has = |field: &str| members.keys().any(|name| name.eq_ignore_ascii_case(field));
    let field = if !has("name") && !has("title") {
        "name"
    } else if !has("id") {
        "id"
    } else {
        return;
    };
    let node = Node::scalar(key.value.into(), &key.span);
    members.shift_insert(0, field.to_owned(), Member::new(key.span, node));
}

/// A card's members as cells. A key that no earlier card has adds a column to `headers`.
fn cells_of(
    members: Members,
    headers: &mut HeadersByField,
    earlier_cards: usize,
) -> Fallible<Vec<ListCell>> {
    let mut cells: Vec<ListCell> = Vec::new();
    for (name, member) in members {
        let entry = headers.entry(header::field_path(&name));
        let column = entry.index();
        let header =
            entry.or_insert_with(|| Spanned { value: name.clone(), span: member.key.clone() });
        if cells.iter().any(|cell| cell.column == column) {
            let message = format!("`{name}` and `{}` become one name", header.value);
            return Err(syntax_error(&member.key, message).hint("rename one of them"));
        }
        size::check_rows(earlier_cards, &member.key)?;
        if column > limits::LIST_COLUMNS {
            return Err(size::too_large(&member.key));
        }
        cells.push(ListCell { column, content: CellContent::Value(member.node) });
    }
    Ok(cells)
}

/// The cards in a parsed file, with a column for each key that any of them has.
pub fn listing(
    file: &File,
    root: Node,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Listing> {
    let mut headers = HeadersByField::new();
    let mut records = Vec::new();
    for KeyedCard { key, node } in find_cards(file, root, wanted, diagnostics)? {
        let NodeContent::Table(mut members) = node.content else {
            let message = format!("expected a card, found {}", value::quoted(&node.value()));
            return Err(node.bad_value(message).hint("write each card as an object of fields"));
        };
        let mut span = node.span;
        if let Some(key) = key {
            span = key.span.source.span(key.span.range.start..span.range.end);
            add_key_as_field(&mut members, key);
        }
        let cells = cells_of(members, &mut headers, records.len())?;
        records.push(Record { span, cells });
    }
    Ok(Listing { headers: headers.into_values().collect(), records, allows_decimal_comma: false })
}
