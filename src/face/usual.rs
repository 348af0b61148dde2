//! `usual`: a card's fields sorted by their usual names, so that a built-in template can print
//! any list.

use crate::expr::{Value, value};
use crate::game::{Component, Game, Scope};

const ROLES: [(&str, &[&str]); 7] = [
    ("name", &["name", "title", "card_name", "card_title", "label", "nom", "nombre", "nome"]),
    ("cost", &["cost", "price", "mana_cost", "mana", "value"]),
    ("type", &["type", "kind", "card_type", "category", "class", "suit", "faction", "types"]),
    ("art", &["art", "image", "picture", "illustration", "img", "artwork"]),
    (
        "text",
        &["text", "rules", "rules_text", "card_text", "effect", "description", "ability", "body"],
    ),
    ("flavour", &["flavour", "flavor", "flavour_text", "flavor_text", "quote"]),
    ("colour", &["colour", "color"]),
];

/// Dark enough for white text, and told apart with the common kinds of colour blindness.
const PALETTE: [&str; 8] =
    ["#1f5f9e", "#b4480f", "#1b7355", "#8a3c84", "#85650a", "#a3263c", "#14707f", "#55585f"];

fn field_for(role: &str, component: &Component) -> Option<&'static str> {
    let (_, names) = ROLES.iter().find(|(own, _)| *own == role)?;
    names.iter().copied().find(|name| value::member(&component.sample, name).is_some())
}

/// A component's types, in the order in which they first appear.
pub fn types(scope: &Scope, place: usize) -> Vec<String> {
    let field = field_for("type", &scope.game.components[place]);
    let types = scope.cards(place).iter().filter_map(|card| value::member(&card.value, field?));
    let types = types.filter(|own| !value::is_absent(own)).map(value::text);
    types.collect::<indexmap::IndexSet<_>>().into_iter().take(PALETTE.len() * 8).collect()
}

/// `place` is the component's own in the game, which colours it if it has no types.
pub fn value(card: &Value, game: &Game, place: usize, types: &[String]) -> Value {
    let component = &game.components[place];
    let read = |role: &str| {
        field_for(role, component)
            .and_then(|field| value::member(card, field))
            .filter(|given| !value::text(given).trim().is_empty())
            .cloned()
    };
    let own_colour =
        read("colour").filter(|colour| value::text(colour).parse::<svgtypes::Color>().is_ok());
    let shade = read("type")
        .and_then(|own| types.iter().position(|known| *known == value::text(&own)))
        .unwrap_or(if types.is_empty() { place } else { PALETTE.len() - 1 });
    // A colour's name is printed too, since it may be a rule of the game.
    let is_named_colour =
        own_colour.as_ref().is_none_or(|colour| !value::text(colour).starts_with('#'));
    let placed: Vec<&str> = ROLES
        .iter()
        .filter(|(role, _)| *role != "colour" || !is_named_colour)
        .filter_map(|(role, _)| field_for(role, component))
        .collect();
    let others = value::members(card).filter(|(name, given)| {
        *name != "copies"
            && game.about.translated_field(name, card).is_none()
            && !placed.contains(name)
            && !value::text(given).trim().is_empty()
    });
    let others = others.map(|(name, given)| {
        value::table([("label", Value::from(name.replace('_', " "))), ("value", given.clone())])
    });
    let colour = own_colour.unwrap_or_else(|| PALETTE[shade % PALETTE.len()].into());
    let roles = ROLES
        .iter()
        .filter(|(role, _)| *role != "colour")
        .map(|(role, _)| (*role, read(role).unwrap_or_else(Value::none)));
    value::table(roles.chain([
        ("colour", colour),
        ("deck_colour", PALETTE[place % PALETTE.len()].into()),
        ("others", value::list(others)),
    ]))
}
