//! How each kind of piece is made: its stock, its tools, and the steps.

use crate::face::{Face, LineStyle};
use crate::game::{Component, Marks, OwnWord};
use crate::sheet::{BatchSheets, Construction, Net, PrintedFaces};
use crate::units::Mm;

/// What a maker is told of one batch, unless its component has words of its own.
pub struct Making {
    pub stock: OwnWord,
    pub tools: Vec<OwnWord>,
    pub steps: Vec<OwnWord>,
}

impl Making {
    fn new(stock: OwnWord, tools: &[OwnWord], step: OwnWord) -> Making {
        Making { stock, tools: tools.to_vec(), steps: vec![step] }
    }

    pub fn of(placed: &BatchSheets, component: &Component) -> Making {
        use OwnWord::{Card, GlueStick, Scissors, Trimmer};
        let net = |step| Making::new(Card, &[Scissors, GlueStick], step);
        match &placed.batch.construction {
            Construction::Net(Net::Standee) => net(OwnWord::MakeStandee),
            Construction::Net(Net::Die { .. }) => net(OwnWord::MakeDie),
            Construction::Net(Net::BoxHalf { .. }) => net(OwnWord::MakeBoxHalf),
            Construction::Net(Net::TuckBox { .. }) => net(OwnWord::MakeTuckBox),
            Construction::Board { .. } if placed.is_tiled => {
                Making::new(OwnWord::ThickPaper, &[Trimmer, GlueStick], OwnWord::MakeTiles)
            }
            Construction::Board { .. } => Making::new(Card, &[Trimmer], OwnWord::MakeBoard),
            Construction::Tokens if component.die.is_some() => Making::new(
                OwnWord::LabelPaper,
                &[Scissors, OwnWord::BlankDice],
                OwnWord::MakeStickers,
            ),
            Construction::Cards | Construction::Tokens => Making::of_flat(placed),
        }
    }

    /// Cards and tokens, whose templates may draw lines of their own to cut and to fold along.
    fn of_flat(placed: &BatchSheets) -> Making {
        let batch = placed.batch;
        let Face { shape, size, .. } = &*batch.copies[0].front;
        let has_line = |style| {
            let mut lines = batch.copies.iter().flat_map(|copy| &copy.front.guide_lines);
            lines.any(|line| line.style == style)
        };
        let mut making = if has_line(LineStyle::Cut) {
            Making::new(OwnWord::Card, &[OwnWord::Scissors], OwnWord::MakeShaped)
        } else if shape.is_rectangle() {
            let has_lines = matches!(batch.print.marks, Marks::Lines | Marks::Guides);
            let step = if has_lines { OwnWord::MakeOnLines } else { OwnWord::MakeCards };
            Making::new(OwnWord::Card, &[OwnWord::Trimmer], step)
        } else {
            Making::new(OwnWord::Card, &[OwnWord::Scissors], OwnWord::MakeTokens)
        };
        if batch.faces == PrintedFaces::Folded {
            making.stock = OwnWord::ThickPaper;
            making.tools.push(OwnWord::GlueStick);
            making.steps.retain(|step| !matches!(step, OwnWord::MakeCards | OwnWord::MakeOnLines));
            making.steps.insert(0, OwnWord::MakeFolded);
        }
        if has_line(LineStyle::Fold) {
            making.steps.push(OwnWord::MakeFolds);
        }
        if shape.corner_radius() > Mm::ZERO {
            making.tools.push(OwnWord::CornerPunch);
            making.steps.push(OwnWord::MakeCorners);
        }
        if shape.cuts(*size).len() > 1 {
            making.tools.push(OwnWord::Knife);
        }
        making
    }
}
