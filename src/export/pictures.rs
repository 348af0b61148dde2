//! `export png` and `export svg`, which write one file for each face.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::sink::Sink;
use super::svg;
use crate::compile::check_pixels;
use crate::diag::{Diagnostics, Fallible};
use crate::face::Face;
use crate::game::Game;
use crate::paint::{self, Flattener, PaintMode, PaintPlan};
use crate::sheet::{Finish, Placement, Rotation};
use crate::units::Mm;

/// What a picture shows where its template paints nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Background {
    White,
    Clear,
}

/// A face that is to be written as a file of its own.
pub struct FaceFile<'a> {
    /// The file's path from the export's folder, without an extension.
    pub name: String,
    /// The piece's name, which an SVG file has as its title.
    pub title: &'a str,
    /// The face, and how much of its bleed shows.
    pub placement: Placement,
    /// How a PNG file is turned once it is drawn.
    pub rotation: Rotation,
}

/// Reports the first face that would take too much memory to draw.
pub fn check(catalogue: &Catalogue, game: &Game, diagnostics: &Diagnostics) {
    let files = face_files(catalogue, Background::White);
    check_pixels(files.iter().map(|file| &file.placement), game, diagnostics);
}

/// Writes every face of the catalogue as a PNG file.
pub fn write_pngs(catalogue: &Catalogue, background: Background, sink: &dyn Sink) -> Fallible<()> {
    write_as_png(&face_files(catalogue, background), catalogue.print.dpi, sink)
}

/// Writes every face of the catalogue as an SVG file.
pub fn write_svgs(catalogue: &Catalogue, background: Background, sink: &dyn Sink) -> Fallible<()> {
    /// A batch ends after this many faces with large art, since all its pictures are held at once.
    const MOST_WITH_ART: usize = 24;
    let mut with_art = 0;
    let ends_batch = |file: &FaceFile| {
        let has_art = file.placement.face.layers.iter().any(paint::has_large_art);
        with_art += usize::from(has_art);
        has_art && with_art % MOST_WITH_ART == 0
    };
    for batch in face_files(catalogue, background).split_inclusive(ends_batch) {
        write_svg_batch(batch, catalogue, sink)?;
    }
    Ok(())
}

fn write_svg_batch(files: &[FaceFile], catalogue: &Catalogue, sink: &dyn Sink) -> Fallible<()> {
    let placements = files.iter().map(|file| &file.placement);
    let plan = PaintPlan::new(placements, catalogue.print.dpi, PaintMode::Vector);
    // `None` if a patch is too large to draw, which is reported when a file is saved.
    let patches = paint::vector_patches(&plan, catalogue.art_coding, sink).ok().map(svg::patches);
    files.par_iter().try_for_each(|file| {
        let document = patches.as_ref().map(|patches| {
            let indexes = plan.patches_of(&file.placement);
            svg::document(&file.placement, file.title, indexes.iter().map(|index| &patches[*index]))
        });
        sink.put_picture(&format!("{}.svg", file.name), document.as_ref().map(String::as_bytes))
    })
}

/// Draws and saves these faces. Those that look the same are drawn only once.
pub fn write_as_png(files: &[FaceFile], dpi: u32, sink: &dyn Sink) -> Fallible<()> {
    let placements = files.iter().map(|file| &file.placement);
    let flattener = Flattener::new(placements, dpi, PaintMode::Layered);
    let mut files_by_look = IndexMap::<_, Vec<&FaceFile>>::new();
    for file in files {
        let look = (file.placement.digest(), file.rotation as u8);
        files_by_look.entry(look).or_default().push(file);
    }
    sink.expect(files_by_look.len());
    files_by_look.values().par_bridge().try_for_each(|alike| {
        let png = draw_png(alike[0], &flattener, dpi);
        sink.step();
        for file in alike {
            sink.put_picture(&format!("{}.png", file.name), png.as_deref())?;
        }
        Ok(())
    })
}

/// A face's PNG file, or `None` if the face is too large to draw.
fn draw_png(file: &FaceFile, flattener: &Flattener, dpi: u32) -> Option<Vec<u8>> {
    let image = flattener.draw(&file.placement)?;
    image.turned(file.rotation)?.png(Some(dpi))
}

/// A file for each front, back and narrow panel, with its component's bleed.
fn face_files(catalogue: &Catalogue, background: Background) -> Vec<FaceFile<'_>> {
    let mut files = Vec::new();
    for component in &catalogue.components {
        let finish = Finish {
            is_on_paper: background == Background::White,
            rounds_corners: component.bleed == Mm::ZERO,
            ..Finish::PRINT
        };
        for piece in &component.pieces {
            let file = |face: &Arc<Face>, suffix: &str| FaceFile {
                name: format!("{}{suffix}", piece.file_name),
                title: &piece.name,
                placement: Placement { finish, ..Placement::alone(face, component.bleed) },
                rotation: Rotation::None,
            };
            files.push(file(&piece.front, ""));
            for (front, number) in piece.later_fronts.iter().zip(2..) {
                files.push(file(front, &format!("_face{number}")));
            }
            if let Some(back) = &piece.back {
                files.push(file(back, "_back"));
            }
            for (panel, suffix) in piece.narrow_panels.iter().zip(["_side", "_end"]) {
                files.push(file(panel, suffix));
            }
        }
    }
    files
}
