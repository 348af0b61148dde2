//! Pixels into PNG files, and into the compressed streams that a PDF holds as they are.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use resvg::tiny_skia::{Mask, Pixmap};
use svgtypes::Color;

use super::plan::{Kind, Patch};

const JPEG_QUALITY: u8 = 92;

pub enum Colours {
    /// Zlib, of rows that each start with a PNG filter byte.
    Lossless(Vec<u8>),
    Jpeg(Vec<u8>),
    /// The colour, and a zlib stream of one zero bit for each pixel.
    Flat(Color, Vec<u8>),
}

pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub colours: Colours,
    /// Zlib, a byte a pixel. `None` if it is opaque.
    pub alpha: Option<Vec<u8>>,
}

pub fn deflate(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(level));
    // Writing to memory does not fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// A plate that recurs is worth more effort.
fn level(plate: &Patch) -> u32 {
    if plate.uses > 1 { 6 } else { 3 }
}

/// PNG's "up" filter: each byte less the one above it.
fn up_filtered(rgb: &[u8], row_length: usize) -> Vec<u8> {
    const UP: u8 = 2;
    let blank = vec![0; row_length];
    let mut filtered = Vec::with_capacity(rgb.len() + rgb.len() / row_length);
    for (row, above) in
        rgb.chunks(row_length).zip(std::iter::once(&blank[..]).chain(rgb.chunks(row_length)))
    {
        filtered.push(UP);
        filtered.extend(row.iter().zip(above).map(|(own, above)| own.wrapping_sub(*above)));
    }
    filtered
}

pub fn on_white(pixmap: &Pixmap) -> Vec<[u8; 3]> {
    let pixels = pixmap.data().as_chunks().0.iter();
    pixels
        .map(|&[red, green, blue, alpha]| {
            [red.saturating_add(!alpha), green.saturating_add(!alpha), blue.saturating_add(!alpha)]
        })
        .collect()
}

/// Plain colours. Viewers smooth colour and alpha apart, so clear pixels take the colour of the
/// nearest ink, in their row or else in the nearest row that has any, and no halo forms.
fn unweighted(pixmap: &Pixmap) -> Vec<[u8; 3]> {
    let width = pixmap.width() as usize;
    let mut rgb = vec![[u8::MAX; 3]; pixmap.pixels().len()];
    let mut inked_rows = Vec::new();
    for (number, (row, pixels)) in
        rgb.chunks_mut(width).zip(pixmap.pixels().chunks(width)).enumerate()
    {
        let mut last = None;
        for (at, pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel.alpha() > 0) {
            let plain = pixel.demultiply();
            let (after_last, middle) = last
                .map_or((0, 0), |last: usize| (last + 1, (last + at).div_ceil(2).max(last + 1)));
            let previous = row[after_last.saturating_sub(1)];
            row[after_last..middle].fill(previous);
            row[middle..=at].fill([plain.red(), plain.green(), plain.blue()]);
            last = Some(at);
        }
        if let Some(last) = last {
            let colour = row[last];
            row[last..].fill(colour);
            inked_rows.push(number);
        }
    }
    for number in 0..pixmap.height() as usize {
        let Err(after) = inked_rows.binary_search(&number) else { continue };
        let around = inked_rows.get(after).into_iter().chain(inked_rows[..after].last());
        around
            .min_by_key(|inked| inked.abs_diff(number))
            .into_iter()
            .for_each(|inked| rgb.copy_within(inked * width..(inked + 1) * width, number * width));
    }
    rgb
}

pub fn jpeg(rgb: &[u8], width: u32, height: u32) -> Option<Vec<u8>> {
    let mut jpeg = Vec::new();
    jpeg_encoder::Encoder::new(&mut jpeg, JPEG_QUALITY)
        .encode(rgb, width.try_into().ok()?, height.try_into().ok()?, jpeg_encoder::ColorType::Rgb)
        .ok()?;
    Some(jpeg)
}

/// An opaque one is shown on white.
pub fn png(pixmap: &Pixmap, is_opaque: bool, dpi: Option<u32>) -> Option<Vec<u8>> {
    let mut file = Vec::with_capacity(pixmap.data().len() / 4);
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Paeth);
    encoder.set_pixel_dims(dpi.map(|dpi| {
        let per_metre = (f64::from(dpi) / 0.0254).round() as u32;
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
    }));
    let bytes = if is_opaque {
        on_white(pixmap).into_flattened()
    } else {
        let pixels = unweighted(pixmap).into_iter().zip(pixmap.pixels());
        pixels.flat_map(|([red, green, blue], pixel)| [red, green, blue, pixel.alpha()]).collect()
    };
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(&bytes).and_then(|()| writer.finish()).ok()?;
    Some(file)
}

pub fn picture(pixmap: &Pixmap, plate: &Patch) -> Bitmap {
    let (width, height) = (pixmap.width(), pixmap.height());
    let is_opaque =
        plate.kind == Kind::Base || pixmap.pixels().iter().all(|pixel| pixel.is_opaque());
    let rgb = if is_opaque { on_white(pixmap) } else { unweighted(pixmap) };
    let lossy = plate.is_photo().then(|| jpeg(rgb.as_flattened(), width, height)).flatten();
    let colours = lossy.map_or_else(
        || {
            Colours::Lossless(deflate(
                &up_filtered(rgb.as_flattened(), width as usize * 3),
                level(plate),
            ))
        },
        Colours::Jpeg,
    );
    let alpha = (!is_opaque).then(|| {
        deflate(
            &pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect::<Vec<_>>(),
            level(plate),
        )
    });
    Bitmap { width, height, colours, alpha }
}

pub fn tint(mut coverage: Mask, colour: Color, plate: &Patch) -> Bitmap {
    let (width, height) = (coverage.width(), coverage.height());
    if colour.alpha < u8::MAX {
        coverage.data_mut().iter_mut().for_each(|covered| {
            *covered = (u16::from(*covered) * u16::from(colour.alpha) / 255) as u8
        });
    }
    // As large as its mask, since some printers take a mask at its picture's resolution.
    let zeros = deflate(&vec![0; width.div_ceil(8) as usize * height as usize], 3);
    Bitmap {
        width,
        height,
        colours: Colours::Flat(colour, zeros),
        alpha: Some(deflate(coverage.data(), level(plate))),
    }
}
