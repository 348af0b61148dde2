//! The names that templates and expressions see, for one player count and one language.

use std::collections::HashSet;
use std::sync::Arc;

use super::measures::shape_members;
use super::{Card, Component, ComponentKind, FormerCard, Game, Language, OwnWords, table_value};
use crate::card_id::CardId;
use crate::diag::capitalised;
use crate::expr::{Names, Value, value};

/// A game's cards and global names, for one player count and one language.
pub struct Scope {
    pub game: Arc<Game>,
    /// The value of `players`, if the game or the command line gives a count.
    pub players: Option<u32>,
    /// The translation that replaces the plain fields, if any.
    pub language: Option<Language>,
    /// One for each of the game's components, in the same order.
    components: Vec<Arc<ComponentScope>>,
    /// If set, a board that is made for another player count has no copies.
    board_players: Option<u32>,
    /// `game`, `vars` and `players`, which win over a field of the same name.
    globals: Value,
    /// `decks`, `tokens`, `boards`, `dice`, `boxes`, `tables`, `piles` and `keywords`, which lose to a field
    /// of the same name.
    sections: Value,
}

/// The cards of one component, and the names that they share.
struct ComponentScope {
    cards: Vec<Card>,
    /// The value of `deck`.
    deck: Value,
    /// The value of `print`, with the component's own settings.
    print: Value,
}

/// What decides the copies and the wording of each card in a scope.
#[derive(Clone, Copy)]
struct Variant<'a> {
    players: Option<u32>,
    /// If set, a board that is made for another player count has no copies.
    board_players: Option<u32>,
    language: Option<&'a Language>,
}

fn with_copies(fields: &Value, copies: usize) -> Value {
    let fields = value::members(fields).map(|(name, field)| (name, field.clone()));
    value::table(fields.chain([("copies", Value::from(copies as u64))]))
}

fn translated(plain: Value, language: Option<&Language>) -> Value {
    match language {
        Some(language) => language.applied(&plain),
        None => plain,
    }
}

/// A card for each entry of a component. One of `earlier` is reused where it has the same entry.
fn cards_of(
    component: &Component,
    component_index: usize,
    variant: Variant,
    earlier: &[Card],
) -> Vec<Card> {
    let mut cards = Vec::with_capacity(component.entries.len());
    for (index, entry) in component.entries.iter().enumerate() {
        if let Some(same) = earlier.get(index).filter(|card| Arc::ptr_eq(&card.entry, entry)) {
            cards.push(same.clone());
            continue;
        }
        let copies = match (entry.variant_players(), variant.board_players) {
            (Some(made_for), Some(wanted)) if made_for != wanted => 0,
            _ => entry.copies.at(variant.players) as usize,
        };
        let fields = value::padded(&entry.values(), &component.sample);
        let fields = translated(fields, variant.language);
        // Only a table can have a field that is called `copies`.
        let has_field = value::member(&fields, "copies").is_some() && !component.kind.is_printed();
        let value = if has_field { fields } else { with_copies(&fields, copies) };
        cards.push(Card {
            id: CardId { component: component_index, index },
            entry: Arc::clone(entry),
            copies,
            value,
        });
    }
    cards
}

/// The value of `deck` for a component that has these cards.
fn deck_value(component: &Component, cards: &[Card], variant: Variant) -> Value {
    let present = || cards.iter().filter(|card| card.copies > 0);
    let mut members = vec![
        ("name", Value::from(component.name.as_str())),
        ("copies", component.die.map_or_else(Value::none, |die| Value::from(die.copies as u64))),
        ("hand", component.hand.map_or_else(Value::none, Value::from)),
        ("count", Value::from(present().map(|card| card.copies as u64).sum::<u64>())),
        ("cards", value::list(present().map(|card| card.value.clone()))),
    ];

    // The variants of a board differ in size, so the one for this player count stands for all.
    let typical = component
        .entries
        .iter()
        .find(|entry| variant.players.is_some() && entry.variant_players() == variant.players)
        .or(component.entries.first());
    let size = typical.map(|entry| entry.size).unwrap_or_default();
    members.extend(shape_members(&component.shape, size));
    if let Some(board) = typical.and_then(|entry| entry.board.as_ref()) {
        for (name, member) in board.members() {
            members.push((name, translated(member, variant.language)));
        }
    }
    value::table(members)
}

/// A table for each kind of component, one of the piles, and the list of keywords.
fn sections(game: &Game, scopes: &[Arc<ComponentScope>], language: Option<&Language>) -> Value {
    let mut sections = Vec::new();
    for kind in ComponentKind::all() {
        let decks = std::iter::zip(&game.components, scopes)
            .filter(|(component, _)| component.kind == kind)
            .map(|(component, scope)| (&component.name, scope.deck.clone()));
        sections.push((kind.section(), value::table(decks)));
    }
    let piles = game.piles.iter().map(|pile| (&pile.name, pile.value()));
    sections.push(("piles", value::table(piles)));
    sections.push(("keywords", game.info.wording.keywords_value(language)));
    value::table(sections)
}

