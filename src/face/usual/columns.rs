//! Judges from a field's values, on all the entries of a component, which slots it would suit.

use super::icons::ArtFinder;
use crate::expr::{icon_at, value};
use crate::face::compose::is_focus;
use crate::game::{Component, GameInfo, Slot};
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

/// What the fields of a component hold.
pub struct Columns<'a> {
    component: &'a Component,
    info: &'a GameInfo,
    finder: ArtFinder<'a>,
}

/// What the entries that fill a field in give for it.
pub fn texts_of(field: &str, component: &Component) -> impl Iterator<Item = String> {
    let filled = component.entries.iter().filter_map(move |entry| entry.fields.get(field));
    filled.map(|field| value::text(&field.value))
}

impl<'a> Columns<'a> {
    pub fn new(component: &'a Component, info: &'a GameInfo, world: &'a World) -> Columns<'a> {
        Columns { component, info, finder: ArtFinder::new(world, component) }
    }

    /// The fields in their order, without the translations.
    pub fn fields(&self) -> Vec<&str> {
        let sample = &self.component.sample;
        let names = value::members(sample).map(|(name, _)| name);
        names.filter(|name| self.info.translated_field(name, sample).is_none()).collect()
    }

    pub fn has(&self, field: &str) -> bool {
        value::member(&self.component.sample, field).is_some()
    }

    fn texts(&self, field: &str) -> impl Iterator<Item = String> {
        texts_of(field, self.component)
    }

    /// Whether each of a field's values is one line of at most this many characters.
    fn is_at_most(&self, field: &str, chars: usize) -> bool {
        self.texts(field).all(|text| text.chars().count() <= chars && !text.contains('\n'))
    }

    /// Whether a field is one in which the designer writes notes that are not for the players.
    pub fn holds_notes(&self, field: &str) -> bool {
        let ends_in = |word: &&str| {
            field
                .strip_suffix(word)
                .is_some_and(|before| before.is_empty() || before.ends_with('_'))
        };
        let is_music = field == "notes" && self.is_at_most(field, LONGEST_MUSICAL_NOTE);
        NOTE_WORDS.iter().any(ends_in) && !is_music
    }

    /// Whether most entries have words in a field, and those are neither notes nor names of files.
    pub fn holds_titles(&self, field: &str) -> bool {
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
    pub fn suits(&self, field: &str, slot: Slot) -> bool {
        if self.texts(field).next().is_none() {
            return false;
        }
        match slot {
            Slot::Name => self.suits_titles(field),
            Slot::Type | Slot::Subtype | Slot::Footer => self.is_at_most(field, LONGEST_TITLE),
            Slot::Cost => self.is_at_most(field, LONGEST_FIGURE) && self.has_known_icons(field),
            Slot::Text => self.has_known_icons(field),
            Slot::Art => self.finder.are_pictures(&self.texts(field).collect::<Vec<_>>()),
            Slot::Icon => self.texts(field).all(|name| self.finder.icon(&name).is_some()),
            Slot::Focus => self.texts(field).all(|text| is_focus(&text)),
            // Without a focus beside it, `zoom` may as well be a figure of the game.
            Slot::Zoom => {
                let is_focus_field = |name: &&str| self.suits(name, Slot::Focus);
                field != "zoom" || Slot::Focus.likely_names().iter().any(is_focus_field)
            }
            Slot::Rank => self.is_at_most(field, LONGEST_RANK),
            Slot::Figures => self.holds_figures(field),
            Slot::Flavour | Slot::Colour | Slot::Font | Slot::Suit => true,
        }
    }

    /// Whether a field's values are short enough for titles. A few may be long.
    fn suits_titles(&self, field: &str) -> bool {
        let is_long = |text: &String| text.chars().count() > LONGEST_TITLE || text.contains('\n');
        let long = self.texts(field).filter(is_long).count();
        self.texts(field).all(|text| text.chars().count() <= LONGEST_ODD_TITLE)
            && long * TITLES_PER_LONG_ONE <= self.texts(field).count()
    }

    /// Whether a field's values are all short, and most of them have a digit.
    fn holds_figures(&self, field: &str) -> bool {
        let is_figure = |text: &String| text.contains(|c: char| c.is_ascii_digit());
        let figures = self.texts(field).filter(is_figure).count();
        self.is_at_most(field, LONGEST_FIGURE) && figures * 2 > self.texts(field).count()
    }

    /// Whether all that `rich` would take for an icon in a field is one.
    fn has_known_icons(&self, field: &str) -> bool {
        self.texts(field).all(|text| {
            let mut names = text.match_indices(':').filter_map(|(start, _)| icon_at(&text, start));
            names.all(|name| self.finder.icon(name).is_some())
        })
    }
}
