//! Faces into pixels, with resvg. A layer that recurs across a deck is drawn and stored once.
//!
//! A `PaintPlan` divides faces into patches. Each patch then becomes a compressed `Bitmap` for a
//! raster PDF, or a `VectorPatch` for a vector file, or is laid by a `Flattener` into one picture.

mod art;
mod bitmap;
mod bleed;
mod canvas;
mod coding;
mod cut;
mod draw;
mod embedded;
mod encode;
mod flat;
mod flatten;
mod glyphs;
mod grid;
mod inset;
mod look;
mod page;
mod plan;
mod reuse;
mod vector;

pub use art::has_large_art;
pub use bitmap::{Bitmap, BitmapColours, bitmaps};
pub use canvas::{area_within, glyph_coverage};
pub use coding::ArtCoding;
pub use draw::{Progress, too_large};
pub use encode::{Rgb, deflate, rgb_of, up_filtered};
pub use flat::FlatImage;
pub use flatten::Flattener;
pub use grid::{PixelGrid, dpi_within};
pub use inset::{Inset, PixelBox};
pub use look::{looks, tell_apart};
pub use page::page;
pub use plan::{PaintMode, PaintPlan};
pub use vector::{VectorPatch, vector_patches};
