//! The input of imposition: a component's pieces, and which of their faces are printed.

use std::sync::Arc;

use super::grid::Grid;
use super::net::Net;
use crate::diag::{Code, Diagnostic, Span};
use crate::face::Face;
use crate::game::{Packing, PrintSettings};
use crate::units::{Mm, Rect, Shape, Size};

/// The least space between two nets on a sheet.
const LEAST_NET_GAP: Mm = Mm(2.0);

/// One copy of a piece.
#[derive(Clone)]
pub struct PieceCopy {
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// The piece has an error and is printed with `--force`, so it is crossed out.
    pub is_faulty: bool,
}

/// How pieces are made out of paper.
pub enum Construction {
    /// Cut apart with straight cuts.
    Cards,
    /// Cut out along their outlines.
    Tokens,
    /// Glued together from tiles, if it is larger than the paper.
    Board {
        /// The board's cells, which the seams between tiles should avoid.
        cells: Vec<Rect>,
    },
    /// Cut out as one net, and then folded and glued.
    Net(Net),
}

/// Which faces of a batch go on its sheets. This is settled before imposition, since afterwards
/// a sheet may hold the pieces of several components.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrintedFaces {
    Fronts,
    /// The fronts, with each back behind its front on the reverse of the sheet.
    BothSides,
    /// The fronts, with each back across a fold on the same page.
    Folded,
    /// The backs alone, on sheets whose fronts have been printed before.
    Backs,
}

/// The pieces of one component, or of one variant of a board.
pub struct Batch<'a> {
    /// What messages call the batch.
    pub name: String,
    /// What footers and bookmarks call it.
    pub title: String,
    /// The special paper that the batch wants, if any. Only batches that agree share a sheet.
    pub stock: Option<&'a str>,
    /// The index of its component in the game.
    pub component: usize,
    /// Where the game file declares the component.
    pub span: &'a Span,
    pub print: &'a PrintSettings,
    pub construction: Construction,
    pub faces: PrintedFaces,
    /// There is at least one copy, and all are of one size.
    pub copies: Vec<PieceCopy>,
    /// The back of the blank cards that follow this batch, if they are to have one.
    pub back_of_blanks: Option<Arc<Face>>,
}

