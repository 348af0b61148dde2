//! What a sheet is to hold, before anything is drawn.

use super::batch::{Batch, PieceCopy};
use super::grid::Grid;
use crate::units::Point;

/// What one slot of a grid holds.
#[derive(Clone, Copy)]
pub struct FilledSlot<'a> {
    pub batch: &'a Batch<'a>,
    pub copy: &'a PieceCopy,
}

/// Pieces of one size that lie together on a sheet.
pub struct Block<'a> {
    pub grid: Grid,
    /// There is at least one. Their batches can share a sheet.
    pub slots: Vec<FilledSlot<'a>>,
}

/// One sheet of pieces that lie in grids.
pub struct SheetPlan<'a> {
    /// There is one, unless `packing` is `tight`.
    pub blocks: Vec<Block<'a>>,
    /// The ends of the straight cuts that part the blocks.
    pub dividers: Vec<[Point; 2]>,
}

impl<'a> Block<'a> {
    /// The batch whose settings stand for those of all in the block.
    pub fn batch(&self) -> &'a Batch<'a> {
        self.slots[0].batch
    }
}

impl<'a> SheetPlan<'a> {
    /// A sheet with one block.
    pub fn of(grid: Grid, slots: &[FilledSlot<'a>]) -> SheetPlan<'a> {
        SheetPlan { blocks: vec![Block { grid, slots: slots.to_vec() }], dividers: Vec::new() }
    }

    pub fn slots(&self) -> impl Iterator<Item = &FilledSlot<'a>> {
        self.blocks.iter().flat_map(|block| &block.slots)
    }
}
