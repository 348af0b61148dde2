//! Art that is a bitmap: a PNG, JPEG or WebP file.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::diag::{Code, Diagnostic, Fallible};
use crate::memo::{Digest, locked};
use crate::world::File;
use crate::{cache, limits};

/// A file smaller than this is quicker to decode than to look up in the cache.
const SMALL_FILE_BYTES: usize = 16 << 10;

/// The digests of the bitmaps that are known to decode. It outlives a build, so that `watch` tries
/// only new files.
static SOUND: LazyLock<Mutex<HashSet<Digest>>> = LazyLock::new(Mutex::default);

/// A bitmap file and its measurements. Neither its pixels nor its bytes are kept.
pub struct RasterArt {
    pub digest: Digest,
    /// The width in pixels, once the bitmap is turned as its EXIF data says.
    pub width: u32,
    pub height: u32,
    file: Arc<File>,
    /// The file is smaller than `SMALL_FILE_BYTES`.
    is_small: bool,
    format: ImageFormat,
    orientation: Orientation,
    /// The file is a JPEG that a PDF can hold as it is.
    is_plain_jpeg: bool,
}

/// The format of a file, if it is a kind of bitmap that can be used as art.
pub(super) fn format_of(file: &File) -> Option<ImageFormat> {
    let format = image::guess_format(&file.bytes).ok()?;
    matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP).then_some(format)
}

impl RasterArt {
    /// Measures a bitmap, and checks that all of it decodes, unless that is deferred.
    pub(super) fn read(
        file: &Arc<File>,
        format: ImageFormat,
        defers_decoding: bool,
    ) -> Fallible<RasterArt> {
        let bytes = file.whole()?;
        let mut decoder = decoder(&bytes, format).map_err(|error| damaged(file, error))?;
        let (mut width, mut height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            return Err(too_many_pixels(file, width, height));
        }
        let is_jpeg = format == ImageFormat::Jpeg;
        if width == 0 || height == 0 || (is_jpeg && !is_whole_jpeg(&bytes)) {
            return Err(damaged(file, "it ends too soon"));
        }

        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let is_plain_jpeg = is_jpeg
            && orientation == Orientation::NoTransforms
            && matches!(jpeg_channels(&bytes), Some(GREY_CHANNELS | RGB_CHANNELS));
        if is_sideways(orientation) {
            std::mem::swap(&mut width, &mut height);
        }
        let art = RasterArt {
            digest: file.digest(),
            width,
            height,
            file: Arc::clone(file),
            is_small: bytes.len() < SMALL_FILE_BYTES,
            format,
            orientation,
            is_plain_jpeg,
        };
        if (art.is_small || !defers_decoding) && !art.is_known_sound() {
            DynamicImage::from_decoder(decoder).map_err(|error| damaged(file, error))?;
            art.note_sound();
        }
        Ok(art)
    }

    fn cache_key(&self) -> (&'static str, Digest) {
        ("art decodes", self.digest)
    }

    fn is_known_sound(&self) -> bool {
        if locked(&SOUND).contains(&self.digest) {
            return true;
        }
        let is_cached = !self.is_small && cache::get::<()>(&self.cache_key()).is_some();
        if is_cached {
            locked(&SOUND).insert(self.digest);
        }
        is_cached
    }

    fn note_sound(&self) {
        let is_news = locked(&SOUND).insert(self.digest);
        if is_news && !self.is_small {
            cache::put(&self.cache_key(), &());
        }
    }

    /// Whether the file decodes. It is tried only if that is not known yet.
    pub fn is_sound(&self) -> bool {
        if self.is_known_sound() {
            return true;
        }
        let Ok(bytes) = self.file.whole() else { return false };
        let is_sound = decoder(&bytes, self.format).and_then(DynamicImage::from_decoder).is_ok();
        if is_sound {
            self.note_sound();
        }
        is_sound
    }

    /// The pixels, upright. `None` if the file is damaged, or has changed since it was first read.
    pub fn decode(&self) -> Option<RgbaImage> {
        let bytes = self.file.whole().ok()?;
        let mut image = DynamicImage::from(rgba_pixels(decoder(&bytes, self.format).ok()?)?);
        self.note_sound();
        image.apply_orientation(self.orientation);
        Some(image.into_rgba8())
    }

