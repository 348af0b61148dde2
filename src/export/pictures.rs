//! One file for each face.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::svg::{document, parts};
use super::{Catalogue, Sink, put_picture};
use crate::compile::check_pixels;
use crate::diag::{Diagnostics, Fallible};
use crate::game::Game;
use crate::paint::{self, Flattener, PaintMode, PaintPlan};
use crate::sheet::{Placement, Rotation};

pub struct Picture<'a> {
    pub file_name: String,
    pub title: &'a str,
    pub placement: Placement,
    pub turn: Rotation,
}

fn all(catalogue: &Catalogue) -> Vec<Picture<'_>> {
    let mut pictures = Vec::new();
    for (group, item) in catalogue
        .components
        .iter()
        .flat_map(|group| group.pieces.iter().map(move |item| (group, item)))
    {
        let faces = std::iter::once((&item.front, ""))
            .chain(item.back.iter().zip(["_back"]))
            .chain(item.narrow_panels.iter().zip(["_side", "_end"]));
        pictures.extend(faces.map(|(face, ending)| Picture {
            file_name: format!("{}{ending}", item.file_name),
            title: &item.name,
            placement: Placement::alone(face, group.bleed),
            turn: Rotation::None,
        }));
    }
    pictures
}

pub fn check_pictures(catalogue: &Catalogue, game: &Game, diagnostics: &Diagnostics) {
    let pictures = all(catalogue);
    let placements = pictures.iter().map(|picture| &picture.placement);
    check_pixels(placements, game, diagnostics);
}

/// Pictures that are alike are drawn once.
pub fn write_pngs(pictures: &[Picture], dpi: u32, sink: &dyn Sink) -> Fallible<()> {
    let placements = pictures.iter().map(|picture| &picture.placement);
    let flattener = Flattener::new(placements, dpi, PaintMode::Layered);
    let mut alike = IndexMap::<_, Vec<&Picture>>::new();
    for picture in pictures {
        alike.entry((picture.placement.digest(), picture.turn as u8)).or_default().push(picture);
    }
    sink.expect(alike.len());
    alike.values().par_bridge().try_for_each(|pictures| {
        let drawn = flattener.draw(&pictures[0].placement);
        let png = drawn.and_then(|flat| flat.turned(pictures[0].turn)?.png(Some(dpi)));
        sink.step();
        let put =
            |one: &&Picture| put_picture(sink, &format!("{}.png", one.file_name), png.as_deref());
        pictures.iter().try_for_each(put)
    })
}

pub fn png(catalogue: &Catalogue, sink: &dyn Sink) -> Fallible<()> {
    write_pngs(&all(catalogue), catalogue.print.dpi, sink)
}

pub fn svg(catalogue: &Catalogue, sink: &dyn Sink) -> Fallible<()> {
    let pictures = all(catalogue);
    let placements = pictures.iter().map(|picture| &picture.placement);
    let plan = PaintPlan::new(placements, catalogue.print.dpi, PaintMode::Vector);
    let parts = paint::shapes(&plan, sink).ok().map(parts);
    pictures.par_iter().try_for_each(|picture| {
        let text = parts.as_ref().map(|parts| {
            let own = plan.plates_of(&picture.placement).iter().map(|plate| &parts[*plate]);
            document(&picture.placement, picture.title, own)
        });
        put_picture(
            sink,
            &format!("{}.svg", picture.file_name),
            text.as_ref().map(String::as_bytes),
        )
    })
}
