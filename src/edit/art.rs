//! The project's pictures, and those that are dropped on a card.

use std::path::PathBuf;

use data_url::DataUrl;

use super::art_link::{ArtLink, links};
use super::cards::{self, CardEditor};
use super::changes::Changes;
use super::eject::{file_stem, free_stem};
use super::refusal::{Planned, Refusal};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::Code;
use crate::limits;
use crate::memo::Digest;
use crate::world::{File, is_picture_name};

/// Where a dropped picture goes, beside the game file, unless its template names a folder.
const ART_FOLDER: &str = "art/";

/// The project's pictures: the name by which a card finds each, and its file.
pub fn pictures(build: &Build) -> Vec<(String, PathBuf)> {
    let mut pictures = build.world().findable_files();
    pictures.retain(|(name, _)| is_picture_name(name));
    let components = build.game().printed_components();
    let fronts = components.iter().enumerate().filter(|(_, it)| !it.entries.is_empty());
    let templates = fronts
        .flat_map(|(component, _)| build.renderer.template_sources(CardId { component, index: 0 }));
    let templates: Vec<_> = templates.map(|source| source.path.clone()).collect();
    pictures.retain(|(_, path)| !templates.iter().any(|template| path.ends_with(template)));
    pictures.sort();
    pictures.truncate(limits::OFFERED_PICTURES);
    pictures
}

/// The ending that a picture's content calls for.
fn ending_of(bytes: &[u8]) -> Option<&'static str> {
    use image::ImageFormat::{Gif, Jpeg, Png, WebP};
    match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | WebP | Gif)) => format.extensions_str().first().copied(),
        _ => str::from_utf8(bytes).is_ok_and(|text| text.contains("<svg")).then_some("svg"),
    }
}

/// Saves a picture under a free name, and sets the card's field to it. If the project has the same
/// picture under that name already, that one serves.
pub fn give(
    build: &Build,
    key: &str,
    field: Option<&str>,
    name: &str,
    data: &str,
    changes: &mut Changes,
) -> Planned<()> {
    let id = cards::find(build, key)?;
    let links = links(build, id.component);
    let (field, ArtLink { prefix, suffix }) = links
        .iter()
        .find(|(known, _)| field.is_none_or(|field| field == *known))
        .ok_or_else(|| {
            Refusal::new(
                "This card's template shows no picture of a field. Add one under Layout first.",
            )
        })?;

    let no_picture = || Refusal::new(format!("{name} is no PNG, JPEG, WebP, GIF or SVG picture."));
    let (bytes, _) = DataUrl::process(data)
        .ok()
        .and_then(|url| url.decode_to_vec().ok())
        .ok_or_else(no_picture)?;
    let ending = format!(".{}", ending_of(&bytes).ok_or_else(no_picture)?);
    let file =
        File::new(name.to_owned(), format!("dropped-{}", Digest::of_bytes(&bytes)), bytes.into());
    build.face_renderer().art_size(&file)?;
    if is_picture_name(suffix) && !suffix.to_lowercase().replace(".jpeg", ".jpg").ends_with(&ending)
    {
        return Err(Refusal::new(format!(
            "The template asks for a picture that ends in {suffix}. Save it as one."
        )));
    }

    let world = build.world();
    let mut beside = Vec::from_iter(
        build.renderer.template_sources(id).iter().map(|source| source.path.clone()),
    );
    beside.push(build.scope().card(id).entry.span.source.path.clone());
    let folder = if prefix.is_empty() { ART_FOLDER } else { "" };
    let ending = if is_picture_name(suffix) { "" } else { &ending };
    let value_of = |stem: &str| format!("{folder}{stem}{ending}");
    let href_of = |stem: &str| format!("{prefix}{}{suffix}", value_of(stem));
    let existing = |stem: &str| match world.find_picture(&href_of(stem), &beside) {
        // The name leads out of the root from one of the folders that are searched, but not from the game's.
        Err(error) if error.code == Code::OutsideRoot => Ok(None),
        found => found,
    };
    let is_usable = |stem: &str| {
        existing(stem).is_ok_and(|found| found.is_none_or(|it| it.digest() == file.digest()))
    };
    let stem = file_stem(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    world.path_to_edit(&world.beside_game(&href_of(&stem)))?;
    let stem = free_stem(&stem, is_usable)?;
    if existing(&stem)?.is_none() {
        changes.create(&world.beside_game(&href_of(&stem)), &*file.bytes)?;
    }
    let mut editor = CardEditor::new(build, id.component);
    editor.set(id.index, field, None, &value_of(&stem))?;
    editor.finish(changes);
    Ok(())
}
