//! A board that is larger than the paper, in tiles at true size.

use std::sync::Arc;

use svgtypes::Color;

use super::page::TileMap;
use super::{LabelSetter, Page, PageItem, Placement, Rotation, footer, grid, marks};
use crate::diag::column_letters;
use crate::face::{Face, LineStyle};
use crate::game::{Marks, PrintSettings};
use crate::units::{Mm, Point, Rect, Size};

/// Where a board is cut along one direction.
struct Seams {
    /// From 0 to the board's length.
    edges: Vec<Mm>,
    /// How many of them run through a cell.
    through_cells: usize,
}

impl Seams {
    /// `cells` are the stretches that a seam should not run through.
    fn new(length: Mm, room: Mm, overlap: Mm, cells: &[(Mm, Mm)]) -> Seams {
        let step = room - overlap;
        let tiles = if length.fits_in(room) {
            1
        } else {
            ((length - overlap - Mm::SLACK) / step).ceil() as usize
        };
        let mut sorted = cells.to_vec();
        sorted.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        // The stretches between cells, ends included.
        let (mut open, mut covered) = (Vec::new(), Mm::ZERO);
        for (start, end) in sorted.into_iter().chain([(length, length)]) {
            open.extend(covered.fits_in(start).then_some((covered, start.max(covered))));
            covered = covered.max(end);
        }
        let nearest_open = |wanted: Mm, (least, most): (Mm, Mm)| {
            let reachable =
                open.iter().filter(|(start, end)| least.fits_in(*end) && start.fits_in(most));
            reachable
                .map(|(start, end)| wanted.max(least).min(most).max(*start).min(*end))
                .min_by(|a, b| (*a - wanted).abs().0.total_cmp(&(*b - wanted).abs().0))
        };
        // Working back from the far edge: the least that each seam can be, if later ones avoid cells.
        let forced = |seam: usize| length - room - step * (tiles - 1 - seam) as f64;
        let mut least = vec![Mm::ZERO; tiles];
        for seam in (1..tiles).rev() {
            let bound = least.get(seam + 1).map_or(forced(seam), |next| *next - step);
            least[seam] = nearest_open(bound, (bound, step * seam as f64)).unwrap_or(bound);
        }
        let mut seams = Seams { edges: vec![Mm::ZERO], through_cells: 0 };
        for (seam, least) in least.into_iter().enumerate().skip(1) {
            let (previous, even) =
                (seams.edges[seam - 1], (length - overlap) * (seam as f64 / tiles as f64));
            let range = (least.min(previous + step).max(forced(seam)), previous + step);
            let between_cells = nearest_open(even, range);
            seams.through_cells += usize::from(between_cells.is_none());
            seams.edges.push(between_cells.unwrap_or(even.max(range.0).min(range.1)));
        }
        seams.edges.push(length);
        seams
    }

    fn tiles(&self) -> usize {
        self.edges.len() - 1
    }
}

pub struct Tiling {
    page: Size,
    room: Rect,
    overlap: Mm,
    across: Seams,
    down: Seams,
}

/// Rows are lettered and columns numbered: A1, A2, B1.
fn tile_name(column: usize, row: usize) -> String {
    format!("{}{}", column_letters(row), column + 1)
}

impl Tiling {
    /// The fewest pages; then the fewest seams through cells; then room for a full footer.
    pub fn best(board: Size, cells: &[Rect], print: &PrintSettings) -> Option<Tiling> {
        const LEAST_STEP: Mm = Mm(20.0);
        let (margin, overlap) = (print.margin, print.overlap);
        let (across, down): (Vec<_>, Vec<_>) =
            cells.iter().map(|cell| ((cell.x, cell.right()), (cell.y, cell.bottom()))).unzip();
        let with_foot = |foot: Mm| {
            grid::pages(print).into_iter().map(move |page| {
                (page, Rect::between(margin, margin, page.width - margin, page.height - foot))
            })
        };
        let rooms =
            [margin.max(footer::GOOD_BAND + Mm(5.0)), margin].into_iter().flat_map(with_foot);
        let tilings = rooms
            .filter(|(_, room)| room.width.min(room.height) >= overlap + LEAST_STEP)
            .map(|(page, room)| Tiling {
                across: Seams::new(board.width, room.width, overlap, &across),
                down: Seams::new(board.height, room.height, overlap, &down),
                page,
                room,
                overlap,
            });
        tilings.min_by_key(|tiling| {
            (tiling.count(), tiling.across.through_cells + tiling.down.through_cells)
        })
    }

