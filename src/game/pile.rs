//! A deck with a staged shuffle.

use crate::diag::Span;
use crate::expr::{Expr, Value, value};

pub struct Pack {
    pub name: String,
    pub filter: Expr,
    /// The number of parts that it is dealt into.
    pub split: usize,
}

impl Pack {
    pub const MOST_PARTS: usize = 26;

    /// "1" if it is not split, else "1a", "1b"…
    pub fn part_name(&self, part: usize) -> String {
        match ('a'..='z').nth(part).filter(|_| self.split > 1) {
            Some(letter) => format!("{}{letter}", self.name),
            None => self.name.clone(),
        }
    }

    /// How many of the pack's `cards` go to one part. Earlier parts take the odd ones.
    pub fn part_size(&self, cards: usize, part: usize) -> usize {
        cards / self.split + usize::from(part < cards % self.split)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PackPart {
    pub pack: usize,
    pub part: usize,
}

pub struct Pile {
    pub name: String,
    pub span: Span,
    /// The component that it is made of.
    pub from: usize,
    pub packs: Vec<Pack>,
    /// Top first. The parts of a layer are shuffled together.
    pub stack: Vec<Vec<PackPart>>,
}

impl Pile {
    /// The pile as templates see it.
    pub fn value(&self) -> Value {
        let layer = |parts: &Vec<PackPart>| {
            value::list(parts.iter().map(|part| self.packs[part.pack].part_name(part.part).into()))
        };
        value::table([
            ("name", self.name.as_str().into()),
            ("stack", value::list(self.stack.iter().map(layer))),
        ])
    }
}
