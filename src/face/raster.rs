//! Art that is a bitmap: a PNG, JPEG or WebP file.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;
use crate::memo::{Digest, Memo};
use crate::world::File;

/// Whether each bitmap decodes, by its digest. It outlives a build, so that `watch` tries only new
/// files.
static DECODED: LazyLock<Memo<Digest, Result<(), String>>> = LazyLock::new(Memo::default);

/// A bitmap file that is known to decode. Its pixels are not kept.
pub struct RasterArt {
    pub digest: Digest,
    /// The width in pixels, once the bitmap is turned as its EXIF data says.
    pub width: u32,
    pub height: u32,
    file: Arc<File>,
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
    /// Measures a bitmap, and checks that all of it decodes.
    pub(super) fn read(file: &Arc<File>, format: ImageFormat) -> Fallible<RasterArt> {
        let mut decoder = decoder(file, format).map_err(|error| damaged(file, error))?;
        let (mut width, mut height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            return Err(too_many_pixels(file, width, height));
        }
        let is_jpeg = format == ImageFormat::Jpeg;
        if width == 0 || height == 0 || (is_jpeg && !is_whole_jpeg(&file.bytes)) {
            return Err(damaged(file, "it ends too soon"));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let is_plain_jpeg = is_jpeg
            && orientation == Orientation::NoTransforms
            && matches!(jpeg_channels(&file.bytes), Some(GREY_CHANNELS | RGB_CHANNELS));

        let digest = file.digest();
        let try_decoding =
            || DynamicImage::from_decoder(decoder).map(drop).map_err(|error| error.to_string());
        DECODED.get(digest, try_decoding).map_err(|reason| damaged(file, reason))?;

        if is_sideways(orientation) {
            std::mem::swap(&mut width, &mut height);
        }
        let file = Arc::clone(file);
        Ok(RasterArt { digest, width, height, file, format, orientation, is_plain_jpeg })
    }

    /// The pixels, upright. The file was decoded once when it was read, so this does not fail.
    pub fn decode(&self) -> Option<DynamicImage> {
        let decoder = decoder(&self.file, self.format).ok()?;
        let mut image = DynamicImage::from_decoder(decoder).ok()?;
        image.apply_orientation(self.orientation);
        Some(image)
    }

    /// Whether the art is a JPEG, which has lost detail already and so may be stored as JPEG again.
    pub fn is_photo(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The bytes of the file, if it is an upright JPEG in grey or RGB.
    pub fn plain_jpeg(&self) -> Option<&[u8]> {
        self.is_plain_jpeg.then_some(&self.file.bytes)
    }

    /// The file's name, as messages show it.
    pub fn name(&self) -> &str {
        &self.file.name
    }
}

fn decoder(file: &File, format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(&*file.bytes), format);
    reader.no_limits();
    reader.into_decoder()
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
