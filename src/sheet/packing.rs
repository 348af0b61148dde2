//! Tight packing: moves pieces into the spare room of other sheets, where that saves a sheet.
//!
//! A block is always put in the top left of a room. One straight cut right across the room, and a
//! second across one of its parts, then free the block and leave two smaller rooms.

use std::cmp::Reverse;

use super::batch::Batch;
use super::grid::{Grid, page_sizes};
use super::plan::{Block, SheetPlan};
use crate::units::{Mm, Point, Rect};

/// The paper between two blocks, which has the cut that parts them and the marks of each.
pub const BLOCK_GAP: Mm = Mm(6.0);

/// Where a sheet is among the runs.
#[derive(Clone, Copy)]
struct SheetIndex {
    run: usize,
    in_run: usize,
}

/// Spare paper on a sheet.
#[derive(Clone, Copy)]
struct Room {
    sheet: SheetIndex,
    area: Rect,
    /// The cut that parts the room from the block beside it.
    divider: [Point; 2],
}

/// The paper that a block takes, with all its bleed.
fn footprint(block: &Block) -> Rect {
    block.grid.content_area().grown(block.batch().extra_edge_bleed())
}

fn area(rect: Rect) -> f64 {
    rect.width.0.max(0.0) * rect.height.0.max(0.0)
}

/// The rooms to the right of a block and below it. The corner goes to the one that is then larger.
fn rooms_beside(block: Rect, whole: Rect, sheet: SheetIndex) -> Vec<Room> {
    let left = block.right() + BLOCK_GAP;
    let top = block.bottom() + BLOCK_GAP;
    let mut right = Rect::between(left, whole.y, whole.right(), whole.bottom());
    let mut below = Rect::between(whole.x, top, whole.right(), whole.bottom());
    if area(right) > area(below) {
        below.width = block.right() - whole.x;
    } else {
        right.height = block.bottom() - whole.y;
    }
    let [top_left, _, _, bottom_left] = right.grown(BLOCK_GAP / 2.0).corners();
    let upright_cut = [top_left, bottom_left];
    let [top_left, top_right, _, _] = below.grown(BLOCK_GAP / 2.0).corners();
    let level_cut = [top_left, top_right];
    let rooms = [
        Room { sheet, area: right, divider: upright_cut },
        Room { sheet, area: below, divider: level_cut },
    ];
    rooms.into_iter().filter(|room| area(room.area) > 0.0).collect()
}

/// The paper inside the margins of a block's page.
fn inside_margins(block: &Block) -> Rect {
    block.grid.page.at_origin().grown(-block.batch().print.margin)
}

/// The grid of a sheet's only block, once it is drawn together in the top left to make room.
fn in_corner(block: &Block) -> Grid {
    let grid = block.grid.cropped(block.slots.len());
    grid.moved(inside_margins(block).corner().minus(grid.content_area().corner()))
}

/// The sheets of every run, and the room that is left on those that have been settled.
struct Packer<'p, 'a> {
    runs: &'p mut [Vec<SheetPlan<'a>>],
    rooms: Vec<Room>,
}

impl<'a> Packer<'_, 'a> {
    /// The grid for a batch in a room, if its settings let it lie on that sheet.
    fn grid_in(&self, room: &Room, batch: &Batch) -> Option<Grid> {
        let host = &self.runs[room.sheet.run][room.sheet.in_run].blocks[0];
        let is_welcome = batch.is_fed_like(host.batch())
            && batch.print.margin == host.batch().print.margin
            && page_sizes(batch.print).contains(&host.grid.page);
        if is_welcome { batch.grid_within(room.area, host.grid.page) } else { None }
    }

    /// Empties as many of a run's last sheets into the rooms as fit, the largest room first.
    fn move_into_rooms(&mut self, run: usize) {
        let batch = self.runs[run][0].blocks[0].batch();
        let mut offers = Vec::new();
        for (index, room) in self.rooms.iter().enumerate() {
            if let Some(grid) = self.grid_in(room, batch) {
                offers.push((index, grid));
            }
        }
        offers.sort_by_key(|(_, grid)| Reverse(grid.capacity()));

        let mut spare: usize = offers.iter().map(|(_, grid)| grid.capacity()).sum();
        let sheets = &mut self.runs[run];
        let mut kept = sheets.len();
        while kept > 0 && sheets[kept - 1].slots().count() <= spare {
            kept -= 1;
            spare -= sheets[kept].slots().count();
        }
        let emptied = sheets.split_off(kept);
        let mut slots = emptied.iter().flat_map(SheetPlan::slots).copied();
        for (index, grid) in offers {
            let slots: Vec<_> = slots.by_ref().take(grid.capacity()).collect();
            if slots.is_empty() {
                break;
            }
            self.fill(index, Block { grid: grid.cropped(slots.len()), slots });
        }
        self.rooms.retain(|room| area(room.area) > 0.0);
    }

    /// Adds the rooms of a run's own sheets.
    fn settle(&mut self, run: usize) {
        for (in_run, sheet) in self.runs[run].iter().enumerate() {
            let block = &sheet.blocks[0];
            let taken = in_corner(block).content_area().grown(block.batch().extra_edge_bleed());
            let sheet_index = SheetIndex { run, in_run };
            self.rooms.extend(rooms_beside(taken, inside_margins(block), sheet_index));
        }
    }

    /// Puts a block in the room at this index, which is left with no area.
    fn fill(&mut self, index: usize, block: Block<'a>) {
        let room = self.rooms[index];
        self.rooms[index].area = Rect::default();
        self.rooms.extend(rooms_beside(footprint(&block), room.area, room.sheet));
        let sheet = &mut self.runs[room.sheet.run][room.sheet.in_run];
        if let [host] = &mut sheet.blocks[..] {
            host.grid = in_corner(host);
        }
        sheet.blocks.push(block);
        sheet.dividers.push(room.divider);
    }
}

/// Moves the blocks of a shared sheet to the middle of its page, and ends its cuts beside them.
fn centre(sheet: &mut SheetPlan) {
    let areas = sheet.blocks.iter().map(|block| block.grid.content_area());
    let all = areas.reduce(Rect::union).unwrap_or_default();
    let offset = sheet.blocks[0].grid.page.at_origin().centre().minus(all.centre());
    for block in &mut sheet.blocks {
        block.grid = block.grid.moved(offset);
    }
    let limit = all.grown(BLOCK_GAP / 2.0);
    for end in sheet.dividers.iter_mut().flatten() {
        *end = Point::new(end.x.min(limit.right()), end.y.min(limit.bottom())).moved(offset);
    }
}

/// Packs the runs that ask for it, from the largest pieces to the smallest. A run may be left with
/// no sheet of its own.
pub fn pack(runs: &mut [Vec<SheetPlan>]) {
    let is_packed = |run: &usize| {
        let sheets = &runs[*run];
        let mut slots = sheets.iter().flat_map(SheetPlan::slots);
        !sheets.is_empty() && slots.all(|slot| slot.batch.is_packed())
    };
    let mut order: Vec<usize> = (0..runs.len()).filter(is_packed).collect();
    let piece_area = |run: &usize| area(runs[*run][0].blocks[0].grid.slot(0));
    order.sort_by(|a, b| piece_area(b).total_cmp(&piece_area(a)));

    let mut packer = Packer { runs, rooms: Vec::new() };
    for run in order {
        packer.move_into_rooms(run);
        packer.settle(run);
    }
    for sheet in runs.iter_mut().flatten().filter(|sheet| sheet.blocks.len() > 1) {
        centre(sheet);
    }
}
