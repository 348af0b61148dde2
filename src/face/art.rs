//! Pictures that a face shows: bitmaps, SVG files and icons.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use svgtypes::Color;

use super::cache::Need;
use super::compose::{self, SvgRequest};
use super::{FaceRenderer, LayerContent, SvgFragment};
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::limits;
use crate::memo::{Digest, Memo};
use crate::world::File;

const START_OF_SCAN: u8 = 0xda;

/// Whether each picture decodes. It outlives a build, so that `watch` tries only new ones.
static DECODED: LazyLock<Memo<Digest, Result<(), String>>> = LazyLock::new(Memo::default);

/// A file's path, and the colour and depth of nesting that it is drawn with.
pub type Key = (String, [u8; 4], usize);

/// A name, and the files that it is looked for beside.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Request {
    Picture(String, Vec<String>),
    Icon(String, Vec<String>),
}
pub struct RasterArt {
    pub digest: Digest,
    /// As it is seen, once it is turned as its EXIF says.
    pub width: u32,
    pub height: u32,
    file: Arc<File>,
    format: ImageFormat,
    orientation: Orientation,
    /// A PDF can hold the file as it is.
    is_plain_jpeg: bool,
}

pub(super) enum Picture {
    Raster(Arc<RasterArt>),
    Vector(Arc<SvgFragment>),
}

pub struct Art {
    pub(super) picture: Picture,
    pub width: f32,
    pub height: f32,
    digest: Digest,
    /// The number of SVG elements that drawing it takes.
    pub(super) weight: usize,
    /// What is wrong inside an SVG file, at its own lines.
    pub(super) faults: Vec<Diagnostic>,
    /// The files that an SVG file shows.
    pub(super) needs: IndexSet<Need>,
}

/// A JPEG file from each of its markers on, up to its first scan.
fn jpeg_segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let segments = std::iter::successors(bytes.get(2..), |rest| match rest {
        [0xff, START_OF_SCAN, ..] | [] => None,
        [0xff, marker, high, low, ..] if *marker != 0xff => {
            rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..)
        }
        [_, padded @ ..] => Some(padded),
    });
    segments.filter(|rest| rest.first() == Some(&0xff))
}

/// JPEG decoders fill a truncated picture with grey, and say nothing.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    matches!(jpeg_segments(bytes).last(), Some([_, START_OF_SCAN, scans @ ..])
        if scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE))
}

/// From the header of a baseline or progressive frame.
fn jpeg_channels(bytes: &[u8]) -> Option<u8> {
    let frame = jpeg_segments(bytes).find(|rest| matches!(rest.get(1), Some(0xc0..=0xc2)))?;
    frame.get(9).copied()
}

fn decoder(file: &File, format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(&*file.bytes), format);
    reader.no_limits();
    reader.into_decoder()
}

impl RasterArt {
    fn read(file: &Arc<File>, format: ImageFormat) -> Fallible<RasterArt> {
        let damaged = |why: &dyn std::fmt::Display| {
            Diagnostic::new(Code::BadImage, format!("`{}` is damaged: {why}", file.name))
                .hint("save or copy the picture again")
        };
        let mut decoder = decoder(file, format).map_err(|error| damaged(&error))?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            let message = format!(
                "`{}` is {width} × {height} pixels, more than {} megapixels",
                file.name,
                limits::IMAGE_PIXELS / 1_000_000
            );
            return Err(
                Diagnostic::limit(message).hint("save it at about 300 dpi of its printed size")
            );
        }
        if width == 0 || height == 0 || (format == ImageFormat::Jpeg && !is_whole_jpeg(&file.bytes))
        {
            return Err(damaged(&"it ends too soon"));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let is_plain_jpeg = format == ImageFormat::Jpeg
            && orientation == Orientation::NoTransforms
            && matches!(jpeg_channels(&file.bytes), Some(1 | 3));
        let digest = file.digest();
        let decode =
            || DynamicImage::from_decoder(decoder).map(drop).map_err(|why| why.to_string());
        DECODED.get(digest, decode).map_err(|why| damaged(&why))?;
        let is_sideways = matches!(
            orientation,
            Orientation::Rotate90
                | Orientation::Rotate270
                | Orientation::Rotate90FlipH
                | Orientation::Rotate270FlipH
        );
        let (width, height) = if is_sideways { (height, width) } else { (width, height) };
        Ok(RasterArt {
            digest,
            width,
            height,
            file: Arc::clone(file),
            format,
            orientation,
            is_plain_jpeg,
        })
    }

    /// The picture, upright. It was decoded once when it was read, so this does not fail.
    pub fn decode(&self) -> Option<DynamicImage> {
        let mut picture =
            decoder(&self.file, self.format).and_then(DynamicImage::from_decoder).ok()?;
        picture.apply_orientation(self.orientation);
        Some(picture)
    }

    /// JPEG art has lost detail already, so it may be stored as JPEG again.
    pub fn is_photo(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The file, if it is an upright JPEG in grey or RGB.
    pub fn plain_jpeg(&self) -> Option<&[u8]> {
        self.is_plain_jpeg.then_some(&self.file.bytes)
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }
}

impl Art {
    pub(super) fn href(&self) -> String {
        format!("art-{}", self.digest)
    }

