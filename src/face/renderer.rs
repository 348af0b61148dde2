//! What all the faces of a build share: the game's files, its fonts, and work already done.

use std::sync::{Arc, Mutex};

use percent_encoding::percent_decode_str;
use svgtypes::Color;

use super::art_request::{ArtDependency, ArtRequest};
use super::cache::FaceCache;
use super::destination::Destination;
use super::fragment::{Art, SvgFragment};
use super::languages::Languages;
use super::raster::RasterArt;
use super::rendered::RenderedFace;
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::memo::{Digest, Memo};
use crate::text::{ColourGlyph, FontBook};
use crate::world::{File, World, split_sprite};

/// What tells one reading of an art file from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ArtKey {
    pub path: String,
    /// The id of the one element that is shown, if it is not the whole file.
    pub sprite: Option<String>,
    /// The RGBA colour that `currentColor` stands for.
    pub colour: [u8; 4],
    /// How many SVG art files enclose this one.
    pub depth: usize,
    /// A bitmap is the same in every language, and has none.
    pub languages: Option<Languages>,
}

/// Turns SVG into faces. It holds the files and fonts that they are made with, and the art that
/// has been read so far.
pub struct FaceRenderer {
    pub world: World,
    pub fonts: FontBook,
    pub destination: Destination,
    /// Large bitmaps are only measured when they are read. `has_sound_art` checks them later.
    pub defers_decoding: bool,
    /// Every bitmap that has been read.
    pub(super) rasters: Mutex<Vec<Arc<RasterArt>>>,
    /// The faces of an earlier build, if any are kept.
    cache: Option<Arc<FaceCache>>,
    pub(super) art: Memo<ArtKey, Fallible<Arc<Art>>>,
    /// The pictures of colour glyphs, by their digests.
    glyph_files: Memo<Digest, Arc<File>>,
    /// The colour of the middle of each icon that has had a figure, by the path of its drawing.
    pub(super) icon_grounds: Memo<String, Option<Color>>,
    /// The SVG layers that usvg has parsed, by their digests.
    pub(super) fragments: Memo<Digest, Fallible<Arc<SvgFragment>>>,
}

impl FaceRenderer {
    /// With a `cache`, faces that have not changed since the last build are not made again.
    pub fn new(
        world: World,
        fonts: FontBook,
        destination: Destination,
        cache: Option<Arc<FaceCache>>,
    ) -> FaceRenderer {
        FaceRenderer {
            world,
            fonts,
            destination,
            defers_decoding: false,
            rasters: Mutex::default(),
            cache,
            art: Memo::default(),
            glyph_files: Memo::default(),
            icon_grounds: Memo::default(),
            fragments: Memo::default(),
        }
    }

    /// Takes a face from the last build if it is still good, and otherwise calls `render`. `key`
    /// must stand for all that `render` uses, apart from fonts and art.
    pub(super) fn cached(
        &self,
        key: Digest,
        render: impl FnOnce() -> RenderedFace,
    ) -> Arc<RenderedFace> {
        let Some(cache) = &self.cache else { return Arc::new(render()) };
        let key = Digest::of(&(key, self.fonts.digest));
        let rendered = match cache.earlier_face(key) {
            Some(earlier) if earlier.dependencies.iter().all(|art| self.is_unchanged(art)) => {
                earlier
            }
            _ => Arc::new(render()),
        };
        cache.keep(key, &rendered);
        rendered
    }

    /// Looks an art file up again, which also keeps it among the files that `watch` watches.
    fn is_unchanged(&self, dependency: &ArtDependency) -> bool {
        self.art_file(&dependency.request).is_ok_and(|file| {
            file.path == dependency.path && file.digest() == dependency.file_digest
        })
    }

    pub(super) fn art_file(&self, request: &ArtRequest) -> Fallible<Arc<File>> {
        match request {
            ArtRequest::Icon { name, beside } => self.icon_file(name, beside),
            ArtRequest::Image { href, beside } => match self.world.find_picture(href, beside)? {
                Some(file) => Ok(file),
                // Editors write a space as %20, while a card gives the name as it is.
                None => {
                    let name = split_sprite(href).map_or(href.as_str(), |(sheet, _)| sheet);
                    self.world.find(&percent_decode_str(name).decode_utf8_lossy(), beside)
                }
            },
        }
    }

    /// The picture of a colour glyph, as an art file.
    pub(super) fn file_of_glyph(&self, glyph: &ColourGlyph) -> Arc<File> {
        self.glyph_files.get(glyph.digest, || {
            let path = format!("glyph-{}", glyph.digest);
            File::new("a colour font's picture".to_owned(), path, glyph.file.clone().into())
        })
    }

    /// Finds the file of the icon `:name:`, in an `icons` folder next to one of the files `beside`.
    pub fn icon_file(&self, name: &str, beside: &[String]) -> Fallible<Arc<File>> {
        self.world.find_icon(name, beside)?.ok_or_else(|| self.unknown_icon(name, beside))
    }

    fn unknown_icon(&self, name: &str, beside: &[String]) -> Diagnostic {
        let known_names = self.world.icon_names(beside);
        let lowercase = name.to_lowercase();
        let has_icon =
            |path: &str| self.world.icon_pack(path).is_ok_and(|pack| pack.names().contains(&name));
        let packs = self.world.icon_packs(beside);
        let suggestion = if known_names.contains(&lowercase) {
            format!("write `:{lowercase}:`, and put `rich` before any filter that changes the case")
        } else if let Some((pack, _)) = packs.iter().find(|(_, path)| has_icon(path)) {
            format!("did you mean `:{pack}/{name}:`?")
        } else {
            suggest(name, known_names.iter().map(String::as_str))
        };
        Diagnostic::new(Code::UnknownIcon, format!("there is no icon `:{name}:`")).hint(format!(
            "{suggestion} (or add icons/{name}.svg, or write `\\:` for a plain colon)"
        ))
    }
}
