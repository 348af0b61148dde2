//! The pictures that Tabletop Simulator loads: one for each face of a token or a board, and for a
//! deck its atlases, each of which holds many cards in a grid with no gaps.

use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::address::Address;
use super::cube;
use crate::diag::Fallible;
use crate::export::catalogue::ExportComponent;
use crate::export::sink::Sink;
use crate::face::Face;
use crate::memo::{Digest, Memo};
use crate::paint::{FlatImage, Flattener, PaintMode, PixelGrid, dpi_within};
use crate::sheet::{Placement, Rotation};
use crate::units::{Mm, Shape};

/// The longest side of a picture that every graphics card takes.
const MOST_PIXELS: u32 = 4096;
const MOST_COLUMNS: u32 = 10;
const MOST_ROWS: u32 = 7;
/// The fewest columns, and rows, that the import dialog is known to take.
const LEAST_CELLS: u32 = 2;

/// Draws and saves pictures, and gives the URLs at which the tabletop will find them.
pub struct TextureWriter<'a> {
    pub address: &'a Address,
    pub sink: &'a dyn Sink,
    /// The resolution that is wanted. A picture that would be too large is drawn at less.
    pub dpi: u32,
}

/// The saved pictures of a deck, and where each card is in them.
pub struct DeckTextures {
    pub atlases: Vec<CardAtlas>,
    /// The cell of each of the deck's pieces. Pieces that look the same share one.
    pub cells: Vec<AtlasCell>,
}

/// A saved grid of card fronts, and their backs.
pub struct CardAtlas {
    pub grid: AtlasGrid,
    pub fronts_url: String,
    pub backs_url: String,
    /// If so, the backs are a grid like the fronts. If not, they are a picture of one card.
    pub has_differing_backs: bool,
}

/// Where a card is among its deck's atlases.
pub struct AtlasCell {
    /// An index into `DeckTextures::atlases`.
    pub atlas: usize,
    /// Counted row by row, from 0.
    pub index: usize,
}

/// How many cards an atlas holds each way.
#[derive(Clone, Copy)]
pub struct AtlasGrid {
    pub columns: u32,
    pub rows: u32,
}

/// The two faces that a cell shows.
struct CellFaces {
    front: Placement,
    back: Placement,
}

/// What all the atlases of one deck are drawn with.
struct AtlasWriter<'a> {
    textures: &'a TextureWriter<'a>,
    deck_file_name: &'a str,
    flattener: Flattener<'a>,
    dpi: u32,
    /// The size of a card in pixels.
    cell_width: u32,
    cell_height: u32,
    largest_grid: AtlasGrid,
    /// The URL of each back that is saved as a single card, which several atlases may share.
    single_backs: Memo<Digest, Fallible<String>>,
}

/// A PNG file of the face in the middle of a square, for the tabletop's list of saved objects.
pub fn thumbnail(face: &Arc<Face>) -> Option<Vec<u8>> {
    const SIDE: u32 = 256;
    let dpi = dpi_within(face.size, u32::MAX, SIDE);
    let (width, height) = PixelGrid::pixels(face.size, dpi);
    let mut square = FlatImage::white(SIDE, SIDE)?;
    let image = Flattener::alone(&without_bleed(face), dpi)?;
    square.paste(&image, (SIDE - width) / 2, (SIDE - height) / 2);
    square.png(None)
}

fn without_bleed(face: &Arc<Face>) -> Placement {
    Placement::alone(face, Mm::ZERO)
}

impl TextureWriter<'_> {
    /// Saves one face as a picture, and returns its URL.
    pub fn write_face(&self, name: &str, face: &Arc<Face>) -> Fallible<String> {
        let dpi = dpi_within(face.size, self.dpi, MOST_PIXELS);
        self.save(name, Flattener::alone(&without_bleed(face), dpi))
    }

    /// Saves the face of a piece that lies flat, and returns its URL. A hexagon is saved with a
    /// flat side at the top.
    pub fn write_tile(&self, name: &str, face: &Arc<Face>) -> Fallible<String> {
        let dpi = dpi_within(face.size, self.dpi, MOST_PIXELS);
        let turn = if face.shape == Shape::Hex { Rotation::Right } else { Rotation::None };
        let image = Flattener::alone(&without_bleed(face), dpi);
        self.save(name, image.and_then(|image| image.turned(turn)))
    }

    /// Saves the six faces of a die as the one picture that the simulator wraps round its own.
    pub fn write_cube(&self, name: &str, faces: &[Arc<Face>]) -> Fallible<String> {
        self.save(name, cube::picture(faces))
    }

    /// Saves a deck's cards in as few atlases as will hold them.
    pub fn write_deck(&self, deck: &ExportComponent) -> Fallible<DeckTextures> {
        let dpi = dpi_within(deck.size(), self.dpi, MOST_PIXELS / LEAST_CELLS);
        let (cell_width, cell_height) = PixelGrid::pixels(deck.size(), dpi);
        let largest_grid = AtlasGrid {
            columns: (MOST_PIXELS / cell_width).min(MOST_COLUMNS),
            rows: (MOST_PIXELS / cell_height).min(MOST_ROWS),
        };
        let capacity = largest_grid.cell_count() as usize;
        let (cards, cells) = assign_cells(deck, capacity);

        let placements = cards.iter().flat_map(|card| [&card.front, &card.back]);
        let writer = AtlasWriter {
            textures: self,
            deck_file_name: &deck.file_name,
            flattener: Flattener::new(placements, dpi, PaintMode::Layered),
            dpi,
            cell_width,
            cell_height,
            largest_grid,
            single_backs: Memo::default(),
        };
        self.sink.expect(cards.len().div_ceil(capacity));
        let atlases = cards
            .par_chunks(capacity)
            .enumerate()
            .map(|(index, cards)| writer.write(index + 1, cards))
            .collect::<Fallible<_>>()?;
        Ok(DeckTextures { atlases, cells })
    }

    /// Saves a picture, and returns its URL. The tabletop caches pictures by URL, so the file's
    /// name ends in a digest of its content. `None` is a picture that was too large to draw.
    fn save(&self, name: &str, image: Option<FlatImage>) -> Fallible<String> {
        let png = image.and_then(|image| image.png(None));
        let digest = Digest::of_bytes(png.as_deref().unwrap_or_default()).to_string();
        let file_name = format!("{name}_{digest:.8}.png");
        self.sink.put_picture(&file_name, png.as_deref())?;
        Ok(self.address.url_of(&file_name))
    }
}

