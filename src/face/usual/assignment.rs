//! Decides which fields of a component fill which slots: by `slots`, by their names, or by what
//! they hold.

use indexmap::IndexMap;

use super::columns::Columns;
use crate::game::{Component, ComponentKind, GameInfo, Slot};
use crate::world::World;

/// A card has room for this many figures. Any more print among the other fields.
const MOST_FIGURES: usize = 4;

/// The fields of a component, slot by slot.
#[derive(Clone, Default)]
pub struct Assignment {
    by_slot: IndexMap<Slot, Vec<String>>,
    /// The fields that are not printed: the designer's notes, and those that `hide` names.
    unprinted: Vec<String>,
}

impl Assignment {
    pub fn of(component: &Component, info: &GameInfo, world: &World) -> Assignment {
        let stated = &component.slots;
        let mut assignment =
            Assignment { by_slot: stated.fields.clone(), unprinted: stated.hidden.clone() };
        let columns = Columns::new(component, info, world);
        for field in columns.fields() {
            if columns.holds_notes(field) && !stated.is_spoken_for(field) {
                assignment.unprinted.push(field.to_owned());
            }
        }
        assignment.unprinted.extend(component.back_from.clone());

        for slot in Slot::all() {
            let has_field = |name: &&&str| columns.has(name) && assignment.is_free(name, slot);
            if let Some(field) = slot.usual_names().iter().find(has_field) {
                assignment.by_slot.entry(slot).or_insert_with(|| vec![(*field).to_owned()]);
            }
        }
        // A token has little room, so nothing is guessed for it.
        if component.kind == ComponentKind::Deck {
            assignment.guess_the_rest(&columns);
        } else if component.kind == ComponentKind::Dice || component.is_standee {
            // A misspelt icon is then reported, and does not turn all the others into words.
            if columns.has("icon") && assignment.is_free("icon", Slot::Icon) {
                assignment.by_slot.entry(Slot::Icon).or_insert_with(|| vec!["icon".to_owned()]);
            }
            assignment.guess(Slot::Icon, Slot::Icon.likely_names(), &columns);
        }
        assignment
    }

    fn guess_the_rest(&mut self, columns: &Columns) {
        let on_every_card = || Slot::all().filter(|slot| slot.is_on_every_card());
        for slot in on_every_card() {
            self.guess(slot, slot.likely_names(), columns);
        }
        let fields = columns.fields();
        self.guess(Slot::Art, &fields, columns);

        // Any field of a few words may serve as a title. An `id` is the last resort.
        let is_title = |field: &&str| {
            self.slot_of(field).is_none_or(|slot| slot == Slot::Suit) && columns.holds_titles(field)
        };
        let mut titles: Vec<&str> = fields.iter().copied().filter(is_title).collect();
        titles.sort_by_key(|field| *field == "id");
        self.guess(Slot::Name, &titles, columns);

        for slot in Slot::all().filter(|slot| !slot.is_on_every_card()) {
            let names = if slot == Slot::Figures { &fields } else { slot.likely_names() };
            self.guess(slot, names, columns);
        }
    }

    /// Fills an empty slot with the first of these fields that are free and suit it.
    fn guess(&mut self, slot: Slot, names: &[&str], columns: &Columns) {
        let lacks_art =
            matches!(slot, Slot::Focus | Slot::Zoom) && self.fields(Slot::Art).is_empty();
        if self.by_slot.contains_key(&slot) || lacks_art {
            return;
        }
        let most = match slot {
            Slot::Figures => MOST_FIGURES,
            Slot::Footer => names.len(),
            _ => 1,
        };
        let suited =
            names.iter().filter(|name| self.is_free(name, slot) && columns.suits(name, slot));
        let fields: Vec<String> = suited.take(most).map(|name| (*name).to_owned()).collect();
        if !fields.is_empty() {
            self.by_slot.insert(slot, fields);
        }
    }

    /// Whether a field may still be given to a slot. Only a playing card prints a suit and a rank,
    /// so their fields may have another slot for the other cards. A hidden colour or font still acts.
    fn is_free(&self, field: &str, slot: Slot) -> bool {
        let is_shared = |slot| matches!(slot, Slot::Suit | Slot::Rank);
        let is_hidden = self.is_unprinted(field) && !matches!(slot, Slot::Colour | Slot::Font);
        !is_hidden && self.slot_of(field).is_none_or(|taken| is_shared(slot) != is_shared(taken))
    }

    /// Whether a field is a designer's note, or is hidden.
    pub fn is_unprinted(&self, field: &str) -> bool {
        self.unprinted.iter().any(|unprinted| unprinted == field)
    }

    /// The fields that fill a slot.
    pub fn fields(&self, slot: Slot) -> &[String] {
        self.by_slot.get(&slot).map_or(&[], Vec::as_slice)
    }

    /// The first slot that a field fills, with a suit and a rank last.
    pub fn slot_of(&self, field: &str) -> Option<Slot> {
        let filled = Slot::all().filter(|slot| self.fields(*slot).iter().any(|name| name == field));
        filled.min_by_key(|slot| matches!(slot, Slot::Suit | Slot::Rank))
    }

    /// Whether a field is printed with its label, for want of a slot that every card has.
    pub fn is_among_others(&self, field: &str) -> bool {
        !self.is_unprinted(field) && !self.slot_of(field).is_some_and(Slot::is_on_every_card)
    }
}