impl Batch<'_> {
    /// The size of one trimmed piece, or of a box's front.
    pub(super) fn piece_size(&self) -> Size {
        self.copies[0].front.size
    }

    fn shape(&self) -> &Shape {
        &self.copies[0].front.shape
    }

    /// Whether backs are printed apart from their fronts. A box's back is part of its net.
    pub fn prints_backs(&self) -> bool {
        self.faces != PrintedFaces::Fronts
    }

    fn is_folded(&self) -> bool {
        self.faces == PrintedFaces::Folded
    }

    /// The size and the shape of what lies in one slot, and the settings by which slots are spaced.
    fn footprint(&self) -> (Size, &Shape, PrintSettings) {
        match &self.construction {
            Construction::Cards | Construction::Tokens | Construction::Board { .. } => {
                (self.piece_size(), self.shape(), self.print.clone())
            }
            Construction::Net(net) => {
                let gap = self.print.gap.max(LEAST_NET_GAP);
                let print = PrintSettings { bleed: Mm::ZERO, gap, ..self.print.clone() };
                (net.size(self.piece_size()), &Shape::Square, print)
            }
        }
    }

    /// The grid that holds most of these pieces, or `None` if one is too large for the paper.
    pub(super) fn grid(&self) -> Option<Grid> {
        let (size, shape, print) = self.footprint();
        Grid::best(size, shape, self.is_folded(), &print)
    }

    /// The grid that holds most of these pieces in the spare room of a page.
    pub(super) fn grid_within(&self, room: Rect, page: Size) -> Option<Grid> {
        let (size, shape, print) = self.footprint();
        let room = room.grown(-self.extra_edge_bleed());
        Grid::best_within(room, page, size, shape, &print)
    }

    /// How much further the edge bleed reaches than the bleed.
    pub(super) fn extra_edge_bleed(&self) -> Mm {
        (self.edge_bleed() - self.print.bleed).max(Mm::ZERO)
    }

    /// Whether the batch may share a sheet with pieces of another size.
    pub(super) fn is_packed(&self) -> bool {
        self.print.packing == Packing::Tight
            && !self.print.own_sheets
            && !self.is_folded()
            && self.blank().is_none()
    }

    /// Whether the sheets of two batches go through the printer alike. A sheet for backs alone is
    /// fed in turned over, so it can take nobody's fronts.
    pub(super) fn is_fed_like(&self, other: &Batch) -> bool {
        let is_turned_over = |batch: &Batch| batch.faces == PrintedFaces::Backs;
        self.stock == other.stock && is_turned_over(self) == is_turned_over(other)
    }

    /// The bleed that is wanted round the outside of a sheet's pieces. Only rectangles form a block.
    pub(super) fn edge_bleed(&self) -> Mm {
        let is_flat = !matches!(self.construction, Construction::Net(_));
        if is_flat && self.shape().is_rectangle() { self.print.edge_bleed } else { Mm::ZERO }
    }

    /// Whether the two batches can lie on one sheet. Equal grids keep every cut straight across it.
    pub(super) fn can_share_with(&self, other: &Batch) -> bool {
        let is_cut_alike = match self.construction {
            Construction::Cards => matches!(other.construction, Construction::Cards),
            Construction::Tokens => matches!(other.construction, Construction::Tokens),
            Construction::Net(Net::Standee) => {
                matches!(other.construction, Construction::Net(Net::Standee))
            }
            Construction::Board { .. } | Construction::Net(_) => false,
        };
        is_cut_alike
            && self.is_fed_like(other)
            && !self.print.own_sheets
            && !other.print.own_sheets
            && self.print.marks == other.print.marks
            && self.print.blanks == other.print.blanks
            && self.edge_bleed() == other.edge_bleed()
            && (self.shape() == other.shape() || !self.grid().is_some_and(|grid| grid.is_nested()))
            && self.grid() == other.grid()
    }

    /// A blank card to fill spare slots after this batch, if the batch wants them filled.
    pub(super) fn blank(&self) -> Option<PieceCopy> {
        let wants_blanks = match self.construction {
            Construction::Cards => self.print.blanks,
            Construction::Tokens | Construction::Board { .. } | Construction::Net(_) => false,
        };
        if !wants_blanks {
            return None;
        }
        let model = &self.copies.last()?.front;
        let front = Face::blank(model.size, model.shape.clone());
        Some(PieceCopy { front, back: self.back_of_blanks.clone(), is_faulty: false })
    }

    /// The error for pieces that do not fit on the paper.
    pub(super) fn too_large(&self) -> Diagnostic {
        let PrintSettings { paper, margin, .. } = *self.print;
        let room = Size::new(
            (paper.width - margin * 2.0).max(Mm::ZERO),
            (paper.height - margin * 2.0).max(Mm::ZERO),
        );
        let piece = self.size_in_words();
        let fold = if self.is_folded() { ", of which a fold leaves half" } else { "" };
        let message = format!("{piece}, and paper of {paper} has {room} inside its margins{fold}");
        let hint = match self.construction {
            Construction::Cards | Construction::Tokens => {
                "use larger `paper` or a smaller `margin`, or make it a board, which is tiled"
            }
            Construction::Board { .. } => "use larger `paper`, or a smaller `margin` or `overlap`",
            Construction::Net(Net::Standee | Net::Die { .. }) => {
                "use larger `paper`, or a smaller `size`"
            }
            Construction::Net(_) => "use larger `paper`, or take the largest pieces out of `holds`",
        };
        Diagnostic::new(Code::BadLayout, message).at(self.span).hint(hint)
    }

    /// How much paper one piece needs, such as "with its bleed, `cards` is 65 × 90 mm".
    fn size_in_words(&self) -> String {
        let name = &self.name;
        let size = self.piece_size();
        match &self.construction {
            Construction::Net(net) => format!("unfolded, `{name}` is {}", net.size(size)),
            Construction::Cards | Construction::Tokens | Construction::Board { .. } => {
                if self.print.bleed > Mm::ZERO {
                    format!("with its bleed, `{name}` is {}", size.grown(self.print.bleed))
                } else {
                    format!("`{name}` is {size}")
                }
            }
        }
    }
}
