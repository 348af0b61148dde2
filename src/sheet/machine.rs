//! Cutting machines: the part of a page that each can cut, and the marks by which it finds that.

use clap::ValueEnum;
use svgtypes::Color;

use super::page::{PageItem, SAFE_MARGIN};
use crate::units::{Mm, Point, Rect, Size};

/// From the paper's edge to the outer corner of a Silhouette's square, and to the middle of each L.
const MARK_INSET: Mm = Mm(10.0);
const MARK_SQUARE: Mm = Mm(5.0);
/// The shortest arm of an L that Silhouette's program allows. It leaves room for eight poker cards.
const MARK_ARM: Mm = Mm(5.0);
const MARK_THICKNESS: Mm = Mm(0.5);
/// The paper that a Silhouette's sensor needs clear beside the marks.
const MARK_CLEARANCE: Mm = Mm(1.5);
// The largest areas that a Cricut can print and then cut.
const CRICUT_ON_LETTER: Size = Size::mm(188.9, 252.4);
const CRICUT_ON_A4: Size = Size::mm(182.8, 269.7);

/// What cuts the sheets. The comments on the variants are shown by `--help`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Machine {
    /// A Silhouette Cameo or Portrait, with type 1 registration marks
    Silhouette,
    /// A Cricut, with Print Then Cut
    Cricut,
    /// A laser cutter, lined up by the corner of the paper
    Laser,
}

impl Machine {
    /// The areas of an upright page that pieces and their bleed may take, the widest first. Each
    /// lies in the middle.
    pub fn areas(self, page: Size, margin: Mm) -> Vec<Rect> {
        let inside =
            |across: Mm, down: Mm| Size::new(page.width - across * 2.0, page.height - down * 2.0);
        let past_marks = MARK_INSET + MARK_ARM + MARK_CLEARANCE;
        let sizes = match self {
            Machine::Silhouette => {
                vec![inside(MARK_INSET, past_marks), inside(past_marks, MARK_INSET)]
            }
            Machine::Cricut if CRICUT_ON_A4.grown(SAFE_MARGIN).fits_in(page) => vec![CRICUT_ON_A4],
            Machine::Cricut => vec![CRICUT_ON_LETTER],
            Machine::Laser => vec![page],
        };
        let most = inside(margin, margin.max(SAFE_MARGIN));
        let within_margins =
            |size: Size| Size::new(size.width.min(most.width), size.height.min(most.height));
        let centre = page.at_origin().centre();
        sizes.into_iter().map(|size| within_margins(size).around(centre)).collect()
    }

    /// A square at the top left, and an L at the top right and the bottom left. Other machines print
    /// their own marks, or need none.
    pub(super) fn marks(self, page: Size) -> Vec<PageItem> {
        if self != Machine::Silhouette {
            return Vec::new();
        }
        let [top_left, top_right, _, bottom_left] = page.at_origin().grown(-MARK_INSET).corners();
        let arm = |corner: Point, across: f64, down: f64| {
            let tip = corner.moved(Point::new(MARK_ARM * across, MARK_ARM * down));
            let half = MARK_THICKNESS / 2.0;
            let short_of_tip = tip.towards(corner, half / MARK_ARM);
            Rect::around_all([corner, short_of_tip]).grown(half)
        };
        let parts = [
            Size::new(MARK_SQUARE, MARK_SQUARE).at(top_left),
            arm(top_right, -1.0, 0.0),
            arm(top_right, 0.0, 1.0),
            arm(bottom_left, 1.0, 0.0),
            arm(bottom_left, 0.0, -1.0),
        ];
        parts.map(|part| PageItem::Fill(part.corners().to_vec(), Color::black())).into()
    }

    /// Where a label's baseline has its middle, if the page can have no footer.
    pub(super) fn label_position(self, page: Size) -> Option<Point> {
        /// How far the baseline is from the paper's edge, as a share of how far the marks are.
        const SHARE_OF_INSET: f64 = 0.55;
        let below_pieces = page.height - MARK_INSET * SHARE_OF_INSET;
        (self == Machine::Silhouette).then(|| Point::new(page.width / 2.0, below_pieces))
    }
}
