//! The template variable `usual`: a card's fields sorted into roles by the names that designers
//! usually give them, so that a built-in template can print any list.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::diag::{Code, Diagnostic, Severity};
use crate::expr::{Value, value};
use crate::game::{Component, ComponentKind, Entry, Game, Scope};
use crate::text::FontBook;

/// Each role, with the names of the fields that can fill it. The likeliest name comes first.
const ROLES: [(&str, &[&str]); 7] = [
    ("name", &["name", "title", "card_name", "card_title", "label", "nom", "nombre", "nome"]),
    ("cost", &["cost", "price", "mana_cost", "mana", "value"]),
    ("type", &["type", "kind", "card_type", "category", "class", "suit", "faction", "types"]),
    ("art", &["art", "image", "picture", "illustration", "img", "artwork"]),
    ("text", &Entry::TEXT_FIELDS),
    ("flavour", &["flavour", "flavor", "flavour_text", "flavor_text", "quote"]),
    ("colour", &["colour", "color"]),
];

/// The fields in which designers write to themselves.
#[rustfmt::skip]
const NOTE_FIELDS: [&str; 20] = [
    "note", "notes", "comment", "comments", "todo", "to_do", "remarks", "design_notes",
    "designer_notes", "dev_notes", "playtest_notes", "art_notes", "notiz", "notizen", "kommentar",
    "commentaire", "commentaires", "remarques", "notas", "comentarios",
];
/// A column of notes that are all this short holds music or marks.
const LONGEST_MUSICAL_NOTE: usize = 3;
/// What a header may hold that no font need have: line breaks, and the parts that join emoji.
const INVISIBLE: [char; 5] = ['\n', '\t', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];
/// A column with a longer text in it does not hold titles.
const LONGEST_TITLE: usize = 40;

/// The colours of cards that give none. They are dark enough for white text, and can be told apart
/// with the common kinds of colour blindness.
const PALETTE: [&str; 8] =
    ["#1f5f9e", "#b4480f", "#1b7355", "#8a3c84", "#85650a", "#a3263c", "#14707f", "#55585f"];
/// The index in the palette of the colour for a card that has no type, where others have one.
const GREY: usize = PALETTE.len() - 1;
/// The most types in one component that take a colour from the palette. Later ones are grey.
const MOST_TYPES: usize = PALETTE.len() * 8;

/// What `usual` has to know of all of a component's cards.
#[derive(Default)]
pub struct ComponentSummary {
    /// The cards' types, in the order in which they first appear.
    types: Vec<String>,
    /// The field that stands in for a name, in a deck that has none.
    title_field: Option<String>,
    /// The fields that are not among the others: those in a role but for the colour, and notes.
    placed_fields: Vec<String>,
    /// The headers of the card list, by field. One that no font can draw is left out.
    labels: HashMap<String, String>,
}

impl ComponentSummary {
    pub fn of(scope: &Scope, component_index: usize, fonts: &FontBook) -> ComponentSummary {
        let component = &scope.game.components[component_index];
        let holds_notes = |field: &&str| {
            texts_of(field, component).any(|text| text.chars().count() > LONGEST_MUSICAL_NOTE)
        };
        let can_draw = |header: &str| fonts.can_show(&header.replace(INVISIBLE, ""));
        let drawable = component.headers.iter().filter(|(_, header)| can_draw(&header.value));
        let labels = drawable.map(|(field, header)| {
            let words: Vec<&str> = header.value.split([' ', '\n', '_']).collect();
            (field.clone(), words.join(" ").trim().trim_end_matches(':').to_owned())
        });
        let title_field = title_field(component);
        let roles = ROLES.iter().filter(|(role, _)| *role != "colour");
        let in_roles = roles.filter_map(|(role, _)| field_for(role, component));
        let notes = NOTE_FIELDS.into_iter().filter(holds_notes);
        let placed_fields =
            in_roles.chain(notes).map(str::to_owned).chain(title_field.clone()).collect();
        ComponentSummary {
            types: card_types(scope, component_index),
            title_field,
            placed_fields,
            labels: labels.collect(),
        }
    }

    /// What is printed before a field's value. Without a header to show, it is the field's name.
    fn label(&self, field: &str, component: &Component) -> String {
        match self.labels.get(field) {
            Some(label) => label.clone(),
            None if component.headers.contains_key(field) => String::new(),
            None => field.replace('_', " "),
        }
    }

