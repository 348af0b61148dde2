//! Decks, tokens, boards, dice and boxes: all are lists of pieces with a size, a shape and faces.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use clap::ValueEnum;
use indexmap::IndexMap;

use super::{
    Board, ComponentKind, DeclaredField, DelimitedList, Die, DieForm, PrintSettings, SkippedRow,
    StatedSlots, TranslatedText,
};
use crate::diag::{AllowedWarnings, Span, Spanned, excerpt};
use crate::expr::{Expr, Value, value};
use crate::units::{Mm, Shape, Size};

/// A file's name as written, to be looked for beside the file that wrote it.
pub type FileName = Spanned<String>;

/// The value of one of an entry's fields, and where it is written.
pub type Field = Spanned<Value>;

/// How a box is made.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BoxStyle {
    /// One net, with a lid that tucks in.
    Tuck,
    /// A tray, and a lid that slides over it.
    TwoPiece,
}

/// What only a box has. The size of its front panel, or of its lid, is the size of its entry.
#[derive(Clone)]
pub struct GameBox {
    pub style: BoxStyle,
    /// The size of its back panel, or of the bottom of its tray.
    pub back_size: Size,
    pub depth: Mm,
    /// The names of the components that go in.
    pub holds: Vec<String>,
    /// How many pieces go in.
    pub count: usize,
    /// The template of the four narrow panels.
    pub side: Option<FileName>,
}

/// A deck, a set of tokens, a board, a die, a box or a table.
#[derive(Clone)]
pub struct Component {
    pub name: String,
    /// Where the component's name is written.
    pub span: Span,
    /// What the contents page and the footers call it.
    pub title: TranslatedText,
    /// What the contents page says to do with the component's sheets.
    pub instruction: TranslatedText,
    /// What the contents page says to print them on.
    pub stock: TranslatedText,
    pub kind: ComponentKind,
    /// The outline of a front.
    pub shape: Shape,
    /// Its tokens fold over a foot, and stand up.
    pub is_standee: bool,
    /// The rows of a card list, the variants of a board, or the one entry of a box.
    pub entries: Vec<Arc<Entry>>,
    /// The depth and contents of a component that is a box.
    pub game_box: Option<GameBox>,
    pub die: Option<Die>,
    /// A made-up card with every field and key that any card, header or declaration has.
    pub sample: Value,
    /// The header of each field that a card list gives, as it was typed.
    pub headers: IndexMap<String, Spanned<String>>,
    /// The rows of its card lists that are no cards.
    pub skipped_rows: Vec<SkippedRow>,
    /// The layout of each of its card lists that is a CSV or TSV file.
    pub delimited_lists: Vec<DelimitedList>,
    /// Where the built-in templates are told to print its fields.
    pub slots: StatedSlots,
    /// The field that names the entry whose front is a card's back.
    pub back_from: Option<String>,
    /// The field by which the rows of a table are looked up.
    pub key: Option<String>,
    /// The declared values of fields, in their declared order.
    pub choices: IndexMap<String, Vec<Value>>,
    /// What `fields` says of the numbers of each field that it declares.
    pub declared: IndexMap<String, DeclaredField>,
    /// The computed fields, each after those that it reads.
    pub computed: Vec<(String, Expr)>,
    /// The game's settings, with the component's own in their place unless a flag overrides them.
    pub print: PrintSettings,
    /// How many cards `deal` gives each player.
    pub hand: Option<u32>,
    /// The warnings that are not reported for this component, besides those that the game allows.
    pub allowed: AllowedWarnings,
    /// Some entries could not be read, so whatever counts them would mislead.
    pub is_incomplete: bool,
}

impl Component {
    /// The copies of all the entries together, at this player count.
    pub fn count(&self, players: Option<u32>) -> usize {
        self.entries.iter().map(|entry| entry.copies.at(players) as usize).sum()
    }

    /// A name for each entry that, unlike its index, stays the same while other cards come and go.
    pub fn card_keys(&self) -> Vec<String> {
        // Entries may share a label, so each key ends with the number of earlier ones.
        let mut namesakes_so_far = HashMap::<&str, usize>::new();
        let mut keys = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            let namesakes = namesakes_so_far.entry(&entry.label).or_default();
            keys.push(format!("{}/{}/{namesakes}", self.name, entry.label));
            *namesakes += 1;
        }
        keys
    }

    /// How many times the whole list is printed: once for each die, and otherwise once.
    pub fn sets(&self) -> usize {
        self.die.map_or(1, |die| die.copies)
    }

    /// The component's die, if its faces print as one net.
    pub fn folded_die(&self) -> Option<Die> {
        self.die.filter(|die| die.form == DieForm::Net)
    }

    /// The template of a front, if none is named.
    pub fn built_in_template(&self) -> &'static str {
        if self.is_standee { "builtin/standee.svg" } else { self.kind.built_in_template() }
    }
}

