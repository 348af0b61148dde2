//! Pixels into PNG, JPEG and zlib streams.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};
use svgtypes::Color;

/// Red, green and blue, not premultiplied by any alpha.
pub type Rgb = [u8; 3];

/// A colour without its alpha.
pub fn rgb_of(colour: Color) -> Rgb {
    [colour.red, colour.green, colour.blue]
}

/// A zlib stream, at a level from 0 to 9.
pub fn deflate(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(level));
    // Writing to memory does not fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// Whether no pixel of these RGBA samples lets anything show through.
pub fn is_opaque(samples: &[u8]) -> bool {
    // Folding with no early exit lets the compiler test many pixels at once.
    let pixels = samples.as_chunks().0.iter();
    let common_bits = pixels.fold(u32::MAX, |bits, pixel| bits & u32::from_le_bytes(*pixel));
    let [.., common_alpha] = common_bits.to_le_bytes();
    common_alpha == u8::MAX
}

/// The colours of the pixels as they show on white paper.
pub fn on_white(pixmap: &Pixmap) -> Vec<Rgb> {
    pixmap.data().as_chunks().0.iter().map(pixel_on_white).collect()
}

/// A premultiplied pixel as it shows on white paper.
pub fn pixel_on_white(pixel: &[u8; 4]) -> Rgb {
    // With the same sum in all four bytes, the compiler works on many pixels at once.
    const IN_EVERY_BYTE: u32 = u32::from_le_bytes([1; 4]);
    let alpha = u32::from_le_bytes(*pixel) >> 24;
    let paper = ((u32::from(u8::MAX) - alpha) * IN_EVERY_BYTE).to_le_bytes();
    let [red, green, blue, _] =
        std::array::from_fn(|channel| pixel[channel].saturating_add(paper[channel]));
    [red, green, blue]
}

/// Gives each pixel of a row its plain colour, and each clear one that of the nearest ink in the
/// row. Returns whether the row has any ink.
fn spread_along_row(row: &mut [Rgb], pixels: &[PremultipliedColorU8]) -> bool {
    let mut last_inked = None;
    for (x, pixel) in pixels.iter().enumerate() {
        if pixel.alpha() == 0 {
            continue;
        }
        // The first half of a gap takes the colour before it, and the second half the one after.
        let mut middle = 0;
        if let Some(last) = last_inked {
            let colour_before = row[last];
            middle = usize::div_ceil(last + x, 2).max(last + 1);
            row[last + 1..middle].fill(colour_before);
        }
        let plain = pixel.demultiply();
        row[middle..=x].fill([plain.red(), plain.green(), plain.blue()]);
        last_inked = Some(x);
    }
    let Some(last) = last_inked else { return false };
    let last_colour = row[last];
    row[last..].fill(last_colour);
    true
}

/// The colours of the pixels without their alpha.
///
/// Viewers smooth colour and alpha apart, which would put a halo round the ink. So a clear pixel
/// takes the colour of the nearest ink in its row, or else of the nearest row that has any.
pub fn plain_colours(pixmap: &Pixmap) -> Vec<Rgb> {
    let width = pixmap.width() as usize;
    let mut colours = vec![[u8::MAX; 3]; pixmap.pixels().len()];
    let mut inked_rows = Vec::new();
    let rows = colours.chunks_mut(width).zip(pixmap.pixels().chunks(width));
    for (y, (row, pixels)) in rows.enumerate() {
        if spread_along_row(row, pixels) {
            inked_rows.push(y);
        }
    }
    for y in 0..pixmap.height() as usize {
        let Err(next) = inked_rows.binary_search(&y) else { continue };
        let below = inked_rows.get(next);
        let above = inked_rows[..next].last();
        if let Some(nearest) = below.into_iter().chain(above).min_by_key(|row| row.abs_diff(y)) {
            colours.copy_within(nearest * width..(nearest + 1) * width, y * width);
        }
    }
    colours
}

/// A JPEG file, or `None` if a side is longer than JPEG allows.
pub fn jpeg(rgb: &[u8], width: u32, height: u32, quality: u8) -> Option<Vec<u8>> {
    let mut jpeg = Vec::new();
    jpeg_encoder::Encoder::new(&mut jpeg, quality)
        .encode(rgb, width.try_into().ok()?, height.try_into().ok()?, jpeg_encoder::ColorType::Rgb)
        .ok()?;
    Some(jpeg)
}

/// The samples of an RGBA picture.
pub fn with_alpha(colours: &[Rgb], alpha: impl Iterator<Item = u8>) -> Vec<u8> {
    std::iter::zip(colours, alpha)
        .flat_map(|(&[red, green, blue], alpha)| [red, green, blue, alpha])
        .collect()
}

/// A PNG file of grey, RGB or RGBA samples, whichever their number fits.
fn png_of_samples(samples: &[u8], width: u32, height: u32, dpi: Option<u32>) -> Option<Vec<u8>> {
    const METRES_PER_INCH: f64 = 0.0254;
    let mut file = Vec::with_capacity(samples.len() / 4);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(match samples.len() / (width as usize * height as usize) {
        1 => png::ColorType::Grayscale,
        3 => png::ColorType::Rgb,
        _ => png::ColorType::Rgba,
    });
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Paeth);
    encoder.set_pixel_dims(dpi.map(|dpi| {
        let per_metre = (f64::from(dpi) / METRES_PER_INCH).round() as u32;
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
    }));
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(samples).ok()?;
    writer.finish().ok()?;
    Some(file)
}

/// A PNG file of grey, RGB or RGBA samples, which states no resolution.
pub fn plain_png(samples: &[u8], width: u32, height: u32) -> Option<Vec<u8>> {
    png_of_samples(samples, width, height, None)
}

/// A PNG file, which states its resolution if `dpi` is given. An opaque one is shown on white.
pub fn png(pixmap: &Pixmap, is_opaque: bool, dpi: Option<u32>) -> Option<Vec<u8>> {
    let samples = if is_opaque {
        on_white(pixmap).into_flattened()
    } else {
        with_alpha(&plain_colours(pixmap), pixmap.pixels().iter().map(|pixel| pixel.alpha()))
    };
    png_of_samples(&samples, pixmap.width(), pixmap.height(), dpi)
}

/// PNG's "up" filter: each byte less the one above it.
pub fn up_filtered(samples: &[u8], row_length: usize) -> Vec<u8> {
    const UP_FILTER: u8 = 2;
    let blank_row = vec![0; row_length];
    let mut row_above = blank_row.as_slice();
    let mut filtered = Vec::with_capacity(samples.len() + samples.len() / row_length);
    for row in samples.chunks(row_length) {
        filtered.push(UP_FILTER);
        filtered.extend(row.iter().zip(row_above).map(|(byte, above)| byte.wrapping_sub(*above)));
        row_above = row;
    }
    filtered
}
