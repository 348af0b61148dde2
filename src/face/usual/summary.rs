//! What `usual` has to know of all of a component's cards.

use indexmap::{IndexMap, IndexSet};

use super::assignment::Assignment;
use super::icons::{ArtFinder, SPARE_PIPS, common_suit};
use super::labels::Labels;
use super::palette::{self, MOST_TYPES};
use crate::diag::Diagnostic;
use crate::expr::{Value, value};
use crate::face::renderer::FaceRenderer;
use crate::game::{Card, Component, Scope, Slot};

/// The sign of a suit.
pub struct Pip {
    /// The link to its icon.
    pub icon: String,
    pub colour: Value,
}

/// What `usual` works out once for a component, from all of its cards.
#[derive(Default)]
pub struct ComponentSummary {
    pub(super) assignment: Assignment,
    pub(super) labels: Labels,
    /// The cards' types, in the order in which they first appear.
    pub(super) types: IndexSet<String>,
    /// The link to the icon that each value of the icon slot names.
    pub(super) icons: IndexMap<String, String>,
    /// The sign of each suit, or of each type in a deck that has no suits.
    pub(super) pips: IndexMap<String, Pip>,
    /// The colour and the font, if every card states the same.
    pub(super) shared_colour: Option<Value>,
    pub(super) shared_font: Option<Value>,
}

impl ComponentSummary {
    pub fn of(scope: &Scope, component_index: usize, renderer: &FaceRenderer) -> ComponentSummary {
        let component = &scope.game.components[component_index];
        let cards = scope.cards(component_index);
        let finder = ArtFinder::new(&renderer.world, component);
        let assignment = Assignment::of(component, &scope.game.info, &renderer.world);
        let distinct = |slot| -> IndexSet<String> {
            let values = cards.iter().filter_map(|card| slot_value(&assignment, slot, &card.value));
            values.map(|found| value::text(&found)).collect()
        };
        let icon_of = |name: String| finder.icon(&name).map(|icon| (name, icon));
        let suits = distinct(suit_slot(&assignment)).into_iter().take(MOST_TYPES);
        ComponentSummary {
            labels: Labels::of(component, &renderer.fonts),
            types: distinct(Slot::Type).into_iter().take(MOST_TYPES).collect(),
            icons: distinct(Slot::Icon).into_iter().filter_map(icon_of).collect(),
            pips: pips(suits.collect(), &finder),
            shared_colour: shared(&assignment, Slot::Colour, cards).filter(palette::is_colour),
            shared_font: shared(&assignment, Slot::Font, cards),
            assignment,
        }
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// A warning for each header that a built-in card would print, and no font can draw.
    pub fn label_warnings(&self, component: &Component) -> Vec<Diagnostic> {
        self.labels.warnings(component, &self.assignment)
    }
}

/// The slot by which a playing card's sign is chosen.
pub fn suit_slot(assignment: &Assignment) -> Slot {
    if assignment.fields(Slot::Suit).is_empty() { Slot::Type } else { Slot::Suit }
}

pub fn is_blank(field: &Value) -> bool {
    value::text(field).trim().is_empty()
}

/// What a card gives for a slot, unless that is blank. The values of several fields are joined.
pub fn slot_value(assignment: &Assignment, slot: Slot, card: &Value) -> Option<Value> {
    let values = assignment.fields(slot).iter().filter_map(|field| value::member(card, field));
    let values: Vec<&Value> = values.filter(|found| !is_blank(found)).collect();
    if values.len() <= 1 {
        return values.first().copied().cloned();
    }
    let separator = match slot {
        Slot::Art | Slot::Colour | Slot::Icon | Slot::Font => return Some(values[0].clone()),
        Slot::Text | Slot::Flavour => "\n",
        _ => " ",
    };
    let texts: Vec<String> = values.into_iter().map(value::text).collect();
    Some(texts.join(separator).into())
}

/// The value that every card gives for a slot, if there is one.
fn shared(assignment: &Assignment, slot: Slot, cards: &[Card]) -> Option<Value> {
    let mut values = cards.iter().map(|card| slot_value(assignment, slot, &card.value));
    let first = values.next()??;
    values.all(|other| other.as_ref() == Some(&first)).then_some(first)
}

/// A suit has the icon of its own name if there is one, and else one that no other suit has.
fn pips(suits: Vec<String>, finder: &ArtFinder) -> IndexMap<String, Pip> {
    // A lone letter is a common suit only among the others: `S` may as well be a size.
    let is_common_pack =
        suits.iter().filter_map(|suit| common_suit(suit)).count() * 2 > suits.len();
    let common = |suit: &str| common_suit(suit).filter(|_| is_common_pack);
    let own_icon = |suit: &String| {
        let name = common(suit).map_or(suit.as_str(), |(icon, _)| icon);
        finder.icon(name).or_else(|| finder.icon(name.strip_suffix(['s', 'S'])?))
    };
    let own_icons: Vec<Option<String>> = suits.iter().map(own_icon).collect();
    let spare = SPARE_PIPS.iter().map(|icon| format!("icons/{icon}.svg"));
    let mut spare = spare.filter(|icon| !own_icons.contains(&Some(icon.clone()))).cycle();

    let mut pips = IndexMap::new();
    for (index, (suit, own_icon)) in suits.iter().zip(&own_icons).enumerate() {
        let icon = own_icon.clone().or_else(|| spare.next()).unwrap_or_default();
        let colour = match common(suit) {
            Some((_, colour)) => colour.into(),
            None if palette::is_colour(&suit.as_str().into()) => suit.as_str().into(),
            None => palette::colour(index),
        };
        pips.insert(suit.clone(), Pip { icon, colour });
    }
    pips
}
