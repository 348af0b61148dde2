//! The text engine: fonts, shaping, line breaking and fitting. SVG has neither of the last two.
//!
//! A [`FontBook`] chooses the fonts. [`ShapedText`] turns styled text into clusters of glyphs, and
//! breaks them into [`TextLine`]s. [`fit`] finds the size at which the lines fit in a frame, and
//! places them in a [`TextBlock`], which is ready to draw.
//!
//! Lengths are in whatever unit the caller's font sizes are, with y pointing down.

mod block;
mod book;
mod database;
mod fit;
mod font;
mod ink;
mod line;
mod paragraph;
mod segment;
mod shape;
mod style;
mod wrap;

pub use block::{Glyph, GlyphRun, PlacedIcon, TextBlock};
pub use book::{FontBook, FontQuery};
pub use database::DEFAULT_FAMILY;
pub use fit::{TextFrame, VerticalAlign, fit, stack_lines};
pub use font::{Features, Font};
pub use line::{Align, TextLine};
pub use shape::ShapedText;
pub use style::{Inline, TextStyle};
pub use wrap::Wrap;
