//! Chooses where to cut a board into tiles, along one direction.

use super::stretch::Stretch;
use crate::units::Mm;

/// Where the tiles of a board meet, along one direction.
pub struct Seams {
    /// Where each tile starts, from 0, and then the board's length.
    pub edges: Vec<Mm>,
    /// How many of the seams run through a cell.
    pub through_cells: usize,
}

/// The limits on a board's seams. Seams are numbered from 1, by the tile that starts at each.
struct SeamLimits {
    board_length: Mm,
    /// The most of the board that one page can show.
    room: Mm,
    /// The furthest that one seam can be from the next, since each tile also shows a glue strip.
    longest_step: Mm,
    tile_count: usize,
    /// Where a seam runs through no cell. Cells that touch have a gap of no length between them.
    gaps: Vec<Stretch>,
}

/// The stretches of a board that lie between its cells, or between a cell and an end.
fn gaps_between(cells: &[Stretch], board_length: Mm) -> Vec<Stretch> {
    let mut cells = cells.to_vec();
    cells.sort_by(|a, b| a.start.0.total_cmp(&b.start.0));
    let far_end = Stretch::new(board_length, board_length);
    let mut gaps = Vec::new();
    let mut covered = Mm::ZERO;
    for cell in cells.into_iter().chain([far_end]) {
        if covered.fits_in(cell.start) {
            gaps.push(Stretch::new(covered, cell.start.max(covered)));
        }
        covered = covered.max(cell.end);
    }
    gaps
}

impl SeamLimits {
    /// The position in `allowed` that is nearest to `wanted` and runs through no cell.
    fn nearest_gap(&self, wanted: Mm, allowed: Stretch) -> Option<Mm> {
        let distance = |position: &Mm| (*position - wanted).abs().0;
        self.gaps
            .iter()
            .filter(|gap| allowed.start.fits_in(gap.end) && gap.start.fits_in(allowed.end))
            .map(|gap| gap.clamp(allowed.clamp(wanted)))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The earliest that a seam can be if the rest of the board is to fit on the tiles after it.
    fn earliest_that_fits(&self, seam: usize) -> Mm {
        let later_seams = self.tile_count - 1 - seam;
        self.board_length - self.room - self.longest_step * later_seams as f64
    }

    /// For each seam, the earliest that it can be if it and the later ones avoid cells where they
    /// can. This is worked out backwards from the board's far end.
    fn earliest_avoiding_cells(&self) -> Vec<Mm> {
        let mut earliest = vec![Mm::ZERO; self.tile_count];
        for seam in (1..self.tile_count).rev() {
            let bound = match earliest.get(seam + 1) {
                Some(next) => *next - self.longest_step,
                None => self.earliest_that_fits(seam),
            };
            let allowed = Stretch::new(bound, self.longest_step * seam as f64);
            earliest[seam] = self.nearest_gap(bound, allowed).unwrap_or(bound);
        }
        earliest
    }
}

impl Seams {
    /// Cuts a board into the fewest tiles that each fit in `room`, with a glue strip of `overlap`.
    /// The seams avoid `cells` where they can, and otherwise make the tiles equal.
    pub fn new(board_length: Mm, room: Mm, overlap: Mm, cells: &[Stretch]) -> Seams {
        let longest_step = room - overlap;
        let tile_count = if board_length.fits_in(room) {
            1
        } else {
            ((board_length - overlap - Mm::SLACK) / longest_step).ceil() as usize
        };
        let gaps = gaps_between(cells, board_length);
        let limits = SeamLimits { board_length, room, longest_step, tile_count, gaps };
        let earliest = limits.earliest_avoiding_cells();

        let mut edges = vec![Mm::ZERO];
        let mut through_cells = 0;
        for seam in 1..tile_count {
            let latest = edges[seam - 1] + longest_step;
            let start = earliest[seam].min(latest).max(limits.earliest_that_fits(seam));
            let allowed = Stretch::new(start, latest);
            let evenly_spaced = (board_length - overlap) * (seam as f64 / tile_count as f64);
            match limits.nearest_gap(evenly_spaced, allowed) {
                Some(position) => edges.push(position),
                None => {
                    edges.push(allowed.clamp(evenly_spaced));
                    through_cells += 1;
                }
            }
        }
        edges.push(board_length);
        Seams { edges, through_cells }
    }

    pub fn tile_count(&self) -> usize {
        self.edges.len() - 1
    }
}
