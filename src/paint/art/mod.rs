//! Raster art on its way to the page: how a layer shows it, what kind of picture it is, and its
//! pixels at the size at which it prints.

mod layer_art;
mod pixels;
mod resample;
mod scaling;
mod sole;
mod tone;

pub use layer_art::LayerArt;
pub use pixels::{ArtPixels, ArtVersion};
pub use resample::Resampler;
pub use sole::is_sole_art;
pub use tone::has_large_art;
