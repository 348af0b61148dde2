//! What templates and expressions see, for one player count.

use super::board::size_members;
use super::{Component, Entry, Game, Language};
use crate::expr::{Names, Value, value};

const SECTIONS: [&str; 4] = ["decks", "tokens", "boards", "boxes"];

/// An entry, as it is for one player count.
pub struct Card<'g> {
    pub component: usize,
    /// Its place in the component, from 0.
    pub index: usize,
    pub entry: &'g Entry,
    pub copies: usize,
    /// Its fields and `copies`, in the scope's language.
    pub value: Value,
}

impl Card<'_> {
    /// The name that is printed on it, if it has one.
    pub fn name(&self) -> Option<String> {
        Entry::name_in(&self.value)
    }

    pub fn name_or_label(&self) -> String {
        self.name().unwrap_or_else(|| self.entry.label.clone())
    }
}

struct View<'g> {
    cards: Vec<Card<'g>>,
    deck: Value,
    print: Value,
}

pub struct Scope<'g> {
    pub game: &'g Game,
    pub players: Option<u32>,
    /// `None` for the plain fields.
    pub language: Option<&'g Language>,
    views: Vec<View<'g>>,
    /// Names that win over a field.
    globals: Value,
    /// `decks`, `tokens`, `boards`, `boxes` and `piles`, which yield to a field.
    sections: Value,
}

fn with_copies(fields: &Value, copies: usize) -> Value {
    let own = value::members(fields).map(|(name, field)| (name, field.clone()));
    value::table(own.chain([("copies", Value::from(copies as u64))]))
}

fn translated(plain: Value, language: Option<&Language>) -> Value {
    language.map(|language| language.applied(&plain)).unwrap_or(plain)
}

fn view<'g>(
    place: usize,
    component: &'g Component,
    players: Option<u32>,
    only_variant: Option<u32>,
    language: Option<&Language>,
) -> View<'g> {
    let card = |(index, entry): (usize, &'g Entry)| {
        let is_other_variant =
            entry.variant_players().zip(only_variant).is_some_and(|(own, wanted)| own != wanted);
        let copies = if is_other_variant { 0 } else { entry.copies.at(players) as usize };
        Card {
            component: place,
            index,
            entry,
            copies,
            value: with_copies(
                &translated(value::padded(&entry.values(), &component.sample), language),
                copies,
            ),
        }
    };
    let cards: Vec<Card> = component.entries.iter().enumerate().map(card).collect();
    let present = || cards.iter().filter(|card| card.copies > 0);
    let typical = component
        .entries
        .iter()
        .find(|entry| players.is_some() && entry.variant_players() == players)
        .or(component.entries.first());
    let members = [
        ("name", Value::from(component.name.as_str())),
        ("shape", Value::from(component.shape.name())),
        ("hand", component.hand.map_or_else(Value::none, Value::from)),
        ("count", Value::from(present().map(|card| card.copies as u64).sum::<u64>())),
        ("cards", value::list(present().map(|card| card.value.clone()))),
    ];
    let size = size_members(typical.map(|entry| entry.size).unwrap_or_default());
    let board = typical
        .and_then(|entry| entry.board.as_ref())
        .map(|board| board.members().map(|(name, member)| (name, translated(member, language))));
    let deck = value::table(members.into_iter().chain(size).chain(board.into_iter().flatten()));
    View { cards, deck, print: component.print.value() }
}

impl<'g> Scope<'g> {
    /// The game as it is printed: with every variant of a board, unless `--players` chose one.
    pub fn printed(game: &'g Game) -> Scope<'g> {
        Scope::in_language(game, None)
    }

    /// Like `printed`, in the language of `--lang`, if that is a translation.
    pub fn translation(game: &'g Game) -> Option<Scope<'g>> {
        game.about.chosen_language.as_ref().map(|language| Scope::in_language(game, Some(language)))
    }

    /// Like `printed`, with each field that has a translation replaced by it.
    pub fn in_language(game: &'g Game, language: Option<&'g Language>) -> Scope<'g> {
        Scope::new(game, game.about.players(), game.about.chosen_players, language)
    }

    pub fn for_players(game: &'g Game, players: u32) -> Scope<'g> {
        Scope::new(game, Some(players), Some(players), None)
    }

    fn new(
        game: &'g Game,
        players: Option<u32>,
        only_variant: Option<u32>,
        language: Option<&'g Language>,
    ) -> Scope<'g> {
        let views: Vec<View> = game
            .components
            .iter()
            .enumerate()
            .map(|(place, component)| view(place, component, players, only_variant, language))
            .collect();
        let section = |section: &'static str| {
            let own = game
                .components
                .iter()
                .zip(&views)
                .filter(|(component, _)| component.kind.section() == section);
            (
                section,
                value::table(own.map(|(component, view)| (&component.name, view.deck.clone()))),
            )
        };
        let piles =
            ("piles", value::table(game.piles.iter().map(|pile| (&pile.name, pile.value()))));
        Scope {
            game,
            players,
            language,
            sections: value::table(SECTIONS.map(section).into_iter().chain([piles])),
            views,
            globals: game.about.globals(players, language),
        }
    }