    /// A warning for each header that the built-in card would print, and no font can draw.
    pub fn label_warnings(&self, component: &Component) -> Vec<Diagnostic> {
        let is_built_in = |entry: &Arc<Entry>| {
            entry.front.as_ref().is_none_or(|front| front.value == "builtin/card.svg")
        };
        if component.kind != ComponentKind::Deck || !component.entries.iter().any(is_built_in) {
            return Vec::new();
        }
        let mut warnings = Vec::new();
        for (field, header) in &component.headers {
            let is_printed =
                !self.placed_fields.contains(field) && texts_of(field, component).next().is_some();
            if is_printed && !self.labels.contains_key(field) {
                let message = format!(
                    "no font can draw the header `{}`, so its values print without a label",
                    header.value.trim()
                );
                let warning = Diagnostic::new(Code::MissingGlyph, message)
                    .severity(Severity::Warning)
                    .at(&header.span)
                    .hint("put a font that has it in `fonts/`, or write the header in words");
                warnings.push(warning);
            }
        }
        warnings.retain(|warning| !component.allowed.covers(warning));
        warnings
    }
}

/// What the entries that fill a field in give for it.
fn texts_of(field: &str, component: &Component) -> impl Iterator<Item = String> {
    let filled = component.entries.iter().filter_map(move |entry| entry.fields.get(field));
    filled.map(|field| value::text(&field.value))
}

fn role_of(field: &str, component: &Component) -> Option<&'static str> {
    let mut roles = ROLES.iter().map(|(role, _)| *role);
    roles.find(|role| field_for(role, component) == Some(field))
}

/// For a deck that has no name field, the first field with no other role whose values are a few
/// words each. An `id` is the last resort.
fn title_field(component: &Component) -> Option<String> {
    if component.kind != ComponentKind::Deck || field_for("name", component).is_some() {
        return None;
    }
    let holds_titles = |field: &&String| {
        let fits = |text: String| {
            let is_file = text.contains('.') && !text.contains(' ') && !text.ends_with('.');
            text.chars().count() <= LONGEST_TITLE && !text.contains('\n') && !is_file
        };
        let is_word =
            |text: &String| text.contains(char::is_alphabetic) && value::truth(text).is_none();
        role_of(field, component).is_none()
            && !NOTE_FIELDS.contains(&field.as_str())
            && field.as_str() != "group"
            && texts_of(field, component).all(fits)
            && texts_of(field, component).filter(is_word).count() * 2 > component.entries.len()
    };
    let fields: IndexSet<&String> =
        component.entries.iter().flat_map(|entry| entry.fields.keys()).collect();
    fields.into_iter().filter(holds_titles).min_by_key(|field| *field == "id").cloned()
}

fn card_types(scope: &Scope, component_index: usize) -> Vec<String> {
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

/// The value of `usual` for a card.
pub fn variable(
    card: &Value,
    game: &Game,
    component_index: usize,
    summary: &ComponentSummary,
) -> Value {
    let types = &summary.types;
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
            let field = match &summary.title_field {
                Some(title) if role == "name" => {
                    value::member(card, title).filter(|it| !is_blank(it))
                }
                _ => value_for(role, card, component),
            };
            members.push((role, field.cloned().unwrap_or_else(Value::none)));
        }
    }
    members.push(("colour", colour));
    members.push(("deck_colour", palette_colour(component_index)));
    members.push(("others", other_fields(card, game, component, summary, prints_colour)));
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
fn other_fields(
    card: &Value,
    game: &Game,
    component: &Component,
    summary: &ComponentSummary,
    prints_colour: bool,
) -> Value {
    let colour_field = field_for("colour", component);
    let mut others = Vec::new();
    for (name, field) in value::members(card) {
        let is_left_out = name == "copies"
            || game.info.translated_field(name, card).is_some()
            || summary.placed_fields.iter().any(|placed| placed == name)
            || (colour_field == Some(name) && !prints_colour)
            || is_blank(field);
        if !is_left_out {
            let label = Value::from(summary.label(name, component));
            others.push(value::table([("label", label), ("value", field.clone())]));
        }
    }
    value::list(others)
}