impl ComponentScope {
    fn of(game: &Game, index: usize, variant: Variant, earlier: &[Card]) -> Arc<ComponentScope> {
        let component = &game.components[index];
        let cards = cards_of(component, index, variant, earlier);
        let deck = if component.kind.is_printed() {
            deck_value(component, &cards, variant)
        } else {
            table_value(component, variant.language)
        };
        Arc::new(ComponentScope { cards, deck, print: component.print.value() })
    }
}

impl Scope {
    /// The game as it is printed in a language, or with its plain fields. It has every variant of
    /// a board, unless `--players` chose one.
    pub fn in_language(game: &Arc<Game>, language: Option<&Language>) -> Scope {
        let variant = Variant {
            players: game.info.players(),
            board_players: game.info.chosen_players,
            language,
        };
        Scope::new(game, variant)
    }

    /// The game as it is played by this many players, with its plain fields.
    pub fn for_players(game: &Arc<Game>, players: u32) -> Scope {
        let variant =
            Variant { players: Some(players), board_players: Some(players), language: None };
        Scope::new(game, variant)
    }

    /// The same view of a game that differs only in the entries of one component.
    pub fn with_changed(&self, game: &Arc<Game>, changed: usize) -> Scope {
        let variant = Variant {
            players: self.players,
            board_players: self.board_players,
            language: self.language.as_ref(),
        };
        let mut components = self.components.clone();
        components[changed] = ComponentScope::of(game, changed, variant, self.cards(changed));
        Scope::of_components(game, variant, components)
    }

    fn new(game: &Arc<Game>, variant: Variant) -> Scope {
        let components =
            (0..game.components.len()).map(|index| ComponentScope::of(game, index, variant, &[]));
        Scope::of_components(game, variant, components.collect())
    }

    fn of_components(
        game: &Arc<Game>,
        variant: Variant,
        components: Vec<Arc<ComponentScope>>,
    ) -> Scope {
        Scope {
            game: Arc::clone(game),
            players: variant.players,
            board_players: variant.board_players,
            language: variant.language.cloned(),
            globals: game.info.globals(variant.players, variant.language),
            sections: sections(game, &components, variant.language),
            components,
        }
    }

    /// The language of the text that is printed, if the game or the command line names it.
    pub fn printed_language(&self) -> Option<&Language> {
        self.language.as_ref().or(self.game.info.languages.first())
    }

    /// deckpress's own phrases, in the printed language.
    pub fn own_words(&self) -> OwnWords {
        OwnWords::new(
            &self.game.info.replaced_words,
            self.printed_language(),
            self.language.as_ref(),
        )
    }

    /// A component's `title`, or else its name for people: "event_cards" becomes "Event cards".
    pub fn title_of(&self, component: &Component) -> String {
        if let Some(title) = component.title.in_language(self.language.as_ref()) {
            return title.to_owned();
        }
        capitalised(&component.name.replace('_', " "))
    }

    /// The value with each member that has a translation into this scope's language replaced.
    pub fn translated(&self, plain: Value) -> Value {
        translated(plain, self.language.as_ref())
    }

    /// The fields that a card gives. In a translation, each is there once, in that language.
    pub fn fields(&self, card: &Card) -> Value {
        if self.language.is_none() {
            return card.entry.values();
        }
        let mut fields = Vec::new();
        for (name, field) in value::members(&card.value) {
            let is_translation = self.game.info.translated_field(name, &card.value).is_some();
            if name != "copies" && !value::is_absent(field) && !is_translation {
                fields.push((name, field.clone()));
            }
        }
        value::table(fields)
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.cards(id.component)[id.index]
    }

    /// The component that a card belongs to.
    pub fn component_of(&self, id: CardId) -> &Component {
        &self.game.components[id.component]
    }

    /// Every card of a component, those with no copies too.
    pub fn cards(&self, component: usize) -> &[Card] {
        &self.components[component].cards
    }

    /// Every card of the game in file order, those with no copies too. Rows of tables are no cards.
    pub fn all_cards(&self) -> impl Iterator<Item = &Card> {
        let printed = &self.components[..self.game.printed_components().len()];
        printed.iter().flat_map(|component| &component.cards)
    }

    /// The cards of a component that have copies.
    pub fn present(&self, component: usize) -> impl Iterator<Item = &Card> {
        self.cards(component).iter().filter(|card| card.copies > 0)
    }

    /// The card whose front is on the back of this one, if it is two-faced.
    pub fn back_card(&self, card: &Card) -> Option<&Card> {
        Some(&self.cards(card.id.component)[card.entry.back_entry?])
    }

    /// The cards of a component that are printed: those with copies, and those on their backs.
    pub fn shown(&self, component: usize) -> impl Iterator<Item = &Card> {
        let backs: HashSet<usize> =
            self.present(component).filter_map(|card| card.entry.back_entry).collect();
        let is_shown = move |card: &&Card| card.copies > 0 || backs.contains(&card.id.index);
        self.cards(component).iter().filter(is_shown)
    }

