//! A finished picture.

use std::io;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Rect};

use super::encode;
use crate::memo::Digest;
use crate::sheet::Rotation;
pub struct FlatImage {
    pub(super) pixmap: Pixmap,
    /// It lies on white. Otherwise it is clear outside its outline.
    pub(super) is_opaque: bool,
}

/// What a picture that could not be drawn or encoded is reported as.
pub fn too_large() -> io::Error {
    io::Error::other("a picture is too large to draw")
}

impl FlatImage {
    pub fn white(width: u32, height: u32) -> Option<FlatImage> {
        Some(FlatImage { pixmap: Pixmap::new(width, height)?, is_opaque: true })
    }

    pub fn png(&self, dpi: Option<u32>) -> Option<Vec<u8>> {
        encode::png(&self.pixmap, self.is_opaque, dpi)
    }

    /// Equal for pictures that look the same on white paper.
    pub fn digest(&self) -> Digest {
        Digest::of_bytes(encode::on_white(&self.pixmap).as_flattened())
    }

    /// Copies another picture into this one, pixel for pixel. It must fit.
    pub fn paste(&mut self, other: &FlatImage, left: u32, top: u32) {
        let [stride, length] = [&*self, other].map(|own| own.pixmap.width() as usize * 4);
        let rows = self.pixmap.data_mut().chunks_mut(stride).skip(top as usize);
        for (row, own) in rows.zip(other.pixmap.data().chunks(length)) {
            row[left as usize * 4..][..length].copy_from_slice(own);
        }
    }

    pub fn turned(self, turn: Rotation) -> Option<FlatImage> {
        if turn == Rotation::None {
            return Some(self);
        }
        let whole = self.pixmap.as_ref();
        let area = Rect::from_xywh(0.0, 0.0, whole.width() as f32, whole.height() as f32)?
            .transform(turn.transform())?;
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        let place = turn.transform().post_translate(-area.x(), -area.y());
        pixmap.draw_pixmap(0, 0, whole, &PixmapPaint::default(), place, None);
        Some(FlatImage { pixmap, ..self })
    }
}