/// How many of an entry the game has.
#[derive(Debug, Clone)]
pub enum Copies {
    Fixed(u32),
    /// The copies for each player count that the game allows.
    ByPlayers(BTreeMap<u32, u32>),
}

impl Copies {
    /// The copies at this player count. If they depend on a count that the game lacks, that is 0.
    pub fn at(&self, players: Option<u32>) -> u32 {
        match self {
            Copies::Fixed(copies) => *copies,
            Copies::ByPlayers(by_count) => {
                players.and_then(|count| by_count.get(&count)).copied().unwrap_or(0)
            }
        }
    }
}

/// One row of a card list, one variant of a board, or a box. It is printed `copies` times.
#[derive(Clone)]
pub struct Entry {
    pub span: Span,
    /// What messages call the entry.
    pub label: String,
    pub fields: IndexMap<String, Field>,
    pub copies: Copies,
    pub size: Size,
    /// The template of the front, or `None` for the built-in one.
    pub front: Option<FileName>,
    /// The template of the back, if one is named.
    pub back: Option<FileName>,
    /// The index of the entry whose front is this one's back. It wins over `back`.
    pub back_entry: Option<usize>,
    /// The cells and tracks of an entry that is a board.
    pub board: Option<Board>,
    /// A field has an error already, so what follows from it is not reported again.
    pub is_faulty: bool,
}

impl Entry {
    /// The fields that may hold a card's name, in order of preference.
    pub const NAME_FIELDS: [&str; 3] = ["name", "title", "card_name"];

    /// The name that a table of fields gives, unless it is blank.
    pub fn name_in(fields: &Value) -> Option<String> {
        Entry::NAME_FIELDS
            .into_iter()
            .filter_map(|field| value::member(fields, field))
            .filter(|name| !value::is_absent(name))
            .map(value::text)
            .find(|name| !name.trim().is_empty())
    }

    /// A table of the fields that are true or false, each as the word that was typed, like "Yes".
    pub fn booleans_as_typed(&self) -> Value {
        let mut words = Vec::new();
        for (name, field) in &self.fields {
            let Some(boolean) = field.value.as_bool() else { continue };
            let word = field.span.text().trim_matches(|c: char| !c.is_alphabetic());
            // A computed field's span is its expression, and no such word.
            if value::truth(word) == Some(boolean) {
                words.push((name, Value::from(word)));
            }
        }
        value::table(words)
    }

    /// What messages call an entry with these fields: its name or `id`, or else its number.
    /// `stated` has the fields that `slots` gives for the name.
    pub fn label_for(
        fields: &IndexMap<String, Field>,
        stated: &[String],
        component: &Component,
    ) -> String {
        stated
            .iter()
            .map(String::as_str)
            .chain(Entry::NAME_FIELDS)
            .chain(["id"])
            .filter_map(|name| fields.get(name))
            .map(|field| Entry::shortened(&value::text(&field.value)))
            .find(|label| !label.is_empty())
            .unwrap_or_else(|| format!("{} #{}", component.name, component.entries.len() + 1))
    }

    /// A name as a label has it: on one line, and cut short if it is long.
    pub fn shortened(name: &str) -> String {
        const MOST_CHARS: usize = 80;
        excerpt(name, MOST_CHARS)
    }

    pub fn has_back(&self) -> bool {
        self.back.is_some() || self.back_entry.is_some()
    }

    /// The entry's fields as a table, before any translation.
    pub fn values(&self) -> Value {
        Entry::values_of(&self.fields)
    }

    /// Fields as a table, without their spans.
    pub fn values_of(fields: &IndexMap<String, Field>) -> Value {
        value::table(fields.iter().map(|(name, field)| (name, field.value.clone())))
    }

    /// The player count that this variant of a board is for.
    pub fn variant_players(&self) -> Option<u32> {
        self.board.as_ref().and_then(|board| board.players)
    }

    /// Where to point a message about these fields: at the first that the entry itself spells out,
    /// as opposed to taking it from `defaults`, or else at the whole entry.
    pub fn span_of<'a>(&self, fields: impl IntoIterator<Item = &'a str>) -> &Span {
        fields
            .into_iter()
            .filter_map(|name| self.fields.get(name))
            .map(|field| &field.span)
            .find(|span| self.span.contains(span))
            .unwrap_or(&self.span)
    }
}