    pub(super) fn rasters(&self) -> Vec<Arc<RasterArt>> {
        match &self.picture {
            Picture::Raster(raster) => vec![Arc::clone(raster)],
            Picture::Vector(fragment) => {
                fragment.art().iter().flat_map(|art| art.rasters()).collect()
            }
        }
    }
}

fn looks_like_xml(file: &File) -> bool {
    file.source().is_ok_and(|source| source.text.trim_start().starts_with('<'))
}

impl FaceRenderer {
    fn vector(&self, file: &File, colour: Color, depth: usize) -> Fallible<Art> {
        if depth >= limits::ART_NESTING {
            return Err(Diagnostic::limit(format!(
                "`{}` shows itself, or art is nested more than {} deep",
                file.name,
                limits::ART_NESTING
            )));
        }
        let source = file.source()?;
        let brief = SvgRequest {
            piece: None,
            beside: &|_| vec![file.path.clone()],
            size_caps: &[],
            colour: Some(colour),
            depth: depth + 1,
        };
        let mut composition = compose::compose(self, &source.text, &brief);
        let mut faults: Vec<Diagnostic> = composition
            .faults
            .into_iter()
            .map(|fault| fault.diagnostic.or_at(&source.span(fault.offset..fault.offset + 1)))
            .collect();
        match composition.layers.pop().map(|layer| (layer.digest, layer.content)) {
            Some((digest, LayerContent::Svg(fragment))) => {
                let (width, height) = composition.own_size;
                Ok(Art {
                    picture: Picture::Vector(fragment),
                    width,
                    height,
                    digest,
                    weight: composition.weight,
                    faults,
                    needs: composition.needs,
                })
            }
            _ => Err(faults.pop().unwrap_or_else(|| {
                Diagnostic::new(Code::BadImage, format!("`{}` cannot be drawn", file.name))
                    .hint("save it again as plain SVG")
            })),
        }
    }

    /// A picture. In an SVG, `currentColor` is `colour`.
    pub(super) fn art(&self, file: &Arc<File>, colour: Color, depth: usize) -> Fallible<Arc<Art>> {
        let format = image::guess_format(&file.bytes).ok().filter(|format| {
            matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)
        });
        let takes_colour = format.is_none()
            && file.source().is_ok_and(|source| source.text.contains("currentColor"));
        let colour = if takes_colour { colour } else { Color::black() };
        let key = (
            file.path.clone(),
            [colour.red, colour.green, colour.blue, colour.alpha],
            if format.is_some() { 0 } else { depth },
        );
        let read = || match format {
            Some(format) => RasterArt::read(file, format).map(|raster| Art {
                width: raster.width as f32,
                height: raster.height as f32,
                digest: raster.digest,
                weight: 1,
                faults: Vec::new(),
                needs: IndexSet::new(),
                picture: Picture::Raster(Arc::new(raster)),
            }),
            None if looks_like_xml(file) => self.vector(file, colour, depth),
            None if file.bytes.starts_with(b"version https://git-lfs") => Err(Diagnostic::new(
                Code::BadImage,
                format!("`{}` is a Git LFS pointer, not the picture", file.name),
            )
            .hint("run `git lfs pull`")),
            None => Err(Diagnostic::new(
                Code::BadImage,
                format!("`{}` is not a PNG, JPEG, WebP or SVG picture", file.name),
            )
            .hint("save it in one of those formats")),
        };
        self.art.get(key, || read().map(Arc::new))
    }

    pub(super) fn fetch(&self, request: &Request) -> Fallible<Arc<File>> {
        match request {
            Request::Icon(name, beside) => self.icon_file(name, beside),
            Request::Picture(href, beside) => {
                // Editors write a space as %20, while a card gives the name as it is.
                let decoded =
                    || self.world.find(&percent_decode_str(href).decode_utf8_lossy(), beside);
                self.world.find_any(&[href], beside)?.map_or_else(decoded, Ok)
            }
        }
    }

    /// The file of `:name:`.
    pub fn icon_file(&self, name: &str, beside: &[String]) -> Fallible<Arc<File>> {
        self.world
            .find_any(&[&format!("icons/{name}.svg"), &format!("icons/{name}.png")], beside)?
            .ok_or_else(|| {
                let files = self.world.names_in("icons", beside);
                let names: IndexSet<&str> = files
                    .iter()
                    .filter_map(|file| file.strip_suffix(".svg").or(file.strip_suffix(".png")))
                    .collect();
                let own = format!("or add icons/{name}.svg, or write `\\:` for a plain colon");
                Diagnostic::new(Code::UnknownIcon, format!("there is no icon `:{name}:`"))
                    .hint(format!("{} ({own})", suggest(name, names)))
            })
    }

    /// The width and height of the picture in a file.
    pub fn art_size(&self, file: &Arc<File>) -> Fallible<(f32, f32)> {
        self.art(file, Color::black(), 0).map(|art| (art.width, art.height))
    }
}