    /// Whether the art is a JPEG, which has lost detail already and so may be stored as JPEG again.
    pub fn is_photo(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The bytes of the file, if it is an upright JPEG in grey or RGB.
    pub fn plain_jpeg(&self) -> Option<Vec<u8>> {
        if self.is_plain_jpeg { self.file.whole().ok().map(Cow::into_owned) } else { None }
    }

    /// The file's name, as messages show it.
    pub fn name(&self) -> &str {
        &self.file.name
    }
}

fn decoder(bytes: &[u8], format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    reader.into_decoder()
}

/// An RGB picture is decoded into the buffer that will hold it as RGBA, and is widened there. A
/// second buffer of that size would cost a third of the time of decoding a JPEG.
fn rgba_pixels(decoder: impl ImageDecoder) -> Option<RgbaImage> {
    if decoder.color_type() != ColorType::Rgb8 {
        return DynamicImage::from_decoder(decoder).ok().map(DynamicImage::into_rgba8);
    }
    let (width, height) = decoder.dimensions();
    let row_pixels = width as usize;
    let mut samples = vec![0; row_pixels * height as usize * 4];
    decoder.read_image(&mut samples[..row_pixels * height as usize * 3]).ok()?;

    // From the last row up, so that no row is overwritten before it has been widened.
    let mut narrow_row = vec![0; row_pixels * 3];
    for y in (0..height as usize).rev() {
        narrow_row.copy_from_slice(&samples[y * row_pixels * 3..][..row_pixels * 3]);
        let wide_row = samples[y * row_pixels * 4..][..row_pixels * 4].as_chunks_mut().0;
        for (wide, &[red, green, blue]) in wide_row.iter_mut().zip(narrow_row.as_chunks().0) {
            *wide = [red, green, blue, u8::MAX];
        }
    }
    RgbaImage::from_raw(width, height, samples)
}

fn is_sideways(orientation: Orientation) -> bool {
    matches!(
        orientation,
        Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH
    )
}

fn damaged(file: &File, reason: impl Display) -> Diagnostic {
    Diagnostic::new(Code::BadImage, format!("`{}` is damaged: {reason}", file.name))
        .hint("save or copy the picture again")
}

fn too_many_pixels(file: &File, width: u32, height: u32) -> Diagnostic {
    let megapixels = limits::IMAGE_PIXELS / 1_000_000;
    let message =
        format!("`{}` is {width} × {height} pixels, more than {megapixels} megapixels", file.name);
    Diagnostic::limit(message).hint("save it at about 300 dpi of its printed size")
}

/// Each segment of a JPEG file starts with this byte, and then one that says what it holds.
const MARKER: u8 = 0xff;
const MARKER_LENGTH: usize = 2;
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;
/// Where a frame's segment gives its number of colour channels.
const CHANNELS_OFFSET: usize = 9;
const GREY_CHANNELS: u8 = 1;
const RGB_CHANNELS: u8 = 3;

/// The rest of a JPEG file from the start of each segment, up to and including its first scan.
fn jpeg_segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tails = std::iter::successors(bytes.get(MARKER_LENGTH..), |rest| match rest {
        [MARKER, START_OF_SCAN, ..] | [] => None,
        [MARKER, kind, high, low, ..] if *kind != MARKER => {
            let length = usize::from(u16::from_be_bytes([*high, *low]));
            rest.get(MARKER_LENGTH + length..)
        }
        [_padding, after @ ..] => Some(after),
    });
    tails.filter(|rest| rest.first() == Some(&MARKER))
}

/// Whether a JPEG file has its end. Decoders fill a truncated one with grey, and say nothing.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let Some([_, START_OF_SCAN, scans @ ..]) = jpeg_segments(bytes).last() else { return false };
    scans.windows(MARKER_LENGTH).rev().any(|pair| pair == [MARKER, END_OF_IMAGE])
}

/// The number of colour channels of a baseline or progressive JPEG file.
fn jpeg_channels(bytes: &[u8]) -> Option<u8> {
    let is_frame = |segment: &&[u8]| matches!(segment, [_, BASELINE_FRAME..=PROGRESSIVE_FRAME, ..]);
    jpeg_segments(bytes).find(is_frame)?.get(CHANNELS_OFFSET).copied()
}
