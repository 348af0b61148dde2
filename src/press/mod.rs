//! Colour for a printing press: sRGB into four inks through an ICC profile, with moxcms.

mod black_text;
mod gamut;
mod profile;
mod separation;

pub use gamut::{ColourArea, UnreachableColour, unreachable_colours};
pub use profile::{INK_LIMITS, Inks, Press};
pub use separation::{Plates, PressText, SplitFace};
