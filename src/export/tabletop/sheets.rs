//! Faces as the pictures that a virtual tabletop loads.

use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::Address;
use crate::diag::Fallible;
use crate::export::catalogue::ExportComponent;
use crate::export::{Sink, put_picture};
use crate::face::Face;
use crate::memo::{Digest, Memo};
use crate::paint::{FlatImage, Flattener, PaintMode, PixelGrid, dpi_within};
use crate::sheet::Placement;
use crate::units::Mm;

/// The longest side of a picture that every graphics card takes.
const MOST_PIXELS: u32 = 4096;
const MOST_COLUMNS: u32 = 10;
const MOST_ROWS: u32 = 7;
/// The fewest columns, and rows, that the import dialog is known to take.
const LEAST_CELLS: u32 = 2;

pub struct Pictures<'a> {
    pub address: &'a Address,
    pub sink: &'a dyn Sink,
    pub dpi: u32,
}

/// A gapless grid of cards, row by row.
pub struct Sheet {
    pub columns: u32,
    pub rows: u32,
    pub fronts: String,
    pub backs: String,
    /// Whether `backs` is a grid too, and not one card.
    pub has_own_backs: bool,
}

/// A deck's sheets, and the sheet and cell of each of its items.
pub struct Sheets {
    pub sheets: Vec<Sheet>,
    pub places: Vec<(usize, usize)>,
}

/// The grid with the fewest spare cells that holds `count` cards.
fn grid(count: u32, (most_columns, most_rows): (u32, u32)) -> (u32, u32) {
    let grids = (LEAST_CELLS..=most_columns)
        .rev()
        .map(|columns| (columns, count.div_ceil(columns).max(LEAST_CELLS)));
    let fitting = grids.filter(|(_, rows)| *rows <= most_rows);
    fitting.min_by_key(|(columns, rows)| columns * rows).unwrap_or((most_columns, most_rows))
}

/// A PNG file of the face, in the middle of a square.
pub fn thumbnail(face: &Arc<Face>) -> Option<Vec<u8>> {
    const SIDE: u32 = 256;
    let dpi = dpi_within(face.size, u32::MAX, SIDE);
    let (width, height) = PixelGrid::pixels(face.size, dpi);
    let (mut square, drawn) =
        (FlatImage::white(SIDE, SIDE)?, Flattener::alone(&Placement::alone(face, Mm::ZERO), dpi)?);
    square.paste(&drawn, (SIDE - width) / 2, (SIDE - height) / 2);
    square.png(None)
}

impl Pictures<'_> {
    /// Returns its address. A tabletop keeps pictures by address, so the name follows the content.
    fn put(&self, name: &str, picture: Option<FlatImage>) -> Fallible<String> {
        let png = picture.and_then(|picture| picture.png(None));
        let mark = Digest::of_bytes(png.as_deref().unwrap_or_default()).to_string();
        let name = format!("{name}_{mark:.8}.png");
        put_picture(self.sink, &name, png.as_deref())?;
        Ok(self.address.of(&name))
    }

    pub fn single(&self, name: &str, face: &Arc<Face>) -> Fallible<String> {
        let dpi = dpi_within(face.size, self.dpi, MOST_PIXELS);
        self.put(name, Flattener::alone(&Placement::alone(face, Mm::ZERO), dpi))
    }

    pub fn sheets(&self, deck: &ExportComponent) -> Fallible<Sheets> {
        let dpi = dpi_within(deck.size(), self.dpi, MOST_PIXELS / LEAST_CELLS);
        let (width, height) = PixelGrid::pixels(deck.size(), dpi);
        let most = ((MOST_PIXELS / width).min(MOST_COLUMNS), (MOST_PIXELS / height).min(MOST_ROWS));
        let capacity = (most.0 * most.1) as usize;

        let blank = deck.blank_face();
        let (mut seen, mut cards, mut places) = (IndexSet::new(), Vec::new(), Vec::new());
        for item in &deck.pieces {
            let faces = [&item.front, item.back.as_ref().unwrap_or(&blank)];
            let (number, is_new) = seen.insert_full(faces.map(|face| face.digest));
            cards.extend(is_new.then(|| faces.map(|face| Placement::alone(face, Mm::ZERO))));
            places.push((number / capacity, number % capacity));
        }
        let flattener = Flattener::new(cards.iter().flatten(), dpi, PaintMode::Layered);
        self.sink.expect(cards.len().div_ceil(capacity));
        let shared_backs = Memo::default();
        let sheet = |(number, cards): (usize, &[[Placement; 2]])| {
            let (columns, rows) = grid(cards.len() as u32, most);
            let side = |side: usize| {
                let mut sheet = FlatImage::white(columns * width, rows * height)?;
                for (card, cell) in cards.iter().zip(0..) {
                    sheet.paste(
                        &flattener.draw(&card[side])?,
                        cell % columns * width,
                        cell / columns * height,
                    );
                }
                Some(sheet)
            };
            let name = format!("{}_{}_{columns}x{rows}", deck.file_name, number + 1);
            let has_own_backs = cards.iter().any(|[_, back]| back.digest() != cards[0][1].digest());
            let backs = match has_own_backs {
                true => self.put(&format!("{name}_backs"), side(1))?,
                false => shared_backs.get(cards[0][1].digest(), || {
                    let back = Flattener::alone(&cards[0][1], dpi);
                    self.put(&format!("{}_back", deck.file_name), back)
                })?,
            };
            let fronts = self.put(&name, side(0))?;
            self.sink.step();
            Ok(Sheet { columns, rows, fronts, backs, has_own_backs })
        };
        let sheets = cards.par_chunks(capacity).enumerate().map(sheet).collect::<Fallible<_>>()?;
        Ok(Sheets { sheets, places })
    }
}
