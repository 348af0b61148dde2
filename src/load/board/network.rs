//! Reads a board's places, and the routes that join them.

use super::variant::VariantReader;
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::expr::Value;
use crate::game::{Network, Place, Route};
use crate::limits;
use crate::load::node::{Node, TableReader};
use crate::units::{Mm, Size};

/// The most segments of one route.
const LONGEST_ROUTE: i64 = 100;

/// The member that a place or a route must have.
fn required<'a>(node: &'a Node, key: &str, example: &str) -> Fallible<&'a Node> {
    node.members()?.get(key).map(|member| &member.node).ok_or_else(|| {
        Diagnostic::new(Code::MissingKey, format!("this needs `{key}`"))
            .at(&node.span)
            .hint(format!("add `{key} = {example}`"))
    })
}

/// The members besides `keys`, which are the designer's own fields. None may have a `taken` name.
fn own_fields(node: &Node, keys: &[&str], taken: &[&str]) -> Fallible<Vec<(String, Value)>> {
    let mut fields = Vec::new();
    for (name, member) in node.members()? {
        if keys.contains(&name.as_str()) {
            continue;
        }
        if taken.contains(&name.as_str()) {
            let message = format!("`{name}` is worked out for you");
            let error = Diagnostic::new(Code::DuplicateName, message).at(&member.key);
            return Err(error.hint("rename or remove this field"));
        }
        fields.push((name.clone(), member.node.value()));
    }
    Ok(fields)
}

fn place(node: &Node, earlier: &[Place]) -> Fallible<Place> {
    let name_node = required(node, "name", "\"Ayr\"")?;
    let name = name_node.label()?;
    if let Some(namesake) = earlier.iter().find(|place| place.name == name) {
        let message = format!("two places are called `{name}`");
        return Err(Diagnostic::new(Code::DuplicateName, message)
            .at(&name_node.span)
            .see(&namesake.span, "the other one")
            .hint("rename one, so that a route can tell them apart"));
    }
    Ok(Place {
        name,
        position: required(node, "at", "[\"40mm\", \"60mm\"]")?.point()?,
        span: node.span.clone(),
        fields: own_fields(node, &["name", "at"], &Place::BUILT_IN_NAMES)?,
    })
}

fn route(reader: &VariantReader, node: &Node, places: &[Place]) -> Fallible<Route> {
    let end = |key: &str| {
        let name_node = required(node, key, "\"Ayr\"")?;
        let name = name_node.label()?;
        places.iter().position(|place| place.name == name).ok_or_else(|| {
            let known = places.iter().map(|place| place.name.as_str());
            name_node.bad_value(format!("there is no place `{name}`")).hint(suggest(&name, known))
        })
    };
    let length = node.members()?.get("length");
    let route = Route {
        from: end("from")?,
        to: end("to")?,
        length: match length {
            Some(length) => reader.whole(&length.node, 1..=LONGEST_ROUTE)? as usize,
            None => 1,
        },
        fields: own_fields(node, &["from", "to", "length"], &Route::BUILT_IN_NAMES)?,
    };
    if !route.has_room(places) {
        let from = &places[route.from].name;
        let to = &places[route.to].name;
        let message = format!("there is no room for this route between `{from}` and `{to}`");
        return Err(Diagnostic::new(Code::BadLayout, message)
            .at(&node.span)
            .hint("move the two places apart, or lower its `length`"));
    }
    Ok(route)
}

/// The tables under `places` or `routes`.
fn tables_under<'a>(board: &TableReader<'a>, key: &str) -> &'a [Node] {
    let within_limit = |node: &'a Node| {
        let items = node.list()?;
        if items.len() <= limits::BOARD_ROUTES {
            return Ok(items);
        }
        let message = format!("a board has more than {} {key}", limits::BOARD_ROUTES);
        Err(Diagnostic::limit(message).at(&node.span).hint("split it into several boards"))
    };
    board.optional(key, within_limit).unwrap_or_default()
}

/// The places and routes of a board, or `None` with the errors recorded.
pub fn read(reader: &VariantReader, board: &TableReader) -> Option<Network> {
    let place_nodes = tables_under(board, "places");
    let mut places = Vec::new();
    for node in place_nodes {
        places.extend(reader.diagnostics.ok_or_record(place(node, &places)));
    }
    // A route to a faulty place would only repeat its error.
    if places.len() < place_nodes.len() {
        return None;
    }
    let read_route = |node| reader.diagnostics.ok_or_record(route(reader, node, &places));
    let routes: Vec<Option<Route>> = tables_under(board, "routes").iter().map(read_route).collect();
    Some(Network { routes: routes.into_iter().collect::<Option<_>>()?, places })
}

/// Refuses a place that is off a board of this size.
pub fn check_within(network: &Network, size: Size) -> Fallible<()> {
    for Place { name, position, span, .. } in &network.places {
        let reach = Size::new(position.x, position.y);
        if position.x.min(position.y) < Mm::ZERO || !reach.fits_in(size) {
            let message = format!("`{name}` lies off a board of {size}");
            return Err(Diagnostic::new(Code::BadLayout, message)
                .at(span)
                .hint("measure `at` from the board's top left, or enlarge `size`"));
        }
    }
    Ok(())
}
