//! Finds the cards in parsed JSON, YAML or TOML: an array of cards, an object of cards, or several
//! of those, each under a key.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::choose::{EVERY_LIST, choose_lists, is_by_name};
use super::judgement::header;
use super::listing::{CellContent, ListCell, Listing, Record};
use super::size;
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

/// Whether a node is an object that holds objects and nothing else.
fn is_object_of_objects(node: &Node) -> bool {
    let holds_objects = |members: &Members| members.values().all(|member| member.node.is_table());
    node.members().is_ok_and(|members| !members.is_empty() && holds_objects(members))
}

/// Whether the members of an object are groups of cards, and not cards whose fields are all tables.
/// Cards share the names of their fields, while groups hardly share the names of their cards.
fn are_groups(members: &Members) -> bool {
    if !members.values().all(|member| is_object_of_objects(&member.node)) {
        return false;
    }
    let groups = members.values().filter_map(|group| group.node.members().ok());
    let cards: Vec<_> = groups.flatten().collect();
    let names: HashSet<&String> = cards.iter().map(|(name, _)| *name).collect();
    let mut fields = cards.iter().filter_map(|(_, card)| card.node.members().ok()).flatten();
    names.len() * 2 > cards.len()
        && !names.iter().any(|name| header::is_usual_name(name))
        && (members.len() > 1 || fields.any(|(field, _)| header::is_usual_name(field)))
}

fn not_a_list(node: &Node) -> Diagnostic {
    node.bad_value("this is not a list of cards")
        .hint("write an array of cards, an object of cards, or one list under a key")
}

/// The cards of an array, or of an object of cards.
fn cards_in(node: Node) -> Fallible<Vec<KeyedCard>> {
    match node.content {
        NodeContent::List(items) => {
            Ok(items.into_iter().map(|node| KeyedCard { key: None, node }).collect())
        }
        NodeContent::Table(members) => {
            let cards = members.into_iter().map(|(name, member)| KeyedCard {
                key: Some(Spanned { value: name, span: member.key }),
                node: member.node,
            });
            Ok(cards.collect())
        }
        NodeContent::Scalar(_) => Err(not_a_list(&node)),
    }
}

/// The keys under which a parsed file has an array of cards.
pub fn list_names(root: &Node) -> Vec<String> {
    let members = root.members().into_iter().flatten();
    let lists = members.filter(|(_, member)| member.node.is_list_of_tables());
    lists.map(|(name, _)| name.clone()).collect()
}

/// The lists that are wanted from a parsed file.
pub fn listings(
    file: &File,
    root: Node,
    wanted: Option<&str>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<Listing>> {
    let has_lists =
        |members: &Members| members.values().any(|member| member.node.is_list_of_tables());
    let is_one_list =
        !root.members().is_ok_and(|members| has_lists(members) || are_groups(members));
    if is_one_list && !is_by_name(wanted) {
        return Ok(vec![listing(cards_in(root)?)?]);
    }
    let NodeContent::Table(mut members) = root.content else { return Err(not_a_list(&root)) };
    // An object of groups is one list. Of several arrays, only the first is.
    let wanted = wanted.or((!has_lists(&members)).then_some(EVERY_LIST));
    members.retain(|_, member| {
        member.node.is_list_of_tables()
            || (wanted.is_some() && is_object_of_objects(&member.node))
            || (is_by_name(wanted) && member.node.is_table())
    });
    let names: Vec<String> = members.keys().cloned().collect();
    let mut chosen = Vec::new();
    for name in choose_lists(file, &names, wanted, diagnostics)? {
        let Some(member) = members.swap_remove(name) else { continue };
        for mut listing in listings(file, member.node, None, diagnostics)? {
            if wanted == Some(EVERY_LIST) {
                listing.group.get_or_insert_with(|| name.clone());
            }
            chosen.push(listing);
        }
    }
    Ok(chosen)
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
        cells.push(ListCell::new(column, CellContent::Value(member.node)));
    }
    Ok(cells)
}

/// Cards as a listing, with a column for each key that any of them has.
fn listing(cards: Vec<KeyedCard>) -> Fallible<Listing> {
    let mut headers = HeadersByField::new();
    let mut records = Vec::new();
    for KeyedCard { key, node } in cards {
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
    Ok(Listing {
        headers: headers.into_values().collect(),
        records,
        allows_decimal_comma: false,
        skipped_rows: Vec::new(),
        group: None,
        delimited: None,
    })
}
