//! Decides which fields of a component fill which slots: by `slots`, by their names, or by what
//! they hold.

use indexmap::IndexMap;

use super::icons::ArtFinder;
use crate::expr::{icon_at, value};
use crate::face::compose::is_focus;
use crate::game::{Component, ComponentKind, GameInfo, Slot};
use crate::world::World;

/// The last words of the fields in which designers write to themselves. A single `note` is as often
/// meant for the players.
#[rustfmt::skip]
const NOTE_WORDS: [&str; 13] = [
    "notes", "comment", "comments", "todo", "to_do", "remarks", "notizen", "kommentar", "kommentare",
    "commentaire", "commentaires", "remarques", "comentarios",
];
/// A column of `notes` that are all this short holds music.
const LONGEST_MUSICAL_NOTE: usize = 3;
/// A column with a longer text in it holds no titles, types or lines of small print.
const LONGEST_TITLE: usize = 40;
/// One title in this many may be longer, up to `LONGEST_ODD_TITLE`.
const TITLES_PER_LONG_ONE: usize = 10;
const LONGEST_ODD_TITLE: usize = 140;
/// A column with a longer text in it holds no costs or figures.
const LONGEST_FIGURE: usize = 5;
const LONGEST_RANK: usize = 10;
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
        let columns = Columns { component, info, finder: ArtFinder::new(world, component) };
        let notes = columns.fields().into_iter().filter(|field| columns.holds_notes(field));
        assignment
            .unprinted
            .extend(notes.filter(|it| !stated.is_spoken_for(it)).map(str::to_owned));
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

/// What the fields of a component hold.
struct Columns<'a> {
    component: &'a Component,
    info: &'a GameInfo,
    finder: ArtFinder<'a>,
}

/// What the entries that fill a field in give for it.
pub fn texts_of(field: &str, component: &Component) -> impl Iterator<Item = String> {
    let filled = component.entries.iter().filter_map(move |entry| entry.fields.get(field));
    filled.map(|field| value::text(&field.value))
}

impl Columns<'_> {
    /// The fields in their order, without the translations.
    fn fields(&self) -> Vec<&str> {
        let sample = &self.component.sample;
        let names = value::members(sample).map(|(name, _)| name);
        names.filter(|name| self.info.translated_field(name, sample).is_none()).collect()
    }

    fn has(&self, field: &str) -> bool {
        value::member(&self.component.sample, field).is_some()
    }

    fn texts(&self, field: &str) -> impl Iterator<Item = String> {
        texts_of(field, self.component)
    }

    fn is_at_most(&self, field: &str, chars: usize) -> bool {
        self.texts(field).all(|text| text.chars().count() <= chars && !text.contains('\n'))
    }

    fn holds_notes(&self, field: &str) -> bool {
        let ends_in = |word: &&str| {
            field.strip_suffix(word).is_some_and(|it| it.is_empty() || it.ends_with('_'))
        };
        let is_music = field == "notes" && self.is_at_most(field, LONGEST_MUSICAL_NOTE);
        NOTE_WORDS.iter().any(ends_in) && !is_music
    }

    fn holds_titles(&self, field: &str) -> bool {
        let is_word =
            |text: &String| text.contains(char::is_alphabetic) && value::truth(text).is_none();
        let is_file =
            |text: String| text.contains('.') && !text.contains(' ') && !text.ends_with('.');
        !self.holds_notes(field)
            && field != "group"
            && !self.texts(field).any(is_file)
            && self.texts(field).filter(is_word).count() * 2 > self.component.entries.len()
    }

    /// Whether a field's values would print well in a slot.
    fn suits(&self, field: &str, slot: Slot) -> bool {
        if self.texts(field).next().is_none() {
            return false;
        }
        match slot {
            Slot::Name => {
                let is_long =
                    |text: &String| text.chars().count() > LONGEST_TITLE || text.contains('\n');
                let long = self.texts(field).filter(is_long).count();
                self.texts(field).all(|text| text.chars().count() <= LONGEST_ODD_TITLE)
                    && long * TITLES_PER_LONG_ONE <= self.texts(field).count()
            }
            Slot::Type | Slot::Subtype | Slot::Footer => self.is_at_most(field, LONGEST_TITLE),
            Slot::Cost => self.is_at_most(field, LONGEST_FIGURE) && self.has_known_icons(field),
            Slot::Text => self.has_known_icons(field),
            Slot::Art => self.finder.are_pictures(&self.texts(field).collect::<Vec<_>>()),
            Slot::Icon => self.texts(field).all(|name| self.finder.icon(&name).is_some()),
            Slot::Focus => self.texts(field).all(|text| is_focus(&text)),
            // Without a focus beside it, `zoom` may as well be a figure of the game.
            Slot::Zoom => {
                field != "zoom"
                    || Slot::Focus.likely_names().iter().any(|it| self.suits(it, Slot::Focus))
            }
            Slot::Rank => self.is_at_most(field, LONGEST_RANK),
            Slot::Figures => {
                let is_figure = |text: &String| text.contains(|c: char| c.is_ascii_digit());
                let figures = self.texts(field).filter(is_figure).count();
                self.is_at_most(field, LONGEST_FIGURE) && figures * 2 > self.texts(field).count()
            }
            Slot::Flavour | Slot::Colour | Slot::Font | Slot::Suit => true,
        }
    }

    /// Whether all that `rich` would take for an icon in a field is one.
    fn has_known_icons(&self, field: &str) -> bool {
        self.texts(field).all(|text| {
            let mut names = text.match_indices(':').filter_map(|(start, _)| icon_at(&text, start));
            names.all(|name| self.finder.icon(name).is_some())
        })
    }
}
