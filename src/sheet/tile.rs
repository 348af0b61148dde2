//! A board that is larger than the paper, in tiles at true size.

use std::sync::Arc;

use svgtypes::Color;

use super::label::{Label, LabelAnchor, LabelSetter};
use super::page::{Page, PageItem, SAFE_MARGIN, TilePosition};
use super::placement::{Finish, Placement};
use super::rotation::Rotation;
use super::seams::Seams;
use super::stretch::Stretch;
use super::{grid, marks};
use crate::diag::column_letters;
use crate::face::{Face, LineStyle};
use crate::game::{Marks, OwnWord, PrintSettings};
use crate::units::{Mm, Point, Rect, Size};

/// Paper is too small for tiles unless it shows this much of the board beside the glue strip.
const SMALLEST_TILE: Mm = Mm(20.0);
/// What the bottom margin needs beyond a plain footer, to show the map of the tiles well.
const TILE_MAP_ROOM: Mm = Mm(5.0);

/// How a board is divided over pages.
pub struct Tiling {
    page: Size,
    /// The part of each page that a tile and its glue strips may take.
    room: Rect,
    /// The width of a glue strip.
    overlap: Mm,
    has_marks: bool,
    across: Seams,
    down: Seams,
}

/// A tile's name, in which rows are lettered and columns numbered: A1, A2, B1.
fn tile_name(column: usize, row: usize) -> String {
    format!("{}{}", column_letters(row), column + 1)
}

impl Tiling {
    /// The tiling with the fewest pages. A tie goes to the fewest seams through cells, and then to
    /// room for a full footer. It is `None` if the paper is too small for any.
    pub fn best(board: Size, cells: &[Rect], print: &PrintSettings) -> Option<Tiling> {
        let PrintSettings { margin, overlap, .. } = *print;
        let cells_across: Vec<Stretch> = cells.iter().copied().map(Stretch::horizontal).collect();
        let cells_down: Vec<Stretch> = cells.iter().copied().map(Stretch::vertical).collect();
        let margin_with_footer = margin.max(SAFE_MARGIN + TILE_MAP_ROOM);

        let mut tilings = Vec::new();
        for bottom_margin in [margin_with_footer, margin] {
            for page in grid::page_sizes(print) {
                let room =
                    Rect::between(margin, margin, page.width - margin, page.height - bottom_margin);
                if room.width.min(room.height) >= overlap + SMALLEST_TILE {
                    tilings.push(Tiling {
                        page,
                        room,
                        overlap,
                        has_marks: print.marks != Marks::None,
                        across: Seams::new(board.width, room.width, overlap, &cells_across),
                        down: Seams::new(board.height, room.height, overlap, &cells_down),
                    });
                }
            }
        }
        tilings.into_iter().min_by_key(|tiling| (tiling.tile_count(), tiling.seams_through_cells()))
    }

    pub fn tile_count(&self) -> usize {
        self.across.tile_count() * self.down.tile_count()
    }

    fn seams_through_cells(&self) -> usize {
        self.across.through_cells + self.down.through_cells
    }

    /// A page for each tile of the board called `name`, row by row.
    pub fn pages(&self, face: &Arc<Face>, name: &str, labels: &LabelSetter) -> Vec<Page> {
        let columns = self.across.tile_count();
        let rows = self.down.tile_count();
        let mut pages = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                let position = TilePosition { columns, rows, column, row };
                pages.push(self.page(face, position, name, labels));
            }
        }
        pages
    }

    fn page(&self, face: &Arc<Face>, map: TilePosition, name: &str, labels: &LabelSetter) -> Page {
        let TilePosition { column, row, .. } = map;
        let tile = Rect::between(
            self.across.edges[column],
            self.down.edges[row],
            self.across.edges[column + 1],
            self.down.edges[row + 1],
        );
        // The board runs on under the glue strips, to the right of the tile and below it.
        let window = Rect::between(
            tile.x,
            tile.y,
            (tile.right() + self.overlap).min(face.size.width),
            (tile.bottom() + self.overlap).min(face.size.height),
        );
        let content_area = window.size().around(self.room.centre());
        let board_origin = Point::new(content_area.x - window.x, content_area.y - window.y);

        let caption =
            labels.words.fill(OwnWord::Tile, &[("part", &name), ("tile", &tile_name(column, row))]);
        let mut page = Page::new(self.page, content_area, caption);
        page.tile = Some(map);
        page.items.push(PageItem::Picture(Placement {
            face: Arc::clone(face),
            bounds: face.size.at(board_origin),
            turn: Rotation::None,
            window,
            clip: None,
            finish: Finish::PRINT,
        }));
        if self.has_marks {
            let tile_on_page = tile.moved(board_origin);
            let block = marks::MarkedBlock {
                pieces: &[tile_on_page],
                area: page.content_area,
                inner_reach: Mm::ZERO,
                bleed: Mm::ZERO,
            };
            marks::add_marks(&mut page, &block, Marks::Edges);
            if self.overlap > Mm::ZERO {
                self.add_glue_strips(&mut page, tile_on_page, map, labels);
            }
        }
        page
    }

    /// Marks where the tile to the right and the tile below are glued on, if there are such tiles.
    fn add_glue_strips(
        &self,
        page: &mut Page,
        tile: Rect,
        map: TilePosition,
        labels: &LabelSetter,
    ) {
        let TilePosition { column, row, columns, rows } = map;
        let [_, _, bottom_right, bottom_left] = tile.corners();
        if column + 1 < columns {
            for item in self.glue_strip(tile.height, &tile_name(column + 1, row), labels) {
                page.items.push(item.placed(Rotation::Left, bottom_right));
            }
        }
        if row + 1 < rows {
            for item in self.glue_strip(tile.width, &tile_name(column, row + 1), labels) {
                page.items.push(item.moved(bottom_left));
            }
        }
    }

    /// The dashes and the label of a strip that runs to the right from the origin.
    fn glue_strip(&self, length: Mm, next_tile: &str, labels: &LabelSetter) -> Vec<PageItem> {
        const FONT_SIZE: Mm = Mm(2.8);
        const WIDEST_LABEL: Mm = Mm(56.0);
        /// Puts the dashes just under the next tile, so that they do not show once it is glued on.
        const INSET: Mm = Mm(0.4);
        let line =
            PageItem::line(Point::new(Mm::ZERO, INSET), Point::new(length, INSET), LineStyle::Fold);
        let mut items = PageItem::cased(vec![line]);
        if self.overlap < FONT_SIZE * 2.0 {
            return items;
        }
        let centre = Point::new(length / 2.0, self.overlap / 2.0);
        let max_width = length.min(WIDEST_LABEL);
        let backdrop = Size::new(max_width, FONT_SIZE * 1.5).around(centre);
        let label = labels.set(&Label {
            text: &labels.words.fill(OwnWord::GlueTile, &[("tile", &next_tile)]),
            font_size: FONT_SIZE,
            position: centre.moved(Point::new(Mm::ZERO, FONT_SIZE / 3.0)),
            anchor: LabelAnchor::Middle,
            max_width,
        });
        items.extend([PageItem::Fill(backdrop.corners().to_vec(), Color::white()), label]);
        items
    }
}
