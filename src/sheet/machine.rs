//! Cutting machines: the part of a page that each can cut, and the marks by which it finds that.

use clap::ValueEnum;
use svgtypes::Color;

use super::page::{PageItem, SAFE_MARGIN};
use crate::units::{Mm, Point, Rect, Size};

/// From the paper's edge to the outer corner of a Silhouette's square, and to the middle of each L.
const MARK_INSET: Mm = Mm(10.0);
const MARK_SQUARE: Mm = Mm(5.0);
const MARK_ARM: Mm = Mm(10.0);
const MARK_THICKNESS: Mm = Mm(0.5);
/// The paper that its sensor needs clear beside the marks.
const MARK_CLEARANCE: Mm = Mm(1.5);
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
    /// The area of an upright page that pieces and their bleed may take. It lies in the middle.
    pub fn area(self, page: Size, margin: Mm) -> Rect {
        let inside =
            |across: Mm, down: Mm| Size::new(page.width - across * 2.0, page.height - down * 2.0);
        let own = match self {
            Machine::Silhouette => {
                inside(MARK_INSET + MARK_CLEARANCE, MARK_INSET + MARK_ARM + MARK_CLEARANCE)
            }
            Machine::Cricut if CRICUT_ON_A4.grown(SAFE_MARGIN).fits_in(page) => CRICUT_ON_A4,
            Machine::Cricut => CRICUT_ON_LETTER,
            Machine::Laser => page,
        };
        let most = inside(margin, margin.max(SAFE_MARGIN));
        Size::new(own.width.min(most.width), own.height.min(most.height))
            .around(page.at_origin().centre())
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
        let above_band = page.height - MARK_INSET - MARK_ARM / 3.0;
        (self == Machine::Silhouette).then(|| Point::new(page.width / 2.0, above_band))
    }
}