    /// The card on each face of a die, in list order. One with several copies takes several faces.
    pub fn die_faces(&self, component: usize) -> impl Iterator<Item = &Card> {
        self.cards(component).iter().flat_map(|card| std::iter::repeat_n(card, card.copies))
    }

    /// How many of a card are printed. A face of a die is printed for each die.
    pub fn printed_copies(&self, card: &Card) -> usize {
        card.copies * self.component_of(card.id).sets()
    }

    /// A table of `game`, `vars` and `players`.
    pub fn globals(&self) -> &Value {
        &self.globals
    }

    /// The value of `deck` for the cards of a component.
    pub fn deck(&self, component: usize) -> Value {
        self.components[component].deck.clone()
    }

    /// The value of a name where there is no card, as in the rulebook.
    pub fn global(&self, name: &str) -> Value {
        if name == "print" {
            return self.game.print.value();
        }
        self.field_or_global(&Value::none(), name)
    }

    /// The names that `global` knows.
    pub fn global_names(&self) -> Names {
        Names::default()
            .with_members(&self.sections)
            .with_members(&self.globals)
            .with("print", self.game.print.value())
    }

    /// The value of a name in a template or an expression about one card.
    pub fn lookup(&self, card: &Card, name: &str) -> Value {
        let component = &self.components[card.id.component];
        match name {
            "card" => card.value.clone(),
            "deck" => component.deck.clone(),
            "print" => component.print.clone(),
            "index" => Value::from(card.id.index as u64 + 1),
            "players" if card.entry.variant_players().is_some() => {
                card.entry.variant_players().map_or_else(Value::none, Value::from)
            }
            "original" if value::member(&card.value, name).is_none() => {
                value::padded(&card.entry.values(), &self.component_of(card.id).sample)
            }
            _ => self.field_or_global(&card.value, name),
        }
    }

    /// Like `lookup`, as if a card that was removed were still in its component.
    pub fn lookup_former(&self, card: &FormerCard, name: &str) -> Value {
        let components = &self.game.components;
        let index = components.iter().position(|component| component.name == card.component);
        let fields = match index {
            Some(index) => value::padded(card.fields, &components[index].sample),
            None => card.fields.clone(),
        };
        let is_listed = index.is_some_and(|index| components[index].kind.is_listed());
        match (name, index) {
            ("card", _) => with_copies(&fields, card.copies),
            ("deck", Some(index)) => self.deck(index),
            ("deck", None) => value::table([("name", Value::from(card.component))]),
            ("print", Some(index)) => self.components[index].print.clone(),
            ("print", None) => self.game.print.value(),
            ("index", _) => Value::from(card.index as u64 + 1),
            // A variant of a board has the player count that it is made for as a field.
            ("players", _) if !is_listed => {
                value::member(&fields, name).cloned().unwrap_or_else(|| self.global(name))
            }
            ("original", _) if value::member(&fields, name).is_none() => fields,
            _ => self.field_or_global(&with_copies(&fields, card.copies), name),
        }
    }

    fn field_or_global(&self, fields: &Value, name: &str) -> Value {
        value::member(&self.globals, name)
            .or_else(|| value::member(fields, name))
            .or_else(|| value::member(&self.sections, name))
            .cloned()
            .unwrap_or_else(Value::none)
    }

    /// A made-up card with every field that any of these components has.
    pub fn sample(&self, components: &[usize]) -> Value {
        let samples = components.iter().map(|index| &self.game.components[*index].sample);
        with_copies(&value::merged(samples), 1)
    }

    /// The declared values of a field, in order, if every component that has it declares them.
    pub fn choices(&self, components: &[usize], field: &str) -> Option<Vec<Value>> {
        let mut choices: Vec<Value> = Vec::new();
        for index in components {
            let component = &self.game.components[*index];
            if value::member(&component.sample, field).is_none() {
                continue;
            }
            let declared = component.choices.get(field)?;
            let unseen = declared.iter().filter(|choice| !choices.contains(choice));
            let unseen: Vec<Value> = unseen.cloned().collect();
            choices.extend(unseen);
        }
        (!choices.is_empty()).then_some(choices)
    }

    /// The names that `lookup` knows for the cards of these components.
    pub fn names(&self, components: &[usize]) -> Names {
        let sample = self.sample(components);
        // A board's `deck` has more members than a deck's, and any of them may be meant.
        let fullest_deck = components
            .iter()
            .map(|index| &self.components[*index].deck)
            .max_by_key(|deck| deck.len());
        let mut names = Names::default()
            .with_members(&sample)
            .or(&self.global_names().with("original", sample.clone()))
            .with_members(&self.globals)
            .with("card", sample.clone())
            .with("deck", fullest_deck.cloned().unwrap_or_else(Value::none))
            .with("index", Value::from(1))
            .with("print", self.game.print.value());
        for (field, _) in value::members(&sample) {
            if let Some(choices) = self.choices(components, field) {
                names = names.with_choices(field, choices);
            }
        }
        names
    }
}
