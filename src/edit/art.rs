//! The project's pictures, and those that are dropped on a card.

use std::path::PathBuf;
use std::sync::Arc;

use data_url::DataUrl;

use super::art_link::{ArtLink, links};
use super::cards::{self, CardEditor};
use super::changes::Changes;
use super::file_names::{file_stem, free_stem};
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
    let mut templates = Vec::new();
    for (index, component) in build.game().printed_components().iter().enumerate() {
        if !component.entries.is_empty() {
            templates.extend(template_paths(build, CardId { component: index, index: 0 }));
        }
    }
    pictures.retain(|(_, path)| !templates.iter().any(|template| path.ends_with(template)));
    pictures.sort();
    pictures.truncate(limits::OFFERED_PICTURES);
    pictures
}

/// The paths of the files of the template of a card's front.
fn template_paths(build: &Build, id: CardId) -> Vec<String> {
    build.renderer.template_sources(id).iter().map(|source| source.path.clone()).collect()
}

/// The ending that a picture's content calls for.
fn ending_of(bytes: &[u8]) -> Option<&'static str> {
    use image::ImageFormat::{Gif, Jpeg, Png, WebP};
    match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | WebP | Gif)) => format.extensions_str().first().copied(),
        _ => str::from_utf8(bytes).is_ok_and(|text| text.contains("<svg")).then_some("svg"),
    }
}

/// A picture that the page has sent.
struct DroppedPicture {
    file: Arc<File>,
    /// The ending that its content calls for, with the dot.
    ending: String,
}

impl DroppedPicture {
    fn decode(name: &str, data_url: &str) -> Planned<DroppedPicture> {
        let no_picture =
            || Refusal::new(format!("{name} is no PNG, JPEG, WebP, GIF or SVG picture."));
        let url = DataUrl::process(data_url).map_err(|_| no_picture())?;
        let (bytes, _) = url.decode_to_vec().map_err(|_| no_picture())?;
        let ending = ending_of(&bytes).ok_or_else(no_picture)?;
        let path = format!("dropped-{}", Digest::of_bytes(&bytes));
        let file = File::new(name.to_owned(), path, bytes.into());
        Ok(DroppedPicture { file, ending: format!(".{ending}") })
    }

    /// Refuses the picture if the template writes the ending of another format after the field.
    fn check_suits(&self, link: &ArtLink) -> Planned<()> {
        let suffix = &link.suffix;
        let usual_spelling = suffix.to_lowercase().replace(".jpeg", ".jpg");
        if is_picture_name(suffix) && !usual_spelling.ends_with(&self.ending) {
            return Err(Refusal::new(format!(
                "The template asks for a picture that ends in {suffix}. Save it as one."
            )));
        }
        Ok(())
    }

    /// Saves the picture under a free name, and returns the value by which the card's field names
    /// it. If the project has the same picture under that name already, that one serves.
    fn save(
        &self,
        build: &Build,
        id: CardId,
        link: &ArtLink,
        changes: &mut Changes,
    ) -> Planned<String> {
        let ArtLink { prefix, suffix } = link;
        let world = build.world();
        let mut beside = template_paths(build, id);
        beside.push(build.scope().card(id).entry.span.source.path.clone());

        let folder = if prefix.is_empty() { ART_FOLDER } else { "" };
        let ending = if is_picture_name(suffix) { "" } else { &self.ending };
        let value_of = |stem: &str| format!("{folder}{stem}{ending}");
        let href_of = |stem: &str| format!("{prefix}{}{suffix}", value_of(stem));
        let existing = |stem: &str| match world.find_picture(&href_of(stem), &beside) {
            // The name leaves the root from one of the searched folders, but not from the game's.
            Err(error) if error.code == Code::OutsideRoot => Ok(None),
            found => found,
        };
        let is_usable = |stem: &str| match existing(stem) {
            Ok(Some(other)) => other.digest() == self.file.digest(),
            Ok(None) => true,
            Err(_) => false,
        };

        let name = self.file.name.as_str();
        let stem = file_stem(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        // A folder that may not be written to is refused as such, and not for want of a free name.
        world.path_to_edit(&world.beside_game(&href_of(&stem)))?;
        let stem = free_stem(&stem, is_usable)?;
        if existing(&stem)?.is_none() {
            changes.create(&world.beside_game(&href_of(&stem)), &*self.file.bytes)?;
        }
        Ok(value_of(&stem))
    }
}

/// Saves the picture of a `data:` URL, and sets a field of the card with this key to it. With no
/// `field`, that is the first one which the card's template shows as a picture.
pub fn add_to_card(
    build: &Build,
    key: &str,
    field: Option<&str>,
    name: &str,
    data_url: &str,
    changes: &mut Changes,
) -> Planned<()> {
    let id = cards::find(build, key)?;
    let links = links(build, id.component);
    let chosen = match field {
        Some(field) => links.get_key_value(field),
        None => links.first(),
    };
    let Some((field, link)) = chosen else {
        return Err(Refusal::new(
            "This card's template shows no picture of a field. Add one under Layout first.",
        ));
    };

    let picture = DroppedPicture::decode(name, data_url)?;
    // A picture whose size cannot be read could not be drawn either.
    build.face_renderer().art_size(&picture.file)?;
    picture.check_suits(link)?;
    let value = picture.save(build, id, link, changes)?;

    let mut editor = CardEditor::new(build, id.component);
    editor.set(id.index, field, None, &value)?;
    editor.finish(changes);
    Ok(())
}
