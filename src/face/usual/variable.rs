//! The value of `usual` for one card.

use super::icons::{SPARE_PIPS, figure_icon};
use super::palette::{self, GREY};
use super::summary::{ComponentSummary, is_blank, slot_value, suit_slot};
use crate::expr::{Value, value};
use crate::game::{Component, Game, Slot};

/// One card, with all that decides its `usual`.
struct UsualCard<'a> {
    card: &'a Value,
    game: &'a Game,
    component: &'a Component,
    summary: &'a ComponentSummary,
}

/// The value of `usual` for a card.
pub fn variable(
    card: &Value,
    game: &Game,
    component_index: usize,
    summary: &ComponentSummary,
) -> Value {
    let usual = UsualCard { card, game, component: &game.components[component_index], summary };
    let deck_colour = palette::colour(component_index);
    let colour = usual.stated_colour().or(usual.type_colour()).unwrap_or(deck_colour.clone());

    let mut members = Vec::new();
    for slot in Slot::all() {
        let filling = match slot {
            Slot::Colour => Some(colour.clone()),
            Slot::Icon => usual.icon(),
            Slot::Figures | Slot::Footer => Some(usual.labelled_fields(slot)),
            _ => usual.value(slot),
        };
        members.push((slot.key(), filling.unwrap_or_else(Value::none)));
    }
    let pip = usual.value(suit_slot(&summary.assignment));
    let pip = pip.and_then(|suit| summary.pips.get(&value::text(&suit)));
    let spare_pip = || format!("icons/{}.svg", SPARE_PIPS[0]);
    let pip_icon = pip.map_or_else(spare_pip, |pip| pip.icon.clone());
    let pip_colour = usual.stated_colour().or(pip.map(|pip| pip.colour.clone()));
    members.extend([
        ("pip", usual.icon().unwrap_or(pip_icon.into())),
        ("pip_colour", pip_colour.unwrap_or(colour)),
        ("back_colour", summary.shared_colour.clone().unwrap_or(deck_colour.clone())),
        ("back_font", summary.shared_font.clone().unwrap_or_else(Value::none)),
        ("deck_colour", deck_colour),
        ("as_text", usual.texts()),
        ("fields", usual.field_names()),
        ("others", usual.others()),
    ]);
    value::table(members)
}

impl UsualCard<'_> {
    fn value(&self, slot: Slot) -> Option<Value> {
        slot_value(&self.summary.assignment, slot, self.card)
    }

    fn stated_colour(&self) -> Option<Value> {
        self.value(Slot::Colour).filter(palette::is_colour)
    }

    /// The colour of the card's type, in a component whose cards have types.
    fn type_colour(&self) -> Option<Value> {
        let types = &self.summary.types;
        if types.is_empty() {
            return None;
        }
        let card_type = self.value(Slot::Type);
        let index = card_type.and_then(|name| types.get_index_of(&value::text(&name)));
        Some(palette::colour(index.unwrap_or(GREY)))
    }

    /// The link to the card's icon. One that a stated slot names and that does not exist is linked
    /// all the same, so that the slip is reported.
    fn icon(&self) -> Option<Value> {
        let name = value::text(&self.value(Slot::Icon)?);
        let missing = || format!("icons/{}.svg", name.trim().trim_matches(':'));
        Some(self.summary.icons.get(&name).cloned().unwrap_or_else(missing).into())
    }

    /// A table of what each slot prints, which is blank if the card leaves it out. In the rules and
    /// the flavour, each item of a list is a paragraph.
    fn texts(&self) -> Value {
        value::table(Slot::all().map(|slot| {
            let filling = self.value(slot).unwrap_or_else(Value::none);
            let separator = if matches!(slot, Slot::Text | Slot::Flavour) { "\n" } else { ", " };
            let items: Vec<String> = value::items(&filling).iter().map(value::text).collect();
            (slot.key(), items.join(separator).trim().into())
        }))
    }

    /// A table of the first field of each slot.
    fn field_names(&self) -> Value {
        value::table(Slot::all().map(|slot| {
            let first = self.summary.assignment.fields(slot).first();
            (slot.key(), first.map_or_else(Value::none, |field| field.as_str().into()))
        }))
    }

    /// The fields of a slot that takes several, each with its label.
    fn labelled_fields(&self, slot: Slot) -> Value {
        let mut fields = Vec::new();
        for name in self.summary.assignment.fields(slot) {
            if let Some(field) = value::member(self.card, name)
                && !is_blank(field)
            {
                fields.push(self.labelled(name, field));
            }
        }
        value::list(fields)
    }

    fn labelled(&self, name: &str, field: &Value) -> Value {
        let slot = self.summary.assignment.slot_of(name);
        let icon = figure_icon(name).filter(|_| slot == Some(Slot::Figures));
        value::table([
            ("label", self.summary.labels.get(name, self.component).into()),
            ("value", field.clone()),
            ("field", name.into()),
            ("slot", slot.map_or_else(Value::none, |slot| slot.key().into())),
            ("icon", icon.map_or_else(Value::none, Value::from)),
        ])
    }

    /// The fields that are in none of the slots that every card has.
    fn others(&self) -> Value {
        let assignment = &self.summary.assignment;
        // A colour's name is printed among the other fields, since it may be a rule of the game.
        let is_colour_code = |name: &str, field: &Value| {
            assignment.slot_of(name) == Some(Slot::Colour)
                && value::text(field).starts_with('#')
                && palette::is_colour(field)
        };
        let mut others = Vec::new();
        for (name, field) in value::members(self.card) {
            let is_left_out = name == "copies"
                || self.game.info.translated_field(name, self.card).is_some()
                || !assignment.is_among_others(name)
                || is_colour_code(name, field)
                || is_blank(field);
            if !is_left_out {
                others.push(self.labelled(name, field));
            }
        }
        value::list(others)
    }
}
