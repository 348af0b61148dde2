//! Piles: decks with a staged shuffle.
//!
//! The deck is sorted into packs, each pack is dealt into parts, and the parts are stacked in
//! layers, each of which is shuffled.

use crate::diag::Span;
use crate::expr::{Expr, Value, value};

/// The cards of a pile that one expression picks, such as those of the first age.
#[derive(Clone)]
pub struct Pack {
    pub name: String,
    /// An expression that is true of the pack's cards.
    pub filter: Expr,
    /// The number of parts that the pack is dealt into.
    pub split: usize,
}

impl Pack {
    /// Parts are named by the letters from a to z.
    pub const MOST_PARTS: usize = 26;

    /// What `stack` calls a part: the pack's name if it is not split, and else "1a", "1b"…
    pub fn part_name(&self, part: usize) -> String {
        match ('a'..='z').nth(part) {
            Some(letter) if self.split > 1 => format!("{}{letter}", self.name),
            _ => self.name.clone(),
        }
    }

    /// How many of the pack's `cards` go to one part. Earlier parts take the odd ones.
    pub fn part_size(&self, cards: usize, part: usize) -> usize {
        cards / self.split + usize::from(part < cards % self.split)
    }
}

/// One of the parts that a pack is dealt into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PackPart {
    /// The index of the pack in its pile.
    pub pack: usize,
    /// The index of the part in its pack.
    pub part: usize,
}

/// A component's cards, and how they are shuffled and stacked at the start of a game.
#[derive(Clone)]
pub struct Pile {
    pub name: String,
    /// Where the pile's name is written.
    pub span: Span,
    /// The index of the component that the pile is made of.
    pub component: usize,
    pub packs: Vec<Pack>,
    /// The layers, top first. The parts of a layer are shuffled together.
    pub stack: Vec<Vec<PackPart>>,
}

impl Pile {
    /// The pile as templates see it.
    pub fn value(&self) -> Value {
        let layers = self.stack.iter().map(|layer| self.part_names(layer));
        value::table([("name", Value::from(self.name.as_str())), ("stack", value::list(layers))])
    }

    fn part_names(&self, layer: &[PackPart]) -> Value {
        let names = layer.iter().map(|part| self.packs[part.pack].part_name(part.part));
        value::list(names.map(Value::from))
    }
}
