//! Decks, tokens, boards and boxes: all are lists of pieces with a size, a shape and faces.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Board, ComponentKind, PrintSettings};
use crate::diag::{Span, Spanned, excerpt};
use crate::expr::{Expr, Value, value};
use crate::units::{Mm, Shape, Size};

/// A file's name as written, to be looked for beside the file that wrote it.
pub type FileName = Spanned<String>;
pub type Field = Spanned<Value>;

/// A box's front panel is its entry's size.
pub struct TuckBox {
    pub depth: Mm,
    pub holds: Vec<String>,
    /// How many pieces go in.
    pub count: usize,
    /// The template of the four narrow panels.
    pub side: Option<FileName>,
}

pub struct Component {
    pub name: String,
    pub span: Span,
    pub kind: ComponentKind,
    pub shape: Shape,
    pub entries: Vec<Arc<Entry>>,
    /// The depth and contents of a component that is a box.
    pub tuck_box: Option<TuckBox>,
    /// A card with every field and key that any card, header or declaration has.
    pub sample: Value,
    /// The declared values of fields, in their declared order.
    pub choices: IndexMap<String, Vec<Value>>,
    /// The computed fields, each after those that it reads.
    pub computed: Vec<(String, Expr)>,
    pub print: PrintSettings,
    pub hand: Option<u32>,
    /// Some entries could not be read, so whatever counts them would mislead.
    pub is_incomplete: bool,
}

impl Component {
    pub fn count(&self, players: Option<u32>) -> usize {
        self.entries.iter().map(|entry| entry.copies.at(players) as usize).sum()
    }
}

#[derive(Debug, Clone)]
pub enum Copies {
    Fixed(u32),
    ByPlayers(BTreeMap<u32, u32>),
}

impl Copies {
    pub fn at(&self, players: Option<u32>) -> u32 {
        match self {
            Copies::Fixed(copies) => *copies,
            Copies::ByPlayers(by_count) => {
                players.and_then(|count| by_count.get(&count)).copied().unwrap_or(0)
            }
        }
    }
}

/// One line of a card list, printed `copies` times.
pub struct Entry {
    pub span: Span,
    /// What messages call it.
    pub label: String,
    pub fields: IndexMap<String, Field>,
    pub copies: Copies,
    pub size: Size,
    /// `None` for the built-in template.
    pub front: Option<FileName>,
    pub back: Option<FileName>,
    pub board: Option<Board>,
    /// A field has an error already, so what follows from it is not reported again.
    pub is_faulty: bool,
}

impl Entry {
    pub const NAME_FIELDS: [&str; 3] = ["name", "title", "card_name"];

    /// What a table of fields gives as its name.
    pub fn name_in(fields: &Value) -> Option<String> {
        let names = Entry::NAME_FIELDS.into_iter().filter_map(|own| value::member(fields, own));
        names
            .filter(|name| !value::is_absent(name))
            .map(value::text)
            .find(|name| !name.trim().is_empty())
    }

    /// Each field that is true or false, in the word that was typed for it.
    pub fn typed_truths(&self) -> Value {
        value::table(self.fields.iter().filter_map(|(name, field)| {
            let truth = field.value.as_bool()?;
            let typed = field.span.text().trim_matches(|c: char| !c.is_alphabetic());
            (value::truth(typed) == Some(truth)).then(|| (name, Value::from(typed)))
        }))
    }

    pub fn label_for(fields: &IndexMap<String, Field>, component: &str, index: usize) -> String {
        const LONGEST: usize = 80;
        let names =
            Entry::NAME_FIELDS.into_iter().chain(["id"]).filter_map(|field| fields.get(field));
        let mut labels = names.map(|field| excerpt(&value::text(&field.value), LONGEST));
        labels
            .find(|label| !label.is_empty())
            .unwrap_or_else(|| format!("{component} #{}", index + 1))
    }

    pub fn values(&self) -> Value {
        Entry::values_of(&self.fields)
    }

    pub fn values_of(fields: &IndexMap<String, Field>) -> Value {
        value::table(fields.iter().map(|(name, field)| (name, field.value.clone())))
    }

    /// The player count that this variant of a board is for.
    pub fn variant_players(&self) -> Option<u32> {
        self.board.as_ref().and_then(|board| board.players)
    }

    /// The first of these fields that the entry itself spells out, else the entry.
    pub fn place_of<'a>(&self, fields: impl IntoIterator<Item = &'a str>) -> &Span {
        let is_own = |span: &&Span| self.span.contains(span);
        fields
            .into_iter()
            .filter_map(|name| self.fields.get(name))
            .map(|field| &field.span)
            .find(is_own)
            .unwrap_or(&self.span)
    }
}
