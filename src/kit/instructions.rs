//! How each kind of piece is made: its stock, its tools, and the steps.

use crate::face::{Face, LineStyle};
use crate::game::{Component, Marks, OwnWord};
use crate::sheet::{BatchSheets, Construction, Net, PrintedFaces};
use crate::units::Mm;

/// What a maker is told of one batch, unless its component has words of its own.
pub struct Instructions {
    pub stock: OwnWord,
    pub tools: Vec<OwnWord>,
    pub steps: Vec<OwnWord>,
}

impl Instructions {
    fn new(stock: OwnWord, tools: &[OwnWord], step: OwnWord) -> Instructions {
        Instructions { stock, tools: tools.to_vec(), steps: vec![step] }
    }

    /// The usual instructions for a batch, which follow from how it is constructed.
    pub fn of(placed: &BatchSheets, component: &Component) -> Instructions {
        use OwnWord::{Card, GlueStick, Scissors, Trimmer};
        let net = |step| Instructions::new(Card, &[Scissors, GlueStick], step);
        match &placed.batch.construction {
            Construction::Net(Net::Standee) => net(OwnWord::MakeStandee),
            Construction::Net(Net::Die { .. }) => net(OwnWord::MakeDie),
            Construction::Net(Net::BoxHalf { .. }) => net(OwnWord::MakeBoxHalf),
            Construction::Net(Net::TuckBox { .. }) => net(OwnWord::MakeTuckBox),
            Construction::Board { .. } if placed.is_tiled => {
                Instructions::new(OwnWord::ThickPaper, &[Trimmer, GlueStick], OwnWord::MakeTiles)
            }
            Construction::Board { .. } => Instructions::new(Card, &[Trimmer], OwnWord::MakeBoard),
            Construction::Tokens if component.die.is_some() => Instructions::new(
                OwnWord::LabelPaper,
                &[Scissors, OwnWord::BlankDice],
                OwnWord::MakeStickers,
            ),
            Construction::Cards | Construction::Tokens => Instructions::of_flat(placed),
        }
    }

    /// Cards and tokens, whose templates may draw lines of their own to cut and to fold along.
    fn of_flat(placed: &BatchSheets) -> Instructions {
        let batch = placed.batch;
        let Face { shape, size, .. } = &*batch.copies[0].front;
        let has_line = |style| {
            let mut lines = batch.copies.iter().flat_map(|copy| &copy.front.guide_lines);
            lines.any(|line| line.style == style)
        };
        let mut instructions = if has_line(LineStyle::Cut) {
            Instructions::new(OwnWord::Card, &[OwnWord::Scissors], OwnWord::MakeShaped)
        } else if shape.is_rectangle() {
            let has_lines = matches!(batch.print.marks, Marks::Lines | Marks::Guides);
            let step = if has_lines { OwnWord::MakeOnLines } else { OwnWord::MakeCards };
            Instructions::new(OwnWord::Card, &[OwnWord::Trimmer], step)
        } else {
            Instructions::new(OwnWord::Card, &[OwnWord::Scissors], OwnWord::MakeTokens)
        };
        if batch.faces == PrintedFaces::Folded {
            instructions.stock = OwnWord::ThickPaper;
            instructions.tools.push(OwnWord::GlueStick);
            instructions
                .steps
                .retain(|step| !matches!(step, OwnWord::MakeCards | OwnWord::MakeOnLines));
            instructions.steps.insert(0, OwnWord::MakeFolded);
        }
        if has_line(LineStyle::Fold) {
            instructions.steps.push(OwnWord::MakeFolds);
        }
        if shape.corner_radius() > Mm::ZERO {
            instructions.tools.push(OwnWord::CornerPunch);
            instructions.steps.push(OwnWord::MakeCorners);
        }
        if shape.cuts(*size).len() > 1 {
            instructions.tools.push(OwnWord::Knife);
        }
        instructions
    }
}
