//! The print shops, and the canvas that each wants for a card: its size in pixels, with its bleed.

use std::sync::Arc;

use clap::ValueEnum;
use resvg::tiny_skia::IntRect;

use crate::face::Face;
use crate::game::ComponentKind;
use crate::paint::PixelGrid;
use crate::sheet::Placement;
use crate::units::{Mm, Size};

/// Whom a set of files is for. The comments on the variants are shown by `--help`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Shop {
    /// PNG files for The Game Crafter
    #[value(alias = "tgc")]
    TheGameCrafter,
    /// PNG files for MakePlayingCards
    #[value(alias = "mpc")]
    MakePlayingCards,
    /// A PDF for each deck, with a card to a page
    Pdf,
    /// A CMYK PDF/X-1a file for each component, with die lines
    Pdfx,
    /// The same for decks, to the rules of DriveThruCards
    #[value(alias = "dtc")]
    DriveThruCards,
}

/// The size in pixels of an upright card with its bleed.
#[derive(Clone, Copy)]
pub struct ShopCanvas {
    pub width: u32,
    pub height: u32,
}

/// An upright card, and the canvas that a shop states for it at `Shop::STATED_DPI`.
struct ListedSize {
    card: Size,
    canvas: ShopCanvas,
}

const fn listed(card: Size, width: u32, height: u32) -> ListedSize {
    ListedSize { card, canvas: ShopCanvas { width, height } }
}

/// The one card at The Game Crafter that is uploaded lying on its long side.
const GAME_CRAFTER_HEX: Size = Size::mm(82.55, 95.25);

const GAME_CRAFTER_SIZES: &[ListedSize] = &[
    listed(Size::mm(63.5, 88.9), 825, 1125),
    listed(Size::mm(63.0, 88.0), 825, 1125),
    listed(Size::mm(57.15, 88.9), 750, 1125),
    listed(Size::mm(56.0, 87.0), 750, 1125),
    listed(Size::mm(44.45, 63.5), 600, 825),
    listed(Size::mm(69.85, 120.65), 900, 1500),
    listed(Size::mm(63.5, 63.5), 825, 825),
    listed(Size::mm(70.0, 70.0), 900, 900),
    listed(Size::mm(88.9, 88.9), 1125, 1125),
    listed(Size::mm(88.9, 139.7), 1125, 1725),
    listed(Size::mm(50.8, 88.9), 675, 1125),
    listed(Size::mm(31.75, 44.45), 450, 600),
    listed(Size::mm(44.45, 88.9), 600, 1125),
    listed(Size::mm(76.2, 88.9), 975, 1125),
    listed(Size::mm(67.49, 119.48), 900, 1500),
    listed(GAME_CRAFTER_HEX, 1050, 1200),
];

/// The one size at MakePlayingCards that does not follow from its bleed.
const MAKE_PLAYING_CARDS_SIZES: &[ListedSize] = &[listed(Size::mm(63.0, 88.0), 816, 1110)];

/// The one size whose page DriveThruCards is known to state.
const DRIVE_THRU_SIZES: &[ListedSize] = &[listed(Size::mm(63.5, 88.9), 825, 1125)];

/// The pixels of bleed on two opposite edges together, at `Shop::STATED_DPI`.
const GAME_CRAFTER_BLEED: u32 = 75;
const MAKE_PLAYING_CARDS_BLEED: u32 = 72;

fn is_near(a: Size, b: Size) -> bool {
    const TOLERANCE: Mm = Mm(0.1);
    (a.width - b.width).abs() < TOLERANCE && (a.height - b.height).abs() < TOLERANCE
}

impl Shop {
    /// The resolution at which the shops state their sizes.
    pub const STATED_DPI: u32 = 300;

    /// The shops that `export shop` writes for unless it is told otherwise.
    pub const USUAL: [Shop; 3] = [Shop::TheGameCrafter, Shop::MakePlayingCards, Shop::Pdf];

    /// Whether the shop's files are separated into four inks.
    pub fn is_cmyk(self) -> bool {
        matches!(self, Shop::Pdfx | Shop::DriveThruCards)
    }

    pub(super) fn takes(self, kind: ComponentKind) -> bool {
        kind == ComponentKind::Deck || self == Shop::Pdfx
    }

    pub(super) fn wants_landscape(self, card: Size) -> bool {
        self == Shop::TheGameCrafter && is_near(card.portrait(), GAME_CRAFTER_HEX)
    }

    /// Whether the shop states a canvas for cards of this size.
    pub(super) fn lists(self, card: Size) -> bool {
        self.listed_canvas(card).is_some()
    }

    /// The canvas for a card: the one that the shop states, or else the card plus the shop's bleed.
    pub(super) fn canvas(self, card: Size, dpi: u32) -> ShopCanvas {
        let stated = self.listed_canvas(card).unwrap_or_else(|| self.canvas_from_bleed(card));
        let scaled = |pixels: u32| (pixels * dpi).div_ceil(Shop::STATED_DPI);
        ShopCanvas { width: scaled(stated.width), height: scaled(stated.height) }
    }

    /// The face in the middle of its canvas, never scaled. An odd pixel goes right or below.
    pub(super) fn placement(self, face: &Arc<Face>, dpi: u32) -> Placement {
        let ShopCanvas { mut width, mut height } = self.canvas(face.size, dpi);
        if face.size.is_landscape() {
            std::mem::swap(&mut width, &mut height);
        }
        let (trim_width, trim_height) = PixelGrid::pixels(face.size, dpi);
        let left_bleed = width.saturating_sub(trim_width) as i32 / 2;
        let top_bleed = height.saturating_sub(trim_height) as i32 / 2;

        let mut placement = Placement::alone(face, Mm::ZERO);
        if let Some(pixels) = IntRect::from_xywh(-left_bleed, -top_bleed, width, height) {
            placement.window = PixelGrid::new(face.size, dpi).area_of(pixels);
        }
        placement
    }

    fn listed_canvas(self, card: Size) -> Option<ShopCanvas> {
        let sizes = match self {
            Shop::TheGameCrafter => GAME_CRAFTER_SIZES,
            Shop::MakePlayingCards => MAKE_PLAYING_CARDS_SIZES,
            Shop::DriveThruCards => DRIVE_THRU_SIZES,
            Shop::Pdf | Shop::Pdfx => &[],
        };
        sizes.iter().find(|size| is_near(size.card, card.portrait())).map(|size| size.canvas)
    }

    fn canvas_from_bleed(self, card: Size) -> ShopCanvas {
        let bleed = if self == Shop::MakePlayingCards {
            MAKE_PLAYING_CARDS_BLEED
        } else {
            GAME_CRAFTER_BLEED
        };
        let (width, height) = PixelGrid::pixels(card.portrait(), Shop::STATED_DPI);
        ShopCanvas { width: width + bleed, height: height + bleed }
    }
}
