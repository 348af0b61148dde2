//! Reads the art that a face shows: bitmaps, SVG files and icons.

use std::sync::Arc;

use image::ImageFormat;
use indexmap::IndexSet;
use rayon::prelude::*;
use svgtypes::Color;

use super::art_format;
use super::compose::{self, SvgRequest};
use super::fault::Fault;
use super::fragment::{Art, ArtImage};
use super::geometry::Extent;
use super::languages::Languages;
use super::layers::{Layer, LayerContent};
use super::raster::RasterArt;
use super::renderer::{ArtKey, FaceRenderer};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;
use crate::memo::locked;
use crate::world::File;

impl FaceRenderer {
    /// The width and height of the art in a file, in pixels.
    pub fn art_size(&self, file: &Arc<File>) -> Fallible<(f32, f32)> {
        let art = self.read_art(file, None, Color::black(), 0, &Languages::default())?;
        Ok((art.size.width, art.size.height))
    }

    /// Reads an art file, once for a build. In an SVG file, `currentColor` stands for `colour`.
    /// `sprite` is the id of the one element to show. `depth` is the number of SVG art files that enclose this one.
    pub(super) fn read_art(
        &self,
        file: &Arc<File>,
        sprite: Option<&str>,
        colour: Color,
        depth: usize,
        languages: &Languages,
    ) -> Fallible<Arc<Art>> {
        let raster_format = art_format::raster_format(file);
        // The key leaves out what cannot change the art, so that more faces share one reading.
        let takes_colour = raster_format.is_none() && may_use_current_colour(file);
        let colour = if takes_colour { colour } else { Color::black() };
        let key = ArtKey {
            path: file.path.clone(),
            sprite: sprite.map(str::to_owned),
            colour: [colour.red, colour.green, colour.blue, colour.alpha],
            depth: if raster_format.is_some() { 0 } else { depth },
            languages: raster_format.is_none().then(|| languages.clone()),
        };
        let read = || match raster_format {
            Some(format) => self.read_raster(file, format),
            None => {
                let svg = art_format::svg_file(file)?;
                self.read_svg_art(&svg, sprite, colour, depth, languages)
            }
        };
        self.art.get(key, || read().map(Arc::new))
    }

    fn read_raster(&self, file: &Arc<File>, format: ImageFormat) -> Fallible<Art> {
        let raster = Arc::new(RasterArt::read(file, format, self.defers_decoding)?);
        locked(&self.rasters).push(Arc::clone(&raster));
        Ok(art_of_raster(raster))
    }

    /// Whether every bitmap that has been read decodes. Those that are not known to are tried now.
    pub fn has_sound_art(&self) -> bool {
        let rasters = locked(&self.rasters).clone();
        rasters.par_iter().all(|raster| raster.is_sound())
    }

    fn read_svg_art(
        &self,
        file: &File,
        sprite: Option<&str>,
        colour: Color,
        depth: usize,
        languages: &Languages,
    ) -> Fallible<Art> {
        if depth >= limits::ART_NESTING {
            return Err(nested_too_deep(file));
        }
        let source = file.source()?;
        let beside = |_: &str| vec![file.path.clone()];
        let request =
            SvgRequest { sprite, ..SvgRequest::for_art(&beside, colour, depth + 1, languages) };
        let mut composition = compose::compose(self, &source.text, &request);
        // An id that the file lacks is the mistake of whoever gave it, so it gets no line here.
        let is_about_sprite =
            |fault: &mut Fault| Some(&*fault.subject) == sprite && composition.layers.is_empty();
        if let Some(fault) = composition.faults.pop_if(is_about_sprite) {
            return Err(fault.diagnostic.note(format!("the picture is `{}`", file.name)));
        }
        let mut diagnostics: Vec<Diagnostic> = composition
            .faults
            .into_iter()
            .map(|fault| fault.diagnostic.or_at(&source.span(fault.offset..fault.offset + 1)))
            .collect();
        let Some(Layer { digest, content: LayerContent::Svg(fragment), .. }) =
            composition.layers.pop()
        else {
            return Err(diagnostics.pop().unwrap_or_else(|| cannot_be_drawn(file)));
        };
        Ok(Art {
            image: ArtImage::Vector(fragment),
            size: composition.natural_size,
            digest,
            element_count: composition.element_count,
            diagnostics,
            dependencies: composition.dependencies,
            depends_on_language: composition.depends_on_language,
        })
    }
}

/// Whether an SVG file spells `currentColor`. A packed one is taken to, without being unpacked.
fn may_use_current_colour(file: &File) -> bool {
    const SPELLINGS: [&str; 2] = ["currentColor", "currentcolor"];
    art_format::is_packed(file)
        || file.source().is_ok_and(|svg| SPELLINGS.iter().any(|word| svg.text.contains(word)))
}

fn art_of_raster(raster: Arc<RasterArt>) -> Art {
    Art {
        size: Extent { width: raster.width as f32, height: raster.height as f32 },
        digest: raster.digest,
        element_count: 1,
        diagnostics: raster.colour_warning().into_iter().collect(),
        dependencies: IndexSet::new(),
        depends_on_language: false,
        image: ArtImage::Raster(raster),
    }
}

fn nested_too_deep(file: &File) -> Diagnostic {
    Diagnostic::limit(format!(
        "`{}` shows itself, or art is nested more than {} deep",
        file.name,
        limits::ART_NESTING
    ))
    .hint("remove the <image> that leads back to this file, or copy the inner art into the outer")
}

fn cannot_be_drawn(file: &File) -> Diagnostic {
    Diagnostic::new(Code::BadImage, format!("`{}` cannot be drawn", file.name))
        .hint("save it again as plain SVG")
}
