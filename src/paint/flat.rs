//! A finished picture of a face, a page or an atlas of faces.

use resvg::tiny_skia::{
    BlendMode, ColorU8, Pixmap, PixmapPaint, PremultipliedColorU8, Rect, Transform,
};

use super::encode::{self, Rgb};
use crate::memo::Digest;
use crate::sheet::Rotation;

const BYTES_PER_PIXEL: usize = 4;

/// One bitmap with no layers left in it.
pub struct FlatImage {
    pub(super) pixmap: Pixmap,
    /// The picture is shown on white. Otherwise its pixels keep their alpha.
    pub(super) is_opaque: bool,
}

impl FlatImage {
    pub fn white(width: u32, height: u32) -> Option<FlatImage> {
        Some(FlatImage { pixmap: Pixmap::new(width, height)?, is_opaque: true })
    }

    /// A PNG file, which states its resolution if `dpi` is given.
    pub fn png(&self, dpi: Option<u32>) -> Option<Vec<u8>> {
        encode::png(&self.pixmap, self.is_opaque, dpi)
    }

    pub fn pixmap(&self) -> &Pixmap {
        &self.pixmap
    }

    /// Equal for pictures that look the same on white paper.
    pub fn digest(&self) -> Digest {
        Digest::of_bytes(encode::on_white(&self.pixmap).as_flattened())
    }

    /// The pixel at an index, which counts row by row, as it shows on white paper.
    pub fn on_white_at(&self, index: usize) -> Rgb {
        encode::pixel_on_white(&self.pixmap.data().as_chunks().0[index])
    }

    /// Each row of pixels, as it shows on white paper.
    pub fn rows_on_white(&self) -> impl Iterator<Item = Vec<Rgb>> {
        let rows = self.pixmap.data().chunks(self.row_bytes());
        rows.map(|row| row.as_chunks().0.iter().map(encode::pixel_on_white).collect())
    }

    /// The picture with each row's colours replaced by what `change` gives for them.
    pub fn recoloured(mut self, change: impl Fn(&[Rgb]) -> Vec<Rgb>) -> FlatImage {
        let width = self.pixmap.width() as usize;
        for row in self.pixmap.pixels_mut().chunks_mut(width) {
            let plain = |pixel: &PremultipliedColorU8| {
                let colour = pixel.demultiply();
                [colour.red(), colour.green(), colour.blue()]
            };
            let changed = change(&Vec::from_iter(row.iter().map(plain)));
            for (pixel, [red, green, blue]) in row.iter_mut().zip(changed) {
                *pixel = ColorU8::from_rgba(red, green, blue, pixel.alpha()).premultiply();
            }
        }
        self
    }

    fn row_bytes(&self) -> usize {
        self.pixmap.width() as usize * BYTES_PER_PIXEL
    }

    /// Copies another picture into this one, pixel for pixel. It must fit.
    pub fn paste(&mut self, other: &FlatImage, left: u32, top: u32) {
        let row_bytes = self.row_bytes();
        let rows = self.pixmap.data_mut().chunks_mut(row_bytes).skip(top as usize);
        for (row, other_row) in rows.zip(other.pixmap.data().chunks(other.row_bytes())) {
            row[left as usize * BYTES_PER_PIXEL..][..other_row.len()].copy_from_slice(other_row);
        }
    }

    /// Fills the picture with the colour at the top left of another.
    pub fn fill_like_corner_of(&mut self, other: &FlatImage) {
        self.pixmap.pixels_mut().fill(other.pixmap.pixels()[0]);
    }

    /// Replaces the pixels round `x` and `y` with another picture, as far as it fits.
    pub fn lay_around(&mut self, other: &FlatImage, x: u32, y: u32) {
        let left = x as i32 - other.pixmap.width() as i32 / 2;
        let top = y as i32 - other.pixmap.height() as i32 / 2;
        let paint = PixmapPaint { blend_mode: BlendMode::Source, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(
            left,
            top,
            other.pixmap.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
    }

    pub fn turned(self, rotation: Rotation) -> Option<FlatImage> {
        if rotation == Rotation::None {
            return Some(self);
        }
        let upright = self.pixmap.as_ref();
        let bounds = Rect::from_xywh(0.0, 0.0, upright.width() as f32, upright.height() as f32)?
            .transform(rotation.transform())?;
        let mut pixmap = Pixmap::new(bounds.width() as u32, bounds.height() as u32)?;
        let transform = rotation.transform().post_translate(-bounds.x(), -bounds.y());
        pixmap.draw_pixmap(0, 0, upright, &PixmapPaint::default(), transform, None);
        Some(FlatImage { pixmap, ..self })
    }
}
