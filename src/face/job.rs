//! The faces that a card needs, and the template and size of each.

use crate::card_id::CardId;
use crate::expr::{Value, value};
use crate::game::{Board, Card, FileName, GameBox, Scope, shape_members, size_members};
use crate::units::{Shape, Size, Solid};

/// Which of a piece's faces a template draws. Only a box has a spine and an end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
    Spine,
    End,
    /// A further face of a four-sided die that has the same entry as an earlier one.
    Repeat(usize),
}

impl Side {
    /// The value of `box.panel` in a template.
    fn panel_name(self) -> &'static str {
        match self {
            Side::Front | Side::Repeat(_) => "front",
            Side::Back => "back",
            Side::Spine => "side",
            Side::End => "end",
        }
    }
}

/// A template as a game names it. One name may mean different files in different folders.
#[derive(PartialEq, Eq, Hash)]
pub struct TemplateName {
    pub name: String,
    /// The path of the file that gives the name. It is empty if the game names no template.
    pub beside: String,
}

/// One face that is to be made.
#[derive(Clone, Copy)]
pub struct FaceJob<'s> {
    /// The card that the face belongs to.
    pub piece: CardId,
    /// The card that it shows. On the back of a two-faced card, that is the other entry.
    pub card: &'s Card,
    pub side: Side,
    pub size: Size,
    /// The template that the game names for this face, if it names one.
    pub template_file: Option<&'s FileName>,
    built_in_template: &'static str,
}

impl<'s> FaceJob<'s> {
    /// A job for each face of a card, the front first.
    pub fn all_of(card: &'s Card, scope: &'s Scope) -> Vec<FaceJob<'s>> {
        let entry = &card.entry;
        let component = scope.component_of(card.id);
        let front = FaceJob {
            piece: card.id,
            card,
            side: Side::Front,
            size: entry.size,
            template_file: entry.front.as_ref(),
            built_in_template: component.built_in_template(),
        };
        if let Some(other) = scope.back_card(card) {
            let template_file = other.entry.front.as_ref();
            return vec![front, FaceJob { card: other, side: Side::Back, template_file, ..front }];
        }
        // Each face of a four-sided die shows the results of the other three, so no two are alike.
        if component.die.is_some_and(|die| die.solid == Solid::Tetrahedron) {
            let repeat = |number| FaceJob { side: Side::Repeat(number), ..front };
            return [front].into_iter().chain((1..card.copies).map(repeat)).collect();
        }
        let back_file = entry.back.as_ref().or(front.template_file);
        let back = FaceJob { side: Side::Back, template_file: back_file, ..front };
        match &component.game_box {
            Some(game_box) => {
                let narrow_panel = |side, length| FaceJob {
                    piece: card.id,
                    card,
                    side,
                    size: Size::new(length, game_box.depth),
                    template_file: game_box.side.as_ref(),
                    built_in_template: "builtin/box-side.svg",
                };
                let spine = narrow_panel(Side::Spine, entry.size.height);
                let end = narrow_panel(Side::End, entry.size.width);
                vec![front, FaceJob { size: game_box.back_size, ..back }, spine, end]
            }
            None if entry.back.is_some() => vec![front, back],
            None => vec![front],
        }
    }

    /// Whether the job's template is to draw a back. That of a two-faced card draws another front.
    pub fn draws_back(&self) -> bool {
        let is_other_face = self.card.id != self.piece || self.card.entry.back_entry.is_some();
        self.side == Side::Back && !is_other_face
    }

    /// Which face of its die this is, from 0.
    pub fn place_on_die(&self, scope: &Scope) -> usize {
        let first = scope.die_faces(self.component()).position(|card| card.id == self.card.id);
        let repeats = if let Side::Repeat(number) = self.side { number } else { 0 };
        first.unwrap_or(0) + repeats
    }

    /// The index in the game of the card's component.
    pub fn component(&self) -> usize {
        self.card.id.component
    }

    /// The template that draws this face.
    pub fn template_name(&self) -> TemplateName {
        match self.template_file {
            Some(file) => {
                TemplateName { name: file.value.clone(), beside: file.span.source.path.clone() }
            }
            None => TemplateName { name: self.built_in_template.to_owned(), beside: String::new() },
        }
    }

    /// A table of the variables that only the template of a board or a box has, with `deck` at the
    /// size of this face. Other faces have none.
    pub fn extra_variables(&self, scope: &Scope) -> Value {
        let mut variables = if let Some(board) = &self.card.entry.board {
            self.board_variables(board, scope)
        } else if let Some(game_box) = &scope.component_of(self.card.id).game_box {
            vec![("box", self.box_variable(game_box))]
        } else {
            return Value::none();
        };
        let deck = scope.lookup(self.card, "deck");
        let deck_members = value::members(&deck).map(|(name, member)| (name, member.clone()));
        let resized_deck = deck_members.chain(shape_members(&Shape::Square, self.size));
        variables.push(("deck", value::table(resized_deck)));
        value::table(variables)
    }

    /// `cells`, `tracks`, `places` and `routes`, and `board` with the board's measurements.
    fn board_variables<'b>(&self, board: &'b Board, scope: &Scope) -> Vec<(&'b str, Value)> {
        let mut variables = Vec::new();
        let mut measurements = Vec::from_iter(size_members(self.size));
        for (name, member) in board.members() {
            let member = scope.translated(member);
            match name {
                "cells" | "tracks" => variables.push((name, member)),
                "places" | "routes" => {
                    // A field of the same name wins.
                    if !self.card.entry.fields.contains_key(name) {
                        variables.push((name, member.clone()));
                    }
                    measurements.push((name, member));
                }
                _ => measurements.push((name, member)),
            }
        }
        variables.push(("board", value::table(measurements)));
        variables
    }

    fn box_variable(&self, game_box: &GameBox) -> Value {
        let holds = value::list(game_box.holds.iter().map(|name| Value::from(name.as_str())));
        let members = [
            ("depth", value::number(game_box.depth.0)),
            ("holds", holds),
            ("count", Value::from(game_box.count as u64)),
            ("panel", self.side.panel_name().into()),
        ];
        value::table(size_members(self.card.entry.size).into_iter().chain(members))
    }
}
