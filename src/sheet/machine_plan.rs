//! Decides which pieces lie on which sheet for a cutting machine.

use super::batch::{Batch, Construction};
use super::grid::Grid;
use super::machine::Machine;
use super::plan::{Block, FilledSlot};
use crate::diag::{Code, Diagnostic, Diagnostics, Severity};
use crate::game::PrintSettings;
use crate::limits;
use crate::units::{Mm, Point, Rect, Shape, Size};

/// The least paper between two cuts, so that no edge is cut twice.
const LEAST_WEB: Mm = Mm(1.0);
/// The paper between two blocks on one sheet.
const BLOCK_GAP: Mm = Mm(3.0);

/// The blocks of each sheet, which lie one below another.
#[derive(Default)]
pub(super) struct MachinePlan<'a> {
    pub sheets: Vec<Vec<Block<'a>>>,
}

fn size_of(batch: &Batch) -> Size {
    match &batch.construction {
        Construction::Net(net) => net.size(batch.piece_size()),
        _ => batch.piece_size(),
    }
}

/// The grid that holds most of a batch's pieces, in any of the areas.
fn best_grid(batch: &Batch, areas: &[Rect], page: Size) -> Option<Grid> {
    let is_net = matches!(batch.construction, Construction::Net(_));
    let shape = if is_net { &Shape::Square } else { &batch.copies[0].front.shape };
    let gap = batch.print.gap.max(LEAST_WEB - batch.print.bleed * 2.0);
    let print = PrintSettings { gap, ..batch.print.clone() };
    let grid_in = |area: &Rect| Grid::best_within(*area, page, size_of(batch), shape, &print);
    // `max_by_key` takes the last of equals, so going backwards makes the first area win.
    let grids = areas.iter().filter_map(grid_in);
    grids.rev().max_by_key(Grid::capacity)
}

fn too_large(batch: &Batch, area: Rect) -> Diagnostic {
    let size = size_of(batch).grown(batch.print.bleed);
    let area = area.size();
    let message =
        format!("with its bleed, `{}` is {size}, and the machine cuts {area}", batch.name);
    let hint = "use larger `paper` if the machine takes it, or leave this out with --only";
    let error = Diagnostic::new(Code::BadLayout, message).at(batch.span).hint(hint);
    match batch.construction {
        Construction::Board { .. } => {
            error.severity(Severity::Warning).note("it is left out, and `build` prints it in tiles")
        }
        _ => error,
    }
}

fn may_share_sheet(a: &Batch, b: &Batch) -> bool {
    a.is_fed_like(b) && !a.print.own_sheets && !b.print.own_sheets
}

/// The batches' pieces in runs, each of which may take many sheets. Batches whose pieces take equal
/// slots share a run. One that is too large for the areas is reported and left out.
fn runs<'a>(
    batches: &'a [Batch<'a>],
    areas: &[Rect],
    page: Size,
    diagnostics: &Diagnostics,
) -> Vec<Block<'a>> {
    let mut runs: Vec<Block> = Vec::new();
    for batch in batches {
        let Some(grid) = best_grid(batch, areas, page) else {
            diagnostics.push(too_large(batch, areas[0]));
            continue;
        };
        let slots = batch.copies.iter().map(|copy| FilledSlot { batch, copy });
        let suits = |run: &&mut Block| {
            run.grid == grid && !grid.is_nested() && may_share_sheet(run.batch(), batch)
        };
        match runs.iter_mut().find(suits) {
            Some(run) => run.slots.extend(slots),
            None => runs.push(Block { grid, slots: slots.collect() }),
        }
    }
    runs
}

impl<'a> MachinePlan<'a> {
    /// Deals the batches' pieces out over sheets, within the area that the machine can cut.
    pub fn of(
        batches: &'a [Batch<'a>],
        machine: Machine,
        print: &PrintSettings,
        diagnostics: &Diagnostics,
    ) -> MachinePlan<'a> {
        let page = print.paper.portrait();
        let areas = machine.areas(page, print.margin);
        let mut plan = MachinePlan::default();
        for Block { grid, slots } in runs(batches, &areas, page, diagnostics) {
            if plan.sheets.len() + slots.len().div_ceil(grid.capacity()) > limits::SHEETS {
                let error =
                    Diagnostic::limit(format!("that would be more than {} sheets", limits::SHEETS));
                diagnostics.push(error.at(slots[0].batch.span).hint("export a part with --only"));
                break;
            }
            for slots in slots.chunks(grid.capacity()) {
                plan.add(Block { grid, slots: slots.to_vec() }, areas[0].height);
            }
        }
        plan
    }

    /// Puts a block below those of the first sheet that has room, or else on a sheet of its own.
    fn add(&mut self, block: Block<'a>, height: Mm) {
        let area = filled_area(&block);
        let has_room = |sheet: &&mut Vec<Block>| {
            let taken = filled_area(&sheet[sheet.len() - 1]).bottom() - filled_area(&sheet[0]).y;
            (taken + BLOCK_GAP + area.height).fits_in(height)
                && may_share_sheet(sheet[0].batch(), block.batch())
        };
        let Some(sheet) = self.sheets.iter_mut().find(has_room) else {
            self.sheets.push(vec![block]);
            return;
        };
        let above = filled_area(&sheet[sheet.len() - 1]);
        let offset = Point::new(above.x - area.x, above.bottom() + BLOCK_GAP - area.y);
        sheet.push(Block { grid: block.grid.moved(offset), ..block });
    }
}

/// The paper that a block's pieces take, with their bleed.
fn filled_area(block: &Block) -> Rect {
    let corners = (0..block.slots.len()).flat_map(|index| block.grid.slot(index).corners());
    Rect::around_all(corners).grown(block.grid.bleed)
}
