//! Imposition: decides which batches share sheets, and deals their pieces out over the sheets.

use super::batch::{Batch, Construction, PieceCopy};
use super::grid_sheet::grid_sheet;
use super::label::LabelSetter;
use super::packing::pack;
use super::page::PageItem;
use super::paper_sheet::{Flip, PaperSheet};
use super::plan::{FilledSlot, SheetPlan};
use super::tile::Tiling;
use crate::diag::{Diagnostic, Diagnostics, Fallible};
use crate::limits;
use crate::units::Rect;

/// The sheets of a game's pieces, and where each batch is among them.
#[derive(Default)]
pub struct Imposition<'a> {
    pub sheets: Vec<PaperSheet>,
    /// The batches in the order of their sheets. One that could not be laid out is missing.
    pub batches: Vec<BatchSheets<'a>>,
}

/// The sheets that one batch is on. It may share them with other batches.
pub struct BatchSheets<'a> {
    pub batch: &'a Batch<'a>,
    /// Indexes into `Imposition::sheets`, in rising order.
    pub sheets: Vec<usize>,
    /// The batch is a board that takes more than one sheet.
    pub is_tiled: bool,
}

/// Lays the batches out on sheets that will be turned over by `flip`. A batch that does not fit on
/// its paper is reported and left out.
pub fn impose<'a>(
    batches: &'a [Batch<'a>],
    flip: Flip,
    labels: &LabelSetter,
    diagnostics: &Diagnostics,
) -> Imposition<'a> {
    let mut runs: Vec<Vec<&Batch>> = Vec::new();
    for indexes in run_indexes(batches) {
        runs.push(indexes.into_iter().map(|index| &batches[index]).collect());
    }
    let blanks: Vec<Option<PieceCopy>> =
        runs.iter().map(|run| run[run.len() - 1].blank()).collect();
    let mut sheet_count = 0;
    let mut plans = Vec::new();
    for (run, blank) in runs.iter().zip(&blanks) {
        let planned = plan_run(run, blank.as_ref(), sheet_count);
        let sheets = diagnostics.ok_or_record(planned).unwrap_or_default();
        sheet_count += sheets.len();
        plans.push(sheets);
    }
    pack(&mut plans);

    let mut imposition = Imposition::default();
    for (run, plans) in runs.iter().zip(&plans) {
        for plan in plans {
            imposition.add_planned(plan, batches_on(batches, plan), flip, labels);
        }
        if let Construction::Board { cells } = &run[0].construction
            && run[0].grid().is_none()
        {
            diagnostics.ok_or_record(imposition.add_tiled(run[0], cells, labels));
        }
    }
    imposition
}

/// The batches that have pieces on a sheet, in file order.
fn batches_on<'a>(batches: &'a [Batch<'a>], plan: &SheetPlan) -> Vec<&'a Batch<'a>> {
    let is_on_sheet =
        |batch: &&Batch| plan.slots().any(|slot| std::ptr::addr_eq(slot.batch, *batch));
    batches.iter().filter(is_on_sheet).collect()
}

/// Deals a run's copies out over sheets, of which the game has `earlier_sheets` already. A board
/// that must be tiled gets none here.
fn plan_run<'a>(
    run: &[&'a Batch<'a>],
    blank: Option<&'a PieceCopy>,
    earlier_sheets: usize,
) -> Fallible<Vec<SheetPlan<'a>>> {
    let Some(grid) = run[0].grid() else {
        let is_board = matches!(run[0].construction, Construction::Board { .. });
        return if is_board { Ok(Vec::new()) } else { Err(run[0].too_large()) };
    };
    let capacity = grid.capacity();
    let mut slots = Vec::new();
    for &batch in run {
        slots.extend(batch.copies.iter().map(|copy| FilledSlot { batch, copy }));
    }
    check_limit(earlier_sheets + slots.len().div_ceil(capacity), run[0])?;
    if let Some(copy) = blank {
        let batch = run[run.len() - 1];
        slots.resize(slots.len().next_multiple_of(capacity), FilledSlot { batch, copy });
    }
    Ok(slots.chunks(capacity).map(|slots| SheetPlan::of(grid, slots)).collect())
}

/// Fails, and blames `batch`, if this many sheets are past the limit.
fn check_limit(sheet_count: usize, batch: &Batch) -> Fallible<()> {
    if sheet_count <= limits::SHEETS {
        return Ok(());
    }
    let message = format!("`{}` takes the game past {} sheets", batch.name, limits::SHEETS);
    let hint = "look for a mistyped number of copies, or print a part with --only";
    Err(Diagnostic::limit(message).at(batch.span).hint(hint))
}

/// Groups the batches' indexes into runs. A run starts on a fresh sheet, and each of its batches
/// carries on where the one before ends. Runs are in file order of their first batches.
fn run_indexes(batches: &[Batch]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        match groups.iter_mut().find(|group| batches[group[0]].can_share_with(batch)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    let mut runs = Vec::new();
    for group in groups {
        if sharing_saves_paper(batches, &group) {
            runs.push(group);
        } else {
            runs.extend(group.into_iter().map(|index| vec![index]));
        }
    }
    runs.sort();
    runs
}

fn sharing_saves_paper(batches: &[Batch], group: &[usize]) -> bool {
    let capacity = batches[group[0]].grid().map_or(1, |grid| grid.capacity());
    let counts = group.iter().map(|index| batches[*index].copies.len());
    let sheets_together = counts.clone().sum::<usize>().div_ceil(capacity);
    let sheets_apart = counts.map(|count| count.div_ceil(capacity)).sum();
    sheets_together < sheets_apart
}

impl<'a> Imposition<'a> {
    fn add_planned(
        &mut self,
        plan: &SheetPlan,
        batches: Vec<&'a Batch<'a>>,
        flip: Flip,
        labels: &LabelSetter,
    ) {
        let index = self.sheets.len();
        self.sheets.push(grid_sheet(plan, flip, labels));
        for batch in batches {
            match self.batches.iter_mut().rfind(|placed| std::ptr::eq(placed.batch, batch)) {
                Some(placed) => placed.sheets.push(index),
                None => {
                    self.batches.push(BatchSheets { batch, sheets: vec![index], is_tiled: false })
                }
            }
        }
    }

    /// Adds a sheet for each tile of each copy of a board. After an error, nothing has been added.
    fn add_tiled(
        &mut self,
        batch: &'a Batch<'a>,
        cells: &[Rect],
        labels: &LabelSetter,
    ) -> Fallible<()> {
        let tiling = Tiling::best(batch.piece_size(), cells, batch.print)
            .ok_or_else(|| batch.too_large())?;
        check_limit(self.sheets.len() + tiling.tile_count() * batch.copies.len(), batch)?;

        let first_sheet = self.sheets.len();
        for copy in &batch.copies {
            for mut page in tiling.pages(&copy.front, &batch.title, labels) {
                if copy.is_faulty {
                    page.items.extend(PageItem::fault_cross(page.content_area));
                }
                self.sheets.push(PaperSheet::new(page, None));
            }
        }
        let sheets = (first_sheet..self.sheets.len()).collect();
        self.batches.push(BatchSheets { batch, sheets, is_tiled: tiling.tile_count() > 1 });
        Ok(())
    }
}
