//! Art that is a bitmap: a PNG, JPEG, WebP or GIF file. Its pixels are always given in sRGB.

mod colour_space;
mod conversion;
mod decode;
mod inks;
mod jpeg;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, RgbaImage};

use super::art_format::damaged;
use crate::diag::{Code, Diagnostic, Fallible, Severity};
use crate::memo::{Digest, locked};
use crate::world::File;
use crate::{cache, limits};
use colour_space::{Channels, ColourSpace};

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
    channels: Channels,
    colour_space: ColourSpace,
    /// The file is a JPEG that every viewer shows as `decode` gives it, once it has no profile.
    is_plain_jpeg: bool,
}

impl RasterArt {
    /// Measures a bitmap, and checks that all of it decodes, unless that is deferred.
    pub(super) fn read(
        file: &Arc<File>,
        format: ImageFormat,
        defers_decoding: bool,
    ) -> Fallible<RasterArt> {
        let bytes = file.whole()?;
        let mut decoder = decode::decoder(&bytes, format).map_err(|error| damaged(file, error))?;
        let (mut width, mut height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            return Err(too_many_pixels(file, width, height));
        }
        let is_jpeg = format == ImageFormat::Jpeg;
        if width == 0 || height == 0 || (is_jpeg && !jpeg::is_whole(&bytes)) {
            return Err(damaged(file, "it ends too soon"));
        }

        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let channels = channels_of(&bytes, format, decoder.color_type());
        let colour_space = if format == ImageFormat::Png {
            ColourSpace::of_png(&bytes, channels)
        } else {
            let profile = decoder.icc_profile().ok().flatten().unwrap_or_default();
            ColourSpace::of_icc(&profile, channels)
        };
        let is_plain_jpeg = is_jpeg
            && orientation == Orientation::NoTransforms
            && jpeg::has_usual_coding(&bytes)
            && !matches!(colour_space, ColourSpace::Other(_));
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
            channels,
            colour_space,
            is_plain_jpeg,
        };
        if (art.is_small || !defers_decoding) && !art.is_known_sound() {
            decode::samples(&bytes, format).map_err(|error| damaged(file, error))?;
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
        let is_sound = decode::samples(&bytes, self.format).is_ok();
        if is_sound {
            self.note_sound();
        }
        is_sound
    }

    /// The pixels, upright and in sRGB. `None` if the file is damaged, or has changed since it was
    /// first read.
    pub fn decode(&self) -> Option<RgbaImage> {
        let bytes = self.file.whole().ok()?;
        let samples = decode::samples(&bytes, self.format).ok()?;
        self.note_sound();
        let mut image = DynamicImage::from(self.in_srgb(samples));
        image.apply_orientation(self.orientation);
        Some(image.into_rgba8())
    }

    fn in_srgb(&self, samples: DynamicImage) -> RgbaImage {
        if let ColourSpace::Other(conversion) = &self.colour_space {
            return conversion.to_srgb(samples);
        }
        let mut pixels = samples.into_rgba8();
        if self.channels == Channels::Cmyk {
            for pixel in pixels.as_chunks_mut().0 {
                *pixel = inks::printed(*pixel);
            }
        }
        pixels
    }

    /// A warning, if the colours will probably not be those that were meant. CMYK art gets none,
    /// since one press is much like another.
    pub(super) fn colour_warning(&self) -> Option<Diagnostic> {
        if !matches!(self.colour_space, ColourSpace::Unusable) || self.channels == Channels::Cmyk {
            return None;
        }
        let message = format!(
            "`{}` has a colour profile that is damaged or unsupported, so its colours may be wrong",
            self.name()
        );
        let warning = Diagnostic::new(Code::BadImage, message).severity(Severity::Warning);
        Some(warning.hint("convert the picture to sRGB in an editor, and save it again"))
    }

    /// Whether the art is a JPEG, which has lost detail already and so may be stored as JPEG again.
    pub fn is_photo(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The file, if it is a JPEG that a PDF or an SVG can hold without decoding it. Its profile is
    /// left out: that is sRGB or has been ignored, and some viewers would apply it.
    pub fn plain_jpeg(&self) -> Option<Vec<u8>> {
        if !self.is_plain_jpeg {
            return None;
        }
        Some(jpeg::without_profile(&self.file.whole().ok()?))
    }

    /// The file's name, as messages show it.
    pub fn name(&self) -> &str {
        &self.file.name
    }
}

fn channels_of(bytes: &[u8], format: ImageFormat, colour_type: ColorType) -> Channels {
    if format == ImageFormat::Jpeg && jpeg::is_cmyk(bytes) {
        Channels::Cmyk
    } else if colour_type.has_color() {
        Channels::Rgb
    } else {
        Channels::Grey
    }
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

fn too_many_pixels(file: &File, width: u32, height: u32) -> Diagnostic {
    let megapixels = limits::IMAGE_PIXELS / 1_000_000;
    let message =
        format!("`{}` is {width} × {height} pixels, more than {megapixels} megapixels", file.name);
    Diagnostic::limit(message).hint("save it at about 300 dpi of its printed size")
}
