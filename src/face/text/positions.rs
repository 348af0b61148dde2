//! The attributes `x`, `y`, `dx`, `dy` and `rotate`, which may give a value for each letter.

use svgtypes::NumberListParser;

use crate::face::css::Element;
use crate::face::state::DrawState;

/// Where a character is put. Without an `x` or a `y`, it carries on from the one before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LetterPosition {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub dx: f32,
    pub dy: f32,
    /// In degrees, to the right.
    pub angle: f32,
}

/// The values that one element gives to the characters inside it.
struct PositionLists {
    /// The number of its first character in the whole text.
    first: usize,
    x: Vec<f32>,
    y: Vec<f32>,
    dx: Vec<f32>,
    dy: Vec<f32>,
    angles: Vec<f32>,
}

/// Deals out positions to the characters of a text, as they are read.
#[derive(Default)]
pub struct Positions {
    /// The lists of each open element, the innermost last.
    open: Vec<PositionLists>,
    /// How many characters have been read.
    count: usize,
}

impl Positions {
    /// Starts an element. Its values win over those of the elements around it.
    pub fn open(&mut self, element: &Element, state: &DrawState) {
        let list = |name| match element.name {
            "textPath" => Vec::new(),
            _ => state.coordinates(element, name),
        };
        let angles = NumberListParser::from(element.get("rotate").unwrap_or_default());
        self.open.push(PositionLists {
            first: self.count,
            x: list("x"),
            y: list("y"),
            dx: list("dx"),
            dy: list("dy"),
            angles: angles.map_while(Result::ok).map(|angle| angle as f32).collect(),
        });
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    /// The position of the next character.
    pub fn next(&mut self) -> LetterPosition {
        let mut position = LetterPosition::default();
        for lists in &self.open {
            let index = self.count - lists.first;
            let value = |list: &[f32]| list.get(index).copied();
            position = LetterPosition {
                x: value(&lists.x).or(position.x),
                y: value(&lists.y).or(position.y),
                dx: value(&lists.dx).unwrap_or(position.dx),
                dy: value(&lists.dy).unwrap_or(position.dy),
                // The last angle of a list holds for all the characters after it.
                angle: value(&lists.angles)
                    .or(lists.angles.last().copied())
                    .unwrap_or(position.angle),
            };
        }
        self.count += 1;
        position
    }
}
