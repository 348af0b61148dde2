//! A deck as a table: a column for each field, with what it is for.

use indexmap::IndexMap;

use crate::diag::{Diagnostic, Span};
use crate::expr::{Value, value};
use crate::face::Assignment;
use crate::game::{Card, Component, Entry, GameInfo, Scope, Slot};
use crate::world::{World, is_picture_name};

/// A value of more words or more characters than this is prose, and no kind of card.
const MOST_LABEL_WORDS: usize = 3;
const LONGEST_LABEL: usize = 30;
/// The names of fields that number or code the cards, if their values differ.
const ID_NAMES: [&str; 9] =
    ["id", "number", "no", "nr", "code", "card_id", "card_number", "card_no", "serial"];
/// The names of fields that say nothing of what a card does in play.
const CREDIT_NAMES: [&str; 6] = ["artist", "illustrator", "author", "version", "date", "status"];

/// What a column is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Name,
    Id,
    Art,
    /// Words that do not count in play.
    Flavour,
    /// A designer's note, a credit, or a setting of the card's look.
    Aside,
    /// Sentences.
    Prose,
    Number,
    /// A short value that may sort cards into kinds, or a list of such.
    Label,
}

/// One field of a deck, with its value on every card.
pub struct Column {
    /// A field, or a field that is a table and one of its keys.
    pub path: Vec<String>,
    pub role: Role,
    /// One for each card of the deck. A blank is `None`.
    pub cells: Vec<Option<Value>>,
    pub is_computed: bool,
}

/// The cards of one component that have copies.
pub struct DeckTable<'a> {
    pub scope: &'a Scope,
    /// The component's index in the game.
    pub index: usize,
    pub component: &'a Component,
    pub cards: Vec<&'a Card>,
    /// One for each field that some card fills in, other than translations.
    pub columns: Vec<Column>,
}

impl Column {
    /// Such as `cost` or `adds.food`.
    pub fn name(&self) -> String {
        self.path.join(".")
    }

    pub fn field(&self) -> &str {
        &self.path[0]
    }

    /// The cells that are not blank, each with the index of its card.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.cells.iter().enumerate().filter_map(|(card, cell)| Some((card, cell.as_ref()?)))
    }

    /// Whether every card fills the column in.
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn holds_lists(&self) -> bool {
        self.filled().any(|(_, cell)| cell.is_array())
    }

    pub fn text(&self, card: usize) -> Option<String> {
        self.cells[card].as_ref().map(value::text)
    }

    pub fn number(&self, card: usize) -> Option<f64> {
        value::as_number(self.cells[card].as_ref()?)
    }

    /// The numbers in the column, in the order of the cards.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.filled().filter_map(|(_, cell)| value::as_number(cell))
    }

    /// The cards that have each value, in the order in which the values first occur.
    pub fn groups(&self) -> IndexMap<String, Vec<usize>> {
        let mut groups = IndexMap::<String, Vec<usize>>::new();
        for (card, cell) in self.filled() {
            groups.entry(value::text(cell)).or_default().push(card);
        }
        groups
    }

    /// Like `groups`, where a card counts under each item of its list.
    pub fn item_groups(&self) -> IndexMap<String, Vec<usize>> {
        let mut groups = IndexMap::<String, Vec<usize>>::new();
        for (card, cell) in self.filled() {
            for item in value::items(cell) {
                groups.entry(value::text(item)).or_default().push(card);
            }
        }
        groups
    }

    /// Whether the column sorts the cards into kinds: labels that are each on this many, on average.
    pub fn has_kinds_of(&self, cards_each: usize) -> bool {
        let groups = self.item_groups();
        self.role == Role::Label
            && groups.values().map(Vec::len).sum::<usize>() >= groups.len() * cards_each
    }

    /// Whether the column bears on what a card does in play.
    pub fn is_in_play(&self) -> bool {
        matches!(self.role, Role::Prose | Role::Number | Role::Label)
    }

    fn role_by_values(&self) -> Role {
        let items = || self.filled().flat_map(|(_, cell)| value::items(cell));
        let is_label = |item: &Value| {
            let text = value::text(item);
            let words = text.split_whitespace().count();
            let is_sentence = words > 1 && text.ends_with(['.', '?', '!']);
            !item.is_map()
                && words <= MOST_LABEL_WORDS
                && text.chars().count() <= LONGEST_LABEL
                && !is_sentence
        };
        if self.filled().all(|(_, cell)| value::as_number(cell).is_some()) {
            Role::Number
        } else if items().all(|item| is_picture_name(&value::text(item))) {
            Role::Art
        } else if items().all(is_label) {
            Role::Label
        } else {
            Role::Prose
        }
    }

    fn role_in(&self, slots: &Assignment, component: &Component) -> Role {
        let field = self.field();
        let is_mostly_distinct = self.groups().len() * 4 > self.filled().count() * 3;
        let is_named_so = Entry::NAME_FIELDS.contains(&field);
        let is_unused = || {
            slots.is_unprinted(field)
                && !component.slots.is_spoken_for(field)
                && component.back_from.as_deref() != Some(field)
        };
        match slots.slot_of(field) {
            _ if component.choices.contains_key(field) => self.role_by_values(),
            _ if field == "id" || (ID_NAMES.contains(&field) && is_mostly_distinct) => Role::Id,
            Some(Slot::Name) if is_named_so || is_mostly_distinct => Role::Name,
            Some(Slot::Art) => Role::Art,
            Some(Slot::Flavour) => Role::Flavour,
            Some(Slot::Text) if self.role_by_values() == Role::Label => Role::Prose,
            Some(Slot::Font | Slot::Focus | Slot::Zoom) => Role::Aside,
            _ if CREDIT_NAMES.contains(&field) || is_unused() => Role::Aside,
            _ => self.role_by_values(),
        }
    }
}

