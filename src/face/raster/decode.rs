//! Decodes a bitmap's file into samples, which are still in its own colour space.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{
    AnimationDecoder, ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage,
};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::jpeg;

/// A decoder that has read the file's header.
pub fn decoder(bytes: &[u8], format: ImageFormat) -> image::ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The caller bounds the picture's size. Only a GIF can hold a frame that is larger than that.
    if format != ImageFormat::Gif {
        reader.no_limits();
    }
    reader.into_decoder()
}

/// The picture, or the first frame of an animation. A CMYK picture has its inks in place of RGBA.
/// The error is the reason why the file cannot be decoded.
pub fn samples(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, String> {
    if format == ImageFormat::Jpeg && jpeg::is_cmyk(bytes) {
        return inks(bytes).map(DynamicImage::from);
    }
    if format == ImageFormat::Png
        && let Some(frame) = frame_behind_still(bytes)
    {
        return Ok(frame.into());
    }
    let bytes = if format == ImageFormat::WebP { with_clear_canvas(bytes) } else { bytes.into() };
    let picture = decoder(&bytes, format).and_then(|decoder| match decoder.color_type() {
        ColorType::Rgb8 => widened_rgb(decoder).map(DynamicImage::from),
        _ => DynamicImage::from_decoder(decoder),
    });
    picture.map_err(|error| error.to_string())
}

/// The inks of a CMYK or YCCK file, with 255 for full ink. The `image` crate would give only a
/// rough RGB.
fn inks(bytes: &[u8]) -> Result<RgbaImage, String> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let mut inks = decoder.decode().map_err(|error| error.to_string())?;
    if jpeg::has_inverted_inks(bytes) {
        for ink in &mut inks {
            *ink = u8::MAX - *ink;
        }
    }
    let (width, height) = decoder.dimensions().unwrap_or_default();
    RgbaImage::from_raw(width as u32, height as u32, inks).ok_or("it ends too soon".to_owned())
}

/// The first frame of an animated PNG that starts with a still picture for old viewers. Browsers
/// never show that picture.
fn frame_behind_still(bytes: &[u8]) -> Option<RgbaImage> {
    let mut header = png::Decoder::new(Cursor::new(bytes));
    header.set_ignore_text_chunk(true);
    header.set_ignore_iccp_chunk(true);
    let reader = header.read_info().ok()?;
    let info = reader.info();
    let starts_with_still = info.animation_control.is_some() && info.frame_control.is_none();
    // The `image` crate reads no 16-bit animations.
    if !starts_with_still || info.bit_depth == png::BitDepth::Sixteen {
        return None;
    }
    let mut frames = PngDecoder::new(Cursor::new(bytes)).ok()?.apng().ok()?.into_frames();
    Some(frames.next()?.ok()?.into_buffer())
}

/// A WebP file that, if it is animated, declares that it has alpha. Without that, the canvas round a
/// small first frame would be decoded as black.
fn with_clear_canvas(bytes: &[u8]) -> Cow<'_, [u8]> {
    const FIRST_CHUNK_NAME: std::ops::Range<usize> = 12..16;
    const FLAGS_OFFSET: usize = 20;
    const IS_ANIMATED: u8 = 0x02;
    const HAS_ALPHA: u8 = 0x10;
    let has_flags = bytes.get(FIRST_CHUNK_NAME) == Some(b"VP8X");
    let mut bytes = Cow::Borrowed(bytes);
    if has_flags && bytes.get(FLAGS_OFFSET).is_some_and(|flags| flags & IS_ANIMATED != 0) {
        bytes.to_mut()[FLAGS_OFFSET] |= HAS_ALPHA;
    }
    bytes
}

/// An RGB picture is decoded into the buffer that will hold it as RGBA, and is widened there. A
/// second buffer of that size would cost a third of the time of decoding a JPEG.
fn widened_rgb(decoder: impl ImageDecoder) -> image::ImageResult<RgbaImage> {
    let (width, height) = decoder.dimensions();
    let row_pixels = width as usize;
    let mut picture = RgbaImage::new(width, height);
    let samples: &mut [u8] = &mut picture;
    decoder.read_image(&mut samples[..row_pixels * height as usize * 3])?;

    // From the last row up, so that no row is overwritten before it has been widened.
    let narrow_length = row_pixels * 3;
    let mut narrow_row = vec![0; narrow_length + 1];
    for y in (0..height as usize).rev() {
        narrow_row[..narrow_length].copy_from_slice(&samples[y * narrow_length..][..narrow_length]);
        let wide_row = samples[y * row_pixels * 4..][..row_pixels * 4].as_chunks_mut().0;
        widen_row(&narrow_row, wide_row);
    }
    Ok(picture)
}

/// A pixel is copied as four bytes at once, so `narrow_row` has a spare byte at its end. Inlined, this
/// loop is half as fast.
#[inline(never)]
fn widen_row(narrow_row: &[u8], wide_row: &mut [[u8; 4]]) {
    const OPAQUE: u32 = u32::from_le_bytes([0, 0, 0, u8::MAX]);
    for (x, wide) in wide_row.iter_mut().enumerate() {
        wide.copy_from_slice(&narrow_row[x * 3..x * 3 + 4]);
        *wide = (u32::from_le_bytes(*wide) | OPAQUE).to_le_bytes();
    }
}