/// Returns the deck's distinct cards in the order of their cells, and the cell of each piece.
/// `capacity` is the number of cells in a full atlas.
fn assign_cells(deck: &ExportComponent, capacity: usize) -> (Vec<CellFaces>, Vec<AtlasCell>) {
    let blank = deck.blank_face();
    let mut seen = IndexSet::new();
    let mut cards = Vec::new();
    let mut cells = Vec::new();
    for piece in &deck.pieces {
        let back = piece.back.as_ref().unwrap_or(&blank);
        let (index, is_new) = seen.insert_full([piece.front.digest, back.digest]);
        if is_new {
            cards.push(CellFaces { front: without_bleed(&piece.front), back: without_bleed(back) });
        }
        cells.push(AtlasCell { atlas: index / capacity, index: index % capacity });
    }
    (cards, cells)
}

impl AtlasWriter<'_> {
    /// Saves the backs and the fronts of one atlas. `number` counts the deck's atlases from 1.
    fn write(&self, number: usize, cards: &[CellFaces]) -> Fallible<CardAtlas> {
        let grid = self.largest_grid.shrunk_to_hold(cards.len() as u32);
        let name = format!("{}_{number}_{}x{}", self.deck_file_name, grid.columns, grid.rows);

        let first_back = &cards[0].back;
        let has_differing_backs =
            cards.iter().any(|card| card.back.digest() != first_back.digest());
        let backs_url = if has_differing_backs {
            let backs = self.draw(grid, cards.iter().map(|card| &card.back));
            self.textures.save(&format!("{name}_backs"), backs)?
        } else {
            self.write_single_back(first_back)?
        };
        let fronts = self.draw(grid, cards.iter().map(|card| &card.front));
        let fronts_url = self.textures.save(&name, fronts)?;
        self.textures.sink.step();
        Ok(CardAtlas { grid, fronts_url, backs_url, has_differing_backs })
    }

    /// Saves a back as a picture of one card, unless another atlas has. Returns its URL.
    fn write_single_back(&self, back: &Placement) -> Fallible<String> {
        self.single_backs.get(back.digest(), || {
            let image = Flattener::alone(back, self.dpi);
            self.textures.save(&format!("{}_back", self.deck_file_name), image)
        })
    }

    /// Draws the faces into a grid, row by row. `None` if that is too large.
    fn draw<'p>(
        &self,
        grid: AtlasGrid,
        faces: impl Iterator<Item = &'p Placement>,
    ) -> Option<FlatImage> {
        let mut atlas =
            FlatImage::white(grid.columns * self.cell_width, grid.rows * self.cell_height)?;
        for (face, cell) in faces.zip(0..) {
            let left = cell % grid.columns * self.cell_width;
            let top = cell / grid.columns * self.cell_height;
            atlas.paste(&self.flattener.draw(face)?, left, top);
        }
        Some(atlas)
    }
}

impl AtlasGrid {
    fn cell_count(self) -> u32 {
        self.columns * self.rows
    }

    /// The grid within this one that holds the cards with the fewest cells to spare. Of two that
    /// are equal in that, it is the wider.
    fn shrunk_to_hold(self, cards: u32) -> AtlasGrid {
        (LEAST_CELLS..=self.columns)
            .rev()
            .map(|columns| AtlasGrid { columns, rows: cards.div_ceil(columns).max(LEAST_CELLS) })
            .filter(|grid| grid.rows <= self.rows)
            .min_by_key(|grid| grid.cell_count())
            .unwrap_or(self)
    }
}