    pub fn translated(&self, plain: Value) -> Value {
        translated(plain, self.language)
    }

    /// The fields that a card gives. In a translation, each is there once, in that language.
    pub fn fields(&self, card: &Card) -> Value {
        if self.language.is_none() {
            return card.entry.values();
        }
        let is_own = |(name, field): &(&str, &Value)| {
            *name != "copies"
                && !value::is_absent(field)
                && self.game.about.translated_field(name, &card.value).is_none()
        };
        value::table(
            value::members(&card.value).filter(is_own).map(|(name, field)| (name, field.clone())),
        )
    }

    /// Every entry of a component, those with no copies too.
    pub fn cards(&self, component: usize) -> &[Card<'g>] {
        &self.views[component].cards
    }

    /// The entries of a component that have copies.
    pub fn present(&self, component: usize) -> impl Iterator<Item = &Card<'g>> {
        self.cards(component).iter().filter(|card| card.copies > 0)
    }

    /// `game`, `vars` and `players`.
    pub fn globals(&self) -> &Value {
        &self.globals
    }

    pub fn deck(&self, component: usize) -> Value {
        self.views[component].deck.clone()
    }

    /// A name's value where there is no card.
    pub fn global(&self, name: &str) -> Value {
        let found =
            value::member(&self.globals, name).or_else(|| value::member(&self.sections, name));
        found.cloned().unwrap_or_else(|| {
            if name == "print" { self.game.print.value() } else { Value::none() }
        })
    }

    pub fn global_names(&self) -> Names {
        Names::default()
            .with_members(&self.sections)
            .with_members(&self.globals)
            .with("print", self.game.print.value())
    }

    /// A name's value for a card.
    pub fn lookup(&self, card: &Card, name: &str) -> Value {
        let view = &self.views[card.component];
        match name {
            "card" => card.value.clone(),
            "deck" => view.deck.clone(),
            "print" => view.print.clone(),
            "index" => Value::from(card.index as u64 + 1),
            "players" if card.entry.variant_players().is_some() => {
                card.entry.variant_players().map_or_else(Value::none, Value::from)
            }
            "original" if value::member(&card.value, name).is_none() => {
                value::padded(&card.entry.values(), &self.game.components[card.component].sample)
            }
            _ => {
                let found = [&self.globals, &card.value, &self.sections]
                    .into_iter()
                    .find_map(|table| value::member(table, name));
                found.cloned().unwrap_or_else(Value::none)
            }
        }
    }

    /// A card with every field that any of these components has.
    pub fn sample(&self, components: &[usize]) -> Value {
        with_copies(
            &value::merged(components.iter().map(|place| &self.game.components[*place].sample)),
            1,
        )
    }

    /// The declared values of a field, in order, if every component that has it declares them.
    pub fn choices(&self, components: &[usize], field: &str) -> Option<Vec<Value>> {
        let all = components.iter().map(|place| &self.game.components[*place]);
        let mut choices: Vec<Value> = Vec::new();
        for component in all.filter(|component| value::member(&component.sample, field).is_some()) {
            let new: Vec<Value> = component
                .choices
                .get(field)?
                .iter()
                .filter(|choice| !choices.contains(choice))
                .cloned()
                .collect();
            choices.extend(new);
        }
        Some(choices).filter(|choices| !choices.is_empty())
    }

    /// The names that `lookup` knows for the cards of these components.
    pub fn names(&self, components: &[usize]) -> Names {
        let sample = self.sample(components);
        let deck = components
            .iter()
            .map(|place| &self.views[*place].deck)
            .max_by_key(|deck| deck.len())
            .cloned();
        let names = Names::default()
            .with_members(&sample)
            .or(&self.global_names().with("original", sample.clone()))
            .with_members(&self.globals);
        let names = names
            .with("card", sample.clone())
            .with("deck", deck.unwrap_or_else(Value::none))
            .with("index", Value::from(1))
            .with("print", self.game.print.value());
        value::members(&sample).fold(names, |names, (field, _)| {
            match self.choices(components, field) {
                Some(choices) => names.with_choices(field, choices),
                None => names,
            }
        })
    }
}
