//! How much room the contents of a box take.

use crate::game::{Component, Die, DieForm};
use crate::units::{Mm, Size};

/// What a box holds.
pub struct BoxContents<'a> {
    pub components: &'a [&'a Component],
    /// The smallest size that covers each piece.
    pub largest_piece: Size,
    /// The thickness of one layer of card.
    pub thickness: Mm,
    pub players: Option<u32>,
}

/// The edge of the finished die. One that takes stickers is larger than they are.
fn finished_edge(die: &Die) -> Mm {
    const BEYOND_STICKER: Mm = Mm(2.0);
    if die.form == DieForm::Stickers { die.edge + BEYOND_STICKER } else { die.edge }
}

fn footprint(die: &Die) -> Size {
    let breadth = die.solid.breadth(finished_edge(die));
    Size::new(breadth, breadth)
}

/// The smallest size that covers every piece of these components, each standing upright.
pub fn size_that_covers(components: &[&Component]) -> Option<Size> {
    let entries = components.iter().flat_map(|component| &component.entries);
    let dice = components.iter().flat_map(|component| &component.die);
    entries.map(|entry| entry.size.portrait()).chain(dice.map(footprint)).reduce(Size::covering)
}

/// How many such pieces fit on a floor in rows and columns, or 1 if none does.
fn side_by_side(piece: Size, floor: Size) -> usize {
    let fitting = |room: Mm, length: Mm| ((room + Mm::SLACK) / length) as usize;
    (fitting(floor.width, piece.width) * fitting(floor.height, piece.height)).max(1)
}

impl BoxContents<'_> {
    fn flat_components(&self) -> impl Iterator<Item = &Component> {
        self.components.iter().copied().filter(|held| held.die.is_none())
    }

    fn dice(&self) -> impl Iterator<Item = &Die> {
        self.components.iter().flat_map(|held| &held.die).filter(|die| die.copies > 0)
    }

    /// How many pieces there are. A die is one.
    pub fn count(&self) -> usize {
        let flat = self.flat_components().map(|held| held.count(self.players));
        flat.chain(self.dice().map(|die| die.copies)).sum()
    }

    /// How many layers of card a component is, in one stack.
    fn layers(&self, held: &Component) -> usize {
        /// A standee lies flat with its two faces and its feet on top of each other.
        const STANDEE_LAYERS: usize = 4;
        held.count(self.players) * if held.is_standee { STANDEE_LAYERS } else { 1 }
    }

    /// The depth that dice take on top of the flat pieces, if each were as large as the largest.
    fn depth_of_dice(&self, floor: Size) -> Mm {
        let Some(largest) = self.dice().map(footprint).reduce(Size::covering) else {
            return Mm::ZERO;
        };
        let heights = self.dice().map(|die| die.solid.height(finished_edge(die)));
        let count: usize = self.dice().map(|die| die.copies).sum();
        heights.fold(Mm::ZERO, Mm::max) * count.div_ceil(side_by_side(largest, floor)) as f64
    }

    /// The depth of all the flat pieces in one stack, with the dice on top.
    pub fn depth_of_stack(&self) -> Mm {
        let layers: usize = self.flat_components().map(|held| self.layers(held)).sum();
        self.thickness * layers as f64 + self.depth_of_dice(self.largest_piece)
    }

    /// The depth of a tray that is as wide as `columns` of the largest piece.
    pub fn depth_in_tray(&self, columns: usize) -> Mm {
        /// Pieces that are tipped in loose take this many times the room of tidy stacks.
        const LOOSENESS: usize = 2;
        let floor = Size::new(self.largest_piece.width * columns as f64, self.largest_piece.height);
        let mut layers = 0;
        for held in self.flat_components() {
            let places = size_that_covers(&[held]).map_or(1, |piece| side_by_side(piece, floor));
            let loose = (self.layers(held) * LOOSENESS).div_ceil(places);
            layers += loose.min(self.layers(held).div_ceil(columns));
        }
        self.thickness * layers as f64 + self.depth_of_dice(floor)
    }

    /// How many stacks lie side by side in a tray, so that it is not much deeper than it is wide.
    pub fn tray_columns(&self) -> usize {
        const MOST_COLUMNS: usize = 3;
        const MOST_DEPTH_PER_WIDTH: f64 = 0.75;
        let is_shallow = |columns: &usize| {
            let width = (self.largest_piece.width * *columns as f64).min(self.largest_piece.height);
            self.depth_in_tray(*columns) <= width * MOST_DEPTH_PER_WIDTH
        };
        (1..MOST_COLUMNS).find(is_shallow).unwrap_or(MOST_COLUMNS)
    }
}
