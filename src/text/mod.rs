//! The text engine: fonts, shaping, line breaking and fitting. SVG has neither of the last two.
//!
//! A [`FontBook`] chooses the fonts. [`ShapedText`] turns styled text into clusters of glyphs, and
//! breaks them into [`TextLine`]s. [`fit`] finds the size at which the lines fit in a frame, and
//! places them in a [`TextBlock`], which is ready to draw. [`fit_in_region`] does the same where the
//! text must also fill or avoid shapes.
//!
//! Lengths are in whatever unit the caller's font sizes are, with y pointing down.

mod block;
mod book;
mod choice;
mod clusters;
mod colour;
mod database;
mod features;
mod fit;
mod fit_region;
mod font;
mod hyphenation;
mod ink;
mod letter;
mod line;
mod metrics;
mod outline;
mod paragraph;
mod query;
mod region;
mod segment;
mod shape;
mod short_names;
mod style;
mod wrap;

pub use block::{Glyph, GlyphRun, TextBlock};
pub use book::FontBook;
pub use colour::ColourGlyph;
pub use database::DEFAULT_FAMILY;
pub use features::{Features, FontTag};
pub use fit::{TextFrame, VerticalAlign, fit, largest_fitting, measure, stack_lines};
pub use fit_region::{fit_in_region, height_in_region};
pub use font::Font;
pub use hyphenation::Hyphenation;
pub use letter::Letter;
pub use line::{Align, TextLine};
pub use metrics::FontMetrics;
pub use outline::{matrix, path_data};
pub use query::{AxisValue, FontQuery, FontStyle};
pub use region::{Region, RegionShape};
pub use shape::ShapedText;
pub use style::{Inline, Orientation, TextStyle};
pub use wrap::Wrap;