    pub fn count(&self) -> usize {
        self.across.tiles() * self.down.tiles()
    }

    /// Marks the strip that the next tile is glued onto. `turn` lays it along the right edge.
    fn glue_strip(
        &self,
        corner: Point,
        length: Mm,
        turn: Rotation,
        next: &str,
        labels: &LabelSetter,
    ) -> Vec<PageItem> {
        const SIZE: Mm = Mm(2.8);
        // Just under the next tile, so that it does not show.
        let inset = Mm(0.4);
        let mut items = vec![PageItem::line(
            Point::new(Mm::ZERO, inset),
            Point::new(length, inset),
            LineStyle::Fold,
        )];
        if self.overlap >= SIZE * 2.0 {
            let (centre, room) =
                (Point::new(length / 2.0, self.overlap / 2.0), length.min(Mm(56.0)));
            items.push(PageItem::Fill(
                Size::new(room, SIZE * 1.5).around(centre).corners().to_vec(),
                Color::white(),
            ));
            items.push(labels.label(
                &format!("glue {next} here, its cut edge on the dashes"),
                SIZE,
                centre.moved(Point::new(Mm::ZERO, SIZE / 3.0)),
                0.5,
                room,
            ));
        }
        items.into_iter().map(|item| item.placed(turn, corner)).collect()
    }

    fn page(
        &self,
        face: &Arc<Face>,
        map: TileMap,
        name: &str,
        style: Marks,
        labels: &LabelSetter,
    ) -> Page {
        let TileMap { column, row, columns, rows } = map;
        let own = Rect::between(
            self.across.edges[column],
            self.down.edges[row],
            self.across.edges[column + 1],
            self.down.edges[row + 1],
        );
        let window = Rect::between(
            own.x,
            own.y,
            (own.right() + self.overlap).min(face.size.width),
            (own.bottom() + self.overlap).min(face.size.height),
        );
        let used = window.size().around(self.room.centre());
        let shift = Point::new(used.x - window.x, used.y - window.y);
        let (own, caption) = (own.moved(shift), format!("{name}, tile {}", tile_name(column, row)));
        let mut page = Page { tile: Some(map), ..Page::new(self.page, used, caption) };
        page.items.push(PageItem::Picture(Placement {
            face: Arc::clone(face),
            bounds: face.size.at(shift),
            turn: Rotation::None,
            window,
        }));
        if style != Marks::None {
            marks::add_marks(&mut page, &[own], Marks::Edges, Mm::ZERO);
        }
        if style != Marks::None && column + 1 < columns && self.overlap > Mm::ZERO {
            page.items.extend(self.glue_strip(
                Point::new(own.right(), own.bottom()),
                own.height,
                Rotation::Left,
                &tile_name(column + 1, row),
                labels,
            ));
        }
        if style != Marks::None && row + 1 < rows && self.overlap > Mm::ZERO {
            page.items.extend(self.glue_strip(
                Point::new(own.x, own.bottom()),
                own.width,
                Rotation::None,
                &tile_name(column, row + 1),
                labels,
            ));
        }
        page
    }

    /// Row by row.
    pub fn pages(
        &self,
        face: &Arc<Face>,
        name: &str,
        style: Marks,
        labels: &LabelSetter,
    ) -> Vec<Page> {
        let (columns, rows) = (self.across.tiles(), self.down.tiles());
        (0..self.count())
            .map(|tile| {
                self.page(
                    face,
                    TileMap { columns, rows, column: tile % columns, row: tile / columns },
                    name,
                    style,
                    labels,
                )
            })
            .collect()
    }
}
