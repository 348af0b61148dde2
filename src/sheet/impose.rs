//! Imposition: decides which batches share sheets, and deals their pieces out over the sheets.

use std::ops::Range;

use super::batch::{Batch, Construction};
use super::grid::Grid;
use super::grid_sheet::{FilledSlot, grid_sheet};
use super::label::LabelSetter;
use super::page::PageItem;
use super::paper_sheet::{Flip, PaperSheet};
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

/// The sheets that one batch is on. It may share the first and the last with other batches.
pub struct BatchSheets<'a> {
    pub batch: &'a Batch<'a>,
    /// Indexes into `Imposition::sheets`.
    pub sheets: Range<usize>,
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
    let mut imposition = Imposition::default();
    for indexes in runs(batches) {
        let run: Vec<&Batch> = indexes.iter().map(|index| &batches[*index]).collect();
        if let Err(error) = imposition.add_run(&run, flip, labels) {
            diagnostics.push(error);
        }
    }
    imposition
}

/// Groups the batches' indexes into runs. A run starts on a fresh sheet, and each of its batches
/// carries on where the one before ends. Runs are in file order of their first batches.
fn runs(batches: &[Batch]) -> Vec<Vec<usize>> {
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
    /// Adds nothing if it fails.
    fn add_run(&mut self, run: &[&'a Batch<'a>], flip: Flip, labels: &LabelSetter) -> Fallible<()> {
        let first = run[0];
        if let Some(grid) = first.grid() {
            return self.add_in_grid(run, &grid, flip, labels);
        }
        match &first.construction {
            Construction::Board { cells } => self.add_tiled(first, cells, labels),
            Construction::Cards | Construction::Tokens | Construction::Net(_) => {
                Err(first.too_large())
            }
        }
    }

    fn add_in_grid(
        &mut self,
        run: &[&'a Batch<'a>],
        grid: &Grid,
        flip: Flip,
        labels: &LabelSetter,
    ) -> Fallible<()> {
        let capacity = grid.capacity();
        let copies: usize = run.iter().map(|batch| batch.copies.len()).sum();
        self.check_limit(copies.div_ceil(capacity), run[0])?;

        let first_sheet = self.sheets.len();
        let mut slots = Vec::new();
        for &batch in run {
            let start = first_sheet + slots.len() / capacity;
            slots.extend(batch.copies.iter().map(|copy| FilledSlot { batch, copy }));
            let end = first_sheet + slots.len().div_ceil(capacity);
            self.batches.push(BatchSheets { batch, sheets: start..end, is_tiled: false });
        }
        let last = run[run.len() - 1];
        let blank = last.blank();
        if let Some(copy) = &blank {
            slots.resize(copies.next_multiple_of(capacity), FilledSlot { batch: last, copy });
        }
        for slots in slots.chunks(capacity) {
            self.sheets.push(grid_sheet(grid, slots, flip, labels));
        }
        Ok(())
    }

    fn add_tiled(
        &mut self,
        batch: &'a Batch<'a>,
        cells: &[Rect],
        labels: &LabelSetter,
    ) -> Fallible<()> {
        let tiling = Tiling::best(batch.piece_size(), cells, batch.print)
            .ok_or_else(|| batch.too_large())?;
        self.check_limit(tiling.tile_count() * batch.copies.len(), batch)?;

        let first_sheet = self.sheets.len();
        for copy in &batch.copies {
            for mut page in tiling.pages(&copy.front, &batch.name, labels) {
                if copy.is_faulty {
                    page.items.extend(PageItem::fault_cross(page.content_area));
                }
                self.sheets.push(PaperSheet::new(page, None));
            }
        }
        let sheets = first_sheet..self.sheets.len();
        self.batches.push(BatchSheets { batch, sheets, is_tiled: tiling.tile_count() > 1 });
        Ok(())
    }

    /// Fails, and blames `batch`, if `more_sheets` would take the game past the limit.
    fn check_limit(&self, more_sheets: usize, batch: &Batch) -> Fallible<()> {
        if self.sheets.len() + more_sheets <= limits::SHEETS {
            return Ok(());
        }
        let message = format!("`{}` takes the game past {} sheets", batch.name, limits::SHEETS);
        let hint = "look for a mistyped number of copies, or print a part with --only";
        Err(Diagnostic::limit(message).at(batch.span).hint(hint))
    }
}