/// The steps in which amounts are often counted, the largest first.
pub const ROUND_STEPS: [f64; 6] = [1000.0, 500.0, 100.0, 50.0, 10.0, 5.0];

/// The largest round step that these numbers of a column all keep, unless the column has too few
/// values for that to be more than chance.
pub fn round_step(column: &Column, numbers: &[f64]) -> Option<f64> {
    const FEWEST_VALUES: usize = 3;
    let is_kept = |step: &f64| numbers.iter().all(|number| number % step == 0.0);
    ROUND_STEPS.into_iter().find(is_kept).filter(|_| column.groups().len() >= FEWEST_VALUES)
}

/// The value at a column's path in a table of fields.
pub fn value_at<'v>(fields: &'v Value, path: &'v [String]) -> Option<&'v Value> {
    let found = path.iter().try_fold(fields, |table, key| value::member(table, key))?;
    (!value::is_absent(found) && !value::text(found).trim().is_empty()).then_some(found)
}

/// The path of each field of a component that is no translation. A table has one for each key.
fn column_paths(component: &Component, info: &GameInfo) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for (field, sample) in value::members(&component.sample) {
        if info.translated_field(field, &component.sample).is_some() {
            continue;
        }
        for (key, _) in value::members(sample) {
            paths.push(vec![field.to_owned(), key.to_owned()]);
        }
        if !sample.is_map() {
            paths.push(vec![field.to_owned()]);
        }
    }
    paths
}

impl<'a> DeckTable<'a> {
    /// The column that tells the cards apart: their names, or else a text that all of them have.
    pub fn identity(&self) -> Option<&Column> {
        let text = || self.with_role(Role::Prose).find(|column| column.is_full());
        self.with_role(Role::Name).next().or_else(text)
    }

    pub fn of(scope: &'a Scope, index: usize, world: &World) -> DeckTable<'a> {
        let component = &scope.game.components[index];
        let info = &scope.game.info;
        let cards: Vec<&Card> = scope.present(index).collect();
        let slots = Assignment::of(component, info, world);
        let mut columns = Vec::new();
        for path in column_paths(component, info) {
            let cells = cards.iter().map(|card| value_at(&card.value, &path).cloned()).collect();
            let is_computed = component.computed.iter().any(|(name, _)| *name == path[0]);
            let mut column = Column { path, role: Role::Aside, cells, is_computed };
            if column.filled().next().is_some() {
                column.role = column.role_in(&slots, component);
                columns.push(column);
            }
        }
        DeckTable { scope, index, component, cards, columns }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    /// Where a card's cell is written.
    pub fn span_of(&self, card: usize, column: &Column) -> &Span {
        self.cards[card].entry.span_of([column.field()])
    }

    /// Points a finding at one cell of a card, and names the card in it.
    pub fn at_cell(&self, finding: Diagnostic, card: usize, column: &Column) -> Diagnostic {
        self.cards[card].blame(finding.at(self.span_of(card, column)))
    }

    /// The copies of these cards together.
    pub fn copies(&self, cards: &[usize]) -> usize {
        cards.iter().map(|card| self.cards[*card].copies).sum()
    }
}
