//! The template variable `usual`: a card's fields sorted into roles by the names that designers
//! usually give them, so that a built-in template can print any list.

use indexmap::IndexSet;

use crate::expr::{Value, value};
use crate::game::{Component, Game, Scope};

/// Each role, with the names of the fields that can fill it. The likeliest name comes first.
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

/// The colours of cards that give none. They are dark enough for white text, and can be told apart
/// with the common kinds of colour blindness.
const PALETTE: [&str; 8] =
    ["#1f5f9e", "#b4480f", "#1b7355", "#8a3c84", "#85650a", "#a3263c", "#14707f", "#55585f"];
/// The index in the palette of the colour for a card that has no type, where others have one.
const GREY: usize = PALETTE.len() - 1;
/// The most types in one component that take a colour from the palette. Later ones are grey.
const MOST_TYPES: usize = PALETTE.len() * 8;

/// The types of a component's cards, in the order in which they first appear.
pub fn card_types(scope: &Scope, component_index: usize) -> Vec<String> {
    let Some(field) = field_for("type", &scope.game.components[component_index]) else {
        return Vec::new();
    };
    let types: IndexSet<String> = scope
        .cards(component_index)
        .iter()
        .filter_map(|card| value::member(&card.value, field))
        .filter(|card_type| !value::is_absent(card_type))
        .map(value::text)
        .collect();
    types.into_iter().take(MOST_TYPES).collect()
}

/// The value of `usual` for a card. `types` are the `card_types` of its component.
pub fn variable(card: &Value, game: &Game, component_index: usize, types: &[String]) -> Value {
    let component = &game.components[component_index];
    let stated_colour = value_for("colour", card, component)
        .filter(|colour| value::text(colour).parse::<svgtypes::Color>().is_ok());
    // A colour's name is printed among the other fields, since it may be a rule of the game.
    let prints_colour = stated_colour.is_none_or(|colour| !value::text(colour).starts_with('#'));
    let colour = match stated_colour {
        Some(colour) => colour.clone(),
        None if types.is_empty() => palette_colour(component_index),
        None => palette_colour(type_index(card, component, types).unwrap_or(GREY)),
    };

    let mut members = Vec::new();
    for (role, _) in ROLES {
        if role != "colour" {
            let field = value_for(role, card, component);
            members.push((role, field.cloned().unwrap_or_else(Value::none)));
        }
    }
    members.push(("colour", colour));
    members.push(("deck_colour", palette_colour(component_index)));
    members.push(("others", other_fields(card, game, component, prints_colour)));
    value::table(members)
}

/// The name of the field that fills a role in a component.
fn field_for(role: &str, component: &Component) -> Option<&'static str> {
    let (_, names) = ROLES.iter().find(|(candidate, _)| *candidate == role)?;
    names.iter().copied().find(|name| value::member(&component.sample, name).is_some())
}

/// What a card gives for a role, unless that is blank.
fn value_for<'c>(role: &str, card: &'c Value, component: &Component) -> Option<&'c Value> {
    value::member(card, field_for(role, component)?).filter(|field| !is_blank(field))
}

fn is_blank(field: &Value) -> bool {
    value::text(field).trim().is_empty()
}

fn type_index(card: &Value, component: &Component, types: &[String]) -> Option<usize> {
    let card_type = value::text(value_for("type", card, component)?);
    types.iter().position(|known| *known == card_type)
}

fn palette_colour(index: usize) -> Value {
    PALETTE[index % PALETTE.len()].into()
}

/// A list with the `label` and `value` of each field that is not printed in a role.
fn other_fields(card: &Value, game: &Game, component: &Component, prints_colour: bool) -> Value {
    let in_roles: Vec<&str> = ROLES
        .iter()
        .filter(|(role, _)| !(*role == "colour" && prints_colour))
        .filter_map(|(role, _)| field_for(role, component))
        .collect();
    let mut others = Vec::new();
    for (name, field) in value::members(card) {
        let is_left_out = name == "copies"
            || game.info.translated_field(name, card).is_some()
            || in_roles.contains(&name)
            || is_blank(field);
        if !is_left_out {
            let label = Value::from(name.replace('_', " "));
            others.push(value::table([("label", label), ("value", field.clone())]));
        }
    }
    value::list(others)
}
